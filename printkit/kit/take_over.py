"""Write a game's generated rulebook out as a file, in which a designer can reword any chapter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from printkit.core.findings import CheckFailed, InputError, errors_in, suggest, unusable
from printkit.core.model import GENERATED_RULEBOOK, Game
from printkit.core.paths import is_built_in, shown
from printkit.core.user_files import UserFile, UserText
from printkit.engine.faults import RulesMistakes
from printkit.kit.prepare import Preparer
from printkit.kit.resources import open_resources
from printkit.load.files.extends import is_game_file
from printkit.press.options import Options
from printkit.render.context import find_file
from printkit.render.rulebook.generated import CHAPTERS, REFERENCE
from printkit.rules.loading import load_rules
from printkit.rules.prose.book import RULES

NAME, ALL = "rulebook.md", "all"
_HOW = """<!-- Each line like ":: rules turn" stands for a chapter
that is written from the rules, and follows them. Add your own words anywhere between them.
To reword a chapter, have its text put here with
printkit rulebook GAME --own turn. -->

"""


def take_over(game: Game, own: Sequence[str]) -> Path:
    """Return the rulebook's file, in which the `own` chapters are now text. May raise CheckFailed."""
    path, is_new = _file_of(game), not game.look.is_rulebook_named
    file = UserFile.read(path)
    if is_new and file.data is not None:
        message = f'There is such a file already. To print it, add rulebook = "{NAME}" to the game file.'
        raise unusable("file-exists", message, shown(path))
    text = UserText.of(file.data or first_text(game, _HOW), shown(path))
    file.replace(with_own_chapters(game, text, shown(path), own).to_bytes())
    if is_new:
        _name_in(game.file)
    return path


def first_text(game: Game, preface: str = "") -> bytes:
    """Return a rulebook to start from: the one that the game has, or could have."""
    book = game.look.rulebook
    if book and book != GENERATED_RULEBOOK:
        return find_file(book).read_bytes()
    if game.has_plain_rules:
        return (preface + find_file(GENERATED_RULEBOOK).read_text("utf-8")).encode()
    return b"# {{ game.name }}\n\n## In the box\n\n:: components\n\n## Set-up\n\n## A turn\n\n## The end\n"


def with_own_chapters(game: Game, text: UserText, where: str, own: Sequence[str]) -> UserText:
    own = CHAPTERS if ALL in own else tuple(dict.fromkeys(own))
    rows = {found[1]: at for at, line in enumerate(text.lines) if (found := REFERENCE.match(line.rstrip()))}
    for name in own if own != CHAPTERS else ():
        if name not in rows:
            why = "It is in your own words already." if name in CHAPTERS else suggest(name, (*CHAPTERS, ALL))
            raise unusable("bad-option", f"{where} has no line ':: rules {name}'. {why}", "--own")
    chapters = _chapters(game, [name for name in own if name in rows])
    lines = [
        re.sub(r"^.*?(?=[\r\n]|$)", "", e, count=1) if at in map(rows.get, chapters) else e
        for at, e in enumerate(text.lines)
    ]
    return replace(text, lines=tuple(lines)).extended({rows[e]: chapters[e] for e in chapters})


def _file_of(game: Game) -> Path:
    if errors := errors_in(game.findings):
        raise InputError(*errors)
    if is_built_in(game.file):
        raise unusable("built-in-game", f"{game.name} is built in, and has a written rulebook of its own.")
    if not (game.has_plain_rules and is_game_file(game.file)):
        message = 'A rulebook is written from plain rules. Name them in a game file: rules = "rules.txt".'
        raise unusable("no-rules", message, shown(game.file))
    if not game.look.is_rulebook_named:
        return game.file.parent / NAME
    path = game.look.rulebook and find_file(game.look.rulebook)
    if not (path and path.is_relative_to(game.file.parent)):
        message = (
            "This game's rulebook is not its own file. To have one from its rules, "
            f'name an empty file with rulebook = "{NAME}", and write lines like ":: rules turn" in it.'
        )
        raise unusable("no-rulebook", message, shown(game.file))
    return path


def _chapters(game: Game, names: Sequence[str]) -> dict[str, str]:
    try:
        load_rules(game)
    except RulesMistakes as mistakes:
        raise CheckFailed(*mistakes.findings) from None
    if not names:
        return {}
    with open_resources() as resources:
        game = replace(game, look=replace(game.look, rulebook=GENERATED_RULEBOOK))
        generated = Preparer(game, Options(), resources).generated(game.manifest().edition)
        stamps = {
            name: f"{generated.stamp(name)}\n"
            for name in names
            if name in (*RULES, "aim", "cards", "summary")
        }
        return {name: stamps.get(name, "") + generated.source(name, is_live=True) for name in names}


def _name_in(game_file: Path) -> None:
    """The line goes under the one that names the rules, or else first."""
    file = UserFile.read(game_file)
    text, line = UserText.of(file.data or b"", shown(game_file)), f'rulebook = "{NAME}"'
    top = next((at for at, each in enumerate(text.lines) if each.lstrip().startswith("[")), len(text.lines))
    rules = (
        at for at, each in enumerate(text.lines[:top]) if re.match(r"""\s*rules\s*=\s*["'].*["']""", each)
    )
    if (at := next(rules, None)) is None:
        text = replace(text, lines=(line + text.line_end, *text.lines))
    file.replace((text if at is None else text.extended({at: f"\n{line}"})).to_bytes())
