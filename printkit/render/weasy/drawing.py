"""A page's drawing instructions, freed from the names that depend on its neighbours."""

import re
from typing import Any

import pydyf

_NUMBERED_NAME = re.compile(rb"/([xps]\d+)\b(?: (Do|scn|SCN|sh|gs))")
_TABLES = {b"Do": "XObject", b"scn": "Pattern", b"SCN": "Pattern", b"sh": "Shading", b"gs": "ExtGState"}


def spelled_out(stream: Any) -> bytes:
    """Equal for two pages that draw the same, whichever document each is in."""

    def definition(name: re.Match[bytes]) -> bytes:
        return b"{\n" + _spell(stream._resources[_TABLES[name[2]]][name[1].decode()]) + b"\n}"

    return _NUMBERED_NAME.sub(definition, b"\n".join(map(_spell, stream.stream)))


def _spell(value: Any) -> bytes:
    if isinstance(value, bytes):
        return value
    if hasattr(value, "_resources"):
        return _spell({key: item for key, item in value.extra.items() if key != "Resources"}) + spelled_out(
            value
        )
    if isinstance(value, dict):
        return b" ".join(key.encode() + b" " + _spell(item) for key, item in value.items())
    if isinstance(value, list):
        return b" ".join(map(_spell, value))
    return bytes(value.data) if isinstance(value, pydyf.Object) else str(value).encode()
