"""What follows an offer to cancel or block is done only if nobody takes it up."""

from itertools import groupby

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import free_in, rewrite
from printkit.rules.tree.statements import Block


class Cancelled(st.Statement):
    """Stands after such an offer until the statements that follow it are known."""

    by: v.PlayerVariable


def without_what_is_cancelled(block: Block) -> Block:
    """An offer that ends a block is left for the block around it."""
    at, mark = next(((at, mark) for at, step in enumerate(block) if (mark := _last_mark(step))), (0, None))
    rest = block[at + 1 :]
    if not (mark and rest):
        return block
    start = rewrite(block[: at + 1], lambda node: [] if node is mark else node)
    stands = v.Same(mark.by, v.Nobody())
    asking = [step for step in rest if isinstance(step, st.If) and mark.by in free_in(step.test)]
    # Lines that say what happens if nobody answers have said it all.
    if any(stands in v.conjuncts(step.test) or step.otherwise for step in asking):
        return start + without_what_is_cancelled(rest)
    steps: list[st.Statement] = []
    for is_kept, run in groupby(rest, lambda step: mark.by in free_in(step) or step == st.Signal("again")):
        part = without_what_is_cancelled(tuple(run))
        steps += part if is_kept else [st.If(stands, body=part, span=mark.span)]
    return (*start, *steps)


def _last_mark(step: st.Statement) -> Cancelled | None:
    if isinstance(step, st.If | st.ForPlayer | st.Attempt) and step.body:
        return _last_mark(step.body[-1])
    return step if isinstance(step, Cancelled) else None
