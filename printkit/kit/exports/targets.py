"""What an export is for, and whether its flags go together."""

from dataclasses import dataclass
from pathlib import Path

from printkit.core.findings import suggest, unusable
from printkit.core.model import Game
from printkit.press.colour.profile import PrintCondition, print_condition
from printkit.press.exports.shops import find_shop
from printkit.press.options import Options

_FORMATS = ("png", "pdf", "tts", "pcio", "zip")


@dataclass(frozen=True)
class Target:
    """With a `condition`, colour is CMYK."""

    to: str
    shop: str | None
    url: str | None
    condition: PrintCondition | None

    @property
    def folder_ending(self) -> str:
        variety = self.shop or ("cmyk" if self.condition else "")
        return f"{self.to}-{variety}" if variety else self.to

    def options(self, game: Game) -> Options:
        if self.to == "zip":
            return Options(paper=["a4", "letter", *game.look.papers])
        is_whole_game = self.condition and not self.shop
        # The guide is of no use to a printer.
        return Options(only=["cards", "rulebook", "box"] if is_whole_game else ["cards"])


def choose_target(
    to: str, shop: str | None, url: str | None, icc: str | Path | None, ink_limit: int | None
) -> Target:
    if to not in _FORMATS:
        raise unusable("bad-export", f"printkit cannot export to '{to}'. {suggest(to, _FORMATS)}", "--to")
    if url is not None and to != "tts":
        raise unusable("bad-export", "This is for Tabletop Simulator. Use it with --to tts.", "--url")
    maker = find_shop(shop)
    if shop is not None and to != maker.takes:
        message = f"{maker.name} takes {maker.takes.upper()} files. Use it with --to {maker.takes}."
        raise unusable("bad-export", message, "--shop")
    ink_limit = maker.ink_limit if ink_limit is None else ink_limit
    is_cmyk = icc is not None or ink_limit is not None
    if is_cmyk and to != "pdf":
        flag = "--ink-limit" if icc is None else "--icc"
        raise unusable("bad-export", "This is for a CMYK PDF. Use it with --to pdf.", flag)
    return Target(to, shop and shop.lower(), url, print_condition(icc, ink_limit) if is_cmyk else None)
