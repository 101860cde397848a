"""Teams, and winning or losing."""

from collections.abc import Iterable

from printkit.rules.library.layout import Continuation
from printkit.rules.library.state import State
from printkit.rules.library.turns import end_game, end_turn
from printkit.rules.library.values import broken


def team(g: State, seat: int, is_other: bool) -> int:
    """Return the first seat of the seat's team, or of the other one."""
    if is_other and len(g.layout.teams) != 2:
        raise broken(
            f"There are {len(g.layout.teams)} teams, so none is 'the other team'. Write 'each other team'."
        )
    return g.layout.team_of[seat % g.table.players + 1 if is_other and seat else seat][0]


def partner(g: State, seat: int) -> int:
    members = g.layout.team_of[seat]
    return members[(members.index(seat) + 1) % len(members)] if members[1:] else 0


def outside(g: State, seats: Iterable[int], member: int) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in g.layout.team_of[member])


def teams_of(g: State, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(g.layout.team_of[seat][0] for seat in seats))


def with_their_teams(g: State, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({each for seat in seats for each in g.layout.team_of[seat]}))


def lose(g: State, seats: Iterable[int]) -> bool:
    """Return whether that ends the turn or the game."""
    losers = [seat for seat in with_their_teams(g, seats) if seat not in g.lost]
    g.lost, g.out = g.lost.union(losers), g.out.union(losers)
    for seat in losers if len(g.lost) < g.table.players else ():
        g.tell("order", seat=seat, text="lost")
    is_their_turn = g.active in losers and not g.after_section
    return bool(losers) and g.closing != "game" and (is_their_turn or len(_sides_left(g)) < 2)


def _sides_left(g: State) -> tuple[int, ...]:
    return teams_of(g, (seat for seat in g.table.seats if seat not in g.lost))


def after_a_loss(g: State, reason: str) -> Continuation:
    if (left := _sides_left(g))[1:]:
        return end_turn(g, "")
    g.won = with_their_teams(g, left)
    return end_game(g, reason or ("" if left else "the game was lost"))
