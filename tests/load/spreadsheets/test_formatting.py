"""Formatting that is meaning. The mine.* files are one workbook, saved in each format by LibreOffice 7.4."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Color, Font, PatternFill

from printkit.core.cells import is_private, runs_of

ROWS = [["name", "qty", "text"], ["A", 2, "One."], ["B", 3, "Two."]]


@pytest.fixture(params=["xlsx", "xls", "ods"])
def mine(request, data, load):
    return load((data / f"mine.{request.param}").read_bytes(), f"mine.{request.param}")


def striking(*names):
    def edit(sheet):
        for name in names:
            sheet[name].font = Font(strike=True)

    return edit


def test_struck_text_is_gone_and_digits_are_raised(mine):
    assert {row["name"]: row["text"] for row in mine.rows} == {
        "Scout": "Draw 2 cards.",
        "Mine": "Score 10² for H₂O on your 1st turn.",
        "Épée 🗡": "🗡 Strike a rival.",
        "Sigh": "All is quiet.",
    }
    assert "row 4" in mine.finding("struck-rows").message
    assert "C3 and C6" in mine.finding("struck-text").message
    assert not mine.problems


def test_bold_italics_and_raised_letters_stay_with_the_cell(mine):
    marked = [[run for run in runs_of(row["text"]) if run.tags] for row in mine.rows]
    assert marked == [
        [],
        [("st", ("sup",))],
        [("Strike", ("b",)), ("rival", ("i",))],
        [("All is quiet.", ("i",))],
    ]


def test_merged_headers_join_and_a_table_beside_the_list_is_left_out(mine):
    assert list(mine.rows[0]) == [
        "name",
        "qty",
        "text",
        "cost wood",
        "cost stone",
        "yield wood",
        "yield food",
        "fee",
    ]
    assert [mine.rows[0][header] for header in ("cost wood", "yield wood")] == ["1", "2"]
    assert "columns J to K" in mine.finding("side-table").message


def test_a_hidden_column_is_private(mine):
    assert [header for header, cell in mine.rows[0].items() if is_private(cell)] == ["fee"]
    assert "'fee'" in mine.finding("private-columns").message


@pytest.mark.parametrize("cells", [("A2", "B2", "C2"), ("A2", "C2")])
def test_a_row_whose_words_are_struck_is_no_card(load, xlsx, cells):
    assert load(xlsx(ROWS, striking(*cells)), "a.xlsx").copies == {"B": 3}


def test_a_struck_header_takes_its_column_out(load, xlsx):
    assert load(xlsx(ROWS, striking("C1")), "a.xlsx").rows[0] == {"name": "A", "qty": "2"}


@pytest.mark.parametrize("cell", ["A2", "B2"])
def test_a_struck_name_or_quantity_alone_is_asked_about(load, xlsx, cell):
    found = load(xlsx(ROWS, striking(cell)), "a.xlsx").finding("struck-name")
    assert (found.severity, found.where) == ("error", "a.xlsx:2")


@pytest.mark.parametrize(
    ("before", "struck", "after", "text"),
    [("Draw ", "two", " cards", "Draw cards"), ("Draw ", "two", ".", "Draw."), ("", "Old", " New", "New")],
)
def test_a_struck_word_leaves_no_gap(load, xlsx, before, struck, after, text):
    cell = CellRichText(*filter(None, [before]), TextBlock(InlineFont(strike=True), struck), after)
    assert load(xlsx([["name", "text"], ["A", cell]]), "a.xlsx").rows[0]["text"] == text


def test_a_corrected_quantity_counts(load, xlsx):
    cell = CellRichText(TextBlock(InlineFont(strike=True), "4"), "2")
    assert load(xlsx([["name", "qty"], ["A", cell]]), "a.xlsx").copies == {"A": 2}


def test_a_total_that_counts_a_struck_row_is_no_card(load, xlsx):
    book = xlsx([*ROWS, ["Total", 5]], striking("A2", "B2", "C2"))
    assert load(book, "a.xlsx").copies == {"B": 3}


WHITE = Font(color="FFFFFFFF")


def test_text_that_is_white_on_white_is_left_out(load, xlsx):
    def edit(sheet):
        sheet["C2"].font = Font(color=Color(theme=0))
        sheet["C3"] = CellRichText("Two.", TextBlock(InlineFont(color="FFFFFFFF"), " Owe Sam 40."))

    found = load(xlsx(ROWS, edit), "a.xlsx")
    assert [row["text"] for row in found.rows] == ["", "Two."]
    assert "C2 and C3" in found.finding("white-text").message


def test_white_text_that_lies_on_a_colour_is_kept(load, xlsx):
    def edit(sheet):
        for name in ("A1", "C1", "C2", "C3", "A4", "B4", "C4"):
            sheet[name].font = WHITE
        sheet["C2"].fill = PatternFill("solid", fgColor="FF203040")
        sheet.conditional_formatting.add("C3:C3", FormulaRule(["TRUE"], fill=PatternFill(bgColor="FF203040")))

    found = load(xlsx([*ROWS, ["C", 1, "Three."]], edit), "a.xlsx")
    assert [row["text"] for row in found.rows] == ["One.", "Two.", "Three."]
    assert not found.problems


def test_white_text_in_an_ods_file(load, data):
    whitened = BytesIO()
    with ZipFile(data / "mine.ods") as old, ZipFile(whitened, "w") as new:
        for name in old.namelist():
            plain = re.sub(rb' fo:color="[^"]*"', b"", old.read(name))
            new.writestr(name, plain.replace(b'fo:font-weight="bold"', b'fo:color="#FFFFFF"'))
    assert "🗡 a rival." in [row["text"] for row in load(whitened.getvalue(), "mine.ods").rows]
