"""What checking and building hand back."""

from dataclasses import dataclass, field
from pathlib import Path

from printkit.core.findings import Finding, errors_in


@dataclass(frozen=True)
class KitFile:
    """`sheets` is the sheets of paper that it needs, and `advice` how to print or use it."""

    name: str
    size: int
    sheets: int = 0
    advice: str = ""
    # The advice in the kit's language, where it is more than a phrase of the catalogue.
    printed_advice: str = field(default="", repr=False)


@dataclass(frozen=True)
class Kit:
    """A folder that was written. `remarks` tell what changed, and which cards to take out."""

    folder: Path
    title: str
    files: tuple[KitFile, ...]
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Report:
    findings: tuple[Finding, ...]
    kits: tuple[Kit, ...] = ()

    @property
    def ok(self) -> bool:
        return not errors_in(self.findings)

    def to_json(self) -> dict[str, object]:
        return {"ok": self.ok, "findings": [finding.to_json() for finding in self.findings]}
