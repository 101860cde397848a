"""Offer a way forward from a mistake: a sentence or a definition, and only one that compiles."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from textwrap import indent

from printkit.rules import suggestions
from printkit.rules.card_words import CardWords
from printkit.rules.resolve.game import GameReader
from printkit.rules.syntax.lines import Ambiguity, Mistake, Remedy, Source

# The search is slow, so after this many mistakes only the quick suggestions are tried.
MOST_SEARCHED = 12
MOST_TRIED = 16
ONLY_ONE = "This is just one of the ways. If you mean another, reword the line"
_ONE_OF, _RESPELT = "Write the one that you mean", "Did you mean"
ANY_SENTENCE = "Reword it. A sentence that can stand here"


class Adviser:
    """For the mistakes of one game."""

    def __init__(self, sources: Sequence[Source], words: CardWords, reader: GameReader) -> None:
        self.sources, self.words, self.vocabulary = sources, words, reader.unit.vocabulary
        # By the line that has been added to the rules.
        self._readers = {"": reader}
        self._searched = 0

    def advice(self, mistake: Mistake) -> str:
        """Return the message, the line with a caret, and what to write."""
        lead, remedies = self.ways_forward(mistake)
        if lead == _RESPELT:
            return mistake.with_caret(f" {lead} '{remedies[0].sentence}'?")
        texts = (each.sentence or each.addition for each in remedies)
        ways = "\n  or\n".join(indent(text, "    ") for text in texts)
        if remedies and lead != _ONE_OF and remedies[0].sentence and remedies[0].addition:
            ways += f"\n  And add this to the rules:\n{indent(remedies[0].addition, '    ')}"
        return mistake.with_caret() + f"\n  {lead}:\n{ways}" * bool(remedies)

    def ways_forward(self, mistake: Mistake) -> tuple[str, list[Remedy]]:
        """Return the remedies, and the words that lead up to them."""
        if isinstance(mistake, Ambiguity) and (meanings := self._sound(mistake, mistake.remedies)):
            return _ONE_OF if meanings[1:] else ONLY_ONE, meanings
        self._searched += 1
        is_thorough = self._searched <= MOST_SEARCHED
        respellings = (
            suggestions.respellings(mistake, self.vocabulary) if "understood" in mistake.message else ()
        )
        if respelt := self._first(mistake, respellings):
            return _RESPELT, respelt
        definitions = suggestions.definitions(mistake, self.vocabulary, self.words) if is_thorough else ()
        for lead, remedies in (
            ("Write, for example", (*mistake.remedies, *suggestions.rewordings(mistake))),
            ("To give it a meaning, add a line like this to the rules", definitions),
            ("This much can be played", suggestions.beginnings(mistake) if is_thorough else ()),
            (ANY_SENTENCE, suggestions.examples(mistake)),
        ):
            for remedy in self._first(mistake, remedies):
                is_added = not remedy.sentence and remedy in mistake.remedies
                return "Add this to the rules" if is_added else lead, [remedy]
        return "", []

    def _first(self, mistake: Mistake, remedies: Iterable[Remedy]) -> list[Remedy]:
        return list(
            islice((each for each in islice(remedies, MOST_TRIED) if self.compiles(mistake, each)), 1)
        )

    def _sound(self, mistake: Mistake, remedies: Iterable[Remedy]) -> list[Remedy]:
        return [each for each in remedies if self.compiles(mistake, each)]

    def compiles(self, mistake: Mistake, remedy: Remedy) -> bool:
        """Return whether the rules, so changed, have no mistake at that place or in what was added."""
        source, rows = _with_sentence(mistake, remedy.sentence)
        if source.is_cell:
            reader = self._reader_with(remedy.addition)
            failure = reader.mistake_in(source) if reader else mistake
            return failure is None or (
                bool(remedy.sentence) and (failure.word.row, failure.word.column) > rows[1]
            )
        sources = _added(
            [source if each is mistake.source else each for each in self.sources], remedy.addition
        )
        reader = GameReader(sources, self.words, with_effects=False)
        reader.read()
        first_added = len(sources[-1].rows()) - remedy.addition.count("\n")
        return not any(
            (each.source.name == source.name and rows[0][0] <= each.word.row <= rows[1][0])
            or (remedy.addition and each.source is sources[-1] and each.word.row >= first_added)
            for each in reader.unit.mistakes
        )

    def _reader_with(self, addition: str) -> GameReader | None:
        if addition not in self._readers:
            self._readers[addition] = GameReader(
                _added(self.sources, addition), self.words, with_effects=False
            )
            self._readers[addition].read()
        reader = self._readers[addition]
        return None if len(reader.unit.mistakes) > len(self._readers[""].unit.mistakes) else reader


def mended(mistake: Mistake, remedy: Remedy) -> str:
    """Return the whole text of the mistake's file, with the remedy taken."""
    return _added([_with_sentence(mistake, remedy.sentence)[0]], remedy.addition)[0].text


def _added(sources: Sequence[Source], addition: str) -> list[Source]:
    last = sources[-1]
    return [*sources[:-1], replace(last, text=f"{last.text}\n{addition}") if addition else last]


def _with_sentence(mistake: Mistake, sentence: str) -> tuple[Source, tuple[tuple[int, int], tuple[int, int]]]:
    """Return the source with the sentence in the place of the refused one, and where that begins and ends."""
    rows, words = mistake.source.rows(), mistake.line.words if mistake.line else ()
    top, bottom = (words[0].row, words[-1].row) if words else (mistake.word.row,) * 2
    margin = len(rows[top - 1]) - len(rows[top - 1].lstrip())
    # A sentence that starts a choice takes the place of the dash too.
    start = (
        words[0].start
        if words and not (sentence.startswith("choose one") and mistake.line and mistake.line.is_bullet)
        else margin
    )
    end = words[-1].end if words else len(rows[bottom - 1])
    # Lines that the sentence governs must go on fitting under it.
    below = max((each.words[-1].row for each in mistake.line.children[:1]), default=0) if mistake.line else 0
    if not sentence:
        return mistake.source, ((top, start), (max(bottom, below), end))
    before = rows[top - 1][:start] + sentence.replace("\n", "\n" + " " * margin)
    new = (before + rows[bottom - 1][end:]).split("\n")
    text, last = "\n".join([*rows[: top - 1], *new, *rows[bottom:]]), top + len(new) - 1
    return replace(mistake.source, text=text), (
        (top, start),
        (last + max(below - bottom, 0), len(before.rpartition("\n")[2])),
    )
