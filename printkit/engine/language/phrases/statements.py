"""Statements that keep count, name things, pass the turn and end the game."""

from printkit.engine.language.phrases.calls import call, no_such_rule, requirement, rule_for
from printkit.engine.language.phrases.card_moves import as_local
from printkit.engine.language.phrases.named import Name, variable_key
from printkit.engine.language.phrases.piles import single
from printkit.engine.language.program import OVERPAID
from printkit.engine.language.scope import CardRef, Cards, Local, Piles, Scope, Value
from printkit.engine.language.steps import Call, If, Instruction, Leave, Return
from printkit.engine.language.syntax.grammar import phrase
from printkit.engine.language.syntax.lines import Misreading
from printkit.engine.language.syntax.words import Stems, Word

GAIN, LOSE = "score|gain|earn|get|take|win", "lose|pay|spend"


def _signed(verb: Word, number: str) -> str:
    return f"-({number})" if verb.stem in (*LOSE.split("|"), "subtract") else number


def _quoted(word: Word | None) -> str:
    return repr(" ".join(word.text[1:-1].split()) if word else "")


@phrase("simple", f"{{{GAIN}|{LOSE}}} <count> point", "{score|lose} <number>", cost=-0.1)
@phrase("simple", "{add|subtract} <number> [point] to|from your|their score")
def _score(s: Scope, verb: Word, number: str) -> list[Instruction]:
    s.unit.mentioned.add(("scoring", ""))
    return s.do(f"score(g, {s.actor}, {_signed(verb, number)})")


@phrase("simple", f"{{{GAIN}|{LOSE}}} <count> [in] <slot>", cost=-0.2)
@phrase("simple", "{add|subtract} <number> to|from <slot>", cost=-0.2)
def _add(s: Scope, verb: Word, number: str, slot: str) -> list[Instruction]:
    steps = s.do(f"{slot} = as_number({slot}) + {_signed(verb, number)}")
    if verb.stem in ("pay", "spend"):
        steps += s.do(f"if {slot} < 0: {s.unit.watch(s.place, OVERPAID)}")
    return steps


@phrase("simple", "steal|take <count> point from <player>")
def _steal_points(s: Scope, number: str, seat: str) -> list[Instruction]:
    s.unit.mentioned.add(("scoring", ""))
    taken = s.variable()
    return s.do(f"{taken} = min({number}, max(score_of(g, {seat}), 0))", taken) + s.do(
        f"score(g, {seat}, -{taken}); score(g, {s.actor}, {taken})"
    )


@phrase("simple", "steal|take <count> <own_variable_name> from <player>")
def _steal_counters(s: Scope, number: str, name: Name, seat: str) -> list[Instruction]:
    mine, theirs = (f"V[{variable_key(s, name.meaning, each)}]" for each in (s.actor, seat))
    taken = s.variable()
    return s.do(f"{taken} = min({number}, max(as_number({theirs}), 0))", taken) + s.do(
        f"{theirs} = as_number({theirs}) - {taken}; {mine} = as_number({mine}) + {taken}"
    )


@phrase("simple", "set <slot> to <value>", "<slot> becomes <value>")
def _set(s: Scope, slot: str, value: Value) -> list[Instruction]:
    return s.do(f"{slot} = {value.code}")


@phrase("simple", "clear|forget <slot>")
def _clear(s: Scope, slot: str) -> list[Instruction]:
    return s.do(f"{slot} = 0 if type({slot}) is int else ''")


@phrase("simple", "become <role_name>")
def _become(s: Scope, name: Name) -> list[Instruction]:
    return s.do(f"V[{variable_key(s, name.meaning)}] = {s.actor}")


@phrase("simple", "<role_name> is now <player>", "set <role_name> to <player>")
def _appoint(s: Scope, name: Name, seat: str) -> list[Instruction]:
    return _become(s.but(actor=seat), name)


@phrase("simple", "[now] <flag_name>", "[now] <own_flag_name>")
def _flag(s: Scope, name: Name) -> list[Instruction]:
    variable, is_affirmed = name.meaning
    return s.do(f"V[{variable_key(s, variable)}] = {is_affirmed}")


@phrase("simple", "now <player> <own_flag_name>")
def _own_flag(s: Scope, seat: str, name: Name) -> list[Instruction]:
    return _flag(s.but(actor=seat), name)


@phrase("statement", "[now] no player <own_flag_name>", cost=-1)
def _nobodys_flag(s: Scope, name: Name) -> list[Instruction]:
    (variable, is_affirmed), seat = name.meaning, s.variable()
    return s.do(f"for {seat} in range(1, N + 1): V[{variable_key(s, variable, seat)}] = {not is_affirmed}")


@phrase("simple", "add <value> to <list>", cost=-0.1)
def _append(s: Scope, value: Value, items: str) -> list[Instruction]:
    return s.do(f"add_to(g, {items}, {value.code})")


@phrase("simple", "clear <list>")
def _clear_list(s: Scope, items: str) -> list[Instruction]:
    return s.do(f"{items}.clear()")


@phrase("simple", "let <local_name> be <card>", cost=-0.3)
def _let_card(s: Scope, name: Name, card: CardRef) -> list[Instruction]:
    local, steps = as_local(s, card)
    s.remember("card", name.stems, local)
    return steps


@phrase("simple", "let <local_name> be <value>")
def _let(s: Scope, name: Name, value: Value) -> list[Instruction]:
    local = s.variable()
    s.remember("value", name.stems, Value(local, column=value.column))
    return s.do(f"{local} = {value.code}", local)


@phrase("simple", "say|announce {QUOTED}")
def _say(s: Scope, words: Word) -> list[Instruction]:
    return s.do(f"say(g, {s.actor}, {_quoted(words)})")


@phrase("simple", "do nothing")
def _nothing(s: Scope) -> list[Instruction]:
    return s.do("pass")


# Other rules


@phrase("given", "<card>")
def _given_card(_s: Scope, card: CardRef) -> Local:
    return Local("card", (), card)


@phrase("given", "<cards>", cost=0.4)
def _given_cards(_s: Scope, cards: Cards) -> Local:
    return Local("cards", (), cards)


@phrase("given", "<piles>")
def _given_pile(s: Scope, piles: Piles) -> Local:
    return Local("pile", (), Piles(single(s, piles)))


@phrase("given", "<player>")
def _given_player(_s: Scope, seat: str) -> Local:
    return Local("player", (), seat)


@phrase("given", "<count> card|point", "<value>", cost=0.2)
def _given_value(_s: Scope, value: str | Value) -> Local:
    if isinstance(value, Value) and value.code.startswith("str("):
        raise Misreading
    return Local("value", (), value if isinstance(value, Value) else Value(value))


@phrase("simple", "<rule_name> [<given> [<rule_part_name> [<given>]]]", cost=-0.6)
def _call(s: Scope, name: Name, *rest: Name | Local | None) -> list[Instruction]:
    parts: list[Stems | Local] = [
        each.stems if isinstance(each, Name) else each for each in (name, *rest) if each
    ]
    rule, given = rule_for(s, parts), [part for part in parts if isinstance(part, Local)]
    if rule is None:
        raise no_such_rule(s, name.stems)
    if any(
        name == ("number",) and each.meaning.literal for name, each in zip(rule.given, given, strict=True)
    ):
        raise Misreading
    if rule.function == s.rule:
        raise s.mistake("A rule cannot do itself. To go round again, use 'repeat until' or 'choose again'.")
    test = requirement(s, rule, given)
    return [If(test, call(s, rule, given), (), s.place)] if test else call(s, rule, given)


@phrase("simple", "do <card_owning> effect", "do effect of <card>", cost=-0.5)
def _effect(s: Scope, played: CardRef) -> list[Instruction]:
    s.unit.mentioned.add(("effects", ""))
    card, steps = as_local(s, played)
    doing = Call(f"EFFECTS[{card.kind}]", (s.actor, card.kind, card.at), s.place, is_dynamic=True)
    return [*steps, If(f"{card.kind} in EFFECTS", [doing, *s.do(f"{card.at} = g.landed")], (), s.place)]


@phrase("simple", "stop [here]")
def _stop(s: Scope) -> list[Instruction]:
    return [Return(s.place)]


# Turns, rounds and the end


def _require_turns(s: Scope) -> None:
    if s.section == "table" or not s.unit.has_turns:
        raise s.mistake("It is nobody's turn here. These words belong under 'on your turn'.")


@phrase(
    "simple", "( take|get|has ( another | a extra ) turn [after this one|turn] | play|go again )", cost=-0.5
)
@phrase("simple", "go|play|lead next|first", "take next turn", "start", "lead", cost=-0.5)
def _goes_next(s: Scope) -> list[Instruction]:
    return s.do(f"g.next_seat = {s.actor}")


@phrase("simple", "miss|skip|lose ( a | your|their | [your|their] next ) turn", "is skipped", cost=-0.5)
def _misses(s: Scope) -> list[Instruction]:
    return s.do(f"g.skips += ({s.actor},)")


@phrase("simple", "skip <player> ['s turn]")
def _skip(s: Scope, seat: str) -> list[Instruction]:
    return _misses(s.but(actor=seat))


@phrase("simple", "reverse ( [turn] direction|order [of play] | play )")
def _reverse(s: Scope) -> list[Instruction]:
    return s.do("g.direction = -g.direction")


@phrase("simple", "is out [of round]", "drop out [of round]")
def _out(s: Scope) -> list[Instruction]:
    return s.do(f"put_out(g, {s.actor})")


@phrase("statement", "each|every [{other}] player take|get|has one more|last turn [{QUOTED}]", cost=-2)
def _last_turns(s: Scope, other: Word | None, reason: Word | None) -> list[Instruction]:
    return s.do(f"last_turns(g, others(g, g.active){' + (g.active,)' * (not other)}, {_quoted(reason)})")


@phrase("simple", "play on until each|all player has has same number of turn [{QUOTED}]", cost=-2)
def _equal_turns(s: Scope, reason: Word | None) -> list[Instruction]:
    return s.do(f"last_turns(g, still_to_play(g), {_quoted(reason)})")


@phrase(
    "simple", "end [your|their|this] {turn|round|game} [{QUOTED}]", "[your] {turn|round|game} ends [{QUOTED}]"
)
def _end(s: Scope, what: Word, reason: Word | None) -> list[Instruction]:
    if what.stem == "turn":
        _require_turns(s)
    return [Leave(f"end_{what.stem}(g, {_quoted(reason)})", s.place)]


@phrase("simple", "win [game] [{QUOTED}]")
def _win(s: Scope, reason: Word | None) -> list[Instruction]:
    s.unit.mentioned.add(("winning", ""))
    return [*s.do(f"g.won = ({s.actor},)"), Leave(f"end_game(g, {_quoted(reason)})", s.place)]


@phrase("simple", "start [your|their] turn again", cost=-0.5)
def _restart(s: Scope) -> list[Instruction]:
    _require_turns(s)
    return [Leave("restart_turn(g)", s.place)]
