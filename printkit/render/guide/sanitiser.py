"""A game's HTML, made fit for the guide: it runs nothing and loads nothing."""

from collections.abc import Iterator
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement, tostring

import nh3
from markupsafe import Markup

from printkit.core.paths import LOCAL_PATH, names_a_file
from printkit.render.files import Unreadable
from printkit.render.guide.pictures import GuidePictures
from printkit.render.guide.styles import StyleInliner
from printkit.render.guide.unprinted import hidden_elements
from printkit.render.preflight.text import describe
from printkit.render.problems import Defect
from printkit.render.templating import markup

_SVG = "{http://www.w3.org/2000/svg}svg"
# These go with all that they hold. Other tags that are not allowed leave their text behind.
_REMOVED = {"script", "iframe", "object", "embed", "video", "audio", "canvas", "textarea", "select", "input"}
_UNSEEN = {"style", "template", "title"}
_BEGINNINGS = {"href": "#", "src": "data:"}
_ALLOW_LIST = nh3.Cleaner(
    tags=(nh3.ALLOWED_TAGS - {"area", "map"}) | {"section", "tfoot", "button"},
    clean_content_tags=_REMOVED | _UNSEEN,
    attributes={
        "*": {"class", "id", "style", "title", "lang", "dir", "role", "hidden", "align"},
        "a": {"href"},
        "img": {"src", "alt", "width", "height"},
        "li": {"value"},
        "ol": {"start", "type", "reversed"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan", "scope"},
        "details": {"open"},
    },
    generic_attribute_prefixes={"aria-", "data-"},
    attribute_filter=lambda tag, name, value: value if value.startswith(_BEGINNINGS.get(name, "")) else None,
    url_schemes={"data"},
    link_rel=None,
)


class Sanitiser:
    """`problems` gathers the pictures that cannot be shown, and `removed` the tags that were taken out."""

    def __init__(self, pictures: GuidePictures, inliner: StyleInliner) -> None:
        self.problems: list[Defect] = []
        self.removed: dict[str, None] = {}
        self._pictures, self._inliner = pictures, inliner

    def fragment(self, html: str) -> Markup:
        root = parse(html)
        take_out(root, hidden_elements(root))
        return self.contents(root)

    def contents(self, root: Element) -> Markup:
        try:
            self._adapt(root)
            html = tostring(root, encoding="unicode", method="html")
        except (RecursionError, ValueError):
            self.problems.append(Defect("layout-failed", "its HTML is malformed, or nested too deep"))
            return Markup()
        return Markup(_ALLOW_LIST.clean(html.removeprefix("<div>").removesuffix("</div>")).strip())

    def _adapt(self, parent: Element) -> None:
        for element in parent:
            if element.tag in _REMOVED:
                self.removed[f"<{element.tag}>"] = None
            if element.tag in _REMOVED | _UNSEEN:
                _empty(element, "span")
                continue
            if element.tag == _SVG:
                _svg_to_picture(element)
            if style := element.get("style"):
                element.set("style", self._inliner.declarations(style))
            if element.tag in ("a", "img"):
                # Paper does not show it, and editors fill it with the file's path.
                element.attrib.pop("title", None)
            for name, value in list(element.items()):
                is_path = names_a_file(value) if name == "alt" else LOCAL_PATH.search(value)
                if is_path and name not in ("src", "href", "style"):
                    element.set(name, "")
            if element.tag == "img":
                self._embed(element)
            if element.tag == "a":
                _spell_out(element)
            self._adapt(element)

    def _embed(self, image: Element) -> None:
        src = image.attrib.pop("src", "").strip()
        if src.startswith(markup.PICTURE_SCHEME):
            src = unquote(src.removeprefix(markup.PICTURE_SCHEME))
        if not src:
            image.attrib.pop("alt", None)
            return
        try:
            slot = self._pictures.add(src)
        except Unreadable as error:
            self.problems.append(Defect(error.code, error.subject, describe(image)))
            return
        image.set("src", slot.blank)
        image.set("class", f"{image.get('class', '')} {slot.name}".strip())


def parse(html: str) -> Element:
    """Comments are left out, and so are its <style> and <link> elements, which are meant for paper."""
    root = markup.parse(markup.split_styles(html)[1], "div")
    take_out(root, [node for node in root.iter() if not isinstance(node.tag, str)])
    return root


def with_class(root: Element, name: str) -> Iterator[Element]:
    return (element for element in root.iter() if name in element.get("class", "").split())


def take_out(root: Element, unwanted: list[Element]) -> None:
    for parent in list(root.iter()):
        for child in [child for child in parent if child in unwanted]:
            at = list(parent).index(child)
            if at:
                parent[at - 1].tail = (parent[at - 1].tail or "") + (child.tail or "")
            else:
                parent.text = (parent.text or "") + (child.tail or "")
            parent.remove(child)


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _empty(element: Element, tag: str) -> None:
    tail = element.tail
    element.clear()
    element.tag, element.tail = tag, tail


def _svg_to_picture(svg: Element) -> None:
    kept = {name: value for name, value in svg.items() if name in ("class", "style")}
    tail, svg.tail = svg.tail, None
    src = "data:image/svg+xml," + quote(tostring(svg, encoding="unicode"))
    _empty(svg, "img")
    svg.attrib, svg.tail = {**kept, "src": src, "alt": ""}, tail


def _spell_out(link: Element) -> None:
    """A link that leaves the page becomes its address, as text."""
    address = link.get("href", "#").strip()
    if not address.startswith("#"):
        del link.attrib["href"]
        if address.startswith(("http://", "https://", "mailto:")) and not address.endswith(
            text_of(link) or " "
        ):
            SubElement(link, "span", {"class": "address"}).text = f" ({address})"
