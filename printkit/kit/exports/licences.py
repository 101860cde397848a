"""The credits and licences that go with a download."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from printkit.core.cells import PRIVATE_NOTE
from printkit.core.model import Game, with_bases
from printkit.core.paths import DATA, FONTS, is_built_in
from printkit.kit.credits import supplied_terms
from printkit.load.spreadsheets.header_words import fold
from printkit.render.context import find_file

_TERMS = r"licen[cs]es?|ofl|copying|credits"
# As in LICENSE-MIT and LICENSE-CC-BY-4.0, but not "licence negotiation" or "credits - draft".
_LICENCE_NAME = r"[-_. ](mit|ofl|bsd|apache|[al]?gpl|mpl|cc0|cc|lesser)([-_. ]?(by|nc|nd|sa|v?\d))*"
_OWN_TERMS = re.compile(rf"({_TERMS})({_LICENCE_NAME})?(\.txt|\.md)?", re.IGNORECASE)
_FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_FONT_TERMS = re.compile(rf"(?P<font>.+)[-_ ]({_TERMS})(\.txt|\.md)?", re.IGNORECASE)


def licence_files(game: Game, title: str) -> dict[str, Path | bytes]:
    """By their names in the download: credits.txt, and the terms that lie beside the game and its fonts."""
    files: dict[str, Path | bytes] = {}
    for path in _terms_of(game):
        name = path.name
        while f"licences/{name}".casefold() in map(str.casefold, files):
            name = f"another-{name}"
        # Every byte but a private note's is kept, whatever the encoding.
        lines = path.read_bytes().decode("latin-1").splitlines(keepends=True)
        kept = (PRIVATE_NOTE.sub(lambda note: "\r\n" * note[0].endswith("\n"), line) for line in lines)
        files[f"licences/{name}"] = "".join(kept).encode("latin-1")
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
    files |= {f"licences/printkit/{path.name}": path for path in supplied_terms(game)}
    credits = "".join(f"{line}\r\n" for line in lines).encode()
    return {"credits.txt": credits, **files, "licences/printkit/MIT.txt": _own_licence()}


def _terms_of(game: Game) -> Iterator[Path]:
    """Yield the files that are named as a licence or the credits, or as those of a font beside them."""
    homes = (*game.folders, *(find_file(font.file).parent for font in game.look.fonts))
    for home in dict.fromkeys(home for home in homes if not is_built_in(home)):
        paths = [path for path in sorted(home.iterdir()) if path.is_file() and not path.is_symlink()]
        fonts = [fold(path.stem) for path in paths if path.suffix.casefold() in _FONT_SUFFIXES]
        for path in paths:
            of_font = _FONT_TERMS.fullmatch(path.name)
            if _OWN_TERMS.fullmatch(path.name) or (
                of_font and any(f.startswith(fold(of_font["font"])) for f in fonts)
            ):
                yield path


def _own_licence() -> bytes:
    """A checkout has it at the top, and a wheel among its metadata."""
    if (DATA / "LICENSE").is_file():
        return (DATA / "LICENSE").read_bytes()
    return (distribution("printkit").read_text("licenses/LICENSE") or "").encode()
