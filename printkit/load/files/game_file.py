"""One game file, and the files that it names."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from printkit.core import paths
from printkit.core.encoding import find_encoding
from printkit.core.findings import nearest, unusable
from printkit.core.language import known_code
from printkit.core.model import FileName
from printkit.load.files.section import Section

# In "art\new.png" TOML sees a line break where its author saw a Windows path.
_UNESCAPED = str.maketrans({"\n": "/n", "\t": "/t", "\r": "/r", "\b": "/b", "\f": "/f", "\\": "/"})


@dataclass
class GameFile:
    path: Path
    top: Section
    # The file's own folder, then those of the games that it extends.
    folders: tuple[Path, ...]
    # A card list or a folder of pictures given as GAME, which stands for a game file that says only `cards`.
    bare: bool = False

    @property
    def built_in(self) -> bool:
        return self.path.name == "game.toml" and self.path.parent.parent == paths.GAMES

    def names(self, *keys: str) -> bool:
        return any(key in self.top.values for key in keys)

    def picture_folder(self) -> Path | None:
        """The folder of finished pictures that is given as GAME or as `cards`."""
        if self.bare:
            return self.path if self.path.is_dir() else None
        name = self.top.values.get("cards")
        if isinstance(name, str) and name.strip() and not path_as_meant(name).startswith("//"):
            with suppress(OSError, ValueError, RuntimeError):
                path = (self.folders[0] / path_as_meant(name)).resolve()
                if path.is_relative_to(self.folders[0]) and path.is_dir():
                    return path
        return None

    def override(self, sheet: list[str], quantity: str | None, encoding: str | None) -> None:
        """Let the command line stand in for the keys of a file that has them, or has a card list."""
        has_list = self.bare or self.names("cards", "more_cards")
        given = {
            key: value
            for key, value in (("sheet", sheet), ("quantity", quantity), ("encoding", encoding))
            if value not in ([], None) and (has_list or key in self.top.values)
        }
        lines = {path: line for path, line in self.top.lines.items() if path[0] not in given}
        self.top = replace(self.top, values={**self.top.values, **given}, lines=lines)

    def encoding(self) -> str:
        """The encoding that is named for this file's card lists, if they are not Unicode."""
        name = self.top.text("encoding")
        if name and not find_encoding(name):
            message = (
                f"There is no encoding '{name}'. Write one like windows-1252 (Western European), "
                "windows-1250 (Central European), windows-1254 (Turkish), macintosh or shift_jis."
            )
            raise unusable("unknown-encoding", message, self.top.place("encoding"))
        return name or ""

    def language(self) -> str:
        """The code of the language that this file says it is in."""
        return known_code(self.top.text("language") or "") or ""

    def file(self, section: Section, key: str, *, templated: bool = False) -> FileName | None:
        """The file that a key names; None if it names none that can be read. A blank name passes."""
        if section.text(key) is None:
            return None
        file = FileName(path_as_meant(str(section.values[key])), self.folders, section.place(key))
        if not file.name or (templated and ("{{" in file.name or "{%" in file.name)):
            return file
        return file if self.find(file.name, section, key) else None

    def files(self, key: str) -> tuple[FileName, ...]:
        names = [path_as_meant(name) for name in self.top.texts(key)]
        place = self.top.place(key)
        return tuple(FileName(name, self.folders, place) for name in names if self.find(name, self.top, key))

    def own_path(self, key: str, inherited: Path | None) -> Path | None:
        """Where `cards`, `rules` or `examples` lies. A blank name means none."""
        file = self.file(self.top, key)
        if file is None or not file.name:
            return None if file else inherited
        return self._find_own(file.name, key)

    def own_paths(self, key: str) -> list[Path]:
        found = (self._find_own(path_as_meant(name), key) for name in self.top.texts(key))
        return [path for path in found if path]

    def _find_own(self, name: str, key: str) -> Path | None:
        path = self.find(name, self.top, key)
        if path and not path.is_relative_to(self.folders[0]):
            message = (
                f"There is no '{name}' beside this file, so {paths.shown(path)} is used. "
                "If you meant a file of your own, check its name and folder."
            )
            self.top.report(key, "inherited-file", message, "warning")
        return path

    def find(self, name: str, section: Section, key: str) -> Path | None:
        if self.built_in:
            return self.folders[0] / name
        typed = section.values.get(key)
        for text in typed if isinstance(typed, list) else [typed]:
            if isinstance(text, str) and path_as_meant(text) == name and re.search("[\n\t\r\b\f]", text):
                message = f"This path has single backslashes, so it was read as: {name}"
                section.report(key, "toml-repaired", message, "note")
        try:
            path = paths.locate(name, self.folders)
        except paths.OutsideFolders as outside:
            section.report(key, "outside-folder", str(outside))
            return None
        if path is None:
            hint = _similar_file(name, self.folders[0]) or "Give its path from this game file's folder."
            if key in ("cards", "more_cards") and self.names("source"):
                hint = "Run printkit pull to fetch it from 'source'."
            section.report(key, "missing-file", f"There is no file '{name}'. {hint}")
        return path


def path_as_meant(name: str) -> str:
    return name.translate(_UNESCAPED).strip()


def _similar_file(name: str, folder: Path) -> str:
    try:
        parent = (folder / name).parent.resolve()
        if not parent.is_relative_to(folder):
            return ""
        wanted = Path(name.casefold())
        names = [
            path.relative_to(folder).as_posix()
            for path in parent.iterdir()
            if path.suffix.casefold() == wanted.suffix or path.name.casefold().startswith(f"{wanted.stem}.")
        ]
    except (OSError, ValueError, RuntimeError):
        return ""
    return nearest(name, [each for each in names if "~$" not in each])
