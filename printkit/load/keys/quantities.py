"""[quantities]: a kind's new total, spread evenly over its rows."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from printkit.core.findings import listing
from printkit.core.grouping import grouped
from printkit.core.model import Card, slug
from printkit.load.files.section import Section
from printkit.load.rows.cards import shares
from printkit.load.rows.editions import Editions, all_rows

# A kind's total, by edition and kind.
Totals = dict[tuple[str, str], int]


def read_quantities(
    top: Section, editions: Editions, settings: Collection[str]
) -> tuple[Totals, dict[str, str]]:
    """The totals, and the place at which each kind's is set."""
    table = top.table("quantities")
    kinds = dict.fromkeys(card.kind for card in all_rows(editions))
    nested = [key for key, value in table.values.items() if isinstance(value, Mapping)]
    general = replace(table, values={key: value for key, value in table.values.items() if key not in nested})
    # One edition's table comes last, so that it wins.
    scopes = [(general, list(editions))]
    for name in nested:
        if name in editions:
            scopes.append((table.table(name), [name]))
        else:
            table.unknown(name, "edition", editions)
    totals: Totals = {}
    places = {}
    for section, names in scopes:
        for key in section.values:
            if key in settings and key not in kinds:
                section.report(key, "unknown-kind", f"'{key}' is a setting. Put it below [settings].")
                continue
            kind = read_kind(section, key, kinds)
            total = section.count(key)
            if kind is not None and total is not None:
                totals.update({(name, kind): total for name in names})
                places[f"quantities.{kind}"] = section.place(key)
                if total and section is general:
                    _note_added_kind(editions, section, key, kind)
    return totals, places


def read_kind(section: Section, key: str, kinds: Collection[str]) -> str | None:
    """The kind that a key means: "Old Boot" will do for old-boot."""
    if key in kinds:
        return key
    alike = [kind for kind in kinds if slug(kind, kind) == slug(key, key)]
    if len(alike) == 1:
        return alike[0]
    section.unknown(key, "kind", kinds)
    return None


def set_totals(editions: Editions, totals: Totals, column: str | None) -> Editions:
    if not totals:
        return editions
    every_row = all_rows(editions)
    of_kind = grouped(every_row, lambda card: card.kind)
    rows = {name: {card.id: card for card in cards} for name, cards in editions.items()}
    for (edition, kind), total in totals.items():
        present = [rows[edition][card.id] for card in of_kind[kind] if card.id in rows[edition]]
        cards = present or (of_kind[kind] if total else [])
        for card, share in zip(cards, shares(total, len(cards)), strict=True):
            rows[edition][card.id] = _with_quantity(card, share, column)
    return {name: [by_id[card.id] for card in every_row if card.id in by_id] for name, by_id in rows.items()}


def _with_quantity(card: Card, quantity: int, column: str | None) -> Card:
    if quantity == card.quantity:
        return card
    fields = {**card.fields, column: str(quantity)} if column else card.fields
    return replace(card, quantity=quantity, fields=fields)


def _note_added_kind(editions: Editions, section: Section, key: str, kind: str) -> None:
    having = [name for name, cards in editions.items() if any(card.kind == kind for card in cards)]
    if lacking := [name for name in editions if name not in having]:
        message = (
            f"This adds '{kind}' to the {listing(lacking)} edition too. "
            f"To change only {having[0]}, put the line below [quantities.{having[0]}]."
        )
        section.report(key, "added-to-edition", message, "note")
