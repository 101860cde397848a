"""The `rich` filter: **bold**, *italic*, line breaks and {icons} in a cell, and nothing else."""

import re
from collections.abc import Callable
from html import unescape

from markupsafe import Markup, escape

from printkit.render.templating.icons import BRACED
from printkit.render.templating.typed_signs import with_signs_spelled

_EMPHASIS = (
    (re.compile(r"(?<!\*)\*\*\*(?=[^\s*])([^*]+?)(?<=\S)\*\*\*", re.DOTALL), r"<b><i>\1</i></b>"),
    (re.compile(r"\*\*(?=[^\s*]|\*\w)(.+?)(?<=\S)\*\*(?!\*)", re.DOTALL), r"<b>\1</b>"),
    # Not inside a word, so that 2*3*4 stays a sum; and round some word, so that */* stays too.
    (re.compile(r"(?<![0-9A-Za-z*])\*(?=[^\s*])(?=[^*]*\w)([^*]+?)(?<=\S)\*(?![0-9A-Za-z*])"), r"<i>\1</i>"),
)
_ICON = re.compile(rf"\{{\{{.*?\}}\}}|({BRACED})")


def rich(text: object, icon_html: Callable[[str], str | None]) -> Markup:
    def icon(match: re.Match[str]) -> str:
        image = icon_html(unescape(match[1][1:-1])) if match[1] else None
        # An asterisk in an icon's name starts no emphasis.
        return image.replace("*", "&#42;") if image else match[0]

    html = _ICON.sub(icon, str(escape(text)).replace("\\*", "&#42;").replace("\\{", "&#123;"))
    if "*" in html:
        html = with_signs_spelled(html, lambda sign: sign.replace("*", "&#42;"))
    for pattern, replacement in _EMPHASIS:
        html = pattern.sub(replacement, html)
    return Markup(html.replace("\n", "<br>"))
