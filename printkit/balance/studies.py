"""From a loaded game to its figures: alone, against its base, or over a sweep."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from printkit.balance.comparison import Comparison, differences, edits, everything_measured
from printkit.balance.run.batches import Played, play_all
from printkit.balance.run.plan import Plan
from printkit.balance.simulation import Simulation, summarise
from printkit.balance.stats.pairing import Pairing
from printkit.balance.stats.tally import Tally
from printkit.balance.sweep import COMPARED, Dial, Sweep, SweepRow, read_dial
from printkit.core.findings import Finding, InputError, errors_in, suggest, unusable
from printkit.core.model import Game, Setting
from printkit.engine.loader import permitted_rules, require_sound
from printkit.engine.players.search import EFFORT
from printkit.engine.players.seating import BOTS
from printkit.engine.seats import unplayable_count
from printkit.runtime.workers import Workers


@dataclass(frozen=True)
class Study:
    simulation: Simulation
    comparison: Comparison | None = None
    sweep: Sweep | None = None

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The game's own, and those that bear on its base's figures."""
        of_base = self.comparison.base.findings if self.comparison else ()
        telling = (finding for finding in of_base if finding.code in ("unfinished-games", "no-keen-bot"))
        return tuple(dict.fromkeys((*self.simulation.findings, *telling)))

    def to_json(self) -> dict[str, object]:
        parts = {"comparison": self.comparison, "sweep": self.sweep}
        return self.simulation.to_json() | {key: part.to_json() for key, part in parts.items() if part}


def simulate(
    game: Game,
    *,
    edition: str | None = None,
    players: int,
    games: int,
    seed: int = 0,
    bot: str = "keen",
    workers: Workers,
) -> Simulation:
    """Raises InputError if the call or the game's files are unusable, and CheckFailed if it does not play."""
    return study(
        game, edition=edition, players=players, games=games, seed=seed, bot=bot, workers=workers
    ).simulation


def study(
    game: Game,
    *,
    edition: str | None = None,
    players: int,
    games: int,
    seed: int = 0,
    bot: str = "keen",
    compare: bool = False,
    sweep: str | None = None,
    effort: int = EFFORT,
    workers: Workers,
) -> Study:
    """`simulate`; on the same seeds, `compare` also plays the base, and `sweep` each of NAME=VALUES."""
    plan = Plan(game.manifest(edition).edition, players, games, seed, bot.replace(" ", ""), effort)
    _require_playable(game, plan)
    needed = [game, _base_of(game, plan)] if compare else [game]
    dial = None if sweep is None else read_dial(sweep, game, plan.edition)
    varied = (
        {value: dial.turned(game, value) for value in dial.values if value != dial.current} if dial else {}
    )
    sound = {value: each for value, each in varied.items() if not errors_in(each.findings)}
    played = play_all([*needed, *sound.values()], len(needed), plan, workers)
    own = _Version.of(game, plan, played[0])
    swept = dict(zip(sound, played[len(needed) :], strict=True))
    return Study(
        own.simulation,
        _compare(_Version.of(needed[1], plan, played[1]), own) if compare else None,
        Sweep(dial, tuple(_sweep_rows(dial, own, varied, swept, plan))) if dial else None,
    )


@dataclass(frozen=True)
class _Version:
    game: Game
    tally: Tally
    simulation: Simulation

    @staticmethod
    def of(game: Game, plan: Plan, played: Played) -> "_Version":
        assert played.tally, "play_all raises when a game that is needed fails"
        return _Version(game, played.tally, summarise(game, plan, played.tally, played.findings))


def _require_playable(game: Game, plan: Plan) -> None:
    require_sound(game)
    permitted_rules(game)
    game.manifest(plan.edition)
    if reason := unplayable_count(game, plan.players):
        raise unusable("player-count", reason)
    if plan.games < 1:
        raise unusable("game-count", f"The number of games is {plan.games}. Make it 1 or more.")
    names = plan.bot.split(",")
    for name in names:
        if name not in BOTS:
            raise unusable("unknown-bot", f"There is no bot '{name}'. {suggest(name, BOTS)}")
    if len(names) not in (1, plan.players):
        message = f"{len(names)} bots are named for {plan.players} players. Name one for each seat."
        raise unusable("bot-count", message, "--bots")


def _base_of(game: Game, plan: Plan) -> Game:
    if game.base is None:
        raise unusable(
            "no-base",
            f"{game.name} extends no other game, so there is nothing to compare it with. "
            "Make a variant with printkit new DIR --from GAME, or try values with --sweep.",
        )
    try:
        _require_playable(game.base, plan)
    except InputError as error:
        prefix = "The base cannot be played for comparison."
        raise InputError(*(replace(e, message=f"{prefix} {e.message}") for e in error.findings)) from None
    return game.base


def _compare(base: _Version, variant: _Version) -> Comparison:
    compared = everything_measured(base.simulation, variant.simulation)
    pairing = base.tally.pairing.swapped()
    return Comparison(
        base.simulation,
        tuple(edits(base.game, variant.game, base.simulation.edition)),
        differences(compared, base.tally.sums, variant.tally.sums, pairing, len(compared)),
    )


def _sweep_rows(
    dial: Dial, own: _Version, varied: Mapping[Setting, Game], swept: Mapping[Setting, Played], plan: Plan
) -> Iterator[SweepRow]:
    before, claims = own.tally.sums, len(COMPARED) * max(1, len(swept))
    known = {finding.message for finding in own.simulation.findings}
    for value in dial.values:
        if value == dial.current:
            with_itself = Pairing(products=before.squares)
            yield SweepRow(value, own.simulation, differences(COMPARED, before, before, with_itself, claims))
            continue
        game = varied[value]
        played = swept.get(value, Played(game.findings, None))
        if tally := played.tally:
            yield SweepRow(
                value,
                summarise(game, plan, tally, played.findings),
                differences(COMPARED, before, tally.sums, tally.pairing, claims),
                warnings=tuple(finding for finding in played.findings if finding.message not in known),
            )
        else:
            yield SweepRow(value, errors=tuple(errors_in(played.findings)))
