"""From what a JSON or YAML file holds to sheets."""

from collections.abc import Sequence
from functools import partial

from printkit.core.findings import Finding, listing, unusable
from printkit.load.sources.deck_list import pile_named
from printkit.load.sources.nesting import keys_with_cards, records_in, records_under
from printkit.load.sources.values import Entry, Value, as_text
from printkit.load.spreadsheets.sheet import Sheet, Tab
from printkit.load.spreadsheets.tabs import choose_tabs


def sheets_from(content: Value, where: str, wanted: Sequence[str], findings: list[Finding]) -> list[Sheet]:
    """All the cards are read, unless `wanted` chooses among the file's top keys as among sheets."""
    top = content if isinstance(content, Entry) else {}
    lists = {key: top[key] for key in keys_with_cards(top)}
    if wanted or not lists or any(map(_is_grid, lists.values())):
        named = {key: value for key, value in top.items() if not isinstance(value, str)} if wanted else lists
        tabs = (
            Tab(key, False, partial(_fill, cards, key))
            for key, cards in (named or {"cards": content}).items()
        )
        sheets = choose_tabs(tabs, where, wanted, findings)
    else:
        sheets = [Sheet(where, findings)]
        sheets[0].put_records(records_under(lists, where))
        _report_left_out(lists, top, sheets[0])
    if not lists and len(sheets[0].places) == 1 and any(isinstance(value, list) for value in top.values()):
        message = 'The whole file is read as one card. If it holds several, put them in a list under "cards".'
        sheets[0].report(0, "warning", "one-card", message)
    return sheets


def _report_left_out(lists: dict[str, Value], top: dict[str, Value], sheet: Sheet) -> None:
    if others := [
        f"'{key}'" for key, value in top.items() if key not in lists and not isinstance(value, str)
    ]:
        taken = listing([f"'{key}'" for key in lists])
        message = (
            f"Cards come from {taken}, and not from {listing(others, last='or')}. "
            'Choose with --sheet NAME, or sheet = ["One", "Two"] in a game file.'
        )
        sheet.report(0, "note", "other-sheets", message)


def _is_grid(cards: Value) -> bool:
    return isinstance(cards, list) and bool(cards) and all(isinstance(row, list) for row in cards)


def _fill(cards: Value, key: str, sheet: Sheet) -> None:
    if isinstance(cards, str):
        if cards:
            message = 'There is no list of cards here. Write one like [{"name": "Bolt", "count": 2}].'
            raise unusable("unreadable-file", message, sheet.file)
    elif _is_grid(cards):
        for number, row in enumerate(cards, 1):
            for column, cell in enumerate(row):
                sheet.put(number, column, as_text(cell, sheet.place(number)))
    else:
        is_pile = pile_named(key) is not None
        sheet.put_records(
            records_under({key: cards}, sheet.place()) if is_pile else records_in(cards, sheet.place())
        )
