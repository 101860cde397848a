"""The corners of each shape that is no rectangle or ellipse."""

import math

Points = list[tuple[float, float]]
POLYGONS = ("diamond", "hexagon", "shield", "banner", "chamfer", "slant", "arch", "pointed arch", "burst")
SHAPES = ("rectangle", "ellipse", *POLYGONS)
_STEPS, _SPIKES = 16, 12


def corners_of(shape: str, width: float, height: float, corners: float) -> Points:
    """In mm, from the top left of its box. `corners` is the depth of a notch, a cut, a slant or an arch."""
    w, h = width, height
    cut = min(corners or min(w, h) / 4, w / 2, h if "arch" in shape else h / 2)
    steps = [n / _STEPS for n in range(_STEPS + 1)]
    if shape == "burst":
        turns = ((math.pi * n / _SPIKES, 0.5 if n % 2 == 0 else 0.39) for n in range(2 * _SPIKES))
        return [(w / 2 + w * far * math.sin(turn), h / 2 - h * far * math.cos(turn)) for turn, far in turns]
    if shape == "slant":
        return [(cut, 0), (w, 0), (w - cut, h), (0, h)]
    rise = min(corners or w / 2, h)
    # The rest are alike on both sides: this is the right one, from the top down.
    half: dict[str, Points] = {
        "diamond": [(w / 2, 0), (w, h / 2), (w / 2, h)],
        "hexagon": [(w / 2, 0), (w, h / 4), (w, h * 3 / 4), (w / 2, h)],
        "shield": [(w, 0), *((w - w / 2 * t**2, h * (0.45 + 0.55 * t)) for t in steps)],
        "banner": [(w, 0), (w - cut, h / 2), (w, h)],
        "chamfer": [(w - cut, 0), (w, cut), (w, h - cut), (w - cut, h)],
        "arch": [
            *(
                (w / 2 * (1 + math.sin(t * math.pi / 2)), rise * (1 - math.cos(t * math.pi / 2)))
                for t in steps
            ),
            (w, h),
        ],
        "pointed arch": [*((w / 2 * (1 + t * (2 - t)), rise * t * (0.55 + 0.45 * t)) for t in steps), (w, h)],
    }
    return [*half[shape], *((w - x, y) for x, y in reversed(half[shape]))]
