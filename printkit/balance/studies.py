"""From a loaded game to its figures: alone, against its base, or over a sweep."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from printkit.balance.advice import Advice, advice_on
from printkit.balance.cards.pricing import prices
from printkit.balance.cards.strength import Strength, strengths
from printkit.balance.comparison import Comparison, differences, edits, everything_measured
from printkit.balance.parameters import Parameter, read_parameter, varied
from printkit.balance.run.batches import Played, play_all
from printkit.balance.run.plan import (
    SECONDS_A_DECISION,
    Plan,
    require_playable,
)
from printkit.balance.simulation import Simulation, summarise
from printkit.balance.skill import Skill, skill
from printkit.balance.stats.pairing import Pairing
from printkit.balance.stats.tally import Tally
from printkit.balance.sweep import Sweep, SweepRow, compared
from printkit.core.findings import Finding, InputError, errors_in, unusable
from printkit.core.model import Game, Setting
from printkit.engine.players.search import EFFORT
from printkit.runtime.workers import Workers


@dataclass(frozen=True)
class Study:
    simulation: Simulation
    comparison: Comparison | None = None
    sweep: Sweep | None = None
    strengths: tuple[Strength, ...] | None = None
    skill: Skill | None = None
    # With several numbers of players: a simulation of each, of which `simulation` is the first.
    by_players: tuple[Simulation, ...] = ()
    advice: tuple[Advice, ...] = ()

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The game's own, and those that bear on its base's figures."""
        of_base = self.comparison.base.findings if self.comparison else ()
        relevant = (finding for finding in of_base if finding.code in ("unfinished-games", "no-keen-bot"))
        of_others = (finding for simulation in self.by_players for finding in simulation.findings)
        return tuple(dict.fromkeys((*self.simulation.findings, *relevant, *of_others)))

    def to_json(self) -> dict[str, object]:
        parts = {"comparison": self.comparison, "sweep": self.sweep, "skill": self.skill}
        lists = {"strengths": self.strengths, "advice": self.advice, "by_players": self.by_players or None}
        return {
            **self.simulation.to_json(),
            **{key: part.to_json() for key, part in parts.items() if part},
            **{key: [each.to_json() for each in items] for key, items in lists.items() if items is not None},
        }


def study(
    game: Game,
    *,
    edition: str | None = None,
    players: int,
    games: int,
    seed: int = 0,
    bot: str = "keen",
    effort: int = EFFORT,
    seconds: float = SECONDS_A_DECISION,
    workers: Workers,
    **extras: Any,
) -> Study:
    """Raises InputError if the call or the game's files are unusable, and CheckFailed if it does not play."""
    plan = Plan(game.manifest(edition).edition, players, games, seed, bot.replace(" ", ""), effort, seconds)
    return study_by(game, plan, workers, **extras)


def study_by(
    game: Game,
    plan: Plan,
    workers: Workers,
    *,
    compare: bool = False,
    sweep: str | None = None,
    with_strengths: bool = False,
    with_skill: bool = False,
    more_players: Sequence[int] = (),
) -> Study:
    """On the same seeds, `compare` also plays the base, and `sweep` each of NAME=VALUES."""
    other_plans = [replace(plan, players=count) for count in more_players]
    for each_plan in (plan, *other_plans):
        require_playable(game, each_plan)
    if other_plans and (compare or sweep or with_strengths or with_skill):
        message = "--compare, --sweep, --strength and --skill take one number of players at a time."
        raise unusable("player-count", message, "--players")
    needed = [game, _base_of(game, plan)] if compare else [game]
    parameter = None if sweep is None else read_parameter(sweep, game, plan.edition)
    changes = [parameter.change(e) for e in parameter.values if e != parameter.current] if parameter else []
    variants = {change.after: varied(game, [change]) for change in changes}
    sound = {value: each for value, each in variants.items() if not errors_in(each.findings)}
    played = play_all([*needed, *sound.values()], len(needed), plan, workers)
    own = _Version.of(game, plan, played[0])
    swept = dict(zip(sound, played[len(needed) :], strict=True))
    others = [summarise(game, each, play_all([game], 1, each, workers)[0]) for each in other_plans]
    cards = strengths(game, plan, workers) if with_strengths else None
    return Study(
        own.simulation,
        _compare(_Version.of(needed[1], plan, played[1]), own) if compare else None,
        Sweep(parameter, tuple(_sweep_rows(parameter, own, variants, swept, plan)), own.simulation)
        if parameter
        else None,
        cards,
        skill(game, plan, workers, len(own.simulation.sides)) if with_skill else None,
        (own.simulation, *others) if others else (),
        advice_on(game, [own.simulation, *others], cards, prices(game, plan, cards or (), workers)),
    )


@dataclass(frozen=True)
class _Version:
    game: Game
    tally: Tally
    simulation: Simulation

    @staticmethod
    def of(game: Game, plan: Plan, played: Played) -> "_Version":
        assert played.tally, "play_all raises when a game that is needed fails"
        return _Version(game, played.tally, summarise(game, plan, played))


def _base_of(game: Game, plan: Plan) -> Game:
    if game.base is None:
        raise unusable(
            "no-base",
            f"{game.name} extends no other game, so there is nothing to compare it with. "
            "Make a variant with printkit new DIR --from GAME, or try values with --sweep.",
        )
    try:
        require_playable(game.base, plan)
    except InputError as error:
        prefix = "The base cannot be played for comparison."
        raise InputError(*(replace(e, message=f"{prefix} {e.message}") for e in error.findings)) from None
    return game.base


def _compare(base: _Version, variant: _Version) -> Comparison:
    figures = everything_measured(base.simulation, variant.simulation)
    pairing = base.tally.pairing.swapped()
    return Comparison(
        base.simulation,
        tuple(edits(base.game, variant.game, base.simulation.edition)),
        differences(figures, base.tally.sums, variant.tally.sums, pairing, len(figures)),
    )


def _sweep_rows(
    parameter: Parameter,
    own: _Version,
    variants: Mapping[Setting, Game],
    swept: Mapping[Setting, Played],
    plan: Plan,
) -> Iterator[SweepRow]:
    figures = compared(plan.players)
    before, claims = own.tally.sums, len(figures) * max(1, len(swept))
    known = {finding.message for finding in own.simulation.findings}
    for value in parameter.values:
        if value == parameter.current:
            with_itself = Pairing(products=before.squares)
            yield SweepRow(value, own.simulation, differences(figures, before, before, with_itself, claims))
            continue
        game = variants[value]
        played = swept.get(value, Played(game.findings, None))
        if tally := played.tally:
            yield SweepRow(
                value,
                summarise(game, plan, played),
                differences(figures, before, tally.sums, tally.pairing, claims),
                warnings=tuple(finding for finding in played.findings if finding.message not in known),
            )
        else:
            yield SweepRow(value, errors=tuple(errors_in(played.findings)))
