"""Real sheets, rasterised and searched for colour-coded faces."""

import random
from dataclasses import replace

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from printkit.core.findings import InputError
from printkit.core.model import Face, Piece
from printkit.core.sizes import BLEED, PAPER_SIZES, Size
from printkit.press.geometry import Area, around
from printkit.press.options import Options, parse_paper
from printkit.press.pdf.forms import full_box
from printkit.press.sheets.plan import plan_sheets
from printkit.press.sheets.write import write_sheets
from printkit.press.verify.sheets import verify_sheets
from tests.press.coded import (
    BLACK,
    POKER,
    WHITE,
    Scan,
    card,
    coded_deck,
    coded_faces,
    colour,
    fonts_are_embedded,
    letters,
    near,
    page_count,
    words,
)


@pytest.fixture
def impose(tmp_path):
    """Write sheets that pass the last check; return the file and its placements."""

    def write(pieces, paper="a4", title="Coded", **choices):
        options, path = Options(**choices), tmp_path / "sheets.pdf"
        plan = plan_sheets([pieces], parse_paper(paper), options)
        write_sheets(plan, path, title)
        assert verify_sheets(path, [pieces], options, plan.paper) == []
        return path, plan.placements_json()

    return write


@pytest.fixture
def deck(tmp_path):
    return coded_deck(tmp_path / "faces.pdf", 11)


def box(placed):
    return Area(*(placed[key] for key in "xywh"))


def assert_each_face_is_where_it_is_said_to_be(path, placements):
    scans = [Scan(path, page) for page in range(page_count(path))]
    for placed in placements:
        number = 2 * int(placed["id"].removeprefix("card-")) + (placed["side"] == "back")
        assert scans[placed["page"] - 1].shows(colour(number), *box(placed), placed["turn"]), placed


@pytest.mark.parametrize("paper", ["a4", "letter", "a4 landscape"])
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("full_bleed", [False, True])
def test_turning_the_sheet_over_shows_each_cards_own_back(impose, deck, paper, flip, full_bleed):
    path, placements = impose(deck, paper, flip=flip, full_bleed=full_bleed)
    assert_each_face_is_where_it_is_said_to_be(path, placements)
    width, height = parse_paper(paper).size
    backs = {page: Scan(path, page) for page in range(1, page_count(path), 2)}
    for number, front in enumerate(placed for placed in placements if placed["side"] == "front"):
        x, y, w, h = box(front)
        if (width < height) == (flip == "long"):
            behind = (width - x - w, y, w, h, -front["turn"] % 360)
        else:
            behind = (x, height - y - h, w, h, (180 - front["turn"]) % 360)
        assert backs[front["page"]].shows(colour(2 * number + 1), *behind)
    assert f"flip on {flip} edge" in words(path, 0)


@pytest.mark.parametrize("paper", ["a4", "letter", "a4 landscape", "a5"])
@pytest.mark.parametrize("layout", ["fronts", "fold"])
def test_single_sided_layouts(impose, deck, paper, layout):
    path, placements = impose(deck, paper, layout=layout)
    assert len(placements) == (22 if layout == "fold" else 11)
    assert_each_face_is_where_it_is_said_to_be(path, placements)


@pytest.mark.parametrize("layout", ["duplex", "fronts", "fold"])
def test_mixed_sizes_with_and_without_backs(impose, tmp_path, layout):
    badges = coded_deck(tmp_path / "badges.pdf", 2, Size(18, 18))
    pads = coded_deck(tmp_path / "pads.pdf", 2, Size(95, 130), backs=False, first=2)
    path, placements = impose([replace(badges[0], copies=14), *pads, badges[1]], layout=layout)
    assert sum(placed["side"] == "front" for placed in placements) == 17
    assert_each_face_is_where_it_is_said_to_be(path, placements)


@pytest.mark.parametrize("cut_lines", [False, True])
def test_a_folded_row_with_no_backs_is_not_taken_for_fronts_and_backs(impose, deck, cut_lines):
    pieces = [*(replace(piece, back=None) for piece in deck[:4]), deck[4]]
    path, placements = impose(pieces, "a4 landscape", layout="fold", cut_lines=cut_lines)
    assert [placed["side"] for placed in placements] == ["front"] * 5 + ["back"]
    assert_each_face_is_where_it_is_said_to_be(path, placements)


def test_the_offset_moves_backs_alone_by_exactly_that_much(impose, deck):
    _, plain = impose(deck)
    path, moved = impose(deck, back_offset=(3, -1.5))
    for before, after in zip(plain, moved, strict=True):
        shift = (3, -1.5) if before["side"] == "back" else (0, 0)
        assert box(after) == pytest.approx(box(before).moved(*shift))
    assert_each_face_is_where_it_is_said_to_be(path, moved)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_a_card_has_its_true_size_and_bleeds_on_all_sides(impose, tmp_path, paper):
    path, [front, _] = impose(coded_deck(tmp_path / "one.pdf", 1, Size(59, 86)), paper)
    assert sorted(box(front)[2:]) == [59, 86]
    scan, (x, y, w, h) = Scan(path, 0, dpi=200), box(front)
    for reach, expected in ((BLEED - 0.2, colour(0)), (BLEED + 0.1, WHITE)):
        edges = [
            (x - reach, y + h - 3),
            (x + w + reach, y + 3),
            (x + 3, y + h + reach),
            (x + w - 3, y - reach),
        ]
        assert all(near(scan.at(*edge), expected) for edge in edges)


@pytest.mark.parametrize(
    ("paper", "choices"),
    [
        ("a4", {}),
        ("a4", {"layout": "fold"}),
        ("letter", {"full_bleed": True}),
        ("letter", {"cut_files": True}),
    ],
)
def test_no_mark_is_left_on_a_card(impose, tmp_path, paper, choices):
    [grey] = coded_faces(tmp_path / "grey.pdf", [(128, 128, 128)], flag=False)
    path, placements = impose([Piece(card("Fog"), grey, grey, 8)], paper, **choices)
    scan = Scan(path, 0, dpi=300)
    assert {scan.shades(*box(p).grown(-0.09)) for p in placements if p["page"] == 1} == {(128, 128)}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("choices", [{"back_offset": (3, -2)}, {"flip": "short"}, {"layout": "fold"}])
def test_marks_on_the_backs_alone_follow_the_backs_and_touch_no_card(impose, tmp_path, paper, choices):
    [grey] = coded_faces(tmp_path / "grey.pdf", [(128, 128, 128)], flag=False)
    pieces = [Piece(card("Fog"), grey, grey, 9)]
    path, placements = impose(pieces, paper, marks_on_backs=True, **choices)
    for side in ("front", "back"):
        first = [p for p in placements if p["side"] == side]
        block = around(box(p) for p in first if p["page"] == first[0]["page"])
        scan = Scan(path, first[0]["page"] - 1, dpi=300)
        assert (scan.shades(block.x - 0.3, block.y - 1.1, 0.6, 0.2)[1] > 200) == (side == "back")
        assert scan.shades(*box(first[0]).grown(-0.09)) == (128, 128)
    options = Options(**choices)
    assert [f.code for f in verify_sheets(path, [pieces], options, options.papers[paper != "a4"])] == [
        "sheet-marks"
    ]


@pytest.mark.parametrize("scale", [(97,), (103,), (98, 101.5)])
@pytest.mark.parametrize("paper", ["letter", "a4 landscape"])
def test_a_printer_that_scales_gives_true_cards_from_sheets_made_for_it(tmp_path, deck, paper, scale):
    options, path = Options(paper=paper, printer_scale=scale), tmp_path / "sheets.pdf"
    plan = plan_sheets([deck[:1]], options.papers[0], options)
    write_sheets(plan, path, "Coded")
    assert verify_sheets(path, [deck[:1]], options, plan.paper) == []
    assert "sheet-size" in [f.code for f in verify_sheets(path, [deck[:1]], options, parse_paper(paper))]
    scan = Scan(path, 0, dpi=254)
    assert scan.image.size == pytest.approx([10 * side for side in parse_paper(paper).size], abs=1)
    ink = ImageChops.difference(scan.image, Image.new("RGB", scan.image.size, colour(0))).convert("L")
    left, top, right, bottom = (
        ink.point(lambda off: 255 * (off < 2)).filter(ImageFilter.MinFilter(3)).getbbox()
    )
    across, down = (scale[0], scale[-1]) if paper == "letter" else (scale[-1], scale[0])
    printed = (right - left + 2) * across / 1000, (bottom - top + 2) * down / 1000
    assert sorted(printed) == pytest.approx([side + 2 * BLEED for side in POKER], abs=0.2)


def test_a_full_sheet_of_letter_has_hairlines_where_the_printer_may_lose_the_marks(impose, tmp_path):
    [black] = coded_faces(tmp_path / "black.pdf", [BLACK])
    path, placements = impose([Piece(card("Night"), black, None, 9)], "letter")
    scan, block = Scan(path, 0, dpi=600), around(map(box, placements))
    for placed in placements:
        assert all(scan.shades(placed["x"] - 1, y, 2, 1)[1] > 200 for y in (block.y, block.bottom - 1))
        assert scan.shades(*box(placed).grown(-0.15)) == (0, 0)
    assert "Cut marks are 0.2 mm wide" in words(path, 0)


@pytest.mark.parametrize("cut_lines", [False, True])
def test_cut_lines_run_the_whole_way_and_marks_do_not(impose, deck, cut_lines):
    path, placements = impose(deck, cut_lines=cut_lines)
    x, y, _, h = box(placements[4])
    assert (Scan(path, 0, dpi=200).shades(x - 0.3, y + h / 2, 0.6, 1)[0] < 40) == cut_lines


@pytest.mark.parametrize("paper", PAPER_SIZES)
@pytest.mark.parametrize("layout", ["duplex", "fold"])
def test_the_label_of_a_full_sheet_touches_no_card(impose, deck, paper, layout):
    path, placements = impose(
        [replace(deck[0], copies=20)], paper, "A long title " * 9, layout=layout, draft=True
    )
    for page in range(2 if layout == "duplex" else 1):
        printed = letters(path, page)
        text = "".join(letter.text for letter in printed)
        assert all(part in text for part in ("DRAFT", "actual size", "Sheet 1 of"))
        assert page or ("5 cm" in text and "2 in" in text)
        trims = [box(placed) for placed in placements if placed["page"] == page + 1]
        for _, left, top, right, bottom in printed:
            letter = Area(left, top, right - left, bottom - top)
            assert not any(letter.overlaps(trim) for trim in trims)
            assert Area(0, 0, *PAPER_SIZES[paper]).holds(letter)


def test_a_title_in_letters_that_the_font_lacks_is_left_off(impose, deck):
    path, _ = impose(deck, title="釣りクラブ")
    assert words(path, 0).startswith("Print at actual size")


def test_the_same_bytes_each_time_with_fonts_embedded(impose, deck):
    first = impose(deck)[0].read_bytes()
    path, _ = impose(deck)
    assert path.read_bytes() == first
    assert fonts_are_embedded(path)
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"


def test_a_picture_on_ninety_cards_from_three_files_is_stored_once(impose, tmp_path):
    noise = ImageReader(Image.frombytes("RGB", (100, 100), random.Random(1).randbytes(30_000)))
    pieces = []
    for batch in range(3):
        canvas = Canvas(str(tmp_path / f"{batch}.pdf"), pagesize=full_box(POKER)[2:])
        for page in range(30):
            canvas.drawImage(noise, 30 * batch + page, 20)
            canvas.showPage()
            face = Face(f"{batch} {page}", POKER, tmp_path / f"{batch}.pdf", page)
            pieces.append(Piece(card(face.look), face, None, 1))
        canvas.save()
    with pikepdf.open(impose(pieces)[0]) as pdf:
        assert sum(isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image" for o in pdf.objects) == 1


def test_no_cards_is_an_error(impose, deck):
    with pytest.raises(InputError, match="no cards to print"):
        impose([replace(deck[0], copies=0)])
