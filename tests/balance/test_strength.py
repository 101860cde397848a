"""The designer's questions: which card is too strong, how long a game takes, and whether skill counts."""

import json

import pytest

from printkit.balance.report.html import as_html
from printkit.balance.report.terminal import as_text
from printkit.engine.players import habits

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
    study = run(planted(9, 0), games=400, bot="random", with_strengths=True)
    verdicts = {each.kind: each.verdict for each in study.strengths}
    assert verdicts == {"dragon": "strong", "dust": "weak", **dict.fromkeys(TWINS, "")}
    assert study.strengths[0].change.low > 0.1
    for text in (as_text(study), as_html(study)):
        assert text.index("dragon is stronger than the middle card") < text.index("Wins by seat")


def test_a_deck_of_twins_has_no_strong_card(run, planted):
    study = run(planted(3, 3), games=50, bot="random", with_strengths=True)
    assert {(each.change.value, each.verdict) for each in study.strengths} == {(0, "")}


def test_scores_half_time_and_playing_time(run, planted):
    course = run(planted(3, 3), games=30, seconds=20).simulation.course
    assert (course.usual_scores, course.median_gap, course.minutes) == ((9, 9, 9), 0, 2)
    assert (course.half_time, course.games_with_a_leader, course.leader_wins) == (4, 0, None)
    assert run(planted(99, 3), games=200).simulation.course.leader_wins.low > 0.75


def test_the_search_bot_shows_skill_and_never_plays_the_ruinous_card(run, planted, monkeypatch):
    monkeypatch.setattr(habits, "PRACTICE_MOVES", 3_000)
    study = run(planted(9, -20), games=80, bot="search", effort=150, with_skill=True)
    assert study.skill.wins.value > study.skill.even_share
    assert "play ash" not in study.simulation.course.never_chosen


def test_what_the_keen_bot_never_chooses_is_named(run):
    assert "trade wild" in run("cloudfin", players=3, games=300).simulation.course.never_chosen


def test_a_range_of_players_gives_a_row_for_each(cli):
    rows = json.loads(cli("simulate", "fishin", "--players", "2..4", "--games", "20", "--json").stdout)[
        "by_players"
    ]
    assert [len(row["win_share"]) for row in rows] == [2, 3, 4]
    text = cli("simulate", "fishin", "--sweep", "players=2,6", "--games", "20").stdout
    assert [line.count("/") for line in text.splitlines() if line[:2] in ("2 ", "6 ")] == [1, 5]
