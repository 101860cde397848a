"""Let bots play one game, and tell it."""

import os
import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.balance.run.one_game import play_out
from printkit.balance.run.plan import Plan, Runner, require_playable
from printkit.checks.records import retell
from printkit.core.findings import CheckFailed, Finding, errors_in, unusable
from printkit.core.model import Game
from printkit.core.paths import relative_name, shown, write_whole
from printkit.core.user_files import UserFile
from printkit.engine.faults import Fault, RulesMistakes, guarded
from printkit.engine.interface import engine_of
from printkit.engine.players.learnt import BRIEF
from printkit.engine.players.simple import KeenBot
from printkit.engine.record import Record
from printkit.engine.rules import spell
from printkit.engine.seats import player_counts

_WRITER = "printkit demo"
_SEEDS = 10_000


@dataclass(frozen=True)
class Demo:
    """One game. After an error in play, `story` and `record` go as far as the error."""

    seed: int
    story: tuple[str, ...]
    record: Record
    findings: tuple[Finding, ...]

    @property
    def ok(self) -> bool:
        return not errors_in(self.findings)

    def to_json(self) -> dict[str, object]:
        findings = [each.to_json() for each in self.findings]
        return {"ok": self.ok, "seed": self.seed, "story": list(self.story), "findings": findings}


def demo(game: Game, edition: str | None, players: int | None, seed: int | None, save: Path | None) -> Demo:
    """Raises InputError if the call or the game's files are unusable, and CheckFailed if the rules are."""
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    players = player_counts(game)[0] if players is None else players
    plan = Plan(game.manifest(edition).edition, players, 1, seed, "keen")
    require_playable(game, plan)
    try:
        runner = Runner(game, plan)
    except RulesMistakes as mistakes:
        raise CheckFailed(*mistakes.findings) from None
    except Fault as fault:
        raise CheckFailed(fault.finding(game)) from None
    record, findings = _play(game, runner)
    told = retell(game, record)
    if save:
        _save(record, save)
    amiss = [each for each in engine_of(runner.rules).findings if not game.accepts(each.code)]
    # The replay meets the same fault, and can say at which move.
    return Demo(seed, tuple(told.story), record, (*errors_in(amiss), *(told.errors or findings)))


def _play(game: Game, runner: Runner) -> tuple[Record, list[Finding]]:
    plan, playout, findings = runner.plan, runner.playout(0), []
    try:
        with guarded(plan.seconds_a_decision) as limit:
            outcome = play_out(playout, runner.rules, KeenBot(BRIEF), limit)
        if outcome.given_up:
            findings.append(Finding("warning", "unfinished-games", f"The bots gave up. {outcome.given_up}"))
    except Fault as fault:
        findings.append(fault.finding(game))
    shuffles, moves = tuple(map(tuple, playout.table.shuffles)), tuple(map(spell, playout.moves))
    return Record(
        game.reference, plan.players, shuffles, moves, plan.edition, rolls=tuple(playout.table.rolls)
    ), findings


def _save(record: Record, path: Path) -> None:
    """Any file but an earlier demo's record is kept among the earlier versions."""
    if path.is_dir():
        raise unusable("cannot-write", "This is a folder. Name a file, such as game.json.", shown(path))
    if Path(record.game).is_absolute():
        record = replace(record, game=relative_name(Path(record.game), path.parent))
    data, old = record.to_text(written_by=_WRITER).encode(), UserFile.read(path)
    if old.data and f'"written_by": "{_WRITER}"'.encode() in old.data[:80] and os.access(path, os.W_OK):
        write_whole(path.resolve(), data)
    else:
        old.replace(data)
