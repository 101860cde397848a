"""A table on one screen, as its page is told it."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from printkit.checks.records import RecordPlayer
from printkit.core.findings import InputError

from .playing import (
    EVERY_GAME,
    PYTHON_RULES,
    ROOT,
    STARTERS,
    labels,
    log,
    make,
    page,
    pass_on,
    pile,
    play,
    step,
    table_of,
)


def moves_of(session):
    return page(session)["question"]["moves"]


@pytest.mark.parametrize("game", ["hearts", "go-fish", PYTHON_RULES])
def test_no_card_that_the_seat_has_not_seen_reaches_the_page(sit, game):
    session, random, seen = sit(game, players=4), Random(1), set()
    for _ in range(25):
        observation = session.match.playout.observe(1)
        seen |= {card for name in observation.view.pile_names() for card in observation.view.cards(name)}
        seen |= {event.card for event in observation.events()}
        hidden = [card for card in session.match.table.box.manifest.cards if card.kind not in seen]
        told = json.dumps(page(session))
        assert hidden
        assert [card.kind for card in hidden if card.kind in told or card.name in told] == []
        step(session, random)


@pytest.mark.parametrize(("game", "edition"), EVERY_GAME)
def test_every_click_is_on_something_that_lies_on_the_table(sit, game, edition):
    session, random, clicks = sit(game, edition=edition), Random(5), 0
    while session.match.decider and len(session.match.steps) < 15:
        if labels(session):
            table = table_of(session)
            there = {f"seat/{seat}" for seat in session.match.table.seats}
            there |= {f"die/{number}" for number in table["dice"]}
            for each in table["piles"]:
                there.add(f"pile/{each['name']}")
                there |= {f"card/{each['name']}/{card['kind']}" for card in each["cards"] if card}
                there |= {f"card/{each['name']}/#{at + 1}" for at in range(len(each["cards"]))}
            targets = {target for move in moves_of(session) for click in move["clicks"] for target in click}
            assert targets <= there
            assert page(session)["question"]["text"].endswith((".", "?"))
            clicks += len(targets)
        step(session, random)
    assert clicks and not session.match.fault


def test_a_trade_is_a_card_in_the_hand_and_one_in_the_market_and_the_clicked_copy_goes(sit):
    tables = (sit("cloudfin", seed=seed) for seed in range(50))
    session = next(each for each in tables if len(set(each.match.table.piles["hand 1"])) < 4)
    hand, market = (pile(session, name)["cards"] for name in ("hand 1", "market"))
    kinds = [card["kind"] for card in hand]
    given = next(card for card in reversed(hand) if kinds.count(card["kind"]) > 1)
    taken = next(card for card in market if card["kind"] != given["kind"])
    wanted = [[f"card/hand 1/{given['kind']}"], [f"card/market/{taken['kind']}"]]
    clicked = [["hand 1", hand.index(given)], ["market", market.index(taken)]]
    make(session, [move["clicks"] for move in moves_of(session)].index(wanted), cards=clicked)
    assert given in pile(session, "market")["cards"] and taken in pile(session, "hand 1")["cards"]
    assert len(log(session)) == 1 and log(session)[0].startswith("You trade ")


def test_slots_are_clicked_and_a_trick_lies_in_the_middle(sit):
    second = moves_of(sit("fishin"))[1]
    assert (second["label"], second["clicks"]) == ("Flip slot 2", [["pile/pond 1 2"]])
    assert pile(sit("hearts"), "trick")["style"] == "trick"
    assert pile(sit(ROOT / "tests/data/format-1/plain/hearts"), "place 3")["style"] == "trick"


def test_a_move_that_is_named_after_a_card_is_made_by_clicking_it(sit):
    tables = (sit("cloudfin", edition="expanded", seed=seed) for seed in range(50))
    session = next(each for each in tables if "spotter" in each.match.table.piles["hand 1"])
    kind = pile(session, "hand 1")["cards"][session.match.table.piles["hand 1"].index("spotter")]["kind"]
    clicks = {move["label"]: move["clicks"] for move in moves_of(session)}
    assert (clicks["Spot"], clicks["Cast"]) == ([[f"card/hand 1/{kind}"]], [["pile/draw"]])


def test_undo_takes_back_the_bots_moves_too_and_a_hint_changes_nothing(sit):
    session = sit("push-your-luck")
    before = table_of(session)
    assert session.hint(0, {})["hint"] in range(len(labels(session)))
    make(session, "Go home")
    while session.play_due_move():
        pass
    assert table_of(session) != before
    session.undo(0, {})
    assert table_of(session) == before and not page(session)["canUndo"]


def test_the_table_is_cleared_while_the_screen_changes_hands(sit):
    session = sit("goofspiel", players=2, people=2)
    assert (page(session)["passTo"], table_of(session)) == ("Player 1", None)
    pass_on(session)
    make(session, 0)
    assert (page(session)["passTo"], labels(session)) == ("Player 2", [])
    pass_on(session)
    assert (table_of(session), log(session)) == (None, [])
    pass_on(session)
    assert all(pile(session, "hand 2")["cards"]) and not any(pile(session, "hand 1")["cards"])
    assert log(session) == ["Player 1 chooses in secret."]


def test_nobody_takes_back_anothers_move(sit):
    session = sit("goofspiel", players=2, people=2)
    pass_on(session)
    make(session, 0)
    assert page(session)["canUndo"]
    for _ in range(2):
        pass_on(session)
        session.undo(0, {})
        assert len(session.match.steps) == 1 and not page(session)["canUndo"]


def test_a_record_is_replaced_only_by_one_that_goes_on_from_it(sit, tmp_path):
    session, random = sit("goofspiel"), Random(4)
    while session.match.decider:
        step(session, random)
        session.save(0, {})
    (record,) = (tmp_path / "out").iterdir()
    finished = record.read_bytes()
    session.undo(0, {})
    assert "game-2.json" in session.save(0, {})["message"] and record.read_bytes() == finished


def test_the_deck_builders_score_counts_the_cards_in_play(sit):
    session, random = sit("deck-building"), Random(1)
    box, piles = session.match.table.box, session.match.table.piles
    for _ in range(20):
        cards = [card for name, pile in piles.items() if name.endswith(" 1") for card in pile]
        assert table_of(session)["seats"][0]["score"] == sum(int(box.cell(c, "stars") or 0) for c in cards)
        assert table_of(session)["seats"][1]["score"] != "?"
        step(session, random)


@pytest.mark.parametrize(
    "score",
    [
        "the number of crowns in your hand",
        "the number of crowns in your hand times the number of orbs in your hand",
    ],
)
def test_a_score_that_hangs_on_rare_hidden_cards_is_not_shown(sit, write, tmp_path, score):
    write("cards.csv", "name,quantity\nCrown,1\nOrb,1\nStone,300\n")
    write("game.toml", 'name = "Rare"\ncards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    write(
        "rules.txt",
        "there is a stock, face down, holding the deck\neach player has a hand\n"
        "set up\n  shuffle the stock\n  deal 2 cards to each hand\n"
        f"on your turn\n  choose one\n    - draw a card\nyour score is {score}\n",
    )
    assert [seat["score"] for seat in table_of(sit(tmp_path))["seats"]] == [0, "?"]


def test_the_seer_stays_secret_when_a_villager_is_turned_up(sit, village):
    rules = (village / "rules.txt").read_text(encoding="utf-8")
    rules = rules.replace("  the player who", "  seat 1 reveals their hand\n  the player who")
    (village / "rules.txt").write_text(rules, encoding="utf-8")
    tables = (sit(village, seed=seed) for seed in range(20))
    session = next(each for each in tables if each.match.table.piles["hand 1"] == ["villager"])
    told_until_the_vote(session)
    assert log(session)[-1] == "Someone makes a secret choice."


def told_until_the_vote(session):
    """Play the night. Return each page that is shown, by the seat that it is shown to."""
    pages = {}
    while "Vote" not in labels(session):
        state = page(session)
        piles = state["table"] and state["table"].pop("piles") and state["table"].pop("flights")
        state["question"] = state["question"] and state["question"] | {"id": ""}
        pages.setdefault(session.viewer, []).append(state | {"deal": "", "piles": bool(piles)})
        if state["passTo"] or state["isDone"]:
            pass_on(session)
        else:
            step(session, Random(0))
    return pages


@pytest.mark.parametrize("people", [1, 3])
def test_a_villager_is_shown_the_same_whoever_the_seer_is(sit, village, people):
    by_seer = {}
    for seed in range(20):
        session = sit(village, people=people, seed=seed)
        seer = next(seat for seat in range(1, 5) if session.match.table.piles[f"hand {seat}"] == ["seer"])
        if seer not in (1, *by_seer):
            pages = told_until_the_vote(session)
            assert log(session)[-2:] == ["Someone makes a secret choice."] * 2
            by_seer[seer] = pages[1], pages.get(0), log(session)
    assert by_seer[2] == by_seer[3] == by_seer[4]


def test_a_finished_game_replays_to_the_same_scores_and_spares_earlier_records(sit, tmp_path):
    for _ in range(2):
        session = play(sit("goofspiel"))
    first, second = sorted((tmp_path / "out").iterdir())
    assert json.loads(first.read_bytes())["game"] == "../game.toml"
    scores = [seat["score"] for seat in table_of(session)["seats"]]
    assert RecordPlayer().replay(second).outcome["scores"] == scores


def test_a_fault_names_its_line_and_can_be_undone(sit, tmp_path):
    folder = shutil.copytree(PYTHON_RULES, tmp_path / "broken")
    lines = (folder / "rules.py").read_text(encoding="utf-8").splitlines()
    at = lines.index("        hand.give(card, self.played)")
    lines[at] += "; 1 / 0"
    (folder / "rules.py").write_text("\n".join(lines), encoding="utf-8")
    session = play(sit(folder))
    assert f"rules.py:{at + 1}" in page(session)["fault"] and "ZeroDivisionError" in page(session)["fault"]
    session.undo(0, {})
    assert labels(session) and not page(session)["fault"]


def test_a_card_list_gets_a_plain_table(sit, tmp_path):
    (tmp_path / "cards.csv").write_text("name,quantity\n3,6\n", encoding="utf-8")
    session = sit(tmp_path / "cards.csv", show=list)
    with session.dealer:
        for label in ("Deal 3", "Draw", "Play 3", "Discard 3", "Discard 3", "Take 3 from discard"):
            make(session, label)
        sizes = {each["name"]: len(each["cards"]) for each in table_of(session)["piles"]}
        assert sizes == {"draw": 2, "discard": 1, "table": 1, "hand 1": 2}
        make(session, "Shuffle in the discards")
        assert len(pile(session, "draw")["cards"]) == 3
        name = Path(pile(session, "table")["cards"][0]["src"]).stem
        assert session.deal.pictures.jpeg(name).startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("players", "people", "bot", "said"),
    [(9, 1, "keen", "3 to 6 players"), (3, 4, "keen", "1 to 3"), (3, 1, "kean", "'keen'")],
)
def test_a_wrong_seating_is_refused(dealer, players, people, bot, said):
    with pytest.raises(InputError, match=said):
        dealer("cloudfin").deal(players, people, bot)


def test_a_lone_end_is_made_unasked_and_undo_goes_back_past_it(sit):
    session, random = sit("cloudfin"), Random(1)
    while (session.match.decider, session.match.moves) != (1, (("end",),)):
        before = table_of(session)["piles"]
        step(session, random)
    assert session.play_due_move() and session.match.decider == 2
    session.undo(0, {})
    assert table_of(session)["piles"] == before and not session.play_due_move()


@pytest.mark.parametrize(
    ("more", "different"), [("", 2), ("  move the loot to the stock\n  shuffle the stock\n", 1)]
)
def test_a_deck_wears_its_own_back_unless_it_is_mixed_with_another(sit, write, tmp_path, more, different):
    write("cards.csv", "name,deck,pile,quantity\nRat,Foes,deck,3\nGem,Loot,loot,2\n")
    write("back.html", "{{ card.deck }}")
    write("game.toml", 'name = "Two"\ncards = "cards.csv"\nrules = "rules.txt"\nback = "back.html"\n')
    write(
        "rules.txt",
        "the table\n  there is a stock, face down, holding the deck\n"
        "  there is a loot, face down, holding the loot\n  each player has a hand\n"
        f"set up\n{more}  deal 1 card to each hand\non your turn\n  choose one\n    - draw a card\n",
    )
    session = sit(tmp_path, show=list)
    with session.dealer:
        state = page(session)
    backs = {back["src"] for pile in state["table"]["piles"] for back in pile.get("backs", [state["back"]])}
    assert len(backs) == different


@pytest.mark.slow
def test_the_rules_are_text_without_the_labels_of_pictures(sit):
    session = sit(STARTERS / "hearts", show=list)
    with session.dealer:
        rules = session.deal.pictures.rules()
    assert "Shooting the moon" in rules["html"] and f'id="{rules["summary"]}"' in rules["html"]
    assert "She costs 13" not in rules["html"] and "<img" not in rules["html"]
