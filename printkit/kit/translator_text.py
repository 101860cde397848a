"""Keep from a translator the parts of a template that no reader sees."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from printkit.core.paths import names_a_file
from printkit.render.guide.unprinted import hidden_elements
from printkit.render.templating.unseen_text import (
    CODE,
    TAG,
    without_dead_branches,
    without_white_words,
    without_words_in,
)

_ATTRIBUTE = re.compile(r"""\s+([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
_STYLE = re.compile(r"<style\b.*?</style>", re.DOTALL | re.IGNORECASE)
# The words of a Markdown picture, and the title after its address or a link's.
_DESCRIPTION = re.compile(r"""(?<=!\[)(?:\\.|[^\[\]\\\n])+(?=\][(\[])|(?<=\S) +"[^"\n]*"(?=\))""")
_DESCRIBING = ("alt", "title", "aria-label", "data-")


def without_unseen(text: str, styles: Sequence[str], is_a_card: bool = False) -> str:
    """`styles` are the texts of its style sheets."""
    text = without_dead_branches(text)
    text = _STYLE.sub(lambda style: re.sub(r"(?s)/\*(?:(?!\{%).)*?\*/", "", style[0]), text)
    text = _DESCRIPTION.sub(lambda found: "" if _is_a_path(found[0]) else found[0], text)
    text = TAG.sub(lambda tag: _ATTRIBUTE.sub(_without_path, tag[0]), text)
    styles = [*styles, *(TAG.sub("", style) for style in _STYLE.findall(text))]
    if not is_a_card:
        text = without_white_words(text, styles)
    return without_words_in(
        text, lambda tag: _is_hidden(tag, () if is_a_card and _is_restyled(tag, styles) else styles)
    )


def _is_restyled(tag: re.Match[str], styles: Sequence[str]) -> bool:
    """On some cards, a second rule for the same class may show what the first hides."""
    names = [
        n for a in _ATTRIBUTE.finditer(tag[0]) if a[1].lower() in ("class", "id") for n in _value(a).split()
    ]
    css = "".join(styles)
    return not names or any(len(re.findall(rf"[.#]{re.escape(name)}(?![\w-])", css)) > 1 for name in names)


def _is_a_path(text: str) -> bool:
    return not CODE.search(text) and names_a_file(text)


def _value(attribute: re.Match[str]) -> str:
    return attribute[2] or attribute[3] or attribute[4] or ""


def _without_path(attribute: re.Match[str]) -> str:
    is_private = attribute[1].lower().startswith(_DESCRIBING) and _is_a_path(_value(attribute))
    return "" if is_private else attribute[0]


def _is_hidden(tag: re.Match[str], styles: Sequence[str]) -> bool:
    root = Element("div")
    root.append(Element(tag["name"].lower(), {a[1].lower(): _value(a) for a in _ATTRIBUTE.finditer(tag[0])}))
    # Code in the tag may hide it on some cards only.
    return not CODE.search(tag[0]) and root[0] in hidden_elements(root, styles)
