"""What designers write on cards, in the many ways that they write it."""

import csv

import pytest

from printkit.load import load_game
from printkit.rules.loading import load_rules
from printkit.rules.syntax.parser import _productions

DECK = "ant bee cat dog eel fox gnu hen ibis jay kid lark mole newt"
TYPES = dict.fromkeys(["ant", "bee"], "bug") | dict.fromkeys(["hen", "ibis", "jay", "lark"], "bird")
RULES = """
there is a stock, face down, holding the deck
there is a supply, holding the supply
there is a market
there is a discard pile
each player has a hand
each player has a counter called coins, starting at 2
set up
  deal 2 cards to each hand. deal 2 cards to the market. deal 2 cards to the discard pile
  seat 2 scores 5
on your turn
  choose one
    - use a card in the supply: do its effect
"""
# A game's own way to draw, as Cloudfin has, must not change what a sentence means.
OWN_DRAW = "to draw a number of cards\n  draw that many cards from the stock\n"
START = {
    "hand 1": "ant bee",
    "hand 2": "cat dog",
    "hand 3": "eel fox",
    "market": "gnu hen",
    "discard": "jay ibis",
    "scores": "0 5 0",
    "coins": "2 2 2",
    "next": "2",
}
# Wordings that mean the same | the moves that follow, with "3:" if seat 3 is asked | what differs after.
CASES = """
Steal a card from another player. / Steal a random card from an opponent. / Steal a card.
/ Take a card at random from another player's hand. / Choose an opponent. Steal a card from them.
/ Choose another player and take a card from their hand. / Take a card from an opponent of your choice.
| choose 3 | hand 1 = ant bee fox, hand 3 = eel

Take a random card from the player on your left. / Steal a card from the next player.
| | hand 1 = ant bee dog, hand 2 = cat

Look at another player's hand and take a card from it. / Look at an opponent's hand, then take one card.
| choose 3, take eel | hand 1 = ant bee eel, hand 3 = fox

Choose a player to discard a card. / Target player discards a card. / Choose a player. They discard a card.
/ Another player of your choice must discard a card.
| choose 3, 3:discard eel | hand 3 = fox, discard = eel jay ibis

Peek at another player's hand. / Look at an opponent's hand. | choose 2 |

Look at the top card of the deck. / Peek at the top 3 cards of the draw pile. / Reveal your hand. | |

Look at the top two cards of the deck and put them back in any order. Draw a card.
| order lark kid | hand 1 = ant bee lark

Look at the top 3 cards of the deck. Keep one and discard the rest.
/ Draw 3 cards, keep 1 and discard the others.
| keep lark | hand 1 = ant bee lark, discard = kid mole jay ibis


Look at the top 2 cards of the deck, put one in your hand and the rest on the bottom of the deck. Draw a card.
| put lark | hand 1 = ant bee lark mole

Draw 3 cards and discard 2 of them.
| discard kid, discard mole | hand 1 = ant bee lark, discard = mole kid jay ibis

Reveal the top card of the deck. If it is a bird, keep it. Otherwise discard it.
/ Draw a card. Discard it unless it is a bird. / You draw a card. If it isn't a bird, discard it.
| | discard = kid jay ibis

Search the discard pile for a card. / Search the discards for a bird and put it in your hand.
/ Search the discard pile for any card and add it to your hand. / Take any card from the discard pile.
/ Take a card of your choice from the discard pile. / Take a bird from the discard pile.
| take ibis | hand 1 = ant bee ibis, discard = jay

Return a card from the discard pile to your hand. | return ibis | hand 1 = ant bee ibis, discard = jay

Take the top card of the discard pile. / Draw the top card of the discard pile.
/ Draw a card from the discard pile. | | hand 1 = ant bee jay, discard = ibis

Search the deck for a bird, then shuffle. / Search the deck for a bird, then shuffle the deck.
| take lark | hand 1 = ant bee lark

Score 2 points. / +2 points / Gain two points! / Score 1 point per bug in your hand.
/ Score a point for every bug you hold. / Gain 1 point for each other player.
/ Score a point for each coin you have. / If you hold a bug, score 2 points. Otherwise, draw a card.
/ If you have 2 or more bugs in your hand, score 2. / If you have no birds, score 2 points.
/ Score 2 points if you have fewer than 3 cards in hand. / If nobody holds a bird, score 2 points.
/ If there are 3 players, score 2 points. | | scores = 2 5 0

If you hold a bird, score 2 points. / If there are 2 players, score 2 points.
/ If you hold only one card, score 2. / If you have the most points, score 2 points.
/ If you have the fewest cards, score 2 points. | |

Lose 1 point. / -1 point | | scores = -1 5 0

Each other player loses a point. / Everyone else loses 1 point. | | scores = 0 4 -1

Steal 2 points from another player. | choose 2 | scores = 2 3 0

Steal 3 coins from the next player. | | coins = 4 0 2

Skip the next player. / Skip the next player's turn. / The next player misses a turn.
/ The next player is skipped. / The next player skips their turn. / The next player loses their next turn.
/ Reverse the direction of play. / Reverse the turn order. / Reverse play. | | next = 3

Choose a player to miss their next turn. | choose 2 | next = 3

Play again. / Take another turn. / Take an extra turn after this one. / Go again! / Have another turn.
| | next = 1

End your turn. Draw a card. / Your turn ends. Draw a card. | |

Clear the market. / Discard the market. / Discard all cards in the market.
| | market = , discard = hen gnu jay ibis

Clear the market and refill it. / Refresh the market. / Replace the market.
/ Discard the market and deal 2 new cards. / Discard all cards in the market, then refill it.
| | market = kid lark, discard = hen gnu jay ibis

Take a card from the market, then refill the market. | take gnu | hand 1 = ant bee gnu, market = hen kid

Draw a card from the market. | draw gnu | hand 1 = ant bee gnu, market = hen

Swap a card in your hand with a card in the market. | give ant, take hen | hand 1 = bee hen, market = gnu ant

Trade a card with another player. / Swap a card with an opponent.
| choose 2, give ant, 2:give dog | hand 1 = bee dog, hand 2 = ant cat

Draw 2. / Draw two more cards. / +2 Cards / Draw until you have 4 cards.
/ Draw cards until you have 4 in your hand. / Draw back up to 4 cards. / Draw a card for each other player.
/ Draw an extra card, draw a card. / **Draw 2 cards** from the deck. | | hand 1 = ant bee kid lark

Draw until you have 40 cards. | | hand 1 = ant bee kid lark mole newt

Discard up to 2 cards, then draw that many. / Discard any number of cards, then draw that many cards.
| discard bee, done | hand 1 = ant kid, discard = bee jay ibis

Discard your hand, then draw the same number of cards. / Discard all your bugs and draw 2 cards.
| | hand 1 = kid lark, discard = bee ant jay ibis

Discard a card to draw 2 cards. / Discard half your hand, then draw 2.
/ Discard a bug. If you do, draw 2 cards. | discard ant | hand 1 = bee kid lark, discard = ant jay ibis

Discard a bird to draw 2 cards. | |

You may discard a card. If you do, draw a card. / You may discard a card and draw a card.
| accept, discard ant | hand 1 = bee kid, discard = ant jay ibis

You may discard a bug. If you do, draw a card. / You may discard a bug and draw a card. | decline |

You may discard a bird. If you do, draw a card. | decline |

Everyone draws a card. / Everybody draws a card. / All players draw 1 card.
| | hand 1 = ant bee kid, hand 2 = cat dog lark, hand 3 = eel fox mole

All other players discard a card. / Everyone else discards a card. / Each opponent must discard a card.
| 2:discard cat, 3:discard fox | hand 2 = dog, hand 3 = eel, discard = fox cat jay ibis

Each opponent must draw a card and lose a point. / Each opponent draws a card and loses a point.
| | hand 2 = cat dog kid, hand 3 = eel fox lark, scores = 0 4 -1

Each player passes a card to the left. / Everyone gives a card to the player on their left.
| pass ant, 2:pass cat, 3:pass eel | hand 1 = bee eel, hand 2 = ant dog, hand 3 = cat fox

Everyone passes their hand to the right. | | hand 1 = cat dog, hand 2 = eel fox, hand 3 = ant bee

Swap your hand with another player's hand. / Trade hands with an opponent.
| choose 3 | hand 1 = eel fox, hand 3 = ant bee

Each other player gives you a card.
| 2:give cat, 3:give eel | hand 1 = ant bee cat eel, hand 2 = dog, hand 3 = fox

Draw a card or score a point. / Either draw a card or score a point.
/ Choose one: draw a card; score a point. | draw | hand 1 = ant bee kid

The player with the most points discards a card. | 2:discard dog | hand 2 = cat, discard = dog jay ibis
"""
ROWS = [[part.strip() for part in " ".join(case.split()).split("|")] for case in CASES.split("\n\n")]
TRIED = [(sentence, moves, after) for wordings, moves, after in ROWS for sentence in wordings.split(" / ")]


@pytest.fixture(scope="module", params=["", OWN_DRAW], ids=["plain", "own-draw"])
def game(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentences")
    with (folder / "cards.csv").open("w", newline="") as file:
        rows = [
            ("kind", "type", "pile", "effect"),
            *((kind, TYPES.get(kind, ""), "", "") for kind in DECK.split()),
        ]
        csv.writer(file).writerows(
            rows + [(f"x{at}", "", "supply", each[0]) for at, each in enumerate(TRIED)]
        )
    (folder / "rules.txt").write_text(RULES + request.param)
    (folder / "game.toml").write_text('cards = "cards.csv"\nrules = "rules.txt"\n')
    game = load_game(folder)
    return game, load_rules(game)


def test_every_sentence_does_what_it_says(game, deal):
    game, rules = game
    assert [each.message for each in rules.program.findings if each.code == "effect-not-played"] == []
    wrong = []
    for number, (sentence, moves, after) in enumerate(TRIED):
        table = deal(game, 3, rules).play(f"use x{number}")
        for seat, _, move in (each.rpartition(":") for each in moves.split(", ") if each):
            assert (table.rules.seat, move in table.legal()) == (int(seat or 1), True), (
                sentence,
                table.legal(),
            )
            table.play(move)
        assert table.legal()[0].startswith("use"), (sentence, table.legal())
        found = {name: " ".join(sorted(table[name].split())) for name in ("hand 1", "hand 2", "hand 3")}
        found |= {"market": table["market"], "discard": table["discard"], "next": str(table.rules.seat)}
        found["scores"] = " ".join(map(str, table.rules.scores()))
        found["coins"] = " ".join(str(table.notes[f"coins {seat}"]) for seat in (1, 2, 3))
        changes = (each.partition("=") for each in after.split(",") if each)
        wanted = START | {name.strip(): value.strip() for name, _, value in changes}
        if "the rest" in sentence or "the others" in sentence:
            found["discard"], wanted["discard"] = (
                sorted(each["discard"].split()) for each in (found, wanted)
            )
        wrong += [(sentence, name, found[name]) for name in wanted if found[name] != wanted[name]]
    assert wrong == []


def test_no_two_patterns_spell_the_same_words():
    """The parser would keep only one of them."""
    productions = _productions()
    patterns = {(each.rule, id(each.pattern)) for each in productions}
    assert len(patterns) == len({each.rule for each in productions}) > 1_000
