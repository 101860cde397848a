"""Words for how a player stands: in or out, or marked by a flag."""

from typing import Any

from printkit.rules.resolve.phrases.named import Name
from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase
from printkit.rules.syntax.words import Word
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import find, renumbered


def asking_about_outs(seat: Any, players: v.Players, test: v.Condition) -> v.Players:
    """Whoever asks which players are out does not mean to pass those over."""
    is_asked = v.IsOut(seat) in find(v.IsOut, test) and v.Not(v.IsOut(seat)) not in v.conjuncts(test)
    is_plain = not (players.by_team or isinstance(players.besides, v.Team))
    return players.but(with_out=True) if is_asked and is_plain else players


def still_in(s: Scope) -> v.Players:
    """At the end of a round all are in again, so it is asked who was."""
    if s.context.section == "turn":
        return v.Players()
    seat = s.variable(v.PlayerVariable, tag="left")
    return v.Players(where=v.Where(seat, v.Not(v.IsOut(seat))))


def last_one_in(s: Scope) -> v.Player:
    return v.FirstOf(renumbered(still_in(s), "last").but(start=s.actor))


@phrase(
    "fact",
    "<player> ( is [{not}] | go|went | has [{not}] gone ) out [of round|game]",
    "<player> is [{not}] eliminated",
)
def _is_out(_s: Scope, player: v.Player, is_not: Word | None) -> v.Condition:
    return v.negated(v.IsOut(player), is_not)


phrase("fact", "<player> is ( still in [round|game|play] | left [in round|game] )", by=Convention.SHORTHAND)(
    lambda _s, player: v.Not(v.IsOut(player))
)
phrase(
    "described_player",
    "( THE_LAST|THE_ONLY player left|standing|remaining "
    "| [only|last] THE_REMAINING player | last remaining player )",
    by=Convention.SET_PHRASE,
)(lambda s: last_one_in(s))


@phrase("standing", "<standing_name>")
def _flagged(s: Scope, name: Name) -> v.Where:
    (kept, is_affirmed), seat = name.meaning, s.variable(v.PlayerVariable)
    return v.Where(seat, v.negated(v.Flag(kept.name, seat), not is_affirmed))


@phrase("standing", "{remaining|surviving|eliminated}")
def _in_or_out(s: Scope, word: Word) -> v.Where:
    seat = s.variable(v.PlayerVariable)
    return v.Where(seat, v.negated(v.IsOut(seat), word.stem != "eliminated"))
