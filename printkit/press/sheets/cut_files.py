"""The outlines on a sheet's front, as SVG and DXF for a cutting machine. Both are in millimetres."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from printkit.core.shapes import corners
from printkit.core.sizes import Size
from printkit.press.geometry import Spot
from printkit.press.sheets.grid import front_spots
from printkit.press.sheets.plan import FilledSheet

_MILLIMETRES = 4


class CutFiles:
    """One pair of files for each layout of one paper's sheets: STEM.svg, STEM-2.svg and so on."""

    def __init__(self, stem: str, page: Size) -> None:
        self._stem, self._page = stem, page
        self._names: dict[tuple[Spot, ...], str] = {}

    def name_for(self, sheet: FilledSheet) -> str:
        name = f"{self._stem}-{len(self._names) + 1}" if self._names else self._stem
        return self._names.setdefault(front_spots(sheet.grid, len(sheet.cells)), name)

    def write(self, folder: Path) -> Iterator[Path]:
        for spots, name in self._names.items():
            for suffix, lines in (("svg", _svg(spots, self._page)), ("dxf", _dxf(spots, self._page))):
                path = folder / f"{name}.{suffix}"
                path.write_bytes("".join(f"{line}\n" for line in lines).encode())
                yield path


def _svg(spots: Sequence[Spot], page: Size) -> Iterator[str]:
    width, height = map(_number, page)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" fill="none" stroke="red" stroke-width="0.1">'
    )
    for spot in spots:
        x, y, w, h = map(_number, spot.trim)
        if spot.shape == "rectangle":
            yield f'<rect x="{x}" y="{y}" width="{w}" height="{h}"/>'
        elif _is_round(spot):
            x, y, radius = map(_number, (*spot.trim.centre, spot.trim.w / 2))
            yield f'<circle cx="{x}" cy="{y}" r="{radius}"/>'
        else:
            points = corners(spot.shape, spot.trim.size, spot.trim.centre)
            yield '<polygon points="{}"/>'.format(" ".join(f"{_number(a)},{_number(b)}" for a, b in points))
    yield "</svg>"


def _dxf(spots: Sequence[Spot], page: Size) -> Iterator[object]:
    """Release 12, which every cutter's program reads. Its origin is the page's bottom left corner."""

    def at(x: float, y: float) -> tuple[object, ...]:
        return 8, "CUT", 10, _number(x), 20, _number(page.height - y), 30, 0

    yield from (0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009", 9, "$INSUNITS", 70, _MILLIMETRES)
    yield from (0, "ENDSEC", 0, "SECTION", 2, "ENTITIES")
    for spot in spots:
        if _is_round(spot):
            yield from (0, "CIRCLE", *at(*spot.trim.centre), 40, _number(spot.trim.w / 2))
        else:
            yield from (0, "POLYLINE", *at(0, page.height), 66, 1, 70, 1)
            for corner in corners(spot.shape, spot.trim.size, spot.trim.centre):
                yield from (0, "VERTEX", *at(*corner))
            yield from (0, "SEQEND", 8, "CUT")
    yield from (0, "ENDSEC", 0, "EOF")


def _is_round(spot: Spot) -> bool:
    return spot.shape == "circle" and spot.trim.w == spot.trim.h


def _number(mm: float) -> str:
    return f"{mm:.3f}".rstrip("0").rstrip(".")
