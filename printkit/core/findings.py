"""What printkit has to say about a game, and the errors that carry it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    """One problem or remark. The message says what is wrong and what would mend it."""

    severity: Severity
    code: str
    message: str
    where: str = ""
    record: Path | None = None
    cards: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "where": self.where,
            "record": str(self.record) if self.record else None,
            "cards": list(self.cards),
        }

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class PrintkitError(Exception):
    """Work stopped, for the reasons in `findings`."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(str(finding) for finding in errors_in(self.findings))


class InputError(PrintkitError):
    """The input or the call is unusable: exit status 2."""


class CheckFailed(PrintkitError):
    """A check failed, so nothing was written: exit status 1."""


def unusable(code: str, message: str, where: str = "") -> InputError:
    return InputError(Finding("error", code, message, where))


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def nearest(word: str, known: Iterable[str]) -> str:
    """'Did you mean …?', or nothing when none is near."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f"Did you mean '{by_folded[close[0]]}'?" if close else ""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    by_folded = {name.casefold(): name for name in known}
    if hint := nearest(word, by_folded.values()):
        return hint
    if not by_folded:
        return "There are none to choose from."
    return f"Choose from {listing(list(by_folded.values()), most=20, last='or')}."


def listing(items: Sequence[object], most: int = 6, last: str = "and") -> str:
    """'a, b and c', cut short with 'and 12 more'."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def singular(noun: str) -> str:
    """Return "coin" for "coins" and "ruby" for "rubies". A word that may be no plural stays."""
    if noun.endswith("ies") and noun not in ("cookies", "zombies", "pies", "ties", "lies", "pixies"):
        return f"{noun[:-3]}y"
    if found := re.fullmatch(r"(?i)(li|kni|wi)ves|(wol|el|dwar|lea|thie|loa|hal|shel)ves", noun):
        return f"{found[1]}fe" if found[1] else f"{found[2]}f"
    is_plural = noun.endswith("s") and not noun.endswith(("ss", "us", "xes", "hes", "ves"))
    return noun[:-1] if is_plural else noun


def plural(noun: str) -> str:
    """Return "poppies" for "poppy", and "aces of hearts" for "ace of hearts". A plural stays."""
    head, of, rest = noun.partition(" of ")
    if singular(head) != head or head.casefold().endswith(("fish", "sheep", "deer", "dice")):
        return noun
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{of}{rest}"
    if head.endswith(("olf", "elf", "eaf", "arf", "ief")):
        return f"{head[:-1]}ves{of}{rest}"
    return f"{head}{'es' if head.endswith(('s', 'x', 'z', 'ch', 'sh')) else 's'}{of}{rest}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else line[: most - 1] + "…"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
