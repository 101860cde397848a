"""Play at a table as its pages would."""

import json
from pathlib import Path
from random import Random

from printkit.core.paths import TEMPLATES
from printkit.web.table.room import Room

ROOT = Path(__file__).parents[3]
STARTERS = TEMPLATES / "starters/games"
PYTHON_RULES = ROOT / "docs/examples/crazy-eights"
NAMES = ("Ana", "Ben", "Cy", "Di")
EVERY_GAME = [
    ("cloudfin", "expanded"),
    ("fishin", None),
    *((e.name, None) for e in sorted(STARTERS.iterdir())),
]


def page(session, visitor=0):
    return json.loads(session.page(visitor)[1])


def table_of(session, visitor=0):
    return page(session, visitor)["table"]


def pile(session, name, visitor=0):
    return next(each for each in table_of(session, visitor)["piles"] if each["name"] == name)


def labels(session, visitor=0):
    question = page(session, visitor)["question"]
    return [move["label"] for move in question["moves"]] if question else []


def log(session, visitor=0):
    return [line["text"] for line in session.whole_log(visitor)]


def make(session, move, visitor=0, cards=()):
    """`move` is a label or a number."""
    number = labels(session, visitor).index(move) if isinstance(move, str) else move
    session.move(
        visitor, {"question": page(session, visitor)["question"]["id"], "move": number, "cards": cards}
    )


def step(session, random):
    if not session.play_due_move():
        visitor = session.match.decider if isinstance(session, Room) else 0
        make(session, random.randrange(len(labels(session, visitor))), visitor)


def play(session, moves=10_000, seed=1):
    random = Random(seed)
    while session.match.decider and len(session.match.steps) < moves:
        step(session, random)
    return session


def pass_on(screen):
    screen.pass_on(0, {"viewer": screen.viewer})
