"""Compile a selector when it is first used. Most in WeasyPrint's own style sheets never are."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cssselect2 import compiler


class LateTest:
    """`source` is the Python that cssselect2 wrote for the selector."""

    def __init__(self, source: str, *scopes: dict[str, Any]) -> None:
        self.source, self._scopes = source, scopes
        self._test: Any = None

    def __call__(self, element: Any) -> Any:
        if self._test is None:
            self._test = eval(self.source, *self._scopes)
        return self._test(element)


@contextmanager
def selectors_compiled_late() -> Iterator[None]:
    """Those made in the block can also be pickled."""
    compiler.eval = LateTest
    try:
        yield
    finally:
        del compiler.eval
