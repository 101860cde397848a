"""The designer's questions: which card is too strong, how long a game takes, and whether skill counts."""

import json
import re

import pytest

from printkit import api
from printkit.balance.cards.outliers import standing_apart
from printkit.balance.report.html import as_html
from printkit.balance.report.terminal import as_text
from printkit.balance.studies import study
from printkit.load import load_game
from printkit.runtime.workers import Workers

RULES = """\
there is a draw pile, face down, holding the deck
each player has a hand
each player has a tableau
set up
  shuffle the draw pile
  deal 4 cards to each hand
on your turn
  choose one
    - play a card to your tableau
at the end of each turn
  if the turn number is 6, end the game
your score is the total number in your tableau
"""
TWINS = {"ash", "birch", "cedar", "elm", "fir"}


@pytest.fixture
def planted(write):
    def write_game(dragon, dust):
        rows = "".join(f"{kind},3,4\n" for kind in sorted(TWINS))
        write("cards.csv", f"kind,number,quantity\n{rows}dragon,{dragon},2\ndust,{dust},2\n")
        write("rules.txt", RULES)
        return write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\n')

    return write_game


def test_an_over_strong_card_and_a_useless_one_are_found_and_twins_are_not(run, planted):
    found = run(planted(9, 0), games=400, bot="random", with_strengths=True)
    verdicts = {each.kind: each.verdict for each in found.strengths}
    assert verdicts == {"dragon": "strong", "dust": "weak", **dict.fromkeys(TWINS, "")}
    assert found.strengths[0].change.low > 0.1
    for text in (as_text(found), as_html(found)):
        assert text.index("dragon is stronger than the middle card") < text.index("Wins by seat")


def test_a_deck_of_twins_has_no_strong_card(run, planted):
    found = run(planted(3, 3), games=50, bot="random", with_strengths=True)
    assert {(each.change.value, each.verdict) for each in found.strengths} == {(0, "")}


def test_scores_half_time_and_playing_time(run, planted):
    course = run(planted(3, 3), games=30, seconds=20).simulation.course
    assert (course.usual_scores, course.median_gap, course.minutes) == ((9, 9, 9), 0, 2)
    assert (course.half_time, course.games_with_a_leader, course.leader_wins) == (4, 0, None)
    assert run(planted(99, 3), games=200).simulation.course.leader_wins.low > 0.75


def test_the_search_bot_shows_skill_and_never_plays_the_ruinous_card(run, planted):
    found = run(planted(9, -20), games=80, bot="search", effort=150, with_skill=True)
    assert found.skill.wins.value > found.skill.even_share
    assert "play ash" not in found.simulation.course.never_chosen


def test_what_the_keen_bot_never_chooses_is_named(run):
    assert "trade wild" in run("cloudfin", players=3, games=300).simulation.course.never_chosen


def test_a_range_of_players_gives_a_row_for_each(cli):
    rows = json.loads(cli("simulate", "fishin", "--players", "2..4", "--games", "20", "--json").stdout)[
        "by_players"
    ]
    assert [len(row["win_share"]) for row in rows] == [2, 3, 4]
    text = cli("simulate", "fishin", "--sweep", "players=2,6", "--games", "20").stdout
    assert [line.count("/") for line in text.splitlines() if line[:2] in ("2 ", "6 ")] == [1, 5]


@pytest.mark.slow
def test_a_card_that_is_too_cheap_in_a_market_is_found_and_priced(market):
    with Workers() as workers:
        found = study(load_game(market(1)), players=2, games=200, with_strengths=True, workers=workers)
    assert [(each.kind, each.method) for each in found.strengths if each.is_a_fault] == [("rocket", "taken")]
    text, page = as_text(found), as_html(found)
    assert re.search(r"What to try\n  - Rocket is too strong at cost 1, and would be even at [5-7]\.", text)
    assert page.count("<circle") == 4 and page.index("What to try") > page.index("<h2>Cards")


def test_strength_in_a_market_of_slots(run, market):
    found = run(market(1, has_slots=True), games=200, bot="random", with_strengths=True).strengths
    assert [(each.kind, each.method) for each in found if each.is_a_fault] == [("rocket", "taken")]


def test_strength_in_a_draft(run, planted, write):
    game = planted(12, -9)
    draft = (
        "the game lasts 1 round\nin each round\n"
        "  repeat until every hand is empty\n    each player chooses one at once\n"
        "      - keep a card in your hand to your tableau\n    pass each hand to the left\n"
    )
    write("rules.txt", RULES[: RULES.index("on your turn")] + draft + RULES.splitlines()[-1])
    found = run(game, games=200, bot="random", with_strengths=True).strengths
    faults = {each.kind: each.verdict for each in found if each.is_a_fault}
    assert faults == {"dragon": "strong", "dust": "weak"} and found[0].method == "picked"


def test_the_report_ends_with_what_to_try(run, race):
    *_, advice = as_text(run(race(), games=500)).split("\n\n")
    assert advice.startswith("What to try\n  - Seat 1 is favoured. If it has more turns")
    assert "--want fair-seats" in advice
    assert "favoured" not in as_text(run(race(1), games=500))


def test_a_cell_is_swept(run, race):
    sweep = run(race(), sweep="Leap.Points=3,9").sweep
    assert (sweep.parameter.name, sweep.parameter.current) == ("leap.points", 3)
    now, more = (row.simulation.median_turns.value for row in sweep.rows)
    assert now > 17 and more < 11


def test_a_bot_that_learnt_nothing_is_the_first_thing_said(run, planted):
    found = run(planted(3, 3), games=30)
    assert as_text(found).split("\n\n")[1].startswith("The keen bot learnt nothing")
    assert as_html(found).index("learnt nothing") < as_html(found).index("In short")
    assert "learnt nothing" not in as_text(run(planted(99, 3), games=30))


DRAFT = """there is a draw pile, face down, holding the deck
each player has a hand
each player has a tableau
the game lasts 4 rounds
set up
  shuffle the deck
  deal 5 cards to each player
in each round
  each player chooses one at once
    - play a card to your tableau
  pass each hand to the left
your score is the total worth in your tableau
"""
GRADED = "Ant,8,1\nBee,8,2\nCat,8,3\nElk,8,4\nFox,8,5\n"


@pytest.mark.parametrize(
    ("cards", "more", "faults"),
    [
        ("Ant,8,1\nBee,14,3\nCat,14,3\nElk,2,3\nFox,14,3\n", "", {"ant": "weak"}),
        (GRADED, "", {}),
        (GRADED + "Yak,3,14\n", "", {"yak": "strong"}),
        (GRADED + "Yak,3,14\n", "the lowest score wins\n", {"yak": "weak"}),
        (GRADED + "Yak,3,-9\n", "the lowest score wins\n", {"yak": "strong"}),
    ],
)
def test_in_a_draft_only_a_card_that_stands_apart_is_a_fault(write, cards, more, faults):
    write("cards.csv", "name,quantity,worth\n" + cards)
    write("rules.txt", DRAFT + more)
    game = load_game(write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n'))
    found = study(game, players=2, games=400, with_strengths=True, workers=Workers(1))
    assert {each.kind: each.verdict for each in found.strengths if each.is_a_fault} == faults
    assert ("needs changing" in as_text(found)) == (not faults)


def test_a_tuned_card_must_come_among_the_rest_and_no_nearer(write):
    write("cards.csv", f"name,quantity,worth\n{GRADED}Yak,3,14\n")
    write("rules.txt", DRAFT)
    game = write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    tuned = api.tune(game, want=["even-cards"], vary=["yak.worth=5,9"], jobs=1)
    assert tuned.ok and [each.after for each in tuned.changes] == [5]


@pytest.mark.parametrize(
    ("costs", "figures", "apart"),
    [
        ([0] * 6, [-1, -0.8, -0.3, -0.3, 0.7, 1.7], ""),
        ([0] * 6, [-2.1, -1.1, 0.1, 0.2, 1.4, 3], ""),
        ([0] * 6, [-3.7, -2.7, -1.3, -0.9, 1, 17.1], "f"),
        ([0] * 7, [1, 2, 3, 4, 5, 9, 15], "g"),
        ([2, 3, 4, 5, 6, 7], [-4.8, -3.3, -4.4, 9.5, 9.2, 1.3], "de"),
        ([2, 3, 4, 5, 6, 7], [0.5, 0.7, -5.9, 1.4, 1.3, 2.3], "c"),
    ],
)
def test_graded_cards_do_not_stand_apart_and_two_strong_ones_do_not_hide_each_other(costs, figures, apart):
    assert standing_apart(dict(zip("abcdefg", zip(costs, figures, strict=True), strict=False))) == set(apart)


def test_cards_that_are_played_at_once_are_counted_for_every_seat(run, write):
    write("cards.csv", "name,quantity,worth\n" + GRADED)
    write("rules.txt", DRAFT)
    game = write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\n')
    found = run(game, players=3, games=20, bot="random").simulation
    assert sum(card.per_game.value for card in found.cards) == pytest.approx(3 * 4)


def test_a_game_that_is_never_won_together_is_called_so(run, write):
    write("cards.csv", "name,quantity,worth\n" + GRADED)
    rules = (
        DRAFT.rpartition("your score")[0]
        + "at the end of the game\n  if cards_left is 9, everyone wins\n  everyone loses\n"
    )
    write("rules.txt", rules)
    game = write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\n[settings]\ncards_left = 1\n')
    text = as_text(run(game, games=20, bot="random", with_strengths=True, sweep="cards_left=1,9"))
    assert "Bots never win" in text and "say nothing of any card" in text
    assert "Games won" in text and "Seat 2" not in text and "nothing to mend" not in text


@pytest.mark.slow
def test_a_card_that_nobody_can_afford_is_named(market):
    found = study(load_game(market(99)), players=2, games=60, with_strengths=True, workers=Workers(1))
    assert [each.kind for each in found.strengths if each.is_out_of_reach and each.is_a_fault] == ["rocket"]
    assert "Rocket is out of reach at cost 99" in as_text(found)
