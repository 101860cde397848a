import json

import pytest

from printkit.balance.report.html import check_destination
from printkit.core.findings import InputError


def test_json_has_the_fixed_keys_and_is_the_same_on_any_number_of_cores(cli, variant):
    file = variant("cloudfin", "[settings]\nbadges_to_end = 1")
    call = ("simulate", file, "--players", 3, "--games", 110, "--json", "--compare", "--sweep", "reef=3")
    alone, together = cli(*call, "--jobs", 1), cli(*call, "--jobs", 3)
    assert (alone.returncode, alone.stderr) == (0, "")
    assert alone.stdout == together.stdout
    result = json.loads(alone.stdout)
    assert (result["games"], result["unfinished"]) == (110, 0)
    assert result["decisions"] > result["median_turns"] * 110
    assert sum(result["win_share"]) == pytest.approx(1)
    assert (
        result["intervals"]["shared_wins"][0] < result["shared_wins"] < result["intervals"]["shared_wins"][1]
    )
    assert result["comparison"]["base"]["name"] == "Cloudfin Club"
    assert result["sweep"]["rows"][0]["value"] == 3


def test_the_seed_chooses_the_games(run, high_card):
    file = high_card()
    assert run(file, seed=1) == run(file, seed=1)
    assert run(file, seed=1).simulation.win_share != run(file, seed=2).simulation.win_share


def test_own_rules_need_trust_and_cannot_spoil_the_json(cli, high_card, tmp_path):
    file = high_card("def show(self, card): print('hello'); super().show(card)")
    refused = cli("simulate", file)
    assert refused.returncode == 2
    assert "--trust" in refused.stderr
    done = cli("simulate", file, "--trust", "--games", 1, "--json", "--report", "new/one.html")
    assert json.loads(done.stdout)["intervals"]["median_turns"] == [None, None]
    assert "hello" in done.stderr
    assert "High Card" in (tmp_path / "new/one.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("changes", "options", "status", "code"),
    [
        ("", "--players 2", 2, "player-count"),
        ("", "--report mine.toml", 2, "bad-report"),
        ("", "--sweep reef=1 --sweep kelp=1", 2, "bad-sweep"),
        ("[settings]\nhand_limt = 5", "", 2, "unknown-setting"),
        ("[settings]\nstarting_hand = 12", "--players 6", 1, "too-few-cards"),
    ],
)
def test_mistakes_get_a_message_and_the_right_status(cli, variant, changes, options, status, code):
    done = cli("simulate", variant("cloudfin", changes), "--json", *options.split())
    [finding] = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["code"]) == (status, code)
    assert finding["message"] in done.stderr
    assert not changes or finding["where"] == "mine.toml:3"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"games": 0}, "Make it 1 or more"),
        ({"bot": "kean"}, "Did you mean 'keen'"),
        ({"compare": True}, "extends no other game"),
    ],
)
def test_an_unusable_call_says_what_would_do(run, options, said):
    with pytest.raises(InputError, match=said):
        run("fishin", **options)


def test_a_bare_card_list_cannot_be_played(run, write):
    with pytest.raises(InputError, match="has no rules"):
        run(write("cards.csv", "name\nAce\n"))


def test_a_report_that_cannot_be_written_is_refused_before_any_game(write):
    with pytest.raises(InputError, match="cannot be written"):
        check_destination(write("a-file", "") / "page.html")


def test_a_report_replaces_an_earlier_report_and_no_other_file(cli, write):
    template = write("card.html", "{{ card.name }}")
    statuses = [
        cli("simulate", "cloudfin", "--games", 2, "--jobs", 1, "--report", name).returncode
        for name in ("balance.html", "balance.html", "card.html")
    ]
    assert (statuses, template.read_text()) == ([0, 0, 2], "{{ card.name }}")
