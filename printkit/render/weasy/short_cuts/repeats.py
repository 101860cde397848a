"""Work that WeasyPrint would repeat for every line or element, though the result is the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from operator import attrgetter
from typing import Any

from weasyprint.css import AnonymousStyle
from weasyprint.formatting_structure import boxes
from weasyprint.layout import background
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.text import line_break
from weasyprint.text.ffi import ffi, gobject, pango

# WeasyPrint's own style sheet gives these to every element.
_NOTE_PARTS = frozenset({"footnote-call", "footnote-marker", "note-call", "note-marker", "note-callback"})
_SHORT_TEXT = 40
_SIDES = ("top", "right", "bottom", "left")
_EDGES = (
    *(name.format(side) for name in ("margin_{}", "padding_{}", "border_{}_width") for side in _SIDES),
    *(bound + side for bound in ("", "min_", "max_") for side in ("width", "height")),
)
_NO_BACKGROUND = {"background": None} | {
    f"border_{end}_{side}_radius": (0, 0) for end in ("top", "bottom") for side in ("left", "right")
}


@contextmanager
def quick_placeholders() -> Iterator[None]:
    """A placeholder passes each question on to its box, slowly. These are asked very often."""
    AbsolutePlaceholder.style = property(attrgetter("_box.style"))
    AbsolutePlaceholder.is_in_normal_flow = AbsolutePlaceholder.is_floated = lambda placeholder: False
    try:
        yield
    finally:
        del AbsolutePlaceholder.style, AbsolutePlaceholder.is_in_normal_flow, AbsolutePlaceholder.is_floated


class _CopiedLayout(line_break.Layout):  # type: ignore[misc]
    """Starts as a copy of the first that was set up for its style."""

    def setup(self, style: Any) -> None:
        first = vars(style).get("first_layout")
        if first is None:
            first = style.first_layout = _Plain(style)
            del first.justification_spacing, first.max_width
        self.__dict__.update(vars(first))
        self.layout = ffi.gc(pango.pango_layout_copy(first.layout), gobject.g_object_unref)

    def deactivate(self) -> None:
        # As it was laid out, for plain_text.shaped_once.
        self.__dict__.setdefault("shaped", self.layout)
        super().deactivate()


_Plain = line_break.Layout


def copied_layout(make: Any, style: Any, *rest: Any) -> Any:
    return (_CopiedLayout if hasattr(style, "anonymous_style") else make)(style, *rest)


def strut_once(measure: Any, style: Any) -> Any:
    if "strut" not in vars(style):
        style.strut = measure(style)
    return style.strut


def label_once(split: Any, text: str, style: Any, context: Any, *rest: Any, **named: Any) -> Any:
    """A short text, such as a card's type, recurs on many faces."""
    if len(text) > _SHORT_TEXT:
        return split(text, style, context, *rest, **named)
    known, key = vars(style).setdefault("labels", {}), (text, *rest, *named.items())
    if key not in known:
        known[key] = split(text, style, context, *rest, **named)
    layout, *measures = known[key]
    return copy(layout), *measures


def note_styles_shared(make: Any, parent: Any, cascaded: Any, pseudo: str | None, *rest: Any) -> Any:
    if pseudo not in _NOTE_PARTS:
        return make(parent, cascaded, pseudo, *rest)
    known = vars(parent).setdefault("note_styles", {})
    if pseudo not in known:
        known[pseudo] = make(parent, cascaded, pseudo, *rest)
    # A style that is being copied comes here with its very own declarations.
    elif known[pseudo].cascaded is cascaded or known[pseudo].cascaded != cascaded:
        return make(parent, cascaded, pseudo, *rest)
    return known[pseudo]


def bare_text(lay_out: Any, page: Any, box: Any, *rest: Any, **named: Any) -> None:
    """A line and its runs of text have no background or round corners of their own."""
    if named or rest[1:] or not is_bare(box):
        lay_out(page, box, *rest, **named)
        return
    vars(box).update(_NO_BACKGROUND)
    for child in box.children:
        background.layout_box_backgrounds(page, child, *rest)


def text_edges_once(resolve: Any, box: Any, containing_block: Any) -> None:
    """A line and its runs of text have no margins or sizes of their own, whatever holds them."""
    style = box.style
    if not is_bare(box):
        resolve(box, containing_block)
    elif edges := vars(style).get("edges"):
        vars(box).update(edges)
    else:
        resolve(box, containing_block)
        style.edges = {name: getattr(box, name) for name in _EDGES}


def is_bare(box: Any) -> bool:
    """A copied style may hold anything, as for ::first-line, but its parent's own anonymous one does not."""
    style = box.style
    return (
        type(box) in (boxes.TextBox, boxes.LineBox)
        and type(style) is AnonymousStyle
        and style is style.parent_style.anonymous_style
    )
