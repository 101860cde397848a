"""A game's plain rules, compiled: data that can be cached, and run for any box and number of players."""

from collections.abc import Mapping
from dataclasses import dataclass

from printkit.core.findings import Finding
from printkit.engine.language.card_words import Cell
from printkit.engine.language.syntax.words import Stems

# What a watched place is, if it is a slip to reach it.
OVERPAID = "overpaid"


@dataclass(frozen=True)
class Program:
    source: str
    # For each line of the source, the place in the rules that it comes from.
    places: tuple[str, ...]
    # The rules, branches and options whose use in play is counted: each one's place, and what it is.
    watched: tuple[tuple[str, str], ...]
    # What the rules mention, as (sort, name): "setting", "kind", "column", "pile" and "variable".
    mentioned: frozenset[tuple[str, str]]
    # Where each pile and variable is declared.
    declared: Mapping[str, str]
    spellings: Mapping[Stems, Cell]
    # What is amiss, though the game can be played.
    findings: tuple[Finding, ...]
