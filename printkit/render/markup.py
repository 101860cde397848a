"""Turn a template's output into the elements that are laid out."""

import re
import unicodedata
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

# Stands for a line break in a cell, which HTML would otherwise take for a space.
LINE_BREAK = "\u2028"
PICTURE_SCHEME = "picture:"
_STYLES = re.compile(r"<style\b.*?</style\s*>|<link\b[^>]*>", re.IGNORECASE | re.DOTALL)
_FIXED = re.compile(r"(position\s*:\s*)fixed", re.IGNORECASE)
_INLINE = {"a", "b", "br", "em", "i", "img", "small", "span", "strong", "sub", "sup", "u"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def split_styles(html: str) -> tuple[str, str]:
    """The <style> and <link> elements, and the rest. Left in, one card's styles would reach its neighbours."""
    return unfixed("".join(_STYLES.findall(html))), _STYLES.sub("", html)


def unfixed(css: str) -> str:
    """A fixed box would be repeated on every face that is laid out with its own."""
    return _FIXED.sub(r"\1absolute", css)


def parse(html: str, tag: str) -> Element:
    """Parsed on its own, so that an unclosed tag cannot swallow the next face."""
    import tinyhtml5

    body = tinyhtml5.parse(f"<!DOCTYPE html><body>{html}", namespace_html_elements=False).find("body")
    root = Element(tag)
    if body is not None:
        root.text = body.text
        root.extend(body)
    two_way = _RIGHT_TO_LEFT.search(html) is not None
    for element in list(root.iter()):
        if not isinstance(element.tag, str):
            continue
        if style := element.get("style"):
            element.set("style", unfixed(style.replace(LINE_BREAK, " ")))
        if element.tag == "img":
            _name_picture(element)
        if LINE_BREAK in html:
            _break_lines(element)
        if two_way and element is not root:
            _set_direction(element)
    return root


def _name_picture(image: Element) -> None:
    """A src is a file's name as typed, in which #, ? and % mean nothing special."""
    name = image.get("src", "").strip()
    if name and not name.startswith("data:"):
        image.set("src", PICTURE_SCHEME + quote(name, safe=""))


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


def _set_direction(element: Element) -> None:
    """Do what dir="auto" does in a browser, for every element that holds a paragraph."""
    asked = element.get("dir", "").lower()
    is_paragraph = element.tag not in _INLINE and all(child.tag in _INLINE for child in element)
    if asked == "auto" or (not asked and is_paragraph):
        directions = (unicodedata.bidirectional(letter) for letter in "".join(element.itertext()))
        if next((way for way in directions if way in ("L", "R", "AL")), "L") != "L":
            element.set("dir", "rtl")
