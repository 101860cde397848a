"""Jinja as printkit runs it: sandboxed, escaping, strict, and confined to the game's folders."""

import re
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from functools import partial, wraps
from itertools import pairwise
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, Undefined, nodes
from jinja2.environment import TemplateModule
from jinja2.exceptions import SecurityError, TemplateSyntaxError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from printkit.core.findings import suggest
from printkit.core.language import Language
from printkit.core.paths import OutsideFolders, locate
from printkit.render.layouts.template import template_text
from printkit.render.templating.card_view import CardView, find_cell, no_such_column
from printkit.render.templating.cell import (
    SHORT_NO,
    Cell,
    NoCell,
    TranslatedCell,
    comparable,
    factors,
    in_column,
    is_number,
    plain,
    untranslated,
)
from printkit.render.templating.figures import figure
from printkit.render.templating.memory_limit import GROWING, refuse_if_too_large
from printkit.render.templating.numerals import Column
from printkit.render.templating.printed_no import filled, keep_printed_answers
from printkit.render.templating.slips.lost_marks import half_a_tag
from printkit.render.templating.translated_files import find_translated, folders_beside

_LONGEST_REPEAT = 1_000_000
_LARGEST_POWER_BITS = 10_000
_UNFINISHED_TAG = re.compile(r"<(?![^<>]*>)(?!!--)")


class Sandbox(ImmutableSandboxedEnvironment):
    """Templates are named by their whole path. `names_used` gathers the variables that they ask for."""

    intercepted_binops = frozenset({"+", "-", "*", "/", "//", "**", "%"})

    def __init__(
        self, folders: Sequence[Path], finalize: Callable[[object], object], language: Language
    ) -> None:
        super().__init__(
            loader=_TemplateLoader(),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=finalize,
            auto_reload=False,
        )
        self.folders, self._language = folders, language
        self.names_used: set[str] = set()
        # The text of each template that has been read, by its path.
        self.sources: dict[str, str] = {}
        # Whether the column with this header holds only yes and no.
        self.holds_answers: Callable[[str], bool] = lambda header: False
        self.column: Callable[[str], Column] = Column
        self.tests["number"] = is_number
        self.context_class = _WatchedContext
        self._joined: dict[tuple[str, str], str] = {}
        # The template that each translation, and each of a variant's, takes the place of.
        self._replaced: dict[str, str] = {}
        self.filters |= {"safe": _as_html, "_members": _members, "_filled": filled}
        self.filters |= {name: _bounded(name, self.filters[name]) for name in GROWING & self.filters.keys()}
        # The same card list must always give the same cards.
        del self.filters["random"], self.globals["lipsum"]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's chain of dictionaries is slow to copy, which it does for every card."""
        return super().make_globals(d) if d else self.globals

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        tree = super()._parse(source, name, filename)
        if filename:
            self.sources[filename] = source
            tokens = self.lex(self.preprocess(source, name, filename), name, filename)
            if not filename.endswith((".css", ".js")) and (half := half_a_tag(tokens)):
                message = (
                    f"'{half[0]}' lacks part of its {{{{ … }}}} or {{% … %}}. "
                    "To print it as it is, put it between {% raw %} and {% endraw %}"
                )
                raise TemplateSyntaxError(message, half[1], name, filename)
        for operand in tree.find_all(nodes.Operand):
            if operand.op in ("in", "notin"):
                operand.expr = nodes.Filter(
                    operand.expr, "_members", [], [], None, None, lineno=operand.expr.lineno
                )
        keep_printed_answers(tree)
        return tree.set_environment(self)  # type: ignore[return-value]

    def join_path(self, template: str, parent: str) -> str:
        if (template, parent) not in self._joined:
            beside = folders_beside(Path(parent).parent, self.folders) if Path(parent).is_absolute() else []
            try:
                path = self._find(template, beside, Path(parent).name)
            except OutsideFolders as error:
                raise SecurityError(str(error)) from None
            self._joined[template, parent] = str(path) if path else f"?{template}"
        return self._joined[template, parent]

    def _find(self, name: str, beside: list[Path], parent: str) -> Path | None:
        folders = (*beside, *self.folders)
        untranslated = locate(name, folders)
        # A translation may import the file that it translates.
        is_its_own = parent in self._language.file_names(Path(name).name)
        path = untranslated if is_its_own else find_translated(name, folders, self._language)
        inherited = locate(name, beside[-1:]) if beside[1:] else None
        translated = find_translated(name, beside[-1:], self._language) if inherited else None
        chain = dict.fromkeys(
            filter(None, (path, None if untranslated == inherited else untranslated, translated, inherited))
        )
        if not is_its_own:
            self._replaced |= {str(file): str(next_one) for file, next_one in pairwise(chain)}
        return path

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, CardView):
            return self._cell(obj, attribute)
        while (
            isinstance(obj, TemplateModule) and not hasattr(obj, attribute) and obj.__name__ in self._replaced
        ):
            # A copy made from an older release lacks what has been added since.
            obj = self.get_template(self._replaced[str(obj.__name__)]).module
        return self._explained(super().getattr(obj, attribute), obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, CardView):
            return self._cell(obj, str(argument))
        if isinstance(argument, TranslatedCell) and isinstance(obj, dict) and argument not in obj:
            argument = untranslated(argument)
        if isinstance(argument, Cell) and isinstance(obj, dict) and argument not in obj:
            argument = number if (number := comparable(argument)) in obj else argument
        return self._explained(super().getitem(obj, argument), obj, argument)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        method = getattr(function, "__wrapped__", function)
        if getattr(method, "__name__", "") in GROWING and hasattr(method, "__self__"):
            refuse_if_too_large(method.__name__, method.__self__, *arguments, *named.values())
        return super().call(context, function, *arguments, **named)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator in ("+", "-", "/", "//"):
            result = self.binop_table[operator](left, right)
            # What is left of 100.1 - 100 has the noise of 100.
            is_difference = isinstance(result, float) and operator in ("+", "-")
            return figure(result, abs(plain(left)) if is_difference else 0)
        if operator == "*":
            left, right = factors(left, right)
        elif operator == "**" or not isinstance(left, str):
            left, right = plain(left), plain(right)
        else:
            refuse_if_too_large("format", left, *(right if isinstance(right, tuple) else ()))
        # These run inside one C call, where no time limit can reach them.
        if (
            operator == "**"
            and isinstance(left, int)
            and abs(right) * left.bit_length() > _LARGEST_POWER_BITS
        ):
            raise SecurityError("that power is too large")
        for many, one in ((left, right), (right, left)):
            repeats = operator == "*" and isinstance(many, int) and isinstance(one, str | list | tuple)
            if repeats and many * len(one) > _LONGEST_REPEAT:
                raise SecurityError("that repeats too often")
        return figure(super().call_binop(context, operator, left, right))

    def _cell(self, card: CardView, header: str) -> str | Undefined:
        cell = find_cell(card, header)
        if cell is None:
            return self.undefined(hint=no_such_column(card, header))
        if (typed := str(untranslated(cell))) in SHORT_NO and self.holds_answers(header):
            cell = TranslatedCell(cell, NoCell(typed)) if isinstance(cell, TranslatedCell) else NoCell(cell)
        return in_column(cell if isinstance(cell, Cell) else Cell(cell), partial(self.column, header))

    def _explained(self, value: Any, holder: Any, name: Any) -> Any:
        if isinstance(value, Undefined) and isinstance(holder, dict):
            return self.undefined(hint=f"there is no '{name}'. {suggest(str(name), map(str, holder))}")
        return value


def _members(holder: object) -> object:
    """A dictionary looks a key up by its hash, and the cell 3 has the hash of text."""
    return list(holder) if isinstance(holder, dict) else holder


def _bounded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    # Jinja hands some filters a context before their value.
    skipped = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def checked(*arguments: Any, **named: Any) -> Any:
        subject, *rest = arguments[skipped:]
        if isinstance(subject, Iterator):
            subject = list(subject)
        refuse_if_too_large(name, subject, *rest, *named.values())
        return function(*arguments[:skipped], subject, *rest, **named)

    return checked


def _as_html(text: object) -> Markup:
    """The < of `a<b then win` opens no tag, and must not hide the words after it."""
    return text if isinstance(text, Markup) else Markup(_UNFINISHED_TAG.sub("&lt;", str(text)))


class _WatchedContext(Context):
    def resolve_or_missing(self, key: str) -> Any:
        if isinstance(self.environment, Sandbox):
            self.environment.names_used.add(key)
        return super().resolve_or_missing(key)


class _TemplateLoader(BaseLoader):
    """Reads only paths that `locate` gave; join_path marks a name that it did not find with '?'."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if template.startswith("?"):
            raise TemplateNotFound(template[1:])
        return template_text(Path(template)), template, None
