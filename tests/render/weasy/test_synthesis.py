"""Emphasis shows even in a font that has no face for it."""

import pytest
from PIL import ImageOps

from tests.render.decks import font
from tests.render.weasy.designs import card_list

FRONT = '<div style="margin: 8mm; font: 60pt Mine">{{ card.html | safe }}</div>'
FACE = '[[font]]\nfamily = "Mine"\nfile = "mine.ttf"\n'


@pytest.fixture
def growth(draw):
    """How many pixels wider and taller the ink of some HTML is than that of a plain letter."""

    def measure(html, toml=FACE):
        cards = card_list({"plain": "A", "marked": html})
        drawn = draw(FRONT, cards=cards, toml=toml, files={"mine.ttf": font("A★")})
        assert drawn.findings == []
        boxes = [ImageOps.invert(drawn.image(number)).getbbox() for number in (0, 1)]
        plain, marked = ((right - left, bottom - top) for left, top, right, bottom in boxes)
        return marked[0] - plain[0], marked[1] - plain[1]

    return measure


@pytest.mark.parametrize("html", ["<b>A</b>", '<span style="font-weight: 700">A</span>'])
def test_bold_words_are_thickened(growth, html):
    assert growth(html) == pytest.approx((3, 3), abs=1)


@pytest.mark.parametrize("html", ["<i>A</i>", '<div style="font-style: italic">A</div>'])
def test_italics_are_slanted(growth, html):
    assert growth(html) == pytest.approx((12, 0), abs=1)


@pytest.mark.parametrize(
    "html", ['<h1 style="font-size: 1em">A</h1>', "<i>★</i>", '<b style="font-synthesis: none"><i>A</i></b>']
)
def test_headings_and_signs_are_left_alone(growth, html):
    assert growth(html) == pytest.approx((0, 0), abs=1)


def test_a_real_face_is_used_as_it_is(growth):
    assert growth("<b><i>A</i></b>", FACE + FACE + "weight = 700\nitalic = true") == (0, 0)
