"""New projects: a sample game, a variant of another game, or a template for a spreadsheet."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from printkit.core import paths
from printkit.core.cells import is_private
from printkit.core.findings import Finding, InputError, capital, errors_in, listing, suggest, unusable
from printkit.core.model import Game
from printkit.core.sizes import CARD_SIZES
from printkit.kit.looks.fitting import SIDES, fit_look, known_look
from printkit.kit.looks.places import Places
from printkit.kit.resources import disk_errors_explained
from printkit.load import load_game
from printkit.load.files.extends import is_game_file
from printkit.load.files.game_names import kits_taken, unused_name
from printkit.render.plain_card import back_column, pictures_in

# These looks have a sample game of their own, with templates in HTML.
SAMPLES = ("fantasy", "modern")
GAMES = (
    "hearts",
    "crazy-eights",
    "go-fish",
    "goofspiel",
    "drafting",
    "deck-building",
    "push-your-luck",
    "euchre",
    "blackjack",
    "duel",
    "co-op",
    "dice",
    "grid",
)
STARTERS = paths.TEMPLATES / "starters"
_BRACED = re.compile(r"\{([\w-]+)\}")
_MARKED = re.compile(rf"\*\*\S.*\*\*|{_BRACED.pattern}")
_OWN_BACK = Template("""{# The back of each card. #}
<div class="bleed"></div>
{% if $cell is picture %}<img class="bleed" src="{{ $cell }}">
{% else %}<div class="back-name fit">{{ $cell or game.name }}</div>{% endif %}
""")


@dataclass(frozen=True)
class Project:
    """`game` is what to give as GAME. `files` and `to_edit` lie in the project's folder."""

    game: str
    files: tuple[str, ...]
    to_edit: tuple[str, ...]
    findings: tuple[Finding, ...] = ()


def start_project(
    folder: Path,
    source: str | None = None,
    look: str | None = None,
    sheet: Sequence[str] = (),
    quantity: str | None = None,
    game: str | None = None,
    encoding: str | None = None,
    places: Places | None = None,
    name: str = "",
) -> Project:
    """Write a project in `folder`. Raises InputError, and writes nothing, if a file is in the way."""
    if game is not None and (
        other := "--look" if look is not None else "--from" if source is not None else ""
    ):
        raise unusable(
            "bad-option", f"A starter is a whole project. Give {other} or --game, not both.", other
        )
    base = None if source is None else load_game(source, sheet=sheet, quantity=quantity, encoding=encoding)
    if base and errors_in(base.findings):
        raise InputError(*base.findings)
    is_spreadsheet = base and not is_game_file(base.file)
    if (sheet or quantity or encoding) and not is_spreadsheet:
        raise unusable("bad-option", "--sheet, --quantity and --encoding go with --from and a spreadsheet.")
    if look is not None and base and (not is_spreadsheet or base.file.is_dir()):
        message = "--look is for a card list. To restyle a game, open it with printkit edit."
        raise unusable("bad-option", message, "--look")
    name, findings = name or _name_for(folder, base), base.findings if base and is_spreadsheet else ()
    to_edit: tuple[str, ...]
    if game is not None:
        files, to_edit = _game(game), ("rules.txt", "cards.csv", "game.toml")
    elif base is None and (sample := known_look(look or SAMPLES[0])) in SAMPLES:
        files = _starter(sample, {"game.toml": {"name": quoted(name)}})
        to_edit = ("cards.csv", "card.html", "card.css")
    elif base is None:
        return start_project(folder, str(STARTERS / SAMPLES[0] / "cards.csv"), look)
    elif base.file.is_dir():
        files, to_edit = _around_pictures(base, folder, name), ("game.toml",)
    elif is_spreadsheet and look is not None:
        fitted = fit_look(look := known_look(look), base, places)
        files = _around_spreadsheet(base, folder, name, sheet, encoding, fitted.sides)
        findings += tuple(fitted.findings(look, paths.shown(base.file)))
        to_edit = (base.file.name, SIDES["front"], "rules.txt")
    elif is_spreadsheet:
        files = _around_spreadsheet(base, folder, name, sheet, encoding)
        to_edit = (base.file.name, "card.html", "card.css", "rules.txt")
    else:
        files = _variant(base, folder, name)
        to_edit = tuple(files)
    with disk_errors_explained(folder):
        write_new(folder, files)
    mistakable = str(folder) in paths.built_in_games() or str(folder).startswith("-")
    return Project(f"./{folder}" if mistakable else str(folder), tuple(files), to_edit, findings)


def _name_for(folder: Path, base: Game | None) -> str:
    """Not that of a game whose kit this one's would replace."""
    words = re.sub(r"[\s_\ud800-\udfff-]+", " ", folder.resolve().name).split()
    name = " ".join(map(capital, words)) or "My Game"
    return unused_name(name, kits_taken(base if base and base.file.suffix == ".toml" else None))


def _game(name: str) -> dict[str, bytes]:
    """With its own copies of the templates that it shares with other starters."""
    if (known := "-".join(name.casefold().split())) not in GAMES:
        raise unusable("bad-option", f"There is no starter '{name}'. {suggest(name, GAMES)}", "--game")
    files = _starter(f"games/{known}", {})
    shared = re.compile(rb'(?<=")templates/starters/(\w+)/')
    for folder in set(shared.findall(files["game.toml"])):
        files |= _starter(folder.decode(), {})
    book = files["rulebook.md"] + _stamps(load_game(STARTERS / "games" / known)).encode()
    return files | {"game.toml": shared.sub(b"", files["game.toml"]), "rulebook.md": book}


def _stamps(game: Game) -> str:
    """A starter's book is written out, so it must say when the rules have moved on from it."""
    from printkit.render.rulebook.generated import Generated
    from printkit.rules.prose.book import RULES

    stamps = map(Generated(game, game.manifest()).stamp, RULES)
    how = "{# printkit warns you when the rules have changed since these lines were written. #}"
    return "\n".join(["", how, *stamps, ""])


def _starter(name: str, blanks: Mapping[str, Mapping[str, str]]) -> dict[str, bytes]:
    """A starter's files, with the $blanks of some filled in."""
    folder = STARTERS / name
    found = sorted(folder.rglob("*"), key=lambda path: (path.name != "game.toml", path.parent, path.name))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in found if path.is_file()}
    return files | {
        file: Template(files[file].decode()).substitute(values).encode() for file, values in blanks.items()
    }


def _variant(base: Game, folder: Path, name: str) -> dict[str, bytes]:
    # Late, since it brings in the parser.
    from printkit.kit.variant_files import HOUSE_RULES, MORE_CARDS, house_rules, more_cards

    is_plain = base.has_plain_rules
    effects = '\n# A sentence in the column "effect", such as "Draw 2 cards.", is both printed and played.'
    lines = (
        "# All that is not changed here is inherited: rules, templates, art and rulebook.",
        extends(base, folder),
        f"name = {quoted(name)}",
        "",
        '# A row there adds a card. One with the id of a card changes it: "printkit manifest" lists the ids.'
        + effects * is_plain,
        f"more_cards = {quoted(MORE_CARDS)}",
        *[f"rules = {quoted(HOUSE_RULES)}"] * is_plain,
        "",
        "# To change a line below, take away its # and give it another value.",
        "[settings]",
        *(f"# {toml_key(key)} = {quoted(value)}" for key, value in base.manifest().settings.items()),
        "",
        "# The number of cards of each kind.",
        "[quantities]",
        *_quantity_lines(base),
    )
    files = {"game.toml": ("\n".join(lines) + "\n").encode(), MORE_CARDS: more_cards(base, is_plain)}
    return files | ({HOUSE_RULES: house_rules(base)} if is_plain else {})


def extends(base: Game, folder: Path) -> str:
    """Return the line by which a game file in `folder` extends `base`."""
    reference = base.reference
    if reference not in paths.built_in_games():
        reference = paths.relative_name(Path(reference), folder)
    return f"extends = {quoted(Path(reference).as_posix())}"


def _quantity_lines(base: Game) -> Iterator[str]:
    """Each line, switched on as it stands, changes nothing."""
    editions = {name: manifest.quantities() for name, manifest in base.editions.items()}
    for kind in {kind: None for totals in editions.values() for kind in totals}:
        having = {name: totals[kind] for name, totals in editions.items() if kind in totals}
        remark = "    # follows the settings unless it is set here" if kind in base.supplies else ""
        if len(having) == len(editions) and len(set(having.values())) == 1:
            yield f"# {toml_key(kind)} = {max(having.values())}{remark}"
        else:
            yield from (
                f"# {toml_key(name)}.{toml_key(kind)} = {total}{remark}" for name, total in having.items()
            )


def _around_spreadsheet(
    base: Game,
    folder: Path,
    name: str,
    sheets: Sequence[str],
    encoding: str | None,
    layouts: Mapping[str, str] | None = None,
) -> dict[str, bytes]:
    cards = base.manifest().cards
    private = {header for card in cards for header, cell in card.fields.items() if is_private(cell)}
    back = back_column(cards)
    headers = [h for h in cards[0].fields if h not in (base.quantity_column, back, *private)]
    pictures = _pictures_named(base)
    title = max(headers, key=lambda h: sum(card.cell(h) == card.name for card in cards), default=None)
    lines = []
    for header in headers:
        cell = f"card[{quoted(header)}]"
        label = escape(header, quote=False).replace("{", "&#123;")
        is_rich = any(_MARKED.search(card.cell(header)) for card in cards) and not _lacks_icons(base, header)
        shown = f'<p><span class="label">{label}</span> {{{{ {cell}{" | rich" * is_rich} }}}}</p>'
        named = {card.cell(header): _files_in(base, header, card.cell(header)) for card in cards}
        lister = "copied_pictures" if _names_originals(base, header) else "pictures"
        if lister != "pictures" or any(files and files != [text] for text, files in named.items()):
            loop = f'{{% for file in {cell} | {lister} %}}<img class="picture" src="{{{{ file }}}}">'
            lines.append(f"{loop}\n  {{% else %}}{{% if {cell} %}}{shown}{{% endif %}}{{% endfor %}}")
        elif any(card.cell(header) in pictures for card in cards):
            picture = f'<img class="picture" src="{{{{ {cell} }}}}">'
            lines.append(f"{{% if {cell} is picture %}}{picture}\n  {{% elif {cell} %}}{shown}{{% endif %}}")
        elif header == title:
            lines.insert(0, f"<h1>{{{{ {cell} }}}}</h1>")
        else:
            lines.append(f"{{% if {cell} %}}{shown}{{% endif %}}")
    keys = [f"cards = {quoted(base.file.name)}"]
    if sheets:
        keys.append(f"sheet = {quoted(list(sheets))}")
    if encoding:
        keys.append(f"encoding = {quoted(encoding)}")
    if base.quantity_column:
        keys.append(f"quantity = {quoted(base.quantity_column)}    # the column that says how many")
    # Late, since it brings in the parser.
    from printkit.kit.first_rules import NAME, first_rules

    rules, naming = first_rules(base, (STARTERS / "spreadsheet" / NAME).read_bytes())
    keys.append(naming)
    blanks = {
        "game.toml": {"name": quoted(name), "cards": "\n".join(keys)},
        "card.html": {"cells": "\n  ".join(lines)},
    }
    files = _starter("spreadsheet", blanks) | {NAME: rules}
    if layouts:
        named_sides = "".join(f'{side} = "{file}"\n' for side, file in SIDES.items()).encode()
        files = {"game.toml": files["game.toml"].partition(b"front =")[0] + named_sides, NAME: rules}
        files |= {SIDES[side]: text.encode() for side, text in layouts.items()}
    elif back:
        cell = f"card[{quoted(back)}]"
        if _names_originals(base, back):
            cell = f"({cell} | copied_pictures or [{cell}])[0]"
        files["back.html"] = _OWN_BACK.substitute(cell=cell).encode()
    if folder.resolve() != base.file.parent:
        icons = (
            _icon(base, name) for card in cards for h in headers for name in _BRACED.findall(card.cell(h))
        )
        for path in (base.file, *pictures.values(), *filter(None, icons)):
            files[path.relative_to(base.file.parent).as_posix()] = path.read_bytes()
    return files


def _icon(game: Game, name: str) -> Path | None:
    names = (f"icons/{each}{suffix}" for each in (name, name.lower()) for suffix in paths.PICTURE_SUFFIXES)
    return next(filter(None, (_own_file(game, each) for each in names)), None)


def _lacks_icons(game: Game, header: str) -> bool:
    names = {name for card in game.manifest().cards for name in _BRACED.findall(card.cell(header))}
    return not all(_icon(game, name) for name in names)


def _around_pictures(base: Game, folder: Path, name: str) -> dict[str, bytes]:
    size = base.look.size
    named = next(
        (name for name, each in CARD_SIZES.items() if each == size), f"{size.width:g}x{size.height:g}mm"
    )
    files = {"game.toml": f'name = {quoted(name)}\ncards = "."\nsize = "{named}"\n'.encode()}
    if folder.resolve() != base.file:
        files |= {cell: path.read_bytes() for cell, path in _pictures_named(base).items()}
    return files


def _pictures_named(game: Game) -> dict[str, Path]:
    """The pictures beside a spreadsheet, by the name that a cell gives each."""
    cells = {pair: None for card in game.manifest().cards for pair in card.fields.items()}
    names = (name for header, cell in cells for name in _files_in(game, header, cell))
    return {name: path for name in names if (path := _own_file(game, name))}


def _names_originals(game: Game, header: str) -> bool:
    """Return whether a column names pictures by paths that would not lead to their copies."""
    names = (name for card in game.manifest().cards for name in _files_in(game, header, card.cell(header)))
    return any(re.search(r"^\s*(?:[a-zA-Z]:)?[\\/]|\.\.[\\/]", name) for name in names)


def _files_in(game: Game, header: str, cell: str) -> list[str]:
    return pictures_in(header, cell, lambda name: _own_file(game, name) is not None)


def _own_file(game: Game, name: str) -> Path | None:
    with suppress(paths.OutsideFolders):
        if (path := paths.locate(name, game.folders)) and path.is_relative_to(game.folders[0]):
            return path
    return None


def require_absent(folder: Path, files: Iterable[str]) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise unusable("file-exists", "This is a file, not a folder. Choose another name.", str(folder))
    if in_the_way := [name for name in files if os.path.lexists(folder / name)]:
        message = f"The folder already has {listing(in_the_way)}, so nothing was written. Name a new folder."
        raise unusable("file-exists", message, str(folder))


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    require_absent(folder, files)
    with ExitStack() as undo:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)
                file.write(data)
        undo.pop_all()


def quoted(value: object) -> str:
    """JSON's strings, numbers and lists are also TOML's and Jinja's."""
    return json.dumps(value, ensure_ascii=False)


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else quoted(name)
