"""Find typing slips in a rulebook, which Markdown would print as typed or drop."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from itertools import pairwise

from printkit.core.findings import Finding, Severity, nearest, shortened, suggest
from printkit.core.paths import LOCAL_PATH, SHARED_LINK
from printkit.render.cards.doubtful_cells import TO_DO
from printkit.render.problems import Defect
from printkit.render.rulebook.blocks import DRAWN, ENCLOSING, PLAIN
from printkit.render.rulebook.lines import line_with, lines_of
from printkit.render.templating import markdown
from printkit.render.templating.author_notes import private_parts, without_notes
from printkit.render.templating.cell_markdown import RULER, count_cells
from printkit.render.templating.line_signs import doubtful_minuses
from printkit.render.templating.slips.gather import lost_braces
from printkit.render.templating.slips.lost_marks import lost_marks
from printkit.render.templating.slips.misspelt import misspellings
from printkit.render.templating.slips.open_tags import JINJA, open_tag
from printkit.render.templating.slips.trace import Line, Trace
from printkit.render.templating.slips.unclosed_tags import unclosed_tag

_BLOCKS = [*(f":: {name}" for name in (*DRAWN, *PLAIN, "rules")), *(f"::: {name}" for name in ENCLOSING)]
_CODE = re.compile(r"(`+|~~~).*?\1|\\.|<[^\s<>]*[:@][^\s<>]*>|\]\(<[^<>\n]*>", re.DOTALL)
_TAG = re.compile(r"</?([A-Za-z][\w-]*)([^<>]*)>")
_ALMOST_MARKDOWN = (
    (re.compile(r"(!\[[^\]\n]*\]\()"), "For a picture, close the bracket."),
    (
        re.compile(r"^(?:<p>)?(\|[^|\n]+\|).*\n\|", re.MULTILINE),
        "For a table, put a line like |---|---| below it.",
    ),
    (re.compile(r"^(?:<p>)?(#{1,4}[^\W\d]\w*)", re.MULTILINE), "For a heading, put a space after the #."),
    (
        re.compile(rf"^(?:<p>)?(: ?(?:{'|'.join((*DRAWN, *PLAIN))}))\b", re.MULTILINE),
        "A block starts with ::.",
    ),
    (re.compile(r"(\*\*[^\W\d]\w*|[^\W\d]\w*\*\*)"), "For bold, put ** on both sides, touching the words."),
    (re.compile(r"(\{[^\W\d][\w-]*+(?![^{}\n]*\}))"), "For an icon, close the brace."),
)
# What other programs write and printkit does not read. Each is looked for in the source too, unescaped.
_FOREIGN: tuple[tuple[Severity, str, str], ...] = (
    ("error", r"!\[\[[^\[\]\n]+\]\]", 'To bring in another file, write {% include "NAME.md" %}.'),
    ("error", r"!\[[^\[\]\n]*\]\[[^\[\]\n]*\]", "Name its file in a line like [name]: map.png."),
    ("warning", r"\[\^[^\s\[\]]+\]", "A footnote needs both a mark, [^1], and a line like [^1]: Its words."),
    ("warning", r"\^\[[^\[\]\n]+\]", "Write a footnote as [^1], with a line like [^1]: Its words."),
    (
        "warning",
        r"(?<![!\[])\[\[[^\W\d][^\[\]\n]+\]\]",
        "Take the brackets out, or type \\[\\[ to keep them.",
    ),
    (
        "warning",
        r"(?<![!\w\]])\[[^\[\]\n]+ [^\[\]\n]+\]\[[\w-]+\]",
        "Give the link a line like [name]: https://…",
    ),
    (
        "warning",
        r"\$\$(?=\n|.*[\\^_=].*\$\$)|\$[^$\n]*\\[a-z]{2,}[^$\n]*\$",
        "Type the formula as plain text.",
    ),
    (
        "warning",
        rf"^: +(?!{'|'.join((*DRAWN, *PLAIN))})\w+",
        "For a definition, put the term in bold, and take the colon out.",
    ),
)
# The ruler of one of Pandoc's tables, whose columns would run together.
_PANDOC_TABLE = re.compile(r"^ *(\+[-=:]{3,}\+[-=:+]*|-{3,}(?: +-{3,})+) *\n *\S", re.MULTILINE)
_DIAGRAM = re.compile(r"\s*(?:```|~~~) *(mermaid|flow|sequence|plantuml|math|dataview(?:js)?)\s*")
# These may head the author's own notes, or a soldier's rules and a history of the game.
_DOUBTFUL_HEADING = re.compile(
    r"(?:<h[1-6]\b[^<>]*>|<p><strong>)"
    r"((?:private|internal|to[ -]?dos?(?: list)?|(?:my|dev|playtest(?:ing)?|personal) notes"
    r"|brainstorm(?:ing|s)?|(?:future |expansion |more )?ideas(?: for [^<>]+)?|[^<>]*\bpitch(?: notes)?"
    r"|(?:cut|old|removed|scrapped|rejected|unused|draft) (?:rules|cards|ideas|versions?)[^<>]*"
    r"|[^<>]+ \((?:removed|cut|old|draft|wip)\)"
    r"|parking lot|backlog|icebox|wish ?list|known (?:issues|problems)|things to (?:try|test|fix)|loose ends"
    r"|scratch ?pad|royalt(?:y|ies) terms|sell sheet|open questions|[^<>]+ [-–—] private"
    r"|(?:art(?:work)?|print(?:ing|er)?|production|manufactur(?:ing|er)|factory|kickstarter)"
    r" (?:budget|quotes?|invoices?)|(?:art(?:work)?|printing|manufacturing) costs"
    r"|(?:notes?|comments|questions) (?:to|for) (?:the |my |our )?(?:artist|designer|developer|printer"
    r"|(?:play)?tester|reviewer|translator)s?):?)</(?:h|strong></p)",
    re.IGNORECASE,
)
_TO_DO_BOX = re.compile(r"(?im)(?<=^> )\[!(?:todo|bug|fixme)\].*")
_HEADING = re.compile(r"^#{1,3} \S", re.MULTILINE)


def html_slips(text: str, html: str, trace: Trace) -> list[Defect]:
    """`text` is the Markdown that the template wrote, and `html` is made from it."""
    if unfinished := open_tag(html, trace.sources):
        return [unfinished]
    bare = _CODE.sub(_blanked, text)
    slips = [*lost_marks(html, trace.sources), *lost_braces(bare, trace), *misspellings(bare, trace)]
    # What is printed as typed, such as <your name>, is no tag.
    bare = _TAG.sub(lambda tag: tag[0] if _is_a_tag(tag, html) else _blanked(tag), bare)
    if not slips and unclosed_tag(bare, trace):
        # The end of a block would be taken for the end of the author's own <div>.
        own = _TAG.sub(lambda tag: tag[0] if trace.line_at(tag.start()) else _blanked(tag), bare)
        if unclosed := unclosed_tag(own, trace):
            slips.append(unclosed._replace(harmless=not _spoils_a_chapter(unclosed, trace.sources)))
    return slips


def _is_a_tag(tag: re.Match[str], html: str) -> bool:
    is_printed = tag[0] not in html and f"&lt;{tag[0][1:-1]}&gt;" in html
    return "/" in tag[0] or (f"<{tag[1]}" in html and not is_printed)


def markdown_slips(html: str, sources: Mapping[str, str], name: str) -> Iterator[Finding]:
    def finding(severity: Severity, message: str, line: Line | None) -> Finding:
        return Finding(severity, "markdown-as-text", message, str(line or name))

    html = re.sub(r"(?s)<!--.*?-->", "", html)
    if stray := markdown.unread_markdown(html):
        message = f"“{stray}” touches the HTML above it, so it prints as typed. Put a blank line between."
        lines = pairwise(lines_of(sources))
        touching = (line for above, line in lines if above.text.strip() and line.text.startswith(stray[:12]))
        yield finding("warning", message, next(touching, None) or line_with(stray[:12], sources))
    prose = re.sub(r"(?s)<(pre|style)\b.*?</\1>", "", html)
    for typed in dict.fromkeys(re.findall(r"^(?:<p>)?(:::? *[\w-]*)", prose, re.MULTILINE)):
        is_named = bool(typed.strip(": "))
        advice = suggest(typed, _BLOCKS) if is_named else "It closes nothing, so take it out."
        message = f"“{typed.strip()}” is no block, so it prints as typed. {advice}"
        line = line_with(typed, sources, at_start=True) if is_named else _spare_end(sources)
        if is_named or not _has_unknown_block(prose):
            yield finding("error" if is_named and nearest(typed, _BLOCKS) else "warning", message, line)
    for pattern, advice in _ALMOST_MARKDOWN:
        if found := pattern.search(re.sub(r"(?s)<code\b.*?</code>", "", prose)):
            message = f"“{found[1]}” prints as typed. {advice}"
            yield finding("warning", message, line_with(found[1], sources))
    words = _words_of(re.sub(r"(?s)<code\b.*?</code>", "", prose))
    for severity, form, advice in _FOREIGN:
        for typed in dict.fromkeys(re.findall(form, words, re.MULTILINE)):
            lines_with = (line for line in lines_of(sources) if typed.strip() in line.text)
            if line := next(lines_with, None):
                yield finding(severity, f"“{shortened(typed.strip(), 30)}” prints as typed. {advice}", line)
                break
    for line in lines_of(sources):
        if (diagram := _DIAGRAM.fullmatch(line.text)) and f'"language-{diagram[1]}"' in html:
            message = f"This {diagram[1]} block prints as code. Save it as a picture, and show that."
            yield finding("error", message, line)
    for path, source in sources.items():
        fences = [line for line in lines_of({path: source}) if line.text.lstrip().startswith(("```", "~~~"))]
        if len(fences) % 2 and _HEADING.search(_after(fences[-1], sources)):
            message = "This ``` is never closed, so all the rest prints as typed. End the code with another."
            yield finding("error", message, fences[-1])
    for number in dict.fromkeys(re.findall(r"<blockquote>\s*<p>([$€£]?\d+)", html)):
        quoted = (line for line in lines_of(sources) if re.match(rf"\s*> +{re.escape(number)}\b", line.text))
        if line := next(quoted, None):
            message = (
                f"“{shortened(line.text.strip(), 30)}” prints as a quotation, without its >. "
                f"For “more than”, type >{number} with no space. For a box, use ::: note."
            )
            yield Finding("warning", "lost-sign", message, str(line))
    for path, source in sources.items():
        for at in doubtful_minuses(source):
            line = Line(path, at + 1, source.split("\n")[at])
            # It may lie in a comment, or in code.
            if re.search(r"(?m)^(?:<p>)?- \S", prose) and line in lines_of(sources):
                message = (
                    f"“{shortened(line.text.strip(), 30)}” and the lines below it print with their -, which "
                    "may be a minus or a bullet. For a minus, take out the space after it. "
                    "For a bullet, type •."
                )
                yield finding("warning", message, line)
    for line in _overfull_rows(sources):
        message = (
            "This row has more cells than the table's first, and the rest are lost. For a plain |, type \\|."
        )
        yield Finding("error", "lost-cells", message, str(line))


def pandoc_tables(text: str, sources: Mapping[str, str], name: str) -> Iterator[Finding]:
    """`text` is the Markdown that the template wrote."""
    if found := _PANDOC_TABLE.search(_CODE.sub(_blanked, re.sub(r"(?s)<!--.*?-->", "", text))):
        message = (
            "This sort of table is not read. Put | between the cells, and |---|---| below the first row. "
            "Pandoc writes that with --to gfm."
        )
        yield Finding("error", "markdown-as-text", message, str(line_with(found[1], sources) or name))


def local_paths(html: str, sources: Mapping[str, str], name: str) -> Iterator[Finding]:
    if found := LOCAL_PATH.search(_words_of(re.sub(r"(?s)<!--.*?-->|<style\b.*?</style>", "", html))):
        message = (
            f"“{shortened(found[0], 40)}” seems to be a place on your computer, and is printed. "
            'Take it out. If it is meant, add accept = ["local-path"] to the game file.'
        )
        yield Finding("warning", "local-path", message, str(line_with(found[0], sources) or name))


def private_notes(sources: Mapping[str, str]) -> Iterator[Finding]:
    for path, source in sources.items():
        for part in private_parts(source):
            first, last = part.lines[0] + 1, part.lines[-1] + 1
            what, remedy = (
                (f"and is left out of everything, down to line {last}", "give it another heading")
                if part.is_section
                else (
                    "and is left out of everything",
                    "put \\ before it" if "//" in part.title else "reword it",
                )
            )
            if part.markers:
                remedy = f"put a space after {part.markers[0]} and each marker below it"
            message = (
                f"“{shortened(part.title, 40)}” is taken for your own notes, {what}. To print it, {remedy}. "
                'If this is right, add accept = ["private-notes"] to the game file.'
            )
            yield Finding("warning", "private-notes", message, str(Line(path, first, "")))


def shared_links(html: str, sources: Mapping[str, str], name: str) -> Iterator[Finding]:
    for link in SHARED_LINK.finditer(re.sub(r"(?s)<!--.*?-->", "", html)):
        address = re.split(r"[\"'<>&]", link[0])[0]
        message = (
            f"Readers can follow “{shortened(address)}” to a shared file. Take it out. "
            'If it is meant, add accept = ["shared-link"] to the game file.'
        )
        yield Finding("warning", "shared-link", message, str(line_with(address, sources) or name))


def reminders(html: str, sources: Mapping[str, str], name: str) -> Iterator[Finding]:
    for title in _DOUBTFUL_HEADING.findall(html):
        # "Todo" is Spanish.
        if title != "Todo" and not TO_DO.search(title):
            message = (
                f"“{title}” may head your own notes, and is printed. To leave the section out, "
                "add (do not print) "
                'to its heading. If it is meant, add accept = ["unfinished-text"] to the game file.'
            )
            line = line_with(f"# {title}", sources) or line_with(title, sources)
            yield Finding("warning", "unfinished-text", message, str(line or name))
    words = _words_of(re.sub(r"(?s)<!--.*?-->|<style\b.*?</style>", "", html))
    call_outs = (each for text in sources.values() for each in _TO_DO_BOX.finditer(without_notes(text)))
    for found in (*TO_DO.finditer(words), *call_outs):
        message = (
            f"“{shortened(found[0], 30)}” seems to be a reminder, and is printed. Put it between <!-- and "
            '-->. If it is meant, add accept = ["unfinished-text"] to the game file.'
        )
        line = line_with(found[0], sources) or line_with(found[0][:5], sources)
        yield Finding("warning", "unfinished-text", message, str(line or name))


def _words_of(html: str) -> str:
    return unescape(_TAG.sub("", html))


def _has_unknown_block(prose: str) -> bool:
    return re.search(r"^(?:<p>)?::: *\w", prose, re.MULTILINE) is not None


def _spare_end(sources: Mapping[str, str]) -> Line | None:
    depth = 0
    for line in lines_of(sources):
        if line.text.lstrip().startswith(":::"):
            depth += 1 if line.text.strip(": \t") else -1
            if depth < 0:
                return line
    return None


def _overfull_rows(sources: Mapping[str, str]) -> Iterator[Line]:
    columns = 0
    for line in lines_of(sources):
        row = JINJA.sub("x", line.text)
        # A loop or a branch decides how many of a line's cells are written.
        is_fixed = "{%" not in line.text and "{#" not in line.text
        if RULER.fullmatch(row):
            columns = count_cells(row)
        elif not row.strip() or row.lstrip().startswith(("::", "#")):
            columns = 0
        elif is_fixed and count_cells(row.rstrip("| \t")) > columns > 0:
            yield line


def _spoils_a_chapter(unclosed: Defect, sources: Mapping[str, str]) -> bool:
    """Whether an element that is left open starts after one heading and runs over another."""
    line = next((line for line in lines_of(sources) if str(line) == unclosed.where), None)
    if not line or unclosed.harmless:
        return False
    rest = _after(line, sources)
    return bool(_HEADING.search(rest) and _HEADING.search(sources[line.path].removesuffix(rest)))


def _after(line: Line, sources: Mapping[str, str]) -> str:
    return "\n".join(sources[line.path].split("\n")[line.number :])


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", " ", found[0])
