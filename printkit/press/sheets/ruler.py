"""Printed rulers, which show up a printer that scales the page."""

from typing import NamedTuple

from printkit.core.language import Language
from printkit.core.sizes import MM_PER_INCH
from printkit.press.geometry import Line
from printkit.press.pdf.canvas import Canvas, text_width

RULER_HEIGHT = 2.4
_TEXT_SIZE = 6


class Ruler(NamedTuple):
    unit: str
    unit_length: float
    divisions: int
    units: int

    @property
    def caption(self) -> str:
        return f"{self.units} {self.unit}"

    @property
    def width(self) -> float:
        return self.units * self.unit_length + 0.6 + text_width(self.caption, _TEXT_SIZE)

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        base = top + RULER_HEIGHT
        lines: list[Line] = [((x, base), (x + self.units * self.unit_length, base))]
        for tick in range(self.units * self.divisions + 1):
            along = x + tick * self.unit_length / self.divisions
            unit, part = divmod(tick, self.divisions)
            height = RULER_HEIGHT if part == 0 else 1.4 if 2 * part == self.divisions else 0.6
            lines.append(((along, base), (along, base - height)))
            if part == 0:
                label = self.caption if unit == self.units else str(unit)
                canvas.text(along + 0.5, top + 1.55, label, _TEXT_SIZE)
        canvas.lines(lines, 0.12)


CENTIMETRES = Ruler("cm", 10, 10, 5)
INCHES = Ruler("in", MM_PER_INCH, 8, 2)


def inches(language: Language) -> Ruler:
    return INCHES._replace(unit=language.say("in"))
