"""The rulebook of a game with plain rules, and what its house rules change in it."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from printkit.core.model import Game, Manifest
from printkit.engine.seats import player_counts
from printkit.rules.card_words import card_words
from printkit.rules.prose.text import (
    BOLD,
    Book,
    Chapter,
    Contradiction,
    Item,
    Part,
    Passage,
    bold,
    heading,
)
from printkit.rules.sources import cached, rule_sources
from printkit.rules.syntax.lines import Source
from printkit.runtime.cache import digest

# The chapters that say how to play.
RULES = ("set-up", "turn", "scoring", "end", "ties")


def book_of(game: Game, manifest: Manifest, names: Mapping[str, str], sources: Sequence[Source] = ()) -> Book:
    """`names` has the name of each kind that may be printed. Raises RulesMistakes."""
    sources, words, players = sources or rule_sources(game), card_words(game), player_counts(game)

    def write() -> Book:
        from printkit.rules.prose.author import write_book

        return write_book(sources, words, manifest, players, names)

    return cached(digest("book", manifest, players, names), sources, words, write)


def contradictions(game: Game, passages: Sequence[Passage], written_for: Game) -> list[Contradiction]:
    """What is true of the game that the book was `written_for` is no fault. Raises RulesMistakes."""
    sources, words = rule_sources(game), card_words(game)
    versions = [sources, *[rule_sources(written_for)] * (written_for is not game)]

    def read() -> list[Contradiction]:
        from printkit.rules.prose.author import proofread

        return proofread(versions, words, game, passages)

    return cached(digest("proof", versions, game.editions, game.players, passages), sources, words, read)


def changes(before: Book, after: Book) -> Chapter:
    """Return a box with each passage that differs, as it was and as it is."""
    items: list[Item] = []
    ending = " ".join(text for part in before.chapters["end"] for text in part.item.texts()).casefold()
    for name in RULES:
        old, new = (
            [e.item for e in book.chapters[name] if e.sort in ("text", "note")] for book in (before, after)
        )
        if differences := list(_differences(old, new, ending)):
            first = (after.chapters[name] or before.chapters[name])[0]
            items += Item(bold(first.item.text if first.sort == "heading" else name.title())), *differences
    return (
        (heading("Changes in this variant", is_sub=True), Part("note", Item("", tuple(items))))
        if items
        else ()
    )


def _differences(old: Sequence[Item], new: Sequence[Item], ending: str) -> Iterator[Item]:
    """A way that the game ends is told in its place once a step follows it, and is no new rule."""

    def openings(items: Sequence[Item]) -> list[object]:
        # What stands under a test means nothing without it, so such an item is compared whole.
        return [each.text if _is_a_plain_list(each) else each for each in items]

    for what, start, end, new_start, new_end in SequenceMatcher(
        None, openings(old), openings(new), False
    ).get_opcodes():
        was, now = tuple(old[start:end]), tuple(new[new_start:new_end])
        if what == "equal":
            for one, other in zip(was, now, strict=True):
                yield from _differences(one.items, other.items, ending)
        elif what == "insert":
            while now[1:] and now[0].text and now[0].text.casefold().partition(", and then")[0] in ending:
                now, new_start = now[1:], new_start + 1
            follows = new[new_start - 1 : new_start]
            is_option = now[0].text.startswith(BOLD) and new[0].text.startswith(BOLD)
            lead, precedes = "Add this:", new[new_end : new_end + 1]
            if not new_start and precedes:
                lead = "Start with this:"
            elif follows and follows[0].text and not (is_option or follows[0].items):
                yield Item("After this:", tuple(follows))
            elif precedes and precedes[0].text and not is_option:
                yield Item("Before this:", tuple(precedes))
            elif follows:
                lead = "End with this:"
            yield Item("There is a new choice:" if is_option else lead, _opened(now))
        else:
            yield Item("Instead of this:" if now else "Leave this out:", _opened(was))
            yield from [Item("Play like this:", _opened(now))] * bool(now)


def _is_a_plain_list(item: Item) -> bool:
    return bool(item.items) and (
        not item.text or item.text.startswith(("Do ", "Take turn", "Play ", "At the end"))
    )


def _opened(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(each for item in items for each in ((item,) if item.text else item.items))
