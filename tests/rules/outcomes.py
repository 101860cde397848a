"""Play a card's sentence in every possible way. sentences/README.md has the position and the notation."""

import csv
from pathlib import Path

from printkit.engine.faults import Fault
from printkit.engine.interface import clone, engine_of
from printkit.engine.rules import spell
from printkit.engine.table import Box, Table
from printkit.load import load_game
from printkit.rules.loading import load_rules

HERE = Path(__file__).parent / "sentences"
DEAL = """test rock rock wolf  rock rock rock wolf  rock rock rock rock  wolf wolf  wolf rock  rock rock
    rock wolf gem  wolf gem  rock rock wolf gem rock rock rock rock rock rock""".split()  # noqa: SIM905
CARDS = {
    "rock": ("Treasure", 1, ""),
    "wolf": ("Creature", 3, 2),
    "gem": ("Treasure", 5, ""),
    "test": ("Action", 0, ""),
}
ROLLS = (4, 2, 6, 1, 3, 5)
MOST_BRANCHES = 3_000


def rows(file):
    lines = Path(file).read_text("utf-8").splitlines()
    return [(*line.split("\t"), "")[:3] for line in lines if line and line[0] != "#"]


def game_with(folder, sentence):
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        cards = [
            (k.title(), *cells, DEAL.count(k), sentence if k == "test" else "") for k, cells in CARDS.items()
        ]
        csv.writer(file).writerows([("name", "type", "cost", "power", "quantity", "effect"), *cards])
    (folder / "rules.txt").write_text((HERE / "rules.txt").read_text("utf-8"), "utf-8")
    (folder / "game.toml").write_text(
        'name = "Table"\nplayers = 3\ncards = "cards.csv"\nrules = "rules.txt"\n'
    )
    return load_game(folder)


def _figures(rules):
    piles, notes = rules.table.piles, rules.table.notes
    figures = {"D": len(piles["discard"]), "X": len(piles["trash"]), "M": len(piles["market"])}
    for seat, points in enumerate(rules.points[1:], 1):
        figures |= {f"{name[0]}{seat}": len(piles[f"{name} {seat}"]) for name in ("hand", "tableau")}
        figures |= {f"{name[0]}{seat}": notes[f"{name} {seat}"] for name in ("coins", "life", "actions")}
        figures[f"p{seat}"] = points
    return figures


def _copy(rules):
    twin = clone(rules, list)
    twin.table.rolls = rolls = rules.table.rolls.copy()
    twin.table.roller = lambda _sides: ROLLS[len(rolls) % len(ROLLS)]
    return twin


def judge(folder, sentence, expected, choosers=""):
    """Return "right", "refused" or "misplayed", and what was seen. A later shuffle changes nothing."""
    game = game_with(folder, sentence)
    rules_class, box, orders = load_rules(game), Box(game.manifest()), [DEAL]
    if errors := [each for each in engine_of(rules_class).findings if each.severity == "error"]:
        return "refused", errors[0].message
    start = rules_class(Table(box, 3, lambda cards: orders.pop() if orders else list(cards)))
    start.set_up()
    before = _figures(start) | {"h1": 3, "t1": 3}
    waiting, outcomes, asked = [(start, ("play", "test"), "")], set(), set()
    for number, (rules, move, turns) in enumerate(waiting):
        if number > MOST_BRANCHES:
            return "misplayed", "it does not end"
        rules, turns = _copy(rules), turns + (str(rules.seat) if move == ("wait",) else "")
        try:
            rules.apply(move)
            legal = [] if rules.ending else rules.legal_moves()
        except Fault as fault:
            return "misplayed", fault.message
        if rules.ending:
            changes = {
                f"{name}{now - before[name]:+}"
                for name, now in _figures(rules).items()
                if now != before[name]
            }
            outcomes.add(frozenset(changes | ({f"turns={turns}"} if turns != "2312" else set())))
        elif "wait" in map(spell, legal):
            waiting.append((rules, ("wait",), turns))
        else:
            asked |= {str(rules.seat)} if len(legal) > 1 else set()
            waiting += [(rules, each, turns) for each in legal]
    if questions := engine_of(start).met_in_play(engine_of(start).reached(box)):
        return "refused", questions[0].message
    wanted = {frozenset(each.split()) - {"nothing"} for each in expected.split("|")}
    seen = " | ".join(sorted(" ".join(sorted(each)) or "nothing" for each in outcomes))
    is_right = outcomes == wanted and choosers in ("", "".join(sorted(asked)))
    return "right" if is_right else "misplayed", f"{seen}; chosen by {''.join(sorted(asked)) or 'nobody'}"
