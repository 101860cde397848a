"""The terms of the fonts and icons that printkit supplied for a game's cards."""

from pathlib import Path

from printkit.core.model import Game
from printkit.render.layouts.fonts import licences_in
from printkit.render.templating.translated_files import template_texts

ICON_TERMS = "icons/Phosphor-LICENSE.txt"


def supplied_terms(game: Game) -> list[Path]:
    fonts = licences_in(" ".join(template_texts(game)))
    icons = [
        path for folder in game.folders if (path := folder / ICON_TERMS).is_file() and not path.is_symlink()
    ]
    return [*fonts, *icons[:1]]


def credits_text(game: Game) -> bytes:
    """Blank if there is nothing to credit."""
    parts = (
        f"{path.stem.rpartition('-')[0]} ({'icons' if path.parent.name == 'icons' else 'font'})\n\n"
        + path.read_text("utf-8", errors="replace").strip()
        for path in supplied_terms(game)
    )
    return f"\n\n{'=' * 78}\n\n".join(parts).replace("\n", "\r\n").encode()
