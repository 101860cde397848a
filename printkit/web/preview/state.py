"""What the page shows, and which of it is older than the last save."""

import json
import re
from dataclasses import dataclass, field, replace

from printkit.core.findings import Finding, errors_in
from printkit.core.sizes import BLEED, SAFE_MARGIN
from printkit.web.preview.background import Stage, TaskResult
from printkit.web.preview.gallery import Gallery
from printkit.web.preview.view import Json, findings_view, rulebook_view
from printkit.web.preview.watching import MOST_FOLDERS

_CARD_LIST = re.compile(r" Seen on [\d,]+ cards: .*(\)| more)\.")
_TOO_MANY_FOLDERS = Finding(
    "note",
    "not-all-watched",
    f"The game's folder holds over {MOST_FOLDERS:,} folders, and saves are noticed only in the nearest. "
    "Give the game a folder of its own.",
)


@dataclass
class State:
    deck: Json
    rulebook: list[Json] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # What kept the last save's cards from being drawn.
    broken: list[Finding] = field(default_factory=list)
    has_good_view: bool = False
    has_source: bool = False
    all_watched: bool = True
    drawings: int = 0
    # By card id: what its effect was taken to mean.
    meanings: dict[str, str] = field(default_factory=dict)
    _outcomes: dict[Stage, TaskResult] = field(default_factory=dict)
    _rulebook_is_old: bool = False

    def show(self, deck: Json, findings: list[Finding], broken: list[Finding]) -> None:
        if not deck["hasRulebook"] or deck["edition"] != self.deck.get("edition"):
            self.rulebook, self._outcomes = [], {}
        self.deck, self.findings, self.broken = deck, findings, broken
        self.has_good_view, self._rulebook_is_old = not broken, False
        # Errors may have been mended. The rest stand until they are renewed, so the list does not flicker.
        self._outcomes = {
            stage: TaskResult(stage, [f for f in outcome.findings if f.severity != "error" and not broken])
            for stage, outcome in self._outcomes.items()
        }

    def hold(self, broken: list[Finding]) -> None:
        """Keep the pictures, but nothing that was said of an earlier save."""
        self.broken, self.findings, self._outcomes = [_of_the_file(finding) for finding in broken], [], {}

    def receive(self, outcome: TaskResult, gallery: Gallery) -> None:
        self._outcomes[outcome.stage] = outcome
        if outcome.stage == "rulebook":
            self._rulebook_is_old = bool(outcome.broken and self.rulebook)
            if outcome.book and not outcome.broken:
                self.rulebook = rulebook_view(outcome.book, gallery)

    def to_json(self, activity: str) -> str:
        later = self._outcomes.values()
        broken = [*self.broken, *(finding for outcome in later for finding in outcome.broken)]
        findings = [*self.findings, *(finding for outcome in later for finding in outcome.findings)]
        if not self.all_watched:
            findings.append(_TOO_MANY_FOLDERS)
        return json.dumps(
            {
                **self.deck,
                "rulebook": self.rulebook,
                "meanings": self.meanings,
                "findings": findings_view(findings, first=[*broken, *_likely_causes(findings)]),
                "broken": findings_view(broken),
                "stale": bool(self.broken) and self.has_good_view,
                "staleRulebook": self._rulebook_is_old,
                "hasSource": self.has_source,
                "activity": activity,
                "drawings": self.drawings,
                "bleed": BLEED,
                "safe": SAFE_MARGIN,
            }
        )


def _likely_causes(findings: list[Finding]) -> list[Finding]:
    """One lost style can make every card overflow."""
    return [f for f in findings if f.code == "style-ignored"] if errors_in(findings) else []


def _of_the_file(finding: Finding) -> Finding:
    """The old cards do not have the fault, and a list of all cards buries its place."""
    return replace(finding, message=_CARD_LIST.sub("", finding.message), cards=())
