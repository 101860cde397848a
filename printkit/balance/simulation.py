"""The figures of one game at one player count."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from printkit.balance.run.batches import Played
from printkit.balance.run.plan import Plan
from printkit.balance.stats import intervals, measures
from printkit.balance.stats.course import Course, summarise_course
from printkit.balance.stats.intervals import Estimate, Sample
from printkit.balance.stats.sums import Sums
from printkit.balance.stats.tally import Tally
from printkit.core.findings import Finding, counted
from printkit.core.model import Game

CAVEAT = "Bots are not people: these games are simulations, not playtests. Try the game at a table too."
MOST_ENDINGS = 10
ENOUGH_GAMES = 100


@dataclass(frozen=True)
class CardUse:
    """How often a kind is played in a game, and by which moves."""

    kind: str
    copies: int
    per_game: Estimate
    by_move: Mapping[str, float]

    def to_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "copies": self.copies,
            **self.per_game.to_json(),
            "by_move": dict(self.by_move),
        }


@dataclass(frozen=True)
class Simulation:
    """`games`, `decisions` and the unfinished figures count every game; the rest, only finished ones."""

    name: str
    edition: str
    players: int
    bot: str
    seed: int
    games: int
    unfinished: int
    unfinished_share: Estimate
    decisions: int
    median_turns: Estimate
    mean_turns: Estimate
    games_by_turns: Mapping[int, int]
    win_share: tuple[Estimate, ...]
    # The seats whose share differs from an even one by more than chance explains.
    uneven_seats: tuple[int, ...]
    shared_wins: Estimate
    no_winner: Estimate
    endings: Mapping[str, Estimate]
    moves: Mapping[str, Estimate]
    cards: tuple[CardUse, ...]
    findings: tuple[Finding, ...]
    course: Course
    # Each member has the team's share of the wins.
    teams: tuple[tuple[int, ...], ...] = ()

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.teams or tuple((seat,) for seat in range(1, self.players + 1))

    @property
    def is_together(self) -> bool:
        """Whether it is played alone, or won and lost by all together."""
        return len(self.sides) == 1

    @property
    def even_share(self) -> float:
        return (1 - self.no_winner.value) / len(self.sides)

    def to_json(self) -> dict[str, object]:
        figures = {
            "median_turns": self.median_turns,
            "mean_turns": self.mean_turns,
            "shared_wins": self.shared_wins,
            "no_winner": self.no_winner,
            "unfinished_share": self.unfinished_share,
        }
        return {
            "name": self.name,
            "edition": self.edition,
            "players": self.players,
            "bot": self.bot,
            "seed": self.seed,
            "games": self.games,
            "unfinished": self.unfinished,
            "decisions": self.decisions,
            **{key: estimate.value for key, estimate in figures.items()},
            "win_share": [seat.value for seat in self.win_share],
            "teams": [list(team) for team in self.teams],
            "win_rate": self.win_share[0].value if self.is_together else None,
            "uneven_seats": list(self.uneven_seats),
            "intervals": {
                "confidence": intervals.CONFIDENCE,
                "methods": dict(intervals.METHODS),
                **{key: estimate.ends() for key, estimate in figures.items()},
                "win_share": [seat.ends() for seat in self.win_share],
            },
            "games_by_turns": {str(turns): games for turns, games in self.games_by_turns.items()},
            "endings": [{"ending": name, **each.to_json()} for name, each in self.endings.items()],
            "moves": [{"move": name, **each.to_json()} for name, each in self.moves.items()],
            "cards": [card.to_json() for card in self.cards],
            **self.course.to_json(),
            "findings": [finding.to_json() for finding in self.findings],
            "caveat": CAVEAT,
        }


def summarise(game: Game, plan: Plan, played: Played) -> Simulation:
    tally, findings = played.tally, played.findings
    assert tally, "only a game that was played has figures"
    sums = tally.sums
    seats = {seat: sums.sample(measures.wins_of(seat)) for seat in range(1, plan.players + 1)}
    even = sum(wins.mean for wins in seats.values()) / plan.players
    sides = len(tally.teams) or plan.players
    # Notes on how the files were read say nothing of balance.
    of_loading = (finding for finding in game.findings if finding.severity != "note")
    return Simulation(
        name=game.name,
        edition=plan.edition,
        players=plan.players,
        bot=plan.bot,
        seed=plan.seed,
        games=sums.games,
        unfinished=sums.games - sums.finished,
        unfinished_share=sums.estimate(measures.UNFINISHED),
        decisions=tally.decisions,
        median_turns=intervals.median(tally.lengths),
        mean_turns=sums.estimate(measures.TURNS),
        games_by_turns=dict(sorted(tally.lengths.items())),
        win_share=tuple(map(intervals.share, seats.values())),
        uneven_seats=tuple(seat for seat in seats if intervals.share(seats[seat], sides).excludes(even)),
        shared_wins=sums.estimate(measures.SHARED_WINS),
        no_winner=sums.estimate(measures.NO_WINNER),
        endings=_endings(sums),
        moves={move[1]: sums.estimate(move) for move in sums.commonest(measures.MOVE)},
        cards=tuple(_cards(game, plan, tally)),
        teams=tally.teams,
        findings=(*of_loading, *findings, *_warnings(game, tally)),
        course=summarise_course(
            tally.course, played.half_time, tally.finished_decisions / sums.finished, plan.seconds_a_decision
        ),
    )


def _endings(sums: Sums) -> dict[str, Estimate]:
    listed = sums.commonest(measures.ENDING)[:MOST_ENDINGS]
    endings = {ending[1]: sums.estimate(ending) for ending in listed}
    if others := sums.finished - sum(sums.totals[ending] for ending in listed):
        endings[measures.OTHER_ENDINGS[1]] = intervals.share(Sample(sums.finished, others, others))
    return endings


def _cards(game: Game, plan: Plan, tally: Tally) -> Iterator[CardUse]:
    manifest, sums = game.manifest(plan.edition), tally.sums
    by_move: dict[str, dict[str, float]] = {}
    for (kind, move), times in tally.card_uses.most_common():
        by_move.setdefault(kind, {})[move] = times / sums.finished
    deck, supply = manifest.quantities("deck"), manifest.quantities("supply")
    for kind in deck | supply:
        if copies := deck.get(kind, 0) + supply.get(kind, 0):
            yield CardUse(kind, copies, sums.estimate((measures.CARD, kind)), by_move.get(kind, {}))


def _warnings(game: Game, tally: Tally) -> Iterator[Finding]:
    games, finished = tally.sums.games, tally.sums.finished
    if finished < games:
        reason, times = tally.given_up.most_common(1)[0]
        yield Finding(
            "warning",
            "unfinished-games",
            f"{games - finished:,} of {counted(games, 'game')} of {game.name} did not end. The other "
            f"figures leave them out. In {times:,} of them: {reason} Run printkit check to learn more.",
        )
    if finished < ENOUGH_GAMES:
        yield Finding(
            "note",
            "few-games",
            f"With only {counted(finished, 'finished game')}, the figures and their intervals are rough. "
            "Play 1,000 or more before you change anything.",
        )
