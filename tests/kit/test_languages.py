import ast
import csv
import json
import re

import pdfplumber
import pypdfium2
import pytest

from printkit import api
from printkit.core.language import Language
from printkit.core.paths import PACKAGE, TEMPLATES
from printkit.kit.exports.licences import licence_files
from printkit.kit.translator_files import write_translation_files
from printkit.render.cards.sides import fill_cards
from printkit.render.recipe import open_context
from printkit.runtime.cache import Cache
from tests.kit.reading import text_of

CARDS = """name (de),name,qty,type,type (de),text,text (de)
Ameise,Ant,2,Bug,Käfer,Digs.,Gräbt.
,Bee,1,Bug,Käfer,Hums.,
"""


def missing(report):
    return [finding for finding in report.findings if finding.code == "missing-translation"]


@pytest.fixture
def fill(tmp_path):
    def fronts(game, language=None):
        game = api.load(game, language=language)
        context = open_context(game.folders, Cache(tmp_path / "cache"))
        return {row.card.id: row.front.html for row in fill_cards(game, game.manifest(), context)}

    return fronts


def test_a_kit_in_german_has_its_own_folder_and_the_same_ids(build, kit, write):
    write("small/cards.csv", CARDS)
    write("small/card.html", '<p style="margin: 8mm">{{ card.name }}: {{ card.text }}</p>')
    write("small/rulebook.de.md", "# Klein\n\n{{ count() | of('Karte', 'Karten') }}\n\n:: components\n")
    report, german = build(language="DE"), kit.with_name("small-core-de")
    sheets = text_of(german / "cards-a4.pdf")
    assert "Ameise: Gräbt." in sheets and "Bee: Hums." in sheets and "Bogen 1 von 1, vorn" in sheets
    assert "3 Karten" in text_of(german / "rulebook.pdf") and "Ameise" in text_of(german / "rulebook.pdf")
    assert "Faltschachtel für 3 Karten" in text_of(german / "box-a4.pdf")
    assert "Karten durchsuchen" in (german / "guide.html").read_text("utf-8")
    assert [card["id"] for card in json.loads((german / "manifest.json").read_bytes())["cards"]] == [
        "ant",
        "bee",
    ]
    assert [(f.cards, f.where[-11:]) for f in missing(report)] == [(("bee",), "cards.csv:3")] * 2


def test_the_plain_card_shows_one_language(write, fill):
    cards = write("cards.csv", "name,name (de),size (cm),weight,weight (g)\nAnt,Ameise,small,light,1\n")
    assert "Ameise" not in fill(cards)["ant"] and "size (cm)" in fill(cards)["ant"]
    assert "Ameise" in fill(cards, "de-AT")["ant"] and ">Ant<" not in fill(cards, "de-AT")["ant"]


def test_a_template_decides_by_the_original_cell(small_game, write, fill):
    write("small/cards.csv", CARDS)
    tests = '{{ card.type == "Bug" }} {{ card.type | slug }} {{ {"Bug": 1}[card.type] }}'
    write("small/card.html", "{{ card.type }} " + tests + " {{ card.type | original }}")
    assert fill(small_game, "de")["ant"] == "Käfer True bug 1 Bug"


def test_a_translated_effect_is_printed_and_never_played(write, fill, tmp_path):
    write("mine/more.csv", "name,name (de),effect,effect (de)\nNet,Netz,Draw 2 cards.,Ziehe 2 Karten.\n")
    game = write("mine/game.toml", 'extends = "cloudfin"\nmore_cards = "more.csv"\n')
    assert "Ziehe 2 Karten." in fill(game, "de")["net"] and "Zu Beginn" in fill(game, "de")["net"]
    played = [
        api.simulate(api.load(game, language=code), players=3, games=3, jobs=1).to_json()
        for code in (None, "de")
    ]
    assert played[0] == played[1]


def test_a_translation_that_overflows_is_an_error(build, write):
    write("small/cards.csv", f"name,name (de)\nAnt,{'Ameise ' * 30}\n")
    write("small/card.html", '<p style="margin: 8mm; height: 8mm">{{ card.name }}</p>')
    with pytest.raises(api.CheckFailed) as failure:
        build(language="de", only=["cards"])
    assert "text-overflow" in {finding.code for finding in failure.value.findings}


def test_translate_keeps_the_list_and_the_work_done(small_game, write, cli, fill, edit):
    cards = write("small/cards.csv", "name;text\r\nAnt;+1 card\r\nBee;Hums.\r\n")
    write("small/card.html", '{{ card.name }} {{ card.text }} {{ _("Cost") }}')
    before = cards.read_bytes()
    assert cli("translate", "small", "--language", "fr").returncode == 0
    assert cards.read_bytes() == before and (cards.parent / "rulebook.fr.md").is_file()
    french = cards.with_name("cards.fr.csv")
    rows = list(csv.reader(french.read_text("utf-8-sig").splitlines()))
    assert rows[:2] == [["id", "name", "name (fr)", "text", "text (fr)"], ["ant", "Ant", "", "\t+1 card", ""]]
    # As a French spreadsheet saves it.
    filled = "id;name;name (fr);text;text (fr)\nant;Ant;Fourmi;+1 card;+1 carte\n"
    filled += "bee;Bee;Abeille;Hums.;Bourdonné.\n"
    french.write_bytes(filled.encode("cp1252"))
    edit("phrases.fr.po", 'msgid "Cost"\nmsgstr ""', 'msgid "Cost"\nmsgstr "Prix"')
    edit("cards.csv", "Hums.", "Stings.")
    assert fill(small_game, "fr") == {"ant": "Fourmi +1 carte Prix", "bee": "Abeille Stings. Prix"}
    assert [path for path, _ in write_translation_files(api.load(small_game, language="fr"))] == [french]
    assert french.read_text("cp1252") == filled + "bee;;;Stings.;\n"
    assert write_translation_files(api.load(small_game, language="fr")) == []
    assert fill(small_game, "fr")["ant"] == "Fourmi +1 carte Prix"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("phrases.fr.po", "Cut = Couper\n"),
        ("phrases.fr.po", 'msgid "Tile {name}"\nmsgstr "Tuile {nom}"\n'),
        ("cards.fr.csv", "name,notes\nAnt,my own file\n"),
    ],
)
def test_a_faulty_file_is_named_and_left_alone(small_game, write, name, text):
    path = write(f"small/{name}", text)
    (finding,) = [f for f in api.load(small_game, language="fr").findings if f.severity == "error"]
    assert (finding.code, name in finding.where, path.read_text()) == ("bad-translation", True, text)


@pytest.mark.parametrize("code", ["german", "xx", "../de", ""])
def test_an_unknown_language_is_refused(small_game, code):
    with pytest.raises(api.InputError, match="not a language's code"):
        api.load(small_game, language=code)


def test_spacing_and_wide_brackets_lose_no_translation(write):
    write("list.ja.csv", "id,name,name\uff08ja\uff09\nred-ant,Red\u00a0Ant,蟻\n")
    assert api.load(write("list.csv", "name\nRed Ant\n"), language="ja").manifest().cards[0].title == "蟻"


def test_the_credits_join_their_names_in_the_language(write):
    game = write("game.toml", 'extends = "fishin"\nauthor = ["Reef Games", "Kelp Press"]\n')
    assert api.load(game, language="de").credits.line == "Reef Games und Kelp Press"


def test_plurals_and_lists_follow_the_language():
    forms = ("karta", "karty", "kart")
    assert [Language("pl").plural(n, forms) for n in (1, 3, 5, 22)] == ["karta", "karty", "kart", "karty"]
    assert Language("fr").plural(0, ("carte", "cartes")) == "carte"
    assert Language("de").listing("abc", "or") == "a, b oder c"
    assert Language("fr").number_word(3) == "3"


def test_the_german_catalogue_has_every_phrase_that_is_asked_for():
    asked = set()
    for path in TEMPLATES.glob("[dgp]*/*.html"):
        asked |= {text for _, text in re.findall(r"""\b(?:_|say)\((["'])(.*?)\1""", path.read_text("utf-8"))}
    for path in (file for part in ("build", "press", "render") for file in (PACKAGE / part).rglob("*.py")):
        for call in (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)):
            if getattr(call.func, "attr", "") == "say" and isinstance(call.args[0], ast.Constant):
                asked.add(call.args[0].value)
    assert len(asked) > 70
    assert asked - set(api.load("fishin", language="de").language.phrases) == set()


@pytest.mark.parametrize("name", ["cloudfin", "fishin"])
def test_the_built_in_games_leave_no_english_in_german(name, tmp_path):
    from printkit.checks.examples.play import rulebook_examples
    from printkit.kit.translation import check_translation
    from printkit.render.rulebook.source import fill_rulebook

    game = api.load(name, language="de")
    context, examples = open_context(game.folders, Cache(tmp_path)), rulebook_examples(game)[0]
    assert check_translation(game) == []
    manifest = list(game.editions.values())[-1]
    cards, book = (
        fill_cards(game, manifest, context),
        fill_rulebook(game.look.rulebook, game, manifest, examples, context),
    )
    assert [problem for row in cards for problem in row.problems] == book.findings == []
    html = book.html + "".join(side.html for row in cards for side in (row.front, row.back) if side)
    words = set(re.findall(r"\w+", re.sub("<[^>]*>", " ", html).lower()))
    assert "und" in words
    assert (
        words & {"the", "and", "your", "of", "card", "cards", "fish", "wild", "reef", "blue", "points"}
        == set()
    )


@pytest.mark.parametrize(("code", "word"), [("en", "ثعلب"), ("el", "Αλεπού")])
def test_words_are_never_spelled_with_mathematical_symbols(build, write, kit, code, word):
    """Those letters neither join nor match. Without a system font for them, they are missing instead."""
    write("small/cards.csv", f"name,colour\n{word},black\n")
    report = build(language=code, only=["cards"], draft=True)
    with pdfplumber.open(kit.with_name(f"small-core-{code}") / "cards-a4.pdf") as pdf:
        fonts = {letter["fontname"] for letter in pdf.pages[0].chars if not letter["text"].isascii()}
    assert not report.ok or (len(fonts) == 1 and "Math" not in fonts.pop())


def test_a_german_draft_and_its_credits_are_german(write, tmp_path):
    write("cards.csv", "name\nAnt\n")
    write("rules.de.md", "# Regeln")
    write("rules.md", "# Rules")
    keys = 'cards = "cards.csv"\nrulebook = "rules.md"\nauthor = ["Reef", "Kelp"]\n'
    game = api.load(write("game.toml", keys), language="de")
    api.build(game, out=tmp_path / "output", only=["rulebook"], paper=["a4"], draft=True, jobs=1)
    (rulebook,) = tmp_path.glob("output/*/rulebook.pdf")
    assert "ENTWURF" in pypdfium2.PdfDocument(rulebook)[0].get_textpage().get_text_range()
    lines = licence_files(game, "Ameisen")["credits.txt"].decode().splitlines()
    assert lines[:3] == ["Ameisen", "Urheber: Reef und Kelp", ""] and lines[3].startswith("Erstellt mit")


def test_a_hidden_cell_needs_no_translation(build, write):
    write("small/cards.csv", "name,name (fr),qty,twist\nAnt,Fourmi,3,Betrays everyone\n")
    write(
        "small/card.html",
        '<p style="margin: 8mm">{{ card.name }}</p><p style="display:none">{{ card.twist }}</p>',
    )
    assert not [finding for finding in missing(build(language="fr")) if finding.cards]
