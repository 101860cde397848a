"""A table that friends join from their own devices."""

import json
from random import Random

import pytest

from printkit.checks.records import RecordPlayer
from printkit.core.findings import InputError
from printkit.engine.interface import engine_of
from printkit.web.table import links
from printkit.web.table.review import Review
from printkit.web.table.room import HOST
from printkit.web.table.session import MOST_NOTES, Refusal
from printkit.web.table.storage import StoredTable

from .playing import EVERY_GAME, PYTHON_RULES, labels, log, make, page, pile, play, step, table_of


def test_nobody_sees_a_card_until_all_have_joined_and_the_host_never_does(gather):
    room = gather("hearts", joined=False)
    room.join(1, {"name": " Ana\u202e\n B "})
    assert [page(room, 1)[key] for key in ("name", "awaited", "table")] == ["Ana B", ["Player 2"], None]
    assert not room.play_due_move()
    room.join(2, {"name": "<b>{who}</b>"})
    assert page(room, 1)["question"]["text"] == "Pass 3 cards to <b>{who}</b>: 3 to go."
    assert (table_of(room, HOST), log(room, HOST)) == (None, [])
    assert room.company.links.secrets[2] not in json.dumps(page(room, 1))


@pytest.mark.parametrize("name", ["", " ", "x" * 25, "ana", "Bot 3", "you"])
def test_a_name_must_tell_a_player_from_the_others(gather, name):
    with pytest.raises(Refusal, match="name"):
        gather("hearts").join(2, {"name": name})


def reshuffle_what_is_hidden(room, seat, random):
    """Return whether any card has changed places."""
    rules, hidden = room.match.rules, room.match.playout.observe(seat).memory.deal(random)
    is_changed = any(list(rules.table.piles[name]) != cards for name, cards in hidden.items())
    engine_of(rules).rearrange(rules, hidden)
    room.match.copies.follow()
    with room.lock:
        room.changed()
    return is_changed


@pytest.mark.parametrize(("game", "edition"), [*EVERY_GAME, (PYTHON_RULES, None)])
def test_reshuffling_what_is_hidden_never_changes_what_a_seat_is_sent(gather, game, edition):
    room, random, changes = play(gather(game, people=1, edition=edition), 14), Random(0), 0
    for moves in reversed(range(0, len(room.match.steps), 3)):
        room._begin(room.match.before(moves))
        with room.lock:
            room.changed()
        sent = page(room, 1), log(room, 1)
        changes += reshuffle_what_is_hidden(room, 1, random)
        assert (page(room, 1), log(room, 1)) == sent
    assert changes


def test_a_villager_is_sent_the_same_whoever_the_seer_is(gather, village):
    by_seer = {}
    for seed in range(20):
        room, sent = gather(village, people=3, seed=seed), []
        seer = next(seat for seat in range(1, 5) if room.match.table.piles[f"hand {seat}"] == ["seer"])
        while seer not in (1, *by_seer) and "Vote" not in labels(room, 1):
            state = page(room, 1)
            state["table"] |= {"piles": None, "flights": None}
            sent.append(state | {"deal": "", "question": labels(room, 1)})
            step(room, Random(0))
        by_seer.setdefault(seer, sent)
    assert by_seer[2] == by_seer[3] == by_seer[4] != []


def test_choices_that_are_made_together_need_no_waiting(gather):
    room = gather("goofspiel", players=2)
    before = page(room, 1)
    make(room, "Bid the 5 of hearts", 2)
    assert page(room, 1) == before and page(room, 2)["hasChosen"] and not labels(room, 2)
    room.undo(2, {})
    make(room, "Bid the King of hearts", 2)
    make(room, "Bid the 2 of spades", 1)
    assert any(line.startswith("Ben bids the King of hearts") for line in log(room, 1))


def test_an_answer_to_an_earlier_question_is_refused(gather):
    room = gather("cloudfin")
    answer = {"question": page(room, 1)["question"]["id"], "move": 1}
    with pytest.raises(Refusal):
        room.move(2, answer)
    room.move(1, answer)
    with pytest.raises(Refusal, match="moved on"):
        room.move(1, answer)
    assert len(room.match.steps) == 1


def test_undo_needs_the_others_consent(gather):
    room = gather("cloudfin")
    before = table_of(room, 1)
    make(room, 0, 1)
    room.undo(1, {})
    assert page(room, 2)["undoing"] == {"who": "Ana", "lines": log(room, 2), "hasAgreed": False}
    assert not labels(room, 1) and not labels(room, 2)
    room.consent(HOST, {"agrees": True})
    room.consent(1, {"agrees": True})
    room.consent(2, {"agrees": False})
    assert page(room, 1)["isRefused"] and len(room.match.steps) == 1
    room.undo(1, {})
    room.consent(2, {"agrees": True})
    assert table_of(room, 1)["piles"] == before["piles"]
    make(room, 1, 1)
    assert log(room, 2)[0] == "A move by Ana is taken back." and log(room, 2)[1].startswith("Ana trades")


def test_only_the_host_hands_a_seat_to_a_bot_and_back(gather):
    room = gather("cloudfin")
    room.hand_over(2, {"seat": 1, "toBot": True})
    assert not room.play_due_move()
    room.hand_over(HOST, {"seat": 1, "toBot": True})
    assert room.play_due_move() and log(room, 2)[1].startswith("Ana (bot) ")
    room.hand_over(HOST, {"seat": 1, "toBot": False})
    assert table_of(room, 2)["seats"][0]["name"] == "Ana"


def test_the_next_deal_uses_the_files_as_they_are_now(gather, tmp_path):
    room, rules = play(gather("goofspiel", players=2)), tmp_path / "rules.txt"
    secrets, text = list(room.company.links.secrets), rules.read_text(encoding="utf-8")
    rules.write_text(f"{text}\nflibber the gibbet\n", encoding="utf-8")
    room.new(HOST, {})
    assert "rules.txt" in page(room, HOST)["trouble"] and "rules.txt" not in json.dumps(page(room, 1))
    rules.write_text(text.replace("bid a card", "wager a card"), encoding="utf-8")
    room.again(1, {})
    assert page(room, 1)["again"] == ["Ben"]
    room.again(2, {})
    assert labels(room, 1)[0].startswith("Wager") and room.company.links.secrets == secrets


def test_no_record_is_written_until_the_game_is_over_and_then_it_has_all_that_was_said(gather, tmp_path):
    room = play(gather("goofspiel", players=2), 2)
    card = pile(room, "hand 2", 2)["cards"][0]
    room.note(2, {"text": "Too\nweak <i>", "card": card["id"]})
    room.rate(1, {"stars": 1})
    assert not (tmp_path / "out").exists() and "Too weak" not in json.dumps(page(room, 1))
    play(room).rate(2, {"stars": 4})
    (path,) = (tmp_path / "out").iterdir()
    record = RecordPlayer().replay(path).record
    (note,), playtest = record.playtest.notes, record.playtest
    assert (note.seat, note.move, note.text) == (2, 2, "Too weak <i>") and note.card == card["name"]
    assert (playtest.people, playtest.ratings, len(playtest.seconds)) == (("Ana", "Ben"), (0, 4), 26)
    assert not any(secret in path.read_text(encoding="utf-8") for secret in room.company.links.secrets)

    review = Review(room.dealer, record)
    review.go(0, {"step": 2, "seat": 2})
    assert pile(review, "hand 2")["cards"][0]["name"] == card["name"]
    assert page(review)["notes"] == [{"step": 2, "who": "Ben", "card": card["name"], "text": "Too weak <i>"}]
    review.go(0, {"step": 26, "seat": 1})
    assert log(review) == log(room, 1)


def test_notes_have_limits(gather):
    room = gather("goofspiel", players=2)
    with pytest.raises(Refusal, match="500"):
        room.note(1, {"text": "x" * 501})
    for _ in range(MOST_NOTES):
        room.note(1, {"text": "x"})
    with pytest.raises(Refusal, match="200"):
        room.note(1, {"text": "x"})


@pytest.fixture
def reopen(dealer, tmp_path):
    own = dealer("hearts")

    def start(new_links=False):
        stored = StoredTable(str(tmp_path))
        return stored.open(own, 4, 2, "random", None, new_links), stored

    return start


def test_a_restart_loses_nothing(reopen):
    room, _ = reopen()
    for seat, name in ((1, "Ana"), (2, "Ben")):
        room.join(seat, {"name": name})
    for seat in (1, 2):
        make(room, 0, seat)
    room.note(1, {"text": "Hm."})
    again, stored = reopen()
    assert [page(again, visitor) for visitor in range(3)] == [page(room, visitor) for visitor in range(3)]
    assert again.deal.notes == room.deal.notes and stored.news == "The unfinished game goes on."
    assert not set(reopen(new_links=True)[0].company.links.secrets) & set(room.company.links.secrets)


def test_a_game_that_the_new_rules_cannot_go_on_with_is_saved(reopen, tmp_path):
    room, _ = reopen()
    for seat, name in ((1, "Ana"), (2, "Ben")):
        room.join(seat, {"name": name})
    play(room, 13)
    rules = tmp_path / "rules.txt"
    rules.write_text(rules.read_text(encoding="utf-8").replace("passes 3", "passes 2"), encoding="utf-8")
    again, stored = reopen()
    (path,) = (tmp_path / "out").iterdir()
    assert path.name in stored.news and len(json.loads(path.read_bytes())["moves"]) == 13
    assert not again.match.steps and page(again, 1)["name"] == "Ana"


@pytest.mark.parametrize(
    ("networks", "chosen"),
    [
        ({"lo": "127.0.0.1", "vEthernet (WSL)": "192.168.0.1", "Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "172.16.0.4", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "8.8.4.4", "eth1": "169.254.3.3"}, None),
    ],
)
def test_the_home_network_is_chosen_and_never_a_public_one(monkeypatch, networks, chosen):
    class Address:
        family = links.socket.AF_INET

        def __init__(self, address):
            self.address = address

    monkeypatch.setattr(links.psutil, "net_if_addrs", lambda: {k: [Address(v)] for k, v in networks.items()})
    if chosen:
        assert links.network_address() == chosen
    else:
        with pytest.raises(InputError, match="--host"):
            links.network_address()
