"""The balance of games that people played, beside that of the bots' games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from printkit.balance.run.batches import Played
from printkit.balance.run.one_game import play_out
from printkit.balance.run.plan import Plan
from printkit.balance.simulation import Simulation, summarise
from printkit.balance.stats.outcome import Outcome
from printkit.balance.stats.tally import Tally
from printkit.balance.studies import study_by
from printkit.checks.records import RecordPlayer, version_of
from printkit.core.findings import CheckFailed, Finding, InputError, counted, listing, unusable
from printkit.core.grouping import grouped
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.engine.faults import guarded
from printkit.engine.interface import engine_of
from printkit.engine.observation import Observation
from printkit.engine.playout import Playout
from printkit.engine.playtest import Playtest
from printkit.engine.record import Record
from printkit.engine.replay import Replay, as_recorded
from printkit.engine.rules import Move
from printkit.engine.table import Box
from printkit.rules.loading import load_rules
from printkit.runtime.workers import Workers

BOTS_GAMES, MOST_SLOW, MOST_RECORDS = 500, 5, 5_000
# Fewer games than this cannot show an uneven seat of any likely size.
ENOUGH = 30
_NO_PLAYTEST = Playtest("", "", (), (), 0, (), ())


class Recorded(NamedTuple):
    """Unless it `is_current`, it was played with other cards or rules."""

    path: Path
    game: Game
    record: Record
    playtest: Playtest
    is_current: bool
    is_over: bool


class Decision(NamedTuple):
    """All the times that one line of the rules asked a person."""

    where: str
    moves: tuple[str, ...]
    times: int
    median_seconds: float
    longest_seconds: float


class Remark(NamedTuple):
    """A player's note. `card` is blank if it is about a moment."""

    card: str
    text: str
    who: str
    moment: str
    move: int
    file: str


@dataclass(frozen=True)
class Seating:
    """The games of one number of players. `people` is None if none of them was finished."""

    players: int
    games: int
    people: Simulation | None
    bots: Simulation
    # Of the finished games that were timed; and of each decision in them.
    minutes: tuple[float, ...]
    seconds: tuple[float, ...]
    bots_seats: int

    def to_json(self) -> dict[str, object]:
        bare = {"name": self.bots.name, "edition": self.bots.edition, "players": self.players}
        figures = (
            self.people.to_json() if self.people else {**bare, "games": self.games, "unfinished": self.games}
        )
        time = {
            "minutes": median(self.minutes) if self.minutes else None,
            "seconds_a_decision": fmean(self.seconds) if self.seconds else None,
            "games": len(self.minutes),
        }
        own = {key: each for key, each in figures.items() if key not in ("bot", "seed", "caveat", "findings")}
        return own | {"playing_time": time, "bots_seats": self.bots_seats, "bots": self.bots.to_json()}


@dataclass(frozen=True)
class Playtests:
    """The commonest number of players comes first."""

    name: str
    seatings: tuple[Seating, ...]
    slowest: tuple[Decision, ...]
    notes: tuple[Remark, ...]
    ratings: tuple[int, ...]
    findings: tuple[Finding, ...]

    @property
    def caveat(self) -> str:
        most = max(
            (each.people.games - each.people.unfinished for each in self.seatings if each.people), default=0
        )
        if not most:
            return "No game was played to its end with the cards and rules as they are now."
        if most >= ENOUGH:
            return "The same few people may have played all of these games, and others may play differently."
        return (
            f"Only {counted(most, 'finished game')}{' for any number of players' * bool(self.seatings[1:])}: "
            "too few to judge seats or cards by. The notes and the times say more."
        )

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            **(self.seatings[0].to_json() if self.seatings else {"games": 0}),
            **({"by_players": [each.to_json() for each in self.seatings]} if self.seatings[1:] else {}),
            "slowest": [each._asdict() for each in self.slowest],
            "notes": [each._asdict() for each in self.notes],
            "ratings": list(self.ratings),
            "findings": [each.to_json() for each in self.findings],
            "caveat": self.caveat,
        }


def playtests(paths: Sequence[Path], workers: Workers, trust: bool = False) -> Playtests:
    """Raises InputError for what is no record of one game, and CheckFailed for one that does not replay."""
    every = list(_read(paths, trust))
    if not every:
        raise unusable(
            "missing-record", "There is no game record here. Name a .json file that the table saved."
        )
    first = every[0]
    if other := next((each for each in every if _version(each) != _version(first)), None):
        message = (
            f"This is a record of another game or edition than {shown(first.path)}. Report on each apart."
        )
        raise unusable("mixed-records", message, shown(other.path))
    # An undo after the end leaves two records of one game, of which the later has all the notes.
    ways = grouped(every, lambda each: each.playtest.deal or each.path.resolve())
    records = [max(each, key=lambda one: (one.is_over, one.path.stat().st_mtime)) for each in ways.values()]
    current, findings = [each for each in records if each.is_current], []
    if earlier := [shown(each.path) for each in records if not each.is_current]:
        message = (
            f"{counted(len(earlier), 'game')} had other cards or rules than {first.game.name} has now, "
            f"so only the notes are shown of {listing(earlier)}."
        )
        findings.append(Finding("warning", "earlier-version", message))
    by_players = sorted(grouped(current, lambda each: each.record.players).values(), key=len, reverse=True)
    notes = dict.fromkeys((each.playtest.deal, note) for each in every for note in each.playtest.notes)
    source = {each.playtest.deal: each for each in records}
    return Playtests(
        first.game.name,
        tuple(_seating(each, workers) for each in by_players),
        _slowest(current),
        tuple(
            Remark(
                note.card,
                note.text,
                "".join(source[deal].playtest.people[note.seat - 1 : note.seat]) or f"Seat {note.seat}",
                note.moment,
                note.move,
                shown(source[deal].path),
            )
            for deal, note in notes
        ),
        tuple(stars for each in current for stars in each.playtest.ratings if stars),
        tuple(findings),
    )


def _version(each: Recorded) -> object:
    record = each.record
    return each.game.file, each.game.manifest(record.edition).edition, record.settings, record.quantities


def _read(paths: Sequence[Path], trust: bool) -> Iterator[Recorded]:
    """Of a folder, only the records that the table wrote are taken."""
    files = [
        file for path in paths for file in (sorted(path.glob("*-game-*.json")) if path.is_dir() else [path])
    ]
    if len(files) > MOST_RECORDS:
        raise unusable("over-limit", f"A report takes at most {MOST_RECORDS:,} records. Name fewer.")
    player = RecordPlayer(trust=trust)
    for path in files:
        replayed = player.replay(path)
        game, record = replayed.game, replayed.record
        playtest = (record and record.playtest) or _NO_PLAYTEST
        is_earlier = game and record and playtest.version not in ("", version_of(game, record.edition))
        if not (game and record) or (replayed.errors and not is_earlier):
            raise (InputError if replayed.exit_status == 2 else CheckFailed)(*replayed.errors)
        yield Recorded(path, game, record, playtest, not is_earlier, bool(replayed.outcome.get("over")))


def _seating(records: Sequence[Recorded], workers: Workers) -> Seating:
    game, record = records[0].game, records[0].record
    plan = Plan(game.manifest(record.edition).edition, record.players, BOTS_GAMES, 0, "keen")
    bots, tally = study_by(game, plan, workers).simulation, Tally()
    for each in records:
        tally.add(_outcome(each, bots.course.half_time))
    timed = [each.playtest for each in records if each.is_over and each.playtest.seconds]
    people = None
    if tally.sums.finished:
        people = summarise(game, replace(plan, bot="people"), Played((), tally, bots.course.half_time))
    return Seating(
        record.players,
        len(records),
        people,
        bots,
        tuple(each.minutes for each in timed),
        tuple(seconds for each in timed for seconds in each.seconds if seconds is not None),
        sum(not name for each in records for name in each.playtest.people),
    )


def _replay(each: Recorded) -> Replay:
    record = each.record
    return Replay(Box(each.game.manifest(record.edition)), record.players, record.shuffles, record.rolls)


@dataclass(frozen=True)
class _AsRecorded:
    record: Record
    playout: Playout

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        written = self.record.moves[len(self.playout.moves)]
        return next(move for move in moves if as_recorded(move) == written)


def _outcome(each: Recorded, half_time: int) -> Outcome:
    if not each.is_over:
        return Outcome(len(each.record.moves), "The players stopped.")
    table = _replay(each).table
    playout = Playout(table.box, table.players, "", table=table)
    with guarded() as limit:
        return play_out(playout, load_rules(each.game), _AsRecorded(each.record, playout), limit, half_time)


def _slowest(records: Sequence[Recorded]) -> tuple[Decision, ...]:
    timed: list[tuple[str, str, float]] = []
    for each in (each for each in records if each.playtest.seconds):
        replay = _replay(each)
        with guarded() as limit:
            replay.deal(load_rules(each.game))
            for written, seconds in zip(each.record.moves, each.playtest.seconds, strict=False):
                limit.restart()
                where, move = engine_of(replay.rules).asking_line(replay.rules), replay.play(written)
                timed += [(Path(where).name, str(move[0]), seconds)] if seconds is not None else []
    decisions = (
        Decision(
            times[0][0],
            tuple(dict.fromkeys(verb for _, verb, _ in times)),
            len(times),
            median(seconds for *_, seconds in times),
            max(seconds for *_, seconds in times),
        )
        for times in grouped(timed, lambda each: each[0] or each[1]).values()
    )
    return tuple(sorted(decisions, key=lambda each: -each.median_seconds)[:MOST_SLOW])
