import pikepdf
import pytest

from printkit.core.findings import InputError
from printkit.core.sizes import BLEED, Size
from printkit.press.booklet import verify_booklet, write_booklet
from printkit.press.options import PRINTABLE_MARGIN, parse_paper
from tests.press.coded import WHITE, Scan, coded_faces, colour


@pytest.fixture
def bind(tmp_path):
    """Impose a rulebook of A5 pages in which page n has colour(n)."""

    def run(pages, paper="a4"):
        rulebook, booklet = tmp_path / "rulebook.pdf", tmp_path / "booklet.pdf"
        coded_faces(rulebook, [colour(n + 1) for n in range(pages)], Size(148 - 2 * BLEED, 210 - 2 * BLEED))
        return booklet, rulebook, write_booklet(rulebook, parse_paper(paper), booklet, "Rules")

    return run


@pytest.mark.parametrize(
    ("pages", "spreads"),
    [
        (1, [(0, 1), (0, 0)]),
        (2, [(2, 1), (0, 0)]),
        (5, [(5, 1), (2, 0), (0, 3), (4, 0)]),
        (8, [(8, 1), (2, 7), (6, 3), (4, 5)]),
    ],
)
def test_pages_fold_into_order_and_the_back_cover_stays_the_back(bind, pages, spreads):
    booklet, rulebook, sheets = bind(pages)
    assert sheets == len(spreads) / 2
    for side, spread in enumerate(spreads):
        scan = Scan(booklet, side, dpi=30)
        assert [scan.at(x, 150) for x in (145, 152)] == [colour(n) if n else WHITE for n in spread]
    assert verify_booklet(booklet, rulebook) == []


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "a3", "legal", "a4 landscape"])
def test_pages_are_upright_and_as_large_as_the_margin_allows(bind, paper):
    booklet, rulebook, _ = bind(4, paper)
    height, width = sorted(parse_paper(paper).size)
    scale = min((width / 2 - PRINTABLE_MARGIN) / 148, (height - 2 * PRINTABLE_MARGIN) / 210)
    scan, top = Scan(booklet, 0), (height - 210 * scale) / 2
    assert scan.shows(colour(1), width / 2, top, 148 * scale, 210 * scale)
    assert scan.shows(colour(4), width / 2 - 148 * scale, top, 148 * scale, 210 * scale)
    assert scan.shades(0, 0, width, 6) == scan.shades(0, 0, 6, height) == (255, 255)
    assert verify_booklet(booklet, rulebook) == []


def rewrite(pdf, old, new):
    pdf.pages[1].Contents.write(pdf.pages[1].Contents.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda pdf: pdf.pages.reverse(), "booklet-order"),
        (lambda pdf: pdf.pages.remove(p=4), "booklet-order"),
        (lambda pdf: rewrite(pdf, b"/Left Do", b""), "booklet-order"),
        (lambda pdf: rewrite(pdf, b"/Left Do", b"1 0 0 1 20 0 cm /Left Do"), "booklet-page"),
        (lambda pdf: rewrite(pdf, b"/Left Do", b"1 0 0 0.9 0 0 cm /Left Do"), "booklet-page"),
    ],
)
def test_a_spoiled_booklet_is_caught(bind, spoil, code):
    booklet, rulebook, _ = bind(7)
    with pikepdf.open(booklet, allow_overwriting_input=True) as pdf:
        spoil(pdf)
        pdf.save(booklet)
    assert [finding.code for finding in verify_booklet(booklet, rulebook)] == [code]


def test_the_same_bytes_each_time_and_a_cut_file_is_caught(bind):
    first = bind(4)[0].read_bytes()
    booklet, rulebook, _ = bind(4)
    assert booklet.read_bytes() == first
    booklet.write_bytes(first[:500])
    assert [finding.code for finding in verify_booklet(booklet, rulebook)] == ["booklet-unreadable"]


def test_paper_with_no_printable_room_is_refused(bind):
    with pytest.raises(InputError, match="--paper a4"):
        bind(4, "10x20mm")


def test_a_right_to_left_booklet_is_bound_on_the_right(bind):
    booklet, rulebook, _ = bind(4)
    write_booklet(rulebook, parse_paper("a4"), booklet, "Rules", right_to_left=True)
    for side, spread in enumerate([(1, 4), (3, 2)]):
        assert [Scan(booklet, side, dpi=30).at(x, 150) for x in (145, 152)] == list(map(colour, spread))
    assert verify_booklet(booklet, rulebook, right_to_left=True) == []
    assert [finding.code for finding in verify_booklet(booklet, rulebook)] == ["booklet-order"]
