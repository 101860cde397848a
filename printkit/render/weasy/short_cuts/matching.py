"""Match selectors and compute styles once for all faces that no selector can tell apart."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import css

from printkit.core.grouping import grouped
from printkit.render.weasy.wrapping import wrapped

# Their values differ from card to card, and a selector seldom asks for them.
_VARYING = frozenset({"style", "src"})


def matched_once(make_styles: Any, html: Any, sheets: Sequence[Any], *rest: Any) -> Any:
    outlines: dict[Hashable, int] = {}
    places: dict[Element, tuple[int, int]] = {}
    faces = html.etree_element.findall("body")
    for face in faces:
        outline = outlines.setdefault(tuple(map(_as_seen, face.iter())), len(outlines))
        places |= {element: (outline, index) for index, element in enumerate(face.iter())}
    if len(outlines) == len(faces) or any(_reads_varying_values(sheet.matcher) for sheet, *_ in sheets):
        return make_styles(html, sheets, *rest)
    sheets = [(_remembering(sheet, places), *others) for sheet, *others in sheets]
    return _styled_once(make_styles, html, _twins(faces, places), sheets, *rest)


def _twins(faces: Sequence[Element], places: Mapping[Element, tuple[int, int]]) -> dict[Element, Element]:
    """Each element that must get the styles of an earlier one, and that one."""
    firsts: dict[Hashable, Element] = {}
    twins = {}

    def visit(element: Element, parent: Element | None) -> None:
        first = firsts.setdefault((parent, places[element], element.get("style")), element)
        if first is not element and isinstance(element.tag, str):
            twins[element] = first
        for child in element:
            visit(child, first)

    for face in faces:
        visit(face, None)
    return twins


def _styled_once(make_styles: Any, html: Any, twins: Mapping[Element, Element], *rest: Any) -> Any:
    """The cascade passes over each twin, which gets its styles just in time for its children."""
    styles, wrappers = make_styles.__new__(make_styles), html.wrapper_element.iter_subtree()

    def firsts() -> Iterator[Any]:
        computed = styles.get_computed_styles()
        for wrapper in wrappers:
            if (first := twins.get(wrapper.etree_element)) is None:
                yield wrapper
            else:
                computed[wrapper.etree_element, None] = computed[first, None]

    def of_firsts(find: Any, root: Element, *others: Any) -> Any:
        return find(SimpleNamespace(iter=lambda: (e for e in root.iter() if e not in twins)), *others)

    html = copy(html)
    html.wrapper_element = SimpleNamespace(iter_subtree=firsts)
    with wrapped(css, "find_style_attributes", of_firsts):
        styles.__init__(html, *rest)
    computed = styles.get_computed_styles()
    pseudo = grouped((key for key in computed if key[1]), lambda key: key[0])
    computed |= {
        (twin, key[1]): computed[key] for twin, first in twins.items() for key in pseudo.get(first, ())
    }
    return styles


def _as_seen(element: Element) -> Hashable:
    attributes = tuple((name, name in _VARYING or value) for name, value in element.items())
    return element.tag, attributes, len(element), bool(element.text)


def _remembering(sheet: Any, places: Mapping[Element, tuple[int, int]]) -> Any:
    matcher, known = sheet.matcher, {}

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
    # A selector is compiled to Python, in which [src$=".png"] becomes get('src', …).
    sources = (getattr(test, "source", "") for test, *_ in chain.from_iterable(lists))
    return any("get(" in source and repr(name) in source for source in sources for name in _VARYING)
