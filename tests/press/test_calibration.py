"""The calibration sheet, read as a person would read it after a printer has shifted or scaled it."""

import re

import pdfplumber
import pytest

from printkit.core.findings import InputError
from printkit.core.sizes import PT_PER_MM
from printkit.press.calibration import write_calibration
from printkit.press.geometry import Area
from printkit.press.options import Options, parse_paper
from printkit.press.sheets.plan import plan_sheets
from tests.press.coded import coded_deck, fonts_are_embedded, words


def boxed(thing):
    return Area(*(thing[key] / PT_PER_MM for key in ("x0", "top", "width", "height")))


class Side:
    """One side of the sheet, in millimetres."""

    def __init__(self, path, number):
        with pdfplumber.open(path) as pdf:
            page = pdf.pages[number]
            self.bars = [boxed(line) for line in page.lines if line["linewidth"] > 1]
            self.leaders = [boxed(line) for line in page.lines if line["linewidth"] < 1]
            self.circles = [boxed(curve) for curve in page.curves]
            self.stops = [boxed(rect) for rect in page.rects if rect["fill"]]
            found = page.extract_words(x_tolerance=1)
            self.numbers = [(boxed(w), w["text"]) for w in found if re.fullmatch(r"-?[\d.]+%?", w["text"])]

    def number_of(self, bar):
        """The number that this bar's leader points at."""
        [leader] = [line for line in self.leaders if line.grown(0.01).holds(Area(*bar.centre, 0, 0))]
        onwards = leader.padded(0, 0, 5, 0) if leader.w else leader.padded(0, 3, 0, 3)
        [number] = [text for place, text in self.numbers if place.overlaps(onwards.grown(0.01))]
        return number


def through_the_paper(rect, paper, flip):
    """Where something on the front is seen by a person who looks at the back."""
    width, height = paper.size
    if (width < height) == (flip == "long"):
        return rect._replace(x=width - rect.right)
    return rect._replace(y=height - rect.bottom)


@pytest.mark.parametrize("paper", [*map(parse_paper, ["a4", "letter", "a5", "a4 landscape"])], ids=str)
@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_numbers_read_cancel_the_drift(tmp_path, paper, flip):
    write_calibration(paper, flip, tmp_path / "test.pdf")
    front, back = Side(tmp_path / "test.pdf", 0), Side(tmp_path / "test.pdf", 1)
    deck = coded_deck(tmp_path / "faces.pdf", 1)
    lines = [through_the_paper(line, paper, flip) for line in front.bars if max(line[2:]) > 50]
    for drift in [(0, 0), (3, 0), (-1.5, 2), (0.6, -4.4), (-5, 5)]:
        read = []
        for line in sorted(lines, key=lambda line: line.w):
            along = line.grown(0.25).padded(*((3, 0, 3, 0) if line.w else (0, 3, 0, 3)))
            [bar] = [bar for bar in back.bars if along.holds(bar.moved(*drift))]
            read.append(float(back.number_of(bar)))
        plan = plan_sheets([deck], paper, Options(flip=flip, back_offset=tuple(read)))
        card_front, card_back = (Area(*(p[key] for key in "xywh")) for p in plan.placements_json())
        assert card_back.moved(*drift) == pytest.approx(through_the_paper(card_front, paper, flip), abs=0.25)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("flipped", ["long", "short"])
def test_the_dot_shows_in_the_ring_only_for_the_right_flip(tmp_path, flip, flipped):
    paper, path = parse_paper("a4"), tmp_path / "test.pdf"
    write_calibration(paper, flip, path)
    [dot], [ring] = Side(path, 0).circles, Side(path, 1).circles
    assert ring.holds(through_the_paper(dot, paper, flipped)) == (flip == flipped)
    assert f"{flip} edge" in words(path, 0)


def test_a_bank_card_points_at_the_printers_scale(tmp_path):
    write_calibration(parse_paper("letter"), "long", tmp_path / "test.pdf")
    front = Side(tmp_path / "test.pdf", 0)
    [stop] = front.stops
    for percent in (91, 94, 97, 100, 103):
        [bar] = [bar for bar in front.bars if abs((bar.x - stop.right) * percent / 100 - 85.6) < 0.2]
        assert front.number_of(bar) == f"{percent}%"
    assert fonts_are_embedded(tmp_path / "test.pdf")


@pytest.mark.parametrize(("paper", "across"), [("a4", "A"), ("a4 landscape", "B")])
def test_line_a_is_100_mm_along_the_papers_short_side(tmp_path, paper, across):
    write_calibration(parse_paper(paper), "long", tmp_path / "test.pdf")
    lines = [line for line in Side(tmp_path / "test.pdf", 0).leaders if max(line.size) == pytest.approx(100)]
    assert sorted(round(line.w) for line in lines) == [0, 100]
    with pdfplumber.open(tmp_path / "test.pdf") as pdf:
        upright = pdf.pages[0].filter(lambda thing: thing.get("upright", True))
        assert f"Line {across}: 100 mm" in upright.extract_text()


@pytest.mark.parametrize(
    ("paper", "flip", "flag"), [("100x150mm", "long", "--paper"), ("a4", "up", "--flip")]
)
def test_a_bad_choice_names_its_flag(tmp_path, paper, flip, flag):
    with pytest.raises(InputError, match=flag):
        write_calibration(parse_paper(paper), flip, tmp_path / "test.pdf")
