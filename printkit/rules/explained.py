"""What a game's lines were taken to mean: data that can be cached."""

from collections.abc import Mapping
from dataclasses import dataclass

from printkit.core.findings import Finding


@dataclass(frozen=True)
class Explained:
    """A line of the rules, or the `effect` cell of a `card`. One with a `finding` has no meaning."""

    where: str
    text: str
    meaning: str
    # How many lines it stands under.
    depth: int = 0
    # Whether it is the rest of the sentence on the line before, whose meaning it shares.
    runs_on: bool = False
    card: str = ""
    finding: Finding | None = None

    def to_json(self) -> dict[str, object]:
        entry: dict[str, object] = {"where": self.where, "text": self.text, "meaning": self.meaning}
        return entry | ({"finding": self.finding.to_json()} if self.finding else {})


@dataclass(frozen=True)
class Meanings:
    rules: tuple[Explained, ...]
    # By kind of card, and the text of its cell.
    effects: Mapping[tuple[str, str], Explained]
    # By word of the card list that the rules use: the kinds that it means.
    kinds: Mapping[str, tuple[str, ...]]
    findings: tuple[Finding, ...]
