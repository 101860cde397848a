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
