"""The `rich` filter: **bold**, *italic*, line breaks and {icons} in a cell, and nothing else."""

import re
from collections.abc import Callable

from markupsafe import Markup, escape

_EMPHASIS = (
    (re.compile(r"(?<!\*)\*\*\*(?=[^\s*])([^*]+?)(?<=\S)\*\*\*", re.DOTALL), r"<b><i>\1</i></b>"),
    (re.compile(r"\*\*(?=[^\s*]|\*\w)(.+?)(?<=\S)\*\*(?!\*)", re.DOTALL), r"<b>\1</b>"),
    # Not inside a word, so that 2*3*4 stays a sum.
    (re.compile(r"(?<![0-9A-Za-z*])\*(?=[^\s*])([^*]+?)(?<=\S)\*(?![0-9A-Za-z*])"), r"<i>\1</i>"),
)
_ICON = re.compile(r"\{\{.*?\}\}|\{([\w+-]+)\}")


def rich(text: object, icon_file: Callable[[str], str | None]) -> Markup:
    def icon(match: re.Match[str]) -> str:
        file = icon_file(match[1]) if match[1] else None
        return f'<img class="icon" data-icon src="{escape(file)}" alt="{match[1]}">' if file else match[0]

    html = str(escape(text)).replace("\\*", "&#42;").replace("\\{", "&#123;")
    for pattern, replacement in _EMPHASIS:
        html = pattern.sub(replacement, html)
    return Markup(_ICON.sub(icon, html).replace("\n", "<br>"))
