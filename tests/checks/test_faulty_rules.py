"""Each kind of fault is planted in a rules file, caught, and reproduced from its record."""

import json
import sys

import pytest

from printkit.checks.records import RecordPlayer
from printkit.engine import faults
from tests.engine.own_rules import CRAZY_EIGHTS, SOUND_RULES, plant

pytestmark = pytest.mark.usefixtures("impatient")
LINE_AFTER_THE_CLASS = len(SOUND_RULES.splitlines()) + 4


def late(statement):
    """A fault that strikes only once half of the deck is gone."""
    return f"def take(self):\n    if len(self.deck) == 4: {statement}\n    super().take()"


FAULTS = {
    "raises": (late("1 / 0"), "rules-raised", "ZeroDivisionError"),
    "exits": (late("sys.exit(0)"), "rules-raised", "SystemExit"),
    "recurses": (late("self.take()"), "rules-raised", "RecursionError"),
    "loses": (late("self.deck.pop()"), "card-lost", "went missing"),
    "copies": (late("self.hands[1].append('gold')"), "card-copied", "gold came from nowhere"),
    "forges": (late("self.deck[-1] = 7"), "card-lost", "7 came from nowhere"),
    "overdraws": (late("self.deck.take(5)"), "too-few-cards", "has 4 cards left"),
    "spins": (
        "def take(self):\n    while len(self.deck) == 4:\n        pass\n    super().take()",
        "rules-hang",
        "loop",
    ),
    "sleeps": (late("import time; time.sleep(3600)"), "rules-hang", "time.sleep()"),
    "asks": (late("input()"), "rules-hang", "input()"),
    "ends-the-process": (late("from os import _exit; _exit(0)"), "rules-raised", "os._exit()"),
    "swallows": (
        "def take(self):\n    while len(self.deck) == 4:\n        try:\n            while True: pass\n"
        "        except BaseException:\n            pass\n    super().take()",
        "rules-hang",
        "loop",
    ),
    "misdeals": ("def set_up(self):\n    super().set_up()\n    self.deck.pop()", "deal-mismatch", "missing"),
    "no-move": (
        "def legal_moves(self):\n    return [('take',)] * (len(self.deck) > 4)",
        "no-legal-move",
        "Seat",
    ),
    "no-return": ("def legal_moves(self):\n    pass", "no-legal-move", "Seat 1"),
    "text-move": ("def legal_moves(self):\n    return ['take']", "bad-move", "tuple"),
    "no-method": ("def legal_moves(self):\n    return [('grab',)]", "rules-raised", "grab"),
    "seat-0": ("def wait(self):\n    self.seat = 0", "bad-seat", "seat 0"),
    "one-score": ("def scores(self):\n    return [0]", "bad-result", "scores()"),
    "dict-scores": ("def scores(self):\n    return dict.fromkeys(self.hands, 0)", "bad-result", "scores()"),
    "winner-0": ("def winners(self):\n    return [0]", "bad-result", "winners()"),
    "shadows": ("def set_up(self):\n    super().set_up()\n    self.take = self.deck", "rules-class", "hides"),
    "syntax": ("def take(self:", "rules-raised", "Python cannot read"),
    "on-import": ("import nothing_of_the_kind", "rules-raised", "ModuleNotFoundError"),
    "exits-on-import": ("sys.exit()", "rules-raised", "SystemExit"),
}


def replayed(finding):
    return RecordPlayer(trust=True, tell=True).replay(finding.record)


@pytest.mark.parametrize(("methods", "code", "said"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught_and_its_record_reproduces_it(write, check, methods, code, said):
    (finding,) = check(plant(write, methods), moves=400)
    assert (finding.severity, finding.code, said in finding.message) == ("error", code, True)
    assert "rules.py" in finding.where
    assert [error.code for error in replayed(finding).errors] == [code]


@pytest.mark.skipif(sys.platform == "win32", reason="Nothing interrupts such a wait there.")
def test_rules_that_block_for_ever_are_stopped(write, check, monkeypatch):
    monkeypatch.setattr(faults, "SECONDS_FOR_A_MOVE", 0.2)
    game = plant(write, late("import queue; self.table.players == 2 and queue.Queue().get()"))
    (finding,) = check(game, moves=400)
    assert (finding.code, finding.where.endswith(f"rules.py:{LINE_AFTER_THE_CLASS + 1}")) == (
        "rules-hang",
        True,
    )


def test_sound_rules_pass_and_leave_no_evidence(write, check, tmp_path):
    assert check(plant(write)) == check(CRAZY_EIGHTS) == []
    assert not (tmp_path / "evidence").exists()


def test_the_finding_has_the_line_and_the_shortest_record(write, check):
    (finding,) = check(plant(write, late("1 / 0")), moves=8_000)
    assert finding.where.endswith(f"rules.py:{LINE_AFTER_THE_CLASS + 1}")
    assert json.loads(finding.record.read_text())["moves"] == ["take"] * 5


def test_two_faults_get_a_finding_and_a_record_each(write, check):
    methods = "def take(self):\n    1 / 0\ndef wait(self):\n    [].pop()"
    records = [json.loads(finding.record.read_text()) for finding in check(plant(write, methods))]
    assert sorted(record["moves"] for record in records) == [["take"], ["wait"]]


def test_a_fault_at_one_player_count_is_found(write, check):
    (finding,) = check(plant(write, late("1 / (self.table.players - 3)")))
    assert "games with 3 players" in finding.message


def test_a_dead_position_is_found_by_search_and_the_record_stops_there(write, check):
    methods = "def legal_moves(self):\n    return [('take',)] if len(self.deck) > 4 else [('wait',)]"
    (finding,) = check(plant(write, methods))
    assert (finding.severity, finding.code) == ("error", "dead-end")
    assert json.loads(finding.record.read_text())["moves"] == ["take"] * 4
    assert replayed(finding).story[-1].startswith("This game can never end.")


def test_an_endless_game_that_no_search_can_settle_is_still_an_error(write, check):
    methods = "def take(self):\n    self.table.shuffle(self.deck)"
    (finding,) = check(plant(write, methods))
    assert (finding.severity, finding.code) == ("error", "no-end")
    assert replayed(finding).to_json()["over"] is False


def test_a_rare_endless_game_among_short_ones_is_an_error(write, check):
    methods = """
        def take(self):
            if self.hands[1][:2] == ["gold", "gold"]:
                self.waited = getattr(self, "waited", 0) + 1
            else:
                super().take()
    """
    assert [(finding.severity, finding.code) for finding in check(plant(write, methods), 8_000)] == [
        ("error", "no-end")
    ]


def test_a_merely_long_game_is_only_a_warning(write, check):
    methods = """
        def take(self):
            if self.turn > (500 if self.table.players == 2 else 3_000):
                super().take()
    """
    (finding,) = check(plant(write, methods))
    assert (finding.severity, finding.code, "with 3 players" in finding.message) == (
        "warning",
        "long-game",
        True,
    )


def test_printing_is_a_warning_and_floods_nothing(write, check, capsys):
    (finding,) = check(plant(write, late("print('half way')")))
    assert (finding.severity, finding.code, capsys.readouterr()) == ("warning", "rules-print", ("", ""))
    assert replayed(finding).errors == []
    assert capsys.readouterr() == ("", "half way\n")


def test_chance_that_no_record_holds_is_caught(write, check):
    methods = (
        "def set_up(self):\n    super().set_up()\n    self.table.tally('die').append(str(random.random()))"
    )
    assert [finding.code for finding in check(plant(write, methods))] == ["not-repeatable"]


@pytest.mark.parametrize(
    ("method", "code"),
    [
        ("def keen(view, moves, random):\n    return ('cheat',)", "bot-move"),
        ("def narrate(step):\n    return step.nothing", "rules-raised"),
        ("def review(box, players):\n    return box.number('nothing')", "rules-raised"),
        ("def review(box, players):\n    return ['too few']", "bad-review"),
        ("def review(box, players):\n    yield Problem('fatal', 'mine', 'No.')", "bad-review"),
    ],
)
def test_the_optional_methods_are_checked_too(write, check, method, code):
    assert [finding.code for finding in check(plant(write, f"@staticmethod\n{method}"))] == [code]
