"""Lines that are done again and again: while, repeat and for each."""

from collections.abc import Sequence

from printkit.engine.language.phrases.blocks import acting, body
from printkit.engine.language.phrases.cards import Selection, Trait
from printkit.engine.language.phrases.named import Name
from printkit.engine.language.phrases.players import quantifier_of, seats
from printkit.engine.language.scope import CardRef, Scope, Value
from printkit.engine.language.steps import For, Instruction, While
from printkit.engine.language.syntax.grammar import Node, phrase
from printkit.engine.language.syntax.words import Word


@phrase("statement", "[repeat] {while|until} <condition> [<statement>]", lazy=True)
def _while(s: Scope, word: Word, condition: Node, statement: Node | None) -> list[Instruction]:
    return [While("not " * (word.stem == "until") + s.read(condition), body(s, statement), s.place)]


@phrase("statement", "<deed> {while|until} <condition>", cost=0.3, lazy=True)
def _while_after(s: Scope, deed: Node, word: Word, condition: Node) -> list[Instruction]:
    return _while(s, word, condition, deed)


def repeated(s: Scope, times: str, steps: Sequence[Instruction]) -> list[Instruction]:
    return [For((s.variable(),), f"range({times})", steps, s.place)]


@phrase("statement", "[repeat] <number> times [<statement>]", lazy=True)
def _repeat(s: Scope, number: Node, statement: Node | None) -> list[Instruction]:
    return repeated(s, s.read(number), body(s, statement))


@phrase("deed", "<deed> ( <amount> times | twice )", cost=0.3, lazy=True)
def _repeat_after(s: Scope, deed: Node, number: Node | None) -> list[Instruction]:
    return repeated(s, s.read(number) or "2", body(s, deed))


@phrase("statement", "for <player> [<statement>]", lazy=True)
def _for_players(s: Scope, player: Node, statement: Node | None) -> list[Instruction]:
    if player.words[0].stem not in ("each", "every", "all") or len(player.arguments) < 5:
        raise s.mistake("Write 'for each player'.", player.words[0])
    seat = s.variable()
    inner = s.knowing("player", ("player",), seat)
    if s.section == "table" and s.actor == "you":
        inner = acting(inner, seat)
    return [For((seat,), quantifier_of(s, player)[1], body(inner, statement), s.place)]


@phrase("statement", "for each|every <selection> [<statement>]", lazy=True)
def _for_cards(s: Scope, node: Node, statement: Node | None) -> list[Instruction]:
    selection: Selection = s.read(node)
    kind, at = s.variable(), s.variable()
    inner = s.knowing("card", selection.filter.noun, CardRef(kind, at, is_local=True))
    return [For((kind, at), f"tuple({selection.cards(s).pairs})", body(inner, statement), s.place)]


@phrase("deed", "<deed> ( for each|every | per ) [{other}] {player|opponent}", cost=0.3, lazy=True)
def _for_players_after(s: Scope, deed: Node, other: Word | None, noun: Word) -> list[Instruction]:
    seat, code = s.variable(), seats(s, bool(other) or noun.stem == "opponent", None)
    return [For((seat,), code, body(s.knowing("player", ("player",), seat), deed), s.place)]


@phrase("deed", "<deed> ( for each|every | per ) <owned> [[that] you has]", cost=0.3, lazy=True)
def _for_things(s: Scope, deed: Node, number: Node) -> list[Instruction]:
    return repeated(s, s.read(number), body(s, deed))


@phrase("owned", "<slot>")
def _counter(_s: Scope, slot: str) -> str:
    return f"as_number({slot})"


@phrase("owned", "<list>")
def _entries(_s: Scope, items: str) -> str:
    return f"len({items})"


@phrase("deed", "<deed> ( for each|every | per ) <selection>", cost=0.3, lazy=True)
def _for_cards_after(s: Scope, deed: Node, selection: Node) -> list[Instruction]:
    return _for_cards(s, selection, deed)


@phrase("statement", "for each|every <column_name> [<statement>]", cost=0.1, lazy=True)
def _for_values(s: Scope, node: Node, statement: Node | None) -> list[Instruction]:
    name: Name = s.read(node)
    value = s.variable()
    inner = s.knowing("value", name.stems, Value(value, column=name.meaning))
    values = s.unit.constant(f"values_of({Trait(name).table(s)})", s.place)
    return [For((value,), values, body(inner, statement), s.place)]
