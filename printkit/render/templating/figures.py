"""Numbers that a template works out, as a spreadsheet would show them: 220, and not 220.00000000000003."""

import math
from decimal import Decimal
from typing import Any


class Figure(float):
    """Keeps every digit for further sums, and prints ten, however it is turned into text."""

    def __str__(self) -> str:
        return format(Decimal(f"{self:.10g}"), "f") if abs(self) < 1e10 else f"{self:.15g}"

    def __neg__(self) -> "Figure":
        return Figure(-float(self))

    def __abs__(self) -> "Figure":
        return Figure(abs(float(self)))


def figure(value: Any, scale: float = 0) -> Any:
    """Return a float without binary noise, and all else as it is. `scale` is the largest term of a sum."""
    if not isinstance(value, float) or not 0 <= abs(value) < 1e15:
        return value
    scale = max(scale, abs(value))
    near = round(value, 11 - math.floor(math.log10(scale))) if 0 < scale < math.inf else value
    # A third is no noise: times three, it must be whole again.
    value = near if abs(near - value) <= scale * 2e-15 else value
    return int(value) if value.is_integer() else Figure(value)
