"""The keys that say how a game looks: sizes, templates, styles, fonts and icons."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from printkit.core.findings import Finding
from printkit.core.model import BOX_STYLES, Card, Design, FileName, Font, Look, absent_values
from printkit.core.paths import shown
from printkit.core.shapes import Shape
from printkit.core.sizes import MM_PER_INCH, Size
from printkit.load.files.game_file import GameFile
from printkit.load.files.section import Section
from printkit.load.keys.expectations import read_where
from printkit.load.keys.pieces import read_choice, read_outline, read_papers
from printkit.load.sources.picture_size import size_for

_MOST_MEASURED = 20


def read_look(file: GameFile, base: Look, rows: Sequence[Card]) -> Look:
    top = file.top
    front, back = _read_sides(file, top)
    # Later designs win, and a variant's plain `front` must not undo its base's design for, say, tokens.
    general = [design for design in base.designs if not design.where]
    special = [design for design in base.designs if design.where]
    if folder := file.picture_folder():
        named = partial(FileName, folders=file.folders, place=top.place("cards"))
        general.append(Design({}, front=named("{{ card.front }}"), back=named("{{ card.back }}")))
    if front or back:
        general.append(Design({}, front=front, back=back))
    if (bleed := _read_picture_bleed(top)) is not None:
        general.append(Design({}, picture_bleed=bleed))
    size, shape = read_outline(top, base.size, base.shape)
    if file.bare and folder:
        size = _size_of_pictures(file, folder, rows, base.size)
    usual = size or base.size, shape or base.shape
    special += filter(None, (_read_design(file, entry, rows, usual) for entry in top.tables("design")))
    icons = top.table("icons")
    own_icons = {name: icon for name in icons.values if (icon := _required_file(file, icons, name))}
    return Look(
        size=usual[0],
        shape=usual[1],
        papers=read_papers(top) or base.papers,
        box_style=read_choice(top, "box_style", BOX_STYLES) or base.box_style,
        contact=top.text("contact") or "",
        designs=(*general, *special),
        styles=base.styles + file.files("style"),
        fonts=(*base.fonts, *filter(None, (_read_font(file, entry) for entry in top.tables("font")))),
        icons={**base.icons, **own_icons},
        rulebook=_optional_file(file, "rulebook", base.rulebook),
        is_rulebook_named=base.is_rulebook_named or "rulebook" in top.values,
        rulebook_styles=base.rulebook_styles + file.files("rulebook_style"),
        box=_optional_file(file, "box", base.box),
        guide_styles=base.guide_styles + file.files("guide_style"),
        description=_optional_file(file, "description", base.description),
        practice=_optional_file(file, "practice", base.practice),
    )


def _size_of_pictures(file: GameFile, folder: Path, rows: Sequence[Card], usual: Size) -> Size:
    fronts = (folder / card.cell("front") for card in rows[:_MOST_MEASURED])
    size = size_for(path for path in fronts if path.resolve().is_relative_to(folder.resolve()))
    if size != usual:
        message = (
            f"The cards are {size}, to suit the pictures. "
            'For another size, write a game.toml in the folder, with cards = "." and size = "63x88mm".'
        )
        file.top.findings.append(Finding("note", "size-from-pictures", message, shown(folder)))
    return size


def _read_picture_bleed(section: Section) -> float | None:
    if "picture_bleed" not in section.values:
        return None
    text = "".join(str(section.values["picture_bleed"]).lower().replace(",", ".").split())
    if text in ("0", "0.0", "none", "false"):
        return 0.0
    if length := re.fullmatch(r"(\d?\d(?:\.\d+)?|\.\d+)(mm|in)", text):
        return float(length[1]) * (MM_PER_INCH if length[2] == "in" else 1)
    section.wrong_type("picture_bleed", 'a length in quotes, like "3mm" or "0.125in", or "none"')
    return None


def _read_sides(file: GameFile, section: Section) -> tuple[FileName | None, FileName | None]:
    front = file.file(section, "front", templated=True)
    if front and not front.name:
        section.report("front", "missing-file", "'front' is blank. Name a template, or take the line out.")
        front = None
    return front, file.file(section, "back", templated=True)


def _read_design(
    file: GameFile, entry: Section, rows: Sequence[Card], usual: tuple[Size, Shape]
) -> Design | None:
    entry.allow_only(("where", "size", "shape", "front", "back", "picture_bleed"))
    where, (size, shape) = read_where(entry, rows), read_outline(entry, *usual)
    front, back = _read_sides(file, entry)
    if where is None:
        return None
    if not where:
        message = 'Say which cards this [[design]] is for, like where = { type = "Spell" }.'
        entry.report(None, "missing-key", message)
        return None
    for message in absent_values(where, rows):
        entry.report("where", "unused-design", message, "warning")
    return Design(where, size, front, back, _read_picture_bleed(entry), shape)


def _read_font(file: GameFile, entry: Section) -> Font | None:
    entry.allow_only(("family", "file", "weight", "italic"))
    family, name, weight = entry.text("family"), _required_file(file, entry, "file"), entry.count("weight")
    if not entry.values.get("family") or family == "":
        entry.report(None, "missing-key", 'This [[font]] needs a name for styles to use: family = "My Font".')
    if weight is not None and not 1 <= weight <= 1000:
        message = f"'weight' is {weight}. Make it from 1 to 1000: 400 is regular and 700 is bold."
        entry.report("weight", "out-of-range", message)
        weight = None
    italic = entry.values.get("italic", False)
    if not isinstance(italic, bool):
        entry.wrong_type("italic", "true or false, without quotes")
    return Font(family, name, weight or 400, italic is True) if family and name else None


def _required_file(file: GameFile, section: Section, key: str) -> FileName | None:
    name = file.file(section, key)
    if key not in section.values or (name and not name.name):
        section.report(key, "missing-key", f'A file\'s name is needed here: {key} = "…".')
        return None
    return name


def _optional_file(file: GameFile, key: str, inherited: FileName | None) -> FileName | None:
    """A blank name does without what the base has."""
    name = file.file(file.top, key) or inherited
    return name if name and name.name else None
