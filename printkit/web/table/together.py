"""Let a seat make its part of a choice that all make together, before the rules come round to it."""

from collections.abc import Sequence
from random import Random

from printkit.engine.events import Event
from printkit.engine.interface import engine_of, offered_moves
from printkit.engine.observation import Observation
from printkit.engine.rules import Move, Rules
from printkit.web.table.trials import Trial


def game_ahead(seen: Observation, made: Sequence[Move]) -> Rules | None:
    """Return the game as it will be when the seat is asked, after the moves that it has `made` already.

    There is none unless the same line will ask it, and it would learn nothing by waiting.
    """
    trial, waiting = Trial(seen.imagine(Random(0))), list(made)
    while trial.is_same_question and engine_of(trial.rules).tells_events:
        if trial.rules.seat != seen.seat:
            events = trial.make()
            if not events or any(_tells(each, seen.seat) for each in events):
                return None
        elif not waiting:
            return trial.rules
        elif waiting[0] in offered_moves(trial.rules):
            trial.make(waiting.pop(0))
        else:
            return None
    return None


def _tells(event: Event, seat: int) -> bool:
    if event.what == "decide":
        return seat in event.audience
    return event.what != "pick" and (event.what != "move" or seat in event.audience)
