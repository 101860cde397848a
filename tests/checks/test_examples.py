"""The rulebook's worked examples are played on the real rules."""

import pytest

from printkit.checks.examples.formulas import BadFormula, evaluate
from printkit.checks.examples.play import work_examples
from printkit.load import load_game
from tests.engine.own_rules import CRAZY_EIGHTS

NAMES = {
    "cloudfin": "setup cast trade showcase exchange limit spot shower tiebreak",
    "fishin": "setup turn pond wild boot snag scoring",
}


@pytest.fixture
def work(write):
    """Work a file of examples on Cloudfin Club's rules."""

    def run(examples):
        write("mine.toml", examples)
        return work_examples(load_game(write("game.toml", 'extends = "cloudfin"\nexamples = "mine.toml"')))

    return run


@pytest.mark.parametrize("name", NAMES)
def test_every_built_in_example_holds(name):
    worked, findings = work_examples(load_game(name))
    assert (list(worked), findings) == (NAMES[name].split(), [])
    assert all(len(each.positions) == len(each.moves) + 1 == len(each.seats) + 1 for each in worked.values())


def test_an_example_takes_a_variants_numbers(variant):
    showcase = work_examples(load_game(variant("cloudfin", settings="set_size = 4")))[0]["showcase"]
    assert showcase.after.piles["discard"] == ("kelp",) * 4
    scoring = work_examples(load_game(variant("fishin", settings="empty_pond_bonus = 25")))[0]["scoring"]
    assert scoring.after.scores == (45, 18)


def test_an_example_takes_another_habitat_when_its_own_is_gone(variant):
    showcase = work_examples(load_game(variant("cloudfin", quantities="kelp = 0")))[0]["showcase"]
    assert showcase.moves == ("showcase reef",)


def test_an_example_about_a_missing_card_is_left_out_with_a_note(variant):
    worked, (note,) = work_examples(load_game(variant("fishin", quantities="boot = 0")))
    assert ("boot" in worked, note.severity, "'boot'" in note.message) == (False, "note", True)


def test_a_game_without_examples_has_none():
    assert work_examples(load_game(CRAZY_EIGHTS)) == ({}, [])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('moves = ["end"]', "'end' is not legal for seat 1"),
        ("scores = [1]", "the scores end as 0, 0 and 0, not 1"),
        ('holds.discard = ["reef"]', "'discard' ends without reef"),
        ("sizes.market = 1", "ends as 5, not 1"),
        ("winners = [1]", "the win goes to nobody"),
        ("next_seat = 2", "seat 1 decides next"),
        ('table.pocket = ["reef"]', "no pile 'pocket'"),
        ('table.market = ["10 x reef"]', "there are only 9"),
    ],
)
def test_an_example_that_does_not_hold_is_named(work, keys, said):
    worked, (finding,) = work(f"[fine]\n[mine]\n{keys}")
    assert (list(worked), finding.code, said in finding.message) == (["fine"], "example-fails", True)
    assert finding.where.endswith("mine.toml:2")


@pytest.mark.parametrize(
    ("examples", "said"),
    [
        ("[mine", "not valid TOML"),
        ("[mine]\nmove = []", "Did you mean 'moves'?"),
        ('[mine]\nmoves = "cast"', "must be a list"),
        ('[mine]\nscores = ["set_sise"]', "Did you mean 'set_size'?"),
        ("[mine]\nsettings.hand_limt = 3", "Did you mean 'hand_limit'?"),
    ],
)
def test_a_badly_written_example_is_an_error(work, examples, said):
    worked, (finding,) = work(examples)
    assert (worked, finding.severity, finding.code, said in finding.message) == (
        {},
        "error",
        "bad-example",
        True,
    )


@pytest.mark.parametrize(
    ("formula", "value"), [("size - 1", 2), ("min(size, 2) * -4", -8), ("size > 2", 1), (7, 7)]
)
def test_formulas_are_worked_out(formula, value):
    assert evaluate(formula, {"size": 3}) == value


@pytest.mark.parametrize(
    "formula", ["size.real", "9 ** 9", "1 // 0", "'text'", "open('x')", "", "1 + " * 99 + "1"]
)
def test_a_formula_is_only_a_short_sum(formula):
    with pytest.raises(BadFormula):
        evaluate(formula, {"size": 3})
