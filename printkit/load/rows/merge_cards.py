"""A game's own card list over its base's, so that the base's rules and templates find what they need."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from printkit.core.findings import Finding, listing
from printkit.core.grouping import grouped
from printkit.core.model import Card, Game
from printkit.load.files.game_file import GameFile
from printkit.load.files.section import Section
from printkit.load.rows.card_ids import unique_ids
from printkit.load.rows.cards import NONE, make_card, name_from_kind, report_blank_quantities, shares
from printkit.load.rows.editions import all_rows, editions_of
from printkit.load.spreadsheets import CardList, Row
from printkit.load.spreadsheets.header_words import name_column


class _Match(NamedTuple):
    id: str
    row: Row
    # The base's card that gives the cells that the list lacks.
    model: Card | None
    # Whether the row is that very card, and not a new one of its kind.
    same: bool


def merge_cards(own: CardList, base: Game | None, file: GameFile) -> list[Card]:
    findings = file.top.findings
    if not file.built_in:
        findings.extend(own.notes)
    report_blank_quantities(own.rows, own.quantity_column, findings)
    ids = unique_ids(own.rows, own.quantity_column, findings)
    if base and own.rows:
        return _inherit(own, ids, base, file.top)
    return [make_card(i, row.cells, row.quantity, row.where) for i, row in zip(ids, own.rows, strict=True)]


def _inherit(own: CardList, ids: Sequence[str], base: Game, top: Section) -> list[Card]:
    """The own rows with the columns that they lack, then the base's pieces that they leave out."""
    base_rows = all_rows(editions_of(base))
    present = {column.casefold() for column in own.columns}
    lacking = [c for c in base_rows[0].fields if c.casefold() not in present and c != base.quantity_column]
    matches = list(_spread(_match(own, ids, base_rows), own, base_rows))
    cards = _complete(_keep_blank_cells(matches, own, base, top), own, lacking, base_rows)
    own_names = name_column(own.columns) and name_column(tuple(lacking))
    if borrowed := [column for column in lacking if column.casefold() != "id" and column != own_names]:
        message = f"The list lacks {listing(borrowed, most=10)}, so those cells come from {base.name}."
        if new := dict.fromkeys(cards[match.id].kind for match in matches if not match.model):
            message += f" It has none for {listing(list(new))}; add columns to give them."
        top.report("cards", "inherited-columns", message, "note")
    mentioned = {card.kind for card in cards.values()}
    pieces = [c for c in base_rows if c.pile != "deck" and c.kind not in mentioned and c.id not in cards]
    if pieces:
        message = (
            f"The list does not mention {listing(list(dict.fromkeys(card.kind for card in pieces)))}, "
            f"so that much comes from {base.name}. To do without one, give it a row with quantity 0."
        )
        top.report("cards", "inherited-pieces", message, "note")
    for card in pieces:
        known = {name_column(own.columns): card.name, own.quantity_column: str(card.quantity)}
        cells = {column: known.get(column, card.value(column)) for column in (*own.columns, *lacking)}
        cards[card.id] = replace(card, fields=cells)
    return list(cards.values())


def _match(own: CardList, ids: Sequence[str], base_rows: Sequence[Card]) -> list[_Match]:
    """Each own row with the base's row that has its id, or else its name, or else the first of its kind."""
    by_id = {card.id.casefold(): card for card in base_rows}
    by_name = {card.name.casefold(): card for card in reversed(base_rows)}
    by_kind = {card.kind.casefold(): card for card in reversed(base_rows)}
    name = name_column(own.columns)
    matches = []
    for row, card_id in zip(own.rows, ids, strict=True):
        kind = row.cell("kind").casefold()
        # A name, or an id made from one, says nothing of a row that the list puts in another kind.
        alike = (by_id.get(card_id.casefold()), by_name.get(row.cells[name].casefold()) if name else None)
        same_name = next((card for card in alike if card and kind in ("", card.kind.casefold())), None)
        same = by_id.get(row.cell("id").casefold()) or same_name
        model = same or by_kind.get(kind or card_id)
        matches.append(_Match(card_id, row, model, bool(same) or not (name and row.cells[name])))
    return matches


def _spread(matches: Sequence[_Match], own: CardList, base_rows: Sequence[Card]) -> Iterator[_Match]:
    """A kind's only row, if it tells none of the base's rows of that kind apart, stands for them all."""
    families = grouped(base_rows, lambda card: card.kind)
    uses = Counter(match.model.kind for match in matches if match.model)
    taken = {match.id for match in matches}
    name = name_column(own.columns)
    for match in matches:
        row, model = match.row, match.model
        columns = [column for column, text in row.cells.items() if text and column != own.quantity_column]
        family = families[model.kind] if model and uses[model.kind] == 1 else []
        alike = len({tuple(card.value(column) for column in columns) for card in family}) == 1
        if len(family) < 2 or not alike or name in columns or taken & {c.id for c in family}:
            yield match
            continue
        for card, share in zip(family, shares(row.quantity, len(family)), strict=True):
            cells = {c: str(share) if c == own.quantity_column else t for c, t in row.cells.items()}
            yield _Match(card.id, Row(cells, share, row.where), card, True)


def _keep_blank_cells(matches: Sequence[_Match], own: CardList, base: Game, top: Section) -> list[_Match]:
    """A blank cell keeps the base's text, except under `pile` and `edition`, where blank has a meaning."""
    name = name_column(own.columns)
    kept: dict[str, str] = {}
    moved: dict[str, str] = {}
    filled = []
    for match in matches:
        cells = {c: "" if text.casefold() == NONE else text for c, text in match.row.cells.items()}
        for column, text in match.row.cells.items():
            word, model = column.casefold(), match.model
            if text or not (model and match.same) or column == own.quantity_column or word == "id":
                continue
            if word in ("pile", "edition"):
                if model.cell(column).casefold() not in ("", "deck", next(iter(base.editions)).casefold()):
                    moved[match.row.where] = model.name
            elif inherited := model.name if column == name else model.cell(column):
                cells[column] = inherited
                kept.setdefault(column, match.row.where)
        filled.append(match._replace(row=match.row._replace(cells=cells)))
    if kept:
        message = (
            f"Blank cells under {listing(list(kept))} keep what {base.name} has. Write {NONE} to clear one."
        )
        top.findings.append(Finding("note", "inherited-cells", message, next(iter(kept.values()))))
    if moved:
        rows = listing([f"{name} ({where})" for where, name in moved.items()])
        message = (
            f"A blank pile means the deck, and a blank edition the first, so {base.name}'s are not kept "
            f"for {rows}. Fill those cells in."
        )
        top.findings.append(Finding("warning", "blank-cell", message, next(iter(moved))))
    return filled


def _complete(
    matches: Sequence[_Match], own: CardList, lacking: Sequence[str], base_rows: Sequence[Card]
) -> dict[str, Card]:
    own_name, base_name = name_column(own.columns), name_column(tuple(base_rows[0].fields))
    kinds = {card.kind.casefold(): card.kind for card in base_rows}
    cards = {}
    for card_id, row, model, _ in matches:
        cells = {c: kinds.get(t.casefold(), t) if c.casefold() == "kind" else t for c, t in row.cells.items()}
        for column in lacking:
            if column.casefold() == "id":
                cells[column] = card_id
            elif column == base_name and own_name:
                cells[column] = row.cells[own_name]
            elif model:
                cells[column] = model.cell(column)
            elif column == base_name:
                cells[column] = name_from_kind(row.cell("kind") or card_id)
            else:
                cells[column] = ""
        cards[card_id] = make_card(card_id, cells, row.quantity, row.where)
    return cards
