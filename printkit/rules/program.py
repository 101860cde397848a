"""A game's plain rules, compiled: data that can be cached, and run for any box and number of players."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from printkit.core.findings import Finding
from printkit.engine.interface import CardFacts
from printkit.rules.card_words import Cell
from printkit.rules.syntax.words import Stems


class Piece(NamedTuple):
    """Something that play needs besides the cards. A number may be a setting's name; 0 is not known."""

    sort: Literal["dice", "counter", "own counter", "team counter", "card counter"]
    name: str = ""
    number: int | str = 0
    sides: int | str = 0


@dataclass(frozen=True)
class Program:
    source: str
    # For each line of the source, the place in the rules that it comes from.
    places: tuple[str, ...]
    # The rules, branches and options whose use in play is counted: each one's place, and what it is.
    watched: tuple[tuple[str, str], ...]
    # By watched place: what the author must be asked, if play reaches it.
    questions: Mapping[int, Finding]
    # The settings that the rules read.
    settings: frozenset[str]
    # By name: "counter", "note", "role", "flag" or "list".
    kept: Mapping[str, str]
    titles: Mapping[str, str]
    spellings: Mapping[Stems, Cell]
    # By column and cell: the values of each cell that lists several.
    lists: Mapping[str, Mapping[str, tuple[str, ...]]]
    lowest_wins: bool
    is_scored: bool
    # Whether some line has players win outright; and whether the lines only ever have all win or all lose.
    has_wins: bool
    is_together: bool
    pieces: tuple[Piece, ...]
    # What is amiss, though the game can be played.
    findings: tuple[Finding, ...]
    facts: CardFacts
    # The rest only the table's program has. By choice and option: its words.
    options: tuple[tuple[str, ...], ...] = ()
    # By probe: its rank, and why a card that fails it cannot be chosen.
    reasons: tuple[tuple[int, str], ...] = ()
    # The place and the words of each line that the table quotes.
    quotations: tuple[tuple[str, str], ...] = ()
    labels: tuple[tuple[str | int, ...], ...] = ()
    # The names of piles, counters and marks, and the reasons for which a game ends.
    names: tuple[str, ...] = ()
