"""Nodes that stand for something: a player, a pile, cards, a number, a word, or a yes or no."""

from collections.abc import Iterable
from dataclasses import field
from typing import Literal

from printkit.rules.tree.nodes import Node, Variable

Best = Literal["max", "min"]
Sign = Literal["<", "<=", "==", "!=", ">=", ">"]
# Who it is when several players have the most: "unsaid" plays as "nobody", and the check asks.
Ties = Literal["unsaid", "nobody", "all"]


class Value(Node):
    """What a note can hold: a number, a word, a player, or nothing."""


class Number(Value):
    pass


class Player(Value):
    """A seat, or nobody."""


class Place(Node):
    """One pile or several."""


class Pile(Place):
    pass


class Cards(Node):
    pass


class Card(Cards):
    """One card, or none."""


class Condition(Node):
    pass


class PlayerVariable(Variable, Player):
    pass


class PileVariable(Variable, Pile):
    pass


class CardVariable(Variable, Card):
    pass


class CardsVariable(Variable, Cards):
    pass


class NumberVariable(Variable, Number):
    pass


class ValueVariable(Variable, Value):
    pass


class Done(Variable, Condition):
    """Whether all of an Attempt happened."""


class Where(Node):
    """What is asked of each card or player."""

    variable: CardVariable | CardsVariable | PlayerVariable
    test: Condition
    binders, is_closed = ("variable",), True


# Players


class Acting(Player):
    """Whoever does this rule or plays this card, or whose word or number is being worked out."""


class Active(Player):
    """Whose turn it is."""


class Starter(Player):
    pass


class Nobody(Player):
    pass


class Seat(Player):
    number: Value


class Beside(Player):
    way: Literal["after", "before", "opposite", "left", "right", "partner"]
    player: Player


class Role(Player):
    name: str


class Owner(Player):
    """Whose pile the card lies in."""

    card: Card


class PlayedBy(Player):
    """Who put the card in the shared pile where it lies; or else its owner."""

    card: Card


class Team(Player):
    """A player's team, or the other one. Its first seat stands for it, in play or not."""

    player: Player
    is_other: bool = False


class Players(Node):
    """All who are still in, in the order of play: from `start`, or else from after `besides`.

    `besides` may be a whole Team. With `by_team`, each team is there once.
    `with_out` takes in those who are out.
    """

    besides: Player | None = None
    start: Player | None = None
    where: Where | None = None
    by_team: bool = False
    with_out: bool = False


class FirstOf(Player):
    players: Players


class Tally(Node):
    """A number for each player, for each but one, for each member of a `team`, or for each team."""

    variable: PlayerVariable
    number: Value
    besides: Player | None = None
    team: Player | None = None
    by_team: bool = False
    binders, is_closed = ("variable",), True


class Leads(Condition):
    """The player has the most, or the fewest."""

    player: Player
    best: Best
    tally: Tally
    ties: Ties


class Leader(Player):
    best: Best
    tally: Tally
    ties: Ties


# Piles


class NamedPile(Pile):
    """A row of slots is one of these too."""

    name: str
    owner: Player | None = None


class PileOf(Pile):
    """The pile or slot in which a card lies."""

    card: Card


class Slots(Node):
    """Each slot of a row, one by one."""

    row: NamedPile


class Slot(Pile):
    """Where there is a pile for each value of a column, `number` is the value."""

    number: Value
    row: NamedPile


class EveryPile(Place):
    """Each seat's pile of that name; with `besides`, those of the other players who are still in.

    The lanes of a player who is out are still on the table, and so still count.
    """

    name: str
    besides: Player | None = None


# Cards


class Trait(Node):
    """A column, or a number that the rules define for each card. That may depend on a `player`."""

    name: str
    is_defined: bool = False
    player: Player | None = None
    # Whether some sentence gives a bonus to it.
    is_changed: bool = False
    # It is the column, though the rules define something of the same name.
    is_printed: bool = field(default=False, compare=False)


class EndCard(Card):
    end: Literal["top", "bottom"]
    pile: Pile


class OnlyCard(Card):
    """The first card of a kind, wherever it lies."""

    kind: str


class KindWith(Card):
    """It stands for the first kind that has the value in some column."""

    value: Value


class Tops(Cards):
    """The top card of each pile or slot."""

    piles: Place


class Extreme(Card):
    """The first of the highest or lowest."""

    best: Best
    trait: Trait
    cards: Cards


class Selection(Cards):
    source: Place | Cards
    where: Where | None = None


class EndCards(Cards):
    end: Literal["top", "bottom"]
    count: Value
    pile: Pile


class DownTo(Cards):
    """From the top of a pile down to the first card that fits, or all of it if none does."""

    pile: Pile
    where: Where


class Copies(Cards):
    """Up to so many of a card's kind, from the pile where it lies."""

    count: Value
    card: Card


class OneOfEach(Cards):
    """A card of each kind that fits, as far as the pile has them."""

    where: Where | None
    pile: Pile


class Both(Cards):
    first: Cards
    second: Cards


class Except(Cards):
    cards: Cards
    without: Cards


class Group(Node):
    """The shape of a set, a run or a mere group. `where` says which cards may be in it, besides `wilds`."""

    sort: Literal["set", "run", "group"]
    sign: Sign
    size: Value
    where: Where | None = None
    alike: tuple[Trait, ...] = ()
    order: Trait | None = None
    wilds: Where | None = None
    total: "Totalling | None" = None
    # Another shape that will do as well.
    other: "Group | None" = None


class Totalling(Node):
    trait: Trait
    sign: Sign
    number: Value


class Melded(Cards):
    """The cards of the groups, with no card in two, that take in most cards, or the most of a `trait`."""

    group: Group
    cards: Cards
    trait: Trait | None = None


class EveryGroup(Cards):
    """The cards of as many groups as can be made with no card in two."""

    group: Group
    cards: Cards


class GroupLead(Card):
    """The card that stands for a group: its first that is not wild."""

    cards: Cards
    wilds: Where | None


# Grids

Nearness = Literal[
    "next to", "diagonal to", "around", "above", "below", "to the left of", "to the right of",
    "in the row of", "in the column of", "connected to",
]  # fmt: skip


class Near(Cards):
    """A card is in its own row and column, and is connected to itself and `through` cards that fit."""

    how: Nearness
    origin: Card | Pile
    through: Where | None = None


class Parts(Node):
    """The cards of each row, column, line or connected group of a grid, as far as `where` holds of them.

    If they are `unbroken`, each is as many cards side by side as can be had that fit and are `alike`.
    """

    how: Literal["row", "column", "diagonal", "line", "connected group"]
    grid: NamedPile
    is_unbroken: bool = False
    fits: Where | None = None
    alike: Trait | None = None
    where: Where | None = None


class Largest(Cards):
    among: Parts


# Numbers and words


class Whole(Number):
    number: int


class Text(Value):
    """Blank, if it is empty."""

    text: str


class Setting(Value):
    name: str


class SoFar(Number):
    """The number of this turn or round."""

    period: Literal["turn", "round"]


class SeatCount(Number):
    """How many began the game."""


class Stored(Value):
    """A counter or a note."""

    name: str
    owner: Player | None = None


class Score(Number):
    owner: Player


class Formula(Number):
    name: str
    owner: Player | None


class Case(Node):
    value: Value
    test: Condition | None = None


class Cases(Value):
    """The value of the first case that holds. The last has no test."""

    cases: tuple[Case, ...]


class OneOf(Number):
    """A card's number that may count as any of these. Only a BestTotal reads it."""

    numbers: tuple[Value, ...]


class BestTotal(Number):
    """The highest total that is not above the limit, or else the lowest."""

    trait: Trait
    cards: Cards
    limit: Value


class LastRoll(Number):
    player: Player


class SlotOf(Value):
    """The number or word of a slot, or of the one in which a card lies. Of any other pile, 0."""

    what: Card | Pile


class OnCard(Number):
    """The counters of one name on a card. They come off when it moves, unless it stays in play."""

    name: str
    card: Card


class Dice(Number):
    """Of the last roll. "alike" is the most dice that show one number, and "run" the most in a run."""

    how: Literal["sum", "max", "min", "count", "alike", "run", "different"]
    # With a number, only the dice that compare so with it.
    sign: Sign = "=="
    number: Value | None = None


class WordList(Node):
    name: str
    owner: Player | None = None


class Cell(Value):
    card: Card
    trait: Trait


class Arithmetic(Number):
    """ "/" rounds down, and "/up" up."""

    sign: Literal["+", "-", "*", "/", "/up", "%", "max", "min"]
    left: Value
    right: Value


class Count(Number):
    things: Cards | Players | WordList | Parts


class DifferentWords(Number):
    words: WordList


class Total(Number):
    """Of no cards, it is 0."""

    how: Literal["sum", "max", "min", "different"]
    trait: Trait
    cards: Cards
    # Its words might also mean the highest or the lowest of them.
    may_be_of_one: bool = field(default=False, compare=False)


class AmongPlayers(Number):
    how: Literal["sum", "max", "min"]
    tally: Tally


class GroupCount(Number):
    group: Group
    cards: Cards
    # Whether a card may count in several.
    may_overlap: bool = False


class NumberIn(Number):
    """The last run of digits in some text."""

    text: Value


class OrElse(Number):
    """The value if it is a number, and otherwise the other."""

    value: Value
    otherwise: Value


# Conditions


class Not(Condition):
    test: Condition


class AllOf(Condition):
    tests: tuple[Condition, ...]


class AnyOf(Condition):
    tests: tuple[Condition, ...]


class Compare(Condition):
    """Of numbers. A blank counts as 0."""

    left: Value
    sign: Sign
    right: Value


class Same(Condition):
    """Of any values. Cells that list several are the same if they share one."""

    left: Value
    right: Value


class Switch(Condition):
    name: str


class Flag(Condition):
    name: str
    owner: Player | None = None


class IsOut(Condition):
    """At the end of a round or of the game, whether they were."""

    player: Player


class SharedWin(Condition):
    pass


class TiedScore(Condition):
    pass


class Includes(Condition):
    words: WordList
    value: Value


class IsA(Condition):
    """A word of the card list, or one that the rules define. That may depend on a `player`."""

    card: Card
    word: str
    is_defined: bool = False
    player: Player | None = None


class IsMarked(Condition):
    card: Card
    mark: str


class IsFaceUp(Condition):
    card: Card


class IsSameCard(Condition):
    card: Card
    other: Card


class LiesIn(Condition):
    card: Card
    source: Place


class IsAt(Condition):
    """Of a grid. A corner is on the edge."""

    what: Card | Pile
    part: Literal["corner", "edge", "centre"]


class ForAny(Condition):
    """Whether the test holds for any of the players, or of the piles; with `is_all`, for every one."""

    variable: PlayerVariable | PileVariable
    among: Players | EveryPile | Slots
    test: Condition
    is_all: bool = False
    binders, is_closed = ("variable",), True


class HoldsEach(Condition):
    """The pile has a card of each kind that fits, and some kind does."""

    pile: Pile
    where: Where | None


class HasGroup(Condition):
    group: Group
    cards: Cards


class MakesGroup(Condition):
    """All of the cards together."""

    group: Group
    cards: Cards


class MayFollow(Condition):
    """The "only if" lines of a named rule hold."""

    actor: Player
    rule: str
    given: tuple[Node, ...]


ONE, ZERO, KIND = Whole(1), Whole(0), Trait("kind")
_OPPOSITE: dict[Sign, Sign] = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}


def negated(test: Condition, is_negated: object = True) -> Condition:
    if not is_negated:
        return test
    if isinstance(test, Compare):
        return compare(test.left, _OPPOSITE[test.sign], test.right)
    return test.test if isinstance(test, Not) else Not(test)


def compare(left: Value, sign: Sign, right: Value) -> Compare:
    """ "Some" and "none" of a count each have one form."""
    if isinstance(left, Count) and isinstance(right, Whole):
        if (sign, right.number) in (("<", 1), ("<=", 0)):
            return Compare(left, "==", ZERO)
        if (sign, right.number) in ((">", 0), ("!=", 0)):
            return Compare(left, ">=", ONE)
    return Compare(left, sign, right)


def is_same_side(player: Player, other: Player) -> Condition:
    """Return the test that a player is the other, or on that team."""
    return Same(Team(player) if isinstance(other, Team) else player, other)


def is_found(cards: Cards) -> Condition:
    return Compare(Count(cards), ">=", ONE)


def conjuncts(test: Condition | None) -> tuple[Condition, ...]:
    return () if test is None else test.tests if isinstance(test, AllOf) else (test,)


def all_of(tests: Iterable[Condition | None]) -> Condition | None:
    flat = tuple(dict.fromkeys(each for test in tests for each in conjuncts(test)))
    return AllOf(flat) if len(flat) > 1 else flat[0] if flat else None


def joined(word: str, left: Condition, right: Condition) -> Condition:
    if word == "and":
        return all_of([left, right]) or left
    sides = (side.tests if isinstance(side, AnyOf) else (side,) for side in (left, right))
    return AnyOf(tuple(each for side in sides for each in side))


def plus(left: Value, right: Value, sign: Literal["+", "-", "*"] = "+") -> Value:
    """Return the sum, difference or product, worked out where it can be."""
    if isinstance(left, Whole) and isinstance(right, Whole):
        one, other = left.number, right.number
        if 0 <= (result := {"+": one + other, "-": one - other, "*": one * other}[sign]) < 10**9:
            return Whole(result)
    unit = ONE if sign == "*" else ZERO
    return right if left == unit and sign != "-" else left if right == unit else Arithmetic(sign, left, right)
