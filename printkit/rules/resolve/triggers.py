"""Whether the sentences that follow a trigger are part of it."""

from collections.abc import Sequence

from printkit.rules.syntax.lines import Line, Remedy, as_written
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import bound_in, free_in, has
from printkit.rules.tree.statements import Block

_GOING_ON = ("then", "if", "unless", "on")
_CAUSES: dict[str, tuple[type[st.Statement], ...]] = {
    "draw": (st.Deal, st.DrawByRule),
    "reveal": (st.Show,),
    "roll": (st.Roll,),
    **dict.fromkeys(("gain", "lose"), (st.Change, st.Transfer)),
    **dict.fromkeys(("discard", "play", "trash", "enter", "leave", "die"), (st.Move,)),
}


def open_trigger(before: Block, line: Line) -> st.Whenever | None:
    """Return the trigger that the sentence before ends in, if that is on the same row."""
    last = before[-1] if before else None
    return last if isinstance(last, st.Whenever) and last.span.row == line.words[0].row else None


def goes_on(trigger: st.Whenever, line: Line, steps: Block) -> bool:
    return line.stems[0] in _GOING_ON or not free_in(steps).isdisjoint(bound_in(trigger))


def check_apart(trigger: st.Whenever, line: Line, rest: Sequence[Block]) -> None:
    """What could set a trigger off, or lasts too, is no part of it. On the rest, readers differ."""
    if not (has((st.Whenever, st.Modify), rest[0]) or has(_CAUSES.get(trigger.event, ()), tuple(rest))):
        message = "Is this part of the trigger before it? If so, start with 'then'. If not, put it first."
        raise line.mistake(message, None, Remedy(f"then {as_written(line.words)}"))


def for_everyone(steps: Block) -> Block:
    """Give each player a trigger of the rules'. Unless it says whose deed it waits for, that is theirs."""

    def shared(node: st.Statement) -> st.Statement:
        if not isinstance(node, st.Whenever):
            return node
        seat = v.PlayerVariable(f"{node.span}holder")
        own = None if has(v.Acting, node.test) else v.Same(node.player, v.Acting())
        trigger = node.but(test=v.all_of([own, node.test]), lasting=node.lasting.but(holder=seat))
        return st.For(seat, v.Players(start=v.Active()), body=(trigger,), span=node.span)

    return tuple(map(shared, steps))
