"""Jinja as printkit runs it: sandboxed, escaping, strict, and confined to the game's folders."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, Undefined, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from printkit.core.encoding import read_text
from printkit.core.findings import suggest
from printkit.core.paths import OutsideFolders, locate
from printkit.render.templating.card_view import CardView, find_cell, no_such_column

_LONGEST_REPEAT = 1_000_000
_LARGEST_POWER_BITS = 10_000
_UNFINISHED_TAG = re.compile(r"<(?![^<>]*>)(?!!--)")


class Sandbox(ImmutableSandboxedEnvironment):
    """Templates are named by their whole path. `names_used` gathers the variables that they ask for."""

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, folders: Sequence[Path], finalize: Callable[[object], object]) -> None:
        super().__init__(
            loader=_TemplateLoader(),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=finalize,
            auto_reload=False,
        )
        self.folders = folders
        self.names_used: set[str] = set()
        self.context_class = _WatchedContext
        self._joined: dict[tuple[str, str], str] = {}
        self.filters |= {
            "number": _as_number,
            "_comparable": _comparable,
            "safe": _as_html,
            "_factor": _factor,
        }
        # The same card list must always give the same cards.
        del self.filters["random"], self.globals["lipsum"]

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        """A cell is text, so `card.cost == 3` would never hold, and `card.cost * 2` would give 33."""
        tree = super()._parse(source, name, filename)
        for comparison in tree.find_all(nodes.Compare):
            if len(comparison.ops) == 1 and _is_cell(comparison.expr) and _is_number(comparison.ops[0].expr):
                comparison.expr = _filtered(comparison.expr, "_comparable")
        for product in tree.find_all(nodes.Mul):
            if _is_cell(product.left) and _is_number(product.right):
                product.left = _filtered(product.left, "_factor")
            elif _is_cell(product.right) and isinstance(product.left, nodes.Const):
                product.right = _filtered(product.right, "number")
        for call in tree.find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name == "range":
                call.args = [_filtered(bound, "number") if _is_cell(bound) else bound for bound in call.args]
        return tree.set_environment(self)  # type: ignore[return-value]

    def join_path(self, template: str, parent: str) -> str:
        if (template, parent) not in self._joined:
            beside = [Path(parent).parent] if Path(parent).is_absolute() else []
            try:
                path = locate(template, (*beside, *self.folders))
            except OutsideFolders as error:
                raise SecurityError(str(error)) from None
            self._joined[template, parent] = str(path) if path else f"?{template}"
        return self._joined[template, parent]

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, CardView):
            return self._cell(obj, attribute)
        return self._explained(super().getattr(obj, attribute), obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, CardView):
            return self._cell(obj, str(argument))
        return self._explained(super().getitem(obj, argument), obj, argument)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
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
        return super().call_binop(context, operator, left, right)

    def _cell(self, card: CardView, header: str) -> str | Undefined:
        cell = find_cell(card, header)
        return self.undefined(hint=no_such_column(card, header)) if cell is None else cell

    def _explained(self, value: Any, holder: Any, name: Any) -> Any:
        if isinstance(value, Undefined) and isinstance(holder, dict):
            return self.undefined(hint=f"there is no '{name}'. {suggest(str(name), map(str, holder))}")
        return value


def _is_cell(node: nodes.Expr) -> bool:
    holder = node.node if isinstance(node, nodes.Getattr | nodes.Getitem) else None
    return isinstance(holder, nodes.Name) and holder.name == "card"


def _is_number(node: nodes.Expr) -> bool:
    return isinstance(node, nodes.Const) and type(node.value) in (int, float)


def _filtered(cell: nodes.Expr, name: str) -> nodes.Expr:
    return nodes.Filter(cell, name, [], [], None, None, lineno=cell.lineno)


def _as_html(text: object) -> Markup:
    """The < of `a<b then win` opens no tag, and must not swallow the words after it."""
    return text if isinstance(text, Markup) else Markup(_UNFINISHED_TAG.sub("&lt;", str(text)))


def _as_number(cell: object) -> float:
    """Blank is 0. Unlike Jinja's `int`, this does not turn other text into 0 in silence."""
    try:
        number = float(str(cell).replace("−", "-") or 0)
    except ValueError:
        raise ValueError(f"'{cell}' is not a number") from None
    return int(number) if number.is_integer() else number


def _factor(cell: object) -> object:
    """Text that is not a number is repeated, as usual."""
    return cell if math.isnan(number := _comparable(cell)) else number


def _comparable(cell: object) -> float:
    """A blank, or a cost of X, is neither less than, equal to nor more than any number."""
    try:
        return _as_number(cell) if str(cell) else math.nan
    except ValueError:
        return math.nan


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
        return read_text(Path(template)), template, None
