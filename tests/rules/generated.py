"""Compose seeded games from the wordings in phrases.txt, on a table that has a little of everything."""

import os
import re
from dataclasses import replace
from pathlib import Path
from random import Random
from textwrap import indent
from typing import NamedTuple

import pytest

from printkit.engine.faults import RulesMistakes
from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import compile_rules
from printkit.rules.loading import rules_class
from printkit.rules.resolve.game import GameReader
from printkit.rules.syntax.lines import Source

SUITS = ("hearts", "spades", "clubs")
CARDS = "kind,type,suit,number,quantity,pile,effect\n" + "".join(
    [
        f"{number}-{suit},plain,{suit},{number},{1 + number % 2},,\n"
        for number in range(1, 8)
        for suit in SUITS
    ]
    + ["joker,,,,3,,\n", 'owl,"creature, bird",,5,4,,Score 2.\n', "fox,creature,,4,4,,Score 1.\n"]
    + ["crown,,,9,1,,Score 3.\n", "gem,,,2,4,supply,\n"]
)
TABLE = """
there is a draw pile, face down, holding the deck
there is a supply, holding the supply
there is a discard pile
there is a market
there is a display of 8 slots
there is a vault pile, top card showing
each player has a hand
each player has a tableau
each player has a catch pile, seen only by them
each player has a bid, face down
each player has a pond of 6 slots, face down
each player has a counter called coins, starting at 3
each player has a counter called tries, starting at 2, reset each turn
each player has a counter called luck, which may go below 0
there is a counter called pot, reset each round
there is a note called trumps
each player has a list called badges
there is a role called dealer
remember whether hearts are broken
remember whether each player has passed
a card is red if it is a heart
a card is high if its number is above 4 and it is not a creature
a card is playable if its suit is trumps or it is a joker or its number is at most your coins
the worth of a card is its number times 2
the value of a card is its number plus your coins
your strength is the total worth in your tableau
set up
  shuffle the draw pile
  deal 4 cards to each hand. deal 2 cards to each pond. deal a card to each tableau
  deal 3 cards to the market. deal 2 cards to the display. deal 2 cards to the discard pile
  mark the top card of the market as spent
  seat 2 becomes the dealer
"""
# Each named rule: its heading, the lines that it may have, and those that it has if they are refused.
NAMED = {
    "to rest": ("only if <condition> / <lines>", "gain 1 coin"),
    "to dig": ("<lines> / <lines>", "draw a card"),
    "to rob a player of a number of cards": (
        "take that many cards from them / <with the player>",
        "skip them",
    ),
    "to burn a card": ("only if it is <a card> / <with the card> / <lines>", "discard it"),
    "to tidy a pile": ("move <some> from the pile to <target> / shuffle the pile", "shuffle the pile"),
}


# Set PRINTKIT_FUZZ to a number of games for a long run.
SEEDS = [
    *range(QUICK := 2),
    *(
        pytest.param(e, marks=pytest.mark.slow)
        for e in range(QUICK, int(os.environ.get("PRINTKIT_FUZZ", 60)))
    ),
]


def _phrases():
    text = re.sub("(?m)^#.*", "", (Path(__file__).parent / "phrases.txt").read_text("utf-8"))
    entries = re.findall(r"(?m)^(\w.*)\n((?:  .*\n)+)", text)
    return {name: re.split(r" \| |\n  ", wordings.strip()) for name, wordings in entries}


PHRASES = _phrases()


def composed(wording, random):
    """Return the wording with each <name> filled in, as lines."""
    rows, depth = [], ""
    for part in re.split("( [/>] )", wording):
        if part == " > ":
            depth += "  "
        elif part != " / ":
            filled = re.sub(
                "<([a-z ]+)>", lambda found: composed(random.choice(PHRASES[found[1]]), random), part
            )
            rows.append(indent(filled, depth))
    return "\n".join(rows)


def game_in(folder, cards=CARDS):
    (folder / "cards.csv").write_text(cards, "utf-8")
    settings = "[settings]\nhand_limit = 5\npassing = true\n"
    (folder / "game.toml").write_text(f'cards = "cards.csv"\n{settings}', "utf-8")
    return load_game(folder)


class Generated(NamedTuple):
    text: str
    words: object
    tree: object
    rules: type

    def __str__(self):
        effects = (
            f"# {kind}: {sentence!r}" for kind, each in self.words.effects.items() for sentence in each
        )
        return "\n".join([self.text, *effects])


def _pieces(random):
    """Yield the parts of a rules file, each with what takes its place if it is refused."""
    yield TABLE, None
    for heading, (wording, otherwise) in NAMED.items():
        simple = f"{heading}\n  {otherwise}"
        yield composed(f"{heading} > {wording}", random) if random.random() < 0.4 else simple, simple
    for name in ("trigger", "section", "definition"):
        for wording in random.sample(PHRASES[name], random.randrange(3)):
            yield composed(wording, random), ""
    yield "on your turn\n  choose one\n    - wait", None
    for at in range(6):
        yield indent(composed(f"- try-{at} > <lines>" if at < 4 else "<option>", random), "    "), ""


def generated(seed, game):
    """Return a game that compiles: what is refused is left out. `game` is from `game_in`."""
    random, words = Random(seed), card_words(game)
    effects = {kind: {composed("<sentence>", random): f"cards.csv:{kind}"} for kind in words.effects}
    return accepted(list(_pieces(random)), replace(words, effects=effects))


def with_lasting_effects(seed, game):
    """Return a game of dice, counters on cards, triggers and bonuses."""
    random, words = Random(seed), card_words(game)
    effects = {kind: {composed("<lasts>", random): f"cards.csv:{kind}"} for kind in words.effects}
    start = f"{TABLE}  each player puts a random creature from the deck in their tableau\n"
    start += "the health of a card is 3\n"
    start += "\n".join(f"{heading}\n  {lines}" for heading, (_, lines) in NAMED.items())
    start += "\nyour score is the total number in your tableau\non your turn\n  choose one\n    - play a card"
    options = [(indent(composed(f"- try-{at} > <lasts>", random), "    "), "") for at in range(6)]
    return accepted([(f"{start}\n    - wait", None), *options], replace(words, effects=effects))


def accepted(pieces, words):
    while True:
        text = "\n".join(piece for piece, _ in pieces)
        sources = [Source("rules.txt", text)]
        reader = GameReader(sources, words)
        tree = reader.read()
        places = [each.place for each in reader.unit.mistakes]
        try:
            if tree:
                return Generated(text, words, tree, rules_class(compile_rules(sources, words)))
        except RulesMistakes as error:
            places = [each.where for each in error.findings]
        rows = [at for at, (piece, _) in enumerate(pieces) for _ in piece.split("\n")]
        refused = {rows[int(place.rpartition(":")[2]) - 1] for place in places}
        refused = [at for at in refused if pieces[at][1] not in (None, pieces[at][0])]
        assert refused, f"{places} {[each.message for each in reader.unit.mistakes]}\n{text}"
        for at in refused:
            pieces[at] = pieces[at][1], None
