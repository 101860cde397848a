"""Signs that a workbook shows only by a colour or a font."""

import openpyxl
import pytest
from openpyxl.styles import Font

from printkit.load import load_game


def read(folder, value, code="General", font="Calibri"):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Attack"])
    book.active.append(["Ada", value])
    book.active["B2"].number_format, book.active["B2"].font = code, Font(name=font)
    book.save(folder / "cards.xlsx")
    game = load_game(folder / "cards.xlsx")
    return game.manifest().cards[0].cell("Attack"), {each.code for each in game.findings}


@pytest.mark.parametrize(
    ("code", "shown"), [("0;[Red]0", "-2"), ("0;[Red]-0", "-2"), ("0;[Red](0)", "(2)"), ("0;0", "2")]
)
def test_a_red_number_keeps_its_sign(tmp_path, code, shown):
    assert read(tmp_path, -2, code)[0] == shown


@pytest.mark.parametrize(
    ("typed", "font", "shown"), [("ü è", "Wingdings", "✓ →"), ("³2", "Symbol", "≥2"), ("ü", "Arial", "ü")]
)
def test_a_symbol_font_is_read_as_it_is_drawn(tmp_path, typed, font, shown):
    assert read(tmp_path, typed, font=font)[0] == shown


def test_an_unknown_symbol_is_reported(tmp_path):
    assert "symbol-font" in read(tmp_path, "Y", font="Webdings")[1]
