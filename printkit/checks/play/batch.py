"""A worker's share of the games that the check plays."""

from dataclasses import dataclass, field
from itertools import count

from printkit.checks.play.audited_game import PRINTS, Mishap, Trial
from printkit.core.model import Game, Manifest
from printkit.engine.faults import guarded
from printkit.engine.loader import load_rules
from printkit.engine.stdout import prints_diverted
from printkit.engine.table import Box

# Games take these in turn, as their share of random moves: some faults need good play, and some need bad.
WHIMS = (0.0, 1.0, 0.5, 1.0)
# A deal takes about as long as this many moves.
COST_OF_A_DEAL = 20


@dataclass(frozen=True)
class Batch:
    """Games are begun until `moves` are used up: unlike a clock, that is the same on every machine."""

    game: Game
    manifest: Manifest
    players: int
    number: int
    moves: int


@dataclass
class Tally:
    games: int = 0
    # In moves, for each game that ended.
    lengths: list[int] = field(default_factory=list)
    mishaps: list[Mishap] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.games + other.games, self.lengths + other.lengths, self.mishaps + other.mishaps)


def play_batch(batch: Batch) -> Tally:
    tally, box, spent = Tally(), Box(batch.manifest), 0
    printed = _FirstPrint()
    with prints_diverted(printed.hear):
        rules = load_rules(batch.game)
        with guarded() as limit:
            for number in count():
                seed = f"check {batch.players} {batch.number} {number}"
                whim = WHIMS[(batch.number + number) % len(WHIMS)]
                trial = printed.trial = Trial(rules, box, batch.players, seed, whim, limit)
                mishap = trial.run(replayed=number == 0)
                length = len(trial.playout.moves)
                tally.games += 1
                if mishap:
                    tally.mishaps.append(mishap)
                else:
                    tally.lengths.append(length)
                spent += length + COST_OF_A_DEAL
                if spent >= batch.moves or (mishap and mishap.code == "rules-hang"):
                    break
    tally.mishaps += printed.mishaps
    return tally


class _FirstPrint:
    """Notes where in a game the rules first print, and drops the flood that follows."""

    def __init__(self) -> None:
        self.trial: Trial | None = None
        self.mishaps: list[Mishap] = []

    def hear(self, text: str) -> None:
        if self.trial and text.strip() and not self.mishaps:
            message = (
                f"The rules print {text.strip()[:60]!r}. That is left out here, and is shown in a replay. "
                "Take the print() out, or tell the move with narrate()."
            )
            self.mishaps.append(self.trial.mishap(PRINTS, message))
