"""A first rules file for a card list: a simple game that its cards can play."""

import re
from string import Template

from printkit.core.cells import is_private
from printkit.core.findings import errors_in, plural
from printkit.core.model import Game
from printkit.engine.faults import RulesMistakes
from printkit.engine.seats import USUAL_PLAYERS
from printkit.load.first_rules import stamped
from printkit.rules.card_words import CardWords, card_words, played_cards
from printkit.rules.compiler import compile_rules
from printkit.rules.syntax.lines import Source
from printkit.rules.syntax.words import stems

NAME = "rules.txt"
_LARGEST_HAND = 5
_NOT_COUNTED = ("life", "energy", "mana", "gold", "health", "food", "wood")
_WORTH = ("points", "vp", "score", "value", "worth", "power", "strength", "attack", "number", "rank", "cost")


def first_rules(base: Game, template: bytes) -> tuple[bytes, str]:
    """Return the file, and its line for the game file. That is switched off if the cards cannot play it."""
    words, cards = card_words(base), played_cards(base.manifest())
    hand = min(_LARGEST_HAND, base.manifest().total("deck") // (3 * USUAL_PLAYERS[-1]))
    figures = (
        name
        for name in _WORTH
        if any(card.cell(name) for card in cards)
        and all(
            not card.cell(name)
            or (card.cell(name).removeprefix("-").isdecimal() and not is_private(card.cell(name)))
            for card in cards
        )
    )
    column = next(figures, "")
    text = Template(template.decode()).substitute(
        discards="  there is a discard pile\n"
        * any("discard" in e.casefold() for own in words.effects.values() for e in own),
        counters="".join(f"  each player has a counter called {name}\n" for name in _counters(words)),
        hand=f"{hand} cards" if hand > 1 else "a card",
        effect="\n        do its effect" * bool(words.effects),
        score=f"the total {column}" if column else "the number of cards",
    )
    try:
        plays = hand > 0 and not errors_in(compile_rules([Source(NAME, text)], words).findings)
    except RulesMistakes:
        plays = False
    remedy = (
        "when the deck has 12 cards" if not hand else 'and run "printkit check" to see what they still need'
    )
    line = (
        f'rules = "{NAME}"'
        if plays
        else f'# rules = "{NAME}"    # to play by these, take away the first # {remedy}'
    )
    return stamped(text).encode(), line


def _counters(words: CardWords) -> list[str]:
    """Return what the cards gain and pay, other than points and cards."""
    cells = " ".join(cell for own in words.effects.values() for cell in own).casefold()
    found = re.findall(r"\b(?:gain|pay|lose)s? (\d+) \{?([a-z]+)", cells)
    names = {
        stems(name): name if number != "1" or name in _NOT_COUNTED else plural(name)
        for number, name in sorted(found)
    }
    return [name for key, name in names.items() if key not in (("point",), ("card",))]
