"""The stages from one turn to the next. They are compiled with the rules, and hold only what those need."""

from collections.abc import Mapping

from printkit.rules.python.expressions.printer import Expressions
from printkit.rules.python.steps import Do, Stage
from printkit.rules.tree.game import Kept
from printkit.rules.tree.nodes import find, has
from printkit.rules.tree.statements import Lose, Mark, Secretly, TurnChange

_PENDING = {
    "next": "g.next_seat",
    "start": "g.next_seat",
    "out": "g.out",
    "in": "g.out",
    "miss": "g.skips",
    "extra": "g.extra_turns or g.regular_seat",
}


def turn_stages(code: Expressions, sections: Mapping[str, str]) -> list[Stage]:
    """`sections` are the functions of the game's sections, by name."""
    game = code.game
    opening = [
        "g.budget -= 1",
        "if g.budget < 0: nobody_is_asked()",
        "g.is_first_choice = True",
        "if g.used: g.used &= ~REOPENED['turn']",
        *(["if g.marks: wear_off(g)"] if any(each.is_brief for each in find(Mark, game)) else []),
        *(_reset(code, each) for each in game.kept if each.lasts == "turn"),
        *(_shown_to_active(code, spec.name) for spec in game.piles if spec.seen_by == "active player"),
    ]
    pending = dict.fromkeys(_PENDING[each.what] for each in find(TurnChange, game))
    pending |= {"g.out": None} if has(Lose, game) else {}
    # "Stop" or "end your turn" may have left a secret step.
    closing = ["g.secret = 0"] if has(Secretly, game) else []
    passing = [
        f"if {' or '.join(['g.last_turns is not None', *pending])}:",
        " if (s := pass_turn(g, ())) is not BEGIN_TURN: return s",
        "else: g.closing, g.active, g.turn = '', NEXT[g.direction][you], g.turn + 1",
    ]
    told = Do("if g.table.events is not None: g.tell('turn', seat=you, number=g.turn)", code.place, untold="")

    def steps(*lines: str) -> list[Do]:
        return [Do(line, code.place) for line in lines]

    return [
        Stage("begin_turn", [*steps(*closing), told, *steps(*opening)], sections.get("turn_start")),
        Stage("take_turn", [], sections["turn"]),
        Stage(
            "close_turn",
            steps("g.is_first_choice, g.closing = False, 'turn'", *closing),
            sections.get("turn_end"),
        ),
        Stage("next_turn", steps(*passing), None),
    ]


def start_of(code: Expressions, kept: Kept) -> str:
    if kept.start:
        return code.number(kept.start) if kept.sort == "counter" else code.value(kept.start)
    return {"list": "[]", "flag": "False"}.get(kept.sort, "0")


def _shown_to_active(code: Expressions, name: str) -> str:
    parts = code.module.constant(f"LAYOUT.every_part({name!r})", code.place, late=True)
    return f"for name in {parts}: g.piles[name].seen_by = you"


def _reset(code: Expressions, kept: Kept) -> str:
    each, name = "", repr(kept.name)
    if kept.is_own:
        each, name = f"for name in {code.constant(f'each({name})[1:]')}: ", "name"
    if kept.sort == "list":
        return f"{each}g.table.tallies[{name}].clear()"
    return f"{each}g.notes[{name}] = {start_of(code, kept)}"
