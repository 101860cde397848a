"""Honest rules and settings that would be too much for Python."""

from itertools import pairwise, product

import pytest

from printkit.engine.faults import Fault, guarded
from printkit.engine.table import Box, WrongSetting
from printkit.load import load_game
from tests.rules.test_mistakes import TABLE, refusal, turn

NAMES = [f"zo{''.join(letters)}k" for letters in product("bcdfglmnp", repeat=3)]


def test_hundreds_of_rules_may_each_do_the_next(plain_game, deal):
    names = NAMES[:600]
    chain = "".join(f"to {name}\n  {following}\n" for name, following in pairwise([*names, "draw 2 cards"]))
    dealt = deal(plain_game(turn(f"{names[0]}\ndiscard a card") + chain), 2)
    assert len(dealt["hand 1"].split()) == 5


@pytest.mark.parametrize(
    "rules",
    [
        turn(f"score your {NAMES[0]} points")
        + "".join(f"your {name} is your {other}\n" for name, other in pairwise([*NAMES[:300], "score"])),
        turn("if your score is 0\n  draw a card\n" + "otherwise if your score is 1\n  draw a card\n" * 400),
    ],
    ids=["definitions", "otherwise"],
)
def test_a_chain_that_is_too_long_is_refused_at_one_of_its_lines(plain_game, rules):
    (finding,) = refusal(plain_game(rules))
    assert "too long a chain" in finding.message and int(finding.where.rpartition(":")[2]) >= 7


def with_limit(plain_game, write, value):
    game = plain_game(TABLE.replace("deal 3", "deal hand_limit") + "  discard a card\n")
    return load_game(write("game.toml", game.file.read_text().replace("= 5", f"= {value}")))


def test_a_whole_setting_may_have_a_decimal_point(plain_game, write, deal):
    assert len(deal(with_limit(plain_game, write, "2.0"), 2)["hand 1"].split()) == 2


def test_a_fraction_is_refused_by_the_settings_name(plain_game, write, deal):
    with pytest.raises(Fault) as caught, guarded():
        deal(with_limit(plain_game, write, "1.5"), 2)
    assert caught.value.message.startswith(
        "The setting 'hand_limit' is 1.5, but the rules need a whole number."
    )
    assert caught.value.where.endswith("rules.txt:5")


def test_a_setting_that_is_a_word_cannot_be_counted_with(plain_game, write, deal):
    with pytest.raises(Fault, match="counts with a word"), guarded():
        deal(with_limit(plain_game, write, '"five"'), 2)


def test_false_in_quotes_is_not_taken_for_true(plain_game, write):
    with pytest.raises(WrongSetting, match="without quotes"):
        Box(with_limit(plain_game, write, '"false"').manifest()).switch("hand_limit")
