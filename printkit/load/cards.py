"""A game's card list, as cards."""

from collections.abc import Sequence

from printkit.core.findings import Finding, InputError, listing, suggest, unusable
from printkit.core.model import PILES, Card, Game
from printkit.load.card_ids import name_of, unique_ids
from printkit.load.editions import Cards
from printkit.load.game_file import GameFile, since_card_list
from printkit.load.merge_cards import inherit_rows
from printkit.load.spreadsheets import Entry, read_card_list


def read_cards(game: Game, lineage: Sequence[GameFile]) -> Cards | None:
    """The last file's own cards; None if it leaves its base's as they are."""
    file, findings = lineage[-1], lineage[-1].top.findings
    if game.base and not any(key in file.top.values for key in ("cards", "sheet", "quantity")):
        return None
    # A variant may choose another sheet or column of the list that it inherits.
    sharers = since_card_list(lineage)
    owner, heirs = sharers[0], [heir.top for heir in reversed(sharers)]
    path = file.path if file.bare else owner.own_path("cards", None)
    if path is None:
        if owner.top.values.get("cards", "") != "" and any(f.severity == "error" for f in findings):
            raise InputError
        message = (
            'The game has no card list. Add cards = "cards.csv", or extends = "<another game>", at the top.'
        )
        raise unusable("no-cards", message, owner.top.place("cards"))
    sheets = next((top.texts("sheet") for top in heirs if "sheet" in top.values), [])
    quantity = next((top.text("quantity") for top in heirs if "quantity" in top.values), None)
    card_list = read_card_list(path, sheets, quantity, findings)
    # Which column printkit's own list uses is no news to anyone.
    if file.built_in:
        findings[:] = [f for f in findings if (f.severity, f.code) != ("note", "quantity-column")]
    ids = unique_ids(card_list.entries, card_list.quantity_column, findings)
    if game.base:
        entries = inherit_rows(card_list, ids, game.base, file.top)
    else:
        entries = dict(zip(ids, card_list.entries, strict=True))
    rows = [_card(entry, card_id) for card_id, entry in entries.items()]
    _check_piles(rows, game.rules is not None, findings)
    return Cards(rows, card_list.quantity_column)


def _card(entry: Entry, card_id: str) -> Card:
    pile = entry.cell("pile").casefold()
    return Card(
        id=card_id,
        kind=entry.cell("kind") or card_id,
        pile=pile if pile in PILES else "deck",
        quantity=entry.quantity,
        fields=entry.cells,
        name=name_of(entry) or card_id,
        where=entry.where,
    )


def _check_piles(rows: Sequence[Card], has_rules: bool, findings: list[Finding]) -> None:
    unknown: dict[str, Card] = {}
    for card in rows:
        if card.cell("pile").casefold() not in ("", *PILES):
            unknown.setdefault(card.cell("pile"), card)
    if has_rules:
        for pile, card in list(unknown.items())[:10]:
            message = f"Column 'pile' says '{pile}', which is not a pile. {suggest(pile, PILES)}"
            findings.append(Finding("error", "unknown-pile", message, card.where, cards=(card.id,)))
    elif unknown:
        piles = listing([f"'{pile}'" for pile in unknown], last="or")
        message = f"Cards whose pile is {piles} count as the deck. The piles are {listing(PILES)}."
        findings.append(Finding("note", "unknown-pile", message, next(iter(unknown.values())).where))
