"""Keep what WeasyPrint works out at every start: its C declarations, and its own style sheets."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

import tinycss2

from printkit.render.weasy.selectors import selectors_compiled_late
from printkit.runtime.cache import Cache, digest
from printkit.runtime.libraries import file_stamps, library_stamps

_LIBRARIES = ("weasyprint", "tinycss2", "cssselect2", "cffi")
_MOST_BYTES = 500_000


def made_once(name: str, make: Callable[[], Any]) -> Any:
    """It is as good as code, so it lies with the .pyc files, and never in a cache that others may write."""
    store = Cache(Path(cache_from_source(__file__)).parent)
    key = digest(name, sys.version, library_stamps(_LIBRARIES), file_stamps(Path(__file__).parent, ".py"))
    if stored := store.get(key):
        return pickle.loads(stored)
    made = make()
    with suppress(OSError):
        store.prune(_MOST_BYTES)
        store.put(key, pickle.dumps(made))
    return made


@contextmanager
def own_sheets_restored() -> Iterator[None]:
    """While WeasyPrint is imported its style sheets are read as empty. They are filled afterwards."""
    parse, tinycss2.parse_stylesheet = tinycss2.parse_stylesheet, lambda text: []
    try:
        yield
    finally:
        tinycss2.parse_stylesheet = parse
    from weasyprint import html

    *sheets, counters = made_once("style sheets", _own_sheets)
    for empty, sheet in zip(
        (html.UA_STYLESHEET, html.PH_STYLESHEET, html.UA_FORM_STYLESHEET), sheets, strict=True
    ):
        vars(empty).update(vars(sheet))
    html.UA_COUNTER_STYLE.update(counters)


def _own_sheets() -> tuple[Any, ...]:
    from weasyprint import CSS, html

    counters: dict[str, object] = {}
    with selectors_compiled_late():
        return *(
            CSS(string=text, counter_style=counters) for text in (html.UA, html.PH, html.UA_FORM)
        ), counters
