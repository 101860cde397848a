"""Nodes that do something. One that names a player who turns out to be nobody is passed over."""

from dataclasses import field
from typing import Literal

from printkit.rules.tree.events import Event
from printkit.rules.tree.nodes import Node, Span, Variable
from printkit.rules.tree.values import (
    Card,
    Cards,
    CardsVariable,
    CardVariable,
    Condition,
    Dice,
    Done,
    EveryPile,
    Flag,
    Group,
    NamedPile,
    NumberVariable,
    OnCard,
    Parts,
    Pile,
    PileVariable,
    Place,
    Player,
    Players,
    PlayerVariable,
    Score,
    Selection,
    Slots,
    Stored,
    Trait,
    Value,
    ValueVariable,
    Where,
    WordList,
)


class Statement(Node):
    pass


Block = tuple[Statement, ...]
# The card or cards that a statement dealt with.
Result = CardVariable | CardsVariable | None


class Some(Node):
    """So many cards of a selection, taken one at a time. With no `count`, there is no limit.

    chosen: `chooser` picks, but gets one by chance from a pile that they cannot see.
    searched: they pick even from a hidden pile. top: the topmost that fits. random: one by chance.
    Where only one kind of card can be meant, and the chooser may not stop, nobody is asked.
    """

    count: Value | None
    selection: Selection
    how: Literal["chosen", "searched", "top", "random"]
    chooser: Player | None = None
    may_stop: bool = False


# Cards


class Handling(Statement):
    """`verb` is the first word of the moves by which the cards are picked."""

    actor: Player
    verb: str
    cards: Cards | Some
    result: Result = field(default=None, kw_only=True)
    binders = ("result",)


class Move(Handling):
    target: Pile
    at_bottom: bool = False


class Show(Handling):
    """With no `viewer`, to everyone."""

    viewer: Player | None


class PickOut(Handling):
    """The cards stay where they are."""


class Deal(Statement):
    """Off the top. With an `actor` they are drawn, and otherwise dealt."""

    actor: Player | None
    count: Value
    source: Pile
    target: Pile | EveryPile
    result: Result = None
    binders = ("result",)


class DrawByRule(Statement):
    """By the game's own rule for drawing. The result is what the hand has gained."""

    actor: Player
    count: Value
    rule: str
    result: Result = None
    binders = ("result",)


class DealOut(Statement):
    """One at a time to every hand, from the active player's on."""

    source: Pile


class Shuffle(Statement):
    piles: Place


class Gather(Statement):
    pass


class Swap(Statement):
    card: Card
    other: Card


class SwapPiles(Statement):
    pile: Pile
    other: Pile


class PassPiles(Statement):
    name: str
    side: Literal["left", "right"]


class PassCards(Statement):
    """Everyone picks from their hand, from `start` on, before any card moves."""

    count: Value
    side: Literal["left", "right"]
    start: Player
    where: Where | None = None


class PutInOrder(Statement):
    """With no `target`, on the pile where the cards lie."""

    actor: Player
    cards: Cards
    target: Pile | None


class TurnOver(Statement):
    what: Card | Place
    is_up: bool


class Mark(Statement):
    """With a blank `mark`, every mark comes off. One that `is_brief` lasts until its owner's next turn."""

    cards: Cards
    mark: str
    is_set: bool
    is_brief: bool = False


class Tell(Statement):
    """Everyone learns which cards of the pile have the value."""

    actor: Player
    pile: Pile
    trait: Trait
    value: Value


class Roll(Statement):
    """These dice take the place of any that were rolled before. The result is their total."""

    actor: Player
    count: Value
    sides: Value
    result: NumberVariable | None = None
    binders = ("result",)


class UseDice(Statement):
    """Roll some dice again, or put them aside. With no `count`, there is no limit.

    The result is what they showed, in all.
    """

    actor: Player
    verb: Literal["reroll", "spend"]
    dice: Dice
    count: Value | None
    how: Literal["first", "chosen", "up to"]
    result: NumberVariable | None = None
    binders = ("result",)


# Counting and remembering


class Change(Statement):
    """ "Pay" stops at 0. So does "lose", but not for a score or a counter that may go below 0."""

    verb: Literal["gain", "lose", "pay", "subtract"]
    amount: Value
    store: Stored | Score | OnCard
    result: NumberVariable | None = None
    binders = ("result",)


class Transfer(Statement):
    """No more than the source has."""

    verb: Literal["give", "steal"]
    amount: Value
    source: Stored | Score
    target: Stored | Score
    result: NumberVariable | None = None
    binders = ("result",)


class Set(Statement):
    store: Stored
    value: Value


class Appoint(Statement):
    role: str
    player: Player


class SetFlag(Statement):
    flag: Flag
    is_set: bool


class ResetFlags(Statement):
    """For every seat, in or out."""

    name: str
    is_set: bool


class Append(Statement):
    value: Value
    words: WordList


class Clear(Statement):
    store: Stored | WordList


class Let(Statement):
    variable: Variable
    value: Value | Cards
    binders = ("variable",)


class Say(Statement):
    actor: Player
    text: str


# Other rules


class Follow(Statement):
    """Do a named rule, if its "only if" lines allow."""

    actor: Player
    rule: str
    given: tuple[Node, ...]


class DoEffect(Statement):
    actor: Player
    card: Card


class Signal(Statement):
    """stop: leave the rule. again: put the innermost choice once more. replace: draw another card instead."""

    what: Literal["nothing", "stop", "again", "replace", "restart", "reverse"]


# The order of play


class TurnChange(Statement):
    what: Literal["next", "start", "extra", "miss", "out", "in"]
    actor: Player


class LastTurns(Statement):
    """For the "others", for "all", or until all have had the "same" number."""

    who: Literal["others", "all", "same"]
    reason: str


class End(Statement):
    what: Literal["turn", "round", "game"]
    reason: str


class Win(Statement):
    """The game ends, unless there is no such player."""

    who: Player | Players
    reason: str


class Lose(Statement):
    """They and their teams are out for good. The game ends once no two sides are left."""

    who: Player | Players
    reason: str


# Blocks


class Compound(Statement):
    body: Block = field(kw_only=True)


class If(Compound):
    test: Condition
    otherwise: Block = field(default=(), kw_only=True)
    otherwise_span: Span | None = field(default=None, kw_only=True, compare=False)


class While(Compound):
    """With `while_able`, it also ends once the body falls short."""

    test: Condition
    while_able: bool = False


class Repeat(Compound):
    times: Value


class For(Compound):
    """Over players, cards, a column's values, slots, or parts of a grid.

    They are listed before the body is first done: from the lowest `key` up, if there is one.
    """

    variable: Variable
    among: Players | Cards | Trait | Slots | Parts
    key: Value | None = None
    binders = ("variable",)


class ForPlayer(Compound):
    """Unless it is nobody."""

    variable: PlayerVariable
    player: Player
    binders = ("variable",)


class Attempt(Compound):
    """Notes whether anything in the body was declined, or fell short."""

    done: Done
    binders = ("done",)


class May(Compound):
    """Without `test`, the chooser can only decline."""

    chooser: Player
    test: Condition | None = None
    label: str = field(default="accept", compare=False)


class Secretly(Compound):
    """Only the actor knows who does this, and what they choose."""

    actor: Player


class InReturn(Compound):
    """The body is the reward. Once costs are known, this becomes an If."""

    price: Block


# What lasts


class Lasting(Node):
    """Within what lasts, the acting player is `holder`, or whoever the anchor has since passed to.

    "in play" is while `anchor` stays in play, or in the pile where it is.
    """

    holder: Player
    until: Literal["in play", "turn", "next turn", "end of next turn", "round", "game"]
    anchor: Card | None = None


class Whenever(Compound):
    """From now on, the body is done after each statement that brings the event about, if `test` then holds.

    `what` is the counter that is gained or lost; blank for points. `thing` is the card, or the number.
    """

    event: Event
    what: str
    player: PlayerVariable
    thing: CardVariable | NumberVariable | None
    test: Condition | None
    lasting: Lasting
    times: Literal["each", "once", "once a turn"]
    binders, is_closed = ("player", "thing"), True


class Modify(Statement):
    """From now on, the amount is added to a number of each card that fits."""

    where: Where
    trait: str
    amount: Value
    lasting: Lasting


# Choices


class Pick(Node):
    """Something that a move names."""

    variable: Variable
    binders = ("variable",)


class CardPick(Pick):
    variable: CardVariable
    selection: Selection
    # The chooser cannot see the cards, and names one by its place.
    is_blind: bool = False


class DiePick(Pick):
    variable: NumberVariable
    dice: Dice


class KindPick(Pick):
    """Held or not. Once picked, it is a card of that kind in `hand`, if there is one."""

    variable: CardVariable
    where: Where | None
    hand: Pile | None


class SlotPick(Pick):
    variable: PileVariable
    rows: NamedPile | EveryPile
    state: Literal["", "empty", "filled"]
    test: Condition | None = None


class PlayerPick(Pick):
    variable: PlayerVariable
    players: Players


class NumberPick(Pick):
    variable: NumberVariable
    least: Value
    most: Value


class ValuePick(Pick):
    """Any value of a column, or one that the cards have."""

    variable: ValueVariable
    trait: Trait
    cards: Cards | None


class GroupPick(Pick):
    variable: CardsVariable
    group: Group
    pile: Pile


class Option(Node):
    """A move is spelt by `words`. `label` is how it was written, with the picks' numbers in their places."""

    words: tuple[str | Pick, ...]
    test: Condition | None
    once_a: Literal["", "turn", "round", "game"]
    body: Block
    label: tuple[str | int, ...] = field(default=(), compare=False)
    # How many statements of the body come from the option's own words.
    own: int = field(default=0, compare=False)

    @property
    def picks(self) -> list[Pick]:
        return [word for word in self.words if isinstance(word, Pick)]


class Choose(Statement):
    """If there is nothing to pick, the variable is blank."""

    chooser: Player
    pick: Pick


class Choice(Statement):
    """must: some option has to be open. can: passed over if none is. or: so, and never put again."""

    chooser: Player
    sort: Literal["must", "can", "or"]
    options: tuple[Option, ...]


class AtOnce(Statement):
    """Everyone is asked before anything is done or shown."""

    variable: PlayerVariable
    players: Players
    options: tuple[Option, ...]
    binders = ("variable",)
