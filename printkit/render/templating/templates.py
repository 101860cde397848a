"""Fill a game's templates, and turn their failures into problems that name file and line."""

import re
import traceback
from collections.abc import Callable, Generator, Mapping
from contextlib import ExitStack
from dataclasses import asdict
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from jinja2 import Template, TemplateNotFound, TemplateSyntaxError
from markupsafe import Markup

from printkit.core.findings import InputError, unusable
from printkit.core.language import Language
from printkit.core.model import FileName, Game, Manifest, slug
from printkit.core.paths import LOCAL_PATH, PACKAGE, PICTURE_SUFFIXES, UNREAD_PICTURES, OutsideFolders, shown
from printkit.render.context import RenderContext, find_file, own_template
from printkit.render.files import Unreadable
from printkit.render.layouts import colours
from printkit.render.plain_card import pictures_in
from printkit.render.problems import Defect
from printkit.render.templating import wording
from printkit.render.templating.card_view import (
    CardView,
    card_of,
    column_in,
    columns_read,
    find_cell,
    title_of,
)
from printkit.render.templating.cell import Cell, TranslatedCell, are_answers, in_column, untranslated
from printkit.render.templating.cell_markdown import cell_markdown
from printkit.render.templating.formatted_cell import DECIMAL_COMMA, as_cell, with_stand_ins, with_tags
from printkit.render.templating.icons import Icons
from printkit.render.templating.markup import LINE_BREAK
from printkit.render.templating.memory_limit import MOST_MEGABYTES, MemoryLimit
from printkit.render.templating.number_filters import number_filters
from printkit.render.templating.printable import printable
from printkit.render.templating.rich_text import rich
from printkit.render.templating.sandbox import Sandbox
from printkit.render.templating.slips.gather import slips_in
from printkit.render.templating.slips.trace import LineMarks, Trace
from printkit.render.templating.translated_files import translation_of
from printkit.render.templating.variant_changes import original_of
from printkit.runtime.time_limit import TimeLimit, TookTooLong
from printkit.runtime.unexpected import raise_if_not_the_games

TEMPLATE_SECONDS = 5
_MOST_CHARACTERS = 2_000_000


class TemplateFailed(Exception):
    def __init__(self, problem: Defect) -> None:
        super().__init__(problem)
        self.problem = problem


def keep_line_breaks(value: object) -> object:
    value = with_stand_ins(value)
    return str(value).replace("\n", LINE_BREAK) if type(value) in (str, Cell, TranslatedCell) else value


class Templates:
    """Use in a `with` block, which watches the time and the memory that a template takes."""

    def __init__(
        self,
        game: Game,
        manifest: Manifest,
        context: RenderContext,
        finalize: Callable[[object], object] = keep_line_breaks,
    ) -> None:
        self._game, self._context = game, context
        self._limit = TimeLimit(TEMPLATE_SECONDS)
        self._memory = MemoryLimit()
        self._writes_html = finalize is keep_line_breaks
        self._always_fails: dict[FileName, Defect] = {}
        self.problems: list[Defect] = []
        self.sandbox = Sandbox(game.folders, printable(finalize, game.language.decimal_mark), game.language)
        self.sandbox.holds_answers = cache(
            lambda header: are_answers(
                str(untranslated(find_cell(CardView(c), header))) for c in manifest.cards
            )
        )
        self.sandbox.column = cache(partial(column_in, game, manifest))
        # Every card asks for the same few.
        self._template, self._name_template = cache(self._load), cache(self.sandbox.from_string)
        self.is_file = cache(self._can_be_read)
        self._has_pictures = cache(
            lambda header: any(pictures_in(header, c.cell(header), self.is_file) for c in manifest.cards)
        )
        self._marking = cache(lambda: self.sandbox.overlay(extensions=[LineMarks]))
        self.icons = icons = Icons(
            game, self.is_file, lambda typed: self.problems.append(Defect("missing-icon", typed))
        )
        self.sandbox.filters |= {
            "rich": lambda text: rich(self._formatted(text), icons.html),
            "markdown": lambda text: cell_markdown(
                self._formatted(text), lambda line: rich(line, icons.html)
            ),
            "cells": self._cells,
            "pictures": self._pictures,
            "copied_pictures": self._copied_pictures,
            "icon_files": self._icon_files,
            "colour": colours.colour,
            "shade": colours.shade,
            "framing": colours.framing,
            "title_of": title_of,
            "slug": lambda text: slug(str(untranslated(text)), ""),
            "original": untranslated,
            **number_filters(Language(game.base_language).decimal_mark),
            **wording.filters(game.language),
        }
        self.sandbox.tests |= {"picture": self._is_picture, "address": _is_address, "dark": _is_dark}
        self.sandbox.tests["file"] = self.is_file  # type: ignore[assignment]
        self.sandbox.globals |= {
            "_": game.language.say,
            "game": {
                "name": TranslatedCell(game.title, game.name) if game.title != game.name else game.name,
                "language": game.language.code,
                "edition": manifest.edition,
                "contact": game.look.contact,
                "players": game.players and [game.players[0], game.players[-1]],
                "credits": game.credits.line,
                **asdict(game.credits),
            },
            "config": _built_in_config(game, manifest),
            "settings": dict(manifest.settings),
            "cards": tuple(CardView(card) for card in manifest.cards if card.quantity),
            "all_cards": tuple(CardView(card) for card in manifest.cards),
            "ink_saver": context.ink_saver,
        }

    def __enter__(self) -> "Templates":
        self._watches = ExitStack()
        for limit in (self._limit, self._memory):
            self._watches.enter_context(limit.watching())
        return self

    def __exit__(self, *exception: Any) -> None:
        self._watches.close()

    def fill(self, file: FileName, variables: Mapping[str, object]) -> str:
        """The file's name may be a template too, or name a picture. Raises TemplateFailed."""
        if file in self._always_fails:
            raise TemplateFailed(self._always_fails[file])
        try:
            with self._limit, self._memory:
                return self._fill(file, variables)
        except InputError as error:
            finding = error.findings[0]
            raise TemplateFailed(Defect("template-error", finding.message, where=finding.where)) from None
        except (Exception, TookTooLong) as error:
            raise_if_not_the_games(error)
            problem = Defect("template-error", _explain(error), where=_line_of(error) or file.place)
            if isinstance(error, TookTooLong | TemplateSyntaxError | OverflowError | MemoryError):
                self._always_fails[file] = problem
            raise TemplateFailed(problem) from None

    def _fill(self, file: FileName, variables: Mapping[str, object]) -> str:
        if "{" in file.name:
            name = Markup(self._name_template(file.name).render(variables)).unescape().strip()
            name = name.replace(DECIMAL_COMMA, ".")
            file = FileName(name, file.folders, file.place)
        if not file.name:
            return ""
        if file.name.lower().endswith(PICTURE_SUFFIXES):
            file, variables = own_template("plain/picture.html"), {**variables, "picture": file.name}
        parts, length = [], 0
        writing = cast("Generator[str, None, None]", self._template(file).generate(variables))
        for part in writing:
            parts.append(part)
            length += len(part)
            if length > _MOST_CHARACTERS:
                message = f"it writes over {_MOST_CHARACTERS:,} characters. Look for an endless loop"
                # Raised inside the template, so that it names the line.
                writing.throw(OverflowError(message))
        html = "".join(parts)
        if self._writes_html:
            self.problems += slips_in(html, self.trace(file, variables, html))
        return with_tags(html)

    def _formatted(self, text: object) -> object:
        return with_stand_ins(text, is_whole=True) if self._writes_html else text

    def _load(self, file: FileName) -> Template:
        path = find_file(file)
        try:
            return self.sandbox.get_template(str(translation_of(path, self._game) or path))
        except OutsideFolders as error:
            raise unusable("outside-file", str(error), shown(path)) from None

    def trace(self, file: FileName, variables: Mapping[str, object], output: str) -> Trace:
        """`output` is what `file` wrote with these variables."""

        def fill_marked() -> str:
            known = len(self.problems)
            try:
                return self._marking().get_template(self._template(file).name or "").render(variables)
            finally:
                del self.problems[known:]

        return Trace(output, fill_marked, self.sandbox.sources)

    def _cells(self, view: CardView, without: str = "") -> list[tuple[str, str]]:
        """Each header with its cell, but for blank and private cells and the quantity."""
        fields = card_of(view).printed_cells()
        columns_read(view).update(fields)
        return [
            (
                self._game.language.say(name),
                in_column(as_cell(cell, is_whole=True), partial(self.sandbox.column, name)),
            )
            for name, cell in fields.items()
            if cell and name not in (self._game.quantity_column, without)
        ]

    def _pictures(self, cell: str, header: str = "image") -> list[str]:
        files = pictures_in(header, str(cell), self.is_file)
        if not files and re.fullmatch(r"[\w/-]{2,}", cell) and cell and self._has_pictures(header):
            self.problems.append(Defect("picture-as-text", cell))
        # The test says what is wrong with a name.
        return files or [cell] * self._is_picture(cell)

    def _copied_pictures(self, cell: str) -> list[str]:
        """A cell's full path leads to the original, and ends in the name that the game's own copy has."""

        def copy_of(name: str) -> str:
            parts = re.split(r"[\\/]+", name.strip())
            ends = (parts[n:] for n in range(len(parts)))
            names = ("/".join(end) for end in ends if end[0] and ":" not in end[0] and ".." not in end)
            return next(filter(self.is_file, names), "")

        named = pictures_in("image", str(cell), lambda name: bool(copy_of(name)))
        return [*map(copy_of, named)] or self._pictures(cell)

    def _icon_files(self, cell: str) -> list[str]:
        """A cell may name an icon with or without its braces, or name its file."""
        name = str(untranslated(cell)).strip("{}")
        if file := name and (self.icons.file(name) or name * self.is_file(name)):
            return [file]
        self.problems += [Defect("missing-icon", f"{{{name}}}")] * bool(name)
        return []

    def _is_picture(self, cell: str) -> bool:
        # A path to a working file has a warning of its own.
        is_unread = cell.lower().endswith(UNREAD_PICTURES) and not LOCAL_PATH.search(cell)
        if is_unread or cell.upper().startswith("=IMAGE("):
            self.problems.append(Defect("picture-as-text", cell))
        if not cell.lower().endswith(PICTURE_SUFFIXES) or "://" in cell:
            return False
        if not self.is_file(cell):
            self.problems.append(Defect("picture-as-text", cell))
        return self.is_file(cell)

    def _can_be_read(self, name: str) -> bool:
        try:
            return bool(self._context.files.find(name))
        except Unreadable:
            return False


def _built_in_config(game: Game, manifest: Manifest) -> Mapping[str, object]:
    """How a built-in game's rules read the card list, so that its templates need not work it out again."""
    original = original_of(game)
    if not (original.file.is_relative_to(PACKAGE) and original.file.with_name("config.py").is_file()):
        return {}
    from printkit.engine import Box

    return dict(
        import_module(f"printkit.games.{original.file.parent.name}.config").for_templates(Box(manifest))
    )


def _is_address(cell: str) -> bool:
    return cell.lower().endswith(PICTURE_SUFFIXES) or re.fullmatch(r"https?://\S+", cell) is not None


def _is_dark(colour: str) -> bool:
    """Whether light text reads better on it than dark text. Not so for what is no colour."""
    if not colour:
        return False
    from coloraide import Color

    found = Color.match(str(colour).strip(), fullmatch=True)
    return found is not None and found.color.luminance() < 0.25


def _explain(error: BaseException) -> str:
    if isinstance(error, TookTooLong):
        return f"it was still running after {TEMPLATE_SECONDS} seconds. Look for an endless loop"
    if isinstance(error, MemoryError):
        return f"it needs too much memory (the limit is {MOST_MEGABYTES} MB). Look for a huge text or list"
    if isinstance(error, RecursionError):
        return "it includes or calls itself without end"
    if isinstance(error, TemplateNotFound):
        return f"there is no file '{error.name}' in the game's folder"
    message = getattr(error, "message", None) or str(error) or type(error).__name__
    if message == "unexpected '}'":
        return f"{message}. A {{{{ ends with }}}}, and a {{% with %}}"
    if message == "Missing end of comment tag":
        return "the comment that {# starts is never closed. End it with #}"
    if unknown := re.fullmatch(r"'(\w+)' is undefined", message):
        return f"{message}. For a cell, write card.{unknown[1]}"
    if isinstance(error, TypeError) and "str" in message and re.search("int|float", message):
        return f"{message}. To use text as a number, write text | number"
    return message


def _line_of(error: BaseException) -> str:
    if isinstance(error, TemplateSyntaxError):
        # For an unclosed comment, Jinja gives the file as the name.
        path = error.filename or error.name
        return f"{shown(Path(path))}:{error.lineno}" if path else ""
    # Jinja puts the templates' own lines into the traceback.
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if "__jinja_exception__" in frame.f_globals or "__jinja_template__" in frame.f_globals
    ]
    if not frames or frames[-1][0].startswith("<"):
        return ""
    file, line = frames[-1]
    return shown(Path(file)) + ("" if isinstance(error, TookTooLong) else f":{line}")
