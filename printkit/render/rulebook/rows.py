"""Read the rows of a diagram, such as `Your hand: hand 1 -> Your badge: badge`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from html import unescape
from itertools import cycle

from printkit.core.findings import capital, suggest
from printkit.core.language import Language
from printkit.core.model import Card, Game, Manifest, Position
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.render.cards.card_pictures import CardPictures
from printkit.render.cards.sides import design_for
from printkit.render.rulebook.diagram import Group, Item, Row
from printkit.render.templating.card_view import CardView

ARROW = re.compile(r"\s*(?:->|→)\s*")
_MOMENT = re.compile(r"(.*) after (?:move )?(\d{1,4})")
_COPIES = re.compile(r"(\d{1,9}) ?[x×] (.+)")
# Hidden cards beyond this many are drawn as a stack, and no more than _MOST_CARDS of any are drawn.
_MOST_BACKS, _MOST_CARDS = 13, 26
_LEAST_TOKEN, _LARGEST_PIECE = 0.6, 2.0


class Items:
    """Makes the pictures that a diagram is made of."""

    def __init__(self, game: Game, manifest: Manifest, pictures: CardPictures) -> None:
        self._look, self.pictures, self.language = game.look, pictures, game.language
        printed = [card for card in manifest.cards if card.quantity]
        self.deck = [card for card in printed if card.pile == "deck"] or printed

    def face(self, card: Card, side: str = "front") -> Item:
        design, unit = design_for(card, self._look), min(self._look.size)
        width = min(max(design.size.width / unit, _LEAST_TOKEN), _LARGEST_PIECE)
        height = width * design.size.height / design.size.width
        if side == "back" and not (design.back and design.back.name):
            return Item(style="space", width=width, height=height)
        src = self.pictures.picture(CardView(card), side)
        if design.shape != "rectangle":
            return Item(src, card.title, "round" if design.shape == "circle" else "hexagon", width, height)
        if side == "back":
            return Item(src, self.language.say("face-down card"), "back", width, height)
        return Item(src, card.title, "", width, height)

    def named(self, name: str, nth: int = 0, side: str = "front") -> Item:
        return self.face(self.pictures.find(name, nth)[1], side)

    def back(self) -> Item:
        return self.face(self.deck[0], "back")

    def space(self) -> Item:
        width, height = (side / min(self._look.size) for side in self._look.size)
        return Item(style="space", width=width, height=height)


class RowReader:
    """`positions` is empty for a diagram of named cards. A set-up shows only what the first seat sees."""

    def __init__(self, items: Items, positions: Sequence[Position] = (), is_setup: bool = False) -> None:
        self._items, self._positions, self._is_setup = items, positions, is_setup
        self._any = cycle(items.deck)

    def read(self, lines: Sequence[str]) -> list[Row]:
        """Piles lie as at the start until the first arrow, and as at the end after it."""
        last = max(0, len(self._positions) - 1)
        stage, moments = 0, {}
        cells: list[list[tuple[str, str, int, int] | None]] = []
        for line in lines:
            cells.append([])
            for n, part in enumerate(ARROW.split(line)):
                if n:
                    stage += 1
                    cells[-1].append(None)
                for text in filter(None, map(str.strip, part.split("|"))):
                    label, terms = self.split_label(text)
                    moment = last if stage else 0
                    if self._positions and (found := _MOMENT.fullmatch(terms)):
                        terms, moment = found[1], min(int(found[2]), last)
                    moments[stage] = moment
                    cells[-1].append((label, terms, moment, stage))

        def group(label: str, terms: str, moment: int, stage: int) -> Group:
            compared = moments.get(stage - 1, 0) if stage else moments.get(1, last)
            items = [item for term in self.terms(terms) for item in self._read(term, moment, compared)]
            is_private = any(terms in start.private for start in self._positions[:1])
            is_hand = self._is_setup and is_private and len(items) > 1
            return Group(label, items or [self._items.space()], fan=is_hand and items[0].style == "back")

        return [[cell and group(*cell) for cell in row] for row in cells]

    def split_label(self, text: str) -> tuple[str, str]:
        label, colon, terms = text.partition(":")
        if not colon or unescape(text) in self._items.pictures:
            return "", text
        return label.strip(), terms.strip()

    def terms(self, text: str) -> Iterator[str]:
        """A card's own name may hold commas."""
        parts = unescape(text).split(",")
        while parts:
            named = (
                n for n in range(len(parts), 1, -1) if ",".join(parts[:n]).strip() in self._items.pictures
            )
            count = next(named, 1)
            if term := ",".join(parts[:count]).strip():
                yield term
            del parts[:count]

    def _read(self, term: str, moment: int, compared: int, nth: int = 0) -> list[Item]:
        items, piles = self._items, self._positions[moment].piles if self._positions else {}
        if names := [name for name in piles if fnmatchcase(name.casefold(), term.casefold())]:
            slots = [self._pile(name, moment, compared) for name in names]
            return [item for slot in slots for item in slot or [items.space()] * (len(slots) > 1)]
        if term in items.pictures:
            return [items.named(term, nth)]
        if term.startswith("(") and term.endswith(")"):
            return [item._replace(ringed=True) for item in self._read(term[1:-1].strip(), moment, moment)]
        if found := _COPIES.fullmatch(term):
            copies = range(min(int(found[1]), _MOST_CARDS))
            return [item for n in copies for item in self._read(found[2], moment, compared, n)]
        if term.lower().endswith(PICTURE_SUFFIXES):
            return [Item(term, "", "art", 1.5, 1.2)]
        if term.lower().startswith("back of "):
            return [items.named(term[len("back of ") :], side="back")]
        words: dict[str, Callable[[], Item]] = {
            "back": items.back,
            "pile": lambda: items.back()._replace(style="stack") if items.back().src else items.space(),
            "space": items.space,
            "any": lambda: items.face(next(self._any)),
        }
        if term.lower() in words:
            return [words[term.lower()]()]
        raise ValueError(
            f"there is no {'pile or ' if piles else ''}card '{term}' to show. "
            f"{suggest(term, [*piles, *items.pictures.names, *words])} A blank line ends a diagram's rows"
        )

    def _pile(self, name: str, moment: int, compared: int) -> list[Item]:
        """What is not in the pile at the moment that it is compared with is ringed."""
        position, items = self._positions[moment], self._items
        cards = position.piles[name]
        if name in position.tallies:
            return [
                Item(alt=items.language.say(word), style="word", width=0.9, height=0.3)
                for word in cards[:_MOST_CARDS]
            ]
        if cards and (name in position.face_down or (self._is_setup and position.private.get(name, 1) != 1)):
            back = items.named(cards[0], side="back")
            is_stack = len(cards) > (1 if name in position.face_down else _MOST_BACKS)
            return [back._replace(style="stack")] if is_stack and back.src else [back] * len(cards)
        if self._is_setup and len(cards) > _MOST_BACKS and name not in position.private:
            return [items.named(cards[0])._replace(style="stack")]
        staying = Counter(self._positions[compared].piles.get(name, ()))
        seen: Counter[str] = Counter()
        shown = []
        for kind in cards[: 1 if name in position.top_only else _MOST_CARDS]:
            seen[kind] += 1
            is_moved = seen[kind] > staying[kind]
            # A kind may have several faces: the card that moves has the same one in both its piles.
            nth = staying[kind] - seen[kind] if is_moved else seen[kind] - 1
            shown.append(items.named(kind, nth)._replace(ringed=is_moved))
        return shown


def setup_rows(position: Position, language: Language) -> list[str]:
    """The other players at the top, the shared piles in the middle, and the reader at the bottom."""
    own = {f"{name} 1" for name in position.titles}
    filled = [
        name for name, cards in position.piles.items() if cards or name.startswith("discard") or name in own
    ]
    seats: dict[int, list[str]] = {}
    for name in dict.fromkeys(_with_slots(name) for name in filled if name not in position.tallies):
        seats.setdefault(_seat_of(name), []).append(_labelled(name, language, position))
    others = [pile for seat in sorted(seats) if seat > 1 for pile in seats[seat]]
    rows = others[: 3 if len(seats.get(2, ())) < 2 else len(seats[2])], seats.get(0, []), seats.get(1, [])
    return [" | ".join(row[n : n + 4]) for row in rows for n in range(0, len(row), 4)]


def example_rows(before: Position, after: Position, language: Language) -> list[str]:
    """The visible piles that change, before and after."""
    changed = [
        name
        for name, cards in after.piles.items()
        if Counter(cards) != Counter(before.piles.get(name, ())) and name not in after.face_down
    ]
    row = " | ".join(
        _labelled(name, language, after) for name in list(dict.fromkeys(map(_with_slots, changed)))[:3]
    )
    if not row:
        raise ValueError("no visible pile changes in this example. Name the piles to show on the next line")
    return [row, "->", row]


def _with_slots(name: str) -> str:
    return re.sub(r"( \d+) \d+$", r"\1 *", name)


def _seat_of(name: str) -> int:
    found = re.search(r" (\d+)", name)
    return int(found[1]) if found else 0


def _labelled(name: str, language: Language, position: Position) -> str:
    seat, words = _seat_of(name), re.sub(r" [\d* ]+$", "", name).replace("_", " ")
    words = language.say(position.titles.get(words, words))
    if seat > 1:
        label = language.say("Player {seat}’s {pile}", seat=seat, pile=words)
    else:
        label = language.say("Your {pile}", pile=words) if seat else capital(words)
    return f"{label}: {name}"
