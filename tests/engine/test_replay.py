import json
from pathlib import Path

import pytest

from printkit.checks.records import RecordPlayer
from tests.engine.own_rules import plant

SAMPLES = sorted((Path(__file__).parents[1] / "games" / "records").glob("*.json"))
CLOUDFIN = json.loads(SAMPLES[0].read_text())
TINY = {
    "game": "tiny/game.toml",
    "players": 2,
    "shuffles": [["gold"] * 3 + ["lead"] * 5],
    "moves": ["take"] * 8,
}
PLAYER, TELLER = RecordPlayer(trust=True), RecordPlayer(trust=True, tell=True)


@pytest.fixture
def record(write):
    return lambda base=CLOUDFIN, **changes: write("record.json", json.dumps(base | changes))


def test_the_sample_records_replay_exactly(cli):
    done = cli("replay", *SAMPLES, "--json")
    expected = [json.loads(file.read_text())["expected"] for file in SAMPLES]
    assert [json.loads(line) for line in done.stdout.splitlines()] == expected
    assert (done.returncode, done.stderr, len(expected)) == (0, "", 4)


def test_a_bad_record_gets_its_line_and_the_rest_go_on(cli, record):
    done = cli("replay", record(moves=["cast", "cast"]), SAMPLES[0], "--json")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, list(bad), good) == (1, ["error"], CLOUDFIN["expected"])
    assert "Move 2 ('cast') is not legal. Seat 1 could play 'end'" in bad["error"]


def test_a_game_cut_short_says_who_is_next(record):
    outcome = PLAYER.replay(record(moves=CLOUDFIN["moves"][:3])).to_json()
    steps = CLOUDFIN["expected"]["steps"]
    assert outcome == {"steps": steps[:3], "over": False, "next": steps[3]}


def test_spare_shuffles_and_other_keys_are_ignored(record):
    file = record(shuffles=[*CLOUDFIN["shuffles"], ["anything"]], comment="mine")
    assert PLAYER.replay(file).to_json() == CLOUDFIN["expected"]


def test_settings_and_quantities_are_honoured_and_not_judged(record):
    others = dict.fromkeys(["kelp", "lagoon", "sandbar", "deep", "shell", "feather", "wave"], 0)
    settings = {"starting_hand": 1, "market_size": 0, "set_size": 5000, "badges_to_end": 0}
    changes = {"settings": settings, "quantities": {"reef": 3, **others}, "shuffles": [["reef"] * 3]}
    outcome = PLAYER.replay(record(players=3, moves=["cast", "end"] * 3, **changes)).to_json()
    assert (outcome["over"], outcome["winners"]) == (True, [1, 2, 3])


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"moves": [*CLOUDFIN["moves"], "cast"]}, f"Move {len(CLOUDFIN['moves']) + 1} ('cast') comes after"),
        ({"moves": ["cast", 7]}, "Move 2 must be text"),
        ({"moves": "cast"}, '"moves" must be a list'),
        ({"shuffles": []}, "Shuffle 1 is missing: the deal"),
        ({"shuffles": [[*CLOUDFIN["shuffles"][0][:-1], "wild"]]}, "it adds wild"),
        ({"shuffles": [["reef", None]]}, "Shuffle 1, card 2 must be text"),
        ({"players": 9}, "3 to 6 players, not 9"),
        ({"players": True}, '"players" must be a whole number'),
        ({"format": 2}, "format 1 only"),
        ({"game": "cloudfish"}, "neither a built-in game"),
        ({"game": "bad\0name"}, "neither a built-in game"),
        ({"edition": "expandd"}, "Did you mean 'expanded'?"),
        ({"settings": {"hand_limt": 6}}, "Did you mean 'hand_limit'?"),
        ({"settings": {"hand_limit": "six"}}, "a whole number"),
        ({"settings": [6]}, '"settings" must be like'),
        ({"settings": {"starting_hand": 30}}, "too few cards"),
        ({"quantities": {"reef": -1}}, "reef"),
        ({"quantities": {"reef": 10**9}}, "100,000"),
    ],
)
def test_a_bad_record_names_the_place(record, changes, said):
    result = PLAYER.replay(record(**changes))
    assert said in result.to_json()["error"]
    assert (result.exit_status, "record.json" in result.errors[0].where) == (1, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "empty"),
        ('{"game": "fishin",\n "moves": [', "line 2, column 12"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"game": "fishin", "players": 2, "shuffles": [], "move": []}', "Did you mean 'move'?"),
        (b"\x89PNG\0\0\0\1\2\3\4", "file"),
    ],
    ids=["empty", "cut-short", "list", "deep", "misspelt", "binary"],
)
def test_a_broken_file_is_named_as_such(write, content, said):
    result = PLAYER.replay(write("record.json", content))
    assert (said in result.to_json()["error"], result.exit_status) == (True, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_is_read(write, encoding):
    file = write("record.json", json.dumps(CLOUDFIN, indent=1).replace("\n", "\r\n").encode(encoding))
    assert PLAYER.replay(file).to_json() == CLOUDFIN["expected"]


def test_a_missing_file_is_a_fault_of_the_call(tmp_path):
    assert PLAYER.replay(tmp_path / "none.json").exit_status == 2


def test_a_record_of_a_users_rules_needs_trust_and_their_prints_spare_the_json(cli, write, record):
    plant(write, "def take(self):\n    print('taking')\n    sys.stdout.write('now')\n    super().take()")
    refused, trusted = (cli("replay", record(TINY), "--json", *flag) for flag in ([], ["--trust"]))
    assert (refused.returncode, "--trust" in refused.stderr) == (2, True)
    assert (trusted.returncode, json.loads(trusted.stdout)["scores"]) == (0, [2, 1])
    assert "taking" in trusted.stderr


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.stem)
def test_a_story_tells_every_turn_and_the_result(file):
    story, scores = TELLER.replay(file).story, json.loads(file.read_text())["expected"]["scores"]
    turns = [line for line in story if line.startswith("Turn")]
    assert all(line.startswith(f"Turn {number}. Seat ") for number, line in enumerate(turns, 1))
    assert len(turns) > 20
    assert story[-1].startswith("The game is over")
    assert f"seat 1 has {scores[0]}, seat 2 has {scores[1]}" in story[-1]


def test_a_story_is_in_plain_sentences(cli):
    told = cli("replay", SAMPLES[2]).stdout
    assert told.startswith("Fishin', core edition, 2 players, with rounds = 2.\n")
    assert "Turn 1. Seat 1 flips Pike and fishes Pike in their pond. Seat 2 snags." in told


def test_a_story_goes_as_far_as_the_illegal_move(record):
    result = TELLER.replay(record(moves=["cast", "end", "end"]))
    assert any(line.startswith("Turn 1. Seat 1 casts") for line in result.story)
    assert "Move 3" in result.errors[0].message


def test_rules_without_narration_still_get_a_story(write, record):
    plant(write)
    story = TELLER.replay(record(TINY, moves=["take", *["wait"] * 40])).story
    assert "Turn 1. Seat 1 chooses ‘take’. Then 'hand 1' gains gold. That scores 1." in story
    assert "(The next 38 turns only repeat earlier positions.)" in story
    assert story[-1] == "Seat 2 is next, and could play 'take' or 'wait'."


@pytest.mark.parametrize(("turn", "never"), [("9", False), ("400", False), ("0", True)])
def test_a_game_that_ends_at_a_turn_is_not_called_endless(write, cli, turn, never):
    write("cards.csv", "name\nRock\n")
    write("game.toml", 'cards = "cards.csv"\nrules = "rules.txt"\nplayers = 2\n')
    table = "there is a draw pile, face down, holding the deck\n"
    write(
        "rules.txt",
        f"{table}on your turn\n  choose one\n    - wait\n  if the turn number is {turn}, end the game\n",
    )
    record = {"format": 1, "game": "game.toml", "players": 2, "shuffles": [], "moves": ["wait"]}
    story = cli("replay", write("record.json", json.dumps(record))).stdout
    assert ("can never end" in story, "Seat 2 is next" in story) == (never, not never)
