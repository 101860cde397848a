"""What a user chooses about a build."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from printkit.core.findings import suggest, unusable
from printkit.press.options import PRINTABLE_MARGIN, Paper, SheetOptions, parse_paper

PARTS = ("cards", "rulebook", "box", "guide")
_USUAL_PAPERS = ("a4", "letter")
_LEAST_MAX_DPI = 72


@dataclass(frozen=True)
class Options:
    """Each field is the `printkit build` flag of that name. Lengths are in mm."""

    paper: Sequence[str] = ()
    only: Sequence[str] = ()
    layout: str = "duplex"
    flip: str = "long"
    back_offset: tuple[float, float] = (0.0, 0.0)
    full_bleed: bool = False
    cut_lines: bool = False
    margin: float = PRINTABLE_MARGIN
    ink_saver: bool = False
    max_dpi: int | None = None
    sleeved: bool = False
    card_thickness: float | None = None
    changed_since: str | Path | None = None
    card: Sequence[str] = ()
    draft: bool = False
    deep: bool = False

    def __post_init__(self) -> None:
        for name in ("paper", "only", "card"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value or ()))
        for part in self.only:
            if part not in PARTS:
                raise unusable("bad-part", f"A kit has no part '{part}'. {suggest(part, PARTS)}", "--only")
        if self.max_dpi is not None and self.max_dpi < _LEAST_MAX_DPI:
            message = f"Give {_LEAST_MAX_DPI} or more; 300 suits most printers."
            raise unusable("bad-dpi", message, "--max-dpi")
        if self.card and self.changed_since:
            raise unusable("bad-call", "Use --card or --changed-since: each chooses what to print.", "--card")
        if (self.card or self.changed_since) and "cards" not in self.parts:
            raise unusable(
                "bad-call", "Choosing cards to print again needs the cards. Add --only cards.", "--only"
            )
        # Read now, so that a slip is refused before any work.
        _ = self.papers, self.sheets

    @cached_property
    def papers(self) -> tuple[Paper, ...]:
        return tuple(dict.fromkeys(map(parse_paper, self.paper or _USUAL_PAPERS)))

    @cached_property
    def sheets(self) -> SheetOptions:
        return SheetOptions(
            self.layout, self.flip, self.back_offset, self.full_bleed, self.cut_lines, self.margin, self.draft
        )

    @property
    def parts(self) -> Sequence[str]:
        return self.only or (("cards",) if self.card else PARTS)
