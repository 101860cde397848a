"""printkit report"""

import json
from functools import partial
from random import Random

import pytest

from printkit import api
from printkit.balance import playtests
from printkit.balance.report.html import write_report
from printkit.balance.report.terminal import playtests_as_text
from printkit.core.findings import CheckFailed, InputError
from printkit.engine.playtest import Note
from printkit.web.table.dealer import Dealer
from printkit.web.table.match import Timing

RULES = """there is a stock, face down, holding the deck
each player has a hand
each player has a show
set up
  shuffle the stock
  deal 2 cards to each hand
on your turn
  choose one
    - play a card to your show
  choose one
    - smile
    - frown
at the end of each turn
  if every hand is empty, end the game: "the hands ran out"
your score is the total value in your show
"""


@pytest.fixture
def record(write, tmp_path, monkeypatch):
    monkeypatch.setattr(playtests, "BOTS_GAMES", 40)
    write("cards.csv", "name,value\nRuby,8\nMoss,4\nFlint,2\nJet,1\n")
    write("rules.txt", RULES)
    game = write("game.toml", 'name = "High"\ncards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    dealer = Dealer(partial(api.load, game), None, tmp_path / "out")

    def play(seed, moves=8, notes=(), ratings=()):
        deal, random = dealer.deal(2, 2, "random", seed), Random(seed)
        for number in range(moves):
            seconds = (12, 3)[number % 2]
            deal.match.make(random.choice(deal.match.moves), Timing(seconds, seconds))
        deal.notes, deal.ratings = list(notes), dict(ratings)
        return dealer.save(deal, dealer.record(deal, {1: "Ana", 2: "<b>Ben"})), deal.match.rules.scores()

    return play


def test_the_figures_are_those_of_the_recorded_games(record, tmp_path):
    notes = [Note(2, 1, "Too <i>strong\x1b[2J", "Ruby"), Note(1, 2, "Slow", moment="You smile.")]
    scores = [record(seed, ratings={1: 3 + seed})[1] for seed in range(3)]
    record(9, moves=3, notes=notes)
    found = api.report(tmp_path / "out", jobs=1)
    told = found.to_json()
    assert (told["games"], told["unfinished"], told["ratings"]) == (4, 1, [3, 4, 5])
    assert told["win_share"][0] == pytest.approx(
        sum(first > second for first, second in scores) / 3, abs=1e-3
    )
    assert told["playing_time"] == {"minutes": 1, "seconds_a_decision": 7.5, "games": 3}
    assert [(each["where"], each["median_seconds"]) for each in told["slowest"]] == [
        ("rules.txt:8", 12),
        ("rules.txt:10", 3),
    ]
    assert told["bots"]["games"] == 40 and told["caveat"].startswith("Only 3 finished games: too few")
    text = playtests_as_text(found)
    assert "Notes: Ruby" in text and "after “You smile.”" in text and "\x1b" not in text
    write_report(found, tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Too &lt;i&gt;strong" in page and "&lt;b&gt;Ben" in page


def test_a_game_with_earlier_cards_gives_only_its_notes(record, write, tmp_path):
    record(1, notes=[Note(1, 0, "Hm.", "jet")])
    write("cards.csv", "name,value\nRuby,8\nMoss,4\nFlint,2\nOpal,1\n")
    record(2)
    told = api.report(tmp_path / "out", jobs=1).to_json()
    assert (told["games"], told["notes"][0]["text"]) == (1, "Hm.")
    assert [each["code"] for each in told["findings"]] == ["earlier-version"]


def test_one_record_named_twice_counts_once(record):
    path = record(1)[0]
    assert api.report([path, path.parent], jobs=1).to_json()["games"] == 1


def test_what_is_no_record_is_refused(record, tmp_path):
    with pytest.raises(InputError, match="no game record"):
        api.report(tmp_path, jobs=1)
    path = record(1)[0]
    given = json.loads(path.read_bytes())
    given["playtest"]["ratings"] = [9, 0]
    path.write_text(json.dumps(given), encoding="utf-8")
    with pytest.raises((InputError, CheckFailed), match="ratings"):
        api.report(path, jobs=1)
