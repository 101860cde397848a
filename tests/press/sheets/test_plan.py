"""Sheet geometry over card and paper sizes, with no PDF written."""

from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from printkit.core.findings import InputError
from printkit.core.model import Face, Piece
from printkit.core.sizes import BLEED, PAPER_SIZES, Size
from printkit.press.geometry import Area
from printkit.press.options import FLIPS, LAYOUTS, Options, Paper, parse_paper
from printkit.press.sheets.plan import plan_sheets
from tests.press.coded import POKER, card


def copies_of(size, copies, name="Card", back=True):
    face = Face(name, size, Path("unread.pdf"), 0)
    return Piece(card(name), face, face if back else None, copies)


def sizes(least, most):
    side = st.integers(least * 20, most * 20).map(lambda twentieths: twentieths / 20)
    return st.builds(Size, side, side)


papers = st.builds(
    Paper, st.just("paper"), st.sampled_from(list(PAPER_SIZES.values())) | sizes(100, 450), st.just((1, 1))
)
choices = st.builds(
    Options,
    layout=st.sampled_from(LAYOUTS),
    flip=st.sampled_from(FLIPS),
    full_bleed=st.booleans(),
    margin=st.sampled_from([0, 3, 6.35, 15]),
)


def fitting(size, paper, options):
    """The most cards that a page can hold, counted by laying them down one by one."""
    bleed = 2 * BLEED * options.full_bleed

    def along(side, room):
        return sum(n * (side + bleed) <= room + 1e-6 for n in range(1, 60))

    width, height = (side - 2 * options.margin for side in paper.size)
    rooms = [(width, height)]
    if options.layout == "fold":
        to_fold = BLEED - bleed / 2
        rooms = [(width / 2 - to_fold, height), (width, height / 2 - to_fold)]
    return max(along(w, across) * along(h, down) for across, down in rooms for w, h in (size, size.turned()))


@settings(max_examples=300)
@given(sizes(15, 160), papers, choices, st.integers(1, 30))
def test_any_card_on_any_paper(size, paper, options, copies):
    most = fitting(size, paper, options)
    if not most:
        with pytest.raises(InputError, match="does not fit"):
            plan_sheets([[copies_of(size, copies)]], paper, options)
        return
    plan = plan_sheets([[copies_of(size, copies)]], paper, options)
    assert plan.filled[0].grid.capacity == most
    assert plan.sheets == -(-copies // most)
    printable = Area(0, 0, *paper.size).grown(-options.margin)
    spots = {"front": [], "back": []}
    for page in plan.pages():
        placed = list(plan.placements(page))
        for _, side, _, spot in placed:
            assert printable.holds(spot.trim.grown(BLEED * options.full_bleed))
            assert spot.shown.holds(spot.trim.grown(BLEED * options.full_bleed))
            assert spot.trim[2:] == (size.turned() if spot.turn % 180 else size)
            spots[side].append(spot)
        for one, other in combinations([placement.spot for placement in placed], 2):
            assert not one.shown.overlaps(other.trim)
            assert not other.shown.overlaps(one.trim)
    assert len(spots["front"]) == copies
    assert len(spots["back"]) == (0 if options.layout == "fronts" else copies)
    width, height = paper.size
    for front, back in zip(spots["front"], spots["back"], strict=False):
        x, y, w, h = front.trim
        folded_down = options.layout == "fold" and back.trim.y == pytest.approx(y)
        flipped_aside = options.layout == "duplex" and (width <= height) == (options.flip == "long")
        if folded_down or flipped_aside:
            assert (*back.trim[:2], back.turn) == pytest.approx((width - x - w, y, -front.turn % 360))
        else:
            assert (*back.trim[:2], back.turn) == pytest.approx((x, height - y - h, (180 - front.turn) % 360))


@pytest.mark.parametrize(("paper", "x", "y"), [("a4", 9.75, 15.15), ("letter", 12.7, 6.35)])
def test_nine_poker_cards_are_centred(paper, x, y):
    placements = plan_sheets([[copies_of(POKER, 9)]], parse_paper(paper), Options()).placements_json()
    assert [placed["page"] for placed in placements] == [1] * 9 + [2] * 9
    first = {"page": 1, "id": "card", "side": "front", "x": x, "y": y, "w": 63.5, "h": 88.9, "turn": 0}
    assert placements[0] == first


@pytest.mark.parametrize(("paper", "sheets"), [("a5", 5), ("a3", 2), ("a4 landscape", 3), ("13x19in", 1)])
def test_the_grid_follows_the_paper(paper, sheets):
    assert plan_sheets([[copies_of(POKER, 20)]], parse_paper(paper), Options()).sheets == sheets


def test_the_fifth_back_of_a_grid_four_wide_is_in_row_two_column_four():
    placements = plan_sheets([[copies_of(Size(45, 45), 5)]], parse_paper("a4"), Options()).placements_json()
    fronts, backs = placements[:5], placements[5:]
    assert (backs[4]["x"], backs[4]["y"]) == (fronts[3]["x"], fronts[0]["y"] + 45)


def test_each_group_and_each_size_starts_a_sheet():
    groups = [[copies_of(POKER, 1), copies_of(Size(18, 18), 1), copies_of(POKER, 1)], [copies_of(POKER, 1)]]
    assert [len(sheet.cells) for sheet in plan_sheets(groups, parse_paper("a4"), Options()).filled] == [
        2,
        1,
        1,
    ]


def test_cards_with_no_backs_print_single_sided():
    plan = plan_sheets([[copies_of(POKER, 10, back=False)]], parse_paper("a4"), Options())
    assert len(plan.pages()) == 2
    assert plan.sides_in_words == "single-sided"


def test_a_card_that_cannot_fit_names_itself_and_a_paper():
    with pytest.raises(InputError, match=r"cards.csv:2: 'Map' is 200 × 290 mm.*use --paper a3"):
        plan_sheets([[copies_of(Size(200, 290), 1, "Map")]], parse_paper("a4"), Options())


def test_an_offset_that_pushes_backs_off_the_paper_is_refused():
    with pytest.raises(InputError, match="--margin 8"):
        plan_sheets([[copies_of(POKER, 9)]], parse_paper("letter"), Options(back_offset=(0, 8)))


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"layout": "duplx"}, "--layout.*Did you mean 'duplex'"),
        ({"flip": "sideways"}, "--flip.*long or short"),
        ({"back_offset": (15, 0)}, "--back-offset.*-10 to 10"),
        ({"back_offset": (float("nan"), 0)}, "--back-offset"),
        ({"margin": -1}, "--margin.*0 to 50"),
    ],
)
def test_a_bad_choice_names_its_flag(choice, message):
    with pytest.raises(InputError, match=message):
        Options(**choice)


def test_paper_is_named_for_files():
    names = [parse_paper(text).name for text in ("A4", "8.5x11in", "Letter landscape", "13x19in")]
    assert names == ["a4", "letter", "letter-landscape", "330.2x482.6mm"]
    with pytest.raises(InputError, match="Did you mean 'letter'"):
        parse_paper("leter")
