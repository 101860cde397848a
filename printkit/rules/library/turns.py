"""The course of a game: set-up, rounds, turns and the end.

The way from one turn to the next is compiled with the rules: see `python.turn_loop`.
Each stage takes the game and returns a continuation, as the blocks of the compiled rules do.
"""

from printkit.engine.faults import Fault
from printkit.rules.library.layout import Continuation
from printkit.rules.library.state import State
from printkit.rules.library.values import beside

# Rounds of loops, rules done and turns begun between one decision and the next.
BUDGET = 50_000
_ENDLESS = f"The rules go round {BUDGET:,} times here, and nobody is asked anything. See that this can end."


def go_round(g: State) -> None:
    g.budget -= 1
    if g.budget < 0:
        raise Fault("endless-loop", _ENDLESS)


def spend(g: State) -> None:
    """For what must end by itself. It may overdraw, so that the loop around it is the one to be named."""
    g.budget -= 1
    if g.budget < -BUDGET:
        raise Fault("endless-loop", _ENDLESS)


def _section(g: State, name: str, then: Continuation) -> Continuation:
    g.after_section = () if name == "turn" else then
    if section := g.layout.sections.get(name):
        if section[1]:
            return section[0], then, g.active
        section[0](g, g.active)
    return then


def begin_game(g: State, _s: Continuation) -> Continuation:
    return _section(g, "set_up", (_begin_round,))


def _begin_round(g: State, _s: Continuation) -> Continuation:
    g.round += 1
    g.active = g.starter = (g.round - 1) % g.table.players + 1
    g.is_setting_up, g.last_turns, g.reason, g.out, g.skips = True, None, "", g.lost, ()
    g.extra_turns, g.regular_seat, g.was_out = (), 0, g.lost
    if g.round > 1:
        g.next_seat, g.next_starter = g.next_starter or g.next_seat, 0
        g.table.notes |= g.layout.resets["round"]
        for name in g.layout.cleared["round"]:
            g.table.tallies[name].clear()
        g.used &= ~g.layout.reopened["round"]
        g.turn += 1
        g.tell("round", number=g.round)
    return _section(g, "round_start", (_first_turn,))


def _first_turn(g: State, _s: Continuation) -> Continuation:
    g.active = g.starter = g.next_seat or g.starter
    g.is_setting_up, g.next_seat = False, 0
    return _section(g, "round", (_begin_turns,) if "turn" in g.layout.sections else (_close_round,))


def _begin_turns(g: State, _s: Continuation) -> Continuation:
    """The lines under "in each round" may have said who leads."""
    g.active = g.starter = g.next_seat or g.starter
    g.next_seat, g.after_section, seat = 0, (), g.active
    while seat in g.out or _misses(g, seat):
        seat = beside(g, seat, g.direction)
    g.active = seat or g.active
    return g.layout.begin_turn if seat else (_close_round,)


def nobody_is_asked() -> None:
    message = "Turn after turn goes by, and nobody is asked anything. Offer a choice, or end the game."
    raise Fault("endless-loop", message)


def restart_turn(g: State) -> Continuation:
    spend(g)
    g.triggered = ()
    if g.after_section:
        return g.after_section
    g.closing = ""
    return _section(g, "turn", g.layout.close_turn)


def end_turn(g: State, _reason: str) -> Continuation:
    """When it is nobody's turn, this leaves the section."""
    g.triggered = ()
    return g.after_section or ((pass_turn,) if g.closing == "turn" else g.layout.close_turn)


def pass_turn(g: State, _s: Continuation) -> Continuation:
    """For any turn. `turn_loop` has a shorter way for one that simply goes to the next seat."""
    g.closing = ""
    regular = g.regular_seat or g.active
    while g.extra_turns and g.last_turns is None:
        seat, g.extra_turns = g.extra_turns[0], g.extra_turns[1:]
        if seat not in g.out and not _misses(g, seat):
            g.active, g.regular_seat, g.turn = seat, regular, g.turn + 1
            return g.layout.begin_turn
    seat, g.next_seat, g.regular_seat = g.next_seat, 0, 0
    if g.last_turns is not None:
        seat = g.last_turns[0] if g.last_turns else 0
        g.last_turns = g.last_turns[1:]
    elif not seat or seat in g.out:
        seat = beside(g, regular, g.direction)
    while g.last_turns is None and _misses(g, seat):
        seat = beside(g, seat, g.direction)
    if not seat:
        return (_close_round,)
    g.active, g.turn = seat, g.turn + 1
    return (pass_turn,) if seat in g.out else g.layout.begin_turn


def _misses(g: State, seat: int) -> bool:
    """Use up a turn that the seat is to miss, if there is one."""
    if is_missed := seat in g.skips:
        at = g.skips.index(seat)
        g.skips = g.skips[:at] + g.skips[at + 1 :]
    return is_missed


def change_order(g: State, what: str, seat: int) -> None:
    if what == "start" and g.layout.has_rounds:
        g.next_starter = seat
    elif what in ("next", "start"):
        g.next_seat = seat
    elif what == "extra":
        g.extra_turns += (seat,)
    elif what == "miss":
        g.skips += (seat,)
    elif what == "out":
        g.out |= {seat}
    elif what == "in":
        if seat not in g.out - g.lost:
            return
        g.out -= {seat}
    else:
        g.direction = -g.direction
    if g.table.events is not None:
        g.tell("order", seat=seat, text=what)


def last_turns(g: State, seats: tuple[int, ...], reason: str) -> None:
    """Nothing extends the last turns once they have begun."""
    if g.last_turns is None:
        g.last_turns, g.reason = seats, reason
        g.tell("order", text="last", value=reason, number=len(seats))


def still_to_play(g: State) -> tuple[int, ...]:
    order = g.layout.circles[g.direction][g.starter]
    return order[order.index(g.active) + 1 :]


def end_round(g: State, reason: str) -> Continuation:
    g.reason, g.triggered = reason or g.reason, ()
    return {"round": (_after_round,), "game": (_finish,)}.get(g.closing, (_close_round,))


def _close_round(g: State, _s: Continuation) -> Continuation:
    g.was_out |= g.out
    g.is_first_choice, g.closing, g.out, g.triggered = False, "round", g.lost, ()
    g.secret = 0
    g.tell("close", text="round", number=g.round)
    return _section(g, "round_end", (_after_round,))


def _after_round(g: State, _s: Continuation) -> Continuation:
    layout, g.closing = g.layout, ""
    is_last = g.round >= layout.rounds(g, g.active) if layout.rounds else not layout.has_rounds
    if is_last:
        return end_game(g, "")
    g.budget -= 100
    if g.budget < 0:
        raise Fault("endless-loop", "Round after round goes by, and nobody is asked anything. End the game.")
    return _section(g, "between_rounds", (_begin_round,))


def end_game(g: State, reason: str) -> Continuation:
    g.reason = reason or g.reason
    if g.closing == "game":
        return (_finish,)
    g.was_out |= g.out
    g.is_first_choice, g.closing, g.out, g.triggered = False, "game", frozenset(), ()
    g.secret, g.table.secrets = 0, {}
    g.tell("close", text="game")
    return _section(g, "game_end", (_finish,))


def _finish(g: State, _s: Continuation) -> None:
    g.ending, g.moves = g.reason or ("a player won" if g.won else "the last turn was played"), []
