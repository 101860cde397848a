"""Match a card list's columns to a look's places, by their headers and by what they hold."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median

from printkit.core.cells import names_its_card
from printkit.core.model import Card, Game
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.load.spreadsheets.header_words import CATEGORY, NUMBER, RANK, TEXT, fold, name_column, words_of
from printkit.render.layouts.colours import colour
from printkit.render.plain_card import back_column

PLACES = ("title", "cost", "type", "picture", "text", "flavour", "figure1", "figure2", "colour", "back")
# By place, its columns. Only the text may have several.
Places = Mapping[str, Sequence[str]]
_COSTS = words_of(
    "cost costs price mana coût prix Kosten Preis coste costo precio prezzo custo preço koszt cena kostnad"
)
_FLAVOURS = words_of(
    "flavour flavor quote lore fluff ambiance citation Zitat ambientación cita citazione cytat żartobliwy"
)
_TYPES = {*CATEGORY, *words_of("race species career role kind suit family tribe Art Rasse raza rodzaj soort")}
_VALUES = {*RANK, *words_of("rank value level")}
_SERIALS = words_of("id lp nr no num number index row ref code")
_NOT_PRINTED = ("id", "kind", "pile", "edition")
_MOST_TEXTS, _LONGEST_TYPE, _MOST_TYPES, _LONGEST_FIGURE, _PROSE = 3, 28, 14, 4, 16


def framing_of(pictures: str) -> str:
    """Return the header of the column that pans and zooms a column of pictures."""
    return f"{pictures} framing"


def printable_columns(game: Game) -> dict[str, list[str]]:
    """Return the filled cells of each column that the plain card would print."""
    rows = [card.printed_cells() for card in game.manifest().cards]
    own = game.manifest().cards[0].fields if rows else ()
    headers = (h for h in own if h != game.quantity_column and h not in map(framing_of, own))
    return {
        header: cells for header in headers if (cells := [row[header] for row in rows if row.get(header)])
    }


def match_places(game: Game, shows_pictures: Callable[[str, str], bool]) -> dict[str, list[str]]:
    """`shows_pictures` says whether a cell under a header names a picture that is there."""
    cards, free = game.manifest().cards, printable_columns(game)
    places: dict[str, list[str]] = {}

    def take(place: str, *tests: Callable[[str, list[str]], object]) -> None:
        """The first column to pass the first test that any does."""
        fitting = (header for test in tests for header, cells in free.items() if test(header, cells))
        if header := next(fitting, ""):
            places.setdefault(place, []).append(header)
            del free[header]

    back, title = back_column(cards), _title_column(cards)
    take("back", lambda header, _: header == back)
    take("picture", lambda header, cells: any(shows_pictures(header, cell) for cell in {*cells}))
    take("colour", lambda _, cells: all(cell.startswith("#") and colour(cell) for cell in cells))
    for header in [
        h for h, cells in free.items() if fold(h) in _NOT_PRINTED or all(map(_is_an_address, cells))
    ]:
        free.pop(header) if header != title else None
    take("title", lambda header, _: header == title)
    take("cost", lambda header, cells: _is_among(header, _COSTS, 2) and _is_short(cells))
    take("flavour", lambda header, _: _is_among(header, _FLAVOURS, 3))
    take(
        "type",
        lambda header, cells: fold(header) in _TYPES and _is_a_label(cells),
        lambda header, cells: _is_among(header, _TYPES, 2) and _is_a_label(cells),
        lambda header, cells: (
            _is_a_label(cells) and len(set(cells)) * 3 <= len(cells) and fold(header) not in TEXT
        ),
    )
    if "cost" not in places:
        take(
            "cost", lambda header, cells: fold(header) in _VALUES and _is_a_figure(header, cells, len(cards))
        )
    for place in ("figure1", "figure2"):
        take(place, lambda header, cells: _is_a_figure(header, cells, len(cards)))
    for _ in range(_MOST_TEXTS):
        take(
            "text",
            lambda header, _: _is_among(header, TEXT, 3) or fold(header).startswith(("ef", "special")),
            lambda _, cells: median(map(len, cells)) > _PROSE and len(set(cells)) > 1,
        )
    order = list(cards[0].fields) if cards else []
    return {place: sorted(headers, key=order.index) for place, headers in places.items()}


def _title_column(cards: Sequence[Card]) -> str:
    headers = tuple(cards[0].fields) if cards else ()
    marked = (h for h in headers if any(names_its_card(card.fields[h]) for card in cards))
    alike = max(headers, key=lambda h: sum(card.fields[h] == card.name for card in cards), default="")
    return next(marked, "") or name_column(headers) or alike


def _is_among(header: str, words: Sequence[str] | set[str] | frozenset[str], most: int) -> bool:
    own = words_of(header.replace("_", " ").replace("-", " "))
    return fold(header) in words or (len(own) <= most and not set(own).isdisjoint(words))


def _is_an_address(cell: str) -> bool:
    return cell.lower().endswith(PICTURE_SUFFIXES) or cell.startswith(("http://", "https://"))


def _is_short(cells: Sequence[str]) -> bool:
    return all(len(cell) <= _LONGEST_FIGURE or "{" in cell for cell in cells)


def _is_a_label(cells: Sequence[str]) -> bool:
    is_worded = not any(NUMBER.fullmatch(cell) for cell in cells)
    return (
        is_worded
        and max(map(len, cells)) <= _LONGEST_TYPE
        and len(set(cells)) <= max(_MOST_TYPES, len(cells) / 4)
    )


def _is_a_figure(header: str, cells: Sequence[str], rows: int) -> bool:
    """Not a serial number, nor a count of copies that was not taken for the quantity."""
    is_serial = (fold(header) in _SERIALS or not fold(header)) and len(set(cells)) == rows
    is_a_count = fold(header).startswith(("ilosc", "dupl", "cop", "count", "freq"))
    is_numbers = 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > len(cells)
    return is_numbers and _is_short(cells) and not (is_serial or is_a_count)
