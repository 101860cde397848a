"""A written rulebook is held to the rules where it states one, and is otherwise left alone."""

import pytest

from printkit.checks.rulebook_prose import check_rulebook_prose
from printkit.kit.scaffold import GAMES
from printkit.render.rulebook.texts import rulebook_sources
from tests.rules.prose.books import starter

RULES = """there is a draw pile, face down, holding the deck
there is a discard pile
there is a market
each player has a hand
each player has a counter called coins, starting at 3
the game lasts 4 rounds
set up
  deal 4 cards to each player
  deal 5 cards to the market
on your turn
  draw a card
  choose one
    - work: gain 2 coins
    - boast: score 2 points
    - play a creature to the discard pile: do its effect
  discard down to hand_limit cards
  if your score is at least 10, end the round
"""


def faults(game, text):
    return list(check_rulebook_prose(game, {"rulebook.md": text}, text, game))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Shuffle the deck well, and deal **6** to each player.", 8),
        ("Everyone starts with six cards.", 8),
        ("Each player takes six cards.", 8),
        ("Shuffle, and deal seven cards apiece.", 8),
        ("Opening hand: 5", 8),
        ("1. Deal 3 cards face up to the market.", 9),
        ("Each player begins with 5 coins.", 5),
        ("## Your turn\n\nFirst, draw two cards.", 11),
        ("- **Work:** gain 3 coins.", 13),
        ("| Boast | Score 3 points |", 14),
        ("The hand limit is 7.", 16),
        ("You may hold at most 7 cards.", 16),
        ("Work to gain 6 coins.", 13),
        ("Your coins start at 4.", 5),
        ("The round ends when a player has 12 points.", 17),
        ("The game lasts three rounds.", 6),
        ("The player with the lowest score wins.", 14),
        ("After the last round, the player with the lowest score wins.", 14),
        ("The player with the lowest score after 4 rounds wins.", 14),
        ("The aim is to score the fewest points.", 14),
        ("Top the market up to 6 cards.", 9),
        ("The fewest points win.", 14),
        ("Low score wins.", 14),
        ("The lowest score wins, and the fewest coins break a tie.", 14),
        ("After the third round the game is over.", 6),
        ("You may keep nine cards at the end of your turn.", 16),
        ("Give each player 9 coins.", 5),
        ("Deal 9 coins to every player.", 5),
        ("The game ends after the fifth round.", 6),
        ("After the third round, the game ends.", 6),
        ("The maximum hand size is 9.", 16),
        ("Your hand may hold a maximum of 9 cards.", 16),
        ("## Your turn\n\nTake the top 8 cards of the deck into your hand.", 11),
        ("Working gives you 8 coins.", 13),
        ("Boasts are worth 6 points.", 14),
        ("You win at once with 14 points.", 17),
    ],
)
def test_a_contradiction_names_both_lines(plain_game, text, line):
    (finding,) = faults(plain_game(RULES), text)
    assert finding.severity == "error" and f"rules.txt:{line}: " in finding.message
    assert finding.where == f"rulebook.md:{text.count(chr(10)) + 1}"


@pytest.mark.parametrize(
    "text",
    [
        "Deal 4 cards to each player, and give everyone 3 coins. The highest score wins.",
        "For a shorter game, deal 6 cards to each player.",
        "## Variants\n\nDeal 6 cards to each player.",
        "For example, you work twice and gain 4 coins.",
        "With 5 players:\n\n- Deal 3 cards to each player.",
        "Do not draw 2 cards.",
        "Work twice and you gain 4 coins.",
        "Deal 4 cards each. If only three are left, deal 3 cards each.",
        "If you hold 8 cards, discard 3 cards.",
        "If you work and then work, you gain 4 coins.",
        "Can I draw 2 cards? No.",
        "Draw three cards, then the other.",
        "After two rounds, play two more rounds.",
        "Play one round, then score it.",
        "Draw 3 cards from the draw pile to refill the market.",
        ":: cards\n> You gain 4 coins.\nA: any",
        "<!-- Deal 6 cards to each player. -->",
        "The lowest card wins the trick, and the tale is 300 years old.",
    ],
)
def test_other_prose_is_left_alone(plain_game, text):
    assert faults(plain_game(RULES), text) == []


def test_a_comment_for_the_book_is_checked_too(plain_game):
    (finding,) = faults(plain_game(RULES.replace("draw a card\n", "draw a card    #> Draw 3 cards.\n")), "")
    assert finding.where.endswith("rules.txt:11")


@pytest.mark.parametrize(("number", "is_wrong"), [("two", False), ("five", True)])
def test_words_in_place_of_a_line_have_its_numbers(plain_game, number, is_wrong):
    rules = RULES.replace("gain 2 coins\n", f"gain 2 coins    #> **Work.** Top your purse up by {number}.\n")
    assert bool(faults(plain_game(rules), "")) == is_wrong


@pytest.mark.parametrize("name", [*GAMES, "cloudfin", "fishin"])
def test_our_own_books_agree_with_their_rules(name):
    game = starter(name)
    assert faults(game, "\n".join(rulebook_sources(game).values())) == []


@pytest.mark.parametrize(("number", "is_wrong"), [(3, False), (5, False), (9, True)])
def test_what_players_start_with_counts_what_set_up_gives_them(plain_game, number, is_wrong):
    game = plain_game(RULES.replace("set up\n", "set up\n  the second player gains 2 coins\n"))
    assert bool(faults(game, f"Each player starts with {number} coins.")) == is_wrong


@pytest.mark.parametrize(
    "text",
    [
        "Pay 4 coins to nap.",
        "Napping costs 6 coins.",
        "Roll a d8.",
        "Roll a die with 8 sides.",
        "Spend 4 coins to take a nap.",
        "Taking a nap costs 4 coins.",
        "Buy a nap for 4 coins.",
        "Pay 4 coins for it.",
    ],
)
def test_prices_and_dice(plain_game, text):
    game = plain_game(RULES.replace("    - boast", "    - nap: pay 2 coins and roll a die\n    - boast"))
    assert faults(game, text) and not faults(
        game, text.replace("8", "6").replace(" 4 ", " 2 ").replace("6 c", "2 c")
    )


MORE = """  roll 2 dice
  if your roll is at least 9, steal 2 coins from the next player
  refill the market
at the end of the game
  for each player
    score 2 points for each creature in your hand
  the only player with the most coins scores 2 points
"""


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Steal {} coins from them.", 2),
        ("Take {} coins from another player.", 2),
        ("Each creature is worth {} points.", 2),
        ("The player with the most coins scores {} points.", 2),
        ("If you roll {} or more, rob someone.", 9),
        ("- **Creature:** draw {} cards.", 1),
    ],
)
def test_other_wordings_are_held_to_the_rules(plain_game, text, right):
    game = plain_game(RULES + MORE)
    assert [len(faults(game, text.format(number))) for number in (right, 7)] == [0, 1]


AMBUSH = """    - nap: pay 2 coins
    - recruit a creature to the discard pile, paying its cost
        roll a die
        on a 4 or higher, each other player loses 3 coins
  discard down"""


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Play a Creature. Each other player loses {} coins.", 3, 7),
        ("Pay {} coins to nap with an Owl.", 2, 3),
        ("Each player starts with 4 cards and {} coins.", 3, 5),
        ("Start your turn by drawing {}.", "a card", "two cards"),
        ("Each other player loses {}.", "3 coins", "a coin"),
        ("Lay {} cards face up in the middle as the market.", 5, 6),
        ("In a tie, whoever has {} coins wins.", "more", "fewer"),
        ("On a {} or higher, rob them.", 4, 6),
        ("After {} rounds, the best score wins.", 4, 3),
        ("Once a round, you may instead take {} points.", 2, 7),
        ("In a tie, the player with the {} coins wins.", "most", "fewest"),
    ],
)
def test_prices_rolls_and_ties_excuse_no_wrong_number(plain_game, text, right, wrong):
    game = plain_game(
        RULES.replace("  discard down", AMBUSH) + "ties go to the player with the most coins\n",
        "kind,type,cost,quantity\nowl,creature,1,20\nfox,creature,5,20\n",
    )
    assert [len(faults(game, text.format(each))) for each in (right, wrong)] == [0, 1]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ties go to the player with the most coins.", 1),
        ("After buying, deal 1 card to the market.", 0),
        ("With 7 cards in hand, discard 2 cards.", 0),
        ("Roll one die, then the other.", 0),
        ("Roll one die, then roll one more die.", 0),
        ("Start with a hand of 9 cards.", 1),
    ],
)
def test_a_tie_break_that_the_rules_lack_and_cases_that_are_no_rules(plain_game, text, count):
    assert len(faults(plain_game(RULES + MORE), text)) == count
