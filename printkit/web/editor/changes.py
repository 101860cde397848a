"""Each change that the page can ask for, as the files that it would save."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from printkit.core.changes import CELLS, Change, as_tables
from printkit.core.findings import unusable
from printkit.core.model import Game, slug
from printkit.core.paths import TEMPLATES
from printkit.core.sizes import CARD_SIZES
from printkit.core.user_files import UserText
from printkit.kit.credits import ICON_TERMS
from printkit.kit.first_rules import NAME as RULES
from printkit.kit.first_rules import first_rules
from printkit.kit.looks.fitting import SIDES, fit_look, known_look, stretched
from printkit.kit.looks.places import framing_of
from printkit.kit.variant_files import HOUSE_RULES, house_rules
from printkit.render.cards.sides import design_for
from printkit.render.layouts.reading import SUFFIX, is_layout, read_layout
from printkit.render.layouts.template import as_template
from printkit.web.editor.folder import TEXT_SUFFIXES, Saves
from printkit.web.editor.listing import as_csv, rows_of
from printkit.web.editor.project import Project
from printkit.web.editor.quick import grammar_words
from printkit.web.editor.text_edits import Edit, plain_text, with_edits, with_text
from printkit.web.editor.uploads import ART, require_picture, safe_name
from printkit.web.preview.routes import BUNDLE

CHANGES: dict[str, Callable[..., Saves]] = {}
_NAMING_COLUMNS = ("column", "only_if", "unless", "flavour", "repeat", "framing", "text", "name")


def _change(function: Callable[..., Saves]) -> Callable[..., Saves]:
    CHANGES[function.__name__] = function
    return function


def _set(value: object, *path: str | int) -> Edit:
    return {"path": path, "value": value}


@_change
def text(project: Project, name: str, version: str, text: str) -> Saves:
    if not name.casefold().endswith(TEXT_SUFFIXES):
        raise unusable("outside-file", "This is no text file.", name)
    return {name: (version, with_text(project.folder.text(name, version)[0], text))}


@_change
def keys(project: Project, name: str, edits: Sequence[Edit], version: str | None = None) -> Saves:
    """Of the game file, or of a layout. An edit that would spoil a layout is refused."""
    if not is_layout(name):
        raise unusable("outside-file", "This is no game file or layout.", name)
    old, version = project.folder.text(name, version)
    data = with_edits(old, name, edits)
    if name != project.name:
        read_layout(project.folder.path(name), plain_text(UserText.of(data, name)))
    return {name: (version, data)}


@_change
def cards(project: Project, version: str, edits: Sequence[Edit]) -> Saves:
    """A column that is renamed is renamed in the layouts and the rules too."""
    grid, _ = project.grid(version)
    headers, saves = grid.headers, Saves()
    for edit in edits:
        grid.apply(edit)
    match edits:
        case [{"do": "put", "row": -1, "column": int(at), "text": str(new)}] if any(headers[at : at + 1]):
            saves = _renaming(project, headers[at], new.strip())
    return {project.list_name: (version, grid.to_bytes()), **saves}


def _layouts(project: Project) -> list[str]:
    named = (file for design in project.game.look.designs for file in (design.front, design.back) if file)
    return [*{name: None for file in named if is_layout(file.name) and (name := project.own(file))}]


def _renaming(project: Project, old: str, new: str) -> Saves:
    def edits(value: Any, *path: str | int) -> list[Edit]:
        if isinstance(value, str):
            key = next(each for each in reversed(path) if isinstance(each, str))
            is_named = key in _NAMING_COLUMNS and "values" not in path and value.casefold() == old.casefold()
            return [_set(new, *path)] * is_named
        parts = (
            value.items()
            if isinstance(value, dict)
            else enumerate(value)
            if isinstance(value, list | tuple)
            else ()
        )
        return [edit for key, each in parts for edit in edits(each, *path, key)]

    saves: Saves = {}
    for name in _layouts(project):
        layout = read_layout(project.folder.path(name))
        saves |= keys(project, name, edits({"colours": layout.colours, "layer": layout.layers}))
    is_the_quantity = str(project.keys.get("quantity", "")).casefold() == old.casefold()
    saves |= _renaming_in_rules(project, old, new)
    own = [_set(new, "quantity")] * is_the_quantity
    for at, design in enumerate(project.keys.get("design", ())):
        for column, value in design.get("where", {}).items():
            if column.casefold() == old.casefold():
                own += (_set(None, "design", at, "where", column), _set(value, "design", at, "where", new))
    return saves | keys(project, project.name, own)


def _renaming_in_rules(project: Project, old: str, new: str) -> Saves:
    """A word of the grammar, like "cost", may mean more than the column, so it is left."""
    game = project.game
    name = project.folder.name_of(game.rules) if game.has_plain_rules else ""
    if not name or not re.fullmatch(r"[^\W\d_]{3}[\w ]*", old) or old.casefold() in grammar_words():
        return {}
    rules, version = project.folder.text(name)
    renamed = re.sub(rf"(?i)(?<![\w-]){re.escape(old)}(?![\w-])", lambda _: new.lower(), plain_text(rules))
    return {name: (version, with_text(rules, renamed))}


@_change
def carry_on_in_csv(project: Project) -> Saves:
    """The workbook stays where it is."""
    name, game = project.folder.unused_name("cards.csv"), project.game
    edits = [_set(name, "cards"), *(_set(None, key) for key in ("more_cards", "source", "sheet", "encoding"))]
    return {name: ("", as_csv(rows_of(game, project.cards))), **keys(project, project.name, edits)}


@_change
def look(project: Project, look: str, places: dict[str, list[str]]) -> Saves:
    """It replaces the game's own usual layouts. Templates that were written by hand stay on disk."""
    fitted, saves, edits = fit_look(known_look(look), project.game, places), {}, []
    for side, usual in SIDES.items():
        name = str(project.keys.get(side, ""))
        name = name if name in _layouts(project) else project.folder.unused_name(usual)
        old, version = project.folder.text(name)
        saves[name] = version, with_text(old, fitted.sides[side])
        edits.append(_set(name, side))
    return saves | keys(project, project.name, edits)


@_change
def resize(project: Project, size: str) -> Saves:
    """Give the cards another of the usual sizes. The game's own layouts are stretched to it."""
    new, old = CARD_SIZES[size], project.game.look.size
    saves = keys(project, project.name, [_set(size, "size")])
    for name in _layouts(project):
        layers = enumerate(read_layout(project.folder.path(name)).layers)
        edits = [
            _set(e, "layer", at, key) for at, own in layers for key, e in stretched(own, old, new).items()
        ]
        saves |= keys(project, name, edits)
    return saves


@_change
def own_design(project: Project, side: str, like: str, column: str, value: str) -> Saves:
    """Give the cards that have a value a copy of a design, to change."""
    ending = SUFFIX if is_layout(like) else ".html"
    name = project.folder.unused_name(f"{slug(value, 'other')}-{side}{ending}")
    entry = {"where": {column: value}, side: name}
    edit = {"path": ("design", len(project.keys.get("design", ()))), "insert": entry}
    return {name: ("", project.folder.read(like) or b""), **keys(project, project.name, [edit])}


def _instead(project: Project, old: str, new: str | None) -> list[Edit]:
    holders = [
        ((), project.keys),
        *((("design", at), each) for at, each in enumerate(project.keys.get("design", ()))),
    ]
    return [_set(new, *path, side) for path, own in holders for side in SIDES if own.get(side) == old]


@_change
def drop_design(project: Project, name: str) -> Saves:
    """Its cards get the usual design again. Its file stays."""
    entries = list(enumerate(project.keys.get("design", ())))
    idle = [at for at, each in entries if all(key == "where" or value == name for key, value in each.items())]
    edits = [*_instead(project, name, None), *(_set(None, "design", at) for at in reversed(idle))]
    return keys(project, project.name, edits)


@_change
def to_html(project: Project, name: str) -> Saves:
    new = project.folder.unused_name(f"{name.partition('.')[0]}.html")
    html = as_template(read_layout(project.folder.path(name)), is_to_read=True)
    return {new: ("", html.encode()), **keys(project, project.name, _instead(project, name, new))}


@_change
def icon(project: Project, name: str) -> Saves:
    """Copy one of the set into the game, with its terms. An icon of the game's own of that name stays."""
    paths = json.loads((BUNDLE / "icons.json").read_bytes())["icons"][name][0]
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 256 256" fill="currentColor">{paths}</svg>\n'
    files = {f"icons/{name}.svg": svg.encode(), ICON_TERMS: (BUNDLE / "icons-LICENSE.txt").read_bytes()}
    return {file: ("", data) for file, data in files.items() if project.folder.read(file) is None}


def picture(project: Project, name: str, data: bytes) -> tuple[str, Saves]:
    """Return the name that an uploaded picture gets in the game, and the file to save if it is new."""
    require_picture(name, data)
    usual = f"{ART}/{safe_name(name).rpartition('/')[2]}"
    own = usual if project.folder.read(usual) == data else project.folder.unused_name(usual)
    return own, {} if own == usual and project.folder.read(usual) == data else {own: ("", data)}


@_change
def card_picture(
    project: Project, version: str, row: int, file: str = "", framing: str | None = None
) -> Saves:
    """Give a card a picture, or pan and zoom the one that it has. Its layout is made to show that."""
    grid, _ = project.grid(version)
    game, place = project.game, project.places(grid)[row]
    card = next((each for each in project.cards if each.where == place), project.cards[0])
    name = project.own(design_for(card, game.look).front)
    layers = read_layout(project.folder.path(name)).layers if name and is_layout(name) else ()
    pictures = [
        (at, each) for at, each in enumerate(layers) if each["kind"] == "picture" and "file" not in each
    ]
    at, layer = min(pictures, key=lambda pair: "column" not in pair[1], default=(len(layers), {}))
    column = layer.get("column") or project.picture_column or ART
    wanted, cells = {"column": column}, {column: file} if file else {}
    if framing is not None:
        wanted["framing"] = layer.get("framing", framing_of(column))
        cells[wanted["framing"]] = framing
    for header, cell in cells.items():
        grid.put(row, grid.column(header), cell)
    width, height = game.look.size
    box = [round(each, 1) for each in (5, 0.18 * height, width - 10, 0.3 * height)]
    edits: list[Edit] = [_set(value, "layer", at, key) for key, value in wanted.items()]
    if not layer:
        edits = [
            {"path": ("layer", at), "insert": {"kind": "picture", "name": "Picture", "box": box, **wanted}}
        ]
    return {project.list_name: (version, grid.to_bytes()), **(keys(project, name, edits) if layers else {})}


@_change
def start_rules(project: Project) -> Saves:
    """First rules that the cards can play; or for a variant, house rules."""
    game = project.game
    usual = HOUSE_RULES if game.has_plain_rules else RULES
    is_waiting = not game.rules and project.folder.read(usual) is not None
    name = usual if is_waiting else project.folder.unused_name(usual)
    template = (TEMPLATES / "starters" / "spreadsheet" / RULES).read_bytes()
    data = house_rules(game) if game.has_plain_rules else first_rules(game, template)[0]
    return {
        **({} if is_waiting else {name: ("", data)}),
        **keys(project, project.name, [_set(name, "rules")]),
    }


@_change
def start_rulebook(project: Project) -> Saves:
    """With a copy of an inherited one; or of the one that follows the rules; or else with a few headings."""
    from printkit.kit.take_over import NAME, first_text

    name = project.folder.unused_name(NAME)
    return {name: ("", first_text(project.game)), **keys(project, project.name, [_set(name, "rulebook")])}


@_change
def own_chapter(project: Project, chapter: str) -> Saves:
    from printkit.kit.take_over import with_own_chapters

    name = project.own(project.game.look.rulebook)
    old, version = project.folder.text(name)
    return {name: (version, with_own_chapters(project.game, old, name, [chapter]).to_bytes())}


@_change
def tuned(project: Project, changes: Sequence[Sequence[Any]]) -> Saves:
    """Put the tuner's answer in the game's own files. A quantity goes in its cell, if it has just one."""
    game: Game = project.game
    made = [Change(*each) for each in changes]
    for at, change in enumerate(made):
        rows = [card for card in project.cards if card.kind == change.name]
        is_in_its_cell = (
            f"quantities.{change.name}" not in game.places and len(rows) == 1 and game.quantity_column
        )
        if change.table == "quantities" and is_in_its_cell and project.list_key == "cards":
            made[at] = change._replace(table=CELLS, column=game.quantity_column or "")
    edits = [_set(each.after, each.table, each.name) for each in made if each.table != CELLS]
    saves = keys(project, project.name, edits)
    if cells := as_tables(game, made).cells:
        grid, version = project.grid()
        places = project.places(grid)
        for card in (each for each in project.cards if each.id in cells):
            if card.where not in places:
                grid.add_row(len(grid.rows), {"id": card.id, **cells[card.id]})
            for header, cell in cells[card.id].items() if card.where in places else ():
                grid.put(places.index(card.where), grid.column(header), cell)
        saves[project.list_name] = version, grid.to_bytes()
    return saves
