"""What the table asks, and what it tells."""

import re

import pytest

from printkit.core.paths import TEMPLATES
from printkit.kit.translation import table_phrases
from printkit.load import load_game
from printkit.load.translation.phrases import with_table_phrases

from .playing import labels, log, make, page, pile, play, table_of


def test_a_pass_is_counted_down_and_told_in_a_line_for_each_player(gather):
    room = gather("hearts")
    for left in (3, 2, 1):
        assert page(room, 1)["question"]["text"] == f"Pass 3 cards to Ben: {left} to go."
        make(room, 0, 1)
    told = log(play(room, 12), 1)
    assert re.fullmatch(r"You pass the [\w ]+, the [\w ]+ and the [\w ]+\.", told[0])
    assert told[1:5] == [
        "Ben passes 3 cards.",
        "Bot 3 passes 3 cards.",
        "Bot 4 passes 3 cards.",
        "Each gift is passed to the left.",
    ]
    assert re.fullmatch(r"You receive .* from Bot 4\.", told[5]) and len(told) == 7


def test_a_trick_is_told_with_its_winning_card_which_stays_marked(sit):
    session = play(sit("hearts"), 16)
    trick = table_of(session)["trick"]
    assert len(trick["cards"]) == 4
    assert log(session)[-1].endswith(f"the trick with the {trick['cards'][str(trick['winner'])]['name']}.")
    told = log(play(session))
    assert sum("the trick with" in line for line in told) == 13 and "The round is over." not in told


def test_an_unlit_card_says_which_condition_fails(sit):
    session = play(sit("hearts"), 14)
    assert log(session)[-1] == "Bot 4 plays the 6 of clubs." and "clubs" in labels(session)[0]
    hand, reasons = pile(session, "hand 1")["cards"], page(session)["question"]["whyNot"]
    others = [f"card/hand 1/#{at}" for at, card in enumerate(hand, 1) if "clubs" not in card["name"]]
    said = {reasons[each].partition(":")[0] for each in others}
    assert said == {"You must follow suit", "You cannot play it"}
    assert any("it is not safe. A card is safe if" in reasons[each] for each in others)


def test_an_answer_out_of_turn_is_told_what_it_answers(sit):
    sessions = (play(sit("fishin"), moves, seed=2) for moves in range(30))
    question = next(e for each in sessions if (e := page(each)["question"]) and "snag" in e["text"])
    assert question["context"].startswith("Bot 2 fishes") and question["about"]


def test_a_games_own_verb_is_right_for_you(sit):
    told = " ".join(log(play(sit("co-op"), 14, seed=2)))
    assert "You fix " in told and "fixe " not in told


def test_a_german_game_is_asked_and_told_in_german(sit):
    session = sit("fishin", language="de")
    assert page(session)["question"]["text"] == "Eine Karte in deinem Teich aufdecken."
    make(session, 0)
    assert re.fullmatch(r"Person 1: \w+ aufdecken\.", "".join(log(session)))


def test_german_has_every_phrase_of_the_table():
    language = with_table_phrases(load_game("fishin", language="de").language)
    written = (TEMPLATES / "languages/table/phrases.de.po").read_text(encoding="utf-8").replace('"\n"', "")
    assert [forms[0] for forms in table_phrases() if f'msgid "{forms[0]}"' not in written] == []
    assert language.say("Undo") == "Zurück"


@pytest.mark.parametrize(("game", "token"), [("deck-building", "Fuel"), ("euchre", "Dealer")])
def test_counters_and_roles_lie_by_their_owner(sit, game, token):
    seats = table_of(sit(game))["seats"]
    assert token in [each["title"] for each in seats[-1]["tokens"]]


def test_a_rivals_only_move_is_told_like_one_that_they_chose(sit):
    session = play(sit("fishin"), 60)
    keeps = [step.is_forced for step in session.match.steps if (step.seat, step.move) == (2, ("keep",))]
    assert len(set(keeps)) == 2 and log(session).count("Bot 2 keeps their cards.") == len(keeps)


def test_the_last_points_come_with_their_rule(sit):
    told = log(play(sit("euchre"), seed=2))
    assert (
        told[-1]
        == "By the rule “If the caller's team has fewer than 3 tricks, the other team scores 2 points.”"
    )


def test_a_spell_is_not_told_to_leave_and_like_cards_have_no_numbers(sit):
    told = "\n".join(log(play(sit("duel"), seed=2)))
    assert "You play Nettle Sting" in told and "in all" in told
    assert not re.search(r"from (your|their) field|#|with another Badger", told)


def test_a_button_foretells_only_what_does_not_hang_on_hidden_cards(sit, write, tmp_path):
    write("cards.csv", "name,quantity\nCrown,1\nStone,4\n")
    write("game.toml", 'name = "Guess"\ncards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    write(
        "rules.txt",
        "there is a stock, face down, holding the deck\nset up\n  shuffle the stock\n"
        "on your turn\n  choose one\n"
        "    - bet\n        if the top card of the stock is a crown, score 5 points\n"
        "        otherwise, lose 1 point\n    - work: score 1 point\n",
    )
    assert [move["outcome"] for move in page(sit(tmp_path))["question"]["moves"]] == [
        "",
        "You score 1 point.",
    ]


def test_a_hands_limit_is_named(sit):
    session = sit("fishin")
    while not labels(session)[0].startswith("Discard"):
        make(session, "Keep your cards" if "Keep your cards" in labels(session) else 0)
        while session.play_due_move():
            pass
    assert page(session)["question"]["context"] == "Discard down to 6 cards."


def test_a_snag_tells_of_its_card(sit):
    told = log(play(sit("fishin"), seed=2))
    after = [told[at + 1] for at, each in enumerate(told) if each.endswith((" snag.", " snags."))]
    assert after and all(each.endswith("is snagged.") for each in after)
