"""CSV and TSV files, however they were saved."""

import codecs
import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from printkit.core.encoding import decode
from printkit.core.paths import GAMES, built_in_games
from printkit.load import load_game
from printkit.load.spreadsheets.delimited import read_delimited


def saved(rows, **dialect):
    csv.writer(text := io.StringIO(), **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


WAYS = {
    "byte-order mark": lambda rows: saved(rows).encode("utf-8-sig"),
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "windows-1252": lambda rows: saved(rows, delimiter=";", lineterminator="\r\n").encode("cp1252"),
    "utf-16": lambda rows: saved(rows, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "utf-16 big end": lambda rows: codecs.BOM_UTF16_BE + saved(rows).encode("utf-16-be"),
    "old mac line ends": lambda rows: saved(rows).replace("\n", "\r"),
    "separate accents": lambda rows: unicodedata.normalize("NFD", saved(rows)),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "sep line": lambda rows: "sep=;\n" + saved(rows, delimiter=";"),
    "title": lambda rows: saved([["My game"], ["Exported:", "Monday"], [], *rows]),
    "blank rows": lambda rows: saved([[], *rows[:2], [], ["", " "], *rows[2:], *[[""] * 9] * 50]),
    "stray spaces": lambda rows: saved([f" {cell}\xa0" for cell in row] for row in rows),
    "blank columns": lambda rows: saved(["", *row, "", ""] for row in rows),
    "capital headers": lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "code fence": lambda rows: f"```csv\n{saved(rows)}```\n",
    "no last line end": lambda rows: saved(rows).rstrip(),
}


def facts(game):
    return [
        (card.id, card.kind, card.pile, card.quantity, {k.lower(): v for k, v in card.fields.items()})
        for manifest in game.editions.values()
        for card in manifest.cards
    ]


@pytest.mark.parametrize("way", WAYS)
def test_a_list_saved_another_way_is_the_same_deck(load, way):
    rows = [["name", "qty", "text"], ["Épée", "2", 'It’s "sharp", 5 €; ok'], ["Bär", "3", "One\ntwo"]]
    again = load(WAYS[way](rows))
    assert [list(row.values()) for row in again.rows] == rows[1:]
    assert [header.lower() for header in again.rows[0]] == rows[0]
    assert again.copies == {"Épée": 2, "Bär": 3}
    assert not again.problems


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", built_in_games())
def test_a_built_in_list_saved_another_way_is_the_same_game(load_variant, write, name, way):
    rows = list(csv.reader(io.StringIO((GAMES / name / "cards.csv").read_text("utf-8"))))
    write("again.csv", WAYS[way](rows))
    again = load_variant('cards = "again.csv"', name)
    assert facts(again.game) == facts(load_game(name))
    assert not again.problems


@given(
    rows=st.lists(st.lists(st.text('ab ,;\t|"\n\\é', max_size=6), min_size=3, max_size=3), max_size=6),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back(rows, separator, quoting):
    rows = [["name", "type", "text"], *rows]
    sheet = read_delimited(saved(rows, delimiter=separator, quoting=quoting), "cards.csv", [])
    filled = [{column: cell.strip() for column, cell in enumerate(row) if cell.strip()} for row in rows]
    assert sheet.rows == {number: cells for number, cells in enumerate(filled, 1) if cells}


@pytest.mark.parametrize("cell", ["007", "3.0", "img\\new.png", "a<b", "{{cost}}", "=1+1", "NA", '5" nail'])
def test_a_cell_stays_as_typed(load, cell):
    assert load(f"name,text\nA,{cell}\n").rows[0]["text"] == cell


def test_a_text_formula_gives_its_text(load):
    assert load('name,code\nA,="007"\n').rows[0]["code"] == "007"


def test_decimal_commas_do_not_make_the_comma_the_separator(load):
    assert load("Wert;Preis\n1,5;2,5\n3,5;4,5\n").rows[0] == {"Wert": "1,5", "Preis": "2,5"}


def test_a_markdown_table_is_a_list(load):
    assert load("| Name | Qty |\n|:---|---:|\n| A | 2 |\n| B | 3 |\n", "cards.txt").copies == {"A": 2, "B": 3}


def test_a_place_is_the_row_that_a_spreadsheet_shows(load):
    assert load('name,text\nA,"one\ntwo"\n\nB,x\n').cards[1].where == "cards.csv:4"


def test_an_unclosed_quote_swallows_no_rows(load):
    deck = load('name,text\nA,"Halt\nB,x\nC,"y"\n')
    assert list(deck.copies) == ["A", "B", "C"]
    assert deck.finding("stray-quote").where == "cards.csv:2"


@pytest.mark.parametrize(("row", "severity"), [("B,Gain 1,000", "warning"), ("B", "note")])
def test_a_row_of_another_length_is_named(load, row, severity):
    ragged = load(f"name,text\nA,x\n{row}\n").finding("ragged-row")
    assert (ragged.severity, ragged.where) == (severity, "cards.csv:3")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "é"),
        ("cp1252", "¿Qué? ¡Niño! ½ × 5 €"),
        ("cp1252", "Café, Mjölnir, Piñata, crème"),
        ("cp1250", "Ilość w talii, Skrót przez Kosówkę"),
        ("cp1250", "Přidej dvě karty, počet životů, každý hráč"),
        ("cp1250", "Kůň,2\nVěž,1"),
        ("cp1250", "Őrző,2\nTűz,1"),
        ("cp1254", "Kılıç,2\nBüyücü,1"),
        ("cp1254", "Kılıç, ağır şövalye, büyü"),
        ("cp1251", "Название, Количество, Дракон"),
        ("cp1255", "דרקון, חרב"),
        ("cp874", "มังกร, ดาบ"),
        ("cp932", "名前, 枚数, ドラゴンの炎"),
    ],
)
def test_a_guessed_encoding_is_announced(encoding, text):
    findings = []
    assert decode(f"name\n{text}\n".encode(encoding), "cards.csv", findings) == f"name\n{text}\n"
    assert [(f.code, f.severity) for f in findings] == [
        ("encoding", "note" if encoding == "cp1252" else "warning")
    ]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("windows-1252", "Pay £5"),
        ("windows-1250", "Árvíztűrő"),
        ("macintosh", "Größe"),
        ("cp850", "Épée"),
        ("cp1254", "Şövalye"),
    ],
)
def test_a_key_or_a_flag_settles_the_encoding(load, write, cli, encoding, name):
    content = f"name,qty\n{name},2\n".encode(encoding)
    guess = load(content).finding("encoding").message
    assert "--encoding macintosh" in guess and "encoding = " in guess
    by_key = load(f'cards = "cards.csv"\nencoding = "{encoding}"', "game.toml")
    assert (by_key.copies, by_key.game.findings) == ({name: 2}, ())
    assert name in cli("manifest", "cards.csv", "--encoding", encoding).stdout
    write("cards.csv", f"name,qty\n{name},3\n")
    assert load_game("game.toml").manifest().cards[0].name == name, "saved again as UTF-8"


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [("en", "cp1252", "Pay £5"), ("fr", "cp1252", "Cœur"), ("hu", "cp1250", "Erdő"), ("tr", "cp1254", "Dağ")],
)
def test_the_game_s_language_guides_the_guess(load, write, language, encoding, name):
    write("cards.csv", f"name\n{name}\n".encode(encoding))
    assert list(load(f'cards = "cards.csv"\nlanguage = "{language}"', "game.toml").copies) == [name]


def test_an_unknown_encoding_is_refused_at_its_line(refusal, write):
    write("cards.csv", "name\nA\n")
    found = refusal('cards = "cards.csv"\nencoding = "czech"', "game.toml")
    assert (found.code, found.where) == ("unknown-encoding", "game.toml:2")


def test_a_windows_line_pasted_into_utf_8_is_named(load, refusal):
    mixed = "name\nÉpée\n".encode() + "Bär\n".encode("cp1252")
    assert load(mixed).finding("garbled-text").where == "cards.csv:2"
    assert refusal(codecs.BOM_UTF8 + mixed).where == "cards.csv:3"


@pytest.mark.parametrize(("cell", "code"), [("CafÃ©", "garbled-text"), ("#REF!", "error-cell")])
def test_a_cell_spoilt_by_an_earlier_save_is_named(load, cell, code):
    [problem] = load(f"name,text\nA,x\nB,{cell}\n").problems
    assert (problem.code, problem.where) == (code, "cards.csv:3")
    assert "B3 ('text')" in problem.message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"name,qty\n", "no cards"),
        (b"name,qty\nGoblin king,1\nOrc\0,2\nTroll of the hills,3\n", "NUL"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("name\nA\n".encode("utf-16-le"), "as UTF-8"),
        (b"<html><table>", "Save it as"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Save it as"),
        ("name\nA\n".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_no_list_is_refused_with_its_cause(refusal, content, cause):
    assert cause in refusal(content).message
