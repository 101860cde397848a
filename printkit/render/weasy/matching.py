"""Match selectors once for all faces that no selector can tell apart."""

from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from itertools import chain
from types import CodeType, SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element

# Their values differ from card to card, and a selector seldom asks for them.
_VARYING = frozenset({"style", "src"})


def matched_once(make_styles: Any, html: Any, sheets: Sequence[Any], *rest: Any) -> Any:
    outlines: dict[Hashable, int] = {}
    places: dict[Element, tuple[int, int]] = {}
    faces = html.etree_element.findall("body")
    for face in faces:
        outline = outlines.setdefault(tuple(map(_as_seen, face.iter())), len(outlines))
        places |= {element: (outline, index) for index, element in enumerate(face.iter())}
    if len(outlines) < len(faces):
        sheets = [(_remembering(sheet, places), *others) for sheet, *others in sheets]
    return make_styles(html, sheets, *rest)


def _as_seen(element: Element) -> Hashable:
    attributes = tuple((name, name in _VARYING or value) for name, value in element.items())
    return element.tag, attributes, len(element), bool(element.text)


def _remembering(sheet: Any, places: Mapping[Element, tuple[int, int]]) -> Any:
    matcher, known = sheet.matcher, {}
    if _reads_varying_values(matcher):
        return sheet

    def match(wrapper: Any) -> Any:
        # The root is matched as the parent of each face in turn.
        is_root = wrapper.parent is None
        place = places.get(wrapper.etree_children[-1] if is_root else wrapper.etree_element)
        if place is None:
            return matcher.match(wrapper)
        if (place, is_root) not in known:
            known[place, is_root] = matcher.match(wrapper)
        return known[place, is_root]

    twin = copy(sheet)
    twin.matcher = SimpleNamespace(match=match)
    return twin


def _reads_varying_values(matcher: Any) -> bool:
    tables = (table.values() if isinstance(table, dict) else [table] for table in vars(matcher).values())
    lists = (entries for entries in chain.from_iterable(tables) if isinstance(entries, list))
    return any(_reads_one(test.__code__) for test, *_ in chain.from_iterable(lists))


def _reads_one(code: CodeType) -> bool:
    """A selector is compiled to Python, in which [src$=".png"] becomes get("src", …)."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return ("get" in code.co_names and not _VARYING.isdisjoint(code.co_consts)) or any(map(_reads_one, inner))
