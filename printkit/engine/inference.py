"""What a move gives away: a player who does not follow suit has none of that suit."""

from contextlib import suppress

from printkit.engine.faults import Fault
from printkit.engine.language.running.game import PlainRules
from printkit.engine.rules import Move


def ruled_out(rules: PlainRules, move: Move) -> tuple[str, frozenset[str]] | None:
    """The mover's hand, and the kinds that would have made the move illegal there.

    The real hand is not looked at: the move is tried with only its own cards, and then with one more.
    """
    name = f"hand {rules.seat}"
    if name not in rules.table.piles or rules.sealed:
        return None
    twin, kinds = rules.clone(list), rules.layout.kinds
    named = [str(word) for word in move[1:] if word in rules.layout.plain]

    def is_legal(more: tuple[str, ...]) -> bool:
        twin.table.piles[name][:] = [*named, *more]
        twin.take_state(rules, twin.table)
        return move in twin.moves_afresh()

    with suppress(Fault):
        if is_legal(()) and not is_legal(kinds):
            lacking = frozenset(kind for kind in kinds if not is_legal((kind,)))
            return (name, lacking) if 0 < len(lacking) < len(kinds) else None
    return None
