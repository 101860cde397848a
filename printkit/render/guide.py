"""The card guide: one HTML file that works offline."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from printkit.findings import Finding
from printkit.model import Face, Game, Manifest, Piece
from printkit.render.studio import Studio
from printkit.workers import Workers


@dataclass(frozen=True)
class Guide:
    game: Game
    findings: list[Finding]


def compose_guide(
    game: Game,
    manifest: Manifest,
    pieces: Sequence[Piece],
    rules: str,
    faces: Mapping[str, Face],
    studio: Studio,
) -> Guide:
    """All that can go wrong, and none of the slow work. `rules` is the rulebook's HTML, with `faces` by src."""
    return Guide(game, [])


def write_guide(guide: Guide, path: Path, studio: Studio, workers: Workers) -> None:
    path.write_text("<!DOCTYPE html>", encoding="utf-8")
