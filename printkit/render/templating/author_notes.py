"""What Markdown editors hide from a reader. Neither a rulebook nor its translator gets it."""

import re
from collections.abc import Callable

_FIELD = r"""[^\W\d][\w -]*:"""
_FRONT_MATTER = re.compile(
    rf"\A---\n{_FIELD}.*\n(?:(?:{_FIELD}|[ -] ).*\n|\n(?=\w+:))*(?:---|\.\.\.)[ \t]*$"
    r"|\A\+\+\+\n(?:.*\n)*?\+\+\+$",
    re.MULTILINE,
)
# Markdown has no comments, so people write a link's definition that nothing uses.
_DEFINITION = re.compile(r"""[ \t]*\[(?://|comment|#|_)\]: *(?:#|<>) *(\(.*\)|".*"|'.*')""")
# A reference link's definition prints as typed, and a local path may hold its author's name.
_LOCAL_LINK = re.compile(
    r"^[ \t>]*\[([^\[\]\n]+)\]:\s*<?(?:file:|[a-z]:[\\/]|\\\\\w|(?:~|\.\.?)[\\/]|/[\w.-]+/"
    r"|(?!www\.)[^\s:]+\.(?:pdf|docx?|xlsx?|od[ts]|md|txt)\b).*",
    re.MULTILINE | re.IGNORECASE,
)
# First what is passed over, then Obsidian's, CriticMarkup's and kramdown's comments.
_COMMENT = re.compile(
    r"^[ \t]*(```|~~~).*?\1|`[^`\n]*`|\\%|<!--.*?-->"
    r"|\{%-? *raw\b.*?endraw *-?%\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"
    r"|(?P<note>%%.*?%%|\{>>.*?<<\}|\{::comment\}.*?\{:/\w*\}|(?P<open>(?<!\d)%%|\{>>|\{::comment\}).*)",
    re.DOTALL | re.MULTILINE,
)


def without_notes(source: str, stand_in: Callable[[str], str] = lambda note: "") -> str:
    """`stand_in` gives what takes the place of a note."""
    source = _without_local_links(source)
    source = _FRONT_MATTER.sub(lambda notes: stand_in(notes[0]), _DEFINITION.sub("", source))
    return _COMMENT.sub(lambda found: stand_in(found[0]) if found["note"] else found[0], source)


def _without_local_links(source: str) -> str:
    """Return the text with each such link as its words alone, and every line in its place."""
    for label in map(re.escape, _LOCAL_LINK.findall(source)):
        link = rf"(?<![\w\]])!?\[(?:([^\[\]]+)\]\[{label}|({label})\]\[)\]"
        source = re.sub(link, r"\1\2", source, flags=re.IGNORECASE)
    return _LOCAL_LINK.sub(lambda found: "\n" * found[0].count("\n"), source)


def unclosed_note(source: str) -> tuple[str, int] | None:
    """Return the mark that opens a comment with no end, and its line."""
    found = next((found for found in _COMMENT.finditer(source) if found["open"]), None)
    return found and (found["open"], source.count("\n", 0, found.start()) + 1)
