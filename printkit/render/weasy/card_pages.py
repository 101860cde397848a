"""Pages that are cards. Each is set very tall, as WeasyPrint drops what passes its foot, and then cut."""

from contextlib import AbstractContextManager
from itertools import chain
from typing import Any

from weasyprint import css, document, draw, layout
from weasyprint.formatting_structure import build
from weasyprint.layout import absolute, background, block
from weasyprint.layout import page as pagination

from printkit.core.sizes import BLEED, PX_PER_MM, Size
from printkit.render.weasy.isolation import counters_per_face
from printkit.render.weasy.short_cuts import shared_parts
from printkit.render.weasy.short_cuts.matching import matched_once
from printkit.render.weasy.styles.flex_grid import measured_once
from printkit.render.weasy.wrapping import Patch, patched


def frame(size: Size) -> str:
    """Each face is a <body> of the trim size, and the page's padding is its bleed."""
    width, height = size.width + 2 * BLEED, size.height + 2 * BLEED
    return f"""
        @page {{ size: {width}mm 100000mm !important; margin: 0 !important; padding: {BLEED}mm !important;
                 bleed: 0 !important }}
        html {{ font: 9pt/1.25 Nunito; --width: {size.width}mm; --height: {size.height}mm; --bleed: {BLEED}mm;
                display: block !important; height: auto !important; padding: 0 !important }}
        html, body {{ margin: 0 !important; overflow: visible !important; min-height: 0 !important }}
        body {{ display: flow-root; position: relative !important; z-index: 0; break-after: page !important;
                width: {size.width}mm !important; height: {size.height}mm !important;
                box-sizing: border-box !important }}
        body * {{ break-before: auto !important; break-after: auto !important; page: auto !important }}
        .bleed {{ position: absolute; z-index: -1; left: -{BLEED}mm; top: -{BLEED}mm; width: {width}mm;
                  height: {height}mm; max-width: none; max-height: none; box-sizing: border-box;
                  object-fit: cover }}
        .fit {{ min-width: 0; min-height: 0 }}
        [data-icon] {{ display: inline; width: auto; height: 1em; margin: 0; vertical-align: -0.14em }}
        center > table {{ margin-left: auto; margin-right: auto; text-align: start }}
        [dir=rtl] {{ direction: rtl }}
    """


def card_pages(size: Size) -> AbstractContextManager[None]:
    return patched(*chain.from_iterable(card_patches(size).values()))


def card_patches(size: Size) -> dict[str, list[Patch]]:
    """By their names in docs/architecture.md."""
    trim = size.width * PX_PER_MM, size.height * PX_PER_MM

    def with_card_as_viewport(compute: Any, *arguments: Any) -> Any:
        styles = compute(*arguments)
        styles.initial_page_sizes.update(box=trim, area=trim)
        # The first page records its own size here, where no element's style will look.
        styles.initial_page_sizes = dict(styles.initial_page_sizes)
        return styles

    def cut_first(lay_out_backgrounds: Any, page: Any, *rest: Any) -> None:
        page.height = trim[1]
        lay_out_backgrounds(page, *rest)

    return {
        "viewport": [(document, "get_all_computed_styles", with_card_as_viewport)],
        "tall pages": [(layout, "layout_backgrounds", cut_first)],
        "counters": [(build, "element_to_box", counters_per_face)],
        "like faces": [(css, "StyleFor", matched_once)],
        "shared parts": [
            (pagination, "block_level_layout", shared_parts.parts_last),
            (absolute, "absolute_box_layout", shared_parts.put_off),
            (background, "layout_box_backgrounds", shared_parts.backgrounds_once),
            (draw, "draw_stacking_context", shared_parts.drawn_once),
        ],
        "nested flex": [
            (block, name, measured_once) for name in ("block_level_layout", "block_level_layout_switch")
        ],
        # Cards have no running heads and differ in no page style.
        "page margins": [
            (layout, "make_margin_boxes", _no_margin_boxes),
            (pagination, "set_page_type_computed_styles", _share_page_style),
        ],
    }


def _share_page_style(compute: Any, page_type: Any, html: Any, styles: Any) -> None:
    if not hasattr(styles, "of_cards"):
        compute(page_type, html, styles)
        styles.of_cards = styles(page_type)
    styles.get_computed_styles()[page_type, None] = styles.of_cards


def _no_margin_boxes(*_: Any) -> tuple[()]:
    return ()
