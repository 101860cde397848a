"""The table's games, as the page is told them."""

import json
import shutil
from contextlib import nullcontext
from pathlib import Path
from random import Random

import pytest

from printkit.checks.records import RecordPlayer
from printkit.core.findings import InputError
from printkit.core.paths import TEMPLATES
from printkit.load import load_game
from printkit.web.table.session import PlaySession

ROOT = Path(__file__).parents[3]
STARTERS = TEMPLATES / "starters/games"
PYTHON_RULES = ROOT / "docs/examples/crazy-eights"


@pytest.fixture
def sit(tmp_path):
    def start(game, players=None, people=1, edition=None, seed=3):
        if isinstance(game, str) and (STARTERS / game).is_dir():
            for name in ("cards.csv", "rules.txt"):
                shutil.copy(STARTERS / game / name, tmp_path)
            lines = (STARTERS / game / "game.toml").read_text(encoding="utf-8").splitlines()
            looks = ("front", "back", "style", "rulebook")
            kept = [line for line in lines if not line.startswith(looks)]
            (tmp_path / "game.toml").write_text("\n".join(kept), encoding="utf-8")
            game = tmp_path
        session = PlaySession(load_game(game, trust=True), edition, tmp_path / "out")
        session.start(players, people, "random", seed)
        return session

    return start


def step(session, random):
    if session.match.is_bots_move:
        session.let_bot_move()
    else:
        session.move(random.randrange(len(session.match.playout.observe(session.viewer).moves)))


def table_of(session):
    return session.state()["table"]


def pile(session, name):
    return next(each for each in table_of(session)["piles"] if each["name"] == name)


def make(session, label, clicked=()):
    session.move([move["label"] for move in table_of(session)["moves"]].index(label), clicked)


@pytest.mark.parametrize("game", ["hearts", "go-fish", PYTHON_RULES])
def test_no_card_that_the_seat_has_not_seen_reaches_the_page(sit, game):
    session, random, seen = sit(game, players=4), Random(1), set()
    for _ in range(25):
        observation = session.match.playout.observe(1)
        seen |= {card for name in observation.view.pile_names() for card in observation.view.cards(name)}
        seen |= {event.card for event in observation.events()}
        hidden = [card for card in session.match.table.box.manifest.cards if card.kind not in seen]
        told = json.dumps(session.state())
        assert hidden
        assert [card.kind for card in hidden if card.kind in told or card.name in told] == []
        step(session, random)


def test_other_hidden_cards_give_the_very_same_page(sit):
    session = sit(PYTHON_RULES)
    before, piles = session.state(), session.match.table.piles
    piles["hand 2"][:], piles["stock"][:5] = piles["stock"][:5], piles["hand 2"][:]
    session.match.copies.follow()
    assert session.state() == before
    assert before["table"]["seats"][1]["score"] == "?"


@pytest.mark.parametrize(
    ("game", "edition"),
    [("cloudfin", "expanded"), ("fishin", None), *((path.name, None) for path in sorted(STARTERS.iterdir()))],
)
def test_every_click_is_on_something_that_lies_on_the_table(sit, game, edition):
    session, random, clicks = sit(game, edition=edition), Random(5), 0
    while session.match.decider and len(session.match.steps) < 25:
        if not session.match.is_bots_move:
            table = table_of(session)
            there = {f"seat/{seat}" for seat in session.match.table.seats}
            for each in table["piles"]:
                there.add(f"pile/{each['name']}")
                there |= {f"card/{each['name']}/{card['kind']}" for card in each["cards"] if card}
            targets = {target for move in table["moves"] for click in move["clicks"] for target in click}
            assert targets <= there
            clicks += len(targets)
        step(session, random)
    assert clicks and not session.match.fault


def test_a_trade_is_a_card_in_the_hand_and_one_in_the_market_and_the_clicked_copy_goes(sit):
    tables = (sit("cloudfin", seed=seed) for seed in range(50))
    session = next(each for each in tables if len(set(each.match.table.piles["hand 1"])) < 4)
    hand = pile(session, "hand 1")["cards"]
    kinds = [card["kind"] for card in hand]
    given = next(card for card in reversed(hand) if kinds.count(card["kind"]) > 1)
    taken = next(card for card in pile(session, "market")["cards"] if card["kind"] != given["kind"])
    wanted = [[f"card/hand 1/{given['kind']}"], [f"card/market/{taken['kind']}"]]
    session.move(
        [move["clicks"] for move in table_of(session)["moves"]].index(wanted), [given["id"], taken["id"]]
    )
    assert given in pile(session, "market")["cards"] and taken in pile(session, "hand 1")["cards"]
    gave, took = given["kind"].capitalize(), taken["kind"].capitalize()
    assert table_of(session)["log"][-1]["then"] == [
        f"{gave} goes from your hand to the market.",
        f"{took} goes from the market to your hand.",
    ]


def test_slots_are_clicked_and_a_trick_lies_in_the_middle(sit):
    moves = table_of(sit("fishin"))["moves"]
    assert moves[1] == {"label": "Flip slot 2", "verb": "Flip", "clicks": [["pile/pond 1 2"]]}
    assert pile(sit("hearts"), "trick")["style"] == "played"
    assert pile(sit(ROOT / "tests/data/format-1/plain/hearts"), "place 3")["style"] == "trick"


def test_a_move_that_is_named_after_a_card_is_made_by_clicking_it(sit):
    tables = (sit("cloudfin", edition="expanded", seed=seed) for seed in range(50))
    session = next(each for each in tables if "spotter" in each.match.table.piles["hand 1"])
    clicks = {move["label"]: move["clicks"] for move in table_of(session)["moves"]}
    assert (clicks["Spot"], clicks["Cast"]) == ([["card/hand 1/spotter"]], [["pile/draw"]])


def test_undo_takes_back_the_bots_moves_too_and_a_hint_changes_nothing(sit):
    session = sit("push-your-luck")
    before = table_of(session)
    assert session.hint() in range(len(before["moves"]))
    make(session, "Go home")
    while session.match.is_bots_move:
        session.let_bot_move()
    assert table_of(session) != before
    session.undo()
    assert table_of(session) == before and not session.state()["canUndo"]


def test_the_table_is_cleared_while_the_screen_changes_hands(sit):
    session = sit("goofspiel", players=2, people=2)
    assert (session.state()["passTo"], table_of(session)) == ("Player 1", None)
    session.pass_screen()
    session.move(0)
    assert (session.state()["passTo"], table_of(session)["moves"]) == ("Player 2", [])
    session.pass_screen()
    assert table_of(session) is None
    session.pass_screen()
    assert all(pile(session, "hand 2")["cards"]) and not any(pile(session, "hand 1")["cards"])
    assert table_of(session)["log"][0]["move"] == "A secret choice"


def test_nobody_takes_back_anothers_move(sit):
    session = sit("goofspiel", players=2, people=2)
    session.pass_screen()
    session.move(0)
    assert session.state()["canUndo"]
    for _ in range(2):
        session.pass_screen()
        session.undo()
        assert len(session.match.steps) == 1 and not session.state()["canUndo"]


def test_a_record_is_replaced_only_by_one_that_goes_on_from_it(sit, tmp_path):
    session, random = sit("goofspiel"), Random(4)
    while session.match.decider:
        step(session, random)
        session.save()
    (record,) = (tmp_path / "out").iterdir()
    finished = record.read_bytes()
    session.undo()
    assert "game-2.json" in session.save() and record.read_bytes() == finished


def test_the_log_holds_the_whole_game(sit):
    session, random = sit("hearts"), Random(1)
    while session.match.decider:
        step(session, random)
    assert len(table_of(session)["log"]) == 4 * 3 + 52
    assert {entry["who"] for entry in table_of(session)["log"]} == {"You", "Bot 2", "Bot 3", "Bot 4"}


def test_the_deck_builders_score_counts_the_cards_in_play(sit):
    session, random = sit("deck-building"), Random(1)
    box, piles = session.match.table.box, session.match.table.piles
    for _ in range(30):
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


@pytest.fixture(
    params=["", "  seat 1\n    choose one\n      - sleep\n"], ids=["after the deal", "after a move"]
)
def village(request, write, tmp_path):
    write("cards.csv", "name,quantity\nSeer,1\nVillager,3\n")
    write("game.toml", 'name = "Village"\ncards = "cards.csv"\nrules = "rules.txt"\nplayers = 4\n')
    write(
        "rules.txt",
        "there is a stock, face down, holding the deck\neach player has a hand\n"
        "set up\n  shuffle the stock\n  deal 1 card to each hand\n"
        f"in each round\n{request.param}  the player who holds a seer\n"
        "    look at another player's hand\n    choose one\n      - nod\n      - frown\n"
        "  each player\n    choose one\n      - vote\n      - abstain\n  end the game\n",
    )
    return tmp_path


def test_the_seer_stays_secret_when_a_villager_is_turned_up(sit, village):
    rules = (village / "rules.txt").read_text(encoding="utf-8")
    rules = rules.replace("  the player who", "  seat 1 reveals their hand\n  the player who")
    (village / "rules.txt").write_text(rules, encoding="utf-8")
    tables = (sit(village, seed=seed) for seed in range(20))
    session = next(each for each in tables if each.match.table.piles["hand 1"] == ["villager"])
    assert told_until_the_vote(session)[1][-1]["who"] == "Someone"


def told_until_the_vote(session):
    """Play the night. Return each page that is shown, by the seat that it is shown to."""
    pages = {}
    while True:
        state = session.state()
        if state["table"] and "Vote" in [move["label"] for move in state["table"]["moves"]]:
            return pages, state["table"]["log"]
        piles = state["table"] and state["table"].pop("piles") and state["table"].pop("flights")
        pages.setdefault(session.viewer, []).append(state | {"version": 0, "piles": bool(piles)})
        if state["passTo"] or state["isDone"]:
            session.pass_screen()
        else:
            step(session, Random(0))


@pytest.mark.parametrize("people", [1, 3])
def test_a_villager_is_shown_the_same_whoever_the_seer_is(sit, village, people):
    by_seer = {}
    for seed in range(20):
        session = sit(village, people=people, seed=seed)
        seer = next(seat for seat in range(1, 5) if session.match.table.piles[f"hand {seat}"] == ["seer"])
        if seer not in (1, *by_seer):
            pages, log = told_until_the_vote(session)
            assert [entry["who"] for entry in log][-2:] == ["Someone", "Someone"]
            by_seer[seer] = pages[1], pages.get(0), log
    assert by_seer[2] == by_seer[3] == by_seer[4]


def test_a_saved_game_replays_to_the_same_scores_and_spares_earlier_records(sit, tmp_path):
    for _ in range(2):
        session, random = sit("goofspiel"), Random(4)
        while session.match.decider:
            step(session, random)
        session.save()
    first, second = sorted((tmp_path / "out").iterdir())
    assert first.read_bytes() == second.read_bytes()
    assert json.loads(first.read_bytes())["game"] == "../game.toml"
    scores = [seat["score"] for seat in table_of(session)["seats"]]
    assert RecordPlayer().replay(second).outcome["scores"] == scores


def test_a_fault_names_its_line_and_can_be_undone(sit, tmp_path):
    folder = shutil.copytree(PYTHON_RULES, tmp_path / "broken")
    lines = (folder / "rules.py").read_text(encoding="utf-8").splitlines()
    at = lines.index("        hand.give(card, self.played)")
    lines[at] += "; 1 / 0"
    (folder / "rules.py").write_text("\n".join(lines), encoding="utf-8")
    session = sit(folder)
    while not session.match.fault:
        step(session, Random(0))
    assert (
        f"rules.py:{at + 1}" in session.state()["fault"] and "ZeroDivisionError" in session.state()["fault"]
    )
    session.undo()
    assert table_of(session)["moves"] and not session.state()["fault"]


def test_a_card_list_gets_a_plain_table(sit, tmp_path):
    (tmp_path / "cards.csv").write_text("name,quantity\n3,6\n", encoding="utf-8")
    session = sit(tmp_path / "cards.csv")
    for label in ("Deal 3", "Draw", "Play 3", "Discard 3", "Discard 3", "Take 3 from discard"):
        make(session, label)
    sizes = {each["name"]: len(each["cards"]) for each in table_of(session)["piles"]}
    assert sizes == {"draw": 2, "discard": 1, "table": 1, "hand 1": 2}
    make(session, "Shuffle in the discards")
    assert len(pile(session, "draw")["cards"]) == 3
    with session.pictures.drawn(nullcontext):
        name = Path(pile(session, "table")["cards"][0]["src"]).stem
        assert session.pictures.jpeg(name).startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("players", "people", "bot", "said"),
    [(9, 1, "keen", "3 to 6 players"), (3, 4, "keen", "1 to 3"), (3, 1, "kean", "'keen'")],
)
def test_a_wrong_seating_is_refused(tmp_path, players, people, bot, said):
    with pytest.raises(InputError, match=said):
        PlaySession(load_game("cloudfin"), None, tmp_path).start(players, people, bot)


def test_a_lone_end_is_made_unasked_and_undo_goes_back_past_it(sit):
    session, random = sit("cloudfin"), Random(1)
    while not session.match.must_end:
        before = table_of(session)["piles"]
        step(session, random)
    assert session.state()["isBotsMove"]
    session.let_bot_move()
    assert session.match.steps[-1].move == ("end",) and session.match.decider == 2
    session.undo()
    assert table_of(session)["piles"] == before and not session.state()["isBotsMove"]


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
    session = sit(tmp_path)
    with session.pictures.drawn(nullcontext):
        state = session.state()
    backs = {back["src"] for pile in state["table"]["piles"] for back in pile.get("backs", [state["back"]])}
    assert len(backs) == different
