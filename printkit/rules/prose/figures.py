"""The numbers in a tree, each under what it is the number of, so that two trees can be compared."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.rules.prose.edition import Edition
from printkit.rules.prose.simplify import simplified
from printkit.rules.prose.text import Passage
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import Effect, Section
from printkit.rules.tree.nodes import Node, find, walk

_SET_UP = re.compile(
    r"(?i)set.?up|setting up|getting (?:started|ready)|prepar|before you (?:start|begin|play)"
)
_STARTING = re.compile(r"(?i)\b(?:shuffle|deal|start|begin|everyone|e(?:ach|very) player)")
_TURN = re.compile(r"(?i)\bturns?\b")
_DEALT, _DRAWN = ("deal", "hand"), ("draw",)
_MOST_CHANGES = 6
_BY_FORMULA = "the score"


class Figure(NamedTuple):
    """`about` is like ("gain", "coins"). A `number` of None varies in play, and so may be any."""

    about: tuple[str, ...]
    number: int | None
    place: str = ""
    # As the rules put it, where "more than 4" is kept as "at least 5".
    shown: int | None = None
    is_price: bool = False


def figures_in(tree: object, edition: Edition, is_claim: bool = False) -> Iterator[Figure]:
    """A claim is put under its narrowest heading only, and a rule under each that it falls under."""
    place = ""
    for node in walk(tree):
        place = node.place or place
        for about, amount in _amounts(node, is_claim):
            number = edition.number(amount)
            yield Figure(about, number, place, number, getattr(node, "verb", "") == "pay")
        if isinstance(node, v.Compare) and (about := _measured(node.left)):
            shown = edition.number(node.right)
            least = shown if shown is None else shown + (node.sign in (">", "<="))
            # Whether there is any at all is no number of the game's.
            if least is None or least > 1:
                yield Figure(about, least, place, shown)
                yield from () if is_claim else [Figure(about, shown, place, shown)]


def _amounts(node: Node, is_claim: bool) -> Iterator[tuple[tuple[str, ...], Node | None]]:
    match node:
        case st.Deal(count=v.Arithmetic(sign="-", left=size, right=v.Count())):
            name = getattr(node.target, "name", "")
            yield ("deal", name) if name != "hand" else ("hand size",), size
            yield from () if is_claim or name != "hand" else [(_DRAWN, None)]
        case st.Deal():
            name = getattr(node.target, "name", "")
            yield _DRAWN if node.actor and name == "hand" else ("deal", name), node.count
            yield from () if is_claim or name != "hand" else [(("hand size",), node.count)]
        case st.DrawByRule():
            yield _DRAWN, node.count
        case st.Move(cards=st.Some(count=v.Arithmetic(sign="-", left=v.Count(), right=limit))):
            yield ("held", "hand"), limit
            yield from () if is_claim else [((node.verb,), None)]
        case st.Move(verb="discard" | "pass" | "keep"):
            count = (
                node.cards.count
                if isinstance(node.cards, st.Some)
                else v.ONE
                if isinstance(node.cards, v.Card)
                else None
            )
            yield (node.verb,), count
        case st.Move(cards=st.Some(selection=v.Selection(where=v.Where(test=v.IsA() as sort))) as some):
            yield ("cards", sort.word), some.count
        case st.PassCards():
            yield ("pass",), node.count
        case st.Roll():
            yield ("roll",), node.count
            yield from [(("sides",), node.sides)] * (not is_claim or node.sides != v.Whole(6))
        case st.Change(store=v.Stored() | v.Score()):
            yield from _changes("gain" if node.verb == "gain" else "lose", node.store, node.amount, is_claim)
        case st.Transfer() if is_claim:
            yield from _changes(node.verb, node.source, node.amount, is_claim)
        case st.Transfer():
            yield from _changes(node.verb, node.source, node.amount, is_claim)
            yield from _changes("lose", node.source, node.amount, is_claim)
            yield from _changes("gain", node.target, node.amount, is_claim)


def _changes(
    verb: str, store: Node, amount: Node, is_claim: bool
) -> Iterator[tuple[tuple[str, ...], Node | None]]:
    about = verb, getattr(store, "name", "points")
    match amount:
        case v.Count() as many:
            times: Node = v.ONE
        case v.Arithmetic(sign="*", left=times, right=v.Count() as many):
            pass
        case _:
            yield about, amount
            return
    yield (*about, *(each.word for each in find(v.IsA, many)), "each"), times
    yield from () if is_claim else [(about, None)]


def _measured(number: Node) -> tuple[str, ...]:
    match number:
        case v.Score():
            return "reach", "points"
        case v.LastRoll() | v.Dice(how="sum"):
            return "reach", "roll"
        case v.Stored() | v.Formula() | v.Count(things=v.WordList()):
            return "reach", getattr(number, "things", number).name  # type: ignore[union-attr]
        case v.Count(things=v.Selection(source=v.NamedPile() as pile) as cards):
            return "held", pile.name, *(each.word for each in find(v.IsA, cards))
    return ()


def _starts(name: str, start: int | None, changes: Sequence[Figure]) -> Iterator[Figure]:
    """Yield what a player may have once set-up has changed a counter. Any step may pass them by."""
    totals = {start}
    for change in changes[:_MOST_CHANGES]:
        step = change.number and (change.number if change.about[0] == "gain" else -change.number)
        totals |= {None if total is None or step is None else total + step for total in totals}
    if changes[_MOST_CHANGES:]:
        totals.add(None)
    for total in sorted(totals - {0}, key=lambda each: each or 0):
        yield Figure(("start", name), total, changes[0].place, total)


class Figures:
    """The rules' own numbers: in set-up, in play, and on each kind of card."""

    def __init__(self, editions: Sequence[Edition]) -> None:
        self.lowest_wins = {each.tree.lowest_wins for each in editions}
        self._set_up: list[Figure] = []
        self._play: list[Figure] = []
        self._cards: list[tuple[str, Figure]] = []
        # What players start with, which a book may also tell as a gain.
        self._given: list[Figure] = []
        # By a move's verb: the prices that it asks.
        self._prices: dict[str, list[Figure]] = {}
        for edition in editions:
            self._add(edition)

    def _add(self, edition: Edition) -> None:
        tree, gains = simplified(edition, ()), list[Figure]()
        for rule in tree.rules:
            figures = list(figures_in(rule, edition))
            if isinstance(rule, Effect):
                self._cards += ((edition.names.get(rule.kind, rule.kind), each) for each in figures)
            elif isinstance(rule, Section) and rule.name in ("set_up", "round_start"):
                # A first hand may be dealt or drawn, and first coins gained or started with.
                self._set_up += figures
                self._set_up += (
                    e._replace(about=_DRAWN if e.about == _DEALT else _DEALT)
                    for e in figures
                    if e.about in (_DEALT, _DRAWN)
                )
                gains += (
                    each for each in figures if each.about[0] in ("gain", "lose") and not each.about[2:]
                )
            else:
                self._play += figures
        for option in find(st.Option, tree):
            prices = (each for each in figures_in(option, edition) if each.is_price)
            self._prices.setdefault(str(option.words[0]), []).extend(prices)
        for kept in (each for each in tree.kept if each.start):
            start = edition.number(kept.start)
            self._set_up.append(Figure(("start", kept.name), start, kept.place, start))
            self._given.append(Figure(("gain", kept.name), start, kept.place, start))
        for name in dict.fromkeys(each.about[1] for each in gains):
            start = edition.number(tree.store[name].start or v.ZERO) if name in tree.store else 0
            self._set_up += _starts(name, start, [each for each in gains if each.about[1] == name])
        for each in tree.definitions:
            self._play += figures_in(each, edition)
            if each.sort == "rounds":
                count = edition.number(each.meaning)
                self._play.append(Figure(("rounds",), count, each.place, count))
            elif each.name == "score":
                cells = (cell for card in edition.manifest.cards for cell in card.fields.values())
                can_fall = any(e.sign == "-" for e in find(v.Arithmetic, tree.definitions)) or any(
                    re.fullmatch(r"[-−]\d+", cell) for cell in cells
                )
                self._play += (
                    Figure((verb, "points"), None, _BY_FORMULA) for verb in ("gain", "lose")[: 1 + can_fall]
                )

    def about(self, claim: Figure, passage: Passage, names_a_card: bool) -> list[Figure]:
        """Return the numbers that a claim may mean, where it stands."""
        heading, paragraph = passage.heading, passage.paragraph
        is_set_up, is_turn = _SET_UP.search(heading), _TURN.search(heading)
        named = [each for name, each in self._cards if name.casefold() in f"{heading} {paragraph}".casefold()]
        given = self._given * bool(is_set_up or _STARTING.search(paragraph))
        everywhere = [*self._play, *self._set_up, *given, *(each for _, each in self._cards)]
        verbs = [e for e in self._prices if re.search(rf"(?i)\b{re.escape(e.rstrip('e'))}", passage.sentence)]
        is_a_price = claim.is_price and len(verbs) == 1
        choices = (
            self._prices[verbs[0]] if is_a_price else [],
            # A comment is about its own line.
            [each for each in everywhere if each.place == passage.place],
            [*self._set_up, *given] if is_set_up else self._play if is_turn else [],
            everywhere,
        )
        found = next(filter(None, ([e for e in each if e.about == claim.about] for each in choices)), [])
        found += (each for each in named if each.about == claim.about)
        # A card's own price is no reason to lose any number.
        found = [each for each in found if claim.is_price or not each.is_price or each.number is not None]
        if passage.sentence.casefold().startswith("when"):
            found = [each for each in found if each.place != _BY_FORMULA]
        # A number that varies may be any for some card. Where no card is named, a fixed one is meant.
        fixed = [each for each in found if each.number is not None]
        return found if names_a_card or claim.about[0] == "start" else fixed
