"""Markdown for rulebooks: Jinja runs first, and what it puts in stays text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import unescape
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import unquote

from jinja2.ext import Extension
from markupsafe import Markup, escape

from printkit.core.model import slug
from printkit.render.templating.author_notes import LINK_DEFINITION
from printkit.render.templating.dialects import ANCHOR_TAG, as_common_mark
from printkit.render.templating.icons import BRACED
from printkit.render.templating.lettered_lists import with_markers
from printkit.render.templating.line_signs import bracketed
from printkit.render.templating.typed_signs import with_signs_spelled

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

_PUNCTUATION = re.compile(r"[\\`*_\[\]|~{^]|=(?==)|-(?=-)|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
_ESCAPED = re.compile(r"&(?:amp|lt|gt|#\d\d);")
# What a template put in is spelled as no author would, so that it can be read back inside a code span.
_INSERTED = re.compile(r"&(?:amp;)?#0000(\d{3});")
_INSERTED_BREAK = Markup("<br data-inserted>")
_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*%\}|\{#(?:(?!#\}).)*#\})[ \t]*\n", re.MULTILINE)
# The number of a list's item that a condition or a comment may take out.
_OPTIONAL_ITEM = re.compile(
    r"(?:\{%[-+]?\s*(?:if|elif|else|for)\b(?:(?!%\}).)*%\}|\{#-?|<!--|%%)\s*(\d{1,9})[.)]\s"
)
_TICK_BOX = re.compile(r'<input class="task-list-item-checkbox"[^>]*>')
_BARE_TAG = re.compile(r"<([A-Za-z][\w-]*)[\w -]*>")
_FLAGS = re.compile(r"(?: +(?:hidden|open|reversed|nowrap|noshade|markdown|clear|center|data-[\w-]+))* *")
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
    stray = re.search(
        r"^(?<!<br />\n)(?!# of [a-z]|# [=:×] )(#{1,6}|>) \S.{0,40}",
        re.sub(r"(?s)<(pre|style)\b.*?</\1>", "", html),
        re.MULTILINE,
    )
    return stray[0] if stray else ""


def to_html(text: str, sources: Iterable[str] = (), is_plain_text: bool = False) -> str:
    """`sources` are the templates that wrote the text."""
    from markdown_it import MarkdownIt

    from printkit.render.templating.typed_layout import keep_layout

    class Reader(MarkdownIt):
        """Leaves addresses as typed: whether a file may be read is decided where it is opened."""

        def normalizeLink(self, url: str) -> str:
            return url

        def validateLink(self, url: str) -> bool:
            return True

    # Templates indent their loops, so that is not code.
    reader = Reader("commonmark", {"tasklists": True}).enable(["table", "strikethrough"]).disable("code")
    reader.block.ruler.at("reference", _link_definition, {"alt": ["paragraph", "blockquote"]})
    reader.core.ruler.after("block", "layout", lambda state: keep_layout(state, is_plain_text))
    reader.core.ruler.before("inline", "signs", _keep_signs)
    tokens = reader.parse(as_common_mark(text, is_plain_text))
    _link_headings(tokens)
    _keep_numbers(tokens, {int(number) for source in sources for number in _OPTIONAL_ITEM.findall(source)})
    html = _INSERTED.sub(
        lambda found: f"&#{int(found[1])};", reader.renderer.render(tokens, reader.options, {})
    )
    # The guide has no form fields.
    html = _TICK_BOX.sub(lambda box: "☒" if "checked" in box[0] else "☐", with_markers(html))
    return _placeholders_kept(
        html.replace(_INSERTED_BREAK, "<br>").replace(escape(str(_INSERTED_BREAK)), "<br>")
    )


def _keep_signs(state: "StateCore") -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.content = with_signs_spelled(token.content, lambda sign: f"&#{ord(sign):07};")


def _link_definition(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """Markdown's own rule would hide `[1]: Twice` too, and print an address that touches the line above."""
    from markdown_it.rules_block import reference

    start = state.bMarks[line] + state.tShift[line]
    found = state.src.startswith("[", start) and LINK_DEFINITION.match(
        state.src[start : state.eMarks[min(line + 2, end - 1)]]
    )
    return bool(found) and reference(state, line, end, silent)


def _link_headings(tokens: Sequence["Token"]) -> None:
    """Lead each link to the heading with that anchor or those words, by an id that the guide has not used."""
    headings: dict[str, Token] = {}
    for opening, words in pairwise(tokens):
        if opening.type == "heading_open":
            for name in (*ANCHOR_TAG.findall(words.content), ANCHOR_TAG.sub("", words.content)):
                headings.setdefault(slug(unescape(name), ""), words)
    ids: dict[int, str] = {}
    for link in (child for token in tokens for child in token.children or () if child.type == "link_open"):
        address = unquote(str(link.attrs["href"]))
        if address.startswith("#") and (heading := headings.get(slug(address))):
            link.attrs["href"] = "#" + ids.setdefault(id(heading), f"heading-{len(ids) + 1}")
    for opening, words in pairwise(tokens):
        if id(words) in ids:
            opening.attrs["id"] = ids[id(words)]
        if words.children:
            words.children = [child for child in words.children if not ANCHOR_TAG.fullmatch(child.content)]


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
            for number, item in enumerate(items if token.markup == ")" else (), int(items[0].info)):
                item.attrSet("style", bracketed(item.attrs.get("value", number)))


def _counts_up(numbers: Sequence[int], optional: set[int]) -> bool:
    """Return whether the numbers only mark steps: they repeat, or skip where a step was taken out."""
    if len(set(numbers)) < len(numbers) and max(numbers) < numbers[0] + len(numbers):
        return True
    return all(b in (a, a + 1) or (b > a and a + 1 in optional) for a, b in pairwise(numbers))


def _placeholders_kept(html: str) -> str:
    """`Say <your name>` would pass for a tag, and vanish."""
    opened, closed = (Counter(re.findall(rf"<{mark}([\w-]+)", html.lower())) for mark in ("", "/"))

    def kept(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        # In <a card> and a<b and c>d, the first word is a tag's name only by chance.
        is_phrase = opened[name] > closed[name] and not _FLAGS.fullmatch(tag[0][len(name) + 1 : -1])
        is_tag = not is_phrase and (name in closed or _NEVER_CLOSED.fullmatch(name))
        return tag[0] if is_tag else str(escape(tag[0]))

    return _BARE_TAG.sub(kept, html)
