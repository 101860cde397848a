"""An <svg> in a template, drawn as a browser draws it.

It first gets what it takes from the page: styles, and parts of the card's other drawings. Plain shapes and
text then stay vector art. WeasyPrint draws much else wrongly, so that goes through resvg, as a file does.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from functools import cache, partial
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from weasyprint import document, html
from weasyprint.css.validation.expanders import EXPANDERS
from weasyprint.images import SVGImage

from printkit.render.context import RenderContext
from printkit.render.files import Unreadable
from printkit.render.images.pictures import FontFiles, open_inline_svg
from printkit.render.images.svg_styles import NAMESPACE, as_style, declarations, link_of, resolve_styles
from printkit.render.weasy.paint.images import InlineDrawing, Placed, Report
from printkit.render.weasy.wrapping import wrapped

_STROKE = ("width", "opacity", "linecap", "linejoin", "miterlimit", "dasharray", "dashoffset")
_INHERITED = ("fill", "fill-opacity", "fill-rule", "stroke", *(f"stroke-{part}" for part in _STROKE))
_INHERITED += ("paint-order", "text-anchor", "dominant-baseline")
_PROPERTIES = (*_INHERITED, "stop-color", "stop-opacity", "flood-color", "flood-opacity")
_PAINTS = ("color", "fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity")
_TEXT = ("color", "font-family", "font-size", "font-weight", "font-style")
_PLAIN_TAGS = {"svg", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text"}
_PLAIN_TAGS |= {"title", "desc", "style"}
_PLAIN_ATTRIBUTES = {*_PROPERTIES, *_TEXT, "id", "class", "style", "viewBox", "preserveAspectRatio", "d"}
_PLAIN_ATTRIBUTES |= {"x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2"}
_PLAIN_ATTRIBUTES |= {"points", "transform", "version", "role", "focusable"}
_PLAIN_ATTRIBUTES -= {"paint-order", "dominant-baseline"}
_REFERENCE = re.compile(r"""url\(\s*["']?#([^)"'\s]+)""")


@contextmanager
def inline_svg(
    context: RenderContext, fonts: Any, fetch: Callable[[str], bytes], report: Report
) -> Iterator[FontFiles]:
    drawings = _Drawings(context, fetch, report)
    with ExitStack() as stack:
        stack.enter_context(wrapped(document, "build_formatting_structure", drawings.note_cards))
        stack.enter_context(wrapped(html.HTML_HANDLERS, f"{NAMESPACE}svg", drawings.boxes))
        stack.enter_context(wrapped(html.HTML_HANDLERS, "img", _painted_picture))
        # As variables, SVG's properties go through WeasyPrint's cascade.
        for name in _PROPERTIES:
            EXPANDERS[name] = lambda tokens, name, base_url: [(f"--svg-{name}", tokens)]
            stack.callback(EXPANDERS.pop, name)
        fonts.add_font_face = partial(drawings.note_font, fonts.add_font_face)
        stack.callback(delattr, fonts, "add_font_face")
        yield drawings.font_files


def _painted_picture(make_boxes: Any, element: Element, box: Any, *rest: Any) -> Any:
    """An SVG file takes the paints that are set on its <img>, and an icon takes the text's colour too."""
    made, style = make_boxes(element, box, *rest), box.style
    names = [name for name in _PAINTS if _key(name) in style.cascaded]
    if names or "data-icon" in element.attrib:
        paints = {name: _computed(style, name) for name in ("color", *names)}
        if names:
            holder = Element("g", paints)
            resolve_styles(holder, partial(_variable, style))
            paints = holder.attrib
        for part in made:
            if isinstance(getattr(part, "replacement", None), Placed):
                part.replacement = part.replacement.in_paints(paints)
    return made


class _Drawings:
    def __init__(self, context: RenderContext, fetch: Callable[[str], bytes], report: Report) -> None:
        self._context, self._fetch, self._report = context, fetch, report
        self._cards: dict[Element, Element] = {}
        self._font_sources: dict[tuple[str, tuple[str, ...]], None] = {}
        self._font_file = cache(self._save_font)

    def note_cards(self, build: Any, root: Element, *rest: Any) -> Any:
        self._cards = {svg: body for body in root.iter("body") for svg in body.iter(f"{NAMESPACE}svg")}
        return build(root, *rest)

    def note_font(self, add: Any, descriptors: dict[str, Any], *rest: Any) -> None:
        urls = tuple(url for kind, url in descriptors["src"] if kind == "external")
        self._font_sources[descriptors["font_family"], urls] = None
        add(descriptors, *rest)

    def boxes(self, _: Any, element: Element, box: Any, get_image: Any, base_url: str) -> list[Any]:
        layout, fetcher = (get_image.keywords[name] for name in ("context", "url_fetcher"))
        root = _standalone(element, self._cards.get(element, element), layout.style_for)
        variables = partial(_variable, box.style)
        resolved = deepcopy(root)
        with suppress(ValueError, RecursionError):
            if not resolve_styles(resolved, variables) and all(map(_is_plain, resolved.iter())):
                return [html.make_replaced_box(element, box, SVGImage(resolved, base_url, fetcher, layout))]
        has_text = root.find(f".//{NAMESPACE}text") is not None
        fonts = self.font_files() if has_text else ()
        opener = partial(open_inline_svg, root, variables, fonts)
        natural = SVGImage(Element(element.tag, element.attrib), base_url, fetcher, layout)
        drawing = InlineDrawing(opener, natural.get_intrinsic_size, self._context, self._report)
        return [html.make_replaced_box(element, box, drawing)]

    def font_files(self) -> tuple[str, ...]:
        return tuple(filter(None, (self._font_file(*source) for source in self._font_sources)))

    def _save_font(self, family: str, urls: tuple[str, ...]) -> str | None:
        """resvg knows a font only by the name inside it, and reads no WOFF."""
        from fontTools.ttLib import TTFont, TTLibError

        for url in urls:
            # A font that cannot be read is reported where it is declared.
            with suppress(Unreadable, TTLibError):
                font, saved = (
                    TTFont(BytesIO(self._fetch(url)), fontNumber=0, recalcTimestamp=False),
                    BytesIO(),
                )
                font.flavor = None
                for name_id in (1, 16):
                    font["name"].removeNames(name_id)
                    font["name"].setName(family, name_id, 3, 1, 0x409)
                font.save(saved)
                return str(
                    self._context.cache.folder / self._context.cache.put_file(saved.getvalue(), ".ttf")
                )
        return None


def _standalone(svg: Element, card: Element, style_for: Any) -> Element:
    root = _styled_copy(svg, style_for)
    # The box has had the element's other styles, such as its opacity, already.
    style = style_for(svg)
    own = {name: _computed(style, name) for name in (*_TEXT, *_INHERITED)}
    kept = {n: v for n, v in own.items() if v and (n not in svg.attrib or _key(n) in style.cascaded)}
    root.attrib.pop("style", None)
    root.attrib.update(kept)
    elsewhere = {element.get("id"): element for element in reversed(list(card.iter()))}
    while absent := sorted((_references(root) - {e.get("id") for e in root.iter()}) & elsewhere.keys()):
        SubElement(root, f"{NAMESPACE}defs").append(_styled_copy(elsewhere.pop(absent[0]), style_for))
    return root


def _styled_copy(element: Element, style_for: Any) -> Element:
    copy = Element(element.tag, {name: value for name, value in element.items() if _is_xml_name(name)})
    copy.text = element.text
    if style := style_for(element):
        names = (*_TEXT, *_PROPERTIES, "opacity", "display", "visibility")
        values = {name: _computed(style, name) for name in names if _key(name) in style.cascaded}
        if values.get("display") != "none":
            values.pop("display", None)
        own = element.get("style", "")
        values = {name: value for name, value in values.items() if value and f"{name}:" not in own}
        if values:
            copy.set("style", f"{as_style(values)};{own}")
    for child in element:
        if isinstance(child.tag, str):
            copy.append(_styled_copy(child, style_for))
            copy[-1].tail = child.tail
    return copy


def _is_xml_name(name: str) -> bool:
    return "xmlns" not in name and re.fullmatch(r"(\{.*\})?[A-Za-z][\w.-]*", name) is not None


def _key(name: str) -> str:
    return (f"--svg-{name}" if name in _PROPERTIES else name).replace("-", "_")


def _variable(style: Any, name: str) -> str:
    return " ".join(token.serialize() for token in style[name.replace("-", "_")] or ())


def _computed(style: Any, name: str) -> str:
    if name in _PROPERTIES:
        return _variable(style, _key(name))
    value = style[_key(name)]
    if name == "color":
        red, green, blue = (round(255 * min(1, max(0, part or 0))) for part in value.to("srgb").coordinates)
        return f"rgba({red},{green},{blue},{value.alpha:g})"
    if name == "font-family":
        return ",".join(f"'{family}'" if re.search(r"\b\d", family) else family for family in value)
    return f"{value}px" if name == "font-size" else value[0] if name == "display" else str(value)


def _references(root: Element) -> set[str]:
    linked = {link[1:] for element in root.iter() if (link := link_of(element)).startswith("#")}
    values = (value for element in root.iter() for value in (*element.attrib.values(), element.text or ""))
    return linked | {name for value in values for name in _REFERENCE.findall(value)}


def _is_plain(element: Element) -> bool:
    names = [*element.attrib, *(name for name, _, _ in declarations(element.get("style", "")))]
    return element.tag.removeprefix(NAMESPACE) in _PLAIN_TAGS and all(
        name in _PLAIN_ATTRIBUTES or name.startswith(("data-", "aria-")) for name in names
    )
