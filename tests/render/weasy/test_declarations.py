"""A declaration takes effect or is reported. tests/browser/test_card_designs.py compares the effects."""

import pytest

from tests.render.decks import NAME
from tests.render.weasy.designs import DESIGNS, FRONT, SIZE, STYLE, card_list

EFFECTS = [name for name in DESIGNS if name.endswith((" text", "text shadow"))]


def test_text_with_effects_is_still_text_and_there_once(draw):
    drawn = draw(FRONT, STYLE, card_list({name: DESIGNS[name] for name in EFFECTS}), SIZE)
    assert [drawn.text(number) for number in range(6)] == ["Dragon"] * 6
    assert not drawn.findings


@pytest.mark.parametrize(
    "declaration",
    [
        "-webkit-box-reflect: below",
        "-moz-made-up: 1",
        "clip-path: url(#a)",
        "background: conic-gradient(red, blue)",
    ],
)
def test_what_is_not_drawn_is_named_with_its_line(draw, declaration):
    finding = draw(NAME, f"p {{\n{declaration} }}").only("style-ignored")
    assert (finding.where, declaration.partition(":")[0] in finding.message) == ("card.css:2", True)


def test_what_is_only_for_screens_or_has_a_plain_twin_is_not_reported(draw):
    css = "p { -webkit-font-smoothing: antialiased; user-select: none; -moz-opacity: 1; opacity: 1 }"
    assert not draw(NAME, css).findings


@pytest.mark.parametrize(
    ("css", "named"),
    [
        ("p { font-stretch: condensed }", "font-stretch"),
        ("p { font-variation-settings: 'wdth' 50 }", "font-variation-settings"),
        ("p { font-feature-settings: 'swsh' }", "font-feature-settings"),
        ("p { font-variant-numeric: stacked-fractions }", "font-variant-numeric"),
        ("@media screen { p { color: red } }", "@media screen"),
        ("@import 'more.css' screen;", "@media screen"),
        ("p { @media print { color: red } }", "@media"),
        ("p::first-line { text-decoration: underline }", "text-decoration"),
        ("b { content: url(more.css) }", "content"),
        ("b { transform: scaleX(0.5) }", "inline-block"),
        ("td { position: relative; left: 1mm }", "left"),
        ("td { align-content: end }", "align-content"),
        ("p { display: grid; align-items: baseline }", "baseline"),
    ],
)
def test_what_is_accepted_and_not_drawn_is_reported(draw, css, named):
    front = '<p style="margin: 8mm"><b>a</b> c</p><table style="margin: 8mm"><tr><td>b</table>'
    assert named in draw(front, css, files={"more.css": ""}).only("style-ignored").message


def test_a_style_element_for_screens_is_reported(draw):
    assert "screen" in draw('<style media="screen">p { top: 0 }</style>' + NAME).only("style-ignored").message


def test_forms_that_the_font_has_are_not_reported(draw):
    css = "@media screen, print { p { font-variant-numeric: oldstyle-nums; font-feature-settings: 'kern' } }"
    assert not draw(NAME, css + "body { font: 9pt Nunito; font-variant-numeric: tabular-nums }").findings


@pytest.mark.parametrize(
    ("html", "way"),
    [
        ("<sup>Q</sup>", 1),
        ("<sub>Q</sub>", -1),
        ('<span style="font-variant-position: super">Q</span>', 1),
        ('<span style="font-variant-position: sub">Q</span>', -1),
    ],
)
def test_a_script_is_small_and_shifted_and_leaves_the_lines_even(draw, html, way):
    drawn = draw(f'<p style="margin: 8mm; font-size: 6pt">a<br>b{html}<br>c</p>')
    a, b, script, c = ({**letter, "base": letter["matrix"][5]} for letter in drawn.letters())
    assert (script["size"] < b["size"], drawn.findings) == (True, [])
    assert 0.5 < way * (script["base"] - b["base"]) < 2.5
    assert a["base"] - b["base"] == pytest.approx(b["base"] - c["base"]) == pytest.approx(7.5)


def test_text_starts_beside_a_floated_first_letter(draw):
    drawn = draw(NAME, "p::first-letter { float: left; font-size: 30pt }")
    letters = {letter["text"]: letter for letter in drawn.letters()}
    assert (letters["d"]["x0"], drawn.findings) == (pytest.approx(letters["A"]["x1"], abs=0.1), [])


def test_a_list_may_have_marks_of_its_own(draw):
    drawn = draw('<ul style="margin: 8mm"><li>Ada</ul>', 'li::marker { content: "x " }')
    assert (drawn.text(), drawn.findings) == ("x Ada", [])
