"""Set a rulebook's text in pages, unless the cache has them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from printkit.core.findings import Finding, InputError
from printkit.core.language import Language
from printkit.core.model import Face, Game
from printkit.core.sizes import MM_PER_PX
from printkit.render.cards.thumbnails import thumbnails
from printkit.render.context import RenderContext, StyleSheet, own_template, style_sheets
from printkit.render.face_cache import Drawn, FaceCache
from printkit.render.files import Files
from printkit.render.preflight.layout import Bounds
from printkit.render.preflight.text import inspect_page
from printkit.render.problems import as_findings, layout_failed
from printkit.render.rulebook.lines import with_lines
from printkit.render.rulebook.texts import rulebook_sources
from printkit.render.templating import markup
from printkit.render.templating.translated_files import printed_name
from printkit.runtime.gc_pause import collector_paused
from printkit.runtime.time_limit import TimeLimit, TookTooLong
from printkit.runtime.unexpected import raise_if_not_the_games
from printkit.runtime.workers import Workers

_FACE_DPI = 240
_SVG_DPI = 300
_LAYOUT_SECONDS = 120
# A card's picture is as large as the card, unless it is given a size.
_TRUE_SIZE = StyleSheet(f'img[src^="{markup.PICTURE_SCHEME}face%2F"] {{ image-resolution: {_FACE_DPI}dpi }}')


@dataclass(frozen=True)
class Rulebook:
    pdf: Path
    findings: list[Finding]


class _Job(NamedTuple):
    context: RenderContext
    sheets: tuple[StyleSheet, ...]
    head: str
    html: str
    draft_mark: str


def begin_rulebook(
    game: Game, html: str, faces: Mapping[str, Face], context: RenderContext, workers: Workers, draft: bool
) -> Callable[[], Rulebook]:
    """Call the result to wait for the pages. `faces` holds the face for each picture of a card in `html`."""
    pictures = thumbnails(faces.values(), _FACE_DPI, context, workers)
    files = Files(game.folders, {src: pictures[face] for src, face in faces.items()})
    context = replace(context, files=files, svg_dpi=_SVG_DPI)
    sheets = style_sheets((own_template("plain/rulebook.css"), *game.look.rulebook_styles), game.look.fonts)
    mark = game.language.say("DRAFT") if draft else ""
    sheets += (_TRUE_SIZE, _marking(mark)) if mark else (_TRUE_SIZE,)
    head, html = _head(game), _with_credits(html, game.credits.line)
    store, key = FaceCache(context), context.key("rulebook", sheets, context.ink_saver, head, html)
    name = printed_name(game.look.rulebook, game) if game.look.rulebook else ""

    def as_rulebook(drawn: Drawn) -> Rulebook:
        problems = with_lines(
            map(files.placed, drawn.problems), rulebook_sources(game) if drawn.problems else {}
        )
        return Rulebook(store.path(drawn), as_findings(problems, name))

    if recalled := store.recall(key):
        return lambda: as_rulebook(recalled)
    typeset = workers.begin(_typeset, _Job(context, sheets, head, html, mark), "Setting the rulebook")

    def finish() -> Rulebook:
        store.keep(key, drawn := typeset())
        return as_rulebook(drawn)

    return finish


def _marking(word: str) -> StyleSheet:
    escaped = "".join(f"\\{ord(letter):06x}" for letter in word)
    return StyleSheet(
        f'@page {{ @top-center {{ content: "{escaped}"; font: 800 12pt "Baloo 2", Nunito; color: #c00; '
        "line-height: 13mm; vertical-align: top } }"
    )


def _head(game: Game) -> str:
    """What becomes the PDF's metadata."""
    about = {"author": game.credits.author, "description": game.credits.line}
    tags = (Markup('<meta name="{}" content="{}">').format(*entry) for entry in about.items() if entry[1])
    return str(Markup("<title>{}</title>").format(game.title) + Markup().join(tags))


def _with_credits(html: str, line: str) -> str:
    """They end a rulebook that does not place them itself."""
    if not line or line in Markup(html).striptags():
        return html
    credits = str(Markup('<div class="pk-credits">{}</div>').format(line))
    last = list(markup.parse(markup.split_styles(html)[1], "pk-book"))[-1:]
    if last and "summary-page" in last[0].get("class", ""):
        # After a back cover, they would get a page to themselves.
        inside, end, rest = html.rpartition(f"</{last[0].tag.rpartition('}')[2]}>")
        return inside + credits + end + rest
    return html + credits


def _typeset(job: _Job) -> Drawn:
    try:
        with collector_paused(), TimeLimit(_LAYOUT_SECONDS):
            return _set_pages(job)
    except (OSError, InputError):
        raise
    except (Exception, TookTooLong) as error:
        raise_if_not_the_games(error)
        blank = _set_pages(job._replace(sheets=(), html=""))
        return blank._replace(problems=(layout_failed(error),), lasting=False)


def _set_pages(job: _Job) -> Drawn:
    from printkit.render.weasy.typesetter import typesetting

    styles, body = markup.split_styles(job.html)
    book = markup.parse(body, "pk-book")
    book.set("class", "ink-saver" if job.context.ink_saver else "")
    if Language(job.context.language).direction == "rtl":
        book.set("dir", "rtl")
    with typesetting(job.context, job.sheets) as setter:
        pages = setter.lay_out(job.head + styles, [book])
        pdf = setter.write(pages)
        problems, reads = [*setter.problems, *setter.style_faults_in(book)], dict(setter.reads)
    for number, page in enumerate(pages, 1):
        edge = Bounds(0, 0, page.weasy.width * MM_PER_PX, page.weasy.height * MM_PER_PX)
        problems += page.problems
        problems += (
            p._replace(subject=f"{p.subject} on page {number}")
            for p in inspect_page(page.layout, edge)
            # The mark lies over whatever a page has there.
            if p.subject != f"“{job.draft_mark}”"
        )
        reads |= page.reads
    return Drawn(job.context.cache.put_file(pdf, ".pdf"), tuple(dict.fromkeys(problems)), reads)
