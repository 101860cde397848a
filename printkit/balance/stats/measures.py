"""The things that are counted in each game."""

# A group and a name within it, such as ("move", "cast").
Measure = tuple[str, str]

# In the order in which they are shown.
GROUPS = LENGTH, SEAT, RESULT, ENDING, MOVE, CARD = "length", "seat", "result", "ending", "move", "card"

TURNS: Measure = (LENGTH, "turns")
SHARED_WINS: Measure = (RESULT, "shared_wins")
NO_WINNER: Measure = (RESULT, "no_winner")
UNFINISHED: Measure = (RESULT, "unfinished")
OTHER_ENDINGS: Measure = (ENDING, "(other endings)")


def wins_of(seat: int) -> Measure:
    return (SEAT, str(seat))


def is_share(measure: Measure) -> bool:
    """Whether it is a share of the games, and not a count in each."""
    return measure[0] in (SEAT, RESULT, ENDING)
