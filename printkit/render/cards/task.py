"""Name the drawing of a batch as a task, without importing WeasyPrint."""

from collections.abc import Callable

from printkit.render.face_cache import Drawn, FaceBatch
from printkit.runtime.gc_pause import collector_paused


def import_drawing() -> Callable[[FaceBatch], list[Drawn]]:
    with collector_paused(lasting=True):
        from printkit.render.cards.batch import draw_batch

    return draw_batch


def draw_later(batch: FaceBatch) -> list[Drawn]:
    return import_drawing()(batch)
