"""Keys of the whole game that were typed below a heading, where TOML takes them for part of that table."""

import re

from printkit.core.language import known_code
from printkit.core.model import BOX_STYLES, Game
from printkit.core.paths import PICTURE_SUFFIXES
from printkit.core.sizes import CARD_SIZES
from printkit.load.files.game_file import GameFile
from printkit.load.files.section import PLAIN_KEYS

_FILE_OR_ADDRESS = re.compile(r".+\.(txt|py|toml|html?|css|md|[ct]sv|xlsx?|ods|jsonl?|ya?ml)|https?://.+")
_MEASURES = re.compile(r"[\d.]+ ?([x×] ?[\d.]+ ?)?(mm|cm|in)")
_WORDS = {
    "size": tuple(CARD_SIZES),
    "shape": ("circle", "hexagon"),
    "paper": ("a3", "a4", "a5", "letter", "legal", "tabloid"),
    "box_style": BOX_STYLES,
    "extends": ("cloudfin", "fishin"),
}
_NEVER_SETTINGS = ("author", "licence", "license", "encoding", "sheet", "quantity", "accept", "picture_bleed")


def report_misplaced_keys(file: GameFile, base: Game) -> None:
    """[settings] and [icons] take any name, so only the value shows that `size` or `rules` has slipped."""
    for heading in ("settings", "icons"):
        if not isinstance(file.top.values.get(heading), dict):
            continue
        table = file.top.table(heading)
        for key, value in table.values.items():
            is_inherited = heading == "settings" and key in base.manifest().settings
            if key in PLAIN_KEYS and not is_inherited and _suits_the_key(key, value, heading):
                message = (
                    f"'{key}' is a key of the whole game, and does nothing below [{heading}]. "
                    "Move it above the first [heading]."
                )
                table.report(key, "misplaced-key", message)


def _suits_the_key(key: str, value: object, heading: str) -> bool:
    if not isinstance(value, str):
        return isinstance(value, list)
    text = value.strip().casefold()
    if text.endswith(PICTURE_SUFFIXES):
        return heading == "settings" and key in ("front", "back")
    return bool(
        _FILE_OR_ADDRESS.fullmatch(text)
        or key in _NEVER_SETTINGS
        or text.partition(" ")[0] in _WORDS.get(key, ())
        or (key in ("size", "paper") and _MEASURES.match(text))
        or (key == "language" and known_code(text))
    )
