"""What people's games showed, in words, the same in the terminal and on its page."""

from collections.abc import Callable, Iterator
from statistics import fmean, median
from textwrap import shorten

from printkit.balance.playtests import Playtests, Remark, Seating
from printkit.balance.report.wording import bracket, figure, sides
from printkit.balance.simulation import Simulation
from printkit.balance.stats.intervals import Estimate
from printkit.core.findings import counted, listing
from printkit.core.grouping import grouped

_NEVER = Estimate(0, 0, 0)
_MOST_CARDS, _LEAST_GAP, _LONGEST_LABEL = 10, 0.1, 50


def headlines(found: Playtests) -> Iterator[str]:
    yield found.caveat
    for each in (each for each in found.seatings if each.minutes):
        lead = f"With {each.players} playing, a" if found.seatings[1:] else "A"
        spread = f", from {min(each.minutes):.1f} to {max(each.minutes):.1f}" * bool(each.minutes[1:])
        pace = f" People took {fmean(each.seconds):.1f} seconds over a decision." if each.seconds else ""
        length = f"{median(each.minutes):.1f} minutes{spread}"
        yield f"{lead} game took {length}, without breaks or undone moves.{pace}"
    if found.ratings:
        ratings = counted(len(found.ratings), "rating")
        yield f"Players gave it {fmean(found.ratings):.1f} of 5 stars, in {ratings}."


def heading(seating: Seating) -> str:
    bots = f", in which bots held {seating.bots_seats} of {seating.games * seating.players} seats"
    return f"{counted(seating.games, 'game')} for {seating.players}{bots * bool(seating.bots_seats)}"


def table(seating: Seating) -> list[list[str]]:
    """A heading row, and each figure for the people and for the bots."""
    people, bots = seating.people, seating.bots

    def row(name: str, of: Callable[[Simulation], Estimate], is_share: bool) -> list[str]:
        # Intervals of counts assume many games.
        own = people and figure(of(people).value, is_share) + f" {bracket(of(people), True)}" * is_share
        return [name, own or "–", figure(of(bots).value, is_share)]

    finished = people.games - people.unfinished if people else 0
    rows = [["", "People", "Bots"], ["Finished games", f"{finished:,}", f"{bots.games - bots.unfinished:,}"]]
    rows.append(row("Median turns", lambda each: each.median_turns, False))
    for at, (name, _) in enumerate(sides(bots)):
        name = name if bots.is_together else f"Wins: {name.lower()}"
        rows.append(row(name, lambda each: sides(each)[at][1], True))  # noqa: B023
    rows += [] if bots.is_together else [row("Shared wins", lambda each: each.shared_wins, True)]
    rows.append(
        ["Median score", *(f"{each.course.usual_scores[1]:,}" if each else "–" for each in (people, bots))]
    )
    for ending in {**bots.endings, **(people.endings if people else {})}:
        name = shorten(f"Ending: {ending}", _LONGEST_LABEL, placeholder="…")
        told = row(name, lambda each: each.endings.get(ending, _NEVER), True)  # noqa: B023
        rows.append([told[0], told[1].partition(" ")[0], told[2]])
    for move in {**bots.moves, **(people.moves if people else {})}:
        rows.append(row(f"Moves in a game: {move}", lambda each: each.moves.get(move, _NEVER), False))  # noqa: B023
    return rows


def cards(seating: Seating) -> list[list[str]]:
    """The kinds that people played most unlike the bots."""
    pairs = zip(seating.people.cards if seating.people else (), seating.bots.cards, strict=False)
    gaps = [(abs(own.per_game.value - bots.per_game.value), own, bots) for own, bots in pairs]
    rows = [
        [own.kind, figure(own.per_game.value, False), figure(bots.per_game.value, False)]
        for gap, own, bots in sorted(gaps, key=lambda each: -each[0])[:_MOST_CARDS]
        if gap >= _LEAST_GAP
    ]
    return [["Played in a game, where it differs most", "People", "Bots"], *rows] if rows else []


def slowest(found: Playtests) -> list[list[str]]:
    rows = [
        [
            listing(each.moves, last="or") + f" ({each.where})" * bool(each.where),
            *(f"{seconds:.1f} s" for seconds in (each.median_seconds, each.longest_seconds)),
            f"{each.times:,}",
        ]
        for each in found.slowest
    ]
    return [["Slowest decisions", "Median", "Longest", "Times"], *rows] if rows else []


def notes(found: Playtests) -> dict[str, list[str]]:
    """By card, those with the most notes first; and last those on a moment."""
    by_card = sorted(
        grouped(found.notes, lambda each: each.card).items(), key=lambda e: (not e[0], -len(e[1]))
    )
    return {card or "Moments": list(map(_told, remarks)) for card, remarks in by_card}


def _told(note: Remark) -> str:
    moment = f", after “{note.moment}”" * bool(note.moment and not note.card)
    return f"“{note.text}” {note.who}{moment} ({note.file}, move {note.move})"
