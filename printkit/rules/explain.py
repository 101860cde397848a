"""Each rule line and `effect` cell of a game, beside what it was taken to mean."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from printkit.core.findings import CheckFailed, Finding, InputError, errors_in, unusable
from printkit.core.model import Card, Game, kind_names
from printkit.core.paths import shown
from printkit.engine.faults import RulesMistakes
from printkit.rules.card_words import EFFECT, card_words
from printkit.rules.explained import Explained, Meanings
from printkit.rules.sources import cached, rule_sources
from printkit.runtime.gc_pause import collector_paused

_NOT_IN_PLAY = "nothing: no such card is in play"


@dataclass(frozen=True)
class Explanation:
    rules: tuple[Explained, ...]
    cells: tuple[Explained, ...]
    # By word of the card list that the rules use: the names of the cards that it takes in.
    words: Mapping[str, tuple[str, ...]]
    findings: tuple[Finding, ...]

    @property
    def lines(self) -> tuple[Explained, ...]:
        return self.rules + self.cells

    @property
    def ok(self) -> bool:
        return not errors_in(self.findings)

    def to_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "lines": [each.to_json() for each in self.lines],
            "words": {word: list(cards) for word, cards in self.words.items()},
            "findings": [each.to_json() for each in self.findings],
        }


def explain(game: Game) -> Explanation:
    """Raises InputError if the game is unusable or has no plain rules, and CheckFailed for their mistakes."""
    if errors := errors_in(game.findings):
        raise InputError(*errors)
    if game.rules is None:
        message = (
            f'{game.name} has no rules to explain. Name a rules file in its game file: rules = "rules.txt".'
        )
        raise unusable("no-rules", message)
    if not game.has_plain_rules:
        message = (
            f"The rules of {game.name} are in Python, and only rules in plain words can be explained. "
            "To see what they do, run printkit demo."
        )
        raise unusable("python-rules", message, shown(game.rules))
    return explanation_of(game)


def explanation_of(game: Game) -> Explanation:
    """Explain plain rules, whatever else is amiss in the game's files. Raises CheckFailed."""
    meanings = _meanings_of(game)
    cards = [card for edition in game.editions.values() for card in edition.cards]
    names = kind_names(cards)
    words = {
        word: tuple(dict.fromkeys(names[kind] for kind in kinds if kind in names))
        for word, kinds in meanings.kinds.items()
    }
    findings = {each: _as_accepted(each, game) for each in meanings.findings}
    cells = (replace(e, finding=e.finding and findings[e.finding]) for e in _cells(cards, meanings))
    return Explanation(meanings.rules, tuple(cells), words, tuple(findings.values()))


def _meanings_of(game: Game) -> Meanings:
    sources, words = rule_sources(game), card_words(game)

    def read() -> Meanings:
        with collector_paused(lasting=True):
            from printkit.rules.line_meanings import read_meanings

            return read_meanings(sources, words)

    try:
        return cached("meanings", sources, words, read)
    except RulesMistakes as mistakes:
        raise CheckFailed(*mistakes.findings) from None


def _as_accepted(finding: Finding, game: Game) -> Finding:
    return replace(finding, severity="note") if game.accepts(finding.code) else finding


def _cells(cards: list[Card], meanings: Meanings) -> Iterator[Explained]:
    rows = {(card.where or card.id, card.kind): card for card in cards if card.cell(EFFECT)}
    files = list(dict.fromkeys(card.where.rpartition(":")[0] for card in cards))

    def position(card: Card) -> tuple[int, int]:
        file, _, row = card.where.rpartition(":")
        return files.index(file), int(row) if row.isdecimal() else 0

    for card in sorted(rows.values(), key=position):
        text = card.cell(EFFECT)
        read = meanings.effects.get((card.kind, text), Explained("", text, _NOT_IN_PLAY))
        yield replace(read, where=card.where or card.id, card=card.label)
