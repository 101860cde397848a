"""A worker's share of the games that the check plays."""

from dataclasses import dataclass, field, replace
from itertools import count

from printkit.checks.play.activity import FEWEST_MOVES_REPLAYED, GAMES_REPLAYED, Activity, WatchedSettings
from printkit.checks.play.audited_game import PRINTS, AuditedGame, Failure
from printkit.core.model import Game, Manifest
from printkit.engine.faults import guarded
from printkit.engine.interface import engine_of
from printkit.engine.stdout import prints_diverted
from printkit.engine.table import Box
from printkit.rules.loading import load_rules

# Games take these in turn, as their share of random moves: some faults need good play, and some need bad.
RANDOM_SHARES = (0.0, 1.0, 0.5, 1.0)
# A deal takes about as long as this many moves.
COST_OF_A_DEAL = 20
# These take long to find and use up no moves, so one is enough.
SLOW_FAULTS = {"rules-hang", "endless-loop"}


@dataclass(frozen=True)
class Batch:
    """Games are begun until `moves` are used up: unlike a clock, that is the same on every machine."""

    game: Game
    manifest: Manifest
    players: int
    number: int
    moves: int


@dataclass
class Results:
    games: int = 0
    # In moves, for each game that ended.
    lengths: list[int] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    activity: Activity = field(default_factory=Activity)

    def __add__(self, other: "Results") -> "Results":
        return Results(
            self.games + other.games,
            self.lengths + other.lengths,
            self.failures + other.failures,
            self.activity + other.activity,
        )


def play_batch(batch: Batch) -> Results:
    results, spent, activity = Results(), 0, Activity()
    box = Box(replace(batch.manifest, settings=WatchedSettings(batch.manifest.settings, activity.settings)))
    audited: AuditedGame | None = None
    printed: list[Failure] = []

    def hear(text: str) -> None:
        """Notes where in a game the rules first print, and drops the flood that follows."""
        if audited and text.strip() and not printed:
            message = (
                f"The rules print {text.strip()[:60]!r}. That is left out here, and is shown in a replay. "
                "Take the print() out, or tell the move with narrate()."
            )
            printed.append(audited.failure(PRINTS, message))

    with prints_diverted(hear):
        rules = load_rules(batch.game)
        with guarded() as limit:
            for number in count():
                seed = f"check {batch.players} {batch.number} {number}"
                random_share = RANDOM_SHARES[(batch.number + number) % len(RANDOM_SHARES)]
                audited = AuditedGame(rules, box, batch.players, seed, random_share, limit)
                audited.activity, audited.is_patient = activity, batch.number == number == 0
                failure = audited.run(replayed=number == 0)
                length = len(audited.playout.moves)
                results.games += 1
                if failure:
                    results.failures.append(failure)
                else:
                    results.lengths.append(length)
                    is_early = number < GAMES_REPLAYED or (
                        number < FEWEST_MOVES_REPLAYED > sum(results.lengths)
                    )
                    activity.note_end(audited.playout, is_replayed=is_early)
                spent += length + audited.moves_saved + COST_OF_A_DEAL
                if spent >= batch.moves or (failure and failure.code in SLOW_FAULTS):
                    break
    activity.reached |= engine_of(rules).reached(box)
    results.failures, results.activity = results.failures + printed, activity
    return results
