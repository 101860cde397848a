"""Another process starts WeasyPrint while this one reads the game and finds out which faces are new."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from printkit.runtime.gc_pause import collector_paused
from printkit.runtime.processes import usable_cores

_LISTS = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".yaml", ".txt"}
_DESIGNS = {".toml", ".md", ".html", ".css"}


def ready_to_draw(arguments: Sequence[str]) -> AbstractContextManager[None]:
    """That is the longest part of a short build, so it begins before the command is properly read.

    What will be drawn is guessed from the files beside the game. A wrong guess costs only time.
    """
    following = dict(pairwise(part for argument in arguments for part in argument.split("=", 1)))
    if arguments[:1] != ["build"] or following.get("--jobs") == "1" or usable_cores() == 1:
        return nullcontext()
    with suppress(OSError, ValueError, KeyError):
        out = Path(following.get("--out", "output"))
        built = max((path.stat().st_mtime for path in out.glob("*/manifest.json")), default=0)
        if edited := _suffixes_edited(Path(following["build"]), since=built):
            from printkit.runtime.standby import standing_by

            return standing_by(partial(_start_drawing, few_faces=bool(built) and edited <= _LISTS))
    return nullcontext()


def _suffixes_edited(game: Path, since: float) -> set[str]:
    files = (game.parent if game.is_file() else game).iterdir()
    sources = (path for path in files if path.suffix.lower() in _LISTS | _DESIGNS)
    return {path.suffix.lower() for path in sources if path.stat().st_mtime > since}


def _start_drawing(few_faces: bool) -> None:
    with collector_paused(lasting=True):
        import_module("printkit.render.cards.batch")
        # Pango may start a thread, after which no worker can be forked.
        if few_faces:
            from printkit.render.weasy.typesetter import warm_up

            warm_up()
