"""The credits and licences that go with a download."""

import re
from importlib.metadata import distribution
from pathlib import Path

from printkit.core.model import Game, with_bases
from printkit.core.paths import DATA, FONTS, is_built_in
from printkit.render.context import find_file

_TERMS = re.compile(r"(.*[-_ ])?(licen[cs]e|ofl|copying|credits)([-_ ].*)?", re.IGNORECASE)


def licence_files(game: Game, title: str) -> dict[str, Path | bytes]:
    """By their names in the download: credits.txt, and the terms that lie beside the game and its fonts."""
    files: dict[str, Path | bytes] = {}
    homes = [*game.folders, *(find_file(font.file).parent for font in game.look.fonts)]
    for home in dict.fromkeys(home for home in homes if not is_built_in(home)):
        for path in sorted(home.iterdir()):
            is_text = path.suffix.lower() in ("", ".txt", ".md") and path.is_file() and not path.is_symlink()
            if is_text and _TERMS.fullmatch(path.stem):
                name = path.name
                while f"licences/{name}".casefold() in map(str.casefold, files):
                    name = f"{home.name}-{name}"
                files[f"licences/{name}"] = path
    say, made = game.language.say, game.credits
    told = {
        say("Author"): made.author,
        say("Version"): made.version,
        say("Year"): made.year,
        say("Licence"): made.licence,
    }
    lines = [title, *(f"{label}: {text}" for label, text in told.items() if text)]
    for base in with_bases(game.base):
        lines.append(
            say("Based on {game}", game=base.name) + f" ({base.credits.line})" * bool(base.credits.line)
        )
    lines += [say("See also {file}", file=name) for name in files]
    lines += [
        "",
        say("Made with printkit. Its own games, templates and art are under the MIT licence."),
        say("Its fonts are under the SIL Open Font License. The terms are in licences/printkit/."),
    ]
    files |= {f"licences/printkit/{path.name}": path for path in sorted(FONTS.glob("*-OFL.txt"))}
    credits = "".join(f"{line}\r\n" for line in lines).encode()
    return {"credits.txt": credits, **files, "licences/printkit/MIT.txt": _own_licence()}


def _own_licence() -> bytes:
    """A checkout has it at the top, and a wheel among its metadata."""
    if (DATA / "LICENSE").is_file():
        return (DATA / "LICENSE").read_bytes()
    return (distribution("printkit").read_text("licenses/LICENSE") or "").encode()
