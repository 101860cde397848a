"""xlsx, xls and ods. The heist.* files are one workbook, saved in each format by LibreOffice 7.4."""

import datetime

import pytest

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
    notes = {"other-sheets", "merged-cells", "title-rows", "quantity-column", "totals-row"}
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
        (7, "@", "7"),
        (2.5, "0", "3"),
        (0.5, "#.00", ".50"),
        (-4, "#,##0;(#,##0)", "(4)"),
        (5, '0" gold"', "5 gold"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (1234, "000-000", "001-234"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (datetime.datetime(2024, 2, 1), "d-mmm", "1-Feb"),
        (datetime.datetime(2024, 2, 1), "mm-dd-yy", "2024-02-01"),
        (datetime.time(13, 5), "h:mm AM/PM", "1:05 PM"),
    ],
)
def test_a_number_follows_its_format(load, xlsx, value, code, shown):
    assert load(xlsx([["name", "value"], ["A", value]], formatted(code))).rows[0]["value"] == shown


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


def test_a_title_page_before_the_cards_gets_a_warning(load, xlsx):
    deck = load(xlsx({"Read me": [["Heist"], ["By Ann"]], "Cards": [["name", "qty"], ["A", 2]]}))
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
