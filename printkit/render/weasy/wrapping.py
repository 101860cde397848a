"""Replace a library's functions for the length of a block."""

from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

# A module or a table, the name of a function in it, and what is called instead.
Patch = tuple[object, str, Callable[..., Any]]


@contextmanager
def wrapped(module: object, name: str, wrapper: Callable[..., Any]) -> Iterator[None]:
    """For a while, calls of a module's function go to `wrapper`, with that function first."""
    table: MutableMapping[str, Any] = module if isinstance(module, dict) else vars(module)
    original = table[name]
    table[name] = partial(wrapper, original)
    # A validator carries attributes that WeasyPrint reads.
    vars(table[name]).update(vars(original))
    try:
        yield
    finally:
        table[name] = original


@contextmanager
def patched(*patches: Patch) -> Iterator[None]:
    with ExitStack() as stack:
        for patch in patches:
            stack.enter_context(wrapped(*patch))
        yield
