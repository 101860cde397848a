"""A lost tag or brace is named by its line, and stops the build only if it changes the print."""

import re
import shutil

import pytest

from printkit import api
from printkit.core.paths import TEMPLATES
from printkit.render.cards.sides import fill_cards
from printkit.render.recipe import open_context
from printkit.render.templating.slips.css_braces import lost_brace
from printkit.runtime.cache import Cache
from tests.render.decks import NAME, write_game

CARD = """<div class="card">
  <div class="bleed"></div>
  {% if card.name %}
  <div class="words">
    <h1>{{ card.name }}</h1>
    <p><b>Cost</b> <span>1</span></p>
  </div>
  {% endif %}
  <div class="foot">
    {% include "part.html" %}
  </div>
  {{ row }}
</div>"""
PART = '<div class="a">a</div>\n<div class="b">b</div>'


def slips_of(folder):
    game = api.load(folder)
    rows = fill_cards(game, game.manifest(), open_context(game.folders, Cache(folder / "cache")))
    problems = {problem for row in rows for problem in row.problems if problem.code.startswith("broken")}
    return [(re.split(r"[/\\]", problem.where)[-1], problem.harmless) for problem in problems]


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        ('bleed"></div>', 'bleed">', "card.html:2"),
        ('bleed"></div>', 'bleed"/>', "card.html:2"),
        ("</div>\n  {% endif", "\n  {% endif", "card.html:4"),
        ("</div>\n  {% endif", "</dvi>\n  {% endif", "card.html:7"),
        ("</div>\n  {% endif", "<div>\n  {% endif", "card.html:7"),
        ('<div class="words"', '<dvi class="words"', "card.html:7"),
        ("</div>\n  {{ row", "\n  {{ row", "card.html:9"),
        ("</h1>", "", "card.html:5"),
        ("</h1>", "</h1></div>", "card.html:5"),
        ("</b>", "", "card.html:6"),
        (">a</div>", ">a", "part.html:1"),
        (">a</div>", ">a</div></div>", "part.html:1"),
        ("{{ row }}", '<svg><path d="M0 0"><circle r="1"/></svg>', "card.html:12"),
        ("{{ row }}", "<style>\na { top: 0 }\nb top: 0 }\ni { top: 0 }</style>", "card.html:14"),
        ("{{ row }}", "<style>\na { top: {{ 0 }}\nb { top: 0 }</style>", "card.html:13"),
    ],
)
def test_a_slip_that_changes_the_card_is_an_error_at_its_line(tmp_path, right, wrong, place):
    files = {"part.html": PART.replace(right, wrong)}
    assert slips_of(write_game(tmp_path, CARD.replace(right, wrong), files=files)) == [(place, False)]


@pytest.mark.parametrize(
    ("template", "line"),
    [
        (CARD.removesuffix("</div>"), 1),
        (CARD + "\n</div>", 14),
        (CARD.replace("</h1>", "</h2>"), 5),
        (CARD.replace("</span>", ""), 6),
        ('<div class="card">\n<h1>a</h1>\n<p>b</p>', 1),
    ],
)
def test_a_slip_that_changes_nothing_still_builds(tmp_path, template, line):
    assert slips_of(write_game(tmp_path, template, files={"part.html": PART})) == [
        (f"card.html:{line}", True)
    ]


@pytest.mark.parametrize(
    "template",
    [
        "<ul><li>a<li>b</ul><p>c<p>d<dl><dt>e<dd>f</dl><table><tr><td>g<td>h<tr><th>i</table>",
        "<!DOCTYPE html><html><head><title>a</title><body>b<br/><br></br><img src=''><hr>",
        "{% if row %}<div class=a>{% else %}<div>{% endif %}a</div>{% if 0 %}<b>{% endif %}",
        '<svg viewBox="0 0 1 1"><g><path d="M0 0"/></g></svg><svg/><DIV title="a > <b>">a</div >',
        "<!-- <div> --><style>/* <div> { */ b::after { content: '}</b>' }</style>",
        '<p>{{ "**a *b** c*" | rich }}{{ "- a\\n- b" | markdown }}</p>',
    ],
)
def test_sound_html_passes(tmp_path, template):
    assert slips_of(write_game(tmp_path, template)) == []


@pytest.mark.parametrize("look", ["fantasy", "modern"])
def test_any_end_tag_lost_from_a_starter_is_traced_to_its_element(tmp_path, look):
    folder = shutil.copytree(TEMPLATES / "starters" / look, tmp_path / look)
    (folder / "game.toml").write_text('cards = "cards.csv"\nfront = "card.html"')
    source = (folder / "card.html").read_text(encoding="utf-8")
    starts = []
    for tag in re.finditer("<div|</div>", source):
        if tag[0] == "<div":
            starts.append(source.count("\n", 0, tag.start()) + 1)
            continue
        (folder / "card.html").write_text(source[: tag.start()] + source[tag.end() :], encoding="utf-8")
        assert {place for place, _ in slips_of(folder)} == {f"card.html:{starts.pop()}"}


def test_a_wrecked_card_is_not_blamed_on_its_text(draw):
    template = '<div style="margin: 8mm; height: 4mm">a\n<div style="margin: 8mm">{{ card.name }}</div>'
    finding = draw(template).only("broken-html")
    assert (finding.severity, finding.where) == ("error", "card.html:1")


@pytest.mark.parametrize(
    ("css", "severity"),
    [
        ("b color: red }\ni { color: red }", "error"),
        ("b { color: red\ni { color: red }", "error"),
        ("b { color: red } }\ni { color: red }", "error"),
        ("b { color: rgb(0, 0, 0 }\ni { color: red }", "error"),
        ("/* note\ni { color: red }", "error"),
        ("@media print { b color: red }\n}", "error"),
        ("@font-face { font-family: A\ni { color: red }", "error"),
        ("b { color: red", "warning"),
        ("b { color: red;\n  i { color: red }", "warning"),
        ("b { color: red } }", "warning"),
    ],
)
def test_a_style_sheets_lost_brace_is_named_by_its_line(draw, css, severity):
    finding = draw(NAME, f"@import 'more.css';\n{css}", files={"more.css": ""}).only("broken-css")
    assert (finding.severity, finding.where) == (severity, "card.css:2")


def test_an_imported_style_sheet_is_checked_too(draw):
    drawn = draw(NAME, "@import 'more.css';", files={"more.css": "\nb { top: 0\ni { top: 0 }"})
    assert drawn.only("broken-css").where == "more.css:2"


def test_a_spare_semicolon_is_no_lost_brace():
    assert lost_brace("@media print { a { top: 0 }; }") is None


def test_our_own_style_sheets_are_sound():
    assert [path for path in TEMPLATES.rglob("*.css") if lost_brace(path.read_text(encoding="utf-8"))] == []
