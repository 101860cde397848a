"""From a manifest to finished faces: each distinct side is drawn once, on all cores, unless it is cached."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from printkit.core.findings import Finding
from printkit.core.grouping import batched
from printkit.core.model import Card, Face, FileName, Game, Manifest, Piece
from printkit.core.shapes import Shape
from printkit.core.sizes import Size
from printkit.render.cards.card_pictures import CardPictures, Shown
from printkit.render.cards.printed_cells import printed_cells, spoilt_cells
from printkit.render.cards.run_on import parts_of
from printkit.render.cards.sides import Filled, Side, fill_cards, fill_side
from printkit.render.cards.task import draw_later, import_drawing
from printkit.render.cards.thumbnails import thumbnails
from printkit.render.context import RenderContext, StyleSheet, fonts_only, own_template, style_sheets
from printkit.render.face_cache import Drawn, FaceBatch, FaceCache
from printkit.render.files import Files
from printkit.render.images.budget import by_pictures, within_budget
from printkit.render.preflight.deck import confusable_colours, telltale_backs
from printkit.render.preflight.translation import untranslated_cells
from printkit.render.problems import Defect, as_findings, card_findings
from printkit.render.templating import markup
from printkit.render.templating.card_view import CardView
from printkit.render.templating.templates import Templates
from printkit.runtime.cache import digest
from printkit.runtime.workers import Workers

# Batches depend on the faces alone, not on the cores, so that the output's bytes do not either.
_SMALLEST_BATCH, _LARGEST_BATCH, _BATCHES = 15, 120, 8
_BOX_PICTURE_DPI = 240


class Deck(NamedTuple):
    pieces: list[Piece]
    findings: list[Finding]


def render_deck(
    game: Game, manifest: Manifest, context: RenderContext, workers: Workers, only: str = ""
) -> Deck:
    filled = fill_cards(game, manifest, context, only, workers.go_on)
    sheets = style_sheets(game.look.styles, game.look.fonts)
    drawn = _draw_sides((side for side, _ in _sides_of(filled)), sheets, context, workers)
    if any(drawn[row.front].breaks for row in filled):
        filled = [part for row in filled for part in _divided(row, drawn[row.front])]
        drawn = _draw_sides((side for side, _ in _sides_of(filled)), sheets, context, workers)
    faces = _as_faces(drawn, context)
    pieces = [
        Piece(
            row.card,
            faces[row.front],
            row.back and faces[row.back],
            row.copies,
            row.columns_read,
            " ".join(drawn[side].text for side in (row.front, row.back) if side),
        )
        for row in filled
    ]
    defects = [(problem, row.card) for row in filled for problem in row.problems]
    defects += [(problem, card) for side, card in _sides_of(filled) for problem in drawn[side].problems]
    defects += [(Defect("blank-front"), row.card) for row in filled if drawn[row.front].blank]
    defects += [(problem, piece.card) for piece in pieces for problem in spoilt_cells(piece)]
    if game.is_translated:
        printed = printed_cells(pieces)
        for row in filled:
            html = row.front.html + (row.back.html if row.back else "")
            lacking = untranslated_cells(row.card, html, printed.get(row.card.id, {}), game)
            defects += [(problem, row.card) for problem in lacking]
    placed = [(context.files.placed(problem), card) for problem, card in defects]
    findings = card_findings(placed, safe_margin=context.safe_margin)
    findings += confusable_colours([(row.card, drawn[row.front]) for row in filled])
    return Deck(pieces, findings + telltale_backs(pieces))


def _sides_of(filled: Iterable[Filled]) -> list[tuple[Side, Card]]:
    return [(side, row.card) for row in filled for side in (row.front, row.back) if side]


def _divided(row: Filled, drawn: Drawn) -> list[Filled]:
    """A card whose text runs on becomes several, or has some of it on its back."""
    if not drawn.breaks:
        return [row]
    parts = [row.front._replace(html=html) for html in parts_of(row.front.html, drawn.breaks)]
    fronts, backs = (parts[::2], parts[1::2]) if drawn.to_back else (parts, [])
    problems = (*row.problems, Defect("text-runs-on"))
    return [
        row._replace(front=front, back=back or row.back, problems=problems)
        for front, back in zip_longest(fronts, backs)
    ]


def render_panels(
    game: Game,
    manifest: Manifest,
    file: FileName,
    panels: Mapping[str, Size],
    variables: Mapping[str, Mapping[str, object]],
    context: RenderContext,
    workers: Workers,
    face_of: Callable[[Shown], Face] | None = None,
) -> tuple[dict[str, Face], list[Finding]]:
    """Draw the panels of a box or an aid. `face_of` gives the face of each card that they show."""
    pictures = CardPictures(game, manifest)
    with Templates(game, manifest, context) as templates:
        templates.sandbox.globals["picture"] = pictures.picture
        sides = {name: fill_side(templates, file, size, variables[name], "") for name, size in panels.items()}
    if face_of and (pictured := {src: face_of(shown) for src, shown in pictures.shown.items()}):
        files = thumbnails(pictured.values(), _BOX_PICTURE_DPI, context, workers)
        supplied = {src: files[face] for src, face in pictured.items()}
        context = replace(context, files=Files(game.folders, supplied))
    sheets = style_sheets(game.look.styles, game.look.fonts)
    if file != game.look.box:
        # Rules written for the cards, such as `.fit { height: 30mm }`, would wreck our own panels.
        sheets = tuple(map(fonts_only, sheets))
    drawn = _draw_sides(sides.values(), sheets, context, workers)
    # A panel is folded, not cut, so the safe zone does not apply.
    problems = [
        problem for side in drawn.values() for problem in side.problems if problem.code != "unsafe-text"
    ]
    problems = [*templates.problems, *map(context.files.placed, problems)]
    faces = _as_faces(drawn, context)
    return {name: faces[side] for name, side in sides.items()}, as_findings(problems, "the box")


def render_box(
    game: Game,
    manifest: Manifest,
    panels: Mapping[str, Size],
    cards: int,
    face_of: Callable[[Shown], Face],
    context: RenderContext,
    workers: Workers,
    blurb: tuple[str, str] = ("", ""),
) -> tuple[dict[str, Face], list[Finding]]:
    """The `blurb` is the game's aim and its number of players, in words."""
    shared = {"total": cards, "card": CardView(manifest.cards[0]), "aim": blurb[0], "players": blurb[1]}
    variables = {name: shared | {"panel": name} for name in panels}
    file = game.look.box or own_template("plain/box.html")
    return render_panels(game, manifest, file, panels, variables, context, workers, face_of)


def _draw_sides(
    sides: Iterable[Side], sheets: tuple[StyleSheet, ...], context: RenderContext, workers: Workers
) -> dict[Side, Drawn]:
    shared, store = context.key("face", sheets, context.ink_saver), FaceCache(context)
    keys = {side: digest(shared, side) for side in dict.fromkeys(sides)}
    drawn = {side: found for side, key in keys.items() if (found := store.recall(key))}
    alike: dict[tuple[Size, Shape, str], list[tuple[Side, str]]] = {}
    for side in keys:
        if side not in drawn:
            head, body = markup.split_styles(side.html)
            alike.setdefault((side.size, side.shape, head), []).append((side, body))
    if alike:
        groups = [
            (key, part)
            for key, group in alike.items()
            for some in _split(by_pictures(group))
            for part in within_budget(some, context.files)
        ]
        batches = [
            FaceBatch(context, size, sheets, head, tuple(body for _, body in part), shape)
            for (size, shape, head), part in groups
        ]
        if len(batches) > 1:
            workers.preload(import_drawing)
        results = workers.each(draw_later, batches, "Drawing faces", weigh=lambda batch: len(batch.bodies))
        for (_, part), result in zip(groups, results, strict=True):
            for (side, _), face in zip(part, result, strict=True):
                store.keep(keys[side], face)
                drawn[side] = face
    return {side: drawn[side] for side in keys}


def _split(sides: list[tuple[Side, str]]) -> list[list[tuple[Side, str]]]:
    batches = min(_BATCHES, math.ceil(len(sides) / _SMALLEST_BATCH))
    return batched(sides, min(_LARGEST_BATCH, math.ceil(len(sides) / batches)))


def _as_faces(drawn: Mapping[Side, Drawn], context: RenderContext) -> dict[Side, Face]:
    """Sides that print alike become one face, even if their HTML differs."""
    by_look: dict[str, Face] = {}
    paths = {file: context.cache.folder / file for file in {page.file for page in drawn.values()}}
    return {
        side: by_look.setdefault(
            page.look, Face(page.look, side.size, paths[page.file], page.page, side.shape)
        )
        for side, page in drawn.items()
    }
