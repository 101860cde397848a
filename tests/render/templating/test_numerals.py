"""Templates that compute with formatted numbers, and what the cards then print."""

import pytest

from printkit.render.templating.numerals import Column, column_of, read_number
from tests.render.decks import draw_game, write_game


@pytest.fixture
def compute(tmp_path):
    def drawn(expression, cells, language="en"):
        rows = "".join(f'Card {n},"{cell}"\n' for n, cell in enumerate(cells))
        front = f'<p style="margin: 8mm">{{{{ {expression} }}}}</p>'
        write_game(tmp_path, front, cards=f"name,gold\n{rows}")
        file = tmp_path / "game.toml"
        file.write_text(f'language = "{language}"\n{file.read_text()}')
        return draw_game(tmp_path)

    return drawn


SORTED = "cards | sort(attribute='gold') | join(' ', attribute='gold')"


@pytest.mark.parametrize(
    ("expression", "cells", "language", "printed"),
    [
        (
            "[card.gold > 1000, card.gold * 2, card.gold == 1200] | join(' ')",
            ["1,200"],
            "en",
            "True 2400 True",
        ),
        ("card.gold ~ ' ' ~ card.gold * 2 ~ ' ' ~ (card.gold + card.gold)", ["$50"], "en", "$50 100 100"),
        ("card.gold % 4", ["15%"], "en", "3"),
        ("card.gold * 2", ["1.500"], "de", "3000"),
        ("card.gold | float ~ ' ' ~ card.gold | round(0, 'ceil')", ["1,5"], "de", "1.5 2"),
        (
            "[card.gold | int, card.gold | number, card.gold | last_number] | unique | join",
            ["1,200"],
            "en",
            "1200",
        ),
        ("(card.gold > 1) ~ ' ' ~ (card.gold < 1) ~ ' ' ~ card.gold | int", ["X"], "en", "False False 0"),
        (SORTED, ["1,200", "X", "900"], "en", "900 1,200 X"),
        (SORTED, ["1,200 gp", "900 gp"], "en", "900 gp 1,200 gp"),
        ("cards | sum(attribute='gold')", ["1,200", "900"], "en", "2100"),
        ("cards | map(attribute='gold') | max", ["$900", "$1,200"], "en", "$1,200"),
        ("card.gold * 3", ["o"], "en", "ooo"),
        ("(card.gold is number and card.gold > 1) ~ ' ' ~ card.gold | int(7)", ["X"], "en", "False 7"),
    ],
)
def test_a_template_uses_the_number_that_a_reader_sees(compute, expression, cells, language, printed):
    assert compute(expression, cells, language).text() == printed


@pytest.mark.parametrize(
    ("expression", "cells"),
    [
        ("card.gold > 1", ["3 gold"]),
        ("card.gold * 2", ["X", "3"]),
        ("card.gold * 2", ["3 gold"]),
        ("card.gold | int", ["(50)"]),
        ("card.gold | float(0)", ["1,5"]),
        ("card.gold == 1500", ["1.500", "1.200,5"]),
    ],
)
def test_a_cell_in_doubt_is_named(compute, expression, cells):
    assert f"'{cells[0]}' in the column 'gold'" in compute(expression, cells).only("template-error").message


def test_a_workbooks_marks_are_in_doubt_in_a_language_with_a_decimal_comma():
    with pytest.raises(ValueError, match=r"may be 1200 or 1\.2\."):
        read_number("1,200", column_of("gold", ["1,200"], ",", may_have_points=True))
    assert read_number("-$1,200.50", Column(mark="")) == -1200.5
