"""Turn a template's output into the elements that are laid out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring

from printkit.render.problems import MOST_LETTERS, Defect
from printkit.render.templating.elements import COMPLETED

# Stands for a line break in a cell, which HTML would otherwise take for a space.
LINE_BREAK = "\u2028"
# Any other address names a file on the author's computer.
PUBLIC_LINK = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
PICTURE_SCHEME = "picture:"
# Around what the `markdown` filter makes.
BLOCKS_START, BLOCKS_END = '<div class="markdown" data-blocks>', "</div><!--blocks-->"
# Those in a comment or a drawing are passed over.
_STYLES = re.compile(
    r"<!--.*?-->|<svg\b.*?</svg>|(<style\b.*?(?:</style\s*>|\Z)|<link\b[^>]*>)", re.IGNORECASE | re.DOTALL
)
_URL = re.compile(r"""url\(\s*(?:(["'])(.*?)\1|((?:[^()]|\([^()]*\))*))\s*\)""", re.IGNORECASE)
_SVG_USE = ".//{http://www.w3.org/2000/svg}use"
_SVG_TEXT = ".//{http://www.w3.org/2000/svg}text"
# A number on a badge is not worth a note.
_SHORT_LABEL = 3
_INLINE = {"a", "b", "br", "em", "i", "img", "small", "span", "strong", "sub", "sup", "u"}
_PHRASING = re.compile(
    "|".join(_INLINE)
    + "|abbr|bd[io]|big|cite|code|del|dfn|font|ins|kbd|mark|nobr|q|ruby|s|strike|tt|var|wbr|.*}svg"
)
_LINES = {"p", "h1", "h2", "h3"}
_TAGS = "|".join(sorted({*_INLINE, *_LINES, "div", "footer", "header", "section"} - {"a", "br", "img"}))
_ENTITY = "&(?:amp|lt|gt|quot|#34|#39);"
_ATTRIBUTES = rf"""(?:[ \n]+(?!xml)[a-z][a-z0-9-]*="(?:[^"<>&\t\n\r]++|{_ENTITY})*+")*+ ?"""
_SIMPLE = re.compile(rf"(?:[^<&\r]++|{_ENTITY}|<(?:{_TAGS}|br|img){_ATTRIBUTES}>|</(?:{_TAGS})>)*+")
_EMPTY_TAG = re.compile(r"(<(?:br|img)\b[^>]*)>")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def split_styles(html: str) -> tuple[str, str]:
    """The <style> and <link> elements, and the rest. Left in, one card's styles would reach the next."""
    styles = "".join(_STYLES.findall(html))
    return styles, _STYLES.sub(lambda found: "" if found[1] else found[0], html)


def parse(html: str, tag: str) -> Element:
    """The content of the HTML, inside an element of that name."""
    body = _parse_body(html)
    body.tag = tag
    body.attrib.clear()
    return body


def parse_face(html: str) -> tuple[Element, list[Defect]]:
    """A <body>. Each is parsed on its own, so that an unclosed tag cannot swallow the next face."""
    body = _parse_body(html)
    # Refused before layout, which would take minutes.
    if len(html) > MOST_LETTERS and len(words := " ".join("".join(_texts(body)).split())) > MOST_LETTERS:
        stub = Element("body", style="padding: 5mm; overflow-wrap: anywhere")
        stub.text = f"{words[:30]}…"
        return stub, [Defect("too-much-text", f"“{stub.text}”")]
    problems = [Defect("script-ignored")] if body.find(".//script") is not None else []
    drawn = ("".join(text.itertext()).strip() for text in body.iterfind(_SVG_TEXT))
    problems += (Defect("unchecked-text", f"“{line[:30]}”") for line in drawn if len(line) > _SHORT_LABEL)
    for element in body.iterfind(".//*[@style]"):
        style = _URL.sub(lambda url: f'url("{_address(url[2] or url[3] or "")}")', element.attrib["style"])
        element.set("style", style)
    links = (link for use in body.iterfind(_SVG_USE) for name, link in use.items() if name.endswith("href"))
    problems += (Defect("bad-picture", f"{link} (show it with <img>)") for link in links if link[:1] != "#")
    return body, problems


def _texts(element: Element) -> Iterator[str]:
    if isinstance(element.tag, str) and element.tag != "script" and not element.tag.endswith("}svg"):
        yield element.text or ""
        for child in element:
            yield from _texts(child)
            yield child.tail or ""


class _Patterns(dict[tuple[Iterable[str], bool], re.Pattern[str]]):
    """tinyhtml5 stores its patterns under the wrong key, and so makes one for every word that it reads."""

    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, opposite = key
        self[key] = re.compile(f"[{'' if opposite else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


@cache
def _parser_class() -> Any:
    from tinyhtml5 import inputstream, parser

    inputstream.characters_until_regex = _Patterns()
    return parser.HTMLParser


def _as_html(html: str) -> Element:
    document = _parser_class()(namespace_html_elements=False).parse(f"<!DOCTYPE html><body>{html}")
    root: Element = document.find("body")
    root.attrib = document.attrib | root.attrib
    return root


def _as_xml(html: str) -> Element | None:
    """Simple, well-nested HTML means the same as XML, which is parsed ten times as fast."""
    if not _SIMPLE.fullmatch(html):
        return None
    closed = _EMPTY_TAG.sub(r"\1/>", html)
    try:
        root = fromstring(f"<body>{closed}</body>")
    except ParseError:
        return None
    # In HTML, a block ends a paragraph or heading around it.
    parts = (part for line in root.iter() if line.tag in _LINES for child in line for part in child.iter())
    return root if all(part.tag in _INLINE for part in parts) else None


def _parse_body(html: str) -> Element:
    # A list would end a <p> around it, and lose that one's style. Inside an <object>, it does not.
    html = html.replace(BLOCKS_START, BLOCKS_START.replace("div", "object")).replace(BLOCKS_END, "</object>")
    root = _as_xml(html)
    if root is None:
        root = _as_html(html)
    two_way = _RIGHT_TO_LEFT.search(html) is not None
    for element in list(root.iter()):
        if not isinstance(element.tag, str):
            continue
        if style := element.get("style"):
            element.set("style", style.replace(LINE_BREAK, " "))
        if "data-blocks" in element.attrib:
            element.tag = "div"
        if element.tag == "img":
            element.set("src", _address(element.get("src", "")))
        if element.tag in COMPLETED:
            COMPLETED[element.tag](element)
        if LINE_BREAK in html:
            _break_lines(element)
        if two_way:
            _set_direction(element)
    return root


def _address(name: str) -> str:
    """A picture is named as its file is typed, and spaces, #, ? and \\ mean nothing special."""
    name = name.strip()
    return PICTURE_SCHEME + quote(name, safe="") if name and not name.startswith("data:") else name


def _break_lines(element: Element) -> None:
    children = list(element)
    del element[:]
    element.text = _lines_into(element, element.text)
    for child in children:
        element.append(child)
        child.tail = _lines_into(element, child.tail)


def _lines_into(parent: Element, text: str | None) -> str:
    first, *others = (text or "").split(LINE_BREAK)
    for line in others:
        SubElement(parent, "br").tail = line
    return first


def _lies_in_a_line(element: Element) -> bool:
    return not isinstance(element.tag, str) or _PHRASING.fullmatch(element.tag) is not None


def _set_direction(element: Element) -> None:
    """Do what dir="auto" does in a browser, for every element that holds a paragraph or a list."""
    asked = element.get("dir", "").lower()
    is_paragraph = not _lies_in_a_line(element) and all(map(_lies_in_a_line, element))
    if asked == "auto" or (not asked and (is_paragraph or element.tag in ("ul", "ol"))):
        directions = (unicodedata.bidirectional(letter) for letter in "".join(_texts(element)))
        if next((way for way in directions if way in ("L", "R", "AL")), "L") != "L":
            element.set("dir", "rtl")
