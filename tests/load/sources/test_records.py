"""JSON and YAML."""

import json

import pytest
import yaml

CSV = "name,count,text\nÉpée,2,No\n007,3,1.50\n"
CARDS = [{"name": "Épée", "count": 2, "text": "No"}, {"name": "007", "count": 3, "text": "1.50"}]
TYPED = "- name: Épée\n  count: 2\n  text: No\n- name: 007\n  count: 3\n  text: 1.50\n"
WAYS = {
    "list.json": json.dumps(CARDS).replace('"1.50"', "1.50"),
    "wrapped.json": json.dumps({"title": "Mine", "tags": ["a"], "cards": CARDS}, indent=2),
    "windows.json": json.dumps(CARDS, indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode("utf-16"),
    "lines.jsonl": "\n".join(map(json.dumps, CARDS)),
    "by-name.json": json.dumps({c["name"]: {"count": c["count"], "text": c["text"]} for c in CARDS}),
    "grid.json": json.dumps([list(CARDS[0]), *(list(card.values()) for card in CARDS)]),
    "notepad.json.txt": json.dumps(CARDS).encode("utf-8-sig"),
    "typed.yaml": TYPED,
    "notepad.yaml.txt": f"# Mine\ncards:\n{TYPED}",
    "web.yaml": TYPED.replace(" ", "\xa0"),
    "chat.yml": f"```yaml\n{TYPED}```\n",
    "documents.yaml": yaml.dump_all(CARDS, sort_keys=False),
}


@pytest.mark.parametrize("name", WAYS)
def test_it_gives_the_same_deck_as_csv(load, name):
    deck, expected = load(WAYS[name], name), load(CSV)
    assert (deck.rows, deck.copies, deck.problems) == (expected.rows, {"Épée": 2, "007": 3}, [])


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", '{"A": 2, "B": 1}'), ("a.yaml", "A: 2\nB: 1"), ("a.yaml", "cards:\n- 2x A\n- 1 B")],
)
def test_names_and_counts_alone_are_a_deck(load, name, text):
    assert load(text, name).copies == {"A": 2, "B": 1}


def test_a_card_may_be_called_like_a_column(load):
    assert load('{"Title": {"count": 2}, "B": {"count": 1}}', "a.json").copies == {"Title": 2, "B": 1}


def test_nested_and_missing_values_become_cells(load):
    deck = load(
        '[{"name": "A", "tags": ["x", true], "stats": {"hp": 2}, "art": null},\n{"Name": "B"}]', "a.json"
    )
    assert deck.rows[0] == {"name": "A", "tags": "x\ntrue", "stats.hp": "2", "art": ""}
    assert (deck.cards[1].name, deck.cards[1].where) == ("B", "a.json:2")


def test_yaml_shares_cells_and_keeps_an_icon(load):
    deck = load("- &a\n  name: A\n  cost: {coin}\n- <<: *a\n  name: B\n", "a.yaml")
    assert deck.rows == [{"name": "A", "cost": "{coin}"}, {"name": "B", "cost": "{coin}"}]


@pytest.mark.parametrize("cell", ["#ff0000", "Take card #2", "!Boom now"])
def test_text_that_yaml_drops_is_named(load, cell):
    [problem] = load(f"- name: A  # a remark\n  text: {cell}\n", "a.yaml").problems
    assert (problem.code, problem.where) == ("text-left-out", "a.yaml:2")


def test_several_lists_are_chosen_like_sheets(load):
    text = "spells:\n- name: A\n  cost: 1\nunits:\n- name: B\n"
    assert "'units'" in load(text, "a.yaml").finding("other-sheets").message
    assert list(load(text, "a.yaml", sheet=["spells", "units"]).copies) == ["A", "B"]


def test_an_escape_that_is_no_text_is_named(load):
    assert load(r'[{"name": "A\ud83d\u0000"}]', "a.json").finding("garbled-text").severity == "warning"


ALIASES = "- a0: &a0 [x, x]\n" + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "code", "where"),
    [
        ('[\n{"name": "A"}\n{"name": "B"}]', "list-syntax", "a.json:3"),
        ('[\n{"name": "A", "name": "B"}]', "duplicate-key", "a.json:2"),
        ("[]", "empty-list", "a.json"),
        ("3", "unreadable-file", "a.json"),
        pytest.param("[" * 5000, "over-limit", "a.json", id="deep"),
        ("- name: A\n  text: Tap: draw\n", "list-syntax", "a.yaml:2"),
        ('- name: A\n- name: "B\n- name: C\n', "list-syntax", "a.yaml:2"),
        ("- name: A\n  name: B\n", "duplicate-key", "a.yaml:1"),
        ("", "empty-list", "a.yaml"),
        ("&a [*a]", "over-limit", "a.yaml"),
        pytest.param(ALIASES, "over-limit", "a.yaml", id="aliases"),
    ],
)
def test_a_fault_is_refused_at_its_line(refusal, text, code, where):
    found = refusal(text, where.partition(":")[0])
    assert (found.code, found.where) == (code, where)
