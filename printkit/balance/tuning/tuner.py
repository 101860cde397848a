"""Search, confirm the answer on new deals, and say what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot
from pathlib import Path

from printkit.balance.parameters import Parameter, read_parameter, varied
from printkit.balance.run.plan import SECONDS_A_DECISION, Plan, require_playable
from printkit.balance.simulation import CAVEAT
from printkit.balance.studies import Study
from printkit.balance.tuning.aims import EVEN_CARDS, Aim, Figure, bad_aim, read_aim, require_fitting
from printkit.balance.tuning.choices import what_to_vary
from printkit.balance.tuning.search import Point, Search
from printkit.balance.tuning.trials import Test, Trial
from printkit.core.changes import SETTINGS, Change
from printkit.core.findings import CheckFailed, Finding, errors_in, unusable
from printkit.core.model import Game
from printkit.runtime.workers import Workers

MOST_PARAMETERS, MOST_CONFIRMATIONS = 12, 3
_SAMPLE = 20


@dataclass(frozen=True)
class Verdict:
    """One aim, by the figure that is furthest from it before the change, and by that after."""

    aim: Aim
    before: Figure
    after: Figure
    was_met: bool
    is_met: bool
    # Whether the change in the figure that was furthest is small enough to be luck.
    may_be_luck: bool

    @property
    def is_at_the_edge(self) -> bool:
        after = self.after
        is_judged_by_its_value = not after.is_a_gap or after.estimate.excludes(0)
        ends = after.estimate.low, after.estimate.high
        return self.is_met and is_judged_by_its_value and any(map(after.miss, ends))

    def to_json(self) -> dict[str, object]:
        sides = {"before": self.before, "after": self.after}
        figures = {key: {"of": each.name, **each.estimate.to_json()} for key, each in sides.items()}
        return {"aim": self.aim.text, "met": self.is_met, **figures, "may_be_luck": self.may_be_luck}


@dataclass(frozen=True)
class Tuning:
    """If the aims are not met, `changes` are those that came nearest."""

    parameters: tuple[Parameter, ...]
    changes: tuple[Change, ...]
    before: Trial
    after: Trial
    tried: int = 0
    possible: int = 0
    # Each version that could not be played, and why.
    failures: tuple[tuple[tuple[Change, ...], str], ...] = ()
    is_stopped: bool = False
    files: tuple[Path, ...] = ()

    @property
    def ok(self) -> bool:
        return self.after.is_met

    @property
    def is_near(self) -> bool:
        """Whether luck could explain every miss."""
        figures = [each for figures in self.after.by_aim.values() for each in figures if not each.is_met]
        return bool(figures) and all(e.estimate.low <= e.high and e.low <= e.estimate.high for e in figures)

    @property
    def verdicts(self) -> list[Verdict]:
        found = []
        for aim, was in self.before.by_aim.items():
            now = self.after.by_aim[aim]
            before, after = (max(each, key=_how_far) for each in (was, now))
            same = next((each for each in now if each.name == before.name), after)
            gain = abs(same.estimate.value - before.estimate.value)
            was_met, is_met = (all(figure.is_met for figure in each) for each in (was, now))
            is_luck = bool(self.changes) and not was_met and gain <= hypot(before.reach, same.reach)
            found.append(Verdict(aim, before, after, was_met, is_met, is_luck))
        return found

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Those of the game as it would be. What held only before would be taken to hold still."""
        return self.after.study.simulation.findings

    def to_json(self) -> dict[str, object]:
        simulation = self.after.study.simulation
        return {
            "ok": self.ok,
            "stopped": self.is_stopped,
            "changes": [{"name": e.label, "before": e.before, "after": e.after} for e in self.changes],
            "aims": [each.to_json() for each in self.verdicts],
            "varied": {each.name: sorted(set(each.values)) for each in self.parameters},
            "tried": self.tried,
            "possible": self.possible,
            **{key: getattr(simulation, key) for key in ("players", "games", "seed")},
            "files": [str(each) for each in self.files],
            "findings": [each.to_json() for each in self.findings],
            "caveat": CAVEAT,
        }


def _how_far(figure: Figure) -> tuple[bool, float]:
    return not figure.is_met, abs(figure.estimate.value)


def tune(
    game: Game,
    *,
    want: Sequence[str],
    vary: Sequence[str] = (),
    edition: str | None = None,
    players: int,
    seed: int = 0,
    seconds: float = SECONDS_A_DECISION,
    workers: Workers,
) -> Tuning:
    """After Ctrl-C in the search, return the best so far.

    Raises InputError if the call or the game's files are unusable, and CheckFailed if it does not play.
    """
    plan = Plan(game.manifest(edition).edition, players, _SAMPLE, seed, "keen", seconds_a_decision=seconds)
    require_playable(game, plan)
    aims, parameters = [*map(read_aim, want)], _parameters(vary, game, plan.edition)
    if not aims:
        raise bad_aim("Say what you want, like --want turns=20..25 or --want fair-seats.")
    sample = Test((), plan).run(game, workers).study.simulation
    require_fitting(aims, sample)
    test = Test.for_game(aims, plan, sample)
    base = test.thorough(seed).run(game, workers)
    if not all(base.by_aim.values()):
        raise bad_aim(f"No seat is dealt a card or takes one, so {EVEN_CARDS} cannot be measured.")
    if base.is_met:
        return Tuning(tuple(parameters), (), base, base)
    odd = (each.kind for each in base.study.strengths or () if each.is_a_fault and each.stands_apart)
    test = replace(test, suspects=frozenset(odd))
    return _Tuner(game, test, Search(parameters or what_to_vary(game, base), base), workers).run()


def _parameters(texts: Sequence[str], game: Game, edition: str) -> list[Parameter]:
    if len(texts) > MOST_PARAMETERS:
        raise unusable(
            "bad-sweep", f"At most {MOST_PARAMETERS} things are varied at once. Name fewer.", "--vary"
        )
    parameters = [read_parameter(text, game, edition, "--vary") for text in texts]
    names = [(each.table, each.name) for each in parameters]
    for each in parameters:
        if names.count((each.table, each.name)) > 1:
            raise unusable(
                "bad-sweep", f"'{each.name}' is varied twice. Give all its values at once.", "--vary"
            )
    return [_within_range(each, game) for each in parameters]


def _within_range(parameter: Parameter, game: Game) -> Parameter:
    """Leave out the values that the game file does not allow, unless that is all of them."""
    least, most = game.ranges.get(parameter.key, (None, None))
    if parameter.table != SETTINGS or least is None or most is None:
        return parameter
    if values := tuple(each for each in parameter.values if least <= float(each) <= most):
        return replace(parameter, values=values)
    message = errors_in(varied(game, [parameter.change(parameter.values[0])]).findings)[0].message
    raise unusable("bad-sweep", f"{message} Or widen its range in the game file.", "--vary")


class _Tuner:
    def __init__(self, game: Game, test: Test, search: Search, workers: Workers) -> None:
        self.game, self.test, self.search, self.workers = game, test, search, workers
        self.base = search.played[search.origin]
        # By point: the game as it is and as it would be, on deals that the search never saw.
        self.confirmed: dict[Point, tuple[Trial, Trial]] = {}

    def run(self) -> Tuning:
        search = self.search
        try:
            for number in range(1, MOST_CONFIRMATIONS + 1):
                while points := search.next_points():
                    self._try(points)
                best = search.best(is_unrefuted=True)
                # One that misses is played again only to say how near it came.
                if best is None or (search.miss(best) and search.best() != best):
                    break
                if answer := self._confirm(best, self.test.plan.seed + number):
                    return answer
        except KeyboardInterrupt:
            self.workers.stop()
            best = search.best() or search.origin
            found = self._result(best, self.base, search.played[best])
            # Of many tries, one comes nearer by luck alone.
            if not found.ok and all(each.may_be_luck or each.was_met for each in found.verdicts):
                found = self._result(search.origin, self.base, self.base)
            return replace(found, is_stopped=True)
        nearest = min(
            [search.origin, *self.confirmed], key=lambda each: (search.miss(each), search.size(each))
        )
        return self._result(nearest, *self.confirmed.get(nearest, (self.base, self.base)))

    def _try(self, points: Sequence[Point]) -> None:
        search, show = self.search, self.workers.progress
        games = [varied(self.game, search.changes(point)) for point in points]

        def progress(*_: object) -> None:
            best = search.best() or search.origin
            changes = ", ".join(f"{each.label} = {each.after}" for each in search.changes(best))
            lead = "Nearest" if search.miss(best) else "Best"
            show(
                f"Searching. {lead} so far: {changes or 'no change'}",
                len(search.tried) - 1,
                search.most_tries,
            )

        self.workers.progress = progress
        try:
            trials = self.workers.each(self.test.attempt, games, "", lambda _: 1)
            for point, trial in zip(points, trials, strict=True):
                search.tried[point] = trial
            progress()
        finally:
            self.workers.progress = show

    def _confirm(self, point: Point, seed: int) -> Tuning | None:
        search, test = self.search, self.test.thorough(seed)
        search.refuted.add(point)
        try:
            after = test.run(varied(self.game, search.changes(point)), self.workers, compare=True)
        except CheckFailed as failed:
            search.tried[point] = errors_in(failed.findings)[0].message
            return None
        assert after.study.comparison
        before = test.judge(self.game, Study(after.study.comparison.base), self.workers)
        search.tried[point], self.confirmed[point] = after, (before, after)
        # Then it was only luck that made the game seem to miss.
        if before.is_met:
            return self._result(search.origin, before, before)
        return self._result(point, before, after) if after.is_met else None

    def _result(self, point: Point, before: Trial, after: Trial) -> Tuning:
        search = self.search
        failures = (
            (tuple(search.changes(e)), why) for e, why in search.tried.items() if isinstance(why, str)
        )
        tried = len(search.tried) - 1
        changes = tuple(search.changes(point))
        return Tuning(
            tuple(search.parameters), changes, before, after, tried, search.possible, tuple(failures)
        )
