import pytest

from printkit.checks import rules
from printkit.engine import faults, playout
from printkit.load import load_game
from printkit.runtime.workers import Workers


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Check a game's rules in this process, with only `moves` to spend, and return all but the notes."""

    def run(game, moves=2_000, notes=False, **options):
        monkeypatch.setattr(rules, "MOVES", moves)
        game = load_game(game, trust=True)
        editions, evidence = list(game.editions.values()), tmp_path / "evidence"
        found = rules.check_rules(game, editions, evidence=evidence, workers=Workers(jobs=1), **options)
        return [finding for finding in found if notes or finding.severity != "note"]

    return run


@pytest.fixture
def impatient(monkeypatch):
    """Give up sooner on rules that never answer and on games that never end."""
    monkeypatch.setattr(faults, "SECONDS_FOR_A_MOVE", 1.0)
    monkeypatch.setattr(playout, "PATIENCE", 2_000)
    monkeypatch.setattr(playout, "MOST_MOVES", 4_000)
