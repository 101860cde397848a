"""Try every reading of a line. Those that mean the same are one; if two are left, the author is asked."""

from collections.abc import Callable
from typing import Any

from printkit.rules.resolve.hints import not_understood
from printkit.rules.resolve.scope import Context, Mention, Reading, Scope, Trial
from printkit.rules.syntax.grammar import Parse, Pattern
from printkit.rules.syntax.lines import Misreading, Mistake
from printkit.rules.syntax.parser import parse
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Node, renumbered
from printkit.rules.tree.values import KIND, ONE, ZERO

# The most runs of patterns' meanings for one line.
MOST_TRIALS = 20_000
# These nodes belong to no line.
_SHARED = {id(each) for each in (KIND, ONE, ZERO, THIS, Context().actor, Context().you)}


class Meanings(Exception):
    """A line has several meanings, and no convention decides between them."""

    def __init__(self, meanings: list[Any]) -> None:
        self.meanings = meanings


class _TooManyTrials(Exception):
    pass


def understand(scope: Scope, part: str, check: Callable[[Any], None] | None = None) -> Any:
    """Return what the scope's line means, and add what it mentions to the scope.

    `check` may raise Mistake to drop a reading. Raises Mistake if none is left, and Meanings if several are.
    """
    line, vocabulary = scope.line, scope.unit.vocabulary
    mistakes: list[Mistake] = []
    readings: list[Reading] = []
    try:
        if ways := parse(line.words, part, vocabulary):
            readings = _Reader(scope.mentions).readings(ways, scope)
    except Misreading:
        pass
    except _TooManyTrials:
        raise line.mistake("These words can be read in too many ways. Split the sentence.") from None
    meanings: dict[object, Reading] = {}
    for reading in readings:
        try:
            if meanings and reading.rank > next(iter(meanings.values())).rank:
                break
            if reading.pending:
                message = "Only one player can be meant here. Start the line with 'for each player'."
                raise line.mistake(message, reading.pending[0].at)
            if check:
                check(reading.meaning)
            meanings.setdefault(renumbered(reading.meaning) if readings[1:] else None, reading)
        except Mistake as mistake:
            mistakes.append(mistake)
    if not meanings:
        raise mistakes[0] if mistakes else not_understood(line, part, vocabulary)
    first, *others = meanings.values()
    if others:
        raise Meanings([each.meaning for each in meanings.values()])
    scope.mentions = first.mentions
    return first.meaning


class _Reader:
    """Each stretch of a line is read once in each scope, however many readings share it."""

    def __init__(self, before: tuple[Mention, ...]) -> None:
        self.before = before
        self.known: dict[object, list[Reading] | Mistake] = {}
        self.trials = 0

    def readings(self, parse: Parse, scope: Scope) -> list[Reading]:
        """Return the different meanings, the lowest rank first. Raises if there is none."""
        # What earlier lines mentioned is mostly the same throughout, and is slow to hash.
        kept = len(self.before) * (scope.mentions[: len(self.before)] == self.before)
        key = parse, scope.context, kept, scope.mentions[kept:], scope.pending
        if (known := self.known.get(key)) is None:
            known = self.known[key] = self._read(parse, scope)
        if isinstance(known, Mistake):
            scope.trial.rank += known.rank
            raise known
        if not known:
            raise Misreading
        return known

    def _read(self, parse: Parse, outer: Scope) -> list[Reading] | Mistake:
        found: list[Reading] = []
        mistakes: list[tuple[int, Mistake]] = []
        words = outer.words_of(parse)
        for pattern, arguments in parse.ways:
            trial: Trial | None = Trial()
            while trial:
                self.trials += 1
                if self.trials > MOST_TRIALS:
                    raise _TooManyTrials
                scope = Scope(
                    outer.unit, outer.line, outer.context, outer.mentions, outer.pending, words, trial, self
                )
                trial.rank = pattern.convention
                try:
                    meaning = _run(pattern, arguments, scope)
                    found.append(Reading(meaning, scope.mentions, scope.pending, trial.rank))
                except Mistake as mistake:
                    mistakes.append((trial.rank, mistake))
                except Misreading:
                    pass
                trial = trial.next()
        if found or not mistakes:
            return _different(found)
        # The reading that came furthest is the likeliest to be what was meant.
        rank, best = min(mistakes, key=lambda each: (each[0], -each[1].word.row, -each[1].word.column))
        best.rank = rank
        return best


def _run(pattern: Pattern, arguments: tuple[Parse | int | None, ...], scope: Scope) -> Any:
    parts = [scope.line.words[each] if isinstance(each, int) else each for each in arguments]
    meaning = pattern.meaning(scope, *(parts if pattern.lazy else map(scope.read, parts)))
    _note_span(meaning, scope)
    return meaning


def _note_span(meaning: object, scope: Scope) -> None:
    """Give the pattern's span to the nodes that it has made."""
    if type(meaning) is tuple:
        for each in meaning:
            _note_span(each, scope)
    elif isinstance(meaning, Node) and not meaning.span.place and id(meaning) not in _SHARED:
        meaning.__dict__["span"] = scope.span
        _note_span(meaning.values(), scope)


def _different(readings: list[Reading]) -> list[Reading]:
    if len(readings) < 2:
        return readings
    different: dict[object, Reading] = {}
    for each in sorted(readings, key=lambda each: each.rank):
        different.setdefault(each[:3], each)
    return list(different.values())
