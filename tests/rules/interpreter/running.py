"""Do blocks and rules. Each is a generator that yields a seat and its moves, and is sent the one chosen."""

from functools import lru_cache, singledispatch

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import bound_in, free_in, substitute, walk
from tests.rules.interpreter.values import value
from tests.rules.interpreter.world import Frame

_SETTING_OFF = (st.Handling, st.Deal, st.DealOut, st.Swap, st.PassCards)
_COUNTING = (st.Change, st.Transfer, st.Roll)


class Stop(Exception):
    pass


class Again(Exception):
    pass


class Leave(Exception):
    """Abandon every rule in progress: to "restart" the turn, or to end the "turn", "round" or "game"."""


@singledispatch
def do(node, f):
    """A statement that never asks may be an ordinary function."""
    raise NotImplementedError(node)


@lru_cache(1_000)
def _players_named(node):
    """Return those who act or own something in it, the innermost first, and the variables for players."""
    if isinstance(node, st.Compound | st.Choice | st.AtOnce):
        return [node.chooser] if hasattr(node, "chooser") else []
    roles = ("owner", "actor", "chooser", "viewer", "who")
    pairs = ((getattr(each, role, None), each) for each in list(walk(node))[::-1] for role in roles)
    asked = [part for each in walk(node) if isinstance(each, v.Where | v.Tally) for part in walk(each)]
    named = [who for who, each in pairs if isinstance(who, v.Player) and not any(each is e for e in asked)]
    return named + [each for each in free_in(node) if isinstance(each, v.PlayerVariable)]


@lru_cache(1_000)
def _named_only_by(node, rule):
    return [each for each in bound_in(node) if bound_in(node).count(each) == bound_in(rule).count(each)]


def _settled(node, f):
    """The statement is about the same players throughout, even if it changes who has the most."""
    changing = (
        each for each in _players_named(node) if not isinstance(each, v.PlayerVariable | v.Acting | v.Active)
    )
    return substitute(node, {each: v.Seat(v.Whole(value(each, f))) for each in changing})


def block(statements, f):
    for node in statements:
        f.world.step()
        # In a loop, "it" must not be left over from the last time round.
        for each in _named_only_by(node, f.rule):
            f.names.pop(each, None)
        if not all(value(each, f) for each in _players_named(node)):
            f.falls_short()
            continue
        yield from do(_settled(node, f), f) or ()
        is_heard = isinstance(node, _COUNTING) or (isinstance(node, st.TurnChange) and node.what == "out")
        if isinstance(node, _SETTING_OFF) or (f.world.has_lasting and is_heard):
            yield from run_triggers(f.world)


def run_triggers(world):
    while world.triggered and not world.interrupting:
        for trigger in [world.triggered.pop(0) for _ in (world.triggered[:] if world.has_lasting else "1")]:
            yield from trigger


def follow(rule, world, you, given):
    for part in rule.sections:
        try:
            yield from block(part.body, Frame(world, you, dict(given), rule))
        except Stop:
            continue
