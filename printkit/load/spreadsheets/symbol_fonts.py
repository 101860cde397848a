"""Fonts that draw a letter as a symbol: in Wingdings, ü is a tick."""

import re

SYMBOL_FONT = re.compile(r"symbol|wingdings( \d)?|webdings", re.IGNORECASE)
_WINGDINGS = dict(zip("üûþý¨èçéêàßáâlnu«JL", "✓✗☑☒☐→←↑↓→←↑↓●■◆★☺☹", strict=True))


def as_drawn(text: str, font: str) -> str | None:
    """Return the characters that the font shows, or None if one of them is not known."""
    # Insert > Symbol may store them from U+F020 on.
    letters = [chr(ord(each) - 0xF000) if "\uf020" <= each <= "\uf0ff" else each for each in text]
    known = {"wingdings": _WINGDINGS, "symbol": _symbol()}.get(font.casefold(), {})
    drawn = [each if each.isspace() or each > "\xff" else known.get(each, "") for each in letters]
    return "".join(drawn) if all(drawn) else None


def _symbol() -> dict[str, str]:
    from reportlab.pdfbase.rl_codecs import RL_Codecs

    RL_Codecs.register()
    return {chr(code): bytes([code]).decode("symbol", "ignore") for code in range(33, 255)}
