"""Lay out and write pages, reading only the game's files, and report all that WeasyPrint only logs."""

import logging
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname
from xml.etree.ElementTree import Element

import tinycss2
from PIL import Image
from weasyprint import CSS, HTML, css, document
from weasyprint.css import media_queries
from weasyprint.css.counters import CounterStyle
from weasyprint.css.functions import check_math
from weasyprint.css.tokens import Pending
from weasyprint.urls import URLFetcher, URLFetcherResponse

from printkit.core.encoding import decode
from printkit.core.findings import InputError
from printkit.core.sizes import Size
from printkit.render.context import RenderContext, StyleSheet
from printkit.render.files import Reads, Unreadable
from printkit.render.images.pictures import FontFiles, data_address
from printkit.render.preflight.layout import Layout
from printkit.render.preflight.text import describe
from printkit.render.problems import Defect
from printkit.render.templating.elements import DEFAULT_STYLES
from printkit.render.templating.markup import PICTURE_SCHEME, PUBLIC_LINK
from printkit.render.templating.slips.css_braces import sheet_defects
from printkit.render.weasy.boxes import read_layout
from printkit.render.weasy.card_pages import card_pages, frame
from printkit.render.weasy.drawing import spelled_out
from printkit.render.weasy.isolation import NeedsOwnDocument, SeparateTrees
from printkit.render.weasy.paint.images import PictureCache, Placed, finish_pictures
from printkit.render.weasy.paint.inline_svg import inline_svg
from printkit.render.weasy.paint.properties import added_properties
from printkit.render.weasy.patches import corrected
from printkit.render.weasy.selectors import selectors_compiled_late
from printkit.render.weasy.short_cuts.repeats import quick_placeholders
from printkit.render.weasy.styles.idle_styles import idle_sheets, idle_styles, note_other_media
from printkit.render.weasy.text.fonts import FontLog, Fonts, characters_in, is_cut_short
from printkit.render.weasy.text.joining import SPLIT_LETTERS
from printkit.render.weasy.wrapping import Patch, patched
from printkit.runtime.cache import digest

# Pango's font map and the log are shared, and a caller's executor may use threads.
_ONE_AT_A_TIME = threading.Lock()
# Starting fontconfig takes as long as several faces, so a set-up with only our own fonts is used again.
_spare_fonts: list[Fonts] = []
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2", ".eot")
# What WeasyPrint may complain of, though nothing is lost on paper.
_HARMLESS = re.compile(
    r"Unreadable|HarfBuzz|^(No a|A)nchor|^[^`]*bookmark|font-display|@keyframes|EOF reached"
)


@dataclass
class LaidOutPage:
    """One laid-out page. Writing it fills in the last three fields."""

    weasy: Any
    layout: Layout
    problems: list[Defect] = field(default_factory=list)
    reads: Reads = field(default_factory=dict)
    drawing: bytes = b""


class Typesetter(logging.Handler):
    """`problems` and `reads` are those of the style sheets, and so of every page."""

    def __init__(self, context: RenderContext, fonts: Fonts) -> None:
        super().__init__(logging.WARNING)
        self.problems: list[Defect] = []
        self.reads: Reads = {}
        self._context, self._fonts = context, fonts
        self._base_url = f"{context.files.folders[0].as_uri()}/"
        self._fetcher = _Fetcher(self)
        self.font_files: FontFiles = tuple
        self._pictures = PictureCache(
            lambda url: Placed(self._name_of(url), context, self.picture_drawn, self.font_files)
        )
        self._counters = CounterStyle()
        self.sheets: list[Any] = []
        self._style_faults: dict[str, list[Defect]] = {}
        self._computed: dict[Element, list[Defect]] = {}
        self._log, self._place = self.problems, ""
        self._absent_fonts: list[str] = []
        self._painting: LaidOutPage | None = None

    def add_styles(self, sheets: Iterable[StyleSheet]) -> None:
        for sheet in sheets:
            self.problems += sheet_defects(sheet.text, sheet.place)
            with self._logging_to(self.problems, sheet.place):
                self.sheets.append(
                    CSS(
                        string=sheet.text,
                        base_url=sheet.path.as_uri() if sheet.path else self._base_url,
                        url_fetcher=self._fetcher,
                        font_config=self._fonts,
                        counter_style=self._counters,
                    )
                )

    def lay_out(self, head: str, elements: Sequence[Element]) -> list[LaidOutPage]:
        """Raises NeedsOwnDocument, if given several faces."""
        # Without a language, Pango would choose letter forms by the computer's.
        source = f'<!DOCTYPE html><html lang="{self._context.language}">{head}<body>'
        html = HTML(string=source, base_url=self._base_url, url_fetcher=self._fetcher)
        root, body = html.etree_element, html.etree_element.find("body")
        patches: list[Patch] = [(css, "find_stylesheets", self._sheets_in_head)]
        are_faces = elements[0].tag == "body"
        self.problems += (Defect("style-ignored", said) for said in idle_sheets(root.find("head")))
        if are_faces:
            root.remove(body)
            html.wrapper_element = SeparateTrees(root, elements)
            patches.append((document, "get_all_computed_styles", self._styles_of_faces))
        patches.append((document, "get_all_computed_styles", self._styles_checked))
        (root if are_faces else body).extend(elements)
        _drop_dead_ends(root)
        logged: list[Defect] = []
        with self._logging_to(logged), patched(*patches):
            self._document = html.render(
                self._fonts, self._counters, cache=self._pictures, presentational_hints=True
            )
        inline = {fault.subject for element in elements for fault in self.style_faults_in(element)}
        logged = [problem for problem in logged if problem.subject not in inline]
        if logged and len(elements) > 1:
            # Nothing says which face it was about.
            raise NeedsOwnDocument
        pages = [
            LaidOutPage(page, read_layout(page, self._context.safe_margin)) for page in self._document.pages
        ]
        pages[0].problems += logged
        return pages

    def _sheets_in_head(self, find: Any, *arguments: Any) -> list[Any]:
        with self._logging_to(self.problems):
            return list(find(*arguments))

    def _styles_checked(self, compute: Any, *arguments: Any) -> Any:
        styles = compute(*arguments)
        idle: dict[int, list[Defect]] = {}
        for (element, pseudo), style in styles.get_computed_styles().items():
            if id(style) not in idle:
                found = idle_styles(style, element.tag, pseudo)
                idle[id(style)] = [Defect("style-ignored", said) for said in found]
            if idle[id(style)]:
                self._computed.setdefault(element, []).extend(idle[id(style)])
        return styles

    def _styles_of_faces(self, compute: Any, html: Any, *rest: Any) -> Any:
        """Works out each var() and calc() now. Later, a bad one would be logged once, for no element."""
        styles = compute(html, *rest)
        html.wrapper_element.check_root(styles)
        faults: dict[int, list[Defect]] = {}
        for (element, _), style in styles.get_computed_styles().items():
            if id(style) not in faults:
                faults[id(style)] = []
                for name, (value, _) in style.cascaded.items():
                    if isinstance(value, Pending):
                        value._reported_error = False
                    elif not check_math(value):
                        continue
                    # A variable may be left undefined; only its use can be wrong.
                    with self._logging_to([] if name.startswith("__") else faults[id(style)]):
                        style[name]
            if found := faults[id(style)]:
                # A fault of <html> is one of every face in the document.
                for owner in element.findall("body") or [element]:
                    self._computed.setdefault(owner, []).extend(found)
        html.wrapper_element.check_content(styles)
        return styles

    def style_faults_in(self, root: Element) -> Iterator[Defect]:
        """WeasyPrint logs a bad style="…" without saying where, so each is put to it again alone."""
        for element in root.iter():
            yield from (
                fault._replace(element=describe(element)) for fault in self._computed.get(element, ())
            )
            if style := element.get("style"):
                if style not in self._style_faults:
                    with self._logging_to(self._style_faults.setdefault(style, [])):
                        list(
                            css.preprocess_declarations(self._base_url, tinycss2.parse_blocks_contents(style))
                        )
                yield from (fault._replace(element=describe(element)) for fault in self._style_faults[style])

    def write(self, pages: Sequence[LaidOutPage]) -> bytes:
        written = self._document.copy([page.weasy for page in pages])
        written.fonts = FontLog(self._fonts)
        for page in pages:
            page.weasy.paint = partial(self._paint, page, written.fonts, page.weasy.paint, page is pages[-1])
            # A PDF is passed on, so it must hold neither a game's files nor the paths to them.
            page.weasy.links = [
                link
                for link in page.weasy.links
                if link[0] == "internal" or (link[0] == "external" and PUBLIC_LINK.match(link[1]))
            ]
        written.metadata.attachments = []
        return finish_pictures(bytes(written.write_pdf()))

    def fetch(self, url: str) -> bytes:
        """A style sheet or a font. Pictures come by another way."""
        if url.startswith("data:"):
            return data_address(url)
        name = self._name_of(url)
        try:
            data = self._context.files.read(name, self.reads)
            if name.lower().endswith(".css"):
                text = decode(data, name, [])
                self.problems += sheet_defects(text, name)
                return text.encode()
            return b"" if is_cut_short(data) else data
        except InputError:
            self._log.append(Defect("missing-file", f"{name} (it is not text)", where=self._place))
            return b""
        except Unreadable as error:
            # A font may have several sources, and one is enough.
            if error.code == "missing-file" and name.lower().endswith(_FONT_SUFFIXES):
                self._absent_fonts.append(name)
            else:
                self._log.append(Defect(error.code, error.subject, where=self._place))
            raise

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if glyph := re.match(r"\.notdef glyph.*\(U\+(\w+)\)$", message, re.DOTALL):
            self._log.append(self._missing_glyph(chr(int(glyph[1], 16))))
        elif font := re.match(r"Font-face (.*) cannot be loaded", message):
            reason = (
                f"there is no {self._absent_fonts.pop()}" if self._absent_fonts else "its file cannot be used"
            )
            self._log.append(Defect("missing-font", f"{font[1]} ({reason})", where=self._place))
        elif font := re.match(r"COLRv1 font (.*)", message):
            self._log.append(Defect("bad-font", font[1]))
        elif message.startswith(SPLIT_LETTERS):
            self._log.append(Defect("split-letters", f"“{message.removeprefix(SPLIT_LETTERS).strip()}”"))
        elif not _HARMLESS.search(message):
            position = re.search(r" at (\d+):\d+", message)
            subject = re.sub(r"^Ignored | at \d+:\d+|\.$", "", message).replace(" `,", "`,")
            subject = re.sub(r"Unknown (?:empty )?rule <AtRule (@[\w-]+).*", r"`\1`, unknown rule", subject)
            place = f"{self._place}:{position[1]}" if position and self._place else self._place
            self._log.append(Defect("style-ignored", subject, where=place))

    @contextmanager
    def _logging_to(self, into: list[Defect], place: str = "") -> Iterator[None]:
        before = self._log, self._place
        self._log, self._place = into, place
        try:
            yield
        finally:
            self._log, self._place = before

    def _name_of(self, url: str) -> str:
        if url.startswith(PICTURE_SCHEME):
            return unquote(url.removeprefix(PICTURE_SCHEME))
        if url.startswith(self._base_url):
            return unquote(urlsplit(url.removeprefix(self._base_url)).path)
        if url.startswith("file:///"):
            return Path(url2pathname(urlsplit(url).path)).as_posix()
        return url

    def _paint(
        self, page: LaidOutPage, fonts: FontLog, paint: Any, is_last: bool, stream: Any, scale: float
    ) -> None:
        self._painting = stream.page = page
        with self._logging_to(page.problems):
            paint(stream, scale)
        # A picture that is not painted may still have shaped the layout.
        for picture in (*page.layout.pictures, *page.layout.placed):
            page.reads |= getattr(picture, "reads", {})
        used = fonts.take_used()
        if is_last:
            fonts.finish()
        page.drawing = spelled_out(stream) + digest([file for file, _ in used]).encode()
        page.problems += self._font_problems(page.layout, [family for _, family in used if family])

    def picture_drawn(self, picture: Placed, problem: Defect | None) -> None:
        if page := self._painting:
            page.reads |= picture.reads
            if problem:
                holder = page.layout.pictures.get(picture)
                page.problems.append(problem._replace(element="" if holder is None else describe(holder)))

    def _missing_glyph(self, character: str) -> Defect:
        texts = self._painting.layout.texts if self._painting else []
        element = next((describe(text.element) for text in texts if character in text.text), "")
        shown = f"{character} " if character.isprintable() else ""
        name = f" {unicodedata.name(character, '')}".lower().rstrip()
        return Defect("missing-glyph", f"{shown}(U+{ord(character):04X}{name})", element)

    def _font_problems(self, layout: Layout, system_families: list[str]) -> Iterator[Defect]:
        for families, element in {(text.families, text.element): None for text in layout.texts}:
            if problem := self._fonts.judge(families):
                yield problem._replace(element=describe(element))
        if system_families:
            covered = characters_in(self._fonts.supplied_files())
            lacking = {c: text.element for text in layout.texts for c in text.text if ord(c) not in covered}
            # An icon font's private characters mean something else in any other font.
            yield from (self._missing_glyph(c) for c in lacking if unicodedata.category(c) == "Co")
            character = next(iter(lacking), "")
            for family in system_families:
                subject = f"{family} for {character}" if character else family
                yield Defect("system-font", subject, describe(lacking[character]) if character else "")


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, typesetter: Typesetter) -> None:
        # The base class's own set-up is left out: it is all for the network.
        self._typesetter, self._fail_on_errors = typesetter, False

    def fetch(self, url: str, headers: object = None) -> Any:
        return URLFetcherResponse(
            url, self._typesetter.fetch(url), {"Content-Type": "text/css; charset=utf-8"}
        )


@lru_cache(maxsize=16)
def _own_sheet(text: str) -> Any:
    """Ours name no file and have no fault, so they serve every document."""
    return CSS(string=text)


def warm_up() -> None:
    """Do now what the first face would wait for."""
    Image.preinit()
    with _ONE_AT_A_TIME, added_properties():
        _spare_fonts.append(Fonts())
        _own_sheet(DEFAULT_STYLES)


@contextmanager
def typesetting(
    context: RenderContext, sheets: Iterable[StyleSheet], card: Size | None = None
) -> Iterator[Typesetter]:
    """With `card`, each element that is laid out is a <body>, and becomes a face of that size."""
    logger = logging.getLogger("weasyprint")
    with _ONE_AT_A_TIME:
        fonts = _spare_fonts.pop() if _spare_fonts else Fonts()
        typesetter = Typesetter(context, fonts)
        logger.addHandler(typesetter)
        try:
            with (
                fonts.in_use(),
                added_properties(),
                quick_placeholders(),
                # matching.py reads their source, to see which attributes they ask for.
                selectors_compiled_late(),
                corrected(typesetter.sheets, fonts),
                patched((media_queries, "parse_media_query", note_other_media)),
                inline_svg(
                    context, fonts, typesetter.fetch, typesetter.picture_drawn
                ) as typesetter.font_files,
                card_pages(card) if card else nullcontext(),
            ):
                typesetter.sheets += map(_own_sheet, [DEFAULT_STYLES, *([frame(card)] if card else [])])
                typesetter.add_styles(sheets)
                yield typesetter
        finally:
            logger.removeHandler(typesetter)
            if fonts.holds_a_games_fonts:
                fonts.__del__()  # Removes WeasyPrint's copies now; a worker may be ended before it collects.
        if not fonts.holds_a_games_fonts:
            _spare_fonts.append(fonts)


def _drop_dead_ends(root: Element) -> None:
    """A blank picture prints no `alt` text, and a link that no reader can follow does not look like one."""
    for picture in root.iter("img"):
        if not picture.get("src", "").strip():
            picture.attrib.pop("alt", None)
    for link in list(root.iter("a")):
        if (to := link.get("href", "#").strip()) and not (to.startswith("#") or PUBLIC_LINK.match(to)):
            link.tag = "span"
            del link.attrib["href"]
