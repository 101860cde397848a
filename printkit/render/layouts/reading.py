"""Read a layout file, and refuse any key or value that would not be drawn."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from printkit.core.encoding import read_text
from printkit.core.findings import Finding, InputError, errors_in, listing, suggest
from printkit.core.paths import shown
from printkit.load.files.section import Section, as_number
from printkit.load.files.toml_text import parse_toml
from printkit.render.layouts.colours import SHADE, colour
from printkit.render.layouts.outlines import SHAPES

SUFFIX = ".layout.toml"
MOST_LAYERS = 200
Layer = Mapping[str, Any]
_OF_ALL = ("kind", "name", "box", "turn", "opacity", "only_if", "unless", "ornament")
_OF_A_FRAME = ("shape", "corners", "outline", "outline_width")
KEYS = {
    "shape": (*_OF_ALL, *_OF_A_FRAME, "fill", "fill_to", "angle"),
    "picture": (*_OF_ALL, *_OF_A_FRAME, "file", "column", "fit", "framing", "colour"),
    "icon": (*_OF_ALL, "file", "column", "colour", "repeat", "align"),
    "text": (
        *(
            *_OF_ALL,
            "text",
            "column",
            "labels",
            "flavour",
            "as_typed",
            "font",
            "size",
            "smallest",
            "bold",
            "italic",
        ),
        *("capitals", "spacing", "leading", "colour", "outline", "outline_width", "align", "vertical"),
    ),
}
_CHOICES = {
    "shape": SHAPES,
    "fit": ("cover", "contain"),
    "align": ("left", "centre", "right", "justify"),
    "vertical": ("top", "middle", "bottom"),
}
_SPELLINGS = {
    "center": "centre",
    "color": "colour",
    "colors": "colours",
    "flavor": "flavour",
    "circle": "ellipse",
}
_RANGES = {
    **dict.fromkeys(("turn", "angle"), (-360, 360)),
    **dict.fromkeys(("corners", "outline_width"), (0, 500)),
    **dict.fromkeys(("size", "smallest"), (1, 500)),
    "opacity": (0, 1),
    "spacing": (-1, 5),
    "leading": (0.5, 5),
}
_SWITCHES = ("ornament", "labels", "as_typed", "bold", "italic", "capitals")
_COLOURS = ("fill", "fill_to", "outline", "colour")
_FARTHEST = 5_000


class Layout(NamedTuple):
    """`lines` has the line on which each layer starts."""

    colours: Mapping[str, Any]
    layers: tuple[Layer, ...]
    lines: tuple[int, ...] = ()


def is_layout(name: str | Path) -> bool:
    return str(name).casefold().endswith(".toml")


def read_layout(path: Path, text: str | None = None) -> Layout:
    """`text` stands in for the file's. Raises InputError."""
    findings: list[Finding] = []
    top = _respelled(parse_toml(read_text(path) if text is None else text, shown(path), findings))
    top.allow_only(("layer", "colours"))
    named, entries = top.table("colours"), [_respelled(each) for each in top.tables("layer")]
    for name in named.values:
        _check_choice_by_cell(named, name, lambda value: _colour_fault(value, ()))
    if len(entries) > MOST_LAYERS:
        top.report(None, "over-limit", f"A layout may have {MOST_LAYERS} layers. Join some in a picture.")
    layers = tuple(_layer(entry, named.values) for entry in entries[:MOST_LAYERS])
    if errors := errors_in(findings):
        raise InputError(*errors)
    return Layout(named.values, layers, tuple(entry.lines.get(entry.path, 1) for entry in entries))


def _respelled(section: Section) -> Section:
    values = {_SPELLINGS.get(key, key): value for key, value in section.values.items()}
    return Section(values, section.file, section.findings, section.lines, section.path)


def _layer(entry: Section, colours: Collection[str]) -> Layer:
    kind, layer = str(entry.values.get("kind", "")).strip().casefold(), dict(entry.values)
    if kind not in KEYS:
        lead = (
            f"There is no kind of layer '{kind}'." if kind else 'Say what this layer is, like kind = "text".'
        )
        entry.report("kind", "bad-layout", f"{lead} {suggest(kind, KEYS)}")
        return {}
    layer["kind"] = kind
    for key, value in entry.values.items():
        if key not in KEYS[kind]:
            entry.report(
                key, "unknown-key", f"A layer of this kind has no '{key}'. {suggest(key, KEYS[kind])}"
            )
        elif key in _CHOICES:
            word = str(value).strip().casefold()
            layer[key] = _SPELLINGS.get(word, word)
            if layer[key] not in _CHOICES[key]:
                entry.wrong_type(key, listing([f'"{e}"' for e in _CHOICES[key]], most=20, last="or"))
        elif key in _COLOURS:
            _check_choice_by_cell(entry, key, lambda each: _colour_fault(each, colours))
        else:
            _check_plain(entry, key, kind)
    sources = [key for key in ("text", "file", "column") if key in layer]
    # A picture may wait for its first file.
    if sources[1:] or not (sources or kind in ("shape", "picture") or layer.get("flavour")):
        own = "text" if kind == "text" else "file"
        entry.report(None, "bad-layout", f"Say what this layer shows: give either 'column' or '{own}'.")
    return layer


def _check_plain(entry: Section, key: str, kind: str) -> None:
    value = entry.values[key]
    if key in _RANGES:
        (least, most), number = _RANGES[key], as_number(value)
        if number is None or not least <= number <= most:
            entry.wrong_type(key, f"a number from {least} to {most}, without quotes")
    elif key in _SWITCHES:
        if not isinstance(value, bool):
            entry.wrong_type(key, "true or false, without quotes")
    elif key == "box":
        numbers = [as_number(each) for each in value] if isinstance(value, list) else []
        if len(numbers) != 4 or not all(
            each is not None and (0 if at > 1 else -_FARTHEST) < each < _FARTHEST
            for at, each in enumerate(numbers)
        ):
            entry.wrong_type(key, "four numbers in mm, like [5, 10, 50, 20]: x, y, width and height")
    elif key in ("only_if", "unless") and isinstance(value, Mapping):
        test = entry.table(key)
        test.allow_only(("column", "values"))
        if not (test.text("column") and test.texts("values")):
            entry.wrong_type(key, 'a column, or like { column = "type", values = ["Spell"] }')
    elif key == "file":
        _check_choice_by_cell(
            entry, key, lambda each: "" if isinstance(each, str) else "a file's name in quotes"
        )
    elif (key, kind) == ("column", "text"):
        entry.texts(key)
    elif entry.text(key) == "" and key not in ("name", "text"):
        entry.wrong_type(key, "filled in. Or take this line out")
    elif key == "font" and re.search(r"""[<>{}"\\;\n]""", str(value)):
        entry.wrong_type(key, 'the name of one font, like "Cinzel"')


def _check_choice_by_cell(section: Section, key: str, fault: Callable[[object], str]) -> None:
    """A value, or { column = …, values = { … }, otherwise = … }."""
    given = [(section, key)]
    if isinstance(section.values[key], Mapping):
        choice = section.table(key)
        choice.allow_only(("column", "values", "otherwise"))
        if not choice.text("column"):
            section.report(key, "bad-layout", f"Say which column decides '{key}', like column = \"type\".")
        values = choice.table("values")
        given = [
            *((values, name) for name in values.values),
            *[(choice, "otherwise")] * ("otherwise" in choice.values),
        ]
    for holder, name in given:
        if wanted := fault(holder.values[name]):
            holder.wrong_type(name, wanted)


def _colour_fault(value: object, names: Collection[str]) -> str:
    text = value if isinstance(value, str) else ""
    parts = [found["base"], found["other"]] if (found := SHADE.fullmatch(text)) else [text]
    is_sound = (parts[0] in names or parts[0] == "none" or colour(parts[0])) and all(map(colour, parts[1:]))
    return (
        "" if is_sound else f'a colour like "#1f2933" or "red"{", or a name under [colours]" * bool(names)}'
    )
