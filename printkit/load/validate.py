"""Step 4, validate: judge the finished game. A variant is judged afresh, and inherits none of this."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from printkit.core.cells import is_private
from printkit.core.encoding import read_text
from printkit.core.findings import Finding, InputError, Severity, listing
from printkit.core.limits import MOST_CARDS
from printkit.core.model import PILES, Card, Game
from printkit.core.paths import built_in_games, is_built_in
from printkit.load.keys.supplies import needs
from printkit.load.rows.cut_cards import cut_cards
from printkit.load.rows.editions import all_rows, editions_of
from printkit.load.spreadsheets.quantity import asks_about_a_rank

_MOST_TYPES = 24


def validate(game: Game) -> Game:
    """The game with its `findings`. Raises InputError if it has too many cards to work with."""
    findings = dict.fromkeys(
        [
            *_file_findings(game),
            *_own_piles(game),
            *_private_columns(game),
            *cut_cards(game),
            *_mixed_case(game),
            *_short_supplies(game),
        ]
    )
    for manifest in game.editions.values():
        if manifest.total() > MOST_CARDS:
            largest = max(manifest.cards, key=lambda card: card.quantity)
            message = (
                f"The game has {manifest.total():,} cards, and the limit is {MOST_CARDS:,}. "
                f"Lower the quantities: the largest is {largest.quantity:,}, of '{largest.name}'."
            )
            place = game.places.get(f"quantities.{largest.kind}", largest.where)
            raise InputError(*findings, Finding("error", "over-limit", message, place))
    return replace(game, findings=tuple(findings))


def _file_findings(game: Game) -> Iterator[Finding]:
    """A list is read before its rules are known, and they may answer its question."""

    def rules() -> str:
        return "\n".join(read_text(path) for path in game.rule_files if path.is_file())

    headers = [header for m in game.editions.values() for card in m.cards[:1] for header in card.fields]
    return (finding for finding in game.file_findings if not asks_about_a_rank(finding, headers, rules))


def _short_supplies(game: Game) -> Iterator[Finding]:
    for edition, manifest in game.editions.items():
        for kind, needed in needs(game).items():
            if (edition, kind) in game.pinned and (held := manifest.quantities().get(kind, needed)) < needed:
                message = (
                    f"'{kind}' is {held}, but play may need {needed:,} ({' * '.join(game.supplies[kind])}). "
                    "Raise it, or take the line out so that it follows the settings."
                )
                yield Finding("warning", "short-supply", message, game.places[f"quantities.{kind}"])


def _private_columns(game: Game) -> Iterator[Finding]:
    """The plain card prints every other cell, so it might surprise that it leaves these off."""
    if any(design.front and not design.where for design in game.look.designs):
        return
    places: dict[str, str] = {}
    for card in all_rows(editions_of(game)):
        for header, cell in card.fields.items():
            if is_private(cell) and header != game.quantity_column:
                places.setdefault(f"'{header}'", card.where)
    if places:
        message = (
            f"Notes and hidden columns are left off the cards: {listing(list(places))}. "
            "To print one, show it and give it another header, or name it in a template."
        )
        yield Finding("note", "private-columns", message, next(iter(places.values())))


def _mixed_case(game: Game) -> Iterator[Finding]:
    """A template's test for "Unit" misses "unit", which the rules and the rulebook count as one."""
    if not any(design.front for design in game.look.designs):
        return
    cards = all_rows(editions_of(game))
    for header in cards[0].fields:
        uses = Counter(card.fields[header] for card in cards)
        usual = {
            cell.casefold(): cell
            for cell, count in reversed(uses.most_common())
            if count > 1 and len(cell) > 2
        }
        odd = (card for card in cards if usual.get((cell := card.fields[header]).casefold(), cell) != cell)
        if len(uses) <= _MOST_TYPES and (card := next(odd, None)):
            cell = card.fields[header]
            message = (
                f"'{cell}' under '{header}' is '{usual[cell.casefold()]}' in other rows. Spell them alike."
            )
            yield Finding("warning", "mixed-case", message, card.where, cards=(card.id,))


def _is_a_built_in_games(rules: Path) -> bool:
    return is_built_in(rules) and rules.parent.name in built_in_games()


def _own_piles(game: Game) -> Iterator[Finding]:
    """A pile may have any name, but one that is nearly a usual name is more likely a typing mistake."""
    first: dict[str, Card] = {}
    for card in all_rows(editions_of(game)):
        if card.pile not in PILES:
            first.setdefault(card.pile, card)
    for card in list(first.values())[:10]:
        message = f"'{card.cell('pile')}' is taken as a pile of its own, apart from the deck."
        severity: Severity = "note"
        if meant := get_close_matches(card.pile, PILES, 1, 0.75):
            message, severity = f"{message} Did you mean '{meant[0]}'?", "error" if game.rules else "warning"
        elif game.rules and (_is_a_built_in_games(game.rules) or not game.has_plain_rules):
            message += " It is printed, but the rules deal only from the deck and the supply."
            severity = "warning"
        yield Finding(severity, "unknown-pile", message, card.where, cards=(card.id,))
