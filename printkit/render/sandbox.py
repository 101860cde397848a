"""Jinja as printkit runs it: sandboxed, escaping, strict, and confined to the game's folders."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, Undefined
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment, SecurityError

from printkit.assets import OutsideFolders, locate
from printkit.findings import suggest
from printkit.render.cardview import CardView, find_cell, no_such_column
from printkit.text import read_text

_LONGEST_REPEAT = 1_000_000
_LARGEST_POWER_BITS = 10_000


class Sandbox(ImmutableSandboxedEnvironment):
    """Templates are named by their whole path. `names_used` gathers the variables that they ask for."""

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, folders: Sequence[Path], finalize: Callable[[object], object]) -> None:
        super().__init__(
            loader=_Loader(), autoescape=True, undefined=StrictUndefined, finalize=finalize, auto_reload=False
        )
        self.folders = folders
        self.names_used: set[str] = set()
        self.context_class = _WatchedContext
        self._joined: dict[tuple[str, str], str] = {}
        # The same card list must always give the same cards.
        del self.filters["random"], self.globals["lipsum"]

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


class _WatchedContext(Context):
    def resolve_or_missing(self, key: str) -> Any:
        if isinstance(self.environment, Sandbox):
            self.environment.names_used.add(key)
        return super().resolve_or_missing(key)


class _Loader(BaseLoader):
    """Reads only paths that `locate` gave; join_path marks a name that it did not find with '?'."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if template.startswith("?"):
            raise TemplateNotFound(template[1:])
        return read_text(Path(template)), template, None
