from dataclasses import replace

import pytest

from printkit.balance.parameters import read_parameter
from printkit.balance.report.terminal import as_text
from printkit.core.findings import InputError
from printkit.load import load_game


@pytest.mark.parametrize(
    ("text", "table", "name", "values"),
    [
        ("rounds=1..3", "settings", "rounds", (1, 2, 3)),
        ("rounds = 3 .. 1", "settings", "rounds", (3, 2, 1)),
        ("Hand Limit=2,4, 8,4,", "settings", "hand_limit", (2, 4, 8)),
        ("wild=0..2,9", "quantities", "wild", (0, 1, 2, 9)),
        ("quantities.blue-1=4", "quantities", "blue-1", (4,)),
        ("empty_hole_ends_round=True,false", "settings", "empty_hole_ends_round", (True, False)),
        ("empty_hole_ends_round=false/true", "settings", "empty_hole_ends_round", (False, True)),
    ],
)
def test_ways_to_write_a_sweep(text, table, name, values):
    parameter = read_parameter(text, load_game("fishin"), "core")
    assert (parameter.table, parameter.name, parameter.values) == (table, name, values)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("rounds", "needs a name and values"),
        ("rounds=,", "needs a name and values"),
        ("ronds=1..2", "Did you mean 'rounds'"),
        ("rounds=1-5", "takes whole numbers"),
        ("rounds=1.5", "takes whole numbers"),
        ("rounds=true", "takes whole numbers"),
        ("empty_hole_ends_round=1", "is true or false"),
        ("wild=1..999999999999", "at most 50 values"),
        ("wild=1..40,41..80", "at most 50 values"),
    ],
)
def test_a_sweep_that_makes_no_sense_says_what_would(text, said):
    with pytest.raises(InputError, match=said):
        read_parameter(text, load_game("fishin"), "core")


def test_settings_of_every_type_and_a_name_with_two_meanings(high_card):
    file = high_card()
    file.write_text(file.read_text() + 'low = 1\nodds = 0.5\nsuit = "red"\n')
    game = load_game(file)
    assert read_parameter("odds=.25,1", game, "core").values == (0.25, 1)
    assert read_parameter('suit=red,"sky blue"', game, "core").values == ("red", "sky blue")
    assert read_parameter("settings.low=1", game, "core").table == "settings"
    with pytest.raises(InputError, match=r"settings\.low or quantities\.low"):
        read_parameter("low=1", game, "core")


def test_a_row_has_the_figures_of_that_variant(run, high_card, variant):
    now, more = run(high_card(), sweep="low=2,30").sweep.rows
    alone = run(variant("game", "[quantities]\nlow = 30")).simulation
    assert more.simulation == replace(alone, name="High Card", findings=more.simulation.findings)
    assert all(each.identical for each in now.differences)
    assert [each.measure[1] for each in more.differences if each.real] == ["shared_wins"]


def test_values_that_cannot_be_played_are_rows_that_say_why(run, high_card):
    study = run(high_card(), sweep="hand=-1..3")
    codes = [[error.code for error in row.errors] for row in study.sweep.rows]
    assert codes == [["out-of-range"], ["no-legal-move"], [], [], ["too-few-cards"]]
    assert [row["playable"] for row in study.to_json()["sweep"]["rows"]] == [False, False, True, True, False]
    assert as_text(study).count("cannot be played") == 3
    assert "hand = 3: There are too few cards" in as_text(study)


def test_a_value_that_breaks_only_now_and_then_leaves_the_other_rows_whole(run, high_card):
    seldom = """
    def show(self, card):
        assert self.box.number("salt") != 1 or self.table.shuffler(list(range(60)))[0]
        super().show(card)
    """
    _, broken, whole = run(high_card(seldom), games=300, sweep="salt=0..2").sweep.rows
    assert [error.code for error in broken.errors] == ["rules-raised"]
    assert "of game 1," not in broken.errors[0].message
    assert whole.simulation.games == 300


def test_what_the_rules_warn_of_at_a_value_is_passed_on(run):
    text = as_text(run("cloudfin", players=3, games=5, sweep="shell=0,5"))
    assert "shell = 0: feather, wave and wild cards can never be used" in text
    assert "5 (now)" in text
