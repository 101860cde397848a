"""Numerals, tags left open, the limit on memory, and a variant's own parts of a template."""

import pytest

from printkit.render.templating import memory_limit
from tests.render.decks import NAME, draw_game, write_game

NUMERALS = {
    "3 == card.cost": "True",
    "card.cost != 3": "False",
    "card.cost == '3'": "True",
    "card.cost in [2, 3]": "True",
    "card.cost in {3: 'x'}": "True",
    "{3: 'x'}[card.cost]": "x",
    "card.cost * n": "6",
    "n * card.cost": "6",
    "card.cost < card.power": "True",
    "card.cost is odd": "True",
    "'x' * card.cost": "xxx",
}


def test_a_numeral_is_a_number_wherever_a_number_meets_it(draw):
    lines = "<br>".join(f"{{{{ {expression} }}}}" for expression in NUMERALS)
    drawn = draw(
        '{% set n = 2 %}<p style="margin: 8mm">' + lines + "</p>", cards="name,cost,power\nAda,3,10\n"
    )
    assert dict(zip(NUMERALS, drawn.text().split(), strict=True)) == NUMERALS


@pytest.mark.parametrize(
    "broken",
    [
        "<div>a</div",
        '<div class="a>b</div>',
        "<!-- a",
        "<div",
        "<style> p {}",
        '<p class=a">',
        "<p{{ card.name }}",
    ],
)
def test_a_tag_left_open_is_named_by_file_and_line(draw, broken):
    findings = draw(f"{NAME}\n{broken}\n{NAME}").findings
    assert [(f.severity, f.where) for f in findings if f.code == "broken-html"] == [("error", "card.html:2")]


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        *(
            (slip, "template-error")
            for slip in ("{ card.name }}", "{{ card.name }", "{card.name}", "{ if 1 %}")
        ),
        *((slip, "lost-bracket") for slip in ('p class="{{ 1 }}">a</p>', "<p>{{ card.name }}/p>", "b>a</b>")),
        ("<p style=\"color: {{ 'red' }} margin: 0\"></p>", "style-ignored"),
        ("<style>p { --a: red\n --b: blue }</style>", "style-ignored"),
        ('<img src="cut.svg">', "bad-picture"),
    ],
)
def test_a_lost_mark_is_named_by_file_and_line(draw, slip, code):
    drawn = draw(f"{NAME}\n{slip}", files={"cut.svg": "<svg>\n<g </svg>"})
    places = [finding.where for finding in drawn.findings if finding.code == code]
    assert places == ["cut.svg:2" if code == "bad-picture" else "card.html:2"]


def test_marks_that_are_meant_are_left_alone(draw):
    meant = (
        "<style>@media print{p{color:navy}} b:first-child i:empty {top:1%}</style><!-- }} -->"
        '<p style="margin: 8mm; {% if 1 %}top: 0{% else %}left: 0{% endif %}">'
        "{% raw %}{{ a }}{% endraw %} {{ '}}' }} a>b and/or> {x}</p>"
    )
    assert not draw(meant).findings


@pytest.mark.parametrize(
    "greedy",
    [
        '{{ "a" | center(9999999999) | length }}',
        '{{ ("%9999999999d" % 1) | length }}',
        '{{ ("a" * 99999).replace("a", "b" * 99999) | length }}',
        '{% set n = namespace(all=[]) %}{% for i in range(400) %}{% set n.all = n.all + ["a" * 999999 ~ i] %}'
        "{% for _ in range(9999) %}{% endfor %}{% endfor %}",
    ],
)
def test_a_template_that_takes_too_much_memory_is_stopped(draw, monkeypatch, greedy):
    monkeypatch.setattr(memory_limit, "MOST_MEGABYTES", 30)
    assert "too much memory" in draw(greedy).only("template-error").message


def test_a_variants_file_replaces_the_one_at_the_same_place_in_its_base(tmp_path):
    parts = {
        "parts/a.html": '{% include "b.html" %} {% include "c.html" %}',
        "parts/b.html": "b",
        "parts/c.html": "c",
    }
    write_game(
        tmp_path / "base", NAME.replace("{{ card.name }}", '{% include "parts/a.html" %}'), files=parts
    )
    own = {"game.toml": 'extends = "../base"', "cards.csv": None, "parts/b.html": "mine", "c.html": "another"}
    assert draw_game(write_game(tmp_path / "variant", None, files=own)).text() == "mine c"


def test_what_a_variants_macros_lack_comes_from_the_base(tmp_path):
    front = '{% import "words.html" as w %}' + NAME.replace("card.name", 'w.a ~ " " ~ w.b')
    write_game(tmp_path / "base", front, files={"words.html": '{% set a, b = "old", "base" %}'})
    own = {"game.toml": 'extends = "../base"', "cards.csv": None, "words.html": '{% set a = "new" %}'}
    assert draw_game(write_game(tmp_path / "variant", None, files=own)).text() == "new base"
