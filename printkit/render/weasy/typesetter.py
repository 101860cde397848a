"""Lay out and write pages, reading only the game's files, and hearing all that WeasyPrint would only log."""

import logging
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname
from xml.etree.ElementTree import Element

import tinycss2
from weasyprint import CSS, HTML
from weasyprint.css.counters import CounterStyle
from weasyprint.css.validation import preprocess_declarations
from weasyprint.urls import URLFetcher, URLFetcherResponse

from printkit.cache import digest
from printkit.render.files import Reads, Unreadable
from printkit.render.geometry import Layout
from printkit.render.markup import PICTURE_SCHEME
from printkit.render.pictures import data_address
from printkit.render.preflight import describe
from printkit.render.problems import Problem
from printkit.render.studio import Studio, StyleSheet
from printkit.render.weasy.boxes import read_layout
from printkit.render.weasy.drawing import spelled_out
from printkit.render.weasy.fonts import FontLog, Fonts, characters_in
from printkit.render.weasy.images import PictureShelf, Placed

# Pango's font map and the log are shared, and a caller's executor may use threads.
_ONE_AT_A_TIME = threading.Lock()
# Starting fontconfig takes as long as several faces, so a set-up with only our own fonts is used again.
_spare_fonts: list[Fonts] = []


@dataclass
class Page:
    """One laid-out page. Writing it fills in the last three fields."""

    weasy: Any
    layout: Layout
    problems: list[Problem] = field(default_factory=list)
    reads: Reads = field(default_factory=dict)
    drawing: bytes = b""


class Typesetter(logging.Handler):
    """`problems` and `reads` are those of the style sheets, and so of every page."""

    def __init__(self, studio: Studio, fonts: Fonts) -> None:
        super().__init__(logging.WARNING)
        self.problems: list[Problem] = []
        self.reads: Reads = {}
        self._studio, self._fonts = studio, fonts
        self._base_url = f"{studio.files.folders[0].as_uri()}/"
        self._fetcher = _Fetcher(self)
        self._pictures = PictureShelf(lambda url: Placed(self._name_of(url), studio, self._picture_drawn))
        self._counters = CounterStyle()
        self._sheets: list[Any] = []
        self._style_faults: dict[str, list[Problem]] = {}
        self._heard, self._place = self.problems, ""
        self._painting: Page | None = None

    def add_styles(self, sheets: Iterable[StyleSheet]) -> None:
        for sheet in sheets:
            with self._listening(self.problems, sheet.place):
                self._sheets.append(
                    CSS(
                        string=sheet.text,
                        base_url=sheet.path.as_uri() if sheet.path else self._base_url,
                        url_fetcher=self._fetcher,
                        font_config=self._fonts,
                        counter_style=self._counters,
                    )
                )

    def lay_out(self, head: str, elements: Sequence[Element]) -> list[Page]:
        html = HTML(string=f"<!DOCTYPE html>{head}<body>", base_url=self._base_url, url_fetcher=self._fetcher)
        html.etree_element.find("body").extend(elements)
        heard: list[Problem] = []
        with self._listening(heard):
            self._document = html.render(
                self._fonts, self._counters, stylesheets=self._sheets, cache=self._pictures
            )
        inline = {fault.subject for element in elements for fault in self.inline_style_faults(element)}
        self.problems += [problem for problem in heard if problem.subject not in inline]
        return [Page(page, read_layout(page)) for page in self._document.pages]

    def inline_style_faults(self, root: Element) -> Iterator[Problem]:
        """WeasyPrint logs a bad style="…" without saying where, so each is put to it again alone."""
        for element in root.iter():
            if style := element.get("style"):
                if style not in self._style_faults:
                    with self._listening(self._style_faults.setdefault(style, [])):
                        list(preprocess_declarations(self._base_url, tinycss2.parse_blocks_contents(style)))
                yield from (fault._replace(element=describe(element)) for fault in self._style_faults[style])

    def write(self, pages: Sequence[Page], height_mm: float | None = None) -> bytes:
        """The PDF of these pages, each cropped to its top `height_mm`."""
        document = self._document.copy([page.weasy for page in pages])
        document.fonts = FontLog(self._fonts)
        for page in pages:
            page.weasy.paint = partial(self._paint, page, document.fonts, page.weasy.paint)
            if height_mm:
                page.weasy.height = height_mm * 96 / 25.4
                page.weasy.bookmarks, page.weasy.links, page.weasy.anchors = [], [], {}
        return bytes(document.write_pdf())

    def fetch(self, url: str) -> bytes:
        """A style sheet or a font. Pictures come by another way."""
        if url.startswith("data:"):
            return data_address(url)
        try:
            return self._studio.files.read(self._name_of(url), self.reads)
        except Unreadable as error:
            self._heard.append(Problem(error.code, error.subject, where=self._place))
            raise

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if glyph := re.match(r"\.notdef glyph.*\(U\+(\w+)\)$", message, re.DOTALL):
            self._heard.append(self._missing_glyph(chr(int(glyph[1], 16))))
        elif font := re.match(r"Font-face (.*) cannot be loaded", message):
            self._heard.append(Problem("missing-font", f"{font[1]} cannot be loaded", where=self._place))
        elif "Unreadable" not in message and not re.search("HarfBuzz|anchor|Anchor", message):
            position = re.search(r" at (\d+):\d+", message)
            subject = re.sub(r"^Ignored | at \d+:\d+|\.$", "", message)
            place = f"{self._place}:{position[1]}" if position and self._place else self._place
            self._heard.append(Problem("style-ignored", subject, where=place))

    @contextmanager
    def _listening(self, into: list[Problem], place: str = "") -> Iterator[None]:
        before = self._heard, self._place
        self._heard, self._place = into, place
        try:
            yield
        finally:
            self._heard, self._place = before

    def _name_of(self, url: str) -> str:
        if url.startswith(PICTURE_SCHEME):
            return unquote(url.removeprefix(PICTURE_SCHEME))
        if url.startswith(self._base_url):
            return unquote(urlsplit(url.removeprefix(self._base_url)).path)
        if url.startswith("file:///"):
            return Path(url2pathname(urlsplit(url).path)).as_posix()
        return url

    def _paint(self, page: Page, fonts: FontLog, paint: Any, stream: Any, scale: float) -> None:
        self._painting = page
        with self._listening(page.problems):
            paint(stream, scale)
        used = fonts.take_used()
        page.drawing = spelled_out(stream) + digest([file for file, _ in used]).encode()
        page.problems += self._font_problems(page.layout, [family for _, family in used if family])

    def _picture_drawn(self, picture: Placed, problem: Problem | None) -> None:
        if page := self._painting:
            page.reads |= picture.reads
            if problem:
                holder = page.layout.pictures.get(picture)
                page.problems.append(problem._replace(element="" if holder is None else describe(holder)))

    def _missing_glyph(self, character: str) -> Problem:
        texts = self._painting.layout.texts if self._painting else []
        element = next((describe(text.element) for text in texts if character in text.text), "")
        shown = f"{character} " if character.isprintable() else ""
        name = f" {unicodedata.name(character, '')}".lower().rstrip()
        return Problem("missing-glyph", f"{shown}(U+{ord(character):04X}{name})", element)

    def _font_problems(self, layout: Layout, system_families: list[str]) -> Iterator[Problem]:
        for families, element in {(text.families, text.element): None for text in layout.texts}:
            if problem := self._fonts.judge(families):
                yield problem._replace(element=describe(element))
        if system_families:
            covered = characters_in(self._fonts.supplied_files())
            lacking = ((c, text) for text in layout.texts for c in text.text if ord(c) not in covered)
            character, text = next(lacking, ("", None))
            for family in system_families:
                subject = f"{family} for {character}" if character else family
                yield Problem("system-font", subject, describe(text.element) if text else "")


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, typesetter: Typesetter) -> None:
        # The base class's own set-up is left out: it is all for the network.
        self._typesetter, self._fail_on_errors = typesetter, False

    def fetch(self, url: str, headers: object = None) -> Any:
        return URLFetcherResponse(url, self._typesetter.fetch(url), {"Content-Type": "text/css"})


@contextmanager
def typesetting(studio: Studio, sheets: Iterable[StyleSheet]) -> Iterator[Typesetter]:
    logger = logging.getLogger("weasyprint")
    with _ONE_AT_A_TIME:
        fonts = _spare_fonts.pop() if _spare_fonts else Fonts()
        typesetter = Typesetter(studio, fonts)
        logger.addHandler(typesetter)
        try:
            typesetter.add_styles(sheets)
            yield typesetter
        finally:
            logger.removeHandler(typesetter)
            if fonts.holds_a_games_fonts:
                fonts.__del__()  # Removes WeasyPrint's copies now; a worker may be ended before it collects.
        if not fonts.holds_a_games_fonts:
            _spare_fonts.append(fonts)
