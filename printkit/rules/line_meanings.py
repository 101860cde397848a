"""Match the rows of a game's explicit rules to the lines and cells that they came from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from printkit.core.findings import Finding
from printkit.rules.card_words import CardWords
from printkit.rules.compiler import read_rules
from printkit.rules.english.rules import effect_rows, game_rows, indented
from printkit.rules.english.statements import Row
from printkit.rules.explained import Explained, Meanings
from printkit.rules.findings import NOT_PLAYED, findings_of, mistake_finding
from printkit.rules.remedies import Adviser
from printkit.rules.resolve.game import GameReader
from printkit.rules.syntax.lines import Ambiguity, Line, Source
from printkit.rules.syntax.words import TOKEN
from printkit.rules.tree.game import Effect, GameRules
from printkit.rules.tree.nodes import find
from printkit.rules.tree.values import IsA

_TABLE = "the lines below say what is on the table"
_NO_EFFECT = "nothing by itself"


def read_meanings(sources: Sequence[Source], words: CardWords) -> Meanings:
    """Raises RulesMistakes."""
    tree, reader = read_rules(sources, words)
    rows = _rows_by_place(tree, [line for line in reader.lines if line.source in sources])
    rules = tuple(
        entry
        for source in sources
        for entry in _entries(source, [line for line in reader.lines if line.source == source], rows)
    )
    findings = list(findings_of(tree, reader))
    effects = dict(_effects(tree, reader, findings))
    findings += [each.finding for each in effects.values() if each.finding]
    used = {each.word for each in find(IsA, tree) if not each.is_defined}
    kinds = {word: kinds for word, kinds in tree.kinds.items() if word in used}
    return Meanings(rules, effects, kinds, tuple(dict.fromkeys(findings)))


def _rows_by_place(tree: GameRules, lines: Sequence[Line]) -> dict[str, list[Row]]:
    """Group the rows by the place at which their sentence starts."""
    starts: dict[str, str] = {}
    for line in (each for top in lines for each in top.walk()):
        start = starts.get(line.place, line.place)
        for number in range(line.words[0].row, line.words[-1].row + 1):
            starts[line.source.place(number)] = start
    # The tree does not keep the line that says which score wins.
    winning = [line.place for line in lines if line.stems[-1] == "win" and not line.children]
    rows: dict[str, list[Row]] = defaultdict(list)
    place = ""
    for row in game_rows(tree):
        if row.span.place or row.depth:
            place = starts.get(row.span.place, place)
            rows[place].append(row)
        elif winning:
            rows[winning[-1]].append(row)
    return dict(rows)


def _entries(source: Source, tops: Sequence[Line], rows: Mapping[str, list[Row]]) -> Iterator[Explained]:
    sentences: dict[int, tuple[str, int] | None] = {}
    last_row = 0
    for line, depth, meaning in _meanings(tops, rows, 0, is_margin=True):
        if line.words[0].row > last_row:
            sentences[line.words[0].row] = (meaning, depth) if meaning else None
        last_row = max(last_row, line.words[-1].row)
    sentence = None
    for number, typed in enumerate(re.split(r"\r\n|\r|\n", source.text), 1):
        sentence = sentences.get(number, sentence)
        if sentence and (text := _without_comment(typed)):
            yield Explained(source.place(number), text, *sentence, runs_on=number not in sentences)


def _meanings(
    lines: Sequence[Line], rows: Mapping[str, list[Row]], depth: int, is_margin: bool
) -> Iterator[tuple[Line, int, str]]:
    """Yield each line with its depth and meaning, which is blank if a house rule has replaced it."""
    before = _NO_EFFECT
    for line in lines:
        if is_margin and line.stems == ("table",):
            yield line, depth, _TABLE
            yield from _meanings(line.children, rows, depth + 1, is_margin=True)
        elif is_margin and line.place not in rows:
            yield from ((each, depth, "") for each in line.walk())
        else:
            # A sentence about ties is part of the one before it.
            unsaid = before if {"tie", "tied"} & set(line.stems) else _NO_EFFECT
            before = indented(rows[line.place]).removesuffix(":") if line.place in rows else unsaid
            yield line, depth, before
            yield from _meanings(line.children, rows, depth + 1, is_margin=False)


def _without_comment(typed: str) -> str:
    signs = (found.start() for found in TOKEN.finditer(typed) if found[0] == "#")
    return typed[: next(signs, None) if "#" in typed else None].strip()


def _effects(
    tree: GameRules, reader: GameReader, known: Sequence[Finding]
) -> Iterator[tuple[tuple[str, str], Explained]]:
    read = {rule.kind: rule for rule in tree.rules if isinstance(rule, Effect)}
    words = reader.unit.cards
    adviser = Adviser(reader.sources, words, reader)
    for kind, sentences in words.effects.items():
        (text, place), *unread = ((text, place) for text, place in sentences.items() if text)
        if mistake := reader.effect_mistakes.get(kind):
            own = (each for each in known if each.where == place and mistake.message in each.message)
            finding = next(own, None) or mistake_finding(mistake, adviser)
            finding = finding if isinstance(mistake, Ambiguity) else replace(finding, code=NOT_PLAYED)
            yield (kind, text), Explained(place, text, "", finding=finding)
        else:
            meaning = indented(effect_rows(tree, read[kind])) if kind in read else ""
            yield (kind, text), Explained(place, text, meaning or "do nothing")
        last = list(sentences.values())[-1]
        mixed = next((each for each in known if (each.code, each.where) == ("mixed-effects", last)), None)
        yield from (((kind, text), Explained(place, text, "", finding=mixed)) for text, place in unread)
