"""A worker's job: draw some faces of one size and style into one PDF, and note what is wrong with each."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from printkit.core.findings import InputError
from printkit.core.sizes import BLEED
from printkit.render.cards import run_on
from printkit.render.cards.fit import overflows, shrink_to_fit
from printkit.render.face_cache import Drawn, FaceBatch
from printkit.render.preflight.contrast import poor_contrasts
from printkit.render.preflight.layout import Bounds
from printkit.render.preflight.shapes import text_outside_shape
from printkit.render.preflight.text import inspect_face
from printkit.render.problems import Defect, layout_failed
from printkit.render.templating import markup
from printkit.render.weasy.boxes import element_on
from printkit.render.weasy.isolation import NeedsOwnDocument
from printkit.render.weasy.typesetter import LaidOutPage, Typesetter, typesetting
from printkit.runtime.cache import digest
from printkit.runtime.gc_pause import collector_paused
from printkit.runtime.time_limit import TimeLimit, TookTooLong
from printkit.runtime.unexpected import raise_if_not_the_games

LAYOUT_SECONDS = 60
_COLOUR = re.compile(rb"^([\d.]+ [\d.]+ [\d.]+) (?:rg|RG)$", re.MULTILINE)
_PAINT = re.compile(rb"\b(?:[fBS]\*?|T[Jj]|Do|sh)$|\{$", re.MULTILINE)


def draw_batch(batch: FaceBatch) -> list[Drawn]:
    try:
        with collector_paused():
            return _draw(batch)
    except (OSError, InputError) as error:
        raise_if_not_the_games(error)
        raise
    except (Exception, TookTooLong) as error:
        raise_if_not_the_games(error)
        # WeasyPrint can fail on odd CSS. Halve the batch to find the faces that are to blame.
        if (half := len(batch.bodies) // 2) and not isinstance(error, TookTooLong):
            halves = batch.bodies[:half], batch.bodies[half:]
            return [drawn for bodies in halves for drawn in draw_batch(batch._replace(bodies=bodies))]
        (blank,) = _draw(batch._replace(sheets=(), head="", bodies=("",)))
        return [blank._replace(problems=(layout_failed(error),), blank=False, lasting=False)] * len(
            batch.bodies
        )


def _draw(batch: FaceBatch) -> list[Drawn]:
    trim = Bounds(BLEED, BLEED, BLEED + batch.size.width, BLEED + batch.size.height)
    parsed = dict(_parse(body, batch) for body in batch.bodies)
    faces = list(parsed)
    running = {face: run_on.prepare(face) for face in faces}
    with (
        typesetting(batch.context, batch.sheets, batch.size) as setter,
        TimeLimit(LAYOUT_SECONDS) as limit,
    ):

        def lay_out(some: Sequence[Element]) -> list[LaidOutPage]:
            limit.restart()
            try:
                return _one_page_each(setter, batch.head, some)
            except NeedsOwnDocument:
                return [page for face in some for page in lay_out([face])]

        def fitted(some: list[Element]) -> dict[Element, LaidOutPage]:
            pages = dict(zip(some, lay_out(some), strict=True))
            shrink_to_fit(pages, trim, batch.shape, lay_out)
            return pages

        def part_fits(html: str) -> bool:
            face, _ = _parse(html, batch)
            run_on.prepare(face)
            element = face.find(".//*[@class='run-on-label']/..")
            return element is not None and not overflows(
                element, fitted([face])[face].layout, trim, batch.shape
            )

        pages = fitted(faces)
        breaks = {
            face: run_on.find_breaks(body, element, part_fits)
            for (face, element), body in zip(running.items(), batch.bodies, strict=True)
            if element is not None and overflows(element, pages[face].layout, trim, batch.shape)
        }
        limit.restart()
        pdf = setter.write(list(pages.values()))
        faint = poor_contrasts([page.layout for page in pages.values()], pdf)
        for (face, page), poor in zip(pages.items(), faint, strict=True):
            page.problems += [
                *parsed[face],
                *inspect_face(page.layout, trim, poor),
                *text_outside_shape(page.layout, trim, batch.shape),
                *setter.style_faults_in(face),
                *setter.problems,
            ]
    file = batch.context.cache.put_file(pdf, ".pdf")
    return [
        Drawn(
            file=file,
            page=number,
            look=digest(page.drawing, tuple(map(float, batch.size)), *{batch.shape} - {"rectangle"}),
            shape=digest(_COLOUR.sub(b"", page.drawing)),
            colours=tuple(colour.decode() for colour in _COLOUR.findall(page.drawing)),
            blank=not _PAINT.search(page.drawing),
            problems=tuple(dict.fromkeys(page.problems)),
            reads=page.reads | setter.reads,
            breaks=breaks.get(face, ()),
            to_back=run_on.goes_to_back(running[face]),
            text=" ".join(text.text.strip() for text in page.layout.texts if text.is_seen),
        )
        for number, (face, page) in enumerate(pages.items())
    ]


def _parse(html: str, batch: FaceBatch) -> tuple[Element, list[Defect]]:
    face, problems = markup.parse_face(html)
    if batch.context.ink_saver:
        face.set("class", f"{face.get('class', '')} ink-saver")
    return face, problems


def _one_page_each(setter: Typesetter, head: str, faces: Sequence[Element]) -> list[LaidOutPage]:
    first_pages: dict[Element | None, LaidOutPage] = {}
    owner = None
    for page in setter.lay_out(head, faces):
        found = element_on(page.weasy, "body")
        if found is None or found is owner:
            if page.layout.texts or page.layout.pictures:
                if len(faces) > 1:
                    # What spilled may lie on any later face, so none of these pages can be trusted.
                    raise NeedsOwnDocument
                first_pages[owner].problems.append(Defect("text-off-card", "it runs on to another page"))
        else:
            owner, first_pages[found] = found, page
    return [first_pages[face] for face in faces]
