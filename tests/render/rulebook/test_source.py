"""A rulebook written as plain Markdown loses nothing."""

from html import unescape

import pdfplumber
import pytest

from printkit import api
from printkit.checks.examples.play import rulebook_examples
from printkit.core.paths import TEMPLATES
from printkit.render.cards.sides import fill_cards
from printkit.render.recipe import open_context
from printkit.render.rulebook.source import fill_rulebook
from printkit.render.templating.card_view import CardView
from printkit.render.templating.markdown import to_html
from printkit.render.templating.templates import Templates
from printkit.runtime.cache import Cache
from tests.render.decks import picture, svg, write_game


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


def built(tmp_path, rules, cards="name\nAda\n"):
    files = {"rules.md": rules, "icons/coin.svg": svg()}
    game = write_game(tmp_path, cards=cards, toml='name = "G"\nrulebook = "rules.md"', files=files)
    report = api.build(game, out=tmp_path / "out", only=("rulebook",), paper=["a4"], jobs=1)
    with pdfplumber.open(tmp_path / "out/g-core/rulebook.pdf") as pdf:
        warnings = [finding for finding in report.findings if finding.severity != "note"]
        return pdf.pages[0].extract_text(), pdf.pages[0].images, warnings


def test_icons_show_and_other_braces_print_as_typed(tmp_path):
    rules = r"Pay {coin}, not `{coin}`, \{coin}, {gem} or {{ cards[0].name }}."
    text, icons, (warning,) = built(tmp_path, rules, "name\n{coin}\n")
    assert (text.splitlines()[0], len(icons)) == ("Pay , not {coin}, {coin}, {gem} or {coin}.", 1)
    assert (warning.code, "{gem}" in warning.message) == ("icon-as-text", True)


def test_a_cards_picture_is_as_large_as_the_card(tmp_path):
    _, (image,), _ = built(tmp_path, "![Ada]({{ picture('Ada') }})")
    assert image["width"] * 25.4 / 72 == pytest.approx(63.5, abs=0.2)


def test_a_cell_is_as_typed_in_a_code_span_and_may_hold_a_list(tmp_path):
    rules = "`{{ cards[0].name }}`\n\n{{ cards[0].text | markdown }}\n"
    text, icons, warnings = built(tmp_path, rules, 'name,text\nTom & <Jerry>_*,"- a {coin}\n- b \\{c}"\n')
    assert (text.splitlines()[:3], len(icons), warnings) == (["Tom & <Jerry>_*", "• a", "• b {c}"], 1, [])


def test_a_variants_own_words_reach_cards_rulebook_and_guide(tmp_path):
    words = (TEMPLATES / "fishin/words.html").read_text(encoding="utf-8")
    files = {
        "game.toml": 'extends = "fishin"\nname = "G"',
        "cards.csv": None,
        "words.html": words.replace("One use", "Zounds"),
    }
    game = api.load(write_game(tmp_path, None, files=files))
    manifest = game.manifest()
    context = open_context(game.folders, Cache(tmp_path / "cache"))
    (snag,) = (row for row in fill_cards(game, manifest, context) if row.card.kind == "snag")
    with Templates(game, manifest, context) as templates:
        description = templates.fill(game.look.description, {"card": CardView(snag.card)})
    examples, left_out, _ = rulebook_examples(game)
    rulebook = fill_rulebook(game.look.rulebook, game, manifest, examples, context, left_out).html
    assert ["Zounds" in html for html in (snag.front.html, description, rulebook)] == [True] * 3


def test_sums_and_pasted_bullets_print_as_meant():
    html = to_html("Score 2*3 and 4*5, or `6*7`.\n>10 wins.\n\n• one\n• two")
    assert (
        "Score 2*3 and 4*5, or <code>6*7</code>.<br />\n>10 wins." in unescape(html)
        and html.count("<li>") == 2
    )
