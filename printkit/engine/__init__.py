"""An engine for card games, which knows none of them. A rules file imports what it needs from here."""

from printkit.core.model import Position
from printkit.engine.rules import Move, PracticeHand, Problem, Rules, Step, best_seats, of_kinds
from printkit.engine.table import EVERYONE, NOBODY, TOP_ONLY, Box, Pile, Table, TooFewCards, card_list
from printkit.engine.view import View

__all__ = [
    "EVERYONE",
    "NOBODY",
    "TOP_ONLY",
    "Box",
    "Move",
    "Pile",
    "Position",
    "PracticeHand",
    "Problem",
    "Rules",
    "Step",
    "Table",
    "TooFewCards",
    "View",
    "best_seats",
    "card_list",
    "of_kinds",
]
