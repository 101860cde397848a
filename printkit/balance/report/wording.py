"""Figures and verdicts in words, the same in the terminal and in the report."""

import math
from collections.abc import Iterator, Sequence

from printkit.balance.comparison import Comparison, Difference, spelled
from printkit.balance.simulation import CardUse, Simulation
from printkit.balance.stats import measures
from printkit.balance.stats.intervals import Estimate
from printkit.balance.stats.measures import Measure
from printkit.balance.sweep import Sweep, SweepRow
from printkit.core.findings import counted, listing

HEADINGS = {
    measures.LENGTH: "Game length",
    measures.SEAT: "Wins by seat",
    measures.RESULT: "Results",
    measures.ENDING: "How games end",
    measures.MOVE: "Moves in a game",
    measures.CARD: "Cards played in a game",
}
INTERVALS = (
    "Brackets hold 95% confidence intervals: where a figure is likely to settle after many more games."
)
REAL = "A real difference is too large to be luck, allowing for how many figures were compared."
_LABELS = {
    measures.TURNS: "Mean turns",
    measures.SHARED_WINS: "Shared wins",
    measures.NO_WINNER: "No winner",
    measures.UNFINISHED: "Unfinished",
}


def label(measure: Measure, simulation: Simulation | None = None) -> str:
    group, name = measure
    if simulation and group == measures.SEAT and (simulation.teams or simulation.is_together):
        return "Games won" if simulation.is_together else f"Seat {name}'s team wins"
    return f"Seat {name} wins" if group == measures.SEAT else _LABELS.get(measure, name)


def figure(value: float, is_share: bool) -> str:
    return _number(value, is_share) + "%" * is_share


def bracket(estimate: Estimate, is_share: bool, sign: str = "") -> str:
    if math.isinf(estimate.high):
        return "(too few games)"
    return f"({_number(estimate.low, is_share, sign)} to {_number(estimate.high, is_share, sign)})"


def change(difference: Difference) -> str:
    """A share changes by percentage points."""
    if difference.identical:
        return "same"
    is_share = measures.is_share(difference.measure)
    return _number(difference.change.value, is_share, "+") + " pts" * is_share


def change_bracket(difference: Difference) -> str:
    is_share = measures.is_share(difference.measure)
    return "" if difference.identical else bracket(difference.change, is_share, "+")


def _number(value: float, is_share: bool, sign: str = "") -> str:
    if isinstance(value, int) and not is_share:
        return f"{value:{sign},}"
    shown = value * 100 if is_share else value
    # What happened at all must not read as never, nor what once failed to happen as always.
    gap = min(abs(shown), abs(100 - shown)) if is_share else abs(shown)
    if gap < 1e-9:
        return f"{round(shown)}"
    places = max(1 if is_share or gap >= 10 else 2, math.ceil(-math.log10(gap * 2)))
    return f"{shown:{sign},.{places}f}"


def by_players(simulations: Sequence[Simulation]) -> list[list[str]]:
    """A heading row, and a row for each number of players."""
    return [["Players", "Median turns", "Minutes", "Shared wins", "Wins by seat, % (* not luck)"]] + [
        [
            str(each.players),
            figure(each.median_turns.value, False),
            f"{each.course.minutes:.0f}",
            figure(each.shared_wins.value, True),
            " / ".join(
                f"{100 * wins.value:.0f}{'*' * (seat in each.uneven_seats)}"
                for seat, wins in enumerate(each.win_share, 1)
            ),
        ]
        for each in simulations
    ]


def what_was_played(simulation: Simulation, several: Sequence[Simulation] = ()) -> str:
    players = "for each number of players" if several else counted(simulation.players, "player")
    return (
        f"{counted(simulation.games, 'game')} by {simulation.bot} bots, "
        f"{players}, {simulation.edition} edition, seed {simulation.seed}"
    )


def seat_verdict(simulation: Simulation) -> str:
    if simulation.is_together:
        wins, who = (
            simulation.win_share[0],
            "The players win" if simulation.players > 1 else "The player wins",
        )
        return f"{who} {figure(wins.value, True)} {bracket(wins, True)} of the games."
    if simulation.teams and simulation.teams[0][1:]:
        return _team_verdict(simulation)
    even, uneven = simulation.even_share, simulation.uneven_seats
    share = f"an even share ({figure(even, True)})"
    # The plot shows each seat's own interval, which is narrower than the test of all seats at once.
    doubtful = [
        seat
        for seat, wins in enumerate(simulation.win_share, 1)
        if wins.excludes(even) and seat not in uneven
    ]
    sentences = []
    if uneven:
        sentences.append(f"{_seat_claims(simulation, uneven)} than {share}. That is unlikely to be luck.")
    if doubtful:
        sentences.append(
            f"{_seat_claims(simulation, doubtful, 'may win')} than {share}, but among "
            f"{simulation.players} seats a gap of that size can be luck. More games would tell."
        )
    return " ".join(sentences) or f"No seat is further from {share} than luck could explain."


def sides(simulation: Simulation) -> list[tuple[str, Estimate]]:
    """Return the name of each seat or team, with its share of the wins."""
    names = (
        f"Seats {listing(side, most=len(side))}" if side[1:] else f"Seat {side[0]}"
        for side in simulation.sides
    )
    shares = (simulation.win_share[side[0] - 1] for side in simulation.sides)
    return list(zip(["Games won"] if simulation.is_together else names, shares, strict=True))


def wins_heading(simulation: Simulation) -> str:
    has_teams = simulation.teams and simulation.teams[0][1:]
    return "Wins" if simulation.is_together else "Wins by team" if has_teams else HEADINGS[measures.SEAT]


def _team_verdict(simulation: Simulation) -> str:
    even = f"an even share ({figure(simulation.even_share, True)})"
    teams = zip(simulation.teams, sides(simulation), strict=True)
    claims = [
        f"{name} win {'more' if wins.value > simulation.even_share else 'less'} than {even}."
        for team, (name, wins) in teams
        if team[0] in simulation.uneven_seats
    ]
    return (
        " ".join([*claims, "That is unlikely to be luck."])
        if claims
        else f"No team is further from {even} than luck could explain."
    )


def _seat_claims(simulation: Simulation, seats: Sequence[int], verb: str = "") -> str:
    ahead = [seat for seat in seats if simulation.win_share[seat - 1].value > simulation.even_share]
    behind = [seat for seat in seats if seat not in ahead]
    return " and ".join(
        f"seats {listing(some)} {verb or 'win'} {how}"
        if some[1:]
        else f"seat {some[0]} {verb or 'wins'} {how}"
        for some, how in ((ahead, "more"), (behind, "less"))
        if some
    ).capitalize()


def length_range(simulation: Simulation) -> str:
    shortest, longest = min(simulation.games_by_turns), max(simulation.games_by_turns)
    if shortest == longest:
        return f"Every game took {counted(longest, 'turn')}."
    return f"The shortest game took {counted(shortest, 'turn')}, and the longest {longest:,}."


def played_by(card: CardUse) -> str:
    """The moves that play a card, with each one's part."""
    if len(card.by_move) == 1:
        return f"always by {next(iter(card.by_move))}"
    parts = {move: round(100 * times / card.per_game.value) for move, times in card.by_move.items()}
    words = (
        f"{move} {'<1' if part == 0 else '>99' if part == 100 else part}%" for move, part in parts.items()
    )
    return ", ".join(words) or "never played by a seat"


def edits_sentence(comparison: Comparison) -> str:
    if not comparison.edits:
        return f"It has the same settings, cards and rules as {comparison.base.name}."
    return f"Changed from {comparison.base.name}: {listing(comparison.edits, most=12)}."


def comparison_verdict(comparison: Comparison) -> str:
    real = [_named_change(each) for each in comparison.differences if each.real]
    made = len(comparison.differences)
    if not real:
        return f"No real difference in the {made} figures compared. More games might show a small one."
    return f"{counted(len(real), 'real difference')} in the {made} figures compared: {listing(real, most=4)}."


def _named_change(difference: Difference) -> str:
    group, name = difference.measure
    what = {measures.ENDING: "games ending in '{}'", measures.MOVE: "'{}' moves", measures.CARD: "{} played"}
    subject = what[group].format(name) if group in what else label(difference.measure).lower()
    return f"{subject} {change(difference)}"


def sweep_verdict(sweep: Sweep) -> str:
    values = [spelled(row.value) for row in sweep.rows if any(each.real for each in row.differences)]
    name, now = sweep.parameter.name, spelled(sweep.parameter.current)
    if not values:
        return f"No value of {name} that was played really differs from {now}."
    return f"With {name} = {listing(values, last='or')}, the game really differs from {name} = {now}."


def value_label(sweep: Sweep, row: SweepRow) -> str:
    return spelled(row.value) + " (now)" * (row.value == sweep.parameter.current)


def sweep_remarks(sweep: Sweep) -> Iterator[str]:
    for row in sweep.rows:
        for finding in (*row.errors, *row.warnings):
            yield f"{sweep.parameter.name} = {spelled(row.value)}: {finding.message}"
