"""Change a text or TOML file, and leave its encoding, line ends, comments and order as they are."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from printkit.core.encoding import LINE_END
from printkit.core.findings import unusable
from printkit.core.user_files import UserText
from printkit.kit.toml_writing import inline, table_of

# A key's path, and its "value" (None takes it out); or an entry to "insert" there, or the place "to" move it.
Edit = Mapping[str, Any]
_MOST_COMPARED = 5_000


def plain_text(text: UserText) -> str:
    return LINE_END.sub("\n", "".join(text.lines))


def with_text(old: UserText, new: str) -> bytes:
    """Lines that have not changed keep their own line ends."""
    *whole, rest = LINE_END.sub("\n", new).split("\n")
    lines = [*(f"{line}\n" for line in whole), *[rest] * bool(rest)]
    before = [LINE_END.sub("\n", line) for line in old.lines]
    written = [line.replace("\n", old.line_end) for line in lines]
    if len({line[len(line.rstrip("\r\n")) :] for line in old.lines[:-1]}) > 1 and len(lines) < _MOST_COMPARED:
        for start, at, size in SequenceMatcher(None, before, lines, autojunk=False).get_matching_blocks():
            written[at : at + size] = old.lines[start : start + size]
    return old.with_lines(written).to_bytes()


def with_edits(old: UserText, name: str, edits: Sequence[Edit]) -> bytes:
    try:
        document = tomlkit.parse(plain_text(old))
    except TOMLKitError as error:
        message = f"The editor cannot change this file until a slip in it is mended: {error}"
        raise unusable("toml-syntax", message, name) from None
    for edit in edits:
        _apply(document, edit)
    return with_text(old, tomlkit.dumps(document))


def _apply(document: Any, edit: Edit) -> None:
    *way, key = edit["path"]
    holder = document
    for step, following in zip(way, (*way, key)[1:], strict=True):
        if isinstance(step, str) and step not in holder:
            is_top = holder is document
            holder[step] = (
                tomlkit.aot() if isinstance(following, int) else tomlkit.table() if is_top else inline({})
            )
        holder = holder[step]
    if "insert" in edit:
        entry = table_of(edit["insert"]) if isinstance(holder, AoT) else inline(edit["insert"])
        holder.insert(key, entry)
    elif "to" in edit:
        holder.insert(edit["to"], holder.pop(key))
    elif edit["value"] is not None:
        holder[key] = inline(edit["value"])
    elif isinstance(key, int) or key in holder:
        del holder[key]
    if isinstance(holder, AoT):
        _space_out(holder)


def _space_out(entries: AoT) -> None:
    """A blank line goes before each [[heading]], however the entries have been moved."""
    for earlier, entry in pairwise(entries):
        has_gap = (
            earlier.as_string().endswith("\n\n")
            or earlier.as_string().rstrip().rpartition("\n")[2][:1] == "#"
        )
        entry.trivia.indent = "" if has_gap else "\n"
