"""The book's text as data: sentences with marks for bold words and live numbers, in lists and chapters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from printkit.core.findings import Finding

BOLD = "\x01"
# It stands before a designer's own words, whose first letter stays as it is.
OWN = "\x05"
# A number as it is printed, and the template's formula for it.
LIVE = re.compile("\x02([^\x03]*)\x03([^\x04]*)\x04")


class Item(NamedTuple):
    """A sentence or a few, with any list that they open."""

    text: str
    items: tuple["Item", ...] = ()
    is_ordered: bool = False

    def texts(self) -> Iterator[str]:
        yield self.text
        for each in self.items:
            yield from each.texts()


class Part(NamedTuple):
    """A "block" is one of a rulebook's own, like "example buy"."""

    sort: Literal["heading", "subheading", "text", "note", "block"]
    item: Item


Chapter = tuple[Part, ...]


class Book(NamedTuple):
    chapters: dict[str, Chapter]
    # For the cover and the box, and for the player aid: each part of that is a heading with its lines.
    tagline: str
    aim: tuple[str, ...]
    aid: tuple[Item, ...]
    # The first words of the moves that it tells, and its piles, and those that it leaves out.
    moves: tuple[str, ...]
    piles: tuple[str, ...]
    working_piles: tuple[str, ...]
    # The places of the lines that ask for a move of its own, and not for a part of one.
    decisions: frozenset[str]
    findings: tuple[Finding, ...]


class Passage(NamedTuple):
    """A sentence of a rulebook, with the paragraph and the heading that it stands in."""

    place: str
    sentence: str
    paragraph: str = ""
    heading: str = ""


class Contradiction(NamedTuple):
    """`truth` is like "4", and `rules` are the places of the lines that say so."""

    passage: Passage
    said: str
    truth: str
    rules: tuple[str, ...]


def heading(text: str, is_sub: bool = False) -> Part:
    return Part("subheading" if is_sub else "heading", Item(text))


def paragraphs(items: Iterable[Item | str]) -> list[Part]:
    return [Part("text", Item(each) if isinstance(each, str) else each) for each in items if each]


def bold(words: str) -> str:
    return f"{BOLD}{words}{BOLD}"


def live(number: object, formula: str) -> str:
    return f"\x02{number}\x03{formula}\x04"


def plain(text: str) -> str:
    return LIVE.sub(r"\1", text).replace(BOLD, "").replace(OWN, "")


def sentence(words: str, stop: str = ".") -> str:
    words = re.sub(rf"^({BOLD}?)(\w)", lambda found: found[1] + found[2].upper(), words)
    return words if plain(words).endswith((".", "!", "?", ":", ".”", "!”", "?”")) else words + stop


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!\b[a-z]\.[a-z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs)\.)(?<!Mrs\.)\s+", text)


def running_on(words: str) -> str:
    """Return a sentence as it goes on after a comma."""
    return re.sub(rf"^({BOLD}?)(\w)", lambda found: found[1] + found[2].lower(), words)


def series(parts: Sequence[str], last: str = "and") -> str:
    """A comma goes before the last part where the parts are long, or are lists themselves."""
    if not parts[1:]:
        return "".join(parts)
    is_heavy = any(re.search(r",| (and|or) ", each) for each in parts)
    return f"{', '.join(parts[:-1])}{',' * is_heavy} {last} {parts[-1]}"


def run_in(items: Sequence[Item]) -> Item:
    """Return the items as one paragraph, if only the last opens a list; and otherwise as steps."""
    lead = next((at for at, each in enumerate(items) if each.items), len(items) - 1)
    if not items or lead == len(items) - 1:
        text = " ".join(each.text for each in items)
        return items[-1]._replace(text=text) if items else Item("")
    return Item(" ".join(each.text for each in items[:lead]), tuple(items[lead:]))
