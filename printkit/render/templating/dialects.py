"""What Google Docs, Obsidian, Typora and Pandoc write, and what people type, put into common Markdown."""

import re
import textwrap
from collections.abc import Callable
from html import escape

from printkit.core.paths import PICTURE_SUFFIXES
from printkit.render.templating.author_notes import ANCHOR, ATTRIBUTES
from printkit.render.templating.cell_markdown import with_signs
from printkit.render.templating.lettered_lists import STEPS, nested_steps
from printkit.render.templating.line_signs import with_line_signs

_Found = re.Match[str]
# Holds a heading's anchor until its links are found.
ANCHOR_TAG = re.compile(r"<\?anchor ([^>]*)\?>")
_PASSED_OVER = (
    r"^[ \t]*(?P<fence>```|~~~)(?s:.*?)(?P=fence)|(?P<ticks>`+)(?:.|\n(?!\n))*?(?P=ticks)"
    r"|<(?P<element>style|code|pre|svg)\b(?s:.*?)</(?P=element)>|<[a-z!][^<>]*>|\\.|\]\([^()\n]*\)|https?://\S+"
)
_FOOTNOTE = r"\[\^(?P<label>[^\s\[\]]+)\]"
_PICTURE = "|".join(map(re.escape, PICTURE_SUFFIXES))


def _heading(found: _Found) -> str:
    name = re.match(r"\{#([^\s}]+)", found["attributes"])
    return found["words"] + (f"<?anchor {escape(name[1])}?>" if name else "")


def _picture(found: _Found) -> str:
    """The height follows the width, which the page may lessen."""
    size = re.search(r'(?:width="?|^)([\d.]+)(in|cm|mm|pt|%)?', found["size"] or "")
    style = f' style="width: {size[1]}{size[2] or "px"}"' if size else ""
    return f'{_NO_BLOCK}<img src="{escape(found["file"].strip("<> "))}" alt=""{style}>'


def _zoomed(found: _Found) -> str:
    return f"{found['tag']}image-resolution: {9600 / int(found['percent']):g}dpi"


def _span(found: _Found) -> str:
    tags = {".underline": "u", ".ul": "u", ".mark": "mark"}
    tag = next((tags[name] for name in found["attributes"][1:-1].split() if name in tags), "")
    return f"<{tag}>{found['words']}</{tag}>" if tag else found["words"]


def _call_out(found: _Found) -> str:
    return f"{found['quote']}**{found['title'].strip().strip('*') or found['sort'].capitalize()}**  "


def _nested(found: _Found) -> str:
    """Markdown nests a list only if it is indented as far as the words of its item."""
    item, below = found["item"], found["below"]
    indent = len(below) - len(below.lstrip())
    lack = len(item) - indent if indent > len(item) - len(item.lstrip()) else 0
    return found[0].removesuffix(below) + textwrap.indent(below, " " * lack)


_UNDERLINE = r"(?:-{3,}|={3,}) *$"
# A tag alone on its line would start a block of HTML, in which Markdown is not read.
_NO_BLOCK = "<span></span>"
# Each form, and what is written for it.
_FORMS: tuple[tuple[str, str | Callable[[_Found], str]], ...] = (
    # As people type
    (STEPS, nested_steps),
    (r"^(?P<indent>[ \t]*)[•●▪■◦○‣\uf0b7\uf0a7][ \t]+", r"\g<indent>- "),
    # Word's second level of bullets, as it is pasted.
    (r"^[ \t]*o\t", "  - "),
    # A numbered row of a table is no item of a list.
    (r"^(?P<number>\d+)(?=[.)]\t.*\S\t+\S)", r"\g<number>\\"),
    # Excel puts quotes round a cell of several lines.
    (r'(?<=\t)"(?P<cell>[^"\t\n]+(?:\n[^"\t\n]+)+)"(?=\t|$)', lambda f: f["cell"].replace("\n", "<br>")),
    # Markdown would make a last row of the sentence below a table.
    (r"^(?P<row>\|.*\|[ \t]*\n)(?=[^\s|<][^|\n]*$(?!\n\|))", r"\g<row>\n"),
    (r"^(?P<item>[ \t]*(?:(?:[-*+]|\d+[.)]) +)?)#(?= of [a-z]| [=:×] )", r"\g<item>&#35;"),
    (r"^(?P<words>##+ [^#\n]* )#$", r"\g<words>&#35;"),
    (r"^#(?=\t.*\t|\t.*\n.*\S\t)", "&#35;"),
    (r"^(?P<item>[ \t]*(?:(?:[-*+]|\d+[.)]) +)?)>(?= ?\d+ ?\||=|\d)", r"\g<item>&gt;"),
    # Neither is an address: [Fire](x2), <Attack:2>.
    (r"(?<!!)\[(?P<words>[^\[\]\n]+)\](?=\((?:[\w+×-]+|[-+$\d.,/:%]+)\))", r"[\g<words>\\]"),
    (r"<(?!(?i:mailto|tel|file):)(?=[A-Za-z]\w+:[^\s<>/\\]*>)", "&lt;"),
    # A line under a sentence parts it from the next. Under a paragraph, only the last line is a heading.
    (
        rf"^(?P<words>.*(?:\.|\S \S+ \S+ \S+ \S+!)[\"”’)*_]* *\n|[^\n{{]{{80,}}\n){_UNDERLINE}",
        r"\g<words>\n---",
    ),
    (rf"^(?P<words>(?:&#00000\d\d;|[×x=]) ?\d+ *\n){_UNDERLINE}", r"\g<words>\n---"),
    (rf"^(?P<words>\w.*\n)(?=\w.*\n{_UNDERLINE})", r"\g<words>\n"),
    (r"^(?P<words>\w.*\n)(?=(?:--?|=) *$)", r"\g<words>\\"),
    (r"^(?P<item> {0,3}\d+[.)] +)\S.*\n(?P<below>(?: +(?:[-*+]|1[.)]) .*\n?)(?: +\S.*\n?)*)", _nested),
    (r"^(?P<item>[ \t]*(?:[-*+]|\d+[.)]) +)(?=[+-] +\d)", r"\g<item>\\"),
    # Google Docs. Its table of contents has the numbers of other pages.
    (rf"^(?P<words>#+ .*?|(?=.*\n(?:==+|--+)$).+?) *(?P<attributes>{ATTRIBUTES})[ #]*$", _heading),
    (r"\t\d+(?=\**\]\(#)", ""),
    # Pandoc
    (r" \[\d+\]\(#[^()\n]*\)(?=\]\(#)", ""),
    (r"^[ \t]*```\{=html\}\n(?P<html>(?s:.*?))```$", r"\g<html>"),
    (r"`(?P<html>[^`\n]*)`\{=html\}", r"\g<html>"),
    (rf'!\[[^\[\]]*\]\((?P<file><[^<>]*>|[^\s()]+)(?:\s+"[^"]*")?\)(?P<size>{ATTRIBUTES})', _picture),
    (rf"\[(?P<words>[^\[\]]*)\](?P<attributes>{ATTRIBUTES})", _span),
    (rf"(?P<link>\]\([^()\n]*\)){ATTRIBUTES}|^{ANCHOR}$", r"\g<link>"),
    (
        r"(?<!\[)\^(?P<raised>[A-Za-z\d]{1,4}|[+-]\w{0,3}|\d[+-]|[a-z][+-]\d)\^(?!\d)",
        r"<sup>\g<raised></sup>",
    ),
    (r"(?<=[A-Za-z])~(?P<lowered>\d{1,3})~", r"<sub>\g<lowered></sub>"),
    (r"(?<=\w)---(?=\w)|(?<=[^\s|>-] )---(?=\s[^\s|-])", "—"),
    (r"(?<=\d)--(?=\d)|(?<=[^\s|>-] )--(?=\s[^\s|>-])", "–"),
    (r"(?<=\w)\\ (?=\w)", "&nbsp;"),
    (r"(?<=[^\s>\\])\n(?=[ \t]*\(?(?:[a-h]|i{1,3}|iv)[.)] +\S)", "  \n"),
    # Obsidian and Typora
    (rf"!\[\[(?P<file>[^\[\]|\n]+(?i:{_PICTURE}))(?:\\?\|(?P<size>[^\[\]\n]*))?\]\]", _picture),
    (r"!\[[^\[\]|\n]*\|(?P<size>\d+)(?:x\d+)?\]\((?P<file>[^()\n]+)\)", _picture),
    (rf"(?P<alt>!\[[^\[\]]*\])\((?P<file>[^()<>\n]* [^()<>\n]*(?i:{_PICTURE}))\)", r"\g<alt>(<\g<file>>)"),
    (r'(?P<tag><img\b[^<>]*[" ;])zoom: *(?P<percent>[1-9]\d{0,3})%', _zoomed),
    (r"(?<!!)\[\[[^\W\d][^\[\]|\n]+?\\?\|(?P<words>[^\[\]\n]+)\]\]", r"\g<words>"),
    (r"(?<!!)\[\[#(?P<name>[^\[\]|\n]+?)\\?\|(?P<words>[^\[\]\n]+)\]\]", r"[\g<words>](<#\g<name>>)"),
    (r"(?<!!)\[\[#(?P<name>[^\[\]|\n]+)\]\]", r"[\g<name>](<#\g<name>>)"),
    (r"^(?P<quote>[ \t]*(?:> ?)+)\[!(?P<sort>[A-Za-z-]+)\][+-]?(?P<title>.*)", _call_out),
    (r"(?<![=\w])==(?P<words>[^\s=>](?:[^=\n]*[^\s=<])?)==(?![=\w])", r"<mark>\g<words></mark>"),
    (r"(?:^| )\^(?=\w*\d)[a-z\d]{6}$", ""),
)


def as_common_mark(text: str, is_plain_text: bool = False) -> str:
    # Tildes that frame a title or draw a line start no code.
    text = re.sub(r"(?m)^~{3,}(?= *[^~\s].*~ *$)", lambda run: "&#0000126;" * len(run[0]), text)
    text = re.sub(r"(?m)^~{5,} *$", "\n---", text)
    text = _in_prose(
        r"(?:^(?![ \t]*(?:```|~~~)).+\n*)+",
        lambda run: with_line_signs(with_signs(run[0], "- \\"), is_plain_text),
        text,
    )
    text = _with_footnotes(text)
    for pattern, written in _FORMS:
        text = _in_prose(pattern, written, text)
    return text


def _in_prose(pattern: str, written: str | Callable[[_Found], str], text: str) -> str:
    """As `re.sub`, but not in code, tags, addresses and escapes."""

    def replaced(found: _Found) -> str:
        if found["form"] is None:
            return found[0]
        return found.expand(written) if isinstance(written, str) else written(found)

    if not re.search(pattern, text, re.MULTILINE):
        return text
    return re.sub(f"(?P<form>{pattern})|{_PASSED_OVER}", replaced, text, flags=re.MULTILINE)


def _with_footnotes(text: str) -> str:
    """Number them as they are used. Each note stays where it was typed, and a lone mark as it was."""
    defined = re.findall(rf"(?m)^{_FOOTNOTE}:", text)
    numbers: dict[str, int] = {}

    def mark(found: _Found) -> str:
        label = found["label"]
        return f"<sup>{numbers.setdefault(label, len(numbers) + 1)}</sup>" if label in defined else found[0]

    def note(found: _Found) -> str:
        return f"\n<sup>{numbers[found['label']]}</sup> " if found["label"] in numbers else f"\n{found[0]}"

    text = _in_prose(rf"(?<=.){_FOOTNOTE}", mark, text)
    return _in_prose(rf"^{_FOOTNOTE}: *", note, text)
