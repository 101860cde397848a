"""What a designer is told: of a line that is not understood, of a limit, and of a fault in play."""

import json

import pytest

from printkit.engine.faults import Fault, RulesMistakes, guarded
from printkit.rules.loading import load_rules

TABLE = """there is a draw pile, face down, holding the deck
there is a discard pile
each player has a hand
set up
  deal 3 cards to each hand
on your turn
"""


def turn(lines):
    """The lines start at line 7."""
    return TABLE + "".join(f"  {line}\n" for line in lines.splitlines())


def refusal(game):
    with pytest.raises(RulesMistakes) as caught:
        load_rules(game)
    return caught.value.findings


@pytest.mark.parametrize(
    ("lines", "row", "marked", "said"),
    [
        ("drwa 2 cards", 7, "drwa", "Did you mean 'draw 2 cards'?"),
        ("draw hand_limt cards", 7, "limt", "Did you mean 'draw hand_limit cards'?"),
        ("discard a craeture", 7, "craeture", "Did you mean 'discard a creature'?"),
        ("shuffle the dicsard pile", 7, "dicsard", "Did you mean 'shuffle the discard pile'?"),
        ("draw a card gently", 7, "gently", "'draw a card' is understood, but not what follows"),
        ("draw a card\notherwise discard a card", 8, "otherwise", "must follow an 'if'"),
        ("draw a card\n  discard a card", 8, "discard", "opens no block"),
        ("discard it", 7, "it", "No card has been named"),
        ("if you do, draw a card", 7, "you", "must follow 'you may"),
        ("refill the discard pile", 7, "refill", "Say how full"),
        ('say "hello', 7, '"', "not closed"),
        ('draw a card. if its suit is "harts", stop', 7, '"harts"', "Did you mean 'hearts'?"),
        ("choose one\n  draw a card", 8, "draw", "starts with a dash"),
        ("choose one\n  - draw", 8, "draw", "Say what to draw"),
        ("choose one\n  - play a card to the dicsard pile: score 1", 8, "dicsard", "to the discard pile'?"),
        ("choose one\n  - play a card of high worth: score 1", 8, "high", "as part of this option"),
    ],
)
def test_a_mistake_has_its_line_a_caret_and_advice(plain_game, lines, row, marked, said):
    (finding,) = refusal(plain_game(turn(lines)))
    message, shown, caret, *_ = finding.message.splitlines()
    assert finding.where.endswith(f"rules.txt:{row}")
    assert shown[caret.index("^") : len(caret)] == marked
    assert said in message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TABLE, "Say what happens"),
        (turn("stop") + "when a joker is drawn\n", "Say what happens"),
        (turn("stop") + "between rounds\n  start your turn again", "nobody's turn"),
    ],
)
def test_a_heading_needs_lines_that_can_stand_under_it(plain_game, text, said):
    assert said in refusal(plain_game(text))[0].message


def test_several_mistakes_are_told_at_once(plain_game):
    findings = refusal(plain_game(turn("drwa a card\ndraw a card\ndicsard a card")))
    assert [finding.where[-2:] for finding in findings] == [":7", ":9"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TABLE + "  draw a card\n" * 2000, "2,000 lines"),
        (TABLE + "#" * 200_000, "200,000 characters"),
        (turn("".join(" " * depth + "if passing\n" for depth in range(13))), "12 deep"),
        (turn("draw a card" + " and draw a card" * 15), "60 words"),
    ],
    ids=["lines", "characters", "depth", "words"],
)
def test_a_file_past_a_limit_is_refused(plain_game, text, said):
    assert said in refusal(plain_game(text))[0].message


@pytest.mark.parametrize(
    ("lines", "row", "code", "said"),
    [
        ("draw a card\nwhile passing\n  do nothing", 8, "endless-loop", "50,000 times"),
        ("repeat 999999999 times, do nothing", 7, "endless-loop", "50,000 times"),
        ("do nothing", 6, "endless-loop", "nobody is asked"),
        ("choose a number from 1 to 2000", 7, "rule-fault", "1,000 numbers"),
        ("draw 20 cards\nchoose a group of up to 9 cards", 8, "rule-fault", "5,000 ways"),
        ("put the top 8 cards of the deck back in any order", 7, "rule-fault", "7 is the most"),
        ("score 1 divided by 0", 7, "rule-fault", "divided by 0"),
    ],
)
def test_a_fault_in_play_names_its_line(plain_game, deal, lines, row, code, said):
    game = plain_game(turn(lines))
    rules = load_rules(game)
    with pytest.raises(Fault) as caught, guarded():
        deal(game, 2, rules)
    assert (caught.value.code, caught.value.where.rpartition(":")[2]) == (code, str(row))
    assert said in caught.value.message


def test_check_gives_a_record_that_replays_to_the_fault(plain_game, cli):
    plain_game(turn("choose one\n  - discard a card"))
    done = cli("check", ".", "--json", "--jobs", "1")
    (fault,) = [each for each in json.loads(done.stdout)["findings"] if each["code"] == "no-legal-move"]
    assert fault["where"] == "rules.txt:7"
    replayed = cli("replay", fault["record"])
    assert (replayed.returncode, "no option is open" in replayed.stderr) == (1, True)
