"""Counters and damage on cards."""

from collections.abc import Callable
from typing import Any

from printkit.rules.resolve.changes import DAMAGE, FIGHTING
from printkit.rules.resolve.phrases.card_moves import Destination, each_to_its_owner, move
from printkit.rules.resolve.phrases.counters import change
from printkit.rules.resolve.phrases.descriptions import Bound, Description, those
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.piles import discard_pile, face_up_rows
from printkit.rules.resolve.phrases.players import in_order
from printkit.rules.resolve.phrases.several_cards import Moved
from printkit.rules.resolve.phrases.showing import picked_out
from printkit.rules.resolve.phrases.traits import for_whom, trait_named
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase, same
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find, substitute
from printkit.rules.tree.statements import Block

_LIFE = ("life", "lives", "health", "hit points", "hp", "authority")

phrase("token", "<token_name> counter|token")(lambda _s, name: name.meaning)
phrase("token", "damage [counter|token]")(lambda _s: DAMAGE)
phrase("token", "counter|token", by=Convention.SHORTHAND)(lambda _s: "")


@phrase("on_card", "<token> on <card>")
def _on_card(_s: Scope, name: str, card: v.Card) -> v.OnCard:
    return v.OnCard(name, card)


phrase("on_card", "<card_owning> <token>")(lambda _s, card, name: v.OnCard(name, card))
same("amount", "[number|amount of] <on_card>")
same("things", "<on_card>")


@phrase("fact", "<card> ( has | do {not} has ) <quantity> <token> [on it] [left]")
def _has_counters(_s: Scope, card: v.Card, is_not: Word | None, bound: Bound, name: str) -> v.Condition:
    return v.negated(bound.test(v.OnCard(name, card)), is_not)


@phrase("fact", "<card> has none [left]", "none is left on <card>", "there is none [left] on <card>")
def _has_none(s: Scope, card: v.Card) -> v.Condition:
    if not (mention := s.latest("token")):
        raise Misreading
    return v.Compare(v.OnCard(mention.meaning, card), "==", v.ZERO)


phrase("held", "<quantity> <on_card>")(lambda _s, bound, counters: bound.test(counters))


@phrase("qualifier", "{with|without} [<quantity>] <token> [on it|them]")
def _with_counters(s: Scope, word: Word, bound: Bound | None, name: str) -> Description:
    card, bound = s.variable(v.CardVariable), bound or Bound(">=", v.ONE)
    return those(card, v.negated(bound.test(v.OnCard(name, card)), word.stem == "without"))


@phrase("adjective", "damaged")
def _damaged(s: Scope) -> Description:
    card = s.variable(v.CardVariable)
    return those(card, v.Compare(v.OnCard(DAMAGE, card), ">=", v.ONE))


def in_play_cards(s: Scope, cards: Parse) -> tuple[Block, v.Cards]:
    """Read words for cards that are in play unless they say otherwise, and have any picked that must be."""
    rows = face_up_rows(s.unit)
    inner = s.but(within=v.EveryPile(rows[0].name)) if len(rows) == 1 else s.but()
    moved: Moved = inner.read(cards)
    steps, named = picked_out(inner, "choose", moved)
    s.learn(inner, "")
    return steps, named


def for_each_card(s: Scope, cards: Parse, deed: Callable[[v.Card], Block]) -> Block:
    steps, named = in_play_cards(s, cards)
    if isinstance(named, v.Card):
        return *steps, *deed(named)
    each = s.variable(v.CardVariable, tag="each")
    return *steps, st.For(each, named, body=deed(each))


@phrase("simple", "{put|place|add} <count> <token> on|onto|to <moved>", lazy=True, by=Convention.SET_PHRASE)
@phrase(
    "simple", "{remove|take|spend|heal} <count> <token> from|off <moved>", lazy=True, by=Convention.SET_PHRASE
)
def _put_counters(s: Scope, verb: Word, count: Parse, token: Parse, cards: Parse) -> Block:
    number, name = s.read(count), s.read(token)
    how: Any = "gain" if verb.stem in ("put", "place", "add") else "pay"
    result = s.variable(v.NumberVariable, tag="counters")
    steps = for_each_card(s, cards, lambda card: (st.Change(how, number, v.OnCard(name, card), result),))
    s.remember("count", (), result)
    s.remember("token", (), name)
    s.remember("counters", (how,), find(st.Change, steps)[-1])
    return steps


@phrase(
    "simple",
    "remove|spend ( any number of | up to <amount> ) ( <token> from <card> | {them} )",
    by=Convention.SET_PHRASE,
)
def _remove_some(s: Scope, most: v.Value | None, name: str | Word, card: v.Card | None) -> Block:
    if isinstance(name, Word) and getattr(s.latest("counters", "cards"), "sort", "") != "counters":
        raise Misreading
    steps, card = _settled(s, card or s.find("counters").store.card)
    store = v.OnCard(s.find("token") if isinstance(name, Word) else name, card)
    number, result = s.variable(v.NumberVariable), s.variable(v.NumberVariable, tag="counters")
    pick = st.NumberPick(number, v.ZERO, v.Arithmetic("min", most, store) if most else store)
    s.remember("count", (), result)
    s.remember("counters", ("pay",), paying := st.Change("pay", number, store, result))
    return *steps, st.Choose(s.actor, pick), paying


@phrase("things", "<token> [[that] you] removed [this way]")
def _removed(s: Scope, _name: str) -> v.Value:
    if not (removal := s.find("counters", ("pay",))):
        raise Misreading
    return removal.result  # type: ignore[no-any-return]


@phrase(
    "opener",
    "when|if|once THE_LAST [one | <token>] is removed <statement>",
    by=Convention.SET_PHRASE,
    lazy=True,
)
def _the_last_one(s: Scope, _name: Parse | None, statement: Parse) -> Block:
    is_last = (
        v.Compare(_removed(s, ""), ">=", v.ONE),
        v.Compare(s.find("counters", ("pay",)).store, "==", v.ZERO),
    )
    return (st.If(v.AllOf(is_last), body=s.read_with(statement)),)


@phrase("simple", "put|place <count> <currency> [from <bank>] on|onto <card>", by=Convention.SHORTHAND)
def _stock(s: Scope, number: v.Value, name: Name, _bank: object, card: v.Card) -> Block:
    """ "Put 3 coins on this card". They are nobody's until they are taken."""
    steps, card = _settled(s, card)
    return *steps, st.Change("gain", number, v.OnCard(name.stems[-1], card))


def _settled(s: Scope, card: v.Card) -> tuple[Block, v.Card]:
    steps, named = picked_out(s, "choose", card)
    assert isinstance(named, v.Card)
    return steps, named


phrase("on_card", "<currency> on <card>", by=Convention.SHORTHAND)(
    lambda _s, name, card: v.OnCard(name.stems[-1], card)
)


@phrase(
    "simple", "take|collect|gain ( <count> | all ) <currency> from|off|on <card>", by=Convention.SET_PHRASE
)
def _take_off(s: Scope, number: v.Value | None, name: Name, card: v.Card) -> Block:
    steps, card = _settled(s, card)
    there, taken = v.OnCard(name.stems[-1], card), s.variable(v.NumberVariable, tag="taken")
    store = v.Stored(name.meaning.name, s.actor if name.meaning.is_own else None)
    return *steps, st.Change("pay", number or there, there, taken), *change(s, Word("", "gain"), taken, store)


@phrase("simple", "remove|heal all <token> from <moved>", lazy=True, by=Convention.SET_PHRASE)
def _clear_counters(s: Scope, token: Parse, cards: Parse) -> Block:
    name, result = s.read(token), s.variable(v.NumberVariable, tag="counters")
    steps = for_each_card(s, cards, lambda card: (st.Change("pay", *[v.OnCard(name, card)] * 2, result),))  # type: ignore[call-arg, arg-type]
    s.remember("count", (), result)
    return steps


# Damage

same("damage", "<count> damage", "damage equal to <number>")


def fighting_trait(s: Scope, which: int) -> v.Trait | None:
    """Return the cards' power, or with 1 their health, by whatever name the game has for it."""
    vocabulary = s.unit.vocabulary
    for name in FIGHTING[which]:
        if defined := vocabulary.get("measure", (name,)):
            return trait_named(s, defined.name, True, for_whom(s, defined, None))
        if column := vocabulary.get("column", (name,)):
            return trait_named(s, column)
    return None


def _damage_to(s: Scope, amount: v.Value, card: v.Card) -> Block:
    """A card is destroyed once its damage comes to its health."""
    if not (health := fighting_trait(s, 1)):
        remedy = Remedy(addition="the health of a card is 1")
        raise s.mistake("Damage to a card needs a column or a number called 'health'.", None, remedy)
    pile, inner, damage = discard_pile(s), s.but(), v.OnCard(DAMAGE, card)
    if pile.owner:
        dying = each_to_its_owner(inner, "destroy", card, s.unit.piles[pile.name])
    else:
        dying = move(inner, "destroy", card, Destination(pile))
    is_dead = v.joined("and", v.Compare(damage, ">=", v.ONE), v.Compare(damage, ">=", v.Cell(card, health)))
    return st.Change("gain", amount, damage), st.If(is_dead, body=dying)


@phrase("simple", "[<card>] deal|do|inflict <damage> to|on <moved>", lazy=True, by=Convention.SET_PHRASE)
def _damage_cards(s: Scope, source: Parse | None, damage: Parse, cards: Parse) -> Block:
    _from(s, source)
    # The amount is settled first, since the card that deals it may be destroyed on the way.
    number, amount = s.variable(v.NumberVariable, tag="damage"), s.read(damage)
    if isinstance(amount, v.Whole | v.NumberVariable):
        return for_each_card(s, cards, lambda card: _damage_to(s, amount, card))
    return st.Let(number, amount), *for_each_card(s, cards, lambda card: _damage_to(s, number, card))


@phrase("simple", "<card> fight <moved>", lazy=True)
def _fight(s: Scope, one: Parse, other: Parse) -> Block:
    """Each deals its power to the other, at the same time."""
    if not (power := fighting_trait(s, 0)):
        raise Misreading
    steps, card = in_play_cards(s, one)
    more, foe = in_play_cards(s, other)
    if not (isinstance(card, v.Card) and isinstance(foe, v.Card)):
        raise Misreading
    dealt, taken = (s.variable(v.NumberVariable, tag=tag) for tag in ("dealt", "taken"))
    blows = st.Let(dealt, v.Cell(card, power)), st.Let(taken, v.Cell(foe, power))
    return *steps, *more, *blows, *_damage_to(s, dealt, foe), *_damage_to(s, taken, card)


def _from(s: Scope, source: Parse | None) -> None:
    """Read the card that deals some damage, so that "its power" is that card's."""
    if source:
        s.remember("card", ("card",), s.read(source))


@phrase("simple", "[<card>] deal|do|inflict <damage> to|on <player>", lazy=True, by=Convention.SET_PHRASE)
def _damage_player(s: Scope, source: Parse | None, damage: Parse, player: Parse) -> Block:
    _from(s, source)
    return _hurt(s, s.read(damage), s.read(player))


@phrase(
    "simple",
    "deal|do damage to ( <player> | <moved> ) equal to <number>",
    lazy=True,
    by=Convention.SET_PHRASE,
)
def _damage_equal_to(s: Scope, target: Parse, number: Parse) -> Block:
    if {"its", "their", "that"}.intersection(word.stem for word in s.words_of(number)):
        raise Misreading
    is_player = target.ways[0][0].part == "player"
    return (_damage_player if is_player else _damage_cards)(s, None, number, target)


_AS_CHOSEN = "[as you choose|like|wish]"


@phrase(
    "simple",
    "( divide|split|distribute <damage> | deal <damage> divided|split ) "
    f"{_AS_CHOSEN} among|between [{{your}}] <players> {_AS_CHOSEN}",
    by=Convention.SET_PHRASE,
)
def _divided(s: Scope, amount: v.Value, _your: Word | None, players: v.Players) -> Block:
    """A point at a time."""
    seat = s.variable(v.PlayerVariable)
    choice = st.Choose(s.actor, st.PlayerPick(seat, in_order(s, players)))
    return (st.Repeat(amount, body=(choice, *_hurt(s.but(), v.ONE, seat))),)


@phrase("simple", "take|suffer <damage>", by=Convention.SHORTHAND)
def _hurt(s: Scope, amount: v.Value, player: v.Player | None = None) -> Block:
    if not (life := next((s.unit.kept[name] for name in _LIFE if name in s.unit.kept), None)):
        remedy = Remedy(addition="each player has a counter called life, starting at 20")
        raise s.mistake("Damage to a player needs a counter called 'life'.", None, remedy)
    owner = player or s.actor
    store = v.Stored(life.name, owner if life.is_own else None)
    return change(s, Word("lose", "lose"), amount, store)


@phrase("simple", "heal <amount>", by=Convention.SHORTHAND)
def _heal(s: Scope, amount: v.Value) -> Block:
    (step,) = _hurt(s, amount)
    return (step.but(verb="gain"),)


@phrase("simple", "deal|do <damage> to any target", by=Convention.SET_PHRASE)
def _any_target(s: Scope, amount: v.Value) -> Block:
    rows = face_up_rows(s.unit)
    if len(rows) != 1 or not (health := fighting_trait(s, 1)):
        raise Misreading
    seat, card, each = (
        s.variable(v.PlayerVariable),
        s.variable(v.CardVariable),
        s.variable(v.CardVariable, tag="each"),
    )
    cards = v.Selection(
        v.EveryPile(rows[0].name), v.Where(each, v.Compare(v.Cell(each, health), ">=", v.ONE))
    )
    options = (
        st.Option(
            ("target", st.PlayerPick(seat, v.Players(start=s.actor))),
            None,
            "",
            _hurt(s.but(), amount, seat),
            ("target", 0),
        ),
        st.Option(
            ("target", st.CardPick(card, substitute(cards, {each: card}))),
            None,
            "",
            _damage_to(s, amount, card),
            ("target", 0),
        ),
    )
    return (st.Choice(s.actor, "or", options),)
