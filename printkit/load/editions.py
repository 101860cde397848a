"""Which rows each edition has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from printkit.core.findings import Finding, suggest
from printkit.core.model import Card, Game, Manifest, slug
from printkit.load.section import Section


@dataclass(frozen=True)
class Cards:
    """A game's own card list, before it is split into editions."""

    rows: Sequence[Card]
    quantity_column: str | None


def read_editions(game: Game, top: Section, own: Cards | None) -> Game:
    """Fill the game's editions from its own card list, or else from its base's editions."""
    names = _read_names(top) or list(game.editions) or ["core"]
    settings = game.manifest().settings if game.editions else {}
    if own:
        rows = _split(own.rows, names, top.findings)
        places = {key: place for key, place in game.places.items() if not key.startswith("quantities.")}
        game = replace(
            game, expectations=(), pinned=frozenset(), places=places, quantity_column=own.quantity_column
        )
    elif len(game.editions) == 1 and list(game.editions) != names:
        rows = _split(game.manifest().cards, names, top.findings)
    else:
        rows, previous = {}, game.manifest()
        for name in names:
            # A new edition starts as a copy of the one before it.
            previous = game.editions.get(name, previous)
            rows[name] = list(previous.cards)
    editions = {name: Manifest(game.name, name, settings, ()) for name in names}
    return with_rows(replace(game, editions=editions), rows)


def all_rows(game: Game) -> list[Card]:
    """The rows of every edition, in the card list's order."""
    manifests = sorted(game.editions.values(), key=lambda manifest: len(manifest.cards))
    rows: dict[str, Card] = {}
    for manifest in reversed(manifests):
        for card in manifest.cards:
            rows.setdefault(card.id, card)
    return list(rows.values())


def with_rows(game: Game, rows: Mapping[str, Sequence[Card]]) -> Game:
    """The game with these rows in its editions, each marked with the first edition that has it."""
    first: dict[str, str] = {}
    editions = {}
    for name, manifest in game.editions.items():
        cards = []
        for card in rows[name]:
            edition = first.setdefault(card.id, name)
            cards.append(card if card.edition == edition else replace(card, edition=edition))
        editions[name] = replace(manifest, cards=tuple(cards))
    return replace(game, editions=editions)


def _read_names(top: Section) -> list[str]:
    names = top.texts("editions")
    for name in names:
        if slug(name) != name.casefold():
            message = (
                f"An edition names a kit's folder, so '{name}' will not do. Write '{slug(name, 'core')}'."
            )
            top.report("editions", "bad-edition", message)
            return []
    if len({name.casefold() for name in names}) < len(names):
        top.report("editions", "bad-edition", "An edition is listed twice. List each once.")
        return []
    return names


def _split(cards: Sequence[Card], names: Sequence[str], findings: list[Finding]) -> dict[str, list[Card]]:
    order = {name.casefold(): position for position, name in enumerate(names)}
    rows: dict[str, list[Card]] = {name: [] for name in names}
    unknown: dict[str, Card] = {}
    for card in cards:
        cell = card.cell("edition") if len(names) > 1 else ""
        if cell and cell.casefold() not in order:
            unknown.setdefault(cell, card)
        for name in names[order.get(cell.casefold(), 0) :]:
            rows[name].append(card)
    for cell, card in list(unknown.items())[:10]:
        message = (
            f"Column 'edition' says '{cell}', which is not one of the game's editions. {suggest(cell, names)}"
        )
        findings.append(Finding("error", "unknown-edition", message, card.where, cards=(card.id,)))
    return rows
