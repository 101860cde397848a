"""Step 4, validate: judge the finished game. A variant is judged afresh, and inherits none of this."""

from collections.abc import Iterator
from dataclasses import replace

from printkit.core.findings import Finding, InputError, listing, suggest
from printkit.core.limits import MOST_CARDS
from printkit.core.model import PILES, Card, Game
from printkit.load.editions import all_rows, editions_of
from printkit.load.supplies import needs


def validate(game: Game) -> Game:
    """The game with its `findings`. Raises InputError if it has too many cards to work with."""
    findings = dict.fromkeys([*game.file_findings, *_unknown_piles(game), *_short_supplies(game)])
    if too_many := next(_too_many_cards(game), None):
        raise InputError(*findings, too_many)
    return replace(game, findings=tuple(findings))


def _too_many_cards(game: Game) -> Iterator[Finding]:
    for manifest in game.editions.values():
        if manifest.total() > MOST_CARDS:
            largest = max(manifest.cards, key=lambda card: card.quantity)
            message = (
                f"The game has {manifest.total():,} cards, and the limit is {MOST_CARDS:,}. "
                f"Lower the quantities: the largest is {largest.quantity:,}, of '{largest.name}'."
            )
            place = game.places.get(f"quantities.{largest.kind}", largest.where)
            yield Finding("error", "over-limit", message, place)


def _short_supplies(game: Game) -> Iterator[Finding]:
    for edition, manifest in game.editions.items():
        for kind, needed in needs(game.supplies, manifest.settings, game.players).items():
            if (edition, kind) in game.pinned and (held := manifest.quantities().get(kind, needed)) < needed:
                message = (
                    f"'{kind}' is {held}, but play may need {needed:,} ({' * '.join(game.supplies[kind])}). "
                    "Raise it, or take the line out so that it follows the settings."
                )
                yield Finding("warning", "short-supply", message, game.places[f"quantities.{kind}"])


def _unknown_piles(game: Game) -> Iterator[Finding]:
    unknown: dict[str, Card] = {}
    for card in all_rows(editions_of(game)):
        if card.cell("pile").casefold() not in ("", *PILES):
            unknown.setdefault(card.cell("pile"), card)
    if game.rules:
        for pile, card in list(unknown.items())[:10]:
            message = f"Column 'pile' says '{pile}', which is not a pile. {suggest(pile, PILES)}"
            yield Finding("error", "unknown-pile", message, card.where, cards=(card.id,))
    elif unknown:
        piles = listing([f"'{pile}'" for pile in unknown], last="or")
        message = f"Cards whose pile is {piles} count as the deck. The piles are {listing(PILES)}."
        yield Finding("note", "unknown-pile", message, next(iter(unknown.values())).where)
