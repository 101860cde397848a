"""printkit pull, against a server of the test's own."""

import os
from pathlib import Path

import pytest

from printkit.core.findings import InputError
from printkit.load import load_game
from printkit.load.pull import pull
from printkit.load.sources import download

OLD, NEW = b"name,qty\nBolt,1\n", "name,qty\r\nÉpée,2\r\nHeal,3".encode()


@pytest.fixture
def game(source, write):
    source.body = NEW

    def write_game(keys='cards = "cards.csv"', path="/cards.csv"):
        return write("game.toml", f'{keys}\nsource = "{source.address}{path}"\n')

    return write_game


def test_the_command_fetches_the_list_and_no_other_does(game, source, cli):
    game()
    assert "printkit pull" in cli("manifest", ".").stderr
    assert not source.asked
    assert cli("pull", ".").stderr == "Saved 2 rows as cards.csv.\n"
    assert load_game(".").manifest().quantities() == {"epee": 2, "heal": 3}


def test_the_replaced_list_is_kept(game, write):
    write("cards.csv", OLD)
    assert [pull(game()).changed, pull(game()).changed] == [True, False]
    assert (Path("cards.csv").read_bytes(), Path("cards.before-pull.csv").read_bytes()) == (NEW, OLD)


@pytest.mark.parametrize(
    ("name", "path", "asked"),
    [
        (
            "a.csv",
            "/spreadsheets/d/1x-_/edit?usp=sharing#gid=7",
            "/spreadsheets/d/1x-_/export?format=csv&gid=7",
        ),
        ("a.xlsx", "/spreadsheets/u/0/d/1x/edit?gid=7", "/spreadsheets/d/1x/export?format=xlsx"),
        ("a.csv", "/a/reef.org/spreadsheets/d/1x/edit/#gid=7", "/spreadsheets/d/1x/export?format=csv&gid=7"),
        (
            "a.csv",
            "/spreadsheets/d/1x/edit#gid=7&range=A1:C9",
            "/spreadsheets/d/1x/export?format=csv&gid=7&range=A1:C9",
        ),
        ("a.csv", "/spreadsheets/d/1x/edit#gid=7&range=B4", "/spreadsheets/d/1x/export?format=csv&gid=7"),
        (
            "a.xlsx",
            "/spreadsheets/d/e/2P/pub?gid=7&single=true",
            "/spreadsheets/d/e/2P/pub?output=xlsx&gid=7&single=true",
        ),
        ("a.csv", "/file/d/1x/view?usp=sharing", "/spreadsheets/d/1x/export?format=csv"),
        ("a.csv", "/open?id=1x", "/spreadsheets/d/1x/export?format=csv"),
        ("a.csv", "/spreadsheets/d/e/2P/pubhtml", "/spreadsheets/d/e/2P/pub?output=csv"),
        ("lists/a.csv", "/my cartes é.csv?v=1", "/my%20cartes%20%C3%A9.csv?v=1"),
    ],
)
def test_an_address_from_the_browser_asks_for_the_cells(game, source, xlsx, name, path, asked):
    source.body = xlsx([["name", "qty"], ["Heal", 3]]) if name.endswith(".xlsx") else NEW
    pull(game(f'extends = "cloudfin"\nmore_cards = "{name}"', path))
    assert (source.asked, Path(name).read_bytes()) == ([asked], source.body)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ({"body": b"<!DOCTYPE html><title>Sign in</title>"}, "not shared"),
        ({"status": 401}, "not shared"),
        ({"status": 404}, "error 404"),
        ({"status": 503}, "later"),
        ({"status": 302, "headers": {"Location": "/again"}}, "error 302"),
        ({"headers": {"Content-Length": 99}}, "broke off"),
        ({"body": b"name,qty\nLoading...,1\n"}, "Loading"),
        ({"body": b"name,qty,text\nBolt,1,#REF!\n"}, "#REF!"),
        ({"body": b""}, "empty"),
        ({"body": b"name,qty\n"}, "no cards"),
        ({"body": b"name,qty\nA,two\n"}, "not a quantity"),
        ({"body": b"Service down\nTry later\n"}, "no card list"),
        ({"body": b"Wrong tab\nDown\n"}, "none of the columns"),
        ({"body": b"name,score,round\nAda,3,1\n"}, "none of the cards"),
        ({"body": b'{"error": "quota"}'}, "no card list"),
        ({"body": b"name,qty\n" + b"A,1\n" * 30}, "over the limit"),
    ],
)
def test_a_bad_reply_replaces_nothing(game, source, write, monkeypatch, reply, words):
    monkeypatch.setattr(download, "MOST_LIST_BYTES", 100)
    write("cards.csv", OLD)
    vars(source).update(reply)
    with pytest.raises(InputError, match=words):
        pull(game())
    assert (sorted(os.listdir()), Path("cards.csv").read_bytes()) == (["cards.csv", "game.toml"], OLD)


@pytest.mark.parametrize("name", ["cards.csv", "cards.json", "cards.txt"])
@pytest.mark.parametrize("old", [OLD, None])
@pytest.mark.parametrize(
    "body",
    [
        b'{"error":{"code":429}}',
        b'{"errors": [{"name": "Busy"}]}',
        b"Too many requests.",
        b"429 Too Many Requests",
    ],
)
def test_a_message_is_never_saved_as_the_list(game, source, write, name, old, body):
    if old:
        write(name, old)
    source.body = body
    with pytest.raises(InputError):
        pull(game(f'cards = "{name}"'))
    assert [path.read_bytes() for path in Path().glob("cards*")] == ([old] if old else [])


def test_a_column_that_the_source_lacks_is_named(game, write):
    write("cards.csv", "name,qty,name (fr)\nHeal,1,Soin\n")
    assert ["'name (fr)'" in finding.message for finding in pull(game()).findings] == [True]


def test_no_version_is_lost_however_often_it_is_pulled(game, source, write):
    versions = [OLD, *(b"name,qty\nBolt,%d\n" % n for n in range(2, 6))]
    write("cards.csv", OLD)
    for source.body in versions[1:]:
        pull(game())
    assert sorted(path.read_bytes() for path in Path("earlier-versions").iterdir()) == versions[:-1]


def test_a_file_on_drive_that_is_no_sheet_is_downloaded(game, source):
    source.status = 404
    with pytest.raises(InputError, match="404"):
        pull(game(path="/file/d/1x/view"))
    assert source.asked[1:] == ["/uc?export=download&id=1x"]


def test_a_server_that_never_answers_is_given_up(game, source, monkeypatch):
    monkeypatch.setattr(download, "LONGEST_WAIT_SECONDS", 0.05)
    source.ready.clear()
    with pytest.raises(InputError, match="did not arrive"):
        pull(game())


@pytest.mark.parametrize(("name", "words"), [("../a.csv", "outside"), ("rules.py", "the one file")])
def test_only_a_card_list_in_the_folder_is_written(game, source, name, words):
    with pytest.raises(InputError, match=words):
        pull(game(f'cards = "{name}"'))
    assert not source.asked


@pytest.mark.parametrize(
    ("line", "words"), [("", "nothing to pull"), ('source = "a.csv"', "not a web address")]
)
def test_a_source_is_a_web_address(write, line, words):
    with pytest.raises(InputError, match=words):
        pull(write("game.toml", f'cards = "cards.csv"\n{line}'))


@pytest.mark.parametrize("named", ["csv", "tsv", "json", "yaml", "xlsx", "xls", "ods"])
@pytest.mark.parametrize("sent", ["csv", "tsv", "json", "yaml", "xlsx", "xls", "ods"])
def test_a_list_is_saved_only_under_its_own_format_s_name(game, source, write, data, sent, named):
    texts = {
        "csv": NEW,
        "tsv": NEW.replace(b",", b"\t"),
        "json": b'[{"name": "Heal", "qty": 3}]',
        "yaml": b"- name: Heal\n  qty: 3\n",
    }
    source.body = texts.get(sent) or (data / f"heist.{sent}").read_bytes()
    path, file = write(f"cards.{named}", b""), game(f'cards = "cards.{named}"')
    if sent == named or (sent, named) == ("json", "yaml"):
        assert pull(file).path.read_bytes() == source.body
        return
    with pytest.raises(InputError, match=r"[Nn]ame the list cards\.") as refusal:
        pull(file)
    assert named in ("json", "yaml") or f"list cards.{sent} " in str(refusal.value)
    assert (sorted(os.listdir()), path.read_bytes()) == ([path.name, "game.toml"], b"")
