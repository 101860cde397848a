"""The compiled rules play as the interpreter of their tree does."""

import pytest

from printkit.engine.faults import Fault
from printkit.engine.table import Box
from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import read_rules
from printkit.rules.loading import load_rules, rule_sources
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from tests.rules.generated import SEEDS, TABLE, accepted, composed, generated, with_lasting_effects
from tests.rules.interpreter.choices import ways
from tests.rules.interpreter.running import do
from tests.rules.interpreter.values import value
from tests.rules.oracle import assert_plays_as_read
from tests.rules.test_fuzz import FILES
from tests.rules.test_reference import SET_UP, examples, options
from tests.rules.test_sentences import TRIED
from tests.rules.test_sentences import game as game_of_sentences  # noqa: F401


def played(game, players, seeds, most):
    """Return every move that was made."""
    words, box = card_words(game), Box(game.manifest())
    tree, rules = read_rules(rule_sources(game), words)[0], load_rules(game)
    games = (assert_plays_as_read(rules, tree, words, box, players, seed, most) for seed in seeds)
    return {move for made, _ in games for move in made}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
@pytest.mark.parametrize(("seeds", "most"), [(1, 60), pytest.param(3, 800, marks=pytest.mark.slow)])
def test_whole_games(file, seeds, most):
    game = load_game(file.parent)
    assert played(game, game.players[-1], range(seeds), most)


@pytest.mark.parametrize(
    ("section", "wording"),
    [
        ("Choices", ""),
        pytest.param("Statements", "{}", marks=pytest.mark.slow),
        ("Conditions", "if {}: score 1"),
        ("Numbers and players", "set trumps to {}"),
    ],
)
def test_the_examples_of_the_reference(plain_game, section, wording):
    tried = options(section, wording) if wording else examples(section)
    headings = [
        f"{line}\n  {'put it in your hand' if line.startswith('instead') else 'now hearts are broken'}"
        for line in examples("Headings")
        if line != "on your turn"
    ]
    start = [
        *examples("The table"),
        *examples("Definitions"),
        *headings,
        SET_UP,
        "on your turn\n  choose one",
    ]
    game = plain_game("\n    ".join(["\n".join(start), *tried]))
    made = played(game, 3, range(len(tried) // 5), 60)
    assert all((f"try-{at}",) in made for at, line in enumerate(tried) if line.startswith("- try"))


@pytest.mark.slow
def test_the_sentences_on_cards(game_of_sentences):  # noqa: F811
    made = played(game_of_sentences[0], 3, range(100), 30)
    assert {("use", f"x{at}") for at in range(len(TRIED))} <= made


def play_generated(made, box, seed):
    return [
        assert_plays_as_read(made.rules, made.tree, made.words, box, players, seed, 40)[1]
        for players in (2 + seed % 2, 4)
    ]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [generated, with_lasting_effects])
def test_generated_games(sampler, make, seed):
    made = make(seed, sampler)
    print(made)
    play_generated(made, Box(sampler.manifest()), seed)


# What chance seldom composes: the lines of an option, and then any other rules after " // ".
CORNERS = """
give the player with the most coins 2 coins / gain 1 coin
give 3 cards to the player with the fewest cards
the player with the most coins wins
set the dealer to nobody / put a card in the dealer's tableau / score the dealer's coins
choose a crown in the market / score its value / if it is playable, score 7
let prize be the value of the top card of the vault / gain 1 coin / score prize
set trumps to 3 / clear trumps / if trumps is blank, score 1
choose a number from 3 to your tries. If you do, score 1
discard a card // set up each round > seat 1 is out
discard a card // in each round > skip seat 1 / skip seat 2
end the round // at the end of each round > rest / score 1 // to rest > end your turn
end the round // between rounds > rest // to rest > start your turn again
discard 3 cards // when a card goes to the discard pile > score 1 / end your turn
draw a card // at the first choice of your turn, you may also > - wave, once a turn, then choose again
draw a card // at the first choice of your turn, you may also > - try-0: score 9 / - wave: score 1
mark the top card of the deck as spent / look at the top 2 cards of the deck / put them back in any order
draw 2 cards unless an opponent pays 2 coins
another player discards one of each creature
deal the number of cards in your tableau cards to each tableau
deal 9 cards to each hand. If you do, score 1
reverse the direction / pass each hand to the left
deal 9 cards to the market / mark a card in the market as spent \
/ each player chooses one at once > - take a spent card in the market
discard a card / draw 2 cards // instead of a heart going to the discard pile > draw another card instead \
// instead of a spade being drawn > discard it
"""


@pytest.mark.parametrize("corner", CORNERS.strip().splitlines())
def test_corners(sampler, corner):
    lines, *others = corner.split(" // ")
    turn = composed(f"on your turn > choose one > - wait / - try-0 > {lines}", None)
    text = "\n".join([TABLE, turn, *(composed(each, None) for each in others)])
    made = accepted([(text, None)], card_words(sampler))
    assert not any(isinstance(last, Fault) for last in play_generated(made, Box(sampler.manifest()), 1))


def test_the_interpreter_knows_every_sort_of_node():
    def leaves(sort):
        return [e for each in sort.__subclasses__() for e in leaves(each)] or [sort]

    meanings = {st.Statement: do, st.Pick: ways} | dict.fromkeys(
        (v.Value, v.Condition, v.Cards, v.Pile), value
    )
    unknown = [
        e for sort, how in meanings.items() for e in leaves(sort) if how.dispatch(e) is how.dispatch(object)
    ]
    # Costs have been worked out by the time that the tree is whole.
    assert [each for each in unknown if each.__module__.startswith("printkit.rules.tree")] == [st.InReturn]
