"""Variants of the built-in games: the sound ones pass, and each kind of fault is named."""

import json
import re
import shutil

import pytest

from printkit.checks.examples.play import work_examples
from printkit.checks.records import RecordPlayer
from printkit.checks.rules import check_rules
from printkit.core.findings import InputError
from printkit.core.paths import GAMES
from printkit.load import load_game, vary
from printkit.runtime.workers import Workers
from tests.engine.own_rules import plant


def each_habitat(total):
    return ", ".join(f"{habitat} = {total}" for habitat in ("reef", "kelp", "lagoon", "sandbar", "deep"))


def each_fish(total):
    return ", ".join(
        f"{colour}-{number} = {total}" for colour in ("blue", "orange") for number in range(1, 6)
    )


REASONABLE = [
    ("cloudfin", "", ""),
    ("cloudfin", "", each_habitat(6)),
    ("cloudfin", "", each_habitat(14)),
    ("cloudfin", "", "reef = 0"),
    ("cloudfin", "", "reef = 12, wild = 3"),
    ("cloudfin", "hand_limit = 4", ""),
    ("cloudfin", "hand_limit = 12", ""),
    ("cloudfin", "badges_to_end = 5", ""),
    ("cloudfin", "set_size = 2", ""),
    ("cloudfin", "set_size = 4", ""),
    ("cloudfin", "cast_draw = 1, market_size = 3, starting_hand = 6", ""),
    ("cloudfin", "cast_draw = 3, spotter_looks = 5", ""),
    ("fishin", "", ""),
    ("fishin", "rounds = 2", ""),
    ("fishin", "hand_limit = 4", ""),
    ("fishin", "hand_limit = 9, pond_size = 3, empty_pond_bonus = 0", ""),
    ("fishin", "", each_fish(6)),
    ("fishin", "", each_fish(12)),
    ("fishin", "", "boot = 3, wild = 0"),
]


@pytest.mark.parametrize(("base", "settings", "quantities"), REASONABLE, ids=lambda text: text[:24])
def test_a_reasonable_variant_raises_no_alarm(variant, check, base, settings, quantities):
    file = variant(base, settings=settings, quantities=quantities)
    assert check(file) == []
    assert {finding.severity for finding in work_examples(load_game(file))[1]} <= {"note"}


def test_a_sixth_habitat_needs_no_code(write, check):
    write("cards.csv", (GAMES / "cloudfin" / "cards.csv").read_text() + "ice,ice,fish,deck,,9,Icefish,,\n")
    assert check(write("game.toml", 'extends = "cloudfin"\ncards = "cards.csv"')) == []


@pytest.mark.parametrize(
    ("base", "settings", "quantities", "severity", "code", "said"),
    [
        (
            "cloudfin",
            "starting_hand = 10",
            "",
            "error",
            "too-few-cards",
            "With 6 players in the core edition",
        ),
        ("cloudfin", "set_size = 11", "", "error", "cannot-score", "no habitat has more than 9"),
        ("cloudfin", "hand_limit = 2", "", "error", "cannot-score", "Raise hand_limit"),
        ("cloudfin", "cast_draw = 0", "", "error", "cannot-end", "a cast draws nothing"),
        ("cloudfin", "", "wave = 0", "warning", "unusable-card", "the deck has no wave"),
        ("cloudfin", "", "wild = 0", "warning", "unusable-card", "the supply has none"),
        ("cloudfin", "", "deep = 1", "warning", "unusable-card", "deep can never be showcased"),
        ("cloudfin", "spotter_looks = 1", "", "warning", "unusable-card", "In the expanded edition"),
        ("cloudfin", "market_size = 0", "", "warning", "unusable-card", "A shower can never"),
        ("fishin", "pond_size = 13", "", "error", "too-few-cards", "With 5 or 6 players"),
        ("fishin", "hand_limit = 0", "", "error", "cannot-score", "Raise hand_limit"),
        ("fishin", "", "snag = 3", "error", "too-few-cards", "With 4 to 6 players"),
        ("fishin", "", "blue-1 = 1, wild = 0", "warning", "unusable-card", "blue-1 can never be matched"),
        ("fishin", "starting_hand = 9", "", "warning", "short-round", "5 cards in the Hole"),
    ],
)
def test_reasoning_names_the_fault_and_its_line(
    variant, check, base, settings, quantities, severity, code, said
):
    found = [
        each
        for each in check(variant(base, settings=settings, quantities=quantities), 0)
        if said in each.message
    ]
    assert [(each.severity, each.code) for each in found] == [(severity, code)]
    assert found[0].where.endswith("mine.toml:3")


def test_an_empty_supply_is_warned_of_once(variant, check):
    file = variant("fishin", quantities="snag = 0")
    assert [each.code for each in (*load_game(file).findings, *check(file, 0))] == ["short-supply"]


def test_every_problem_comes_in_one_run(variant, check):
    codes = {
        each.code
        for each in check(
            variant("cloudfin", settings="starting_hand = 30, hand_limit = 2", quantities="wave = 0")
        )
    }
    assert codes == {"too-few-cards", "cannot-score", "unusable-card"}


def test_a_fish_without_a_whole_number_is_an_error_at_its_row(write, check):
    write("cards.csv", (GAMES / "fishin" / "cards.csv").read_text().replace("blue,2,", "blue,two,"))
    (finding,) = check(write("game.toml", 'extends = "fishin"\ncards = "cards.csv"'))
    assert (finding.code, finding.where.endswith("cards.csv:3")) == ("card-value", True)


@pytest.mark.parametrize(
    ("base", "cards", "code", "said"),
    [
        ("cloudfin", "kind,qty/reef,40/Spoter,4/wild,0", "misspelt-kind", "Did you mean 'spotter'?"),
        ("cloudfin", "kind,qty/lagoon,40/lagon,4/wild,0", "misspelt-kind", "Did you mean 'lagoon'?"),
        ("cloudfin", "name,habitat,qty/Koi,,40/Nemo,reef,9/Wild,,0", "unread-column", "column named kind"),
        ("fishin", "kind,number,qty/blue-1,1,80/wilds,0,9", "misspelt-kind", "Did you mean 'wild'?"),
        ("fishin", "name,color,number,qty/Eel,red,2,40/Cod,Red,2,40", "false-twins", "Eel and Cod"),
        ("fishin", "colour,kind,number,qty//red,eel,2,40/grey,eel,2,40", "false-twins", "red 2 and grey 2"),
    ],
)
def test_a_card_list_that_plays_otherwise_than_it_reads_is_a_warning(write, check, base, cards, code, said):
    write("cards.csv", cards.replace("/", "\n"))
    (finding,) = check(write("game.toml", f'extends = "{base}"\ncards = "cards.csv"'), 0)
    assert (finding.code, finding.where.endswith("cards.csv:3")) == (code, True) and said in finding.message


def test_one_more_number_of_a_colour_is_no_slip(write, check):
    write("cards.csv", "kind,qty\norange-1,30\norange-6,30\norange-10,30\n")
    assert check(write("game.toml", 'extends = "fishin"\ncards = "cards.csv"'), 0) == []


@pytest.mark.parametrize("base", ["cloudfin", "fishin"])
def test_playing_alone_is_a_warning(write, check, base):
    (finding,) = check(write("game.toml", f'extends = "{base}"\nplayers = [1, 2]'), 0)
    assert (finding.code, finding.where.endswith("game.toml:2")) == ("too-few-players", True)


def test_a_game_that_takes_hours_is_a_warning(variant, check):
    (finding,) = check(variant("cloudfin", settings="badges_to_end = 130"))
    assert (finding.severity, finding.code) == ("warning", "long-game")


def test_the_note_says_what_was_played_and_what_could_be_missed(write, check):
    def figures(**options):
        (note,) = check(plant(write), notes=True, **options)
        assert "prove" not in note.message
        pattern = r"played ([\d,]+) games .* at least ([\d,]+) .* 1 game in ([\d,]+) could have been missed"
        return [int(number.replace(",", "")) for number in re.search(pattern, note.message).groups()]

    games, fewest, rate = figures()
    assert games >= 2 * fewest
    assert (1 - 1 / rate) ** fewest < 0.05
    assert figures(deep=True)[0] > 10 * games


def test_the_findings_do_not_depend_on_the_workers(write, check, tmp_path):
    file = plant(write, "def wait(self):\n    1 / (len(self.deck) - 2)\n    super().wait()")
    alone, game = check(file, notes=True), load_game(file, trust=True)
    with Workers(jobs=2) as workers:
        assert check_rules(game, [game.manifest()], evidence=tmp_path / "evidence", workers=workers) == alone


def test_a_deck_without_rules_has_nothing_to_check(write, check):
    assert check(write("cards.csv", "name\nAce\n"), notes=True) == []


def test_untrusted_rules_name_the_flag(write, tmp_path):
    game = load_game(plant(write))
    with pytest.raises(InputError, match="--trust"):
        check_rules(game, [game.manifest()], evidence=tmp_path, workers=Workers(jobs=1))


class TestEvidence:
    @pytest.fixture
    def faulty(self, write):
        return plant(write, "def wait(self):\n    1 / 0")

    def test_our_own_record_is_replaced_but_nobody_elses_file(self, faulty, check):
        ours = check(faulty)[0].record
        assert check(faulty)[0].record == ours
        ours.write_text("my notes")
        assert check(faulty)[0].record != ours
        assert (ours.read_text(), len(list(ours.parent.iterdir()))) == ("my notes", 2)

    def test_a_folder_that_cannot_be_made_costs_only_the_record(self, faulty, check, write):
        write("evidence", "a file in the way")
        (finding,) = check(faulty)
        assert (finding.code, finding.record) == ("rules-raised", None)
        assert "could not be written" in finding.message

    def test_a_record_moves_with_its_game(self, faulty, check, tmp_path):
        record = check(faulty)[0].record.relative_to(tmp_path)
        for folder in ("tiny", "evidence"):
            shutil.move(tmp_path / folder, tmp_path / "elsewhere" / folder)
        assert (
            RecordPlayer(trust=True).replay(tmp_path / "elsewhere" / record).errors[0].code == "rules-raised"
        )

    def test_a_record_holds_changes_that_are_in_no_file(self, faulty, check, tmp_path):
        check(faulty)
        game = vary(load_game(faulty, trust=True), {}, {"gold": 1})
        finding = check_rules(game, [game.manifest()], evidence=tmp_path, workers=Workers(jobs=1))[0]
        assert json.loads(finding.record.read_text())["quantities"] == {"gold": 1}


def test_a_game_without_rules_is_told_that_none_were_checked(cli, write):
    write("cards.csv", "name\nA\nB\nC\n")
    done = cli("check", "cards.csv", "--only", "cards")
    assert (done.returncode, "No rules were checked" in done.stdout) == (0, True)
    assert "Only what bears on the cards was checked" in done.stdout
    findings = json.loads(cli("check", "cards.csv", "--only", "cards", "--json").stdout)["findings"]
    assert ("note", "no-rules") in [(each["severity"], each["code"]) for each in findings]


@pytest.mark.parametrize(("base", "taken_for"), [("fishin", "for a fish"), ("cloudfin", "for a new habitat")])
def test_a_new_card_with_text_is_told_what_the_rules_take_it_for(write, variant, check, base, taken_for):
    write("new.csv", "kind,quantity,text\nnet,4,Catch two fish.\n")
    [finding] = check(variant(base, 'more_cards = "new.csv"\n'))
    assert f"take 'net' {taken_for}" in finding.message and "effect" in finding.message
