"""Blocks draw what they name, and a mistake in one names its line."""

import re

import pdfplumber
import pytest

from printkit import api
from printkit.checks.examples.play import rulebook_examples
from printkit.render.recipe import open_context
from printkit.render.rulebook.source import fill_rulebook
from printkit.runtime.cache import Cache
from tests.render.decks import write_game

CARDS = 'name,type,quantity\nRope,Tool,4\nPick,Tool,6\n"Bob, the <Guard>: asleep",Trouble,3\n'
OWN, CLOUDFIN = 'name = "G"\nrulebook = "rules.md"', 'extends = "cloudfin"\nrulebook = "rules.md"\n'


@pytest.fixture
def fill(tmp_path):
    def filled(rules, toml=OWN):
        files = {"rules.md": rules} | ({} if toml == OWN else {"game.toml": toml, "cards.csv": None})
        game = api.load(write_game(tmp_path, cards=CARDS, toml=OWN, files=files))
        examples, left_out, _ = rulebook_examples(game)
        context = open_context(game.folders, Cache(tmp_path / "cache"))
        return fill_rulebook(game.look.rulebook, game, game.manifest(), examples, context, left_out)

    return filled


def groups(filled):
    """Each label with its cards; a ringed card is in brackets."""
    assert filled.findings == []
    found = []
    for cards, label in re.findall(r'class="pieces"(.*?)"pile-label">(.*?)</div>', filled.html):
        shown = re.findall(r'<img class="(.*?)".*?alt="(.*?)"', cards)
        label = re.sub("<.*?>", "", label).replace("&nbsp;", " ")
        found.append((label, [f"({name})" if "ringed" in style else name for style, name in shown]))
    return found


def test_rows_of_named_cards(fill):
    rules = ":: cards\nA: 2 x rope, (Pick) -> B: space | {{ cards[2].name }}\n"
    assert groups(fill(rules)) == [
        ("A", ["Rope", "Rope", "(Pick)"]),
        ("B", []),
        ("", ["Bob, the &lt;Guard&gt;: asleep"]),
    ]


def test_components_count_every_piece_once(fill):
    assert [label for label, _ in groups(fill(":: components\nTools: tool\n"))] == [
        "10 × Tools",
        "3 × Bob, the &lt;Guard&gt;: asleep",
    ]


def test_an_example_shows_the_piles_that_change_and_rings_what_moves(fill):
    hand, market, new_hand, new_market = groups(fill(":: example trade\n", CLOUDFIN))
    assert [hand[0], market[0]] == ["Your hand", "Market"]
    given, taken, got, left = ([c for c in g[1] if c[0] == "("] for g in (hand, market, new_hand, new_market))
    assert (len(given), len(taken), given, taken) == (1, 1, left, got)


def test_the_setup_hides_other_hands_and_follows_the_settings(fill):
    table = dict(groups(fill(":: setup\n", CLOUDFIN + "[settings]\nmarket_size = 6")))
    assert table["Player 2’s hand"] == ["face-down card"] * 4
    assert (len(table["Market"]), table["Draw"]) == (6, ["face-down card"])
    assert "face-down card" not in table["Your hand"]


def test_an_example_that_does_not_hold_goes_with_its_caption(fill):
    rules = "{% if true %}\n:: example trade\n> {{ example.moves[0] }}\n{% endif %}\nEnd"
    assert fill(rules, CLOUDFIN + "[settings]\nmarket_size = 0").html.strip() == "<p>End</p>"


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("Text\n\n:: cards Ropes", "rules.md:3"),
        (":: cards Ropes", "Did you mean 'rope'"),
        (":: cards Rope\nNow shuffle.", "A blank line ends"),
        (":: example trade", "no example 'trade'"),
        (":: setup", "name the cards to show"),
        (":: components by colour", "no column 'colour'"),
        ("::: note\nText", "never closed"),
        ("::: beside\n:::", "what the text goes beside"),
        (":: contnets", "Did you mean ':: contents'"),
        ("::: cards Rope", "':: cards'"),
        ("Text\n\n:::", "closes nothing"),
    ],
)
def test_a_mistake_is_explained(fill, rules, said):
    (finding,) = fill(rules).findings
    assert said in str(finding)


def test_on_paper_contents_have_page_numbers_and_a_long_row_stays_one_row(tmp_path):
    rules = (
        "::: cover\n# G\n:::\n:: contents\n:: page\n## Play\n:: cards 14 x any -> 3 x any\n\n"
        "::: columns\nLeft\n\nRight\n:::\n\n```\n:: page\n```\n::: summary\n## End\n:::\n"
    )
    game = write_game(tmp_path, cards=CARDS, toml=OWN, files={"rules.md": rules})
    report = api.build(game, out=tmp_path / "out", only=("rulebook",), paper=["a4"], jobs=1)
    assert {finding.severity for finding in report.findings} <= {"note"}
    with pdfplumber.open(tmp_path / "out/g-core/rulebook.pdf") as pdf:
        _, contents, play, _ = pdf.pages
        assert re.findall(r"\w+", contents.extract_text()) == ["Play", "3", "End", "4", "2"]
        assert "Left Right\n:: page" in play.extract_text()
        assert [image["top"] for image in play.images] == pytest.approx([play.images[0]["top"]] * 17, abs=2)
        assert max(image["x1"] for image in play.images) < play.width - 13 * 72 / 25.4


def test_a_draft_is_marked_on_a_page_that_has_no_margins(tmp_path):
    rules = "<style>@page { margin-top: 0 }</style>\n\n&nbsp;"
    game = write_game(tmp_path, cards=CARDS, toml=OWN, files={"rules.md": rules})
    report = api.build(game, out=tmp_path / "out", only=("rulebook",), paper=["a4"], jobs=1, draft=True)
    assert {finding.severity for finding in report.findings} <= {"note"}
    with pdfplumber.open(tmp_path / "out/g-core/rulebook.pdf") as pdf:
        assert next(word for word in pdf.pages[0].extract_words() if word["text"] == "DRAFT")["top"] > 0


@pytest.mark.parametrize(
    ("slip", "severity", "said"),
    [
        ("::: note\nText\n\n::: columns\nA\n:::", "error", "'::: note' is never closed"),
        (":: componets", "error", "':: components'"),
        ("::: ntoe\nText\n:::", "error", "'::: note'"),
        (":::", "warning", "closes nothing"),
        ("Pay {gem}.", "warning", "{gem}"),
        ("```\ncode\n\n## Next", "error", "never closed"),
        ('<div class="note">\n\nText\n\n## Next', "error", "never closed"),
        ('<div class="note">\n\nThe last words.', "warning", "never closed"),
        ("<style>p color: red } b { color: blue }</style>", "error", "{ is missing"),
    ],
)
def test_a_slip_names_its_line(fill, slip, severity, said):
    (finding,) = fill(f"# G\n\n::: note\n`<div>` <your name>\n:::\n\n{slip}").findings
    assert (finding.severity, finding.where.rpartition("rules.md")[2]) == (severity, ":7")
    assert said in finding.message


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        ("<div>\n## Touching\n</div>", "markdown-as-text"),
        ("Text\n![Board](gone.png)", "missing-picture"),
        ("Text\nA \ue123.", "missing-glyph"),
        ('Text\n<b style="colour: red">a</b>', "style-ignored"),
        ('Text\n<b style="white-space: nowrap">' + "far too long " * 30 + "</b>", "text-overflow"),
        ("a | b\n--|--\n1 | 2 | 3", "lost-cells"),
    ],
)
def test_a_fault_in_an_included_chapter_names_its_line(tmp_path, slip, code):
    files = {"rules.md": '# G\n\n{% include "part.md" %}', "part.md": f"Some words.\n\n{slip}"}
    report = api.check(write_game(tmp_path, cards=CARDS, toml=OWN, files=files), only=("rulebook",), jobs=1)
    places = {finding.where.rpartition("part.md")[2] for finding in report.findings if finding.code == code}
    assert places == {":5" if code == "lost-cells" else ":4"}
