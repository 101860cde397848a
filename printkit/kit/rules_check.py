"""The rules check, remembered for as long as nothing that it depends on changes."""

import json
from collections.abc import Sequence
from pathlib import Path

from printkit.core.findings import Finding, errors_in
from printkit.core.model import Game, Manifest, is_plain_rules
from printkit.core.paths import shown
from printkit.kit.resources import Resources
from printkit.kit.reuse import code_digest
from printkit.runtime.cache import digest


def checked_rules(
    game: Game, manifests: Sequence[Manifest], evidence: Path, deep: bool, resources: Resources
) -> list[Finding]:
    if game.rules is None:
        message = (
            "No rules were checked, since the game has none that printkit can play: nothing shows that it "
            "can be dealt, played or won. To check that, write them in plain words and add "
            "rules = \"rules.txt\" to the game file. 'printkit new DIR --game crazy-eights' writes a game "
            "to start from."
        )
        return [Finding("note", "no-rules", message)]
    # Python rules may read anything at all, so they are played afresh each time.
    is_data = is_plain_rules(game.rules)
    key = is_data and digest(
        "rules", code_digest(), _essence(game), *map(Path.read_bytes, game.rule_files), manifests, deep
    )
    if key and (stored := resources.cache.get(key)):
        return [Finding(**row | {"cards": tuple(row["cards"])}) for row in json.loads(stored)]
    from printkit.checks.rules import check_rules

    findings = check_rules(game, manifests, evidence=evidence, workers=resources.workers, deep=deep)
    if key and not errors_in(findings) and not any(finding.record for finding in findings):
        resources.cache.put(key, json.dumps([finding.to_json() for finding in findings]).encode())
    return findings


def _essence(game: Game) -> object:
    """All but the sets, whose order changes from run to run."""
    lists = game.editions, game.places, game.ranges, game.supplies, game.accepted
    files = (game.file, *game.rule_files)
    return game.name, files, tuple(map(shown, files)), game.players, lists
