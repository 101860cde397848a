"""What the tuner found, in words, the same in the terminal and on its page."""

from collections.abc import Iterator, Sequence

from printkit.balance.comparison import spelled
from printkit.balance.report.wording import bracket, figure
from printkit.balance.tuning.aims import EVEN_CARDS, TIES, WINS, Aim, Figure
from printkit.balance.tuning.tuner import Tuning
from printkit.core.changes import QUANTITIES, Change
from printkit.core.findings import counted, listing


def _named(change: Change) -> str:
    return f"the number of {change.name}" if change.table == QUANTITIES else change.label


def in_words(changes: Sequence[Change]) -> str:
    steps = [f"{_named(each)} from {spelled(each.before)} to {spelled(each.after)}" for each in changes]
    return listing(steps, most=len(steps))


def headline(tuning: Tuning) -> str:
    aims, changes = "the aims" if tuning.after.aims[1:] else "the aim", in_words(tuning.changes)
    if tuning.is_stopped:
        best = (
            f"The best so far is to change {changes}."
            if changes
            else "Nothing so far beats the game as it is."
        )
        return f"The search was stopped. {best}"
    if tuning.ok:
        return (
            f"Change {changes}. That meets {aims}." if changes else f"Change nothing: the game meets {aims}."
        )
    if not tuning.possible:
        return f"The game misses {aims}, and there was nothing to vary. Name something with --vary."
    nearest = (
        f"The nearest is to change {changes}." if changes else "None came nearer than the game as it is."
    )
    if tuning.tried == tuning.possible and not tuning.is_near:
        return f"Out of reach: none of these values meets {aims}. {nearest}"
    return f"Probably out of reach: no version that was tried meets {aims}. {nearest}"


def table(tuning: Tuning) -> list[list[str]]:
    """A heading row, and a row for each aim."""
    rows = [["Aim", "Before", "After", ""]]
    for each in tuning.verdicts:
        figures = [_figure(each.aim, each.before), _figure(each.aim, each.after)]
        rows.append([each.aim.text, *figures, "met" if each.is_met else "not met"])
    return rows if tuning.changes else [[aim, "Now" if not met else now, met] for aim, _, now, met in rows]


def _figure(aim: Aim, shown: Figure) -> str:
    estimate = shown.estimate
    if shown.is_a_gap and estimate.high == -100:
        return f"{shown.name} is out of reach"
    if shown.is_a_gap:
        return f"{shown.name} {estimate.value:+.1f} pts {bracket(estimate, False, '+')}"
    return f"{figure(estimate.value, False)}{'%' * (aim.name in (TIES, WINS))} {bracket(estimate, False)}"


def remarks(tuning: Tuning) -> Iterator[str]:
    simulation, verdicts = tuning.after.study.simulation, tuning.verdicts
    games = f"{counted(simulation.games, 'game')} for {simulation.players}"
    if tuning.is_stopped:
        yield "That has not been confirmed on new deals, so it may be luck."
    elif tuning.changes:
        yield f"Both were played on deals that the search never saw: {games}, with seed {simulation.seed}."
    else:
        yield f"It was played in {games}, with seed {simulation.seed}."
    if any(each.after.is_a_gap for each in verdicts):
        gaps = {"the card": EVEN_CARDS in [each.aim.name for each in verdicts]}
        gaps["the seat"] = any(each.after.is_a_gap and each.aim.name != EVEN_CARDS for each in verdicts)
        what = listing([name for name, is_shown in gaps.items() if is_shown])
        yield f"The table has {what} furthest from even, by how many percentage points of wins it is out."
    if any(each.aim.name == EVEN_CARDS and each.is_met and each.after.high > 100 for each in verdicts):
        yield "Cards without a cost may differ, as long as none stands apart from the rest."
    for each in verdicts:
        if each.may_be_luck and each.is_met:
            yield f"The gain in {each.aim.name} is small enough to be luck."
        elif each.is_at_the_edge:
            yield f"It is at the edge of {each.aim.text}, so other deals may fall just outside."
    if tuning.is_near and not tuning.is_stopped:
        yield "It misses by so little that other deals may meet it."
    if tuning.tried:
        names = listing([each.name for each in tuning.parameters], most=len(tuning.parameters))
        versions = f"{tuning.tried:,} of {counted(tuning.possible, 'version')}"
        yield f"The search varied {names}, and tried {versions}."
    if tuning.failures:
        (changes, why), count = tuning.failures[0], len(tuning.failures)
        values = listing([f"{each.label} = {spelled(each.after)}" for each in changes])
        yield f"{count:,} could not be played. With {values}: {why}"
    if not (tuning.ok or tuning.is_stopped) and tuning.possible:
        yield "Try a wider range, something else to vary, or a house rule."
