"""The rules of Fishin', sentence by sentence."""

import pytest

from printkit.engine import TooFewCards
from tests.games.stacked import Stacked

HOLE = "orange-1 " * 12
IDLE_TURN = "flip 1, fish hole, keep"


def lake(hands, ponds, discard="orange-2", hole=HOLE, **options):
    """Seats' cards are parted by |."""
    sizes = {"starting_hand": len(hands.split("|")[0].split()), "pond_size": len(ponds.split("|")[0].split())}
    return Stacked("fishin", f"{hands} {ponds} {discard} {hole}", hands.count("|") + 1, **sizes, **options)


def two(hand, first_in_pond="blue-5", **options):
    """Two players; only seat 1's cards matter."""
    theirs = "orange-4 " * len(hand.split())
    return lake(f"{hand} | {theirs}", f"{first_in_pond} blue-4 | orange-5 orange-5", **options)


def three(**options):
    """Everyone can match the blue-1 in seat 1's first slot."""
    return lake("blue-1 | blue-1 | blue-1", "blue-1 blue-1 | blue-3 blue-3 | blue-4 blue-4", **options)


def test_hands_then_ponds_then_the_discard_are_dealt_in_blocks():
    game = lake("blue-1 blue-2 | blue-3 blue-4", "blue-5 wild | orange-5 boot", "orange-2", "orange-3")
    piles = ("hand 1", "hand 2", "pond 1 1", "pond 1 2", "pond 2 1", "pond 2 2", "discard", "hole", "snag 2")
    expected = "blue-1 blue-2, blue-3 blue-4, blue-5, wild, orange-5, boot, orange-2, orange-3, snag"
    assert ", ".join(game[pile] for pile in piles) == expected
    assert {"hole", "pond 1 1", "pond 2 2"} <= game.rules.position().face_down


def test_a_deal_needs_the_first_discard_too():
    with pytest.raises(TooFewCards):
        lake("blue-1 | blue-1", "blue-2 | blue-2", discard="", hole="")


def test_a_turn_is_flip_fish_match_and_ends_by_itself():
    game = two("blue-1")
    assert game.legal() == ["flip 1", "flip 2"]
    assert game.play("flip 2").legal() == ["fish discard", "fish hole"]
    assert game.play("fish hole").legal() == ["keep"]
    assert (game.play("keep").seat, game["hand 1"]) == (2, "blue-1 orange-1")


def test_with_no_face_down_card_there_is_no_flip():
    game = lake("blue-1 | blue-2", "blue-3 | blue-4").play(f"{IDLE_TURN}, {IDLE_TURN}")
    assert game.legal() == ["fish discard", "fish hole"]


def test_slots_keep_their_numbers():
    game = two("blue-5").play(f"flip 1, fish pond 1 1, allow, match blue-5, {IDLE_TURN}")
    assert game.legal() == ["flip 2"]


@pytest.mark.parametrize(
    ("hand", "in_pond", "may"),
    [
        ("blue-5", "blue-5", True),
        ("wild", "blue-5", True),
        ("blue-1", "wild", True),
        ("orange-5", "blue-5", False),
        ("blue-1 blue-1", "blue-5", False),
        ("wild boot", "wild", False),
        ("blue-4", "blue-5", False),
    ],
)
def test_a_pond_offers_only_a_face_up_card_that_matches_at_once(hand, in_pond, may):
    assert two(hand, in_pond).play("flip 1").legal("fish pond") == ["fish pond 1 1"] * may


def test_another_players_pond_may_be_fished():
    assert three().play(f"{IDLE_TURN}, flip 1").legal("fish pond") == ["fish pond 1 1"]


@pytest.mark.parametrize(
    ("in_pond", "matches"),
    [("blue-5", ["match blue-5", "match blue-5 wild"]), ("wild", ["match blue-1 wild", "match blue-5 wild"])],
)
def test_a_catch_from_a_pond_must_be_matched(in_pond, matches):
    game = two("blue-5 blue-1 blue-1 wild boot", in_pond).play("flip 1, fish pond 1 1, allow")
    assert game.legal() == matches


def test_a_catch_from_the_discard_pond_need_not_be():
    assert two("orange-2").play("flip 1, fish discard, allow").legal() == ["keep", "match orange-2"]


@pytest.mark.parametrize(("move", "points"), [("match blue-3", 6), ("match blue-3 wild", 3)])
def test_one_match_a_turn_scores_the_sum_of_its_cards(move, points):
    game = two("blue-3 blue-3 blue-3 wild orange-1").play(f"flip 1, fish hole, {move}")
    assert (game.rules.scores(), game.seat, len(game["catch 1"].split())) == ([points, 0], 2, 2)


def test_two_wilds_or_two_boots_are_no_match():
    assert two("wild wild boot", hole="boot").play("flip 1, fish hole").legal() == ["boot 2", "keep"]


def test_fishing_is_skipped_when_no_place_offers_a_card():
    game = two("blue-1", hole="").play("flip 1, fish discard, allow, keep, flip 1")
    assert game.legal() == ["keep"]


def test_a_boot_turned_up_leaves_its_slot_and_cannot_be_fished():
    game = two("wild", "boot").play("flip 1")
    assert (game["pond 1 1"], game["boots 1"], game.legal("fish pond")) == ("", "boot", [])
    game.play("fish hole, boot 2")
    assert (game["boots 1"], game["boots 2"]) == ("", "boot")
    assert game.play("flip 1, fish hole").legal("boot") == ["boot 1"]


def test_a_face_down_boot_cannot_be_passed():
    assert two("blue-1", "boot").play("flip 2, fish hole").legal() == ["keep"]


def test_of_several_boots_the_one_in_the_pond_goes_first():
    game = two("boot", "boot").play("flip 1, fish hole, boot 2")
    assert (game["hand 1"], game["boots 1"], game["boots 2"]) == ("boot orange-1", "", "boot")


def test_any_card_is_discarded_again_and_again_while_over_the_limit():
    game = two("boot blue-1", hand_limit=1).play("flip 1, fish hole, keep")
    assert game.legal() == ["discard blue-1", "discard boot", "discard orange-1"]
    assert game.play("discard blue-1").seat == 1
    assert (game.play("discard boot").seat, game["discard"]) == (2, "boot blue-1 orange-2")


@pytest.mark.parametrize("move", ["match orange-1", "boot 2"])
def test_the_limit_holds_after_a_match_or_a_boot_too(move):
    game = two("boot orange-1 blue-1", hand_limit=0).play(f"flip 1, fish hole, {move}")
    assert "discard blue-1" in game.legal()


def test_the_others_answer_clockwise_from_the_angler():
    game = three().play(f"{IDLE_TURN}, flip 1, fish discard")
    assert (game.seat, game.legal()) == (3, ["allow", "snag"])
    assert [game.play("allow").seat, game.play("allow").seat] == [1, 2]
    assert "orange-2" in game["hand 2"]


def test_a_snag_closes_the_place_and_a_double_snag_leaves_the_hole():
    game = three().play("flip 1, fish pond 1 1, snag")
    assert (game.seat, game.legal()) == (1, ["fish discard", "fish hole"])
    assert game.play("fish discard").seat == 3
    assert game.play("snag").legal() == ["fish hole"]
    assert (game["spent"], game["hand 1"], game["pond 1 1"]) == ("snag snag", "blue-1", "blue-1")


def test_a_double_snag_with_an_empty_hole_leaves_nothing_to_fish():
    game = three(hole="").play("flip 1, fish pond 1 1, snag, fish discard, snag")
    assert (game.seat, game.legal()) == (1, ["keep"])


def test_all_ponds_are_one_place():
    game = lake("blue-2 | wild", "blue-1 blue-1 | blue-3 blue-3").play(f"{IDLE_TURN}, flip 1")
    assert game.legal("fish pond") == ["fish pond 1 1", "fish pond 2 1"]
    assert game.play("fish pond 1 1, snag").legal("fish pond") == []


def test_a_snagged_pond_card_is_free_to_the_next_player():
    game = three().play("flip 1, fish pond 1 1, snag, fish hole, keep, flip 1, fish pond 1 1")
    assert (game.seat, game.legal()) == (2, ["match blue-1"])


def test_a_snagged_card_stays_free_when_covered_and_uncovered():
    game = three(hand_limit=1).play("flip 1, fish discard, snag, fish hole, keep, discard blue-1")
    assert game.play("flip 1, fish discard").seat == 3, "the card that covers it is not free"
    game.play("allow, allow, match blue-1, flip 1, fish discard")
    assert (game.seat, game["hand 3"]) == (3, "blue-1 orange-2")


def test_a_snagged_card_that_has_been_in_a_hand_can_be_snagged_again():
    game = three(hand_limit=2).play("flip 1, fish discard, snag, fish hole, keep, flip 1, fish hole, keep")
    game.play("flip 1, fish hole, keep, flip 2, fish discard, keep, discard orange-2, flip 2, fish discard")
    assert (game.seat, game.legal()) == (3, ["allow", "snag"])


def test_after_a_pond_is_fished_out_each_other_player_plays_once_more():
    game = lake("blue-2 | blue-1 | blue-4", "blue-1 | blue-3 | blue-4").play(IDLE_TURN)
    game.play("flip 1, fish pond 1 1, allow, allow, match blue-1")
    game.play("flip 1, fish pond 3 1, allow, allow, match blue-4, fish hole")
    assert game.result is None
    assert game.play("keep").result == ([10, 2, 18], [3])


def test_a_boot_as_a_ponds_last_card_starts_the_last_turns_and_costs_the_bonus():
    game = lake("blue-1 | blue-2", "boot | blue-3").play(f"{IDLE_TURN}, {IDLE_TURN}")
    assert game.result == ([0, 0], [1, 2])


@pytest.mark.parametrize(("reply", "scores"), [("keep", [7, 0]), ("boot 1", [0, 0])])
def test_the_bonus_goes_by_where_the_boot_lies_at_the_end(reply, scores):
    game = lake("blue-1 | blue-2", "boot | blue-3", empty_pond_bonus=7)
    assert game.play(f"flip 1, fish hole, boot 2, flip 1, fish hole, {reply}").result[0] == scores


@pytest.mark.parametrize("last_card", ["wild", "boot"])
def test_a_wild_or_a_face_down_card_counts_as_a_fish(last_card):
    game = lake("blue-1 | blue-2", f"blue-1 {last_card} | blue-3 blue-3")
    assert game.play(f"flip 1, fish pond 1 1, allow, match blue-1, {IDLE_TURN}").result is None


@pytest.mark.parametrize("ends", [True, False])
def test_an_empty_hole_starts_the_last_turns_if_the_setting_says_so(ends):
    game = two("blue-1", hole="orange-1", empty_hole_ends_round=ends)
    game.play(f"{IDLE_TURN}, flip 1, fish discard, allow, keep")
    assert (game.result is not None) == ends


def test_a_round_is_stuck_only_when_nothing_in_play_matches_a_pond():
    def after_the_flips(discard):
        game = lake("blue-1 | blue-2", "blue-3 | blue-4", discard, "blue-5", empty_hole_ends_round=False)
        assert not game.play(IDLE_TURN).rules.stuck()
        return game.play("flip 1").rules.stuck()

    assert "no pond can be fished out" in after_the_flips("orange-2")
    assert not after_the_flips("blue-3")


def test_rounds_are_dealt_afresh_started_by_the_next_seat_and_added_up():
    deck = f"blue-1 blue-2 | blue-1 blue-2 | orange-2 {HOLE}".replace("|", "")
    game = lake("blue-1 | blue-2", "blue-1 | blue-2", rounds=3, shuffles=[deck, deck])
    for seat in (1, 2, 1):
        assert (game.seat, game["hand 1"], game["catch 1"], game["spent"]) == (seat, "blue-1", "", "")
        game.play(f"flip 1, fish pond {seat} 1, allow, match blue-{seat}, flip 1, fish discard, snag")
        game.play("fish hole, keep")
    assert (game.result, game.shuffled) == (([24, 14], [1]), 3)


def test_a_snag_is_forgotten_with_its_round():
    deck = f"blue-1 blue-2 blue-1 blue-2 orange-2 {HOLE}"
    game = lake("blue-1 | blue-2", "blue-1 | blue-2", rounds=2, shuffles=[deck])
    game.play(f"flip 1, fish discard, snag, fish pond 1 1, match blue-1, {IDLE_TURN}, flip 1, fish discard")
    assert game.legal() == ["allow", "snag"]


def test_without_ponds_a_round_is_one_turn_each():
    game = lake("|", "|", empty_pond_bonus=0).play("fish hole, keep, fish hole, keep")
    assert game.result == ([0, 0], [1, 2])
