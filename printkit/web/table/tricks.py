"""Find the piles to which each player plays one card, as in a trick. They lie in the middle of the table."""

from collections import Counter, defaultdict
from contextlib import suppress

from printkit.engine.faults import Fault, guarded
from printkit.engine.playout import Playout
from printkit.engine.rules import Rules
from printkit.engine.table import EVERYONE, Box
from printkit.web.table.names import Names

_TRIAL_MOVES = 80


def trick_piles(rules: type[Rules], box: Box, players: int) -> set[str]:
    """By their name without the seat. A trial game shows them: the real one's cards are not looked at."""
    trial = Playout(box, players, "layout", with_history=True)
    with suppress(Fault), guarded():
        trial.deal(rules)
        while len(trial.moves) < _TRIAL_MOVES and not trial.rules.ending:
            trial.play_one("random")
        names = Names(trial.rules, people=1)
        sizes: Counter[str] = Counter()
        fits: dict[str, list[bool]] = defaultdict(list)
        for event in trial.table.events or ():
            if event.what == "move":
                sizes.update({event.target: 1})
                sizes.subtract({event.pile: 1})
                place = names.place(event.target)
                is_open = trial.table.piles[event.target].seen_by == EVERYONE and not place.slot
                fits[place.name].append(
                    is_open and sizes[event.target] == 1 and event.pile == f"hand {place.owner}"
                )
        return {name for name, each in fits.items() if all(each) and len(each) > players}
    return set()
