"""The files in which a new variant's cards and house rules go. As written, they change nothing."""

import csv
import io
from collections.abc import Iterator

from printkit.core.model import Game
from printkit.rules.card_words import EFFECT
from printkit.rules.resolve.outline import PREFIXES
from printkit.rules.sources import rule_sources
from printkit.rules.syntax.lines import Line, Mistake, Source, read_lines

MORE_CARDS, HOUSE_RULES = "more-cards.csv", "house-rules.txt"
_HOW = """\
House rules, which are added to those of {name}. A line that starts with # does nothing.
Below are the game's own rules. To change one, take away the "# " before all of its lines, and edit them.
"instead," replaces the game's lines. Write "also," to follow them, or "first," to go before them.
Then see what your change does: printkit simulate FOLDER --compare"""


def more_cards(base: Game, reads_effects: bool) -> bytes:
    """Only the headers. The mark at the start makes Excel save it as UTF-8."""
    headers = {header.casefold(): header for card in base.manifest().cards for header in card.fields}
    first = ["id", "name", (base.quantity_column or "quantity").casefold(), *[EFFECT] * reads_effects]
    text = io.StringIO()
    csv.writer(text).writerow(headers.get(name, name) for name in dict.fromkeys([*first, *headers]))
    return text.getvalue().encode("utf-8-sig")


def house_rules(base: Game) -> bytes:
    rows = _HOW.format(name=" ".join(base.name.split())).splitlines()
    for source in rule_sources(base):
        rows += ["", *_as_house_rules(source)]
    return "".join(f"# {row}\n" if row.strip() else "\n" for row in rows).encode()


def _as_house_rules(source: Source) -> Iterator[str]:
    try:
        lines = read_lines(source)
    except Mistake:
        lines = []
    rows = source.rows()
    for line in lines:
        own = rows[line.words[0].row - 1 : max(each.words[-1].row for each in line.walk())]
        if _is_about_the_table(line):
            # Switched on, the line about the deck would make this file a whole game.
            yield from (f"# {row.strip()}" for row in own)
        elif line.children and (line.stems[0] not in PREFIXES or line.stems[:2] == ("instead", "of")):
            yield from (f"instead, {own[0].lstrip()}", *own[1:])
        else:
            yield from own
        yield ""


def _is_about_the_table(line: Line) -> bool:
    return line.stems == ("table",) or "holding" in line.stems
