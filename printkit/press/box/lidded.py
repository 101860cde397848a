"""The size of a box with a lid: pieces stand in stacks side by side, and boards lie folded on top."""

import math
from collections import Counter
from collections.abc import Iterator

from printkit.core.sizes import Size
from printkit.press.box.dieline import BoxSize
from printkit.press.box.plan import PLAY, SLEEVE, BoxPlan, checked_thickness, fits
from printkit.press.options import Options

_STACK_HEIGHTS = range(14, 51, 4)
_LEAST_SIDE = 40.0
_MOST_STACKS = 200
_MOST_FOLDS = 3
# Paper glued to card, and the spring of a fold.
_BOARD_THICKNESS = 1.0


def plan_lidded_box(
    cards: Counter[Size], others: Counter[Size], boards: Counter[Size], options: Options
) -> BoxPlan | None:
    """The box that fits most of the papers, with the fewest folds, and then the least card."""
    thickness, sleeve = (
        checked_thickness(options.card_thickness),
        SLEEVE if options.sleeved else BoxSize(0, 0, 0),
    )
    piles = [
        (Size(min(size) + extra.width, max(size) + extra.height), count, thickness + extra.depth)
        for sizes, extra in ((cards, sleeve), (others, BoxSize(0, 0, 0)))
        for size, count in sizes.items()
    ]
    plans = []
    for folds in range(1, _MOST_FOLDS + 1) if boards else (0,):
        folded = [_folded(board, folds) for board in boards]
        least = Size(*(max([_LEAST_SIDE, *(pick(board) for board in folded)]) for pick in (min, max)))
        on_top = boards.total() * 2**folds * _BOARD_THICKNESS
        for height in _STACK_HEIGHTS:
            counts = [(size, math.ceil(count / (height // each))) for size, count, each in piles]
            if sum(count for _, count in counts) > _MOST_STACKS:
                continue
            stacks = [size for size, count in counts for _ in range(count)]
            for floor in _floors(stacks, least):
                inside = BoxSize(*(round(side + PLAY, 2) for side in (*sorted(floor), height + on_top)))
                plans.append(BoxPlan(inside, cards.total(), options.sleeved, True, others.total(), folds))

    def cost(plan: BoxPlan) -> tuple[float, ...]:
        width, height, depth = plan.inside
        misfits = sum(not fits(plan, paper) for paper in options.papers)
        return misfits, plan.folds, (width + 2 * depth) * (height + 2 * depth)

    return min(dict.fromkeys(plans), key=cost, default=None)


def _folded(board: Size, folds: int) -> Size:
    for _ in range(folds):
        board = Size(min(board), max(board) / 2)
    return board


def _floors(stacks: list[Size], least: Size) -> Iterator[Size]:
    """Floors that hold the stacks in rows, the largest stacks first: one for each width that is tried."""
    for lying in (stacks, [size.turned() for size in stacks]):
        ordered = sorted(lying, key=lambda size: -size.height)
        widest = max((size.width for size in ordered), default=0)
        for width in {max(widest, wanted) for wanted in (*least, 2 * widest + PLAY, 100, 130, 160, 200)}:
            x = top = used = bottom = 0.0
            for size in ordered:
                if x and x + size.width > width:
                    x, top = 0, bottom + PLAY
                used, bottom = max(used, x + size.width), max(bottom, top + size.height)
                x += size.width + PLAY
            yield Size(max(min(used, bottom), least.width), max(used, bottom, least.height))
