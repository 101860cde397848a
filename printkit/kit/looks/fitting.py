"""Turn a look into the layout files of one game."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from itertools import cycle
from typing import Any, NamedTuple

from printkit.core.findings import Finding, listing, suggest, unusable
from printkit.core.model import Game
from printkit.core.paths import TEMPLATES, OutsideFolders, locate
from printkit.core.sizes import CARD_SIZES, Size
from printkit.kit.looks.places import Places, framing_of, match_places, printable_columns
from printkit.kit.toml_writing import as_toml
from printkit.render.layouts.reading import SUFFIX
from printkit.render.plain_card import pictures_in
from printkit.render.templating.icons import BRACED, Icons

LOOKS = ("fantasy", "modern", "science-fiction", "party", "field-guide", "gothic", "comic", "prototype")
SIDES = {side: f"{side}{SUFFIX}" for side in ("front", "back")}
# A text with more letters than this takes some of the room of an emblem, or of a picture.
_WORDY, _VERY_WORDY = 130, 260
_HOW = """# The {side} of each card. "printkit edit" changes it by mouse, and so does any text editor by hand.
# Later layers lie on top. A box is x, y, width and height, in mm from the top left of the card.
# It began as the look "{look}".

"""


class Fitted(NamedTuple):
    """The text of each side's layout, and the columns that neither prints."""

    sides: dict[str, str]
    left_over: list[str]

    def findings(self, look: str, where: str) -> list[Finding]:
        names = listing([f"'{each}'" for each in self.left_over], most=len(self.left_over))
        message = (
            f"The {look} look has no place for {names}. To print one, add a text layer for it, "
            "or choose the prototype look, which prints them all."
        )
        return [Finding("note", "no-place", message, where)] * bool(self.left_over)


def known_look(name: str) -> str:
    look = "-".join(name.casefold().split())
    if look not in LOOKS:
        raise unusable("bad-option", f"There is no look '{name}'. {suggest(name, LOOKS)}", "--look")
    return look


def places_of(game: Game) -> dict[str, list[str]]:
    def shows_pictures(header: str, cell: str) -> bool:
        names = (cell, re.split(r"[\\/]", cell)[-1])
        return any(pictures_in(header, name, lambda each: _is_there(game, each)) for name in names)

    return match_places(game, shows_pictures)


def _is_there(game: Game, name: str) -> bool:
    with suppress(OutsideFolders):
        return locate(name, game.folders) is not None
    return False


def fit_look(look: str, game: Game, places: Places | None = None) -> Fitted:
    fitter = _Fitter(game, places_of(game) if places is None else places)
    sides = {}
    for side in SIDES:
        data = tomllib.loads((TEMPLATES / "looks" / look / f"{side}.toml").read_text("utf-8"))
        sides[side] = _HOW.format(side=side, look=look) + as_toml(fitter.layout(data))
    return Fitted(sides, [each for each in fitter.columns if each not in fitter.used])


class _Fitter:
    def __init__(self, game: Game, places: Places) -> None:
        self.game, self.columns, self.used = game, printable_columns(game), set[str]()
        self.places = {place: list(headers) for place, headers in places.items() if headers}
        texts = [*self.places.get("text", ()), *self.places.get("flavour", ())]
        longest = max(
            (sum(len(card.cell(each)) for each in texts) for card in game.manifest().cards), default=0
        )
        self.has_room = longest <= (_VERY_WORDY if "picture" in self.places else _WORDY)
        self._icons = Icons(game, lambda name: _is_there(game, name), lambda _: None)

    def layout(self, look: Mapping[str, Any]) -> dict[str, Any]:
        """The place "rest" is for all the columns that no earlier layer prints."""
        colours = {name: self._palette(each) for name, each in look.get("colours", {}).items()}
        layers = [fitted for layer in look["layer"] if (fitted := self._layer(layer))]
        return {**({"colours": colours} if colours else {}), "layer": layers}

    def _palette(self, palette: list[str] | str) -> object:
        if isinstance(palette, str):
            return palette
        if own := self.places.get("colour"):
            self.used.update(own)
            return {"column": own[0], "otherwise": palette[0]}
        if not (types := self.places.get("type")):
            return palette[0]
        cells = {
            cell.lower(): cell for card in self.game.manifest().cards if (cell := str(card.cell(types[0])))
        }
        values = dict(zip(cells.values(), cycle(palette), strict=False))
        return {"column": types[0], "values": values, "otherwise": palette[len(values) % len(palette)]}

    def _has(self, place: str) -> bool:
        """A look may also ask for "words" (the text or the flavour), and for "room" for its picture."""
        names = ("text", "flavour") if place == "words" else (place,)
        return self.has_room if place == "room" else any(each in self.places for each in names)

    def _layer(self, given: Mapping[str, Any]) -> dict[str, Any] | None:
        layer = dict(given)
        for place, changes in layer.pop("without", {}).items():
            if not self._has(place):
                if changes is False:
                    return None
                layer |= changes
        for key in ("only_if", "unless", "flavour", "heading"):
            if place := layer.pop(key, None):
                if place in self.places:
                    layer["text" if key == "heading" else key] = self.places[place][0]
                elif key in ("only_if", "heading"):
                    return None
        if (place := layer.pop("column", None)) and not self._show(layer, place):
            return None
        # Looks are drawn for poker cards.
        return layer | stretched(layer, CARD_SIZES["poker"], self.game.look.size)

    def _show(self, layer: dict[str, Any], place: str) -> bool:
        rest = [each for each in self.columns if each not in self.used and [each] != self.places.get("back")]
        columns = rest if place == "rest" else self.places.get(place, [])
        if columns:
            layer["column"] = columns if columns[1:] else columns[0]
            if place == "picture" and framing_of(columns[0]) in self.game.manifest().cards[0].fields:
                layer["framing"] = framing_of(columns[0])
            if place.startswith("figure"):
                layer["name"] = columns[0]
        shown = [*columns, *filter(None, [layer.get("flavour")])]
        self.used.update(shown)
        # Braces that are some other tool's are no icons.
        names = (
            name[1:-1] for each in shown for cell in self.columns.get(each, ()) for name in _braced(cell)
        )
        if layer["kind"] == "text" and not all(map(self._icons.has, names)):
            layer["as_typed"] = True
        return bool(shown) or layer["kind"] == "picture"


def stretched(layer: Mapping[str, Any], old: Size, new: Size) -> dict[str, Any]:
    """Return the keys of a layer that differ on a card of another size."""
    across, down, changed = new.width / old.width, new.height / old.height, dict[str, Any]()
    if "box" in layer:
        changed["box"] = [_tidy(e * by) for e, by in zip(layer["box"], (across, down) * 2, strict=True)]
    if "size" in layer:
        changed["size"] = _tidy(max(min(7, layer["size"]), layer["size"] * min(across, down)))
    return changed


def _braced(cell: str) -> list[str]:
    return re.findall(BRACED, re.sub(r"\{\{.*?\}\}", "", cell))


def _tidy(number: float) -> float:
    return int(near) if (near := round(float(number), 1)).is_integer() else near
