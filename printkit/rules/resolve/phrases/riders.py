"""Words after a deed that settle its amount or its price: "up to a maximum of 3", "for 2 coins"."""

from printkit.rules.resolve.phrases.card_moves import TRASH
from printkit.rules.resolve.phrases.counters import change
from printkit.rules.resolve.phrases.dealing import draw
from printkit.rules.resolve.phrases.sentences import Body, suffix
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, Parse
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import has, used_in
from printkit.rules.tree.statements import Block


@suffix("for free", "without paying [its|their|any] cost", "at no cost")
def _for_free(s: Scope, body: Body) -> Block:
    """Our own verbs never charge for a card. A rule of the game's might."""
    if has(st.Follow, steps := body(s)) or not has(st.Move, steps):
        raise Misreading
    return steps


@suffix("where x is [equal to] <number>")
def _where_x_is(s: Scope, body: Body, number: Parse) -> Block:
    named, value = s.variable(v.NumberVariable, s.line.words[number.start], "x"), s.read(number)
    s.remember("value", ("x",), named)
    if named not in used_in(steps := body(s)):
        raise Misreading
    return st.Let(named, value), *steps


@suffix(
    "( [up] to a maximum|max|limit of | max|maximum | at most "
    "| but no more than | COMMA_UP to ) <amount> [<supply>]",
    "'(' ( [[up] to a] maximum|max [of] | at most | up to ) <amount> [<supply>] ')'",
)
def _capped(s: Scope, body: Body, number: Parse, supply: Parse | None) -> Block:
    """It limits an amount that play decides. After one in figures, it limits what the player may have."""
    (step, *more), most, store = body(s), s.read(number), s.read(supply)
    if not more and not store and isinstance(step, st.Repeat) and _is_one_card(step.body):
        return (step.but(times=v.Arithmetic("min", step.times, most)),)
    if more or not isinstance(step, st.Change) or store not in (None, step.store):
        raise Misreading
    if isinstance(step.amount, v.Whole):
        if step.verb != "gain":
            raise Misreading
        most = v.Arithmetic("max", v.Arithmetic("-", most, step.store), v.ZERO)
    return (step.but(amount=v.Arithmetic("min", step.amount, most)),)


def _is_one_card(steps: Block) -> bool:
    return len(steps) == 1 and isinstance(steps[0], st.Deal | st.DrawByRule) and steps[0].count == v.ONE


@suffix("for [+] <count> ( <supply> | {card} )", by=Convention.SHORTHAND)
def _in_exchange(s: Scope, body: Body, count: Parse, what: Parse | Word) -> Block:
    """ "Trash a Rock for 3 coins"."""
    price, inner = body(s), s.but()
    verbs = {getattr(step, "verb", "") for step in price}
    if not verbs <= {"discard", "pay", "sacrifice", *TRASH.split("|")}:
        raise Misreading
    number = inner.read(count)
    reward = (
        draw(inner, number)
        if isinstance(what, Word)
        else change(inner, Word("", "gain"), number, inner.read(what))
    )
    return (st.InReturn(price, body=reward),)
