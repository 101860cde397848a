"""One setting, quantity or cell over a range of values."""

from dataclasses import dataclass

from printkit.balance.comparison import Difference
from printkit.balance.parameters import Parameter
from printkit.balance.simulation import Simulation
from printkit.balance.stats import measures
from printkit.balance.stats.measures import Measure
from printkit.core.findings import Finding
from printkit.core.model import Setting


def compared(players: int) -> list[Measure]:
    """The first four keep their places in the JSON."""
    later_seats = map(measures.wins_of, range(2, players + 1))
    return [measures.TURNS, measures.wins_of(1), measures.SHARED_WINS, measures.UNFINISHED, *later_seats]


@dataclass(frozen=True)
class SweepRow:
    """Either `errors`, or a simulation and its differences from the game as it is."""

    value: Setting
    simulation: Simulation | None = None
    differences: tuple[Difference, ...] = ()
    errors: tuple[Finding, ...] = ()
    # What the rules warn of at this value, and not in the game as it is.
    warnings: tuple[Finding, ...] = ()

    def to_json(self) -> dict[str, object]:
        if not self.simulation:
            return {"value": self.value, "playable": False, "findings": [e.to_json() for e in self.errors]}
        return {
            "value": self.value,
            "playable": True,
            **self.simulation.to_json(),
            "differences": [difference.to_json() for difference in self.differences],
        }


@dataclass(frozen=True)
class Sweep:
    parameter: Parameter
    rows: tuple[SweepRow, ...]
    # Of the game as it is.
    simulation: Simulation

    @property
    def columns(self) -> list[tuple[int, Measure]]:
        """What was compared, in the order for showing, each with its place among a row's differences."""
        known = next((row.differences for row in self.rows if row.differences), ())
        simulation = self.simulation
        # A team's members all have its wins, and those who play together share every one.
        idle = {measures.wins_of(seat) for side in simulation.sides for seat in side[1:]}
        idle |= {measures.SHARED_WINS} if simulation.is_together else set()
        places = [(at, each.measure) for at, each in enumerate(known) if each.measure not in idle]
        return sorted(places, key=lambda place: measures.GROUPS.index(place[1][0]))

    def to_json(self) -> dict[str, object]:
        parameter = self.parameter
        rows = [row.to_json() for row in self.rows]
        return {"table": parameter.table, "name": parameter.name, "current": parameter.current, "rows": rows}
