"""A sentence in the effect column, in both built-in games."""

from collections import Counter

import pytest

from printkit.load import load_game, vary
from printkit.rules.loading import load_rules

EFFECTS = {
    "three": "Draw 3 cards.",
    "words": "draw THREE cards",
    "drop": "Discard 2 cards.",
    "squall": "Each other player discards a card.",
    "switch": "Swap hands with another player.",
    "sift": "Draw 2 cards, then discard a card.",
    "steps": "Draw two cards. Discard a card.",
    "puzzle": "Drwa 2 cards.",
    "nap": "End your turn.",
    "gift": "Give this card to the next player.",
}
SMALL = {
    "cloudfin": {"starting_hand": 2, "market_size": 1},
    "fishin": {"starting_hand": 2, "pond_size": 1},
}


def with_cards(folder, base, rows):
    (folder / "new.csv").write_text("id,kind,name,quantity,effect\n" + rows)
    (folder / "game.toml").write_text(f'extends = "{base}"\nname = "Mine"\nmore_cards = "new.csv"\n')
    return load_game(folder)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    rows = "".join(f'{kind},{kind},{kind},1,"{effect}"\n' for kind, effect in EFFECTS.items())
    games = {base: with_cards(tmp_path_factory.mktemp(base), base, rows) for base in SMALL}
    return {base: (game, load_rules(game)) for base, game in games.items()}


@pytest.fixture(params=SMALL)
def base(request):
    return request.param


@pytest.fixture
def stacked(games, deal):
    """Three players. In `deck`, the letters A to E stand for five of the game's fish."""

    def start(base, deck):
        game, rules = games[base]
        kinds = game.manifest().quantities("deck")
        fish = dict(zip("ABCDE", kinds, strict=False))
        cards = [fish.get(card, card) for card in deck.replace("|", " ").split()]
        game = vary(game, SMALL[base], dict.fromkeys(kinds, 0) | Counter(cards), judge=False)
        table = deal(game, 3, rules, cards)
        table.spelt = lambda text: " ".join(fish.get(word, word) for word in text.split())
        return table

    return start


def after_the_hands(base):
    """What set-up deals next: the market, or the ponds and the first discard."""
    return "E" if base == "cloudfin" else "E E E E"


@pytest.mark.parametrize(
    ("kind", "steps", "hands", "discards"),
    [
        ("three", [], "A B C D | B C | C D", ""),
        ("words", [], "A B C D | B C | C D", ""),
        ("drop", [(1, "discard A")], " | B C | C D", "A"),
        ("squall", [(2, "discard B, discard C"), (3, "discard C, discard D")], "A | C | D", "C B"),
        ("switch", [(1, "choose 2, choose 3")], "B C | A | C D", ""),
        ("sift", [(1, "discard A, discard B, discard C")], "B C | B C | C D", "A"),
        ("steps", [(1, "discard A, discard B, discard C")], "B C | B C | C D", "A"),
        ("puzzle", [], "A | B C | C D", ""),
    ],
)
def test_a_sentence_gives_exactly_its_moves(stacked, base, kind, steps, hands, discards):
    table = stacked(base, f"{kind} A | B C | C D | {after_the_hands(base)} | B C D A")
    usual = [move for move in table.legal() if move != f"play {kind}"]
    below = table["discard"]
    table.play(f"play {kind}")
    for seat, moves in steps:
        offered = [table.spelt(move) for move in moves.split(", ")]
        assert (table.rules.seat, table.legal()) == (seat, sorted(offered))
        table.play(offered[0])
    for seat, hand in enumerate(hands.split("|"), 1):
        assert sorted(table[f"hand {seat}"].split()) == sorted(table.spelt(hand).split())
    assert table["discard"] == table.spelt(f"{kind} {discards} {below}")
    assert (table.rules.seat, usual[0] in table.legal()) == (1, True)


def test_it_is_offered_only_at_a_turns_first_decision(stacked, base):
    deck = f"three sift | drop A | C D | {after_the_hands(base)} | B C D A A A A A"
    table = stacked(base, deck)
    assert [move for move in table.legal() if move.startswith("play")] == ["play sift", "play three"]
    assert "play sift" not in table.play("play three").legal()
    table = stacked(base, deck)
    while table.rules.seat == 1:
        moves = [move for move in table.legal() if not move.startswith("play")]
        table.play(next((move for move in moves if move in ("end", "keep", "fish hole")), moves[0]))
        assert [move for move in table.legal() if move.startswith("play")] == ["play drop"] * (
            table.rules.seat == 2
        )


def test_a_card_that_says_where_it_goes_is_not_discarded(stacked, base):
    table = stacked(base, f"gift A | B C | C D | {after_the_hands(base)} | B").play("play gift")
    assert table["hand 2"] == table.spelt("B C gift")


def test_a_card_that_ends_the_turn_is_discarded_all_the_same(stacked, base):
    table = stacked(base, f"nap A | B C | C D | {after_the_hands(base)} | B").play("play nap")
    assert (table.rules.seat, table["discard"].split()[0]) == (2, "nap")


def test_a_kind_of_card_is_not_taken_for_a_number(tmp_path):
    (finding,) = load_rules(with_cards(tmp_path, "cloudfin", "a,a,One,1,Draw a reef.\n")).program.findings
    assert finding.code == "effect-not-played"


def test_fishin_draws_as_many_as_the_hole_has(stacked):
    table = stacked("fishin", "three A | B C | C D | E E E E | B").play("play three")
    assert (table["hand 1"], table["hole"]) == (table.spelt("A B"), "")


def test_cloudfin_draws_as_a_cast_does_with_its_showers(stacked):
    table = stacked("cloudfin", "three A | B C | C D | E | B shower A C D A").play("play three")
    assert (table["hand 1"], table["market"]) == (table.spelt("A B C D"), table.spelt("A"))
    assert table["discard"] == table.spelt("three shower E")


def test_one_turned_up_in_a_pond_goes_to_its_owners_hand(stacked):
    table = stacked("fishin", "A A | B C | C D | three E E | E | B C D").play("flip 1")
    assert (table["hand 1"], "play three" in table.legal()) == (table.spelt("A A three"), False)


def test_two_alike_make_no_match(stacked):
    table = stacked("fishin", "three three | B C | C D | E E E | E | B C D").play("flip 1, fish hole")
    assert table.legal() == ["keep"]


def test_a_sentence_that_is_not_understood_is_an_error_with_the_nearest_words(games, base):
    (finding,) = games[base][1].program.findings
    assert (finding.severity, finding.code, finding.where[-9:]) == (
        "error",
        "effect-not-played",
        "new.csv:9",
    )
    assert "Did you mean 'draw 2 cards'?" in finding.message


def test_one_kind_cannot_have_two_effects(tmp_path):
    game = with_cards(tmp_path, "cloudfin", "a,gift,One,1,Draw a card.\nb,gift,Two,1,Score 1 point.\n")
    (finding,) = load_rules(game).program.findings
    assert (finding.severity, finding.code, finding.where[-9:]) == ("error", "mixed-effects", "new.csv:3")
