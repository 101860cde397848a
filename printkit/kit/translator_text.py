"""Keep from a translator the parts of a template that no reader sees."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from printkit.core.paths import names_a_file
from printkit.render.guide.unprinted import hidden_elements

_TAG = re.compile(r"""<(?P<end>/?)(?P<name>[a-zA-Z][\w-]*)(?:"[^"]*"|'[^']*'|[^<>"'])*>""")
_ATTRIBUTE = re.compile(r"""\s+([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
_STYLE = re.compile(r"<style\b.*?</style>", re.DOTALL | re.IGNORECASE)
# The words of a Markdown picture, and the title after its address or a link's.
_DESCRIPTION = re.compile(r"""(?<=!\[)(?:\\.|[^\[\]\\\n])+(?=\][(\[])|(?<=\S) +"[^"\n]*"(?=\))""")
_CODE = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
_DESCRIBING = ("alt", "title", "aria-label", "data-")


def without_unseen(text: str, styles: Sequence[str] | None) -> str:
    """`styles` are a rulebook's. A card has none, since its other classes may show what a rule hides."""
    text = _STYLE.sub(lambda style: re.sub(r"(?s)/\*(?:(?!\{%).)*?\*/", "", style[0]), text)
    text = _DESCRIPTION.sub(lambda found: "" if _is_a_path(found[0]) else found[0], text)
    text = _TAG.sub(lambda tag: _ATTRIBUTE.sub(_without_path, tag[0]), text)
    if styles is not None:
        styles = [*styles, *(_TAG.sub("", style) for style in _STYLE.findall(text))]
    return _without_hidden_words(text, styles or ())


def _is_a_path(text: str) -> bool:
    return not _CODE.search(text) and names_a_file(text)


def _value(attribute: re.Match[str]) -> str:
    return attribute[2] or attribute[3] or attribute[4] or ""


def _without_path(attribute: re.Match[str]) -> str:
    is_private = attribute[1].lower().startswith(_DESCRIBING) and _is_a_path(_value(attribute))
    return "" if is_private else attribute[0]


def _without_hidden_words(text: str, styles: Sequence[str]) -> str:
    """The tags and the code stay, so that the template works as before."""
    tags = list(_TAG.finditer(text))
    kept, position = "", 0
    for n, tag in enumerate(tags):
        if tag["end"] or tag.start() < position or not _is_hidden(tag, styles):
            continue
        depth = 0
        for other in (each for each in tags[n:] if each["name"].lower() == tag["name"].lower()):
            depth += -1 if other["end"] else 1
            if not depth:
                inside = re.finditer(f"(?s){_CODE.pattern}|{_TAG.pattern}", text[tag.end() : other.start()])
                kept += text[position : tag.end()] + "".join(part[0] for part in inside)
                position = other.start()
                break
    return kept + text[position:]


def _is_hidden(tag: re.Match[str], styles: Sequence[str]) -> bool:
    root = Element("div")
    root.append(Element(tag["name"].lower(), {a[1].lower(): _value(a) for a in _ATTRIBUTE.finditer(tag[0])}))
    # Code in the tag may hide it on some cards only.
    return not _CODE.search(tag[0]) and root[0] in hidden_elements(root, styles)
