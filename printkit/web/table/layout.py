"""Which piles a table needs room for. Trial games show that: the real one's cards are not looked at."""

from collections import Counter, defaultdict
from contextlib import suppress
from typing import NamedTuple

from printkit.engine.faults import Fault, guarded
from printkit.engine.playout import Playout
from printkit.engine.rules import Rules
from printkit.engine.story.names import Names
from printkit.engine.table import EVERYONE, Box

_TRIALS, _MOVES = 3, 120
# A shared pile that holds cards less often than this is only passed through.
_USUAL = 0.3


class TablePlan(NamedTuple):
    """Piles go by their name without the seat."""

    # Those to which each player plays one card. They lie in the middle of the table.
    tricks: frozenset[str]
    # Those that keep a place even while they are empty, with the most cards that each has held.
    room: dict[str, int]


def plan_of(rules: type[Rules], box: Box, players: int) -> TablePlan:
    if (key := (TablePlan, rules, players)) not in box.derived:
        box.derived[key] = _tried(rules, box, players)
    plan: TablePlan = box.derived[key]
    return plan


def _tried(rules: type[Rules], box: Box, players: int) -> TablePlan:
    fits: dict[str, list[bool]] = defaultdict(list)
    filled, most, own, moments = Counter[str](), Counter[str](), set[str](), 0
    for number in range(_TRIALS):
        trial = Playout(box, players, f"layout {number}", with_history=True)
        with suppress(Fault), guarded() as limit:
            trial.deal(rules)
            names, piles = Names(trial.rules), trial.table.piles
            while len(trial.moves) < _MOVES and not trial.rules.ending:
                limit.restart()
                held = [(names.place(name), pile) for name, pile in piles.items() if pile]
                filled.update({place.name for place, _ in held})
                own.update(place.name for place, pile in held if place.owner and pile.seen_by <= 0)
                for place, pile in held:
                    most[place.name] = max(most[place.name], len(pile))
                moments += 1
                trial.play_one("random")
            _note_plays(trial, names, fits)
    tricks = frozenset(name for name, each in fits.items() if all(each) and len(each) > players)
    usual = (name for name in filled if name in (*own, "hand", "discard") or filled[name] >= _USUAL * moments)
    return TablePlan(tricks, {name: most[name] for name in usual})


def _note_plays(trial: Playout, names: Names, fits: dict[str, list[bool]]) -> None:
    """Note, for each card that came to a pile, whether it lay there alone, played from its owner's hand."""
    sizes: Counter[str] = Counter()
    for event in (each for each in trial.table.events or () if each.what == "move"):
        sizes.update({event.target: 1})
        sizes.subtract({event.pile: 1})
        place = names.place(event.target)
        is_open = trial.table.piles[event.target].seen_by == EVERYONE and not place.slot
        fits[place.name].append(is_open and sizes[event.target] == 1 and event.pile == f"hand {place.owner}")
