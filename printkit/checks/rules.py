"""Does the game work? First by reasoning, and then by play."""

from collections.abc import Sequence
from pathlib import Path

from printkit.checks.play.audited_game import UNFINISHED, Failure
from printkit.checks.play.batch import SLOW_FAULTS, Batch, Results, play_batch
from printkit.checks.play.evidence import with_record
from printkit.checks.play.findings import LONG_GAME, coverage, failure_findings, long_games
from printkit.checks.play.idle import idle_findings
from printkit.checks.review import review_setups
from printkit.checks.setups import Setup
from printkit.core.findings import Finding, errors_in
from printkit.core.model import Game, Manifest
from printkit.engine.faults import Fault, RulesMistakes
from printkit.engine.interface import engine_of
from printkit.engine.seats import player_counts
from printkit.rules.loading import load_rules, program_of
from printkit.rules.sources import rule_sources
from printkit.runtime.workers import Workers

# For a whole game, shared out evenly among its editions and player counts.
MOVES = 240_000
BATCHES_PER_SETUP = 2
DEEPER = 20
FIRST_MOVES = 500
# A deck above this size takes longer to count, and so gets fewer moves.
LARGE_DECK = 200


def check_rules(
    game: Game, manifests: Sequence[Manifest], *, evidence: Path, workers: Workers, deep: bool = False
) -> list[Finding]:
    """The same findings on every run and machine. Records of faulty games are written in `evidence`.

    Raises InputError if the rules are a user's and the game is not trusted.
    """
    if game.rules is None or not manifests:
        return []
    counts = player_counts(game)
    try:
        rules = load_rules(game)
    except RulesMistakes as unreadable:
        return list(unreadable.findings)
    except Fault as fault:
        unplayed = Failure(fault.code, fault.message, fault.where, manifests[0].edition, counts[0], (), ())
        return [with_record(fault.finding(game), game, unplayed, evidence)]
    findings, unplayable = review_setups(game, rules, manifests)
    program = program_of(game, rule_sources(game)) if game.has_plain_rules else None
    findings[:0] = [each for each in program.findings if not game.accepts(each.code)] if program else ()
    batches = [
        Batch(game, manifest, players, number, _moves_for_a_batch(game, manifest))
        for manifest in manifests
        for players in counts
        if Setup(manifest.edition, players) not in unplayable
        for number in range(1, BATCHES_PER_SETUP * (DEEPER if deep else 1) + 1)
    ]
    if not batches:
        return findings
    try:
        by_setup = _play(batches, workers)
    except Fault as fault:  # Outside any game: the rules file did not load again in a worker.
        return [*findings, fault.finding(game)]
    findings += failure_findings(game, by_setup, evidence)
    if not any(finding.code == LONG_GAME for finding in findings):
        findings += long_games(game, by_setup)
    met = engine_of(rules).met_in_play(sum(by_setup.values(), Results()).activity.reached)
    findings += [each for each in met if not game.accepts(each.code)]
    # Games that a fault cut short show little of what would have taken part.
    if not errors_in(findings):
        findings += idle_findings(game, by_setup, program, findings)
    return [*findings, coverage(game, by_setup, deep)]


def _moves_for_a_batch(game: Game, manifest: Manifest) -> int:
    batches = len(game.editions) * len(player_counts(game)) * BATCHES_PER_SETUP
    return MOVES * LARGE_DECK // max(LARGE_DECK, manifest.total("deck")) // batches


def _play(batches: Sequence[Batch], workers: Workers) -> dict[Setup, Results]:
    # Rules that hang or never end are slow to give up on, so a few games go ahead of the rest.
    first = batches[0]
    first_games = play_batch(Batch(first.game, first.manifest, first.players, 0, FIRST_MOVES))
    by_setup = {Setup(first.manifest.edition, first.players): first_games}
    codes = {failure.code for failure in first_games.failures}
    if codes & SLOW_FAULTS or (UNFINISHED in codes and not first_games.lengths):
        return by_setup
    if UNFINISHED in codes or max(first_games.lengths, default=0) > first.moves:
        batches = [batch for batch in batches if batch.manifest is first.manifest and batch.number == 1]
    for batch, results in zip(batches, workers.map(play_batch, batches, "Playing games"), strict=True):
        setup = Setup(batch.manifest.edition, batch.players)
        by_setup[setup] = by_setup.get(setup, Results()) + results
    return by_setup
