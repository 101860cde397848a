"""JSON and JSON Lines, with every number kept as it was typed."""

import json
import json.scanner
import re
from bisect import bisect_left
from typing import Any

from printkit.core.findings import shortened, unusable
from printkit.load.sources.values import Entry, Value, joined

_NEXT_VALUE = re.compile(r"\S")
_WORDS = {True: "true", False: "false", None: ""}


def parse_json(text: str, where: str) -> Value:
    line_ends = [end.start() for end in re.finditer("\n", text)]
    decoder: Any = json.JSONDecoder(
        object_pairs_hook=list, parse_int=str, parse_float=str, parse_constant=str, strict=False
    )
    parse_object = decoder.parse_object

    def parse_record(start: tuple[str, int], *rest: object) -> tuple[Entry, int]:
        pairs, end = parse_object(start, *rest)
        line = bisect_left(line_ends, start[1]) + 1
        return Entry(((key, _as_text(value)) for key, value in pairs), where, line), end

    # Only the Python scanner tells where an object starts.
    decoder.parse_object = parse_record
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    values, position = [], 0
    try:
        while start := _NEXT_VALUE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(_as_text(value))
    except json.JSONDecodeError as error:
        near = shortened(text[error.pos :].partition("\n")[0], 30)
        spot = f"at '{near}'" if near else "at its end"
        message = (
            f"The JSON cannot be read {spot} ({error.msg.removesuffix(' at')}). Put names and text in "
            '"straight quotes", a comma between items and none after the last, close every bracket, '
            "and write no comments."
        )
        raise unusable("list-syntax", message, f"{where}:{error.lineno}") from None
    return joined(values)


def _as_text(value: Any) -> Value:
    if isinstance(value, list):
        return list(map(_as_text, value))
    return value if isinstance(value, str | Entry) else _WORDS[value]
