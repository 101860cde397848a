"""Lines that govern other lines: if, may, and who acts."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.engine.language.phrases.players import quantified_players, quantifier_of
from printkit.engine.language.scope import Scope
from printkit.engine.language.steps import Call, Decision, Do, For, If, Instruction, Option
from printkit.engine.language.syntax.grammar import Node, phrase, same
from printkit.engine.language.syntax.lines import Line, Misreading, Mistake, as_written
from printkit.engine.language.syntax.words import Word

RUN_WAITING_TRIGGERS = "run_triggers"


def read_block(s: Scope, lines: Sequence[Line]) -> list[Instruction]:
    """A line's mistake is noted, and the lines after it are read all the same."""
    steps: list[Instruction] = []
    scope = s.but()
    open_if: list[Instruction] | None = None
    for line in lines:
        scope.line, scope.settled = line, {}
        try:
            if line.is_bullet:
                raise line.mistake("A line with a dash is an option, and belongs under 'choose one'.")
            is_otherwise = line.stems[0] in ("otherwise", "else")
            if is_otherwise and open_if is None:
                raise line.mistake("'Otherwise' must follow an 'if', at the same indentation.")
            found = _read_line(scope, "otherwise" if is_otherwise else "statement")
        except Mistake as mistake:
            s.unit.note(mistake)
            open_if = []
            continue
        (open_if if is_otherwise and open_if is not None else steps).extend(found)
        last = found[-1] if found and line.stems[is_otherwise:][:1] in (("if",), ("unless",)) else None
        open_if = last.otherwise if isinstance(last, If) and isinstance(last.otherwise, list) else None
    return steps


def _read_line(s: Scope, part: str) -> list[Instruction]:
    def read(scope: Scope, node: Node) -> list[Instruction]:
        s.unit.opened.discard(s.line)
        steps: list[Instruction] = scope.read(node)
        if s.line not in s.unit.opened:
            s.unit.refuse_children(s.line)
        return steps

    steps: list[Instruction] = s.unit.understand(s, part, read)
    return steps


def body(s: Scope, statement: Node | None, what: str = "") -> list[Instruction]:
    """The rest of the line, or else the lines under it. `what` names it, if its use is to be counted."""
    counted = s.do(s.unit.watch(s.place, what)) if what else []
    if statement:
        return [*counted, *s.but().read(statement)]
    if not s.line.children:
        raise s.mistake(
            "Say what is to be done: after a comma, or on indented lines below.", s.line.words[-1]
        )
    s.unit.opened.add(s.line)
    return counted + read_block(s, s.line.children)


same("statement", "<deed>")
same("deeds", "<deed>")
same("series", "<deed>")


@phrase("statement", "<deed> ( [and] then | and ) <statement>", cost=0.1)
@phrase("series", "<deed> ( [and] then | and ) <series>")
@phrase("deeds", "<deed> [and] THEN_THEY <deeds>")
def _in_turn(_s: Scope, first: list[Instruction], rest: list[Instruction]) -> list[Instruction]:
    return first + rest


@phrase("statement", "<deed> <statement>", cost=3, lazy=True)
def _after_a_comma(s: Scope, first: Node, rest: Node) -> list[Instruction]:
    word = next(each for each in rest.words if each.text)
    # In "each player draws, discards", the second verb is theirs, and not yours.
    if not word.after_comma or (word.text.endswith("s") and not word.stem.endswith("s")):
        raise Misreading
    return [*s.read(first), *s.read(rest)]


@phrase("deed", "<deed> {to} <series>", cost=1, lazy=True)
def _in_order_to(s: Scope, price: Node, word: Word, reward: Node) -> list[Instruction]:
    known = len(s.locals)
    steps = s.read(price)
    if not any(each.sort == "did" for each in s.locals[known:]):
        raise s.mistake("Only cards can be given up 'to' do something. Use an 'if' for the rest.", word)
    return [*steps, If(s.find("did"), body(s, reward), (), s.place)]


@phrase("simple", "must <series>", greedy=True)
@phrase("statement", "then <statement>")
def _then(_s: Scope, steps: list[Instruction]) -> list[Instruction]:
    return steps


@phrase("deed", "<simple>", lazy=True)
def _deed(s: Scope, simple: Node) -> list[Instruction]:
    """ "Each player" in a sentence repeats it, and "another player" is first chosen."""
    for node in quantified_players(simple):
        if node in s.settled:
            continue
        quantifier, players = quantifier_of(s, node)
        if quantifier == "no":
            raise s.mistake("Name the players who do this.", node.words[0])
        if quantifier == "each":
            seat = s.variable()
            inner = s.knowing("player", ("player",), seat).but(settled={**s.settled, node: seat})
            return [For((seat,), players, _deed(inner, simple), s.place)]
        seat, asking = choosing_a_player(s, players)
        s.settled = {**s.settled, node: seat}
        inner = s.but()
        steps = _deed(inner, simple)
        # Of what the sentence names, only piles are sure to be there for later words.
        s.locals += tuple(each for each in inner.locals[len(s.locals) :] if each.sort in ("it", "seen"))
        return [*asking, If(seat, steps, (), s.place)]
    return [*s.read(simple), *after_moving(s)]


def choosing_a_player(s: Scope, players: str) -> tuple[str, list[Instruction]]:
    """The local that holds the chosen seat, or 0 if there is none to choose."""
    seat = s.variable()
    s.remember("player", ("player",), seat)
    offer = [f"m += product(('choose',), {players})"]
    option = Option(offer, ("choose", -1), s.do(f"{seat} = g.move[1]"), s.place)
    choice = Decision(s.actor, [option], s.place, is_optional=True, is_implied=True)
    return seat, [*s.do(f"{seat} = 0", seat), choice]


def after_moving(s: Scope) -> list[Instruction]:
    """What was to happen "when" a card moved happens once the statement is done."""
    if not s.unit.has_when or s.section == "instead":
        return []
    return [If("g.triggered", [Call(RUN_WAITING_TRIGGERS, (), s.place)], (), s.place)]


@phrase("simple", "<player> [<deeds>]", cost=0.2, lazy=True)
def _someone_does(s: Scope, player: Node, deeds: Node | None) -> list[Instruction]:
    seat: str = s.read(player)
    if seat == "you":
        inner = s.but(actor=seat, section="rule" if s.section == "table" else s.section)
        steps: list[Instruction] = inner.read(deeds) if deeds else body(inner, None)
        s.locals = inner.locals
        return steps
    if seat.isidentifier():
        return body(acting(s.knowing("player", ("player",), seat), seat), deeds)
    local = s.variable()
    s.remember("player", ("player",), local)
    return [
        *s.do(f"{local} = {seat}", local),
        If(local, body(acting(s, local), deeds, "player"), (), s.place),
    ]


def acting(s: Scope, seat: str) -> Scope:
    """Where it is nobody's turn, the first player to be named is also "you"."""
    return s.but(actor=seat, you=seat if s.section == "table" and s.you == "you" else s.you)


@phrase("statement", "{they} <deed> ( [and] then | and ) <statement>", cost=-0.3, lazy=True)
def _they_do(s: Scope, word: Word, first: Node, rest: Node) -> list[Instruction]:
    if not (seat := s.find("player")):
        raise s.mistake("No player has been named for 'they' to mean.", word)
    inner = s.but(actor=seat)
    return [*inner.read(first), *inner.read(rest)]


@phrase("statement", "{if|unless} <condition> [then] [<statement>]", lazy=True)
def _if(s: Scope, word: Word, condition: Node, statement: Node | None) -> list[Instruction]:
    code = "not " * (word.stem == "unless") + s.read(condition)
    return [If(code, body(s, statement, f"'{word.stem}'"), [], s.place)]


@phrase("statement", "<deed> {if|unless} <condition>", cost=0.3, lazy=True)
def _if_after(s: Scope, deed: Node, word: Word, condition: Node) -> list[Instruction]:
    return _if(s, word, condition, deed)


@phrase("otherwise", "otherwise|else [<statement>]", lazy=True)
def _otherwise(s: Scope, statement: Node | None) -> list[Instruction]:
    is_chained = statement and statement.words[0].stem in ("if", "unless")
    return body(s, statement, "" if is_chained else "'otherwise'")


@phrase("simple", "may <series>", lazy=True, greedy=True)
def _may(s: Scope, deeds: Node) -> list[Instruction]:
    did, inner = s.variable(), s.but()
    steps = inner.read(deeds)
    # Agreeing to discard a card, with none in hand, is not doing it.
    done = next((each.meaning for each in inner.locals[len(s.locals) :] if each.sort == "did"), "True")
    s.remember("did", (), did)
    yes = Option(
        ["m.append(('accept',))"], (as_written(deeds.words),), steps + s.do(f"{did} = {done}"), s.place
    )
    no = replace(yes, offer=["m.append(('decline',))"], label=("decline",), body=[Do("pass", s.place)])
    return [*s.do(f"{did} = False", did), Decision(s.actor, [yes, no], s.place, is_implied=True)]
