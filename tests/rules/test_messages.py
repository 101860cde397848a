"""Every refusal has a case in messages.txt, and offers a way forward that compiles."""

import ast
import inspect
import re
import traceback
from pathlib import Path
from textwrap import dedent, indent

import pytest

import printkit.rules
from printkit import api
from printkit.core.findings import CheckFailed
from printkit.engine.faults import RulesMistakes
from printkit.load import load_game
from printkit.rules.card_words import card_words
from printkit.rules.compiler import compile_rules
from printkit.rules.resolve.game import GameReader
from printkit.rules.syntax.lines import Mistake, Source
from tests.rules.conftest import CARDS

TABLE = """there is a draw pile, face down, holding the deck
there is a discard pile
there is a market
there is a role called dealer
there is a note called trumps
each player has a hand
each player has a tableau
each player has a counter called coins
a card is high if its number is above 6
to rest: do nothing
set up
  deal 3 cards to each hand
{set up}
on your turn
  do nothing
{turn}
{margin}
"""
LINES = (Path(__file__).parent / "messages.txt").read_text("utf-8").splitlines()
CASES = [tuple(line.replace("\\n", "\n").split(" | ")) for line in LINES if not line.startswith("#")]
# test_mistakes.py and test_fuzz.py have these, which take more than a line to show.
LIMITS = ("Rules may have", "may be nested", "A sentence may have", "too many ways")


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    folder = tmp_path_factory.mktemp("messages")
    (folder / "cards.csv").write_text(CARDS + "cub,fox,,1,1,\n")
    (folder / "game.toml").write_text('cards = "cards.csv"\n[settings]\nhand_limit = 5\n')
    return card_words(load_game(folder))


def rules_with(where, text):
    if where == "alone":
        return text
    lines = re.sub(r"(?m)^(?!to )", "  ", text) if where in ("turn", "set up") else text
    return TABLE.format_map(
        {"set up": "", "turn": "", "margin": ""} | {where.replace("layout", "margin"): lines}
    )


def refusals(text, words):
    try:
        compile_rules([Source("rules.txt", text)], words)
    except RulesMistakes as caught:
        return caught.findings
    return ()


def offers(message):
    """The sentences that a message offers, and whether they are to be added."""
    if (
        respelt := re.search(r"Did you mean '(.*)'\?\n", message)
        if "\n  " not in message.partition("^")[2]
        else None
    ):
        return [respelt[1]], False
    lead, _, rest = message.partition("^\n  ")[2].partition(":\n")
    return [dedent(each) for each in rest.split("\n  or\n") if each], "to the rules" in lead


@pytest.mark.parametrize(("where", "text", "said"), CASES, ids=[said for *_, said in CASES])
def test_a_refusal_names_its_cause_and_what_it_offers_compiles(words, where, text, said):
    rules = rules_with(where, text)
    finding, *_ = refusals(rules, words)
    assert said in finding.message
    message, _, addition = finding.message.partition("\n  And add this to the rules:\n")
    sentences, is_added = offers(message)
    assert bool(sentences) == (where != "layout"), finding.message
    assert (len(sentences) > 1) == ("the one that you mean" in finding.message)
    reader = GameReader([Source("rules.txt", rules)], words)
    reader.read()
    mistake, rows = reader.unit.mistakes[0], rules.splitlines()
    at, typed = mistake.word.row - 1, mistake.line.words if mistake.line else ()
    margin = " " * (len(rows[at]) - len(rows[at].lstrip()))
    for sentence in sentences:
        start = typed[0].start if typed and not sentence.startswith("choose one") else len(margin)
        row = (
            rows[at][:start]
            + indent(sentence, margin).lstrip()
            + (rows[at][typed[-1].end :] if typed else "")
        )
        mended = [*rows, sentence] if is_added else [*rows[:at], row, *rows[at + 1 :], addition.strip()]
        left = [each for each in refusals("\n".join(mended), words) if each.where == finding.where]
        assert [each.message for each in left if said in each.message or where != "alone"] == [], sentence


def test_every_message_has_a_case(words, monkeypatch):
    def noting(mistake, *arguments):
        made(mistake, *arguments)
        mistake.frames = {
            (frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(inspect.currentframe())
        }

    made, reached = Mistake.__init__, set()
    monkeypatch.setattr(Mistake, "__init__", noting)
    for where, text, _ in CASES:
        reader = GameReader([Source("rules.txt", rules_with(where, text))], words)
        reader.read()
        reached |= reader.unit.mistakes[0].frames
    missed = []
    for file in Path(printkit.rules.__file__).parent.rglob("*.py"):
        lines = file.read_text("utf-8").splitlines()
        for call in (node for node in ast.walk(ast.parse("\n".join(lines))) if isinstance(node, ast.Call)):
            is_refusal = getattr(call.func, "attr", getattr(call.func, "id", "")) in (
                "mistake",
                "Mistake",
                "Ambiguity",
            )
            near = " ".join(lines[max(call.lineno - 4, 0) : call.end_lineno])
            is_reached = any((str(file), line) in reached for line in range(call.lineno, call.end_lineno + 1))
            if is_refusal and not is_reached and not any(limit in near for limit in LIMITS):
                missed.append(f"{file.name}:{call.lineno}")
    assert missed == []


def test_a_card_that_may_have_been_played_is_offered_beside_the_one_drawn(plain_game):
    game = plain_game(
        "there is a draw pile, face down, holding the deck\neach player has a hand\neach player has a pond\n"
        "on your turn\n  draw a card\n  you may play a card to your pond\n  if you do, do its effect\n"
    )
    with pytest.raises(CheckFailed, match=r"(?s)the played card's effect.*the drawn card's effect"):
        api.explain(game)
