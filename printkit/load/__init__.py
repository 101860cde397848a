"""Game files, variants and spreadsheets in; a Game out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from printkit.core.findings import Finding, InputError
from printkit.core.model import Game
from printkit.load.extends import read_lineage
from printkit.load.game import apply_changes, assemble
from printkit.load.game_file import since_card_list
from printkit.load.section import Section

__all__ = ["load_game", "vary"]


def load_game(
    game: str | Path, *, sheet: Sequence[str] = (), quantity: str | None = None, trust: bool = False
) -> Game:
    """Load a built-in game by name, a game file, a folder with a game.toml, or a bare card list.

    `sheet` and `quantity` stand in for the game file's keys of those names. Problems that can be survived
    are in the game's `findings`; InputError is raised only when no deck can be made.
    """
    findings: list[Finding] = []
    try:
        lineage = read_lineage(game, findings)
        for file in since_card_list(lineage):
            file.override(sheet=[sheet] if isinstance(sheet, str) else list(sheet), quantity=quantity)
        return assemble(lineage, trust)
    except InputError as error:
        raise InputError(*dict.fromkeys([*findings, *error.findings])) from None


def vary(
    game: Game,
    settings: Mapping[str, object],
    quantities: Mapping[str, object],
    where: str = "",
    *,
    judge: bool = True,
) -> Game:
    """What a variant file with these [settings] and [quantities] makes of `game`. Problems go into findings.

    With `judge` off, a setting may lie outside its range.
    """
    findings = list(game.findings)
    changes = Section({"settings": settings, "quantities": quantities}, where, findings)
    varied = replace(game, base=game)
    try:
        varied = apply_changes(varied, changes, judge=judge)
    except InputError as error:
        findings.extend(error.findings)
    return replace(varied, findings=tuple(dict.fromkeys(findings)))
