"""The few sentences of a study that matter most."""

from collections.abc import Iterator, Sequence

from printkit.balance.advice import MANY_SHARED_WINS
from printkit.balance.cards.pricing import faults_among
from printkit.balance.cards.strength import DEALT, PICKED, TAKEN, Strength
from printkit.balance.report.wording import bracket, figure, seat_verdict
from printkit.balance.run.plan import NOTHING_LEARNT
from printkit.balance.simulation import Simulation
from printkit.balance.stats.course import Course
from printkit.balance.studies import Study
from printkit.core.findings import counted, listing

# A leader at half time who wins more often than this deserves a mention.
DECIDED_EARLY = 0.8


def doubts(study: Study) -> list[str]:
    """Return what must be read before any figure."""
    return [each.message for each in study.findings if each.code == NOTHING_LEARNT][:1]


def headlines(study: Study) -> Iterator[str]:
    simulation, course = study.simulation, study.simulation.course
    minutes = f"some {round(course.minutes):,} minutes" if course.minutes >= 1.5 else "a minute or so"
    turns = round(simulation.median_turns.value)
    # Where all choose at once, a whole round is one turn.
    length = f"about {counted(turns, 'turn')}: {minutes}" if turns > 1 else minutes
    yield f"A game takes {length}, at {course.seconds_a_decision:g} seconds a decision."
    yield seat_verdict(simulation)
    if simulation.shared_wins.low > MANY_SHARED_WINS:
        yield f"{figure(simulation.shared_wins.value, True)} of games end in a shared win."
    if course.leader_wins and course.leader_wins.low > DECIDED_EARLY and not simulation.is_together:
        yield f"Games are decided early. {half_time(course)}"
    for verdict in ("strong", "weak"):
        if cards := [each for each in study.strengths or () if each.verdict == verdict and each.is_notable]:
            kinds = listing([each.kind for each in cards])
            yield f"{kinds} {'are' if cards[1:] else 'is'} {verdict}er than {_peer(cards[0])}."
    if dear := [each.kind for each in study.strengths or () if each.is_out_of_reach]:
        yield f"No seat was seen to afford {listing(dear, last='or')}."
    if study.strengths and simulation.is_together and simulation.win_share[0].value in (0, 1):
        yield "Every game ended alike, so these games say nothing of any card's strength."
    elif study.strengths and not any(each.verdict for each in study.strengths):
        yield "No card is stronger or weaker than the rest by more than luck could explain."
    if any(each.verdict for each in study.strengths or ()) and not faults_among(study.strengths or ()):
        yield "No card stands so far from the rest that it needs changing."
    if study.skill:
        wins, even = study.skill.wins, study.skill.even_share
        lead = "Skill counts" if wins.low > even else "Luck may decide this game"
        yield (
            f"{lead}: the search bot won {figure(wins.value, True)} {bracket(wins, True)} of "
            f"{counted(study.skill.games, 'game')} against random play, where an even share is "
            f"{figure(even, True)}."
        )
    if moves := [f"'{move}'" for move in course.never_chosen]:
        yield f"Bots were often offered {listing(moves)}, and never chose {'them' if moves[1:] else 'it'}."


def half_time(course: Course) -> str:
    if not course.leader_wins:
        return f"No game had a single leader after {counted(course.half_time, 'turn')}, which is half time."
    return (
        f"Whoever leads alone at half time (after {counted(course.half_time, 'turn')}) wins "
        f"{figure(course.leader_wins.value, True)} {bracket(course.leader_wins, True)} of the time."
    )


def about_scores(simulation: Simulation) -> list[str]:
    course = simulation.course
    low, median, high = course.usual_scores
    usual = f"Eight scores in ten lie from {low:,} to {high:,}, and the median is {median:,}."
    gaps = (
        f"The median gap from the best score to the next is {course.median_margin:,}, "
        f"and to the worst {course.median_gap:,}."
    )
    return [usual] if simulation.is_together else [f"{usual} {gaps}", half_time(course)]


def points(strength: Strength) -> str:
    return "out of reach" if strength.is_out_of_reach else f"{100 * strength.change.value:+.1f} pts"


def interval(strength: Strength) -> str:
    return "" if strength.is_out_of_reach else bracket(strength.change, True, "+")


def about_strength(strengths: Sequence[Strength]) -> str:
    if not strengths:
        return "No seat is dealt a card by the first shuffle, or takes one, so strength cannot be measured."
    return {
        DEALT: "How a seat's share of the wins changes when it is dealt that card, on the same seeds.",
        PICKED: "How much more a seat wins if it picks that card, once, than if it picks another on offer.",
        TAKEN: "How much more a seat wins if it takes that card whenever it can than if it never does.",
    }[strengths[0].method] + f" 'Strong' and 'weak' compare it with {_peer(strengths[0])}."


def _peer(card: Strength) -> str:
    return "a usual card of the same cost" if card.method == TAKEN else "the middle card"
