"""Order a paragraph's mixed directions as a whole. WeasyPrint orders each run between two tags on its own.

Before layout, text is cut wherever its level in Unicode's bidirectional algorithm changes. After each line is
broken, its pieces are put in the order of their levels.
"""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes

from printkit.render.weasy.text.joining import join_across_tags
from printkit.render.weasy.text.shaping import runs_of

# Right-to-left letters and marks, and the scripts of South Asia, whose letters join too.
_COMPLEX = re.compile(
    "[\u0590-\u0eff\u200f\u202b\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_ISOLATES = {"ltr": "\u2066", "rtl": "\u2067", "auto": "\u2068"}
_END_OF_ISOLATE, _OBJECT = "\u2069", "\ufffc"


class _Leaf(NamedTuple):
    """A box of a line that holds no inline box, and the inline boxes around it, outermost first."""

    box: Any
    parents: tuple[Any, ...]
    level: int


def with_levels(build: Any, *arguments: Any) -> Any:
    root = build(*arguments)
    waiting = [root]
    while waiting:
        box = waiting.pop()
        if type(box) is boxes.LineBox and _is_complex(box):
            join_across_tags([leaf for leaf, _ in _leaves(box) if leaf.is_in_normal_flow()])
            _cut_by_level(box)
        waiting += box.children
    return root


def _is_complex(box: Any) -> bool:
    if type(box) is boxes.TextBox:
        return not box.text.isascii() and _COMPLEX.search(box.text) is not None
    is_inline = type(box) in (boxes.LineBox, boxes.InlineBox)
    return is_inline and (box.style["direction"] == "rtl" or any(map(_is_complex, box.children)))


def _leaves(box: Any, parents: tuple[Any, ...] = ()) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    for child in box.children:
        if type(child) is boxes.InlineBox and child.children:
            yield from _leaves(child, (*parents, child))
        else:
            yield child, parents


def _spelled(box: Any) -> Iterator[tuple[Any, str]]:
    """Yield each leaf with its text, and None with each mark that stands for a `dir` attribute."""
    for child in box.children:
        if type(child) is boxes.TextBox:
            yield child, child.text
        elif type(child) is boxes.InlineBox:
            direction = child.style["direction"]
            asked = "" if "::" in child.element_tag else child.element.get("dir", "").lower()
            if asked == "auto" or (child.element_tag == "bdi" and not asked):
                direction = "auto"
            is_isolated = asked or direction != box.style["direction"]
            yield None, _ISOLATES[direction] if is_isolated else ""
            yield from _spelled(child)
            yield None, _END_OF_ISOLATE if is_isolated else ""
        elif child.is_in_normal_flow():
            yield child, _OBJECT


def _cut_by_level(line: Any) -> None:
    parts = list(_spelled(line))
    levels = iter(_levels("".join(text for _, text in parts), line.style))
    pieces: dict[Any, list[Any]] = {}
    for leaf, text in parts:
        letters = [(next(levels), letter) for letter in text]
        if type(leaf) is boxes.TextBox and text:
            runs = groupby(letters, key=lambda pair: pair[0])
            pieces[leaf] = [_piece(leaf, "".join(letter for _, letter in run), level) for level, run in runs]
        elif leaf is not None and text:
            leaf.level = letters[0][0]
    for parent in {line, *(parent for _, parents in _leaves(line) for parent in parents)}:
        parent.children = [piece for child in parent.children for piece in pieces.get(child, [child])]
    line.has_levels = True


def _levels(text: str, style: Any) -> list[int]:
    """Return the level of each character, as Pango finds it: odd where text runs from the right."""
    levels = [int(style["direction"] == "rtl")]
    for paragraph in text.split("\n"):
        encoded = paragraph.encode()
        found = [levels[0]] * len(paragraph)
        for start, length, level, *_ in runs_of(paragraph, style):
            first, count = len(encoded[:start].decode()), len(encoded[start : start + length].decode())
            found[first : first + count] = [level] * count
        # A line break stays with the text before it.
        levels += [*found, (found or levels)[-1]]
    return levels[1:]


def _piece(whole: Any, text: str, level: int) -> Any:
    piece, direction = whole.copy_with_text(text), "rtl" if level % 2 else "ltr"
    piece.level = level
    piece.trailing_collapsible_space = whole.trailing_collapsible_space and whole.text.endswith(text)
    if whole.style["direction"] != direction:
        # So Pango sets its spaces and brackets the right way, with no need of the text around it.
        if "turned" not in vars(whole.style):
            whole.style.turned = whole.style.copy()
            whole.style.turned["direction"] = direction
        piece.style = whole.style.turned
    return piece


def in_visual_order(lay_out: Any, context: Any, whole: Any, *rest: Any) -> Any:
    line, resume = lay_out(context, whole, *rest)
    if line is None or "has_levels" not in vars(whole) or not line.children:
        return line, resume
    found = list(_leaves(line))
    known = (leaf.level for leaf, _ in found if hasattr(leaf, "level"))
    leaves, level = [], next(known, 0)
    for leaf, parents in found:
        level = getattr(leaf, "level", level)
        leaves.append(_Leaf(_without_dropped_space(leaf), parents, level))
    flowing = [child for child in line.children if child.is_in_normal_flow()]
    if line.style["direction"] == "ltr":
        left = line.position_x + line.width - sum(child.margin_width() for child in flowing)
    elif any(child.is_floated() for child in line.children):
        left = min((child.position_x for child in flowing), default=0)
    else:
        left = line.position_x
    ordered = _reordered(leaves)
    line.children = tuple(_placed(ordered, range(len(ordered)), 0, left)[0])
    return line, resume


def _without_dropped_space(box: Any) -> Any:
    """A space at the end of a line is dropped from its box, but would still be drawn, on the left."""
    if type(box) is boxes.TextBox and box.pango_layout.text != box.text:
        box.pango_layout = copy(box.pango_layout)
        box.pango_layout.text = box.text
    return box


def _reordered(leaves: list[_Leaf]) -> list[_Leaf]:
    """Rule L2 of the algorithm: from the highest level down, reverse each run at that level or above."""
    for level in range(max(leaf.level for leaf in leaves), 0, -1):
        runs = groupby(leaves, key=lambda leaf: leaf.level >= level)
        leaves = [leaf for is_reversed, run in runs for leaf in list(run)[:: -1 if is_reversed else 1]]
    return leaves


def _placed(leaves: Sequence[_Leaf], span: range, depth: int, left: float) -> tuple[list[Any], float]:
    """Return boxes for the leaves in `span`, side by side from `left`, and where they end.

    An inline box whose leaves no longer lie together becomes several.
    """
    made = []
    for parents, run in groupby(span, key=lambda index: leaves[index].parents[depth : depth + 1]):
        indices = list(run)
        if not parents:
            for box in (leaves[index].box for index in indices):
                if box.is_in_normal_flow():
                    box.translate(left - box.position_x, 0)
                    left += box.margin_width()
                made.append(box)
            continue
        (parent,), part = parents, parents[0].copy()
        part.remove_decoration_sides = set(parent.remove_decoration_sides)
        own = [index for index, leaf in enumerate(leaves) if parent in leaf.parents]
        for side, is_outermost in (("left", own[0] == indices[0]), ("right", own[-1] == indices[-1])):
            if not is_outermost:
                part._reset_spacing(side)
        part.position_x = left
        inside = range(indices[0], indices[-1] + 1)
        part.children, right = _placed(leaves, inside, depth + 1, part.content_box_x())
        part.width = right - part.content_box_x()
        for child in part.children:
            if child.is_absolutely_positioned() and parent.style["position"] == "relative":
                child.translate(left - parent.position_x, 0)
        left += part.margin_width()
        made.append(part)
    return made, left
