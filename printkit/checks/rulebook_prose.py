"""Sentences of a written rulebook that the rules contradict."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from printkit.core.findings import Finding, InputError
from printkit.core.model import Game
from printkit.core.paths import shown
from printkit.engine.faults import RulesMistakes
from printkit.rules.prose.book import contradictions
from printkit.rules.prose.text import Passage, sentences_of
from printkit.rules.sources import rule_sources
from printkit.rules.syntax.words import stems

CODE = "rulebook-contradicts"
_HEADING = re.compile(r"\s*(#{1,6}) +(.*)|\s*\*\*([^*]{3,40}?)[.:]?\*\*:?\s*$")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]|\|)\s*")
_COMMENT = re.compile(r"<!--.*?-->|\{#.*?#\}|^```.*?^```", re.DOTALL | re.MULTILINE)
_MARKUP = re.compile(r"\{%.*?%\}|</?\w[^<>]*>|[*_`\\]")


def check_rulebook_prose(
    game: Game, texts: Mapping[str, str], printed: str, written_for: Game
) -> Iterator[Finding]:
    """`texts` are the book's files, by path, and `printed` is its text for this edition."""
    if not game.has_plain_rules or not game.language.is_english or game.accepts(CODE):
        return
    words = _letters(printed)
    passages = [
        passage
        for path, text in texts.items()
        for passage in _passages(shown(Path(path)), text)
        if all(_letters(part) in words for part in passage.sentence.split("…"))
    ]
    try:
        sources = rule_sources(game)
        found = contradictions(game, passages, written_for) if passages or "#>" in str(sources) else []
    except (RulesMistakes, InputError):  # The check of the rules reports those.
        return
    lines = {source.place(n): row.strip() for source in sources for n, row in enumerate(source.rows(), 1)}
    lines |= {card.where: card.cell("effect") for card in game.manifest().cards if card.cell("effect")}
    for each in (each for each in found if not game.accepts(CODE, each.said)):
        said = set(stems(each.passage.paragraph or each.passage.sentence))
        places = sorted(each.rules, key=lambda place: -len(said.intersection(stems(lines.get(place, "")))))
        cited = "".join(
            f"    {at}: {lines[at].partition('#')[0].strip()}\n" for at in places[:3] if at in lines
        )
        message = (
            f"The rulebook says '{each.said}', but the rules say {each.truth}.\n"
            f"    {each.passage.place}: {each.passage.sentence}\n{cited}"
            f'  Correct one of them. If both are meant, add accept = ["{CODE} {each.said}"] to the game file.'
        )
        yield Finding("error", CODE, message, each.passage.place)


def _letters(text: str) -> str:
    return "".join(re.findall(r"[^\W_]", re.sub(r"\{[^{}]*\}", "", text))).casefold()


def _passages(name: str, text: str) -> Iterator[Passage]:
    """A diagram's rows and caption tell of one case, and so does a quotation."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    headings: dict[int, str] = {}
    rows: list[tuple[int, str]] = []
    lead, is_diagram = "", False
    for number, line in enumerate([*text.split("\n"), ""], 1):
        heading, is_block = _HEADING.fullmatch(line), line.lstrip().startswith(("::", ">"))
        if rows and (heading or is_block or not line.strip() or _ITEM.match(line) or "{%" in line):
            whole = " ".join(row for _, row in rows)
            for sentence in filter(None, sentences_of(whole)):
                at = next((n for n, row in rows if sentence[:20] in row), rows[0][0])
                yield Passage(f"{name}:{at}", sentence, f"{lead} {whole}", " ".join(headings.values()))
            # A list is about whatever the line above it is.
            is_item = _ITEM.match(text.split("\n")[rows[0][0] - 1])
            lead, rows = whole if whole.endswith(":") and not is_item else lead * bool(is_item), []
        if heading:
            level, lead = len(heading[1] or "#######"), ""
            headings = {n: words for n, words in headings.items() if 1 < n < level} | {
                level: heading[2] or heading[3]
            }
        is_diagram = bool(re.match(r"\s*::(?!:)", line)) or (is_diagram and bool(line.strip()))
        if not (heading or is_block or is_diagram):
            words = _MARKUP.sub(
                "",
                re.sub(
                    r"\{\{.*?\}\}",
                    "…",
                    line[item.end() :]
                    if (item := _ITEM.match(line)) and line[item.end() - 1] in " |"
                    else line,
                ),
            )
            rows += [
                (
                    number,
                    " ".join(words.replace("|", ": ").split()).strip(": ") if "|" in line else words.strip(),
                )
            ] * bool(words.strip())
