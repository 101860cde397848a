"""Find the cards in a JSON or YAML file, however they are grouped: by pile, by suit and rank, or by name."""

import re
from collections.abc import Iterator

from printkit.core.language import known_code
from printkit.load.sources.deck_list import counted_cells, pile_named
from printkit.load.sources.values import Entry, Value, as_text, cells_of
from printkit.load.spreadsheets.header_words import HEADERS, NUMBER, fold, name_column

# A card's place, and its cells by header.
Record = tuple[str, dict[str, str]]
_RANK = re.compile(r"\d\d?|[ajqk]|ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king")
_CARD_LISTS = ("cards", "ranks")
_ABOUT = (
    "meta",
    "metadata",
    "info",
    "settings",
    "config",
    "game",
    "tags",
    "authors",
    "players",
    "order",
    "notes",
)
_SET_ASIDE = ("cut", "removed", "unused", "ideas", "todo")
_ABOUT_THE_FORMAT = ("version", "format", "$schema")
_PARTS_OF_A_CARD = ("front", "back", "top", "bottom", "left", "right", "stats", "yield")


def keys_with_cards(top: dict[str, Value]) -> list[str]:
    """Return the file's top keys that hold cards. There are none if each key is itself a card or a column."""
    keys = [key for key, value in top.items() if _holds_cards(key, value)]
    keys = [key for key in keys if fold(key) not in _SET_ASIDE] or keys
    # Beside "cards", a list such as "players" is something else.
    if any(fold(key) == "cards" for key in keys):
        return [key for key in keys if fold(key) == "cards" or pile_named(key) is not None]
    if not keys or any(pile_named(key) is not None for key in keys):
        return keys
    if all(isinstance(top[key], list) for key in keys):
        # As plain answers stand beside questions that have columns.
        return [
            key
            for key, value in top.items()
            if isinstance(value, list) and (key in keys or fold(key) not in _ABOUT + _SET_ASIDE)
        ]
    # As a joker stands beside the suits.
    return [
        key
        for key, value in top.items()
        if key in keys or (_has_columns(value) and fold(key) not in _ABOUT + _SET_ASIDE)
    ]


def records_under(lists: dict[str, Value], where: str) -> Iterator[Record]:
    for key, value in lists.items():
        if isinstance(value, Entry) and not _holds_cards(key, value):
            yield _named(key, value, "name")
        elif fold(key) == "cards" or (len(lists) == 1 and pile_named(key) is None and not _has_ranks(value)):
            yield from records_in(value, where)
        else:
            yield from _in_group(records_in(value, where), key)


def records_in(value: Value, where: str) -> Iterator[Record]:
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _listed(item, where, number)
    elif isinstance(value, Entry) and (_is_one_card(value) or _inner_list(value)):
        yield from _listed(value, where, 1)
    elif isinstance(value, Entry):
        yield from _keyed(value, where)


def _listed(item: Value, where: str, number: int) -> Iterator[Record]:
    if not isinstance(item, Entry):
        text = as_text(item, where)
        yield f"{where}:{number}", counted_cells(text) or {"name": text}
    elif inner := _inner_list(item):
        # A suit or a set gives its cells to the cards inside it.
        own = dict(cells_of(item, without=inner))
        title = name_column(tuple(own))
        shared = {
            "group" if header == title else header: cell for header, cell in own.items() if header != "id"
        }
        yield from ((place, cells | shared | cells) for place, cells in records_in(item[inner], where))
    else:
        yield item.place, dict(cells_of(item))


def _keyed(cards: Entry, where: str) -> Iterator[Record]:
    """Each key is a card's name or rank, above its cells, its text or its count; or else it names a group."""
    are_counts = all(isinstance(item, str) and NUMBER.fullmatch(item or "1") for item in cards.values())
    label = "rank" if _has_ranks(cards) and not are_counts else "name"
    for typed, item in cards.items():
        key = as_text(typed, cards.place)
        if key in _ABOUT_THE_FORMAT and isinstance(item, str):
            continue
        if (isinstance(item, list) and label == "name") or (isinstance(item, Entry) and _is_group(item)):
            yield from _in_group(records_in(item, where), key)
        elif isinstance(item, Entry):
            yield _named(key, item, label)
        else:
            yield cards.place, {label: key, "quantity" if are_counts else "text": as_text(item, cards.place)}


def _named(key: str, card: Entry, label: str) -> Record:
    cells = dict(cells_of(card))
    return card.place, {"id" if label == "name" and name_column(tuple(cells)) else label: key, **cells}


def _in_group(records: Iterator[Record], key: str) -> Iterator[Record]:
    """Give each record a cell for the key that it stands under."""
    pile = pile_named(key)
    for place, cells in records:
        if pile is not None:
            yield place, cells | ({"pile": pile} if pile else {}) | cells
        elif "rank" in cells and "suit" not in cells:
            name = {} if name_column(tuple(cells)) else {"name": f"{key} {cells['rank']}"}
            yield place, name | {"suit": key} | cells
        else:
            yield place, cells | {"outer group" if "group" in cells else "group": key}


def _holds_cards(key: str, value: Value) -> bool:
    is_named = fold(key) == "cards" or pile_named(key) is not None
    if isinstance(value, list):
        return is_named or any(isinstance(item, Entry) for item in value)
    # A card may be called Commander.
    return isinstance(value, Entry) and (_is_group(value) or (is_named and not _has_columns(value)))


def _inner_list(entry: Entry) -> str | None:
    return next((key for key in entry if fold(key) in _CARD_LISTS and _holds_cards("", entry[key])), None)


def _is_one_card(entry: Entry) -> bool:
    """{"Bolt": 4} and {"Title": {"cost": 1}} are keyed by name, but {"name": "Bolt"} is one card."""
    texts = (value for key, value in entry.items() if fold(key) in HEADERS and isinstance(value, str))
    return any(not NUMBER.fullmatch(text or "1") for text in texts)


def _is_group(entry: Entry) -> bool:
    """Return whether the keys stand for cards or groups of cards, and not for one card's columns."""
    if _has_ranks(entry) or _inner_list(entry):
        return True
    if not entry or any(fold(k) in HEADERS or fold(k) in _PARTS_OF_A_CARD or _is_language(k) for k in entry):
        return False
    return all(_holds_cards("", value) or _has_columns(value) for value in entry.values())


def _has_columns(value: Value) -> bool:
    return isinstance(value, Entry) and any(
        fold(k) in HEADERS and not isinstance(v, Entry) for k, v in value.items()
    )


def _has_ranks(value: Value) -> bool:
    return isinstance(value, Entry) and bool(value) and all(_RANK.fullmatch(key.casefold()) for key in value)


def _is_language(key: str) -> bool:
    return len(key) == 2 and key.islower() and bool(known_code(key))
