"""A game's plain rules, compiled: data that can be cached, and run for any box and number of players."""

from collections.abc import Mapping
from dataclasses import dataclass

from printkit.core.findings import Finding
from printkit.rules.card_words import Cell
from printkit.rules.syntax.words import Stems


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
    spellings: Mapping[Stems, Cell]
    # By column and cell: the values of each cell that lists several.
    lists: Mapping[str, Mapping[str, tuple[str, ...]]]
    lowest_wins: bool
    is_scored: bool
    # What is amiss, though the game can be played.
    findings: tuple[Finding, ...]
