"""What becomes of a value between {{ and }} that is not text."""

from collections.abc import Callable, Iterator, MappingView

from jinja2 import Undefined

from printkit.render.templating.figures import Figure
from printkit.render.templating.formatted_cell import DECIMAL_COMMA


def printable(finalize: Callable[[object], object], mark: str) -> Callable[[object], object]:
    """Return `finalize`, but never printing a value as Python spells it. `mark` is the decimal mark."""

    def checked(value: object) -> object:
        if isinstance(value, str | int | Undefined):
            return finalize(value)
        if type(value) in (list, tuple, range) or isinstance(value, Iterator | MappingView):
            raise ValueError('this prints a list. Add | listing, or | join(", ")')
        if isinstance(value, dict):
            raise ValueError(f"this has several parts. Name one, as in .{next(iter(value), 'name')}")
        if callable(value):
            name = getattr(value, "__name__", None) or getattr(value, "name", "it")
            raise ValueError(f"this prints a function, and not its result. Put () after '{name}'")
        if isinstance(value, Figure) and mark == ",":
            value = str(value).replace(".", DECIMAL_COMMA)
        return finalize("" if value is None else value)

    return checked
