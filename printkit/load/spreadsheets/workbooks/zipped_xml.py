"""Stream the XML inside a workbook, so that neither filler nor a zip bomb is ever held in memory."""

import zipfile
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import cast
from xml.etree.ElementTree import Element, XMLPullParser

_CHUNK = 1 << 18
_MOST_UNPACKED = 600_000_000
# Real cells pack to a 15th of their size, or a 160th in a repetitive ods file; a bomb, to a 1,000th.
_MOST_RATIO = 300
_ALWAYS_ALLOWED = 4_000_000
_MOST_TAGS = 25_000_000
_MOST_DEPTH = 100


class TooLarge(Exception):
    """The workbook unpacks to more than any card list needs."""


def stream(
    archive: zipfile.ZipFile,
    part: str,
    whole: Collection[str] = (),
    without_filler: Callable[[bytes], bytes] = bytes,
) -> Iterator[Element]:
    """The part's elements, without namespaces on their tags.

    Those named in `whole` come with all that is in them; the others as they open, with attributes alone.
    """
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    parents: list[Element] = []
    gathering: Element | None = None
    gathered = 0
    for chunk in _chunks(archive, part, without_filler):
        gathered += len(chunk)
        if gathered > _ALWAYS_ALLOWED or len(parents) > _MOST_DEPTH:
            raise TooLarge
        parser.feed(chunk)
        for event, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
            if event == "start":
                element.tag = _local(element.tag)
                if gathering is None:
                    parents.append(element)
                    if element.tag in whole:
                        gathering = element
                    else:
                        yield element
            elif gathering is None or element is gathering:
                if element is gathering:
                    yield element
                gathering, gathered = None, 0
                parents.pop()
                if parents:
                    del parents[-1][:]
    parser.close()


def attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _chunks(archive: zipfile.ZipFile, part: str, without_filler: Callable[[bytes], bytes]) -> Iterator[bytes]:
    info = archive.getinfo(part)
    # zipfile unpacks other methods all at once, and no spreadsheet program uses them.
    if info.file_size > _MOST_UNPACKED or info.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):
        raise TooLarge
    allowance, tags = _ALWAYS_ALLOWED + _MOST_RATIO * info.compress_size, 0
    with archive.open(info) as file:
        while packed := file.read(_CHUNK):
            chunk = without_filler(packed)
            allowance -= len(chunk)
            tags += chunk.count(b"<")
            if allowance < 0 or tags > _MOST_TAGS or b"<!ENTITY" in chunk:
                raise TooLarge
            yield chunk
