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


def test_several_lists_are_all_read_unless_some_are_chosen(load):
    text = "spells:\n- name: A\n  cost: 1\nunits:\n- name: B\n"
    assert [(row["name"], row["group"]) for row in load(text, "a.yaml").rows] == [
        ("A", "spells"),
        ("B", "units"),
    ]
    assert list(load(text, "a.yaml", sheet=["units"]).copies) == ["B"]


def test_a_list_beside_the_cards_is_named(load):
    deck = load('{"players": [{"seat": 1}], "cards": [{"name": "A"}]}', "a.json")
    assert (deck.copies, "'players'" in deck.finding("other-sheets").message) == ({"A": 1}, True)


@pytest.mark.parametrize(
    "text",
    [
        '{"deck": {"Bolt": 4}, "sideboard": {"Gob": 2}}',
        '{"name": "Burn", "main": ["4 Bolt"], "side": ["2 Gob"]}',
        '{"mainboard": {"Bolt": {"quantity": 4}}, "sideboard": [{"name": "Gob", "quantity": 2}]}',
    ],
)
def test_a_sideboard_is_a_pile(load, text):
    cards = load(text, "a.json").cards
    assert [(c.name, c.quantity, c.pile) for c in cards] == [("Bolt", 4, "deck"), ("Gob", 2, "sideboard")]


SUITS = "Hearts:\n  2: Sing.\n  K: Rule.\nClubs:\n  A: Dig.\n"


@pytest.mark.parametrize(
    "text",
    [
        SUITS,
        "title: Mine\norder: [Hearts, Clubs]\nsuits:\n  " + SUITS.replace("\n", "\n  "),
        "Hearts: {2: {text: Sing.}, K: {text: Rule.}}\nClubs: {A: {text: Dig.}}",
        "- suit: Hearts\n  cards: [{rank: 2, text: Sing.}, {rank: K, text: Rule.}]\n"
        "- suit: Clubs\n  ranks: {A: Dig.}",
    ],
)
def test_cards_nested_by_suit_and_rank_are_all_read(load, text):
    assert [(row["suit"], row["rank"], row["text"]) for row in load(text, "a.yaml").rows] == [
        ("Hearts", "2", "Sing."),
        ("Hearts", "K", "Rule."),
        ("Clubs", "A", "Dig."),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("base: &b\n  cost: 1\nImp:\n  <<: *b\n", ["Imp"]),
        ("deck: {Bolt: 1}\ncut: {Imp: {cost: 1}}", ["Bolt"]),
        ("spells: [{name: Bolt}]\ncut: [{name: Imp}]", ["Bolt"]),
        ("{Bolt: 1, version: 3}", ["Bolt"]),
        ("black: [{text: Why}]\nwhite: [Bees]\ntags: [rude]", ["Why", "Bees"]),
        ("Bolt: Deal 3.\nHeal: Gain 2.", ["Bolt", "Heal"]),
        ("black: [Why, Who]\nwhite: [Bees]", ["Why", "Who", "Bees"]),
        ("red: {Bolt: {cost: 1}, Imp: {cost: 2}}\nJoker: {cost: 0}", ["Bolt", "Imp", "Joker"]),
        ("Commander: {cost: 5}\nBolt: {cost: 1}", ["Commander", "Bolt"]),
        ("Wolf: {front: {text: a}, back: {text: b}}\nBat: {en: {text: c}, de: {text: d}}", ["Wolf", "Bat"]),
        ("meta: {name: Mine}\nsets:\n- name: One\n  cards: [{name: A}, {name: B}]", ["A", "B"]),
    ],
)
def test_other_groupings_lose_no_card(load, text, names):
    assert list(load(text, "a.yaml").copies) == names


def test_a_file_that_comes_to_one_card_says_so(load):
    assert load("title: Mine\nblack: [Why, Who]", "a.yaml").finding("one-card").severity == "warning"


def test_slashes_inside_a_text_are_no_comment(load):
    assert load("- name: Fire // Ice\n  text: |\n    a\n    // b\n", "a.yaml").rows[0]["text"] == "a\n// b"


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
        ("// Mine\n- name: A\n  cost: 1\n", "list-syntax", "a.yaml:1"),
        ("- name: A\n  // cheap\n\n  cost: 1\n", "list-syntax", "a.yaml:2"),
        ("- name: A\n    // joined to the name\n", "list-syntax", "a.yaml:2"),
        ("A: {art: }\nB: {art: , text: Heal 2, then draw.}", "list-syntax", "a.yaml:2"),
        ("", "empty-list", "a.yaml"),
        ("&a [*a]", "over-limit", "a.yaml"),
        pytest.param(ALIASES, "over-limit", "a.yaml", id="aliases"),
    ],
)
def test_a_fault_is_refused_at_its_line(refusal, text, code, where):
    found = refusal(text, where.partition(":")[0])
    assert (found.code, found.where) == (code, where)


@pytest.mark.parametrize("sheet", [[], ["cards", "tokens"]])
def test_tokens_lie_beside_the_deck(load, sheet):
    cards = load('{"cards": [{"name": "A"}], "tokens": [{"name": "B"}]}', "a.json", sheet=sheet).cards
    assert [card.pile for card in cards] == ["deck", "tokens"]
