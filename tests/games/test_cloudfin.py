"""Cloudfin Club's rules, sentence by sentence."""

import pytest

from printkit.engine import TooFewCards
from tests.games.stacked import Stacked

MARKS = "shell feather wave"
OTHERS_PASS = "cast, end, cast, end"


def club(hand="", market="", draw="", others=None, **options):
    """Three members. Unless told otherwise, seats 2 and 3 hold only fish of the deep."""
    size = len(hand.split())
    settings = {"starting_hand": size, "market_size": len(market.split()), **options}
    return Stacked("cloudfin", f"{hand} {others or 'deep ' * 2 * size} {market} {draw}", 3, **settings)


def test_cards_are_dealt_in_blocks_and_the_market_last():
    game = club("reef kelp", "wave", "shell feather", others="deep deep | lagoon sandbar")
    assert [game[f"hand {seat}"] for seat in (1, 2, 3)] == ["reef kelp", "deep deep", "lagoon sandbar"]
    assert (game["market"], game["draw"], game.seat, game.shuffled) == ("wave", "shell feather", 1, 1)
    assert game["supply"].split() == ["wild"] * 6


def test_showers_in_the_deal_are_replaced_and_then_shuffled_back():
    deck = "shower reef | shower shower kelp | deep | shower wave | shell"
    game = Stacked("cloudfin", deck, 3, starting_hand=1, market_size=1)
    assert [game[pile] for pile in ("hand 1", "hand 2", "hand 3", "market")] == [
        "reef",
        "kelp",
        "deep",
        "wave",
    ]
    assert (game.sorted("draw"), game["discard"], game.shuffled) == ("shell" + " shower" * 4, "", 2)


def test_a_shower_that_stays_in_the_draw_pile_calls_for_no_second_shuffle():
    assert club("reef", "wave", "shower").shuffled == 1


def test_showers_do_not_count_towards_a_deal():
    with pytest.raises(TooFewCards):
        Stacked("cloudfin", "reef reef reef shower", 3, starting_hand=1, market_size=1)


def test_a_turn_is_exactly_one_action_and_then_end():
    game = club("reef", "wave", "kelp shell lagoon")
    assert game.legal() == ["cast", "trade reef wave"]
    assert game.play("cast").legal() == ["end"]
    assert (game["hand 1"], game["market"]) == ("reef kelp shell", "wave")
    assert [game.play(moves).seat for moves in ("end", "cast, end", "cast, end")] == [2, 3, 1]


def test_any_kinds_may_be_traded_and_the_same_kind_too():
    game = club("reef reef wave", "reef kelp")
    assert game.legal("trade") == ["trade reef kelp", "trade reef reef", "trade wave kelp", "trade wave reef"]
    game.play("trade wave kelp")
    assert (game.sorted("hand 1"), game.sorted("market")) == ("kelp reef reef", "reef wave")


def test_a_showcase_discards_one_set_for_one_badge():
    game = club("reef reef reef reef kelp kelp")
    assert game.legal("showcase") == ["showcase reef"]
    game.play("showcase reef")
    assert (game["hand 1"], game["discard"]) == ("reef kelp kelp", "reef reef reef")
    assert game.rules.scores() == [1, 0, 0]


def test_support_cards_are_never_a_set():
    assert club(f"wave wave {MARKS}").legal("showcase") == []


def test_a_wild_stands_in_for_one_fish_and_goes_back_to_the_supply():
    game = club(f"reef reef reef kelp kelp {MARKS}").play("exchange")
    assert game.legal("showcase") == ["showcase kelp wild", "showcase reef", "showcase reef wild"]
    game.play("showcase reef wild")
    assert (game["hand 1"], game["supply"].count("wild")) == ("reef kelp kelp", 6)
    assert game.sorted("discard") == "feather reef reef shell wave"


def test_two_wilds_never_stand_in_for_two_fish():
    game = club(f"reef {MARKS} {MARKS}").play("exchange, exchange")
    assert (game["hand 1"], game.legal("showcase")) == ("reef wild wild", [])


def test_in_a_set_of_one_a_wild_is_any_habitat():
    assert len(club(MARKS, set_size=1).play("exchange").legal("showcase")) == 5


def test_an_exchange_is_free_before_or_after_the_action():
    game = club(f"{MARKS} shell feather", draw="wave reef").play("exchange")
    assert game.legal() == ["cast"]
    assert game.play("cast").legal() == ["end", "exchange"]


def test_no_exchange_while_the_supply_is_empty():
    game = club(f"reef reef {MARKS} {MARKS}", supply={"wild": 1}).play("exchange")
    assert game.legal("exchange") == []
    assert game.play("showcase reef wild").legal("exchange") == ["exchange"]


def test_a_mark_whose_quantity_is_nought_is_still_part_of_the_price():
    assert club("shell feather").legal("exchange") == []


def test_over_the_limit_one_discards_or_exchanges_and_cannot_end():
    game = club("reef shell", draw="feather wave", hand_limit=2).play("cast")
    assert game.legal() == ["discard feather", "discard reef", "discard shell", "discard wave", "exchange"]
    assert game.play("discard reef").legal("end") == []
    assert game.play("discard wave").legal() == ["end"]


def test_nobody_discards_before_the_action():
    assert club("reef kelp", hand_limit=1).legal() == ["cast"]


def test_a_wild_counts_towards_the_limit_and_is_discarded_to_the_supply():
    game = club(MARKS, hand_limit=0, cast_draw=0).play("exchange, cast")
    assert game.legal() == ["discard wild"]
    game.play("discard wild")
    assert (game["supply"].count("wild"), game.sorted("discard")) == (6, "feather shell wave")


def test_a_wild_may_be_traded_into_and_out_of_the_market():
    game = club(MARKS, "reef").play("exchange, trade wild reef, end, trade deep wild")
    assert (game["market"], game.sorted("hand 2")) == ("deep", "deep deep wild")


def test_a_spotter_reorders_the_top_cards_before_the_action():
    game = club(f"spotter spotter {MARKS}", draw="reef kelp reef lagoon").play("spot")
    assert game.legal() == ["order kelp reef reef", "order reef kelp reef", "order reef reef kelp"]
    game.play("order kelp reef reef")
    assert (game["draw"], game["discard"]) == ("kelp reef reef lagoon", "spotter")
    assert game.legal() == ["cast", "exchange"]


def test_the_second_spotter_waits_for_the_next_turn():
    game = club("spotter spotter", draw="reef", cast_draw=0).play("spot, order reef, cast")
    assert game.legal() == ["end"]
    assert game.play(f"end, {OTHERS_PASS}").legal("spot") == ["spot"]


def test_no_spotter_after_the_action():
    assert club("spotter", draw="reef reef reef").play("cast").legal() == ["end"]


def test_a_spotter_never_causes_a_reshuffle():
    game = club(f"spotter {MARKS}", draw="reef").play("exchange, spot")
    assert (game.legal(), game.shuffled) == (["order reef"], 1)
    assert club(f"spotter {MARKS}").play("exchange").legal("spot") == []


def test_a_shower_washes_the_market_before_the_replacement_draw():
    game = club("reef", "wave shell", "kelp shower | lagoon sandbar | feather reef").play("cast")
    assert (game["hand 1"], game["market"], game["draw"]) == ("reef kelp feather", "lagoon sandbar", "reef")
    assert game.sorted("discard") == "shell shower wave"


def test_each_shower_of_a_cast_acts():
    game = club("reef", "wave", "shower kelp | shower lagoon | shell feather").play("cast")
    assert (game["hand 1"], game["market"]) == ("reef shell feather", "lagoon")
    assert game.sorted("discard") == "kelp shower shower wave"


def test_a_shower_in_the_new_market_has_no_effect():
    game = club("reef", "wave shell", "shower | kelp shower lagoon | feather feather").play("cast")
    assert (game["market"], game.sorted("discard")) == ("kelp lagoon", "shell shower shower wave")


def test_a_reshuffle_may_bring_the_market_back_but_not_this_casts_showers():
    game = club("reef", "wave shell", "shower shower", shuffles=["shell wave"]).play("cast")
    assert (game["market"], game["hand 1"], game["discard"]) == ("shell wave", "reef", "shower shower")
    assert game.shuffled == 2


def test_a_wild_washed_out_of_the_market_goes_to_the_supply():
    game = club(MARKS, "reef", "shower kelp lagoon lagoon").play("exchange, trade wild reef, end, cast")
    assert (game["market"], game["supply"].count("wild")) == ("kelp", 6)
    assert "wild" not in game["discard"]


def test_the_discards_are_shuffled_only_when_a_card_is_needed():
    game = club(MARKS, draw="reef kelp", shuffles=["wave shell feather"]).play("exchange, cast, end")
    assert (game["draw"], game.shuffled) == ("", 1)
    game.play("cast")
    assert (game["hand 2"], game["draw"], game["discard"]) == ("deep deep deep wave shell", "feather", "")


def test_with_both_piles_empty_one_gets_what_there_was():
    game = club("reef", draw="kelp").play("cast, end, cast")
    assert (game["hand 1"], game["hand 2"], game.shuffled) == ("reef kelp", "deep", 1)


def test_every_other_member_plays_once_more_and_nothing_extends_that():
    game = club("reef kelp", others="deep deep | wave reef", set_size=1, badges_to_end=1, cast_draw=0)
    assert game.play("cast, end, showcase deep, end, showcase reef, end, cast").result is None
    assert game.play("end").result == ([0, 1, 1], [2, 3])


@pytest.mark.parametrize(
    ("second_hand", "winners"), [("deep deep", [1]), ("deep lagoon", [1, 2])], ids=["habitats", "shared"]
)
def test_a_tie_goes_to_the_most_habitats_and_is_otherwise_shared(second_hand, winners):
    game = club("reef kelp", others=f"{second_hand} | wave wave", set_size=1, badges_to_end=2, cast_draw=0)
    for mine, theirs in zip(["reef", "kelp"], second_hand.split(), strict=True):
        game.play(f"showcase {mine}, end, showcase {theirs}, end, cast, end")
    assert game.result == ([2, 2, 0], winners)


def test_an_unused_wild_is_worth_nothing():
    game = club(MARKS, badges_to_end=0, cast_draw=0).play(f"exchange, cast, end, {OTHERS_PASS}")
    assert game.result == ([0, 0, 0], [1, 2, 3])


def test_with_no_hands_and_no_market_one_can_only_cast():
    assert club(draw="reef").legal() == ["cast"]
