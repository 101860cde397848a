"""A rulebook's blocks: `:: name` draws something, and `::: name` … `:::` encloses Markdown."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from html import unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from jinja2 import Environment, TemplateSyntaxError
from jinja2.ext import Extension
from markupsafe import Markup, escape

from printkit.core.findings import suggest
from printkit.core.model import PlayedMove, ShownPile, WorkedExample
from printkit.core.paths import shown
from printkit.render.also_needed import also_needed
from printkit.render.cards.card_pictures import CardPictures
from printkit.render.rulebook.card_list import list_cards
from printkit.render.rulebook.components import list_components
from printkit.render.rulebook.diagram import PAGE_WIDTH, SIZES, Group, Row, draw_gallery, draw_rows
from printkit.render.rulebook.generated import CHANGES, CHAPTERS, Generated
from printkit.render.rulebook.rows import Items, RowReader, example_rows, setup_rows
from printkit.render.templating.author_notes import unclosed_note, without_notes

DRAWN = ("cards", "components", "list", "setup", "example")
PLAIN = {"contents": '<div class="contents print-only"></div>', "page": '<div class="new-page"></div>'}
# Each with its classes.
ENCLOSING = {
    "cover": "cover cover-page",
    "summary": "summary summary-page",
    "note": "note",
    "columns": "columns",
    "beside": "beside",
    "questions": "questions",
    "print-only": "print-only",
}
_MOST_IN_A_ROW = 4
_LINE = re.compile(r"\s*(:::+|::) *([a-z-]*)(?: +(.*?))?\s*")
_TAG = re.compile(r"\{%[-+]? *(\w+)")
_SIZE = re.compile(rf"(?:^| +)({'|'.join(SIZES)}|[1-9]\d? ?mm)$")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class BlockSyntax(Extension):
    """Turns each block into a call on the same line, so that its faults name that line."""

    priority = 50

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if unclosed := unclosed_note(source):
            remedy = "End it with #}" if unclosed[0] == "{#" else "Close it, or put `` round the mark"
            message = f"the comment that {unclosed[0]} starts is never closed. {remedy}"
            raise TemplateSyntaxError(message, unclosed[1], name, filename)
        # Line breaks move into a Jinja comment, so that faults keep their line numbers.
        source = without_notes(source, lambda note: "{# " + "\n" * note.count("\n") + "#}")
        source = _COMMENT.sub(lambda comment: comment[0].replace("::", ""), source)
        lines, in_code, depth = source.split("\n"), False, 0
        for n, line in enumerate(lines):
            in_code ^= line.lstrip().startswith(("```", "~~~"))
            # Typora's table of contents.
            line = ":: contents" if line.strip().upper() == "[TOC]" else line
            if in_code or not (found := _LINE.fullmatch(line)):
                continue
            encloses, word, rest = found[1] != "::", found[2], found[3] or ""
            if encloses and word in ENCLOSING:
                place = quote(f"{shown(Path(filename or ''))}:{n + 1}", errors="replace")
                lines[n] = f"{{% call _blocks.open('{word}', '{place}') %}}{rest}{{% endcall %}}"
                depth += 1
            elif encloses and not word and not rest and depth:
                lines[n], depth = "{{ _blocks.close() }}", depth - 1
            elif not encloses and word == "rules":
                lines[n] = f"{{{{ _blocks.chapter({rest!r}) }}}}"
            elif not encloses and word in PLAIN and not rest:
                lines[n] = f"{{{{ '\\n' | safe }}}}{PLAIN[word]}{{{{ '\\n' | safe }}}}"
            elif not encloses and word in DRAWN:
                example = _SIZE.sub("", rest) if word == "example" else ""
                lines[n] = f"{{% call(example) _blocks.draw('{word}', {example!r}) %}}{{{{ '' }}}}{rest}"
                lines[_last_row(lines, n)] += "{% endcall %}"
        return "\n".join(lines)


def _last_row(lines: list[str], first: int) -> int:
    """Rows run to a blank line, to another block, or to the end of the `if` or `for` around them."""
    depth = 0
    for n in range(first + 1, len(lines)):
        tags = _TAG.findall(lines[n])
        leaves = not depth and tags and tags[0].startswith(("end", "el"))
        if leaves or not lines[n].strip() or lines[n].lstrip().startswith("::"):
            return n - 1
        depth += sum((tag in ("if", "for")) - (tag in ("endif", "endfor")) for tag in tags)
    return len(lines) - 1


def with_contents(html: str) -> str:
    """Fills each `:: contents` with the `##` headings that follow it."""
    before, marker, after = html.partition(PLAIN["contents"])
    entries: list[str] = []

    def named(heading: re.Match[str]) -> str:
        anchor = heading[1] or f"chapter-{len(entries) + 1}"
        entries.append(f'<a href="#{anchor}">{re.sub("</?a[^>]*>", "", heading[2])}</a>')
        return f'<h2 id="{anchor}">{heading[2]}</h2>'

    after = re.sub(r'(?s)<h2(?: id="(heading-\d+)")?>(.*?)</h2>', named, after)
    return before + marker.replace("><", f">{''.join(entries)}<") + after


class OpenBlock(NamedTuple):
    """`room` is the width that it leaves for what it holds."""

    name: str
    place: str
    room: float


class Blocks:
    """`left_out` names the examples that do not hold in this game, and so are not drawn.

    `sandbox` fills the chapters that are written from the rules. `referred` are those that the book has.
    """

    def __init__(
        self,
        generated: Generated,
        pictures: CardPictures,
        examples: Mapping[str, WorkedExample],
        left_out: Collection[str],
        sandbox: Environment,
    ) -> None:
        self._game, self._manifest, self._generated = generated.game, generated.manifest, generated
        self._examples, self._left_out, self._sandbox = examples, left_out, sandbox
        self._items = Items(self._game, self._manifest, pictures)
        self._open: list[OpenBlock] = []
        self.referred: set[str] = set()
        self._has_rings = False

    def chapter(self, name: str) -> Markup:
        if name not in (*CHAPTERS, CHANGES):
            raise ValueError(f"the rules have no chapter '{name}'. {suggest(name, (*CHAPTERS, CHANGES))}")
        if not self._game.has_plain_rules:
            raise ValueError('":: rules" needs plain rules. Name them in the game file: rules = "rules.txt"')
        self.referred.add(name)
        return Markup(f"\n{self._sandbox.from_string(self._generated.source(name)).render()}\n")

    @property
    def unclosed(self) -> OpenBlock | None:
        return self._open[-1] if self._open else None

    @property
    def _room(self) -> float:
        return self._open[-1].room if self._open else PAGE_WIDTH

    def open(self, name: str, quoted_place: str, caller: Callable[[], str]) -> Markup:
        rest, room, inner = str(caller()).strip(), self._room, ""
        if name == "beside":
            terms, card = _sized(rest)
            if not terms:
                raise ValueError("say what the text goes beside, as in ::: beside wild")
            (row,) = RowReader(self._items).read([terms])
            row = [group and group._replace(fan=True) for group in row]
            widths = [item.width for group in row if group for item in group.items]
            width = min(card * (max(1, widths[-1]) + 0.4 * sum(widths[:-1])) + 4.3, room * 0.6)
            inner = f'<div class="aside" style="width: {100 * width / room:.1f}%">'
            inner += f'{draw_rows([row], card, width)}</div><div class="beside-text">'
            room -= width
        elif rest:
            raise ValueError(f"'::: {name}' takes nothing after it. Put '{unescape(rest)}' on the next line")
        self._open.append(OpenBlock(name, unquote(quoted_place), room / 2 - 3 if name == "columns" else room))
        return Markup(f'\n<div class="{ENCLOSING[name]}">{inner}\n\n')

    def close(self) -> Markup:
        name = self._open.pop().name if self._open else ""
        return Markup("\n</div></div>\n\n" if name == "beside" else "\n</div>\n\n" if name else "")

    def draw(self, name: str, example_name: str, caller: Callable[[WorkedExample | None], str]) -> Markup:
        example_name = "setup" if name == "setup" else example_name
        if example_name in self._left_out:
            return Markup()
        example = self._examples.get(example_name)
        if name == "list":
            columns = filter(None, map(str.strip, unescape(caller(None)).split(",")))
            table = list_cards(
                self._manifest, self._generated.say, self._items, [*columns], self._sandbox.filters["rich"]
            )
            return Markup('\n<div class="print-only">{}</div>\n\n').format(table)
        if name == "example" and not example and example_name in self._generated.moves:
            return self._played(self._generated.moves[example_name], _sized(str(caller(None)).strip())[1])
        # A move that no bot happened to make has no example.
        if name == "example" and not example and self._generated.tells(example_name):
            return Markup()
        if name == "example" and not example:
            known = [*self._examples, *self._generated.moves]
            hint = suggest(example_name, known) if known else "Write it in examples.toml"
            raise ValueError(f"there is no example '{example_name}'. {hint}")
        head, *lines = (line.strip() for line in str(caller(example)).split("\n"))
        caption = " ".join(line[1:].strip() for line in lines if line.startswith(">"))
        rows = [line for line in lines if line and not line.startswith(">")]
        drawing = self._drawing(name, *_sized(head), rows, example)
        caption = caption and f'<div class="diagram-caption">\n\n{caption}\n\n</div>'
        return Markup(f'\n<div class="diagram diagram-{name}">{caption}{drawing}</div>\n\n')

    def _played(self, move: PlayedMove, card: float) -> Markup:
        def groups(piles: Sequence[ShownPile]) -> list[Group | None]:
            return [
                Group(
                    escape(self._generated.say(pile.label)),
                    [self._items.named(kind)._replace(ringed=is_ringed) for kind, is_ringed in pile.cards],
                )
                for pile in piles
                if pile.cards
            ]

        before, after = groups(move.before), groups(move.after)
        row = [*before, *[None] * bool(before and after), *after]
        rows: list[Row] = [before, [None], after] if len(row) > _MOST_IN_A_ROW else [row] * bool(row)
        caption = f"**{self._generated.markdown('Example:')}** {self._generated.caption(move)}"
        if row and not self._has_rings:
            caption += f" {self._generated.markdown('(The cards that matter are ringed.)')}"
        self._has_rings |= bool(row)
        drawing = f'<div class="diagram-caption">\n\n{caption}\n\n</div>{draw_rows(rows, card, self._room)}'
        return Markup(f'\n<div class="diagram diagram-example">{drawing}</div>\n\n')

    def _drawing(
        self, name: str, head: str, card: float, rows: list[str], example: WorkedExample | None
    ) -> Markup:
        if name == "components":
            column = unescape(head).removeprefix("by ")
            groups = list_components(self._game, self._manifest, self._items, column, rows)
            more = also_needed(self._game, self._manifest)
            note = Markup('<div class="diagram-caption"><p>{}</p></div>').format(more) if more else ""
            return draw_gallery(groups, card, self._room) + note
        if name != "example" and head:
            rows = [head, *rows]
        if example and not rows:
            rows = (
                setup_rows(example.before, self._game.language)
                if name == "setup"
                else example_rows(example.before, example.after, self._game.language)
            )
        if not rows:
            reason = "no rules deal this game's table, so " if name == "setup" else ""
            raise ValueError(f"{reason}name the cards to show on the next line, as in Your hand: 4 x any")
        positions = example.positions[: 1 if name == "setup" else None] if example else ()
        return draw_rows(RowReader(self._items, positions, name == "setup").read(rows), card, self._room)


def _sized(head: str) -> tuple[str, float]:
    """A block's first line may end in a size."""
    found = _SIZE.search(head)
    size = found[1] if found else "medium"
    return _SIZE.sub("", head), SIZES.get(size) or int(size.removesuffix("mm"))
