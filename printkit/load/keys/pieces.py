"""The keys that say how pieces are made: their size and shape, the paper and the kind of box."""

import re
from collections.abc import Sequence
from typing import TypeVar

from printkit.core.findings import suggest
from printkit.core.shapes import SHAPES, Shape, regular_size
from printkit.core.sizes import CARD_SIZES, PAPER_SIZES, Size, parse_size
from printkit.load.files.section import Section

_Choice = TypeVar("_Choice", bound=str)
_ONE_LENGTH = re.compile(r"([\d.,]+)\s*(mm|cm|in|pt)\s*(landscape|portrait)?", re.IGNORECASE)
_NEARLY_REGULAR = 0.02


def read_outline(section: Section, usual_size: Size, usual_shape: Shape) -> tuple[Size | None, Shape | None]:
    """The size and the shape that this section gives. One length is enough for a circle or a hexagon."""
    shape = read_choice(section, "shape", SHAPES)
    if shape is None and "shape" in section.values:
        return None, None
    size = _read_size(section, shape or usual_shape)
    if shape or size:
        _check_regular(section, size or usual_size, shape or usual_shape)
    return size, shape


def read_papers(section: Section) -> tuple[str, ...]:
    papers = []
    for name in section.texts("paper"):
        try:
            parse_size(name, PAPER_SIZES)
            papers.append(name)
        except ValueError as error:
            section.report("paper", "bad-paper", str(error))
    return tuple(papers)


def read_choice(section: Section, key: str, choices: Sequence[_Choice]) -> _Choice | None:
    if (text := section.text(key)) is None:
        return None
    chosen = next((choice for choice in choices if choice == text.strip().casefold()), None)
    if chosen is None:
        section.report(key, "wrong-type", f"'{key}' cannot be '{text}'. {suggest(text, choices)}")
    return chosen


def _read_size(section: Section, shape: Shape) -> Size | None:
    if (text := section.text("size")) is None:
        return None
    try:
        if shape != "rectangle" and (length := _ONE_LENGTH.fullmatch(text.strip())):
            number, unit, way = length.groups("")
            size = regular_size(shape, parse_size(f"{number}x{number}{unit}", {}).width)
            return size.turned() if way.casefold() == "landscape" else size
        return parse_size(text, CARD_SIZES)
    except ValueError as error:
        section.report("size", "bad-size", str(error))
        return None


def _check_regular(section: Section, size: Size, shape: Shape) -> None:
    across = min(size)
    if shape != "rectangle" and abs(max(size) / max(regular_size(shape, across)) - 1) > _NEARLY_REGULAR:
        message = (
            f"A {shape} that fills {size} is stretched. "
            f'For a true one, give its width alone: size = "{round(across, 2):g}mm".'
        )
        section.report("size" if "size" in section.values else "shape", "stretched-shape", message, "warning")
