"""Numbers typed into a rulebook that the game file and the card list contradict."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from printkit.core.encoding import read_text
from printkit.core.findings import Finding
from printkit.core.model import Game, is_plain_rules
from printkit.core.paths import is_built_in, locate, shown
from printkit.engine.seats import span

# Fewer cards than this are more likely a hand than the deck.
SMALLEST_DECK = 15
_PLAYERS = re.compile(r"\b(\d+)(?:, ?\d+)*,?\s*(?:to|or|-|–|—)\s*(\d+)\s+players\b", re.IGNORECASE)
_CARDS = re.compile(r"(?<![\w.,-])(\d+)[ -]cards?\b", re.IGNORECASE)
_A_PART = re.compile(r"\b(with|for|in a game of|if)\s*$", re.IGNORECASE)
_SOME_CARDS = re.compile(
    (
        r"\b(deal|draw|take|remove|hands?|each|top|aside|therefore|"
        r"stock|remain(?:s|ing)?|left|leaves|up to|than|least|most)\b"
    ),
    re.IGNORECASE,
)


def check_rulebook_numbers(game: Game, printed: Callable[[str], str] = str) -> Iterator[Finding]:
    """`printed` blanks the lines of a rulebook that no reader gets."""
    named = game.look.rulebook
    path = named and locate(named.name, named.folders)
    if not path or is_built_in(path) or game.accepts("rulebook-number"):
        return
    counts = _card_counts(game)
    for number, line in enumerate(printed(read_text(path)).splitlines(), 1):
        for said, truth, written in _contradictions(game, re.sub(r"\{[{%#].*?[}%#]\}", "…", line), counts):
            if not game.accepts("rulebook-number", said):
                message = (
                    f"The rulebook says '{said}', but {truth}. Write {written}, and it stays true. "
                    f'If it is meant, add accept = ["rulebook-number {said}"] to the game file.'
                )
                yield Finding("warning", "rulebook-number", message, f"{shown(path)}:{number}")


def _contradictions(game: Game, line: str, counts: set[int]) -> Iterator[tuple[str, str, str]]:
    for found in _PLAYERS.finditer(line):
        said = range(int(found[1]), int(found[2]) + 1)
        if game.players and said and said != game.players:
            # "With 2 or 3 players, …" is about some of the games only.
            is_part = _A_PART.search(line[: found.start()]) and line[found.end() :].lstrip()[:1] in (",", ":")
            if not (is_part or "|" in line) or said[0] < game.players[0] or said[-1] > game.players[-1]:
                yield (
                    found[0],
                    f"the game is for {span(game.players)}",
                    "{{ game.players[0] }} to {{ game.players[1] }} players",
                )
    for found in _CARDS.finditer(line):
        sentence = re.split(r"[.;]", line[: found.start()])[-1]
        if (
            int(found[1]) >= SMALLEST_DECK
            and int(found[1]) not in counts
            and not _SOME_CARDS.search(sentence)
        ):
            yield found[0], f"the deck has {game.manifest().total('deck'):,}", "{{ count() }} cards"


def _card_counts(game: Game) -> set[int]:
    """Of the whole kit, and of all that share a pile or a cell; and the numbers that the rules know."""
    counts: set[int] = set()
    for manifest in game.editions.values():
        groups = Counter[tuple[str, str]]()
        for card in manifest.cards:
            for cell in {("pile", card.pile), ("kind", card.kind), *card.fields.items()}:
                groups[cell] += card.quantity
        counts |= {*groups.values(), manifest.total(), manifest.total() - manifest.total("tokens")}
        counts |= {value for value in manifest.settings.values() if isinstance(value, int)}
    texts = " ".join(read_text(path) for path in game.rule_files if is_plain_rules(path))
    return counts | set(map(int, re.findall(r"\b[0-9]{1,9}\b", texts)))
