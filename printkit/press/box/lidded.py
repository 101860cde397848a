"""The size of a box with a lid: pieces stand in stacks side by side, under boards and rulebook."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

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
_BOOKLET_THICKNESS = 1.0
# Best first: flat, folded once, or left out.
_BOOKLET_FOLDS = (0, 1, None)


def plan_lidded_box(
    cards: Counter[Size],
    others: Counter[Size],
    boards: Counter[Size],
    options: Options,
    has_booklet: bool = False,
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
    # A booklet is half a sheet, of whichever paper.
    booklets = [_folded(paper.size, 1) for paper in options.papers]
    board_folds = range(1, _MOST_FOLDS + 1) if boards else (0,)
    for folds, booklet_folds in product(board_folds, _BOOKLET_FOLDS if has_booklet else (None,)):
        folded = [_folded(board, folds) for board in boards]
        on_top = boards.total() * 2**folds * _BOARD_THICKNESS
        if booklet_folds is not None:
            folded += (_folded(booklet, booklet_folds) for booklet in booklets)
            on_top += 2**booklet_folds * _BOOKLET_THICKNESS
        least = Size(*(max([_LEAST_SIDE, *(pick(board) for board in folded)]) for pick in (min, max)))
        for height in _STACK_HEIGHTS:
            counts = [(size, math.ceil(count / (height // each))) for size, count, each in piles]
            if sum(count for _, count in counts) > _MOST_STACKS:
                continue
            stacks = [size for size, count in counts for _ in range(count)]
            for floor in _floors(stacks, least):
                inside = BoxSize(*(round(side + PLAY, 2) for side in (*sorted(floor), height + on_top)))
                plans.append(
                    BoxPlan(
                        inside, cards.total(), options.sleeved, True, others.total(), folds, booklet_folds
                    )
                )

    def cost(plan: BoxPlan) -> tuple[float, ...]:
        width, height, depth = plan.inside
        misfits = sum(not fits(plan, paper) for paper in options.papers)
        return (
            misfits,
            plan.folds,
            _BOOKLET_FOLDS.index(plan.booklet_folds),
            (width + 2 * depth) * (height + 2 * depth),
        )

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
