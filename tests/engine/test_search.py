"""The bots that learn and search, and what a seat knows."""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from printkit.engine.interface import clone, engine_of, fingerprint, leads, offered_moves
from printkit.engine.players.learnt import learnt
from printkit.engine.players.search import SearchBot
from printkit.engine.playout import Playout
from printkit.engine.table import Box, random_shuffler
from printkit.load import load_game
from printkit.rules.loading import load_rules
from tests.engine.own_rules import CRAZY_EIGHTS

STARTERS = Path(__file__).parents[2] / "templates" / "starters" / "games"
GAMES = {"cloudfin": "cloudfin", "fishin": "fishin", "python": CRAZY_EIGHTS}
GAMES |= {name: STARTERS / name for name in ("hearts", "go-fish", "goofspiel", "drafting")}


@cache
def ready(name):
    game = load_game(GAMES[name], trust=True)
    return load_rules(game), Box(list(game.editions.values())[-1]), min(4, game.players[-1])


def played(name, seed, moves):
    rules, box, players = ready(name)
    playout = Playout(box, players, str(seed), with_history=True)
    playout.deal(rules)
    while len(playout.moves) < moves and not playout.rules.ending:
        playout.play_one("keen" if len(playout.moves) % 2 else "random")
    return playout


@pytest.mark.parametrize("name", GAMES)
def test_the_bot_chooses_alike_however_the_hidden_cards_really_lie(name):
    differed = 0
    for seed in range(4):
        real, forged = (played(name, seed, 5 + 6 * seed) for _ in range(2))
        seat, moves = real.rules.seat, offered_moves(real.rules)
        view = forged.observe(seat).view
        hidden = [
            (pile, at)
            for pile in forged.table.piles.values()
            for at, card in enumerate(view[pile.name])
            if card is None
        ]
        cards = [pile[at] for pile, at in hidden]
        piles = {pile.name: list(pile) for pile, _ in hidden}
        for (pile, at), card in zip(hidden, cards[1:] + cards[:1], strict=True):
            piles[pile.name][at] = card
        engine_of(forged.rules).rearrange(forged.rules, piles)
        engine_of(forged.rules).forget_secrets(forged.rules, seat, Random(99))
        differed += fingerprint(real.rules) != fingerprint(forged.rules)
        imagined = [fingerprint(each.observe(seat).imagine(Random(1))) for each in (real, forged)]
        assert imagined[0] == imagined[1]
        chosen = [SearchBot(200).choose(each.observe(seat), moves, Random(2)) for each in (real, forged)]
        assert chosen[0] == chosen[1]
        bot = learnt(*ready(name))
        assert bot.liking(real.observe(seat), moves) == bot.liking(forged.observe(seat), moves)
    assert differed


@pytest.mark.parametrize("name", GAMES)
def test_what_a_seat_remembers_is_true_and_its_deals_fit_it(name):
    playout = played(name, 7, 0)
    while not playout.rules.ending and len(playout.moves) < 120:
        playout.play_one("keen")
        seen = playout.observe(playout.rules.seat)
        world = seen.imagine(Random(len(playout.moves)))
        assert sorted(world.table.cards()) == playout.table.cards_due()
        for pile in playout.table.piles.values():
            known = Counter(filter(None, seen.memory.known(pile.name)))
            assert known <= Counter(pile) and known <= Counter(world.table.piles[pile.name]), pile.name
            assert len(world.table.piles[pile.name]) == len(pile)
        assert playout.rules.ending or offered_moves(world) == offered_moves(playout.rules)


def test_a_card_taken_from_the_market_is_remembered_in_the_hand():
    playout = played("cloudfin", 0, 0)
    trade = next(move for move in offered_moves(playout.rules) if move[0] == "trade" and move[1] != move[2])
    playout.apply(trade)
    assert all(trade[2] in playout.observe(2).imagine(Random(n)).table.piles["hand 1"] for n in range(20))


def test_a_player_who_did_not_follow_suit_is_dealt_none_of_it():
    found = 0
    for seed in range(3):
        playout = played("hearts", seed, 40)
        plays = [event for event in playout.history.events if event.words[:1] == ("play",)]
        suits = [(event.seat, event.words[1].split("-")[1]) for event in plays]
        voids = {
            (seat, suits[at - at % 4][1])
            for at, (seat, suit) in enumerate(suits)
            if suit != suits[at - at % 4][1]
        }
        for number in range(10):
            piles = playout.observe(playout.rules.seat).imagine(Random(number)).table.piles
            assert not [card for seat, suit in voids for card in piles[f"hand {seat}"] if card.endswith(suit)]
        found += len(voids)
    assert found


def test_a_seat_hears_nothing_of_cards_that_it_did_not_see():
    playout = played("hearts", 0, 4)
    passes = [event for event in playout.observe(3).events() if event.what == "decide"]
    assert [(event.seat, event.text, event.words) for event in passes] == [(1, "pass", ())] * 3 + [
        (2, "pass", ())
    ]
    assert {event.card for event in playout.observe(3).events()} == {"", *playout.table.piles["hand 3"]}
    assert [event.words for event in playout.observe(1).events() if event.words] == playout.moves[:3]


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_in_mid_turn_plays_on_alone(name):
    rules = played(name, 3, 9).rules
    before, ends = fingerprint(rules), []
    for _ in range(2):
        random = Random(5)
        twin = clone(rules, random_shuffler(random))
        for _ in range(60):
            if not twin.ending:
                twin.apply(random.choice(offered_moves(twin)))
        ends.append(fingerprint(twin))
    assert fingerprint(rules) == before != ends[0] == ends[1]


def test_even_a_little_search_beats_random_play():
    rules, box, players = ready("fishin")
    lead = 0
    for seed in range(16):
        playout, seat = Playout(box, players, str(seed), with_history=True), seed % players + 1
        playout.deal(rules)
        while not playout.rules.ending:
            playout.play_one(SearchBot(300) if playout.rules.seat == seat else "random")
        lead += leads(playout.rules)[seat - 1]
    assert lead / 16 > 4
