"""A built-in game's bot, review and practice hand, which serve whichever rules run."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import ClassVar

from printkit.engine.rules import Move, Problem, Rules
from printkit.engine.table import Box, Table
from printkit.engine.view import View
from printkit.rules.library.game import PlainRules

# These faults lie in the card list, and so hold whatever a house rule says.
_ABOUT_THE_CARD_LIST = ("card-value", "false-twins", "misspelt-kind", "unread-column")
CHANCE_OF_A_NEW_MOVE = 0.5


class GameHooks(Rules):
    """Each game extends this as `Hooks` in its `hooks.py`, and its Python rules extend that."""

    # The first words of the moves that its bot knows.
    published_moves: ClassVar[tuple[str, ...]] = ()

    @staticmethod
    def stuck_table(table: Table) -> str:
        """Return why no play from this table can begin the last turns, if that is certain."""
        return ""


def plain_hooks(name: str, has_house_rules: bool, has_effects: bool) -> dict[str, object]:
    """Return the game's hooks, as attributes for the class of its plain rules."""
    own: type[GameHooks] = import_module(f"printkit.games.{name}.hooks").Hooks

    def review(box: Box, players: int) -> Iterable[Problem]:
        problems = own.review(box, players)
        return [each for each in problems if not has_house_rules or each.code in _ABOUT_THE_CARD_LIST]

    def keen(view: View, moves: Sequence[Move], random: Random) -> Move:
        """The bot knows only the game as published. It tries any other move half of the time."""
        new = [move for move in moves if move[0] not in own.published_moves]
        known = [move for move in moves if move not in new]
        if new and (not known or random.random() < CHANCE_OF_A_NEW_MOVE):
            return random.choice(new)
        with suppress(LookupError, ValueError):
            if len(known) > 1 and (move := own.keen(view, known, random)) in known:
                return move
        return random.choice(known)

    def stuck(rules: PlainRules) -> str:
        return "" if rules.last_turns is not None else own.stuck_table(rules.table)

    is_as_published = not (has_house_rules or has_effects)
    hooks: dict[str, object] = {
        "review": staticmethod(review),
        "keen": staticmethod(own.keen if is_as_published else keen),
        "worth": staticmethod(own.worth),
        "families": staticmethod(own.families),
        "practice": staticmethod(own.practice),
    }
    return hooks | ({"stuck": stuck} if is_as_published else {})
