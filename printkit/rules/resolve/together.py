"""What "each player" does is judged before anyone has done it, as players would at a table."""

from typing import Any

from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.lines import Remedy
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import bound_in, find, free_in, renumbered, substitute, walk
from printkit.rules.tree.statements import Block

_PASSED = "passed"


def by_each(s: Scope, seat: v.PlayerVariable, players: v.Players, steps: Block, at: Word) -> Block:
    loop = st.For(seat, players, body=steps)
    if passed := _passed_round(s, loop, at):
        return passed
    first, *others = steps[0].body if isinstance(steps[0], st.Attempt) else steps
    asked = _asked_first(first)
    if not (asked and _is_upset(asked, loop)):
        return (loop,)
    if isinstance(first, st.If) and not (first.otherwise or others or steps[1:]):
        known = players.where and substitute(players.where.test, {players.where.variable: seat})
        test = v.joined("and", known, first.test) if known else first.test
        body = (steps[0].but(body=first.body),) if isinstance(steps[0], st.Attempt) else first.body
        return by_each(s, seat, players.but(where=v.Where(seat, test)), body, at)
    if not isinstance(first, st.If) and free_in(asked).isdisjoint(bound_in(loop)):
        sort: Any = v.CardsVariable if isinstance(asked, v.Cards) else v.NumberVariable
        return st.Let(before := s.variable(sort, at, "before"), asked), substitute(loop, {asked: before})
    message = (
        "What one player does here would change it for the next. To go in turn, start with 'for each player'."
    )
    raise s.mistake(message, at, Remedy("for each player, they draw a card"))


def _passed_round(s: Scope, loop: st.For, at: Word) -> Block:
    """All pick before any card moves to a neighbour's pile, or a card could be passed on again."""
    step, *more = loop.body[0].body + loop.body[1:] if isinstance(loop.body[0], st.Attempt) else loop.body
    card = s.variable(v.CardVariable, at, "passed")
    if more or not (isinstance(step, st.Move) and isinstance(step.cards, st.Some)):
        return ()
    source, target = step.cards.selection.source, step.target
    if not (isinstance(source, v.NamedPile) and isinstance(target, v.NamedPile) and source.name != "hand"):
        return ()
    if source != target.but(owner=loop.variable) or not isinstance(target.owner, v.Beside):
        return ()
    picked = s.result(is_one=step.cards.count == v.ONE)
    picking = st.PickOut(step.actor, "choose", step.cards, result=picked), st.Mark(picked, _PASSED, True)
    marked = v.Selection(source, v.Where(card, v.IsMarked(card, _PASSED)))
    moving = st.Mark(card, _PASSED, False), step.but(cards=card, result=None)
    second = loop.but(body=(st.For(card, renumbered(marked, "marked"), body=moving),))
    return loop.but(body=picking), substitute(
        second, {loop.variable: s.variable(v.PlayerVariable, at, "too")}
    )


def _asked_first(step: st.Statement) -> Any:
    """Return the test or the number that a statement starts by working out."""
    if isinstance(step, st.Handling):
        return step.cards.count if isinstance(step.cards, st.Some) else None
    if isinstance(step, st.For):
        return step.among if isinstance(step.among, v.Cards) else None
    names = ("test",) if isinstance(step, st.If) else ("amount", "count", "times")
    return next((step.__dict__[name] for name in names if name in step.parts), None)


def _is_upset(asked: Any, loop: st.For) -> bool:
    """Return whether one player's deed may change what is asked for another."""
    assert isinstance(loop.among, v.Players)
    changed = [each for step in find(st.Statement, loop.body) for each in _changed_by(step)]
    for read in walk(asked):
        if isinstance(read, v.Stored | v.Score | v.NamedPile) and read.owner:
            owners = {each.owner for each in changed if each.but(owner=read.owner) == read}
            if owners - {loop.variable} or (owners and read.owner not in (loop.variable, loop.among.besides)):
                return True
    return False


def _changed_by(step: st.Statement) -> list[Any]:
    source = step.cards if isinstance(step, st.Move) else None
    source = source.selection if isinstance(source, st.Some) else source
    places = [
        getattr(source, "source", None),
        *(getattr(step, name, None) for name in ("store", "source", "target")),
    ]
    places += [v.NamedPile("hand", step.actor)] if isinstance(step, st.DrawByRule) else []
    return [each for each in places if isinstance(each, v.Stored | v.Score | v.NamedPile) and each.owner]
