"""Lists and tables in a cell."""

import pytest

from tests.render.decks import svg, words

TEMPLATE = '<p style="margin: 8mm; font-size: 10pt">{{ card.text | markdown }}</p>'


@pytest.fixture
def cell(draw):
    return lambda text: draw(TEMPLATE, cards=f'name,text\nAda,"{text}"\n', files={"icons/coin.svg": svg()})


@pytest.mark.parametrize("bullet", ["- ", "* ", "• "])
def test_a_list_hangs_and_ends_where_its_items_do(cell, bullet):
    drawn = cell(f"Choose:\n{bullet}{words(9)} {{coin}}\n{bullet}Pass\nThen stop.")
    starts = {}
    for letter in drawn.letters():
        if letter["text"].isalpha():
            starts.setdefault(round(letter["top"]), round(letter["x0"]))
    lead, first, wrapped, second, after = starts.values()
    assert lead == after < first == wrapped == second
    assert (drawn.text().count("•"), len(drawn.pictures()), drawn.findings) == (2, 1, [])
    assert {round(letter["size"]) for letter in drawn.letters()} == {10}


def test_items_keep_their_numbers(cell):
    assert cell("Roll:\n2. Miss\n6. Hit").text() == "Roll:\n2. Miss\n6. Hit"


def test_a_table_has_columns(cell):
    drawn = cell("Roll:\nDie | Gain\n---|---\n1 | **Zero**\n2 to 6 | Xp\nDone")
    assert drawn.text() == "Roll:\nDie Gain\n1 Zero\n2 to 6 Xp\nDone"
    assert len({round(letter["x0"]) for letter in drawn.letters() if letter["text"] in "GZX"}) == 1


def test_a_cell_beyond_the_last_column_is_not_lost_in_silence(cell):
    assert "1 | 2 | 3" in cell("a | b\n-|-\n1 | 2 | 3").only("template-error").message


def test_all_else_prints_as_typed(cell):
    text = "+ 2 coins\n-1 life\n# 1\n-\n<b>R&amp;D</b> [a](b)\n2*3*4"
    assert cell(text).text() == text
