"""Sizes as people spell them."""

import pytest

from printkit.core.sizes import CARD_SIZES, PAPER_SIZES, parse_size


@pytest.mark.parametrize("text", ['2.5" x 3.5"', "2.5 by 3.5 inches", "63,5*88,9 mm", "3.5x2.5in portrait"])
def test_spellings_of_poker(text):
    assert parse_size(text, CARD_SIZES) == CARD_SIZES["poker"]


def test_postcard_paper_has_a_name():
    assert parse_size("A6 landscape", PAPER_SIZES) == (148, 105)


def test_square_asks_for_its_sides():
    with pytest.raises(ValueError, match="70x70mm"):
        parse_size("square", CARD_SIZES)
