import pickle

import pytest

from printkit.balance.run.batches import play_all
from printkit.balance.run.plan import Plan
from printkit.balance.studies import study
from printkit.core.findings import CheckFailed
from printkit.engine import faults
from printkit.load import load_game
from printkit.runtime.workers import Workers

STALLS_ON_A_LOW_CARD = """
def legal_moves(self):
    return [("wait",)] if "low" in self.hands[1] else super().legal_moves()
"""


def codes(findings):
    return [finding.code for finding in findings]


@pytest.mark.parametrize(
    ("players", "turns", "wins", "shared"),
    [(3, 27, [0.43, 0.33, 0.24], 0.41), (6, 54, [0.24, 0.22, 0.17, 0.13, 0.13, 0.11], 0.46)],
)
def test_cloudfin_agrees_with_an_independent_model(players, turns, wins, shared):
    with Workers(1) as workers:
        result = study(
            load_game("cloudfin"), players=players, games=1500 // players, workers=workers
        ).simulation
    assert result.median_turns.value == pytest.approx(turns, abs=2)
    assert [seat.value for seat in result.win_share] == pytest.approx(wins, abs=0.06)
    assert result.shared_wins.value == pytest.approx(shared, abs=0.08)
    assert 1 in result.uneven_seats
    assert not result.unfinished


def test_a_game_that_can_be_worked_out_on_paper(run, high_card):
    result = run(high_card(), games=900).simulation
    assert not result.shared_wins.excludes(1 / 3)
    assert not any(seat.excludes(1 / 2) for seat in result.win_share)
    assert sum(seat.value for seat in result.win_share) == pytest.approx(1)
    assert (result.decisions, result.games_by_turns, result.uneven_seats) == (1800, {2: 900}, ())
    assert {name: each.value for name, each in result.endings.items()} == {"all shown": 1}
    assert {name: each.value for name, each in result.moves.items()} == {"show": 2}
    assert sum(card.by_move["show"] for card in result.cards) == pytest.approx(2)


def test_cards_count_as_played_even_when_the_move_does_not_name_them(run):
    result = run("cloudfin", players=3, games=40, edition="expanded").simulation
    cards = {card.kind: card.by_move for card in result.cards}
    assert cards["shell"]["exchange"] == result.moves["exchange"].value
    assert cards["spotter"]["spot"] == result.moves["spot"].value
    showcased = sum(moves.get("showcase", 0) for moves in cards.values())
    assert showcased == pytest.approx(3 * result.moves["showcase"].value)
    assert cards["shower"] == {}


def test_a_new_deal_does_not_count_as_playing_the_hand(run, variant):
    result = run(variant("fishin", "[settings]\nrounds = 2"), games=20).simulation
    assert {move for card in result.cards for move in card.by_move} <= {"match", "discard", "snag", "boot"}
    matched = sum(card.by_move.get("match", 0) for card in result.cards)
    assert 0 <= round(2 * result.moves["match"].value - matched, 6) <= 1


def test_without_hands_a_move_uses_the_cards_that_it_names(run, high_card):
    open_table = """
    def set_up(self):
        self.hands = dict.fromkeys(self.table.seats, self.table.deck())
        self.shown = self.table.spreads("shown")
    """
    cards = run(high_card(open_table)).simulation.cards
    assert sum(card.per_game.value for card in cards) == pytest.approx(2)


def test_games_that_nobody_wins_are_counted(run, high_card):
    no_ties = "def winners(self): return best if len(best := super().winners()) == 1 else []"
    result = run(high_card(no_ties), games=600).simulation
    assert not result.no_winner.excludes(1 / 3)
    assert (result.shared_wins.value, result.uneven_seats) == (0, ())


def test_stuck_games_are_counted_and_explained(run, high_card):
    stuck = STALLS_ON_A_LOW_CARD + "def stuck(self): return 'Seat 1 is shy.'"
    result = run(high_card(stuck), games=60, bot="random").simulation
    assert 15 < result.unfinished < 45
    assert sum(result.games_by_turns.values()) == 60 - result.unfinished
    assert codes(result.findings) == ["unfinished-games", "few-games"]
    assert f"{result.unfinished} of 60 games" in result.findings[0].message
    assert "Seat 1 is shy." in result.findings[0].message


def test_a_game_that_goes_on_and_on_is_given_up(run, high_card):
    result = run(high_card(STALLS_ON_A_LOW_CARD), games=5, bot="random").simulation
    assert result.unfinished
    assert "No score changed in 20,000 moves." in result.findings[0].message


@pytest.mark.parametrize(
    ("methods", "code"),
    [
        ("def show(self, card): 1 / 0", "rules-raised"),
        ("def show(self, card): raise SystemExit", "rules-raised"),
        ("def show(self card): pass", "rules-raised"),
        ("def legal_moves(self): return []", "no-legal-move"),
        ("def scores(self): return 3", "bad-result"),
        ("def show(self, card): self.deck.clear(); super().show(card)", "card-lost"),
        ("def show(self, card): pass\ndef stuck(self): return 'Nothing happens.'", "no-game-ends"),
        ("def show(self, card): self.deck.take(9)", "too-few-cards"),
        ("review = staticmethod(lambda box, players: [None])", "rules-raised"),
    ],
)
def test_faulty_rules_give_a_finding(run, high_card, methods, code):
    with pytest.raises(CheckFailed) as failure:
        run(high_card(methods))
    assert codes(failure.value.findings) == [code]
    assert "rules.py" in failure.value.findings[0].where


def test_rules_that_hang_are_stopped(run, high_card, monkeypatch):
    monkeypatch.setattr(faults, "SECONDS_FOR_A_MOVE", 0.4)
    with pytest.raises(CheckFailed) as failure:
        run(high_card("def show(self, card):\n    while True: self.wait()"))
    assert codes(failure.value.findings) == ["rules-hang"]


def test_only_the_commonest_endings_are_listed(run, high_card):
    file = high_card("def show(self, card): self.ending = str(self.table.shuffler(list('abcdefghijkl')))")
    endings = run(file, games=100).simulation.endings
    assert len(endings) == 11
    assert endings["(other endings)"].value == pytest.approx(0.9)


def test_what_is_kept_does_not_grow_with_the_games(high_card):
    game = load_game(high_card(), trust=True)
    few, many = (play_all([game], 1, Plan("core", 2, n, 0, "random"), Workers(1)) for n in (100, 1000))
    assert len(pickle.dumps(many)) < 1.1 * len(pickle.dumps(few))


def test_progress_counts_games(high_card):
    steps = []
    workers = Workers(1, progress=lambda *step: steps.append(step))
    study(load_game(high_card(), trust=True), players=2, games=120, workers=workers)
    assert [step[1:] for step in steps if step[0] == "Playing"] == [
        (0, 120),
        (50, 120),
        (100, 120),
        (120, 120),
    ]
