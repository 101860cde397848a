"""Circles and hexagons on sheets, and the files for a cutting machine."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.shapes import contains, corners, grown_size, regular_size
from printkit.core.sizes import Size
from printkit.press.geometry import Area, bounds
from printkit.press.options import Options, parse_paper
from printkit.press.sheets import plan as planning
from printkit.press.sheets.cut_files import CutFiles
from printkit.press.sheets.grid import best_grid, front_spots
from printkit.press.sheets.plan import plan_sheets
from printkit.press.sheets.write import write_sheets
from printkit.press.verify.sheets import verify_sheets
from tests.press.coded import BLACK, POKER, WHITE, Scan, coded_deck, colour, near

A4 = parse_paper("a4")


def shaped(path, shape, size, count, **options):
    return [
        replace(piece, front=replace(piece.front, shape=shape), back=replace(piece.back, shape=shape))
        for piece in coded_deck(path, count, size, flag=False, **options)
    ]


@given(
    st.sampled_from(["circle", "hexagon"]),
    st.floats(25, 75),
    st.booleans(),
    st.sampled_from([{}, {"layout": "fold"}, {"full_bleed": True}, {"cut_files": True}]),
)
def test_pieces_keep_their_bleed_apart_and_stay_inside_the_margin(shape, across, lying, choices):
    size = regular_size(shape, across)
    grid = best_grid(size.turned() if lying else size, A4.size, Options(**choices), shape)
    spots = front_spots(grid, grid.capacity)
    assert all(Area(0, 0, *A4.size).grown(-6.35).holds(spot.trim) for spot in spots)
    for one, other in combinations(spots, 2):
        # Two equal shapes overlap when one's centre lies inside the other at twice its size.
        right, down = (a - b for a, b in zip(one.trim.centre, other.trim.centre, strict=True))
        assert not contains(shape, Size(*(2 * side - 0.01 for side in one.shown.size)), right, down)


def test_nested_rows_hold_more_than_a_square_grid():
    assert best_grid(Size(22, 22), A4.size, Options(), "circle").capacity == 84 > 7 * 10


@pytest.mark.parametrize("choices", [{}, {"flip": "short"}, {"layout": "fold"}])
@pytest.mark.parametrize(("shape", "size"), [("circle", Size(30, 30)), ("hexagon", Size(46.19, 40))])
def test_bleed_and_guide_follow_the_shape_on_both_sides(tmp_path, shape, size, choices):
    pieces, path = shaped(tmp_path / "f.pdf", shape, size, 7), tmp_path / "s.pdf"
    plan = plan_sheets([pieces], A4, Options(**choices))
    write_sheets(plan, path, "Coded")
    assert verify_sheets(path, [pieces], Options(**choices), A4) == []
    scans = [Scan(path, page, 130) for page in range(len(plan.pages()))]
    for place in plan.placements_json():
        scan, trim = scans[place["page"] - 1], Area(*(place[key] for key in "xywh"))
        own = colour(2 * int(place["id"][5:]) + (place["side"] == "back"))
        for by in (-0.5, 1.4):
            points = corners(shape, grown_size(shape, trim.size, by), trim.centre)
            assert all(near(scan.at(*point), own) for point in points)
        if place["side"] == "front":
            assert scan.shades(trim.right - 0.1, trim.centre[1] - 0.3, 0.6, 0.6)[0] < 110
    first = front_spots(plan.filled[0].grid, 1)[0].shown
    assert scans[0].at(first.x + 1, first.y + 1) == WHITE


def test_the_last_check_sees_pieces_that_run_into_each_other(tmp_path, monkeypatch):
    def crowded(grid, count):
        first, second = front_spots(grid, count)
        return first, second.moved(-3, 0)

    pieces = shaped(tmp_path / "f.pdf", "hexagon", regular_size("hexagon", 40), 2)
    monkeypatch.setattr(planning, "front_spots", crowded)
    write_sheets(plan_sheets([pieces], A4, Options()), tmp_path / "s.pdf", "Coded")
    found = verify_sheets(tmp_path / "s.pdf", [pieces], Options(cut_files=True), A4)
    assert [finding.code for finding in found] == ["sheet-overlap", "sheet-marks", "sheet-registration"]


def svg_boxes(path, page):
    root = ElementTree.parse(path).getroot()
    assert root.get("viewBox") == f"0 0 {page.width:g} {page.height:g}"
    assert root.get("width") == f"{page.width:g}mm"
    for outline in root:
        if points := outline.get("points"):
            yield bounds(tuple(map(float, point.split(","))) for point in points.split())
        elif outline.get("r"):
            yield Area(float(outline.get("cx")), float(outline.get("cy")), 0, 0).grown(
                float(outline.get("r"))
            )
        else:
            yield Area(*(float(outline.get(key)) for key in ("x", "y", "width", "height")))


def dxf_boxes(path, page):
    lines, entities = path.read_text().splitlines(), []
    for code, value in zip(lines[::2], lines[1::2], strict=True):
        if code == "0":
            entities.append({})
        entities[-1][code] = value
    points = []
    for entity in entities:
        if entity["0"] in ("VERTEX", "CIRCLE"):
            points.append((float(entity["10"]), page.height - float(entity["20"])))
        if entity["0"] in ("SEQEND", "CIRCLE"):
            yield bounds(points).grown(float(entity.get("40", 0)))
            points = []


@pytest.mark.parametrize("paper", [A4, parse_paper("letter")], ids=str)
def test_cut_files_match_the_placements_and_the_marks_lie_on_bare_paper(tmp_path, paper):
    pieces = [replace(coded_deck(tmp_path / "cards.pdf", 1, POKER, first=2)[0], copies=13)]
    pieces += shaped(tmp_path / "coins.pdf", "circle", Size(25, 25), 9, first=3)
    pieces += shaped(tmp_path / "tiles.pdf", "hexagon", Size(57.74, 50), 5, first=12)
    options, path = Options(cut_files=True, layout="fronts"), tmp_path / "s.pdf"
    plan, files = plan_sheets([pieces], paper, options), CutFiles("cut", paper.size)
    write_sheets(plan, path, "Coded", files)
    assert verify_sheets(path, [pieces], options, paper) == []
    assert len(list(files.write(tmp_path))) == 8
    for page, name in enumerate(["cut", "cut", "cut-2", "cut-3", "cut-4"]):
        wanted = [p[key] for p in plan.placements_json() if p["page"] == page + 1 for key in "xywh"]
        for read, suffix in ((svg_boxes, "svg"), (dxf_boxes, "dxf")):
            boxes = read(tmp_path / f"{name}.{suffix}", paper.size)
            assert [length for box in boxes for length in box] == pytest.approx(wanted, abs=0.1)
        scan, (width, height) = Scan(path, page), paper.size
        arms = [(width - 29.5, 10.25), (width - 10.25, 29.5), (29.5, height - 10.25), (10.25, height - 29.5)]
        assert {scan.at(*point) for point in [(14.5, 14.5), *arms]} == {BLACK}
        for bare in (
            (15.4, 5, 17, 27),
            (5, 15.4, 27, 17),
            (width - 32, 11, 21, 21),
            (11, height - 32, 21, 21),
        ):
            assert scan.shades(*bare) == (255, 255)
