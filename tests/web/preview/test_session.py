"""After any save, the page is told the new result, or the last good one as old, with the cause's place."""

import json
import random
import re
import threading
import time
from functools import partial

import pytest

from printkit import api
from printkit.kit.prepare import Preparer
from printkit.kit.resources import open_resources
from printkit.press.options import Options
from printkit.web.preview import session as sessions
from printkit.web.preview.session import open_session

FILES = {
    "game.toml": 'name = "Gems"\ncards = "cards.csv"\nfront = "card.html"\nback = "back.html"\n'
    'style = "card.css"\nrulebook = "rulebook.md"\n[settings]\nhand = 2\n',
    "cards.csv": 'name,text\nRuby,"Gain one, or two."\nMoss,"Rest, {coin}."\n',
    "card.html": '<!-- front -->\n<div class="name">{{ card.name }}</div>\n<p>{{ card.text | rich }}</p>\n',
    "back.html": '<div class="bleed"></div>\n<div class="name">{{ game.name }}</div>\n',
    "card.css": "/* ink */\n.name { margin: 8mm; top: calc(0mm) }\np { margin: 8mm }\nb { color: red }\n",
    "icons/coin.svg": '<svg viewBox="0 0 2 2">\n<circle cx="1" cy="1" r="1"/>\n</svg>',
    "rulebook.md": '# Gems\n\n<div class="lead">Deal {{ settings.hand }} cards.</div>\n',
    "rules.txt": "the table\n  there is a draw pile, holding the deck\n  each player has a hand\n"
    'set up\n  shuffle the draw pile\non your turn\n  draw a card\n  end the game: "it is over"\n',
}


def damaged(text, chance):
    """Less a closing mark, and cut short, as an editor that saves by itself leaves it."""
    mark = chance.choice(list(re.finditer(r'["}>)\]]', text))).start()
    return text[:mark] + text[mark + 1 :], text[: chance.randrange(1, len(text))]


SLIPS = {
    "card.html": ("{{", "{"),
    "back.html": ("<", ""),
    "card.css": (";", ""),
    "icons/coin.svg": ("<c", "c"),
}


def settled(session, after, activities=("checking", "idle")):
    deadline = time.monotonic() + 60
    while (state := json.loads(session.state))["drawings"] <= after or state["activity"] not in activities:
        assert time.monotonic() < deadline, state
        time.sleep(0.01)
    return state


@pytest.fixture
def session(write, tmp_path):
    for name, text in FILES.items():
        write(name, text)
    with open_session(partial(api.load, tmp_path), tmp_path, None) as opened:
        yield opened


@pytest.mark.parametrize("name", [name for name in FILES if name != "rules.txt"])
def test_a_damaged_file_gives_the_new_result_or_the_old_one_with_its_cause(name, session, write, tmp_path):
    of_rulebook = name == "rulebook.md"
    wait = partial(settled, session, activities=["idle"] if of_rulebook else ["checking", "idle"])
    with session.following(), open_resources(1) as resources:
        state = wait(0)
        assert state["broken"] == []
        slips = [FILES[name].replace(*SLIPS[name], 1)] if name in SLIPS else []
        for text in (*slips, *damaged(FILES[name], random.Random(name))):
            write(".draft", text).replace(tmp_path / name)
            before, state = state, wait(state["drawings"])
            if state["broken"]:
                kept, mark = ("rulebook", "staleRulebook") if of_rulebook else ("cards", "stale")
                assert state[mark] and state[kept] == before[kept]
                assert [f for f in state["findings"] if f["severity"] != "note"] == state["broken"]
                assert re.search(rf"{name}:\d+$", state["broken"][0]["where"]), text
                continue
            assert text not in slips
            game = api.load(tmp_path)
            parts = ["cards", "rulebook"] if of_rulebook else ["cards"]
            fresh = Preparer(game, Options(only=parts), resources).prepare(game.manifest())
            assert not state["stale"] and not state["staleRulebook"]
            assert [(card["front"], card["back"]) for card in state["cards"]] == [
                (session.gallery.face(piece.front), piece.back and session.gallery.face(piece.back))
                for piece in fresh.pieces
            ]
            assert all(finding.to_json() in state["findings"] for finding in fresh.findings)
            if fresh.rulebook:
                assert state["rulebook"][0]["front"] == session.gallery.page(fresh.rulebook, 0)


def test_damaged_rules_leave_the_cards_new_and_name_their_line(session, write, tmp_path, monkeypatch):
    """Reading them does not wait for the slow checks, which never start here."""
    started = threading.Semaphore(0)
    monkeypatch.setattr(sessions, "BackgroundCheck", lambda job, deliver: started.release())
    write("game.toml", 'rules = "rules.txt"\nplayers = [2, 2]\n' + FILES["game.toml"])
    rules = FILES["rules.txt"]
    with session.following():
        assert started.acquire(timeout=60) and json.loads(session.state)["broken"] == []
        for text in (*damaged(rules, random.Random("rules.txt")), rules.replace("shuffle", "shufle")):
            write(".draft", text).replace(tmp_path / "rules.txt")
            assert started.acquire(timeout=60)
            state = json.loads(session.state)
            assert re.search(r"rules.txt:\d+$", state["broken"][0]["where"]), text
            assert len(state["cards"]) == 2 and not state["stale"]
    assert state["broken"][0]["where"].endswith("rules.txt:5")


def test_a_watch_that_fails_says_so(session, monkeypatch):
    def fail(roots):
        raise RuntimeError("no watches")

    monkeypatch.setattr(sessions, "folders_under", fail)
    with session.following():
        assert "no watches" in settled(session, -1, ["stopped"])["broken"][0]["message"]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [("card.html", "</div>", ""), ("card.html", "</div>", "</dvi>"), ("card.css", ".name {", ".name")],
)
def test_a_lost_tag_or_brace_keeps_the_last_good_cards(name, right, wrong, session, write, tmp_path):
    with session.following():
        before = settled(session, 0)
        write(".draft", FILES[name].replace(right, wrong)).replace(tmp_path / name)
        state = settled(session, before["drawings"])
    assert state["stale"] and state["cards"] == before["cards"]
    assert state["broken"][0]["where"].endswith(f"{name}:2")
