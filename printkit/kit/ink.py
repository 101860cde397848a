"""Whether --ink-saver changes anything."""

from dataclasses import replace

from printkit.core.findings import Finding
from printkit.core.model import Game, Manifest
from printkit.render.cards.faces import render_deck
from printkit.render.context import RenderContext
from printkit.runtime.workers import Workers


def check_ink_saver(
    game: Game, manifest: Manifest, context: RenderContext, workers: Workers
) -> list[Finding]:
    """Draws fronts with and without it. The first card usually settles the matter."""
    first = replace(manifest, cards=tuple(card for card in manifest.cards if card.quantity)[:1])
    for some in (first, manifest):
        saving, full = (
            [piece.front.look for piece in render_deck(game, some, way, workers).pieces]
            for way in (context, replace(context, ink_saver=False))
        )
        if saving != full:
            return []
    message = (
        "The fronts have no ink-saving look, so they print in full ink. Give them one in the style sheet, "
        "like .ink-saver .bleed { background: white }, or leave pictures out with {% if not ink_saver %}. "
        "For finished pictures, use the printer's draft or grey mode."
    )
    return [Finding("warning", "no-ink-saver", message, "--ink-saver")]
