"""The rules check, remembered for as long as nothing that it depends on changes."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from printkit.build.resources import Resources
from printkit.core.findings import Finding, errors_in
from printkit.core.model import Game, Manifest
from printkit.core.paths import PACKAGE, is_built_in
from printkit.runtime.cache import digest


def checked_rules(
    game: Game, manifests: Sequence[Manifest], evidence: Path, deep: bool, resources: Resources
) -> list[Finding]:
    if game.rules is None:
        return []
    # A user's rules file may read anything at all, so it is played afresh each time.
    key = is_built_in(game.rules) and digest("rules", _code(), _essence(game), manifests, deep)
    if key and (stored := resources.cache.get(key)):
        return [Finding(**row | {"cards": tuple(row["cards"])}) for row in json.loads(stored)]
    from printkit.checks.rules import check_rules

    findings = check_rules(game, manifests, evidence=evidence, workers=resources.workers, deep=deep)
    if key and not errors_in(findings) and not any(finding.record for finding in findings):
        resources.cache.put(key, json.dumps([finding.to_json() for finding in findings]).encode())
    return findings


def _essence(game: Game) -> object:
    """All but the sets, whose order changes from run to run."""
    return game.name, game.file, game.rules, game.players, game.editions, game.places, game.ranges, Path.cwd()


def _code() -> str:
    return digest(sys.version, *(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))))
