"""A rulebook written as plain Markdown loses nothing."""

import pdfplumber

from printkit import api
from tests.render.decks import picture, write_game


def test_words_in_angle_brackets_print_and_a_tall_picture_stays_on_its_page(tmp_path):
    rules = "Say <your name>,<br>then <u>draw</u>.\n\n![Board](tall.png)\n"
    files = {"rules.md": rules, "tall.png": picture(size=(700, 2000))}
    game = write_game(tmp_path, toml='name = "Tall"\nrulebook = "rules.md"', files=files)
    report = api.build(game, out=tmp_path / "out", only=("rulebook",), paper=["a4"], jobs=1)
    assert {finding.severity for finding in report.findings} <= {"note"}
    with pdfplumber.open(tmp_path / "out/tall-core/rulebook.pdf") as pdf:
        assert "Say <your name>,\nthen draw." in pdf.pages[0].extract_text()
        (image,) = pdf.pages[-1].images
        assert image["bottom"] < pdf.pages[-1].height
