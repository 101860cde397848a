"""The cells that a translator may see: those that players do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from printkit.core.findings import Finding
from printkit.core.model import Game
from printkit.kit.generated import phrases_of
from printkit.kit.prepare import Preparer
from printkit.kit.resources import open_resources
from printkit.load.rows.editions import all_rows, editions_of
from printkit.press.options import Options
from printkit.render.preflight.translation import has_all_words
from printkit.render.published import published
from printkit.render.templating.translated_files import cells_in_text, named_columns

if TYPE_CHECKING:
    from printkit.render.guide.compose import Guide

# These say that something is handed over which its author may want to keep, or is kept back.
_DISCLOSING = (
    "private-notes",
    "unfinished-text",
    "phone-number",
    "local-path",
    "artist-fee",
    "email-address",
    "shared-link",
    "outside-file",
)


def public_headers(game: Game, findings: list[Finding], phrases: list[str]) -> dict[str, set[str]]:
    """Return, by the id of each card in print, the headers of its cells that are published whole.

    `phrases` gets all that is written from the rules.
    """
    named = set(named_columns(game, all_rows(editions_of(game))))
    found: dict[str, set[str]] = {}
    has_texts = game.look.rulebook or game.look.description or game.look.practice
    with open_resources() as resources:
        options = Options(only=("guide",) if has_texts else ("cards",))
        preparer = Preparer(game, options, resources, on_sheets=False)
        for manifest in game.editions.values():
            kit = preparer.prepare(manifest)
            findings += (replace(f, severity="warning") for f in kit.findings if f.code in _DISCLOSING)
            pieces = kit.pieces or []
            if game.has_plain_rules and game.look.rulebook:
                phrases += phrases_of(preparer.generated(manifest.edition))
            text = " ".join(_texts(kit.guide, game)) if kit.guide else ""
            quoted = cells_in_text(game, manifest.cards, text)
            for piece, public in zip(pieces, published(pieces), strict=True):
                card = piece.card
                found.setdefault(card.id, set()).update(
                    header
                    for header in named
                    if (cell := card.fields.get(header))
                    and (shown := cell if (header, cell) in quoted else public.card.fields[header])
                    # A translation is filed under the whole cell, so a part of one is of no use.
                    and (header in card.printed or has_all_words(shown, cell))
                )
    return found


def _texts(guide: "Guide", game: Game) -> Iterator[str]:
    described = (entry.about for entry in guide.catalogue.entries if game.look.description)
    for html in (guide.rules.html, guide.practice.html, *described):
        yield Markup(str(html).replace("<", " <")).striptags()
    yield guide.rules.tagline
