"""Open a card list by what it holds, whatever its name says, and choose its sheets."""

from collections.abc import Sequence
from pathlib import Path

from printkit.assets import shown
from printkit.findings import Finding
from printkit.load.lists.delimited import read_delimited
from printkit.load.lists.sheet import Sheet
from printkit.load.text import decode, read_bytes


def read_sheets(path: Path, wanted: Sequence[str], findings: list[Finding]) -> list[Sheet]:
    where = shown(path)
    return [read_delimited(decode(read_bytes(path), where, findings), where, findings)]
