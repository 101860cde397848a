"""The one way in which printkit changes a file of the user's: whole or not at all, and losing no version."""

import codecs
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from printkit.core.encoding import LINE_END, decode_exactly, read_bytes
from printkit.core.findings import unusable
from printkit.core.paths import shown, write_whole

EARLIER_VERSIONS = "earlier-versions"
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class UserFile:
    """A file as it was when it was read. `data` is None if there was none."""

    path: Path
    data: bytes | None = None

    @classmethod
    def read(cls, path: Path) -> "UserFile":
        return cls(path, read_bytes(path) if path.exists() else None)

    def replace(self, data: bytes, *, keep: bool = True) -> Path | None:
        """Save `data`, and return where the version that it replaces is kept, if it is to be.

        Raises InputError, and changes nothing, if the file has changed since it was read.
        """
        where = shown(self.path)
        if UserFile.read(self.path) != self:
            message = "Another program has just saved this file, so it is left as it is. Try again."
            raise unusable("file-changed", message, where)
        if data == self.data:
            return None
        if self.data is not None and not os.access(self.path, os.W_OK):
            message = "The file is read-only, so it is left as it is. Allow changes to it, and try again."
            raise unusable("cannot-write", message, where)
        try:
            kept = None if self.data is None or not keep else _keep(self.path, self.data)
            # A link goes on leading to the file.
            write_whole(self.path.resolve(), data, durable=True)
        except OSError as error:
            message = (
                f"The file cannot be written, and is as it was: {error.strerror}. "
                "Close any program that has it open, and check that the disk has room."
            )
            raise unusable("cannot-write", message, where) from None
        return kept


@dataclass(frozen=True)
class UserText:
    """A text file's lines, each with its own line end, and how to turn them back into the same bytes."""

    lines: tuple[str, ...]
    encoding: str = "utf-8"
    has_mark: bool = False

    @classmethod
    def of(cls, data: bytes, where: str, encoding: str = "", language: str = "") -> "UserText":
        text, encoding = decode_exactly(data, where, [], encoding, language)
        lines = re.findall(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+", text.rstrip("\x00\x1a"))
        return cls(tuple(lines), encoding, data.startswith(_MARKS))

    @property
    def line_end(self) -> str:
        return found[0] if self.lines and (found := LINE_END.search(self.lines[0])) else "\n"

    def extended(self, endings: dict[int, str]) -> "UserText":
        """Return the text with more at the end of some lines, by their index, in its own line ends."""
        lines = list(self.lines)
        for index, more in endings.items():
            text = lines[index].rstrip("\r\n")
            lines[index] = text + more.replace("\n", self.line_end) + lines[index][len(text) :]
        return self.with_lines(lines)

    def with_lines(self, lines: Sequence[str]) -> "UserText":
        """Return other lines in the same encoding, if it has all their letters."""
        try:
            "".join(lines).encode(self.encoding)
        except UnicodeEncodeError:
            # The mark makes Excel read it as UTF-8.
            return UserText(tuple(lines), "utf-8", has_mark=True)
        return UserText(tuple(lines), self.encoding, self.has_mark)

    def to_bytes(self) -> bytes:
        return "".join(("\ufeff" if self.has_mark else "", *self.lines)).encode(self.encoding)


def _keep(path: Path, data: bytes) -> Path:
    """Keep each distinct version once, numbered from the oldest."""
    folder = path.parent / EARLIER_VERSIONS
    numbered = re.compile(rf"{re.escape(path.stem)}-(\d+){re.escape(path.suffix)}", re.IGNORECASE)
    versions = sorted(filter(Path.is_file, folder.iterdir())) if folder.is_dir() else []
    for version in versions:
        if version.stat().st_size == len(data) and version.read_bytes() == data:
            return version
    numbers = (int(found[1]) for version in versions if (found := numbered.fullmatch(version.name)))
    kept = folder / f"{path.stem}-{max(numbers, default=0) + 1}{path.suffix}"
    write_whole(kept, data, durable=True)
    return kept
