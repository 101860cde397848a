"""xlsx, xls and ods. The heist.* files are one workbook, saved in each format by LibreOffice 7.4."""

import datetime
import io
import re
import zipfile

import pytest
from openpyxl.styles.numbers import BUILTIN_FORMATS

HEIST = [
    ["Safecracker", "2", "007", "25%", "$1.50", "+2", "Open a safe.\nThen  run.", "Inside", "TRUE"],
    ["Café owner", "3", "012", "13%", "$1,200.00", "-1", "Draw 3", "Inside", "FALSE"],
    ["Pigeon 🐦", "1,000", "010", "100%", "$0.10", "0", "a<b & c", "Outside", "FALSE"],
    ["Cut card", "", "999", "0%", "$0.30", "+3", "R&D", "Outside", "FALSE"],
]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(params=["xlsx", "xls", "ods"])
def heist(request, data):
    return (data / f"heist.{request.param}").read_bytes()


def formatted(code):
    return lambda sheet: setattr(sheet["B2"], "number_format", code)


def test_cells_are_read_as_they_are_shown_whatever_the_file_is_called(load, heist):
    deck = load(heist, "heist.csv")
    assert [list(row.values()) for row in deck.rows] == HEIST
    assert list(deck.copies.values()) == [2, 3, 1000, 0]
    assert not deck.problems
    notes = {"other-sheets", "merged-cells", "title-rows", "totals-row"}
    assert {finding.code for finding in deck.game.findings} == notes
    assert "'Tokens' or 'Old' (hidden)" in deck.finding("other-sheets").message


def test_several_sheets_make_one_list(load, write, heist):
    write("heist.bin", heist)
    deck = load('cards = "heist.bin"\nsheet = ["tokens", "Cards"]', "game.toml")
    assert [card.quantity for card in deck.cards] == [5, 2, 3, 1000, 0]
    assert [card.where for card in deck.cards[:2]] == ["heist.bin[Tokens]:2", "heist.bin[Cards]:4"]
    assert [(row["name"], row["Copies"], row["Shape"]) for row in deck.rows[:2]] == [
        ("Coin", "5", "round"),
        ("Safecracker", "2", ""),
    ]


def test_a_misnamed_sheet_gets_the_nearest(refusal, heist):
    assert "Did you mean 'Tokens'?" in refusal(heist, sheet=["Token"]).message


def test_a_workbook_cut_short_is_called_damaged(refusal, heist):
    assert "damaged" in refusal(heist[: len(heist) // 2]).message


def test_a_sheet_asked_of_a_text_file_gets_a_warning(load):
    assert load("name\nA\n", sheet=["Spells"]).finding("unknown-sheet").severity == "warning"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (1234567890123, "General", "1234567890123"),
        (123456789012345, "General", "123456789012345"),
        (0, "General", "0"),
        (1000, "General", "1000"),
        (10 / 3, "General", "3.333333333"),
        (-2 / 3, "General", "-0.666666667"),
        (1e6 / 3, "General", "333333.3333"),
        (9.9999999999, "General", "10"),
        (0.0001234567, "General", "0.000123457"),
        (0.00001, "General", "0.00001"),
        (0.00001234567, "General", "1.23457E-05"),
        (1e-12, "General", "1E-12"),
        (10 / 3, 'General" kg"', "3.333333333 kg"),
        (7, "@", "7"),
        (2.5, "0", "3"),
        (0.5, "#.00", ".50"),
        (-4, "#,##0;(#,##0)", "(4)"),
        (5, '0" gold"', "5 gold"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (1234, "000-000", "001-234"),
        (1.5, "# ?/?", "1 1/2"),
        (5000, '#,##0,"k"', "5k"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (1500, "0,.0", "1.5"),
        (0, '[=0]"Free";0', "Free"),
        (-3, '[=0]"Free";0', "-3"),
        (1500, '[>=1000000]0,,"M";[>=1000]0.0,"k";0', "1.5k"),
        (2, '[=1]0" coin";0" coins"', "2 coins"),
        (2, '[=1]"one"', "2"),
        (-2, "[Red][<0](0);0", "(2)"),
        (-2, "0;@", "-2"),
        (0, "+0;-0;–", "–"),
        (-0.2, "0", "0"),
        (-0.001, "$0.00", "$0.00"),
        (1.5, BUILTIN_FORMATS[7], "$1.50"),
        (-1200, BUILTIN_FORMATS[5], "($1,200)"),
        (12345, "##0.0E+0", "12.3E+3"),
        (0.00999, "0.0E-0", "1.0E-2"),
        ("two", '"Level "@', "Level two"),
        ("two", "0.00", "two"),
        (datetime.time(0, 1, 5, 300_000), "mm:ss.0", "01:05.3"),
        (datetime.time(13, 5), "h A/P", "1 P"),
        (datetime.datetime(2024, 2, 1), "[$-409]mmmmm", "F"),
        (12345, "0.00E+00", "1.23E+04"),
        (datetime.datetime(2024, 2, 1), "d-mmm", "1-Feb"),
        (datetime.datetime(2024, 2, 1), "mm-dd-yy", "2024-02-01"),
        (datetime.time(13, 5), "h:mm AM/PM", "1:05 PM"),
    ],
)
def test_a_number_follows_its_format(load, xlsx, value, code, shown):
    deck = load(xlsx([["name", "value"], ["A", value]], formatted(code)))
    assert (deck.rows[0]["value"], deck.problems) == (shown, [])


@pytest.mark.parametrize("code", ["[DBNum1]0", "[$-407]d mmmm", "[$-2000000]0", "ggge"])
def test_a_format_that_cannot_be_followed_gets_a_warning_at_its_cell(load, xlsx, code):
    [problem] = load(xlsx([["name", "value"], ["A", 5]], formatted(code))).problems
    assert (problem.code, problem.where) == ("number-format", "cards.csv:2")
    assert "B2 ('value')" in problem.message


def test_a_formula_saved_as_0_is_named_even_beside_one_with_a_result(load, xlsx, repack):
    def with_results(xml):
        for result in (b"0", b"6"):
            xml = re.sub(rb"<v ?/>|<v></v>", b"<v>%b</v>" % result, xml, count=1)
        return xml

    workbook = repack(xlsx([["name", "qty"], ["A", "=1+1"], ["B", "=2*3"]]), SHEET, with_results)
    [problem] = load(workbook).problems
    assert (problem.code, problem.where) == ("unsaved-formula", "cards.csv:2")
    calculated = repack(workbook, "xl/workbook.xml", lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""))
    assert not load(calculated).problems


@pytest.mark.parametrize(
    ("saved", "shown"), [("_xD83D__xDD25_", "🔥"), ("a_x005F_x0041_", "a_x0041_"), ("_xD83D_", "_xD83D_")]
)
def test_escaped_characters_in_xlsx_are_read(load, xlsx, repack, saved, shown):
    cell = f'<row r="2"><c t="inlineStr"><is><t>{saved}</t></is></c></row></sheetData>'.encode()
    workbook = repack(xlsx([["name"]]), SHEET, lambda xml: xml.replace(b"</sheetData>", cell))
    assert load(workbook).rows == [{"name": shown}]


def test_a_phonetic_guide_in_ods_is_left_out(load, data, repack):
    ruby = "<text:ruby><text:ruby-base>竜</text:ruby-base><text:ruby-text>りゅう</text:ruby-text></text:ruby>"
    ods = (data / "heist.ods").read_bytes()
    assert "竜" in load(repack(ods, "content.xml", lambda x: x.replace(b"Safecracker", ruby.encode()))).copies


def test_the_workbook_part_may_have_any_name(load, xlsx):
    source = zipfile.ZipFile(io.BytesIO(xlsx([["name", "qty"], ["A", 2]])))
    with zipfile.ZipFile(renamed := io.BytesIO(), "w") as target:
        for name in source.namelist():
            content = source.read(name).replace(b"xl/workbook.xml", b"xl/book%202.xml")
            target.writestr(name.replace("workbook.xml", "Book 2.xml"), content)
    assert load(renamed.getvalue()).copies == {"A": 2}


@pytest.mark.parametrize(("value", "code"), [(1.5, "0"), (1, "0%"), (datetime.date(2024, 1, 2), "d-mmm")])
def test_a_format_makes_no_quantity_of_what_is_none(load, xlsx, value, code):
    deck = load(xlsx([["name", "qty"], ["A", value]], formatted(code)))
    assert deck.finding("bad-quantity").where == "cards.csv:2"


@pytest.mark.parametrize(
    ("value", "code", "severity"),
    [
        ("=1+1", "unsaved-formula", "error"),
        ("#DIV/0!", "error-cell", "warning"),
        (datetime.date(2024, 1, 2), "date-cell", "note"),
    ],
)
def test_a_cell_that_may_not_be_what_was_meant_is_named(load, xlsx, value, code, severity):
    found = load(xlsx([["name", "power"], ["A", value]])).finding(code)
    assert found.severity == severity
    assert "B2 ('power')" in found.message


def test_hidden_rows_are_cards_with_a_note(load, xlsx):
    deck = load(
        xlsx([["name"], ["A"], ["B"]], lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True))
    )
    assert list(deck.copies) == ["A", "B"]
    assert deck.finding("hidden-rows").where == "cards.csv:3"


def test_an_empty_first_sheet_is_passed_over(load, xlsx):
    assert load(xlsx({"Sheet1": [], "Cards": [["name", "qty"], ["A", 2]]})).copies == {"A": 2}


def test_a_title_page_before_unknown_headers_gets_a_warning(load, xlsx):
    deck = load(xlsx({"Read me": [["Heist"], ["By Ann"]], "Cards": [["who", "what"], ["A", 2]]}))
    assert deck.finding("other-sheets").severity == "warning"


def test_pasted_pictures_get_a_note(load, xlsx, repack):
    workbook = repack(xlsx([["name"], ["A"]]), "xl/media/image1.png", lambda _: b"png")
    assert "not read" in load(workbook).finding("pasted-pictures").message


def test_a_million_filler_rows_in_xlsx_are_no_cards(load, xlsx, repack):
    filler = b"".join(b'<row r="%d"><c s="0"/></row>' % number for number in range(3, 1_000_000))
    last = b'<row r="1048576"><c r="A1048576" t="inlineStr"><is><t>B</t></is></c></row></sheetData>'
    workbook = repack(xlsx([["name"], ["A"]]), SHEET, lambda xml: xml.replace(b"</sheetData>", filler + last))
    assert [card.where for card in load(workbook).cards] == ["cards.csv:2", "cards.csv:1048576"]


def test_a_million_filler_rows_in_ods_are_no_cards(load, data, repack):
    filler = (
        b'<table:table-row table:number-rows-repeated="1048000">'
        b'<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    ods = (data / "heist.ods").read_bytes()
    assert (
        len(load(repack(ods, "content.xml", lambda xml: xml.replace(b"</table:table>", filler))).cards) == 4
    )


def test_a_password_is_named_as_the_cause(refusal, data, repack):
    ods = (data / "heist.ods").read_bytes()
    locked_ods = repack(ods, "META-INF/manifest.xml", lambda _: b"<m><encryption-data/></m>")
    locked_xlsx = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    assert "password" in refusal(locked_ods).message
    assert "password" in refusal(locked_xlsx).message


def test_a_title_page_before_the_cards_is_passed_over(load, xlsx):
    sheets = {"Read me": [["My game"], ["Exported on Monday"]], "Sums": [[1, 2]], "Deck": [["name"], ["A"]]}
    deck = load(xlsx(sheets), "a.xlsx")
    assert (deck.copies, "from 'Deck'" in deck.finding("other-sheets").message) == ({"A": 1}, True)
