"""The rulebook says what the rules do, with the real numbers and none of the machinery."""

import re
from dataclasses import replace

import pytest

from printkit.core.model import kind_names
from printkit.kit.scaffold import GAMES
from printkit.rules.card_words import card_words
from printkit.rules.prose.author import write_book
from printkit.rules.prose.book import book_of
from printkit.rules.syntax.lines import Source
from tests.rules.generated import game_in, generated, with_lasting_effects
from tests.rules.prose.books import starter, text_of, told
from tests.rules.test_recipes import CARDS, RECIPES

TABLE = """there is a draw pile, face down, holding the deck
there is a discard pile
each player has a hand
each player has a field
each player has a counter called coins, starting at 3
"""
SAYINGS = {
    "hearts": [
        "Deal 13 cards to each player.",
        "Each player passes 3 cards, face down, to the player on their left.",
        "Whoever holds the 2 of clubs leads the first trick.",
        "You may not play a heart unless hearts are broken or you hold nothing else.",
        "If it is the first trick, you may not play a heart or the queen of spades unless",
        "1 for a heart, 13 for the queen of spades and 0 for any other card.",
        "From low to high, the cards go 2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace.",
    ],
    "deck-building": [
        "As often as you wish, you may buy a card from the market, if you can pay for it.",
        "refill the market to 5 cards from the stock.",
        "first shuffle your discard pile into your deck.",
        "Your score is the total stars in your deck, hand, orbit and discard pile.",
    ],
    "duel": [
        "Each player starts with 15 life",
        "Your Creature fights their Creature.",
        "On your turn: Untap all your cards.",
        "the player with the most life wins.",
    ],
    "euchre": ["until someone calls", "following suit if you can", "partners sitting opposite each other"],
    "co-op": [
        "You all win or lose together. You win if the storm pile is empty. You lose if there is no oil."
    ],
    "drafting": ["Score 3 points for each Sunflower in your posy.", "The game ends after 3 rounds."],
}


def assert_reads_as_english(text, settings=()):
    assert not [name for name in settings if "_" in name and name in text]
    assert not re.search(
        r"\b(card|player|number|pile) [X-Z]\b|acting|\bNone\b|\b(\w+) \2\b(?<!\d)| [.,]", text
    )


@pytest.mark.parametrize("name", [*GAMES, "cloudfin", "fishin"])
def test_each_of_our_games(name):
    text = told(game := starter(name))
    assert_reads_as_english(text, game.manifest().settings)
    assert [each for each in SAYINGS.get(name, ()) if each not in text] == []
    assert not re.search(
        "gift|leadable|costly|spotted|played pile" if name in ("hearts", "cloudfin") else "_", text
    )


def test_what_an_edition_lacks_or_a_setting_switches_off_is_left_out():
    cloudfin, hearts = starter("cloudfin"), starter("hearts")
    assert "Shower" in told(cloudfin, edition="expanded") and "Shower" not in told(cloudfin, edition="core")
    manifest = replace(hearts.manifest(), settings={"passing": False, "deals": 3})
    text = told(replace(hearts, editions={"core": manifest}))
    assert "passes" not in text and "The game ends after 3 rounds." in text


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("discard down to hand_limit cards", "discard down to 5 cards."),
        ("you may pay 2 coins to draw a card", "you may pay 2 coins to draw a card."),
        ("each other player discards a card and loses 1 coin", "discards a card and loses 1 coin."),
        ("score 2 points for each creature in your hand", "score 2 points for each creature in your hand."),
        ("draw a card\n  if it is a joker, discard it", "If it is a joker, discard it."),
        ("the next player may discard a card. If they do, gain 1 coin", "If they do, gain 1 coin."),
        ("draw 3 cards, keep 1 and discard the rest", "keep 1 of them and discard the rest."),
    ],
)
def test_a_step(plain_game, lines, words):
    assert words in told(plain_game(f"{TABLE}on your turn\n  {lines}\n"), "turn")


def test_the_lowest_score_and_ties(plain_game):
    rules = "on your turn\n  score 1 point\n  end the game\nthe lowest score wins\n"
    text = told(
        plain_game(f"{TABLE}{rules}ties go to the player with the most coins\n"), "aim", "end", "ties"
    )
    assert "The player with the fewest points wins." in text and "the tied player with the most coins" in text


COMMENTED = f"""#> A game of **greed**.
{TABLE}set up
  deal hand_limit cards to each player    #> Hand out {{hand_limit}} cards each.
  shuffle the deck    # hush
on your turn
  # hush
  gain 1 coin    #>
  choose one
    - rest    #> Have a nap.    # hush
        gain 2 coins
    - work: draw a card
        #> It is hard.
"""


def test_only_comments_for_the_book_are_printed(plain_game):
    text = told(plain_game(COMMENTED), "aim", "set-up", "turn")
    for words in ("A game of greed.", "Hand out 5 cards each.", "Have a nap.", "It is hard."):
        assert words in text
    assert not re.search("hush|Deal 5|ain \\d coin", text)


def test_a_comment_with_no_place_is_reported(plain_game):
    game = plain_game(f"{TABLE}on your turn\n  if passing, draw a card\n  otherwise    #> Alas.\n    stop\n")
    findings = book_of(game, game.manifest(), {}).findings
    assert [(each.code, each.where[-5:]) for each in findings] == [("comment-unprinted", "txt:8")]


def written(text, game, words):
    manifest = game.manifest()
    return text_of(
        write_book([Source("rules.txt", text)], words, manifest, range(2, 5), kind_names(manifest.cards))
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", RECIPES)
def test_each_recipe(tmp_path, name):
    game = game_in(tmp_path, CARDS)
    assert_reads_as_english(
        written(RECIPES[name].split("```")[1].removeprefix("txt"), game, card_words(game))
    )


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 25))])
@pytest.mark.parametrize("make", [generated, with_lasting_effects])
def test_any_rules_get_a_book(sampler, make, seed):
    game = make(seed, sampler)
    assert "On your turn" in written(game.text, sampler, game.words), game


def test_a_comment_for_an_if_leaves_its_otherwise_and_keeps_its_capital(plain_game):
    rules = (
        "on your turn\n  if you hold a joker    #> Mary "
        "laughs.\n    gain 2 coins\n  otherwise\n    gain 1 coin\n"
    )
    assert "Mary laughs. Otherwise, gain 1 coin." in told(plain_game(TABLE + rules), "turn")


def test_a_tie_is_told_once(plain_game):
    line = "the player with the most coins scores 2 points. On a tie, draw a card"
    text = told(plain_game(f"{TABLE}on your turn\n  discard a card\n  {line}\n"), "turn")
    assert "If there is a tie for the most coins, draw a card." in text and "nobody" not in text


def test_an_otherwise_whose_if_is_left_out_gets_its_own_test(plain_game):
    rules = "on your turn\n  if you hold a joker    #>\n    gain 2 coins\n  otherwise\n    gain 1 coin\n"
    assert "if you hold no joker, gain 1 coin." in told(plain_game(TABLE + rules), "turn")


ROUNDS = """each player has a counter called debt, which may go below 0
each player has a counter called fares, reset each round
the game lasts 3 rounds
on your turn
  gain 1 fare and lose 1 debt
  end the round
at the end of each round
  each player scores 1 point for each fare they have
at the end of the game
  each player scores 2 points
"""


def test_counters_and_scoring_say_when(plain_game):
    text = told(plain_game(TABLE + ROUNDS), "set-up", "summary")
    assert "Debt can go below 0." in text and "Fares go back to 0 at the start of each round." in text
    assert re.search("After each round [^.]*fare[^.]*. Final scoring Each player scores 2 points", text)


def test_the_first_player_is_said_to_move_on_in_a_game_with_no_turns(plain_game):
    rules = "the game lasts 3 rounds\nin each round\n  the first player discards a card\n"
    assert "In each new round, the next player clockwise is the first player." in told(
        plain_game(TABLE + rules)
    )


def test_stop_says_how_far_it_reaches_and_the_summary_has_every_choice(plain_game):
    rules = (
        "on your turn\n  draw a card\n  if it is a joker, stop\n  discard a card\n"
        "at the end of each turn\n  gain 1 coin\n"
        "at the first choice of your turn, you may also\n  - nap: score 1 point\n"
    )
    for chapter in ("turn", "summary"):
        text = told(plain_game(TABLE + rules), chapter)
        assert (
            "go straight to the end of your turn" in text and "At the end of your turn, gain 1 coin" in text
        )
        assert "Nap" in text


def test_a_reversal_is_said_to_last_and_a_tie_of_cards_to_go_to_the_first(plain_game):
    rules = """there is a pot
the game lasts 3 rounds
on your turn
  play a card to the pot
  the player who played the highest card in the pot scores 1 point
  reverse the direction
  end the round
"""
    text = told(plain_game(TABLE + rules))
    assert "it stays so in the next round" in text and "the one that was played first" in text
