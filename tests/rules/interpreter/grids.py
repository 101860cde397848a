"""Where cards lie in a grid."""

from printkit.rules.tree import values as v
from tests.rules.interpreter.values import cell, fits, means, number, pile, value
from tests.rules.interpreter.world import Card

_NEAR = {
    "next to": lambda right, down: abs(right) + abs(down) == 1,
    "diagonal to": lambda right, down: abs(right) == abs(down) == 1,
    "around": lambda right, down: max(abs(right), abs(down)) == 1,
    "above": lambda right, down: (right, down) == (0, -1),
    "below": lambda right, down: (right, down) == (0, 1),
    "to the left of": lambda right, down: (right, down) == (-1, 0),
    "to the right of": lambda right, down: (right, down) == (1, 0),
    "in the row of": lambda right, down: not down,
    "in the column of": lambda right, down: not right,
}
_STEPS = {"row": [(1, 0)], "column": [(0, 1)], "diagonal": [(1, 1), (-1, 1)]}
_STEPS["line"] = [step for steps in _STEPS.values() for step in steps]


def _spaces(row, f):
    """Return each slot by its column and row."""
    width = number(row.spec.columns, f) if row.spec.columns else len(row.slots)
    return {divmod(at, width)[::-1]: slot for at, slot in enumerate(row.slots)}


def _around(origin, f):
    """Return where a card or a slot is, and the card, if any, in each space about it."""
    found = value(origin, f)
    lying = found.pile if isinstance(found, Card) else found
    if lying and lying.row:
        spaces = _spaces(lying.row, f)
        here = next(space for space, slot in spaces.items() if slot is lying)
        return here, {space: next(iter(slot.from_top()), None) for space, slot in spaces.items()}
    if lying and isinstance(found, Card) and not lying.spec.is_stack:
        return (lying.cards.index(found), 0), {(at, 0): card for at, card in enumerate(lying.cards)}
    return (0, 0), {}


def _joined(group, among, steps):
    while (
        more := {(x + way * a, y + way * b) for x, y in group for a, b in steps for way in (1, -1)}
        & among - group
    ):
        group |= more
    return group


@value.register
def _(node: v.Near, f):
    (x, y), spaces = _around(node.origin, f)
    if node.how == "connected to":
        fitting = {space for space, card in spaces.items() if card and fits(node.through, card, f)}
        chosen = _joined({(x, y)}, fitting, [(1, 0), (0, 1)])
    else:
        chosen = [(a, b) for a, b in spaces if _NEAR[node.how](a - x, b - y)]
    return [card for space, card in spaces.items() if card and space in chosen]


@value.register
def _(node: v.IsAt, f):
    here, spaces = _around(node.what, f)
    if not spaces:
        return False
    last = max(spaces)
    if node.part == "centre":
        return all(at in (end // 2, (end + 1) // 2) for at, end in zip(here, last, strict=True))
    at_an_end = [at in (0, end) for at, end in zip(here, last, strict=True)]
    return all(at_an_end) if node.part == "corner" else any(at_an_end[: 1 + bool(last[1])])


@value.register
def _(node: v.Parts, f):
    spaces = _spaces(pile(node.grid, f), f)
    lying = {space: slot.from_top()[0] for space, slot in spaces.items() if slot.cards}

    def family(space):
        card = lying.get(space)
        if not node.is_unbroken:
            return 1
        return (cell(card, node.alike, f) if node.alike else 1) if card and fits(node.fits, card, f) else ""

    found = []
    for steps in [[step] for step in _STEPS[node.how]] if node.how in _STEPS else [[(1, 0), (0, 1)]]:
        lines = dict.fromkeys(frozenset(_joined({each}, set(spaces), steps)) for each in spaces)
        starts = [each for line in lines for each in spaces if each in line and family(each) != ""]
        groups = (_joined({each}, {e for e in spaces if family(e) == family(each)}, steps) for each in starts)
        for group in dict.fromkeys(map(frozenset, groups)):
            if node.is_unbroken or not all(steps[0]) or len(group) > min(max(spaces)):
                found.append([card for space, card in lying.items() if space in group])
    return [each for each in found if fits(node.where, each, f)]


means(v.Largest, lambda node, f: max(value(node.among, f), key=len, default=[]))
