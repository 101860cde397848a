"""Which rows each edition has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from printkit.core.findings import Finding, suggest
from printkit.core.model import Card, Game, Manifest, Setting, slug
from printkit.load.files.section import Section

Editions = Mapping[str, Sequence[Card]]


def editions_of(game: Game) -> Editions:
    return {name: manifest.cards for name, manifest in game.editions.items()}


def manifests_of(editions: Editions, title: str, settings: Mapping[str, Setting]) -> dict[str, Manifest]:
    return {name: Manifest(title, name, settings, tuple(cards)) for name, cards in editions.items()}


def merge_editions(top: Section, own: Sequence[Card] | None, inherited: Editions) -> Editions:
    """The editions, filled from the file's own rows, or else from the base's editions."""
    names = _read_names(top) or list(inherited)
    if own is not None:
        return split(own, names, top.findings)
    editions, previous = {}, next(iter(inherited.values()))
    if len(inherited) == 1 and list(inherited) != names:
        return split(previous, names, top.findings)
    for name in names:
        # A new edition starts as a copy of the one before it.
        editions[name] = previous = inherited.get(name, previous)
    return editions


def all_rows(editions: Editions) -> list[Card]:
    """The rows of every edition, in the card list's order."""
    rows: dict[str, Card] = {}
    for cards in sorted(editions.values(), key=len)[::-1]:
        for card in cards:
            rows.setdefault(card.id, card)
    return list(rows.values())


def mark_first_editions(editions: Editions) -> Editions:
    first = {card.id: name for name, cards in reversed(list(editions.items())) for card in cards}
    return {
        name: [c if c.edition == first[c.id] else replace(c, edition=first[c.id]) for c in cards]
        for name, cards in editions.items()
    }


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


def split(cards: Sequence[Card], names: Sequence[str], findings: list[Finding]) -> Editions:
    """Each card goes into the edition that its cell names, and into those after it."""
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
