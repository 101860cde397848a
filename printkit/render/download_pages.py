"""A download's page on what to print, and the pictures for the game's web page."""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from printkit.core.model import Face, Game, Piece
from printkit.core.raster import face_image, page_image
from printkit.core.shapes import corners
from printkit.render.context import RenderContext, own_template
from printkit.render.printed_pages import printed_pages
from printkit.render.rulebook.pages import begin_rulebook
from printkit.runtime.workers import Workers

# The pages are 252 × 200 mm, and so 1260 × 1000 px.
_PICTURE_DPI = 127
_FANNED, _MOST_SHOWN, _ROOM = 5, 18, (236, 184)
_GAP = 4


@dataclass
class PrintJob:
    """One part of the kit: its sheets on each paper, its looks, and how to print it."""

    part: str
    sheets: dict[str, int] = field(default_factory=dict)
    looks: dict[str, None] = field(default_factory=dict)
    advice: str = ""

    def add(self, paper: str, look: str, sheets: int, advice: str) -> None:
        self.sheets.setdefault(paper, sheets)
        self.looks[look], self.advice = None, self.advice or advice


def draw_what_to_print(
    game: Game,
    title: str,
    jobs: Sequence[PrintJob],
    to_read: Sequence[str],
    context: RenderContext,
    workers: Workers,
) -> Path:
    papers = list({paper: 0 for job in jobs for paper in job.sheets})
    saves_ink = any(len(job.looks) > 1 for job in jobs)
    values = {"title": title, "jobs": jobs, "papers": papers, "to_read": to_read, "saves_ink": saves_ink}
    return _typeset("what-to-print", game, values, {}, context, workers)


def draw_page_pictures(
    game: Game, pieces: Sequence[Piece], folder: Path, context: RenderContext, workers: Workers
) -> list[Path]:
    """cover.png, a fan of cards under the name; and cards.png, a spread of them."""
    dealt = [piece for piece in pieces if piece.card.pile == "deck"] or pieces
    alike = [piece for piece in dealt if piece.front.size == dealt[0].front.size]
    # One of each kind first, for variety.
    kinds = list({piece.card.kind: piece.front for piece in reversed(alike)}.values())[::-1]
    fronts = list(dict.fromkeys([*_spread(kinds, _MOST_SHOWN), *(piece.front for piece in alike)]))
    shown, back, size = fronts[:_MOST_SHOWN], alike[0].back, alike[0].front.size
    fan = [back, *_spread(kinds, _FANNED - 1)] if back else _spread(kinds, _FANNED)
    fan = list(dict.fromkeys([*fan, *shown]))[:_FANNED]
    names = {face: f"face/{number}.jpg" for number, face in enumerate(dict.fromkeys([*fan, *shown]))}

    def scale_with(columns: int) -> float:
        rows = -(-len(shown) // columns)
        return min((_ROOM[0] / columns - _GAP) / size.width, (_ROOM[1] / rows - _GAP) / size.height)

    columns = max(range(1, len(shown) + 1), key=scale_with)
    outline = corners(alike[0].front.shape, size, (size.width / 2, size.height / 2))
    values = {
        "fan": [names[face] for face in fan],
        "rows": [[names[face] for face in shown[n : n + columns]] for n in range(0, len(shown), columns)],
        "size": size,
        "scale": scale_with(columns),
        "shape": alike[0].front.shape,
        "outline": ", ".join(f"{x / size.width:.2%} {y / size.height:.2%}" for x, y in outline),
        "hue": _hue(back or shown[0]),
    }
    pdf = _typeset("pictures", game, values, {name: face for face, name in names.items()}, context, workers)
    paths = [folder / "cover.png", folder / "cards.png"]
    for page, path in enumerate(paths):
        page_image(pdf, page, _PICTURE_DPI).save(path)
    return paths


def _spread(faces: Sequence[Face], most: int) -> list[Face]:
    count = min(most, len(faces))
    return [faces[number * len(faces) // count] for number in range(count)]


def _hue(face: Face) -> int:
    """Of the face's mean colour, in degrees; a blue if that is grey."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*face_image(face, (16, 16)).reduce(16).tobytes())
    return round(360 * hue) if saturation > 0.08 else 210


def _typeset(
    name: str,
    game: Game,
    values: Mapping[str, object],
    faces: Mapping[str, Face],
    context: RenderContext,
    workers: Workers,
) -> Path:
    template = printed_pages("download", game.language).get_template(f"{name}.html")
    look = replace(game.look, rulebook_styles=(own_template(f"download/{name}.css"),))
    html = template.render(game=game, **values)
    return begin_rulebook(replace(game, look=look), html, faces, context, workers, draft=False)().pdf
