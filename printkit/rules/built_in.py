"""What a built-in game's plain rules borrow from its Python class: the keen bot, the review, and so on."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from printkit.engine.rules import Move, Problem, Rules
from printkit.engine.table import Box
from printkit.engine.view import View
from printkit.rules.card_words import EFFECT
from printkit.rules.library.game import PlainRules

# These faults lie in the card list, and so hold whatever a house rule says.
_ABOUT_THE_CARD_LIST = ("card-value", "false-twins", "misspelt-kind", "unread-column")
CHANCE_OF_A_NEW_MOVE = 0.5


def borrowed_hooks(reference: type[Rules], has_house_rules: bool, has_effects: bool) -> dict[str, object]:
    def review(box: Box, players: int) -> Iterable[Problem]:
        problems = reference.review(box.derive(_with_action_types), players)
        return [each for each in problems if not has_house_rules or each.code in _ABOUT_THE_CARD_LIST]

    def keen(view: View, moves: Sequence[Move], random: Random) -> Move:
        """The bot knows only the game as published. It tries any other move half of the time."""
        new = [move for move in moves if not hasattr(reference, str(move[0]))]
        known = [move for move in moves if move not in new]
        if new and (not known or random.random() < CHANCE_OF_A_NEW_MOVE):
            return random.choice(new)
        with suppress(LookupError, ValueError):
            if len(known) > 1 and (move := reference.keen(view, known, random)) in known:
                return move
        return random.choice(known)

    def stuck(rules: PlainRules) -> str:
        return "" if rules.last_turns is not None else str(reference.stuck_table(rules.table))  # type: ignore[attr-defined]

    hooks: dict[str, object] = {
        "review": staticmethod(review),
        "keen": staticmethod(keen),
        "worth": staticmethod(reference.worth),
        "families": staticmethod(lambda box: reference.families(box.derive(_with_action_types))),
        "practice": staticmethod(
            lambda box, random: reference.practice(box.derive(_with_action_types), random)
        ),
    }
    if not (has_house_rules or has_effects):
        hooks |= {"keen": staticmethod(reference.keen), "narrate": staticmethod(reference.narrate)}
        hooks |= {"stuck": stuck} if hasattr(reference, "stuck_table") else {}
    return hooks


def _with_action_types(box: Box) -> Box:
    """The Python classes take a card with no type for a fish."""
    cards = tuple(
        replace(card, fields={**card.fields, "type": "action"}) if card.cell(EFFECT) else card
        for card in box.manifest.cards
    )
    return Box(replace(box.manifest, cards=cards))
