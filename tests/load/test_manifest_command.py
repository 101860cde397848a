"""printkit manifest."""

import json
import re


def test_json_has_the_fixed_shape_and_notes_go_to_standard_error(cli, write):
    write("cards.csv", "My cards\nName,In deck\n Élan ,2\n")
    done = cli("manifest", "cards.csv", "--quantity", "in deck", "--json")
    card = {"id": "elan", "kind": "elan", "pile": "deck", "quantity": 2}
    assert json.loads(done.stdout) == {
        "format": 1,
        "name": "cards",
        "edition": "core",
        "settings": {},
        "cards": [card | {"fields": {"Name": "Élan", "In deck": "2"}}],
    }
    assert "'My cards'" in done.stderr


def test_the_table_gives_rows_totals_and_settings_without_loading_the_heavy_libraries(cli):
    done = cli("manifest", "cloudfin", "--edition", "expanded", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert re.search(r"^ +4  Spotter +spotter +deck", done.stdout, re.MULTILINE)
    assert "Deck: 68 cards" in done.stdout
    assert "hand_limit = 7" in done.stdout
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "tomllib" in imported
    assert imported.isdisjoint({"weasyprint", "pikepdf", "PIL", "jinja2", "rich", "xlrd"})


def test_a_cell_cannot_drive_the_terminal(cli, write):
    write("cards.csv", "name\n\x1b]0;title\x07Goblin\n")
    output = cli("manifest", "cards.csv").stdout
    assert "Goblin" in output
    assert "\x1b" not in output


def test_an_unusable_list_exits_2_with_every_error(cli, write):
    write("cards.csv", "name,qty\nA,two\nB,-1\n")
    done = cli("manifest", "cards.csv", "--json")
    errors = [f["where"] for f in json.loads(done.stdout)["findings"] if f["severity"] == "error"]
    assert (done.returncode, errors) == (2, ["cards.csv:2", "cards.csv:3"])
