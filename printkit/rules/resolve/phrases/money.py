"""Words for prices, and for counters that the table holds: "pay its cost", "take the pot"."""

from dataclasses import replace

from printkit.rules.resolve.phrases.comparing import trait_for
from printkit.rules.resolve.phrases.counters import Store, change, give
from printkit.rules.resolve.phrases.descriptions import Description, combined, those
from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.phrases.sentences import Body, suffix
from printkit.rules.resolve.phrases.traits import numeric
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word, stem
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.statements import Block

# Such a counter says how much is to be paid, and is not itself paid away.
_SUMS = (
    "bid",
    "offer",
    "stake",
    "bet",
    "wager",
    "debt",
    "price",
    "cost",
    "tax",
    "rent",
    "fee",
    "toll",
    "fine",
)
_MONEY = ("coin", "gold", "money", "chip", "cash", "credit", "dollar", "silver", "mana", "energy")


def money(s: Scope, name: Name | None = None) -> v.Stored:
    """Return the counter that is named, or else the game's one currency."""
    own = [each for each in s.unit.kept.values() if each.sort == "counter" and each.is_own]
    found = [name.meaning] if name else [each for each in own if stem(each.name) in _MONEY]
    if len(found) != 1:
        raise Misreading
    return v.Stored(found[0].name, s.actor if found[0].is_own else None)


def cost_of(s: Scope, card: v.Card) -> v.Value:
    """A price that the rules work out goes before the printed cost."""
    name = "price" if s.unit.vocabulary.get("measure", ("price",)) else "cost"
    return v.Cell(card, trait_for(s, replace(s.words[0], text=name, stem=name)))


@phrase(
    "simple",
    "pay ( <cell> | <whose> <own_variable_name> | <variable_name> )",
    by=Convention.SHORTHAND,
    lazy=True,
)
def _pay_that(s: Scope, what: Parse, name: Parse | None = None) -> Block:
    meant = s.read(what)
    if name:
        meant = v.Stored(s.read(name).meaning.name, meant)
    amount = v.Stored(meant.meaning.name) if isinstance(meant, Name) else numeric(s, meant)
    if name and not _is_owed(amount):
        raise Misreading
    return change(s, s.words[0], amount, money(s))


def _is_owed(store: object) -> bool:
    return stem(getattr(store, "name", "")) in _SUMS


@phrase("simple", "pay|give ( <store> | <cell> ) to ( <player> | <bank> )", by=Convention.OWN_WORD)
def _pay_it_to(s: Scope, owed: v.Value, player: v.Player | bool) -> Block:
    if not (_is_owed(owed) or (s.words[0].stem == "pay" and isinstance(owed, v.Cell | v.NumberVariable))):
        raise Misreading
    return (
        give(s, owed, money(s), player)
        if isinstance(player, v.Player)
        else change(s, Word("", "pay"), owed, money(s))
    )


phrase("simple", "pay <player> <store>", by=Convention.OWN_WORD)(
    lambda s, player, owed: _pay_it_to(s, owed, player)
)


@phrase("simple", "pay <share>", by=Convention.OWN_WORD)
def _pay_a_share(s: Scope, share: tuple[v.Value, Store]) -> Block:
    if not _is_owed(share[1]):
        raise Misreading
    return change(s, s.words[0], share[0], money(s))


@phrase("qualifier", "[where] [that|which] <player> can afford")
def _affordable(s: Scope, player: v.Player) -> Description:
    card = s.variable(v.CardVariable)
    return those(card, _can_afford(s, player, None, card))


@phrase("fact", "<player> can [{not}] afford <card>")
def _can_afford(s: Scope, player: v.Player, is_not: Word | None, card: v.Card) -> v.Condition:
    inner = s.but(actor=player)
    return v.negated(v.Compare(cost_of(inner, card), "<=", money(inner)), is_not)


@phrase("fact", "<player> can [{not}] pay|afford ( <amount> <currency> | <cell> [in <currency>] )")
def _can_pay(
    s: Scope, player: v.Player, is_not: Word | None, amount: v.Value, name: Name | None
) -> v.Condition:
    return v.negated(v.Compare(money(s.but(actor=player), name), ">=", numeric(s, amount)), is_not)


@phrase("paying", "( by pay | paying | for ) its {cost|price} [in <currency>]")
def _paying(s: Scope, word: Word, name: Name | None) -> tuple[v.Trait, v.Stored]:
    return trait_for(s, word), money(s, name)


@suffix("<paying>")
def _at_its_cost(s: Scope, body: Body, paying: Parse) -> Block:
    """Only a card that can be paid for is open."""
    (first, *rest), (trait, store) = body(s), s.read(paying)
    some = first.cards if isinstance(first, st.Move) else None
    if not (isinstance(first, st.Move) and isinstance(some, st.Some) and isinstance(first.result, v.Card)):
        raise Misreading
    each = s.variable(v.CardVariable, tag="afforded")
    fits = combined(
        "and", Description(some.selection.where), those(each, v.Compare(v.Cell(each, trait), "<=", store))
    )
    picking = st.PickOut(
        s.actor, "choose", some.but(selection=some.selection.but(where=fits.where)), result=first.result
    )
    return (
        picking,
        st.Change("pay", v.Cell(first.result, trait), store),
        first.but(cards=first.result, result=None),
        *rest,
    )


def _pot(s: Scope, name: Name) -> v.Stored:
    if name.meaning.sort != "counter":
        raise Misreading
    return v.Stored(name.meaning.name)


@phrase(
    "simple",
    "pay|put|place|ante <count> <own_variable_name> in|into|to <variable_name>",
    by=Convention.SET_PHRASE,
)
def _into_the_pot(s: Scope, amount: v.Value, name: Name, pot: Name) -> Block:
    paid = s.variable(v.NumberVariable, tag="paid")
    return st.Change("pay", amount, money(s, name), paid), st.Change("gain", paid, _pot(s, pot))


@phrase(
    "simple",
    "take|collect|win [( <count> | all [of] | every ) <own_variable_name> from|in] <variable_name>",
    by=Convention.SET_PHRASE,
)
def _from_the_pot(s: Scope, amount: v.Value | None, name: Name | None, pot: Name) -> Block:
    taken, source = s.variable(v.NumberVariable, tag="taken"), _pot(s, pot)
    return st.Change("pay", amount or source, source, taken), *change(
        s, Word("", "gain"), taken, money(s, name)
    )


@phrase("simple", "<own_variable_name> <pick>", by=Convention.SHORTHAND)
def _bid(s: Scope, name: Name, pick: st.Pick) -> Block:
    """With a counter called bid, "bid a number from 0 to 7" sets it."""
    if not isinstance(pick, st.NumberPick) or (s.line.is_bullet and s.words[0] is s.line.words[0]):
        raise Misreading
    return st.Choose(s.actor, pick), st.Set(v.Stored(name.meaning.name, s.actor), pick.variable)
