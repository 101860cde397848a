"""Statements that pass the turn, and end the game."""

from typing import Any

from printkit.rules.resolve.scope import Scope
from printkit.rules.syntax.grammar import Convention, phrase
from printkit.rules.syntax.lines import Misreading
from printkit.rules.syntax.words import Word
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.statements import Block

SET_PHRASE = Convention.SET_PHRASE


def quoted(word: Word | None) -> str:
    return " ".join(word.text[1:-1].split()) if word else ""


def _require_turns(s: Scope) -> None:
    if s.context.section == "table" or not s.unit.has_turns:
        raise s.mistake("It is nobody's turn here. These words belong under 'on your turn'.")


def _times(count: v.Value | None, step: st.Statement) -> Block:
    return (st.Repeat(count, body=(step,)),) if count and count != v.ONE else (step,)


phrase("simple", "say|announce {QUOTED}")(lambda s, words: (st.Say(s.actor, quoted(words)),))
phrase("simple", "do nothing", "no effect", "nothing happen", by=SET_PHRASE)(
    lambda _s: (st.Signal("nothing"),)
)
phrase("simple", "stop [here]")(lambda _s: (st.Signal("stop"),))
phrase("simple", "reverse ( [turn] direction|order [of play] | play )")(lambda _s: (st.Signal("reverse"),))


@phrase(
    "simple",
    "take|get|has|play ( another | a extra|additional | <amount> extra|more|additional ) turn "
    "[after this one|turn]",
    by=SET_PHRASE,
)
@phrase("simple", "play|go again", by=SET_PHRASE)
def _extra_turns(s: Scope, count: v.Value | None = None) -> Block:
    if not s.unit.has_turns or s.context.section == "table":
        return _goes_next(s)
    return _times(count, st.TurnChange("extra", s.actor))


@phrase("simple", "next player take|get|play|has {NUMERAL} turn [in a row]", by=SET_PHRASE)
def _turns_in_a_row(s: Scope, count: Word) -> Block:
    """Their own turn is one of them."""
    if int(count.stem) < 2:
        raise Misreading
    seat = s.variable(v.PlayerVariable)
    s.remember("player", ("player",), seat)
    turns = _times(v.Whole(int(count.stem) - 1), st.TurnChange("extra", seat))
    return st.Let(seat, v.Beside("after", s.actor)), *turns


@phrase("simple", "go|play|lead next|first", "take next turn", "start|lead [next round|trick]", by=SET_PHRASE)
def _goes_next(s: Scope) -> Block:
    is_of_a_round = s.words[0].stem == "start" and s.words[-1].stem == "round"
    return (st.TurnChange("start" if is_of_a_round else "next", s.actor),)


@phrase(
    "simple",
    "miss|skip|lose ( a | your|their | [your|their] next | [your|their] [next] <amount> ) turn",
    by=SET_PHRASE,
)
@phrase("simple", "is skipped", by=SET_PHRASE)
def _misses(s: Scope, count: v.Value | None = None) -> Block:
    is_yours = any(word.stem == "your" for word in s.words)
    return _times(count, st.TurnChange("miss", s.context.you if is_yours else s.actor))


phrase("simple", "skip <player> ['s [next] turn]")(lambda _s, player: (st.TurnChange("miss", player),))


@phrase("simple", "is out [of round|game]", "drop|go out [of round|game]", "is eliminated")
def _out(s: Scope) -> Block:
    return (st.TurnChange("out", s.actor),)


phrase("simple", "is|come back in")(lambda s: (st.TurnChange("in", s.actor),))


@phrase("simple", "each|all player is|come back in", by=SET_PHRASE)
def _all_back_in(s: Scope) -> Block:
    seat = s.variable(v.PlayerVariable)
    return (st.For(seat, v.Players(start=s.actor, with_out=True), body=(st.TurnChange("in", seat),)),)


@phrase("simple", "each|every [{other}] player take|get|has one more|last|final turn [{QUOTED}]")
def _last_turns(s: Scope, other: Word | None, reason: Word | None) -> Block:
    s.meets(SET_PHRASE, 2)
    return (st.LastTurns("others" if other else "all", quoted(reason)),)


@phrase("simple", "play on until each|all player has has same number of turn [{QUOTED}]", by=SET_PHRASE)
def _equal_turns(_s: Scope, reason: Word | None) -> Block:
    return (st.LastTurns("same", quoted(reason)),)


@phrase(
    "simple", "end [your|their|this] {turn|round|game} [{QUOTED}]", "[your] {turn|round|game} ends [{QUOTED}]"
)
def _end(s: Scope, what: Word, reason: Word | None) -> Block:
    period: Any = what.stem
    if period == "turn":
        _require_turns(s)
        if s.actor != s.context.you and s.words[1].stem == "their" and s.context.is_named:
            raise Misreading
    return (st.End(period, quoted(reason)),)


phrase("simple", "win [game] [{QUOTED}]")(lambda s, reason: (st.Win(s.actor, quoted(reason)),))


@phrase("simple", "start [your|their] turn again", by=SET_PHRASE)
def _restart(s: Scope) -> Block:
    _require_turns(s)
    return (st.Signal("restart"),)
