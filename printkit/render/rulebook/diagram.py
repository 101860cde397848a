"""Rows of cards as HTML. A row never wraps: its cards shrink a little, or else overlap.

Widths are written as percentages, so that a diagram suits any page, and the card guide.
"""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

# In mm: the room for a diagram on an A5 page, and a card's width at each size.
PAGE_WIDTH = 116
SIZES = {"small": 16, "medium": 23, "large": 31}
_GAP, _ARROW, _LEAST_GROUP = 4, 7, 17
# From one card to the next, in card widths.
_APART, _CLOSEST, _BACKS, _RINGED = 1.05, 0.4, 0.22, 0.75
_SHRINKS = (1, 0.96, 0.92, 0.88)


class Item(NamedTuple):
    """`style` is blank for a face, or back, stack, round, art, space or word. Sizes are in card widths."""

    src: str = ""
    alt: str = ""
    style: str = ""
    width: float = 1
    height: float = 1.4
    ringed: bool = False


class Group(NamedTuple):
    """`label` is HTML. Cards in a `fan` always overlap."""

    label: str
    items: Sequence[Item]
    fan: bool = False


# None is an arrow.
Row = Sequence[Group | None]


def draw_rows(rows: Sequence[Row], card: float, room: float) -> Markup:
    """`card` is the width that a card should have, and `room` the diagram's."""
    apart = (k for k in _SHRINKS if all(_row_width(row, card * k, _APART) <= room for row in rows))
    card *= next(apart, 1)
    for row in rows:
        while card > 2 and _row_width(row, card, _CLOSEST) > room:
            card *= 0.97
    return Markup().join(_draw_row(row, card, room) for row in rows)


def draw_gallery(groups: Sequence[Group], card: float, room: float) -> Markup:
    """As few rows as hold the groups, and as even as they can be."""

    def wrapped(width: float) -> list[list[Group]]:
        rows: list[list[Group]] = [[]]
        for group in groups:
            if rows[-1] and _row_width([*rows[-1], group], card, _APART) > width:
                rows.append([])
            rows[-1].append(group)
        return rows

    rows = wrapped(room)
    for narrower in range(int(room), 0, -2):
        if len(evener := wrapped(narrower)) > len(rows):
            break
        rows = evener
    return draw_rows(rows, card, room)


def _draw_row(row: Row, card: float, room: float) -> Markup:
    if not any(row):
        return Markup('<div class="diagram-row"><span class="arrow down"></span></div>')
    step = _APART
    while step > _CLOSEST and _row_width(row, card, step) > room:
        step -= 0.01
    tallest = card * max(item.height for group in row if group for item in group.items)
    arrow = Markup(
        '<div class="arrow-room" style="width: {:.2f}%; margin-top: {:.2f}%">'
        '<span class="arrow"></span></div>'
    ).format(100 * _ARROW / room, 100 * (tallest / 2 - 2) / room)
    parts = (_draw_group(group, card, step, room, tallest) if group else arrow for group in row)
    return Markup('<div class="diagram-row">{}</div>').format(Markup().join(parts))


def _draw_group(group: Group, card: float, step: float, room: float, tallest: float) -> Markup:
    above = (tallest - card * max(item.height for item in group.items)) / 2
    width, steps = _group_width(group, card, step), _steps(group, step)
    scale = 100 * card / width
    items: list[Markup] = []
    for item, ahead in zip(group.items, steps, strict=True):
        style = f"width: {item.width * scale:.2f}%; margin-right: {(ahead - item.width) * scale:.2f}%"
        style += "" if items else f"; margin-left: {(100 - sum(steps) * scale) / 2:.2f}%"
        classes = f"piece {item.style} {'ringed' if item.ringed else ''}".strip()
        if item.src:
            tag = Markup('<img class="{}" style="{}" src="{}" alt="{}">')
            items.append(tag.format(classes, style, item.src, item.alt))
        else:
            style += f"; padding-top: {0.97 * item.height * scale:.2f}%" if item.style == "space" else ""
            items.append(Markup('<span class="{}" style="{}">{}</span>').format(classes, style, item.alt))
    place = f"width: {100 * width / room:.2f}%; margin-top: {100 * above / room:.2f}%"
    return Markup(
        '<div class="pile" style="{}"><div class="pieces">{}</div><div class="pile-label">{}</div></div>'
    ).format(place, Markup().join(items), Markup(group.label))


def _steps(group: Group, step: float) -> list[float]:
    """How far each item reaches before the next begins."""
    hidden = all(item.style == "back" for item in group.items)
    if group.fan:
        step = _BACKS if hidden else _CLOSEST
    ringed = step if all(item.ringed for item in group.items) else max(step, _RINGED)
    steps = [
        item.width * (_APART if item.style in ("word", "art") else ringed if item.ringed else step)
        for item in group.items
    ]
    return [*steps[:-1], group.items[-1].width]


def _group_width(group: Group, card: float, step: float) -> float:
    return max(sum(_steps(group, step)) * card, min(_LEAST_GROUP, 1.2 * card) if group.label else 0) + _GAP


def _row_width(row: Row, card: float, step: float) -> float:
    # A little is kept back, for rounding.
    return 0.2 + sum(_group_width(group, card, step) if group else _ARROW for group in row)
