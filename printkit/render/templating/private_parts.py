"""The sections and lines of a rulebook that its author marks as not for readers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from printkit.core.cells import PRIVATE_NOTE

_NOTES = r"(?:notes?|notas?|notiz(?:en)?|comments?|remarks?|thoughts|ideas|reminders?|stuff|section)"
# Each must be a whole clause: "Do not print double-sided" and "Private goals" are for readers.
_PRIVATE = re.compile(
    r"(?:please )?(?:do not|don.?t|never|not to(?: be)?|not for|not(?= printed))"
    r" (?:print|publish|share|release|publication|distribut)(?:ed|d|ing|e|ion)?"
    r"(?: or \w+)?(?: (?:this|these)(?: \w+)?)?"
    rf"|(?:my )?(?:private|internal|confidential) (?:(?:design|designer.?s?|dev|playtest) )?{_NOTES}"
    rf"|{_NOTES} (?:to|for) (?:(?:my)?self|me)|confidential|internal(?: use)? only|for (?:me|my eyes) only"
    rf"|(?:{_NOTES}|pitch|message|questions) (?:to|for) (?:the |my |our )?"
    r"(?:publisher|editor|illustrator|graphic designer|co-?(?:author|designer)|proofreader|manufacturer)s?"
    r"|(?:for (?:the )?)?(?:publisher|designer)s? only|not for (?:the )?(?:players|readers|public)"
    r"|(?:delete|remove)(?: this)? before (?:print|publish|releas|shar)\w*"
    r"|nicht (?:drucken|veröffentlichen)|(?:private|interne) notiz(?:en)?|ne pas (?:imprimer|publier)"
    r"|notes? (?:privées?|internes?)|n(?:o|ão) (?:imprimir|publicar)|notas? (?:privadas?|internas?)"
    r"|non stampare|note private|niet (?:printen|afdrukken)",
    re.IGNORECASE,
)
# A bare "Private" may be a soldier.
_MARKED = re.compile(
    rf"[(\[](?:priv(?:ate?|ée?s?|ad[oa]s?|at[oi])|intern(?:al|[eoa])?|vertraulich)[)\]]"
    rf"|{_NOTES}\W+(?:private|internal)\W*$|^private\W+{_NOTES}\b"
    r"|(?:\s[-–—|]|[:,])\s+internal\W*$|^internal(?::|\s[-–—])\s",
    re.I,
)
_CLAUSE_END = re.compile(r"[()\[\]:;,.!/|–—]|\s-+\s")
_DECORATION = re.compile(r"\{#[^{}]*\}|<[^<>]*>|[*_#\\=~]|[^\w\s!-~’–—]")
_HEADING = re.compile(r"\s*(?:(?P<marks>#{1,6})(?:\s|(?=[^\W\d]))|<h(?P<level>[1-6])\b)")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-{3,})\s*")
_BOLD = re.compile(r"\s*(\*\*|__)[^*_]+\1:?\s*")
_REMARK = re.compile(r"\s*//+(?: +\S|[^\W\d]+ )")
_CELL_END = re.compile(r"(?<!\\)\|(?![^{}]*\}\})")
# In lines.
_LONGEST_NOTE = 12
_LEAD = re.compile(r"[\s>]*(?:(?:[-+*•]|\d+[.)])\s+)?")
_STRUCTURE = re.compile(
    r"(?P<opens>\{%[-+]? *(?:if|for|macro|call|filter|block|with)\b.*?%\}|\{%[-+]? *set \w+ *-?%\}"
    r"|^\s*:::+ *[a-z].*|<(?:div|section|details)\b[^<>]*>)"
    r"|(?P<closes>\{%[-+]? *end(?!raw)\w+.*?%\}|^\s*:::+\s*$|</(?:div|section|details)>)"
    r"|\{%[-+]? *el(?:se|if)\b"
)
_RUNS_ON = re.compile(r"(?!.*\{%)\s*[^\s#:<]")
_OWN_PAGE = re.compile(r"\s*:::+ *(?:cover|summary)\b")
_DEFINED = re.compile(r"\s*(\[[^\[\]]+\]):")
# Google Docs' plain text ends in its comments, each right after its marker.
_DOCS_COMMENT = re.compile(r"(\[[a-z]{1,2}\])(?![\s(:\[]|$)")
# A title with no # ranks below every heading.
_BOLD_TITLE, _CAPITALS, _PLAIN_TITLE = 7, 8, 9
# The whole pattern would take seconds over a picture that is pasted in as text.
_MAY_BE_A_NOTE = re.compile(r"(?i)(?:private|intern|confidential|not[ea])[a-z]{0,2}[\s:]")


class PrivatePart(NamedTuple):
    """`lines` count from 0. `kept` has what the rest of the file needs from some of them."""

    title: str
    lines: range
    kept: dict[int, str]
    is_section: bool
    # What points to it from the rest of the text.
    markers: tuple[str, ...] = ()


def find_private_parts(source: str, masked: str) -> Iterator[PrivatePart]:
    """`masked` is the source with spaces in place of its comments and fenced code."""
    typed, lines = source.split("\n"), masked.split("\n")
    if comments := _docs_comments(lines):
        yield comments
        lines = ["" if n in comments.lines else line for n, line in enumerate(lines)]
        typed = ["" if n in comments.lines else line for n, line in enumerate(typed)]
    at = 0
    while at < len(lines):
        end = at + 1
        if _REMARK.match(lines[at]):
            yield PrivatePart(lines[at].strip(), range(at, end), {}, False)
        elif _is_labelled(lines[at]):
            end = _paragraph_end(lines, at)
            yield PrivatePart(
                _words(lines[at]), range(at, end), {}, _LEAD.sub("", lines[at], 1) == lines[at].lstrip()
            )
        elif not _opens_notes(lines, at) and (
            part := _private_column(lines, typed, at) or _aside(lines, typed, at)
        ):
            end = part.lines.stop
            yield part
        elif (rank := _rank(lines, at)) and _is_private(title := _words(lines[at]), rank):
            end, kept = _section(lines, at, rank)
            outside = "\n".join((*lines[:at], *lines[end:])).casefold()
            # Editors put every picture's and footnote's definition at the very end.
            for n in range(at, end):
                if (defined := _DEFINED.match(lines[n])) and defined[1].casefold() in outside:
                    kept[n] = typed[n]
            last = max(n for n in range(at, end) if typed[n].strip())
            yield PrivatePart(title, range(at, last + 1), kept, True)
        at = end


def _opens_notes(lines: Sequence[str], at: int) -> bool:
    """As the title "Private notes:", which covers all its section."""
    words = _words(lines[at][:200])
    if not (PRIVATE_NOTE.match(words) and (_HEADING.match(lines[at].strip()) or words.endswith(":"))):
        return False
    return bool(rank := _rank(lines, at)) and _is_private(words, rank)


def _aside(lines: Sequence[str], typed: Sequence[str], at: int) -> PrivatePart | None:
    """A note runs to the end of its brackets, its paragraph, or its cell of a table."""
    if lines[at].lstrip().startswith("|"):
        notes = [note[0] for cell in lines[at].split("|") if (note := PRIVATE_NOTE.search(cell.strip()))]
        rest = "|".join(PRIVATE_NOTE.sub("", cell) if notes else cell for cell in typed[at].split("|"))
        return PrivatePart(notes[0].strip(), range(at, at + 1), {at: rest}, False) if notes else None
    end = _paragraph_end(lines, at)
    start = "\n".join(lines[at : min(end, at + _LONGEST_NOTE)])
    note = _MAY_BE_A_NOTE.search(start) and PRIVATE_NOTE.search(start)
    if not note or note.start() >= len(lines[at]) or _STRUCTURE.search(note[0]):
        return None
    if note[0].endswith((")", "]")) and note[0].lstrip()[0] in "([\\":
        end = at + 1 + note[0].count("\n")
    else:
        note = re.compile("(?s).*").match("\n".join(lines[at:end]), note.start()) or note
    text = "\n".join(typed[at:end])
    rest = text[: note.start()] + text[note.end() :]
    return PrivatePart(" ".join(note[0].split()), range(at, end), {at: rest} if rest.strip() else {}, False)


def _private_column(lines: Sequence[str], typed: Sequence[str], at: int) -> PrivatePart | None:
    """Return the columns of a table whose headers are like "Notes (private)"."""
    if not (
        lines[at].lstrip().startswith("|")
        and re.fullmatch(r"[\s|:-]+-[\s|:-]+", "".join(lines[at + 1 : at + 2]))
    ):
        return None
    headers = [_words(cell) for cell in lines[at].split("|")]
    private = [n for n, each in enumerate(headers) if each and _is_private(each, _PLAIN_TITLE)]
    rows = range(at, next((n for n in range(at, len(lines)) if "|" not in lines[n]), len(lines)))
    kept = {
        n: "|".join(
            PRIVATE_NOTE.sub("", cell)
            for column, cell in enumerate(_CELL_END.split(typed[n]))
            if column not in private
        )
        for n in rows
    }
    return PrivatePart(headers[private[0]], rows, kept, False) if private else None


def _docs_comments(lines: Sequence[str]) -> PrivatePart | None:
    """A comment may have several paragraphs, so only a heading that was added later ends them."""
    found = {n: start[1] for n, line in enumerate(lines) if (start := _DOCS_COMMENT.match(line))}
    # The marker of a comment on a blank or a picture also starts its line.
    for first in sorted(found, key=lambda n: (found[n] != "[a]", -n if found[n] == "[a]" else n)):
        above = "\n".join(lines[:first])
        # A key like "press [x]" has a space before it.
        if re.search(("" if found[first] == "[a]" else r"\S") + re.escape(found[first]), above):
            end = next((n for n in range(first, len(lines)) if re.match(r"#+ ", lines[n])), len(lines))
            last = max(n for n in range(first, end) if lines[n].strip())
            markers = tuple(marker for n, marker in found.items() if first <= n < end)
            return PrivatePart(lines[first].strip(), range(first, last + 1), {}, True, markers)
    return None


def _words(line: str) -> str:
    return " ".join(_DECORATION.sub("", line).split())


def _is_labelled(line: str) -> bool:
    """As "Private note: pay Ann", which covers its own paragraph and no more."""
    label, _, rest = re.sub(r" ?(?::| [-–—]) ", ": ", _words(_LEAD.sub("", line, 1)), count=1).partition(": ")
    is_note = rest and _PRIVATE.fullmatch(label) and re.search(_NOTES, label, re.IGNORECASE)
    is_a_title = _PRIVATE.fullmatch(rest.rstrip(".")) or _HEADING.match(line)
    return bool(is_note) and not (is_a_title or _STRUCTURE.search(line))


def _paragraph_end(lines: Sequence[str], at: int) -> int:
    """In a list, the next item ends it."""
    is_item = _LEAD.sub("", lines[at], 1) != lines[at].lstrip("> \t")
    for n in range(at + 1, len(lines)):
        words = lines[n].lstrip("> \t")
        if not _RUNS_ON.match(words) or (is_item and _LEAD.sub("", words, 1) != words):
            return n
    return len(lines)


def _is_private(title: str, rank: int) -> bool:
    clauses = [clause.strip(" -") for clause in _CLAUSE_END.split(title) if clause.strip(" -")]
    marks = [bool(_PRIVATE.fullmatch(clause)) for clause in clauses]
    if rank < _CAPITALS:
        return any(marks) or bool(_MARKED.search(title))
    # "Page 3: do not print" is advice, and "Hand (private)" a label.
    is_about_notes = re.match(rf"(?:\S+ )?(?:{_NOTES}|budget|costs|pitch)\b", title, re.I)
    if not any(marks):
        return bool(is_about_notes and _MARKED.search(title))
    return all(marks) or bool(is_about_notes) or title.endswith(")")


def _rank(lines: Sequence[str], at: int) -> int:
    """Return the level of a heading, or of a line that is typed as a title. For other lines, 0."""
    line = lines[at].strip()
    if heading := _HEADING.match(line):
        # "#todo" is a tag, and "# of cards" a phrase.
        if not re.match(r"#[a-z]|# of [a-z]", line):
            return int(heading["level"] or len(heading["marks"]))
        return 0
    if not 0 < len(line) < 80 or re.match(r"[-+*•>|]\s|::|\{%|\d+[.)]\s", line) or not _words(line):
        return 0
    if at + 1 < len(lines) and _UNDERLINE.fullmatch(lines[at + 1]) and not line.endswith("."):
        return 1 if "=" in lines[at + 1] else 2
    if at and lines[at - 1].strip() and not lines[at - 1].rstrip().endswith((".", "---", "%}")):
        return 0
    if _BOLD.fullmatch(line):
        return _BOLD_TITLE
    return 0 if line.endswith(".") else _CAPITALS if line.isupper() else _PLAIN_TITLE


def _section(lines: Sequence[str], first: int, rank: int) -> tuple[int, dict[int, str]]:
    """Return where it ends, and the tags in it that open something that goes on after it."""
    opened: list[tuple[int, str]] = []
    end = first + 1
    while end < len(lines) and not _OWN_PAGE.match(lines[end]):
        # Any short line of the notes would pass for a plain title.
        if 0 < _rank(lines, end) <= min(rank, _CAPITALS) or _leaves(lines[end], end, opened):
            break
        end += 1
    return end, {n: "".join(tag for line, tag in opened if line == n) for n, _ in opened}


def _leaves(line: str, number: int, opened: list[tuple[int, str]]) -> bool:
    """Return whether the line ends a block that was open before the section, and update `opened`."""
    for tag in _STRUCTURE.finditer(line):
        if tag["opens"]:
            opened.append((number, tag[0]))
        elif not opened:
            return True
        elif tag["closes"]:
            opened.pop()
    return False
