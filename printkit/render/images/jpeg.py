"""Take the camera's, the author's and the place's details out of a JPEG file, without encoding it again."""

import re

_COMMENT, _SCAN, _END = 0xFE, 0xDA, 0xD9
# All application segments but JFIF's and Adobe's, which say how to read the colours.
_DETAILS = {_COMMENT, *range(0xE1, 0xEE), 0xEF}
# Inside a scan, FF is followed only by 00 or by a restart marker.
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd8\xff]")


def without_metadata(data: bytes) -> bytes:
    """What follows the picture's end goes too: a phone may put a second picture or a video there."""
    kept, at = [data[:2]], 2
    while (marker := _MARKER.search(data, at)) and marker[0][1] != _END:
        kind, at = marker[0][1], marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        if kind == _SCAN:
            at = following.start() if (following := _MARKER.search(data, at)) else len(data)
        if kind not in _DETAILS:
            kept.append(data[marker.start() : at])
    return b"".join([*kept, b"\xff\xd9"])
