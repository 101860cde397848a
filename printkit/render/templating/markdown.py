"""Markdown for rulebooks: Jinja runs first, and what it puts in stays text."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import unescape
from itertools import pairwise
from typing import TYPE_CHECKING

from jinja2.ext import Extension
from markupsafe import Markup, escape

from printkit.render.templating.icons import BRACED

if TYPE_CHECKING:
    from markdown_it.token import Token

_PUNCTUATION = re.compile(r"[\\`*_\[\]|~{]|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
_ESCAPED = re.compile(r"&(?:amp|lt|gt|#\d\d);")
# What a template put in is spelled as no author would, so that it can be read back inside a code span.
_INSERTED = re.compile(r"&(?:amp;)?#0000(\d{3});")
_INSERTED_BREAK = Markup("<br data-inserted>")
_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*%\}|\{#(?:(?!#\}).)*#\})[ \t]*\n", re.MULTILINE)
# The number of a list's item that a condition or a comment may take out.
_OPTIONAL_ITEM = re.compile(
    r"(?:\{%[-+]?\s*(?:if|elif|else|for)\b(?:(?!%\}).)*%\}|\{#-?|<!--|%%)\s*(\d{1,9})[.)]\s"
)
_BARE_TAG = re.compile(r"<([A-Za-z][\w-]*)[\w -]*>")
# Tags that HTML lets an author leave open, and those that authors leave open anyway.
_NEVER_CLOSED = re.compile(r"br|hr|wbr|p|li|d[dt]|t[dhr]|thead|tbody|tfoot|col|html|head|body|div|center")
# The first alternatives are what is passed over: code, styles, tags and escapes.
_ICON = re.compile(
    r"(`+|~~~).*?\1|<(style|code|pre|svg)\b.*?</\2>|<[a-z!][^<>]*>|\\.|\{\{.*?\}\}|"
    rf"(?P<icon>{BRACED})",
    re.DOTALL,
)


class LoneTags(Extension):
    """A line that holds only a {% tag %} leaves no blank line, which would end a table or a list."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # The line break moves into a comment, so that errors keep their line numbers.
        return _LONE_TAG.sub("\\1{#\n#}", source)


def as_text(value: object) -> object:
    """Entities mean the same in Markdown, in HTML within it and in a link's address."""
    return value if hasattr(value, "__html__") else inert(escape(value)).replace("\n", _INSERTED_BREAK)


def inert(html: Markup) -> Markup:
    def spelled(found: re.Match[str]) -> str:
        return f"&#{ord(unescape(found[0])):07};"

    return Markup(_PUNCTUATION.sub(spelled, _ESCAPED.sub(spelled, html)))


def with_icons(text: str, icon_html: Callable[[str], str | None]) -> str:
    def shown(found: re.Match[str]) -> str:
        image = found["icon"] and icon_html(found["icon"][1:-1])
        return inert(Markup(image)) if image else found[0]

    return _ICON.sub(shown, text)


def unread_markdown(html: str) -> str:
    """The first heading or quote that was read as part of an HTML block, if any."""
    stray = re.search(r"^(#{1,6}|>) \S.{0,40}", re.sub(r"(?s)<(pre|style)\b.*?</\1>", "", html), re.MULTILINE)
    return stray[0] if stray else ""


def to_html(text: str, sources: Iterable[str] = ()) -> str:
    """`sources` are the templates that wrote the text."""
    from markdown_it import MarkdownIt

    class Reader(MarkdownIt):
        """Leaves addresses as typed: whether a file may be read is decided where it is opened."""

        def normalizeLink(self, url: str) -> str:
            return url

        def validateLink(self, url: str) -> bool:
            return True

    # Templates indent their loops, so that is not code; and `[1]: word` would vanish as a link's definition.
    reader = Reader("commonmark").enable(["table", "strikethrough"]).disable(["code", "reference"])
    tokens = reader.parse(_as_meant(text))
    _keep_numbers(tokens, {int(number) for source in sources for number in _OPTIONAL_ITEM.findall(source)})
    html = _INSERTED.sub(
        lambda found: f"&#{int(found[1])};", reader.renderer.render(tokens, reader.options, {})
    )
    return _placeholders_kept(
        html.replace(_INSERTED_BREAK, "<br>").replace(escape(str(_INSERTED_BREAK)), "<br>")
    )


def _keep_numbers(tokens: Sequence["Token"], optional: set[int]) -> None:
    """Markdown would number the items itself, and a list of dice rolls may skip some."""
    lists: dict[int, list[Token]] = {}
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            lists.setdefault(token.level - 1, []).append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop(token.level)
            if not _counts_up([int(item.info) for item in items], optional):
                for item in items:
                    item.attrSet("value", int(item.info))


def _counts_up(numbers: Sequence[int], optional: set[int]) -> bool:
    """Return whether the numbers only mark steps: they repeat, or skip where a step was taken out."""
    if len(set(numbers)) < len(numbers) and max(numbers) < numbers[0] + len(numbers):
        return True
    return all(b in (a, a + 1) or (b > a and a + 1 in optional) for a, b in pairwise(numbers))


def _as_meant(text: str) -> str:
    """Return the text with • as a list's mark, and with the signs of 2*3 and >10 kept as signs."""
    text = re.sub(r"(?m)^([ \t]*)•[ \t]+", r"\1- ", text)
    text = re.sub(r"(?m)^>(?==? ?\d+ ?\||=?\d)", "&gt;", text)
    return re.sub(r"(?<=\d)\*(?=\d)", inert(Markup("*")), text)


def _placeholders_kept(html: str) -> str:
    """`Say <your name>` would pass for a tag, and vanish."""
    closed = set(re.findall(r"</([\w-]+)", html.lower()))

    def kept(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        return tag[0] if name in closed or _NEVER_CLOSED.fullmatch(name) else str(escape(tag[0]))

    return _BARE_TAG.sub(kept, html)
