"""What Markdown editors hide from a reader. Neither a rulebook nor its translator gets it."""

import re
from collections.abc import Callable, Iterable

from printkit.render.templating.private_parts import PrivatePart, find_private_parts

# Pandoc's attributes, as in {#set-up .unnumbered}. Google Docs writes the id too, with any signs in it.
_ATTRIBUTE = r"""(?:\.[A-Za-z][\w-]*|[a-z][\w-]*=(?:"[^"{}\n]*"|[^\s"{}]+))"""
_ID = rf"#[^\s{{}}]*[^\s{{}}#](?:\s+{_ATTRIBUTE})*"
ATTRIBUTES = rf"\{{(?:{_ID}|{_ATTRIBUTE}(?:\s+{_ATTRIBUTE})*)\}}"
# Jinja would take the {# of an anchor for the start of a comment.
ANCHOR = rf"\{{{_ID}(?<!#)\}}"
JINJA_COMMENT = rf"(?!{ANCHOR})\{{#.*?#\}}"
# A link's definition, if it names an address. `[1]: Twice` is more likely meant to be read.
LINK_DEFINITION = re.compile(
    r"^[ \t>]*\[(?!\^)(?P<label>[^\[\]\n]+)\]:[ \t]*\n?[ \t]*"
    r"(?:<[^<>\n]*[:/.#][^<>\n]*>|(?=[a-zA-Z]+:[^\s\d]|tel:|[#/][^\W\d]|\S*\.[a-zA-Z]{2,4}\b)\S+)"
    r"""(?:[ \t]*\n?[ \t]*(?:"[^"\n]*"|'[^'\n]*')|[ \t]+\([^()\n]*\))?[ \t]*$""",
    re.MULTILINE,
)
_FIELD = r"""[^\W\d][\w -]*:"""
_FRONT_MATTER = re.compile(
    rf"\A---\n{_FIELD}.*\n(?:(?:{_FIELD}|[ -] ).*\n|\n(?=\w+:))*(?:---|\.\.\.)[ \t]*$"
    r"|\A\+\+\+\n(?:.*\n)*?\+\+\+$",
    re.MULTILINE,
)
# Markdown has no comments, so people write a link's definition that nothing uses.
_DEFINITION = re.compile(r"""[ \t]*\[(?://|comment|#|_)\]: *(?:#|<>) *(\(.*\)|".*"|'.*')""")
# A local path may hold its author's name, and spaces, with which Markdown would print its definition.
_LOCAL_LINK = re.compile(
    r"^[ \t>]*\[([^\[\]\n]+)\]:\s*<?(?:file:|[a-z]:[\\/]|\\\\\w|(?:~|\.\.?)[\\/]|/[\w.-]+/"
    r"|(?!www\.)[^\s:]+\.(?:pdf|docx?|xlsx?|od[ts]|md|txt)\b).*",
    re.MULTILINE | re.IGNORECASE,
)
# First what is passed over, then Obsidian's, CriticMarkup's, kramdown's and Pandoc's comments.
_COMMENT = re.compile(
    r"^[ \t]*(```|~~~).*?\1|`[^`\n]*`|\\%|<!--.*?-->"
    r"|\{%-? *raw\b.*?endraw *-?%\}|\{%.*?%\}|\{\{.*?\}\}"
    # Comments do not nest, so one that runs over a blank line to the start of another was left open.
    rf"|{ANCHOR}|\{{#(?!(?:(?!#\}}).)*?\n\n(?:(?!#\}}).)*?(?!{ANCHOR})\{{#).*?#\}}"
    r"|(?P<note>%%.*?%%|\{>>.*?<<\}|\{::comment\}.*?\{:/\w*\}"
    r"|\[[^\[\]]*\]\{\.(?:comment-start|deletion)\b[^{}]*\}|(?P<open>(?<!\d)%%|\{>>|\{::comment\}|\{#).*)",
    re.DOTALL | re.MULTILINE,
)


def without_notes(source: str, stand_in: Callable[[str], str] = lambda note: "") -> str:
    """`stand_in` gives what takes the place of a note."""
    source = _without_local_links(without_private_parts(source, stand_in("")))
    source = _FRONT_MATTER.sub(lambda notes: stand_in(notes[0]), _DEFINITION.sub("", source))
    return _COMMENT.sub(lambda found: stand_in(found[0]) if _is_a_note(found) else found[0], source)


def _is_a_note(found: re.Match[str]) -> bool:
    """Markdown would print an HTML comment that starts within a line and holds a blank one."""
    is_inline = found.string[: found.start()].rpartition("\n")[2].strip()
    return bool(found["note"] or (found[0].startswith("<!--") and is_inline and "\n" in found[0]))


def private_parts(source: str) -> list[PrivatePart]:
    def masked(found: re.Match[str]) -> str:
        # Jinja's tags say where a section must end, so each is kept, on one line.
        if re.match(r"\{%(?![-+]? *raw\b)", found[0]):
            return found[0].replace("\n", " ") + "\n" * found[0].count("\n")
        is_read = "\n" not in found[0] and found[0].startswith(("{{", "`"))
        return found[0] if is_read else re.sub(".", " ", found[0])

    hidden = re.sub(r"(?s)<(style|script|pre)\b.*?</\1>", masked, _FRONT_MATTER.sub(masked, source))
    return list(find_private_parts(source, _COMMENT.sub(masked, hidden)))


def without_private_parts(source: str, for_a_line: str = "") -> str:
    """Every other line keeps its number. `for_a_line` stands in where a blank would end a paragraph."""
    lines = source.split("\n")
    for part in private_parts(source):
        for n in part.lines:
            lines[n] = part.kept.get(n, "" if part.is_section else for_a_line)
        for marker in part.markers:
            lines = [re.sub(rf"{re.escape(marker)}(?!\()", "", line) for line in lines]
    return "\n".join(lines)


def _without_local_links(source: str) -> str:
    """Return the text with each such link as its words alone, and every line in its place."""
    pictures = {
        (label or alt).casefold() for alt, label in re.findall(r"!\[([^\[\]]*)\](?:\[([^\[\]]*)\])?", source)
    }
    for label in map(re.escape, _LOCAL_LINK.findall(source)):
        link = rf"(?<![\w\]!])\[(?:([^\[\]]+)\]\[{label}|({label})\]\[)\]"
        source = re.sub(link, r"\1\2", source, flags=re.IGNORECASE)
    return _LOCAL_LINK.sub(
        lambda found: found[0] if found[1].casefold() in pictures else "\n" * found[0].count("\n"), source
    )


def without_unused_links(text: str, sources: Iterable[str]) -> str:
    """Return the text less each definition of a link that none of the `sources` has."""
    used = " ".join(" ".join(LINK_DEFINITION.sub("", source) for source in sources).casefold().split())
    return LINK_DEFINITION.sub(
        lambda found: found[0] if f"[{' '.join(found['label'].casefold().split())}]" in used else "", text
    )


def unclosed_note(source: str) -> tuple[str, int] | None:
    """Return the mark that opens a comment with no end, and its line."""
    found = next((found for found in _COMMENT.finditer(source) if found["open"]), None)
    return found and (found["open"], source.count("\n", 0, found.start()) + 1)
