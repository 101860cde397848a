"""Does the game work? First by reasoning, and then by play."""

from collections.abc import Sequence
from pathlib import Path

from printkit.checks.play.audited_game import UNFINISHED, Mishap
from printkit.checks.play.batch import Batch, Tally, play_batch
from printkit.checks.play.evidence import with_record
from printkit.checks.play.findings import coverage, marathons, verdicts
from printkit.checks.review import reason
from printkit.checks.setups import Setup
from printkit.core.findings import Finding
from printkit.core.model import Game, Manifest
from printkit.engine.faults import Fault, Unreadable
from printkit.engine.language.running.game import PlainRules
from printkit.engine.loader import load_rules
from printkit.engine.playout import has_keen_bot
from printkit.engine.seats import player_counts
from printkit.runtime.workers import Workers

# For a whole game, shared out evenly among its editions and player counts.
MOVES = 240_000
BATCHES_PER_SETUP = 2
DEEPER = 20
SCOUTING_MOVES = 500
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
    except Unreadable as unreadable:
        return list(unreadable.findings)
    except Fault as fault:
        unplayed = Mishap(fault.code, fault.message, fault.where, manifests[0].edition, counts[0], (), ())
        return [with_record(fault.finding(game), game, unplayed, evidence)]
    findings, hopeless = reason(game, rules, manifests)
    findings[:0] = rules.program.findings if issubclass(rules, PlainRules) else ()
    batches = [
        Batch(game, manifest, players, number, _moves_for_a_batch(game, manifest))
        for manifest in manifests
        for players in counts
        if Setup(manifest.edition, players) not in hopeless
        for number in range(1, BATCHES_PER_SETUP * (DEEPER if deep else 1) + 1)
    ]
    if not batches:
        return findings
    try:
        tallies = _play(batches, workers)
    except Fault as fault:  # Outside any game: the rules file did not load again in a worker.
        return [*findings, fault.finding(game)]
    findings += verdicts(game, tallies, evidence)
    if has_keen_bot(rules):
        findings += marathons(game, tallies)
    return [*findings, coverage(game, tallies, deep)]


def _moves_for_a_batch(game: Game, manifest: Manifest) -> int:
    batches = len(game.editions) * len(player_counts(game)) * BATCHES_PER_SETUP
    return MOVES * LARGE_DECK // max(LARGE_DECK, manifest.total("deck")) // batches


def _play(batches: Sequence[Batch], workers: Workers) -> dict[Setup, Tally]:
    # Rules that hang or never end are slow to give up on, so a few games go ahead of the rest.
    first = batches[0]
    scouted = play_batch(Batch(first.game, first.manifest, first.players, 0, SCOUTING_MOVES))
    tallies = {Setup(first.manifest.edition, first.players): scouted}
    codes = {mishap.code for mishap in scouted.mishaps}
    if "rules-hang" in codes:
        return tallies
    if UNFINISHED in codes or max(scouted.lengths, default=0) > first.moves:
        batches = [batch for batch in batches if batch.manifest is first.manifest and batch.number == 1]
    for batch, tally in zip(batches, workers.map(play_batch, batches, "Playing games"), strict=True):
        setup = Setup(batch.manifest.edition, batch.players)
        tallies[setup] = tallies.get(setup, Tally()) + tally
    return tallies
