import pytest


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "4 Bolt\n3x Ada, the Guide\n",
        "4 - Bolt // too strong\n3 Ada, the Guide  # maybe cut",
        "Deck\r\n4\tBolt\r\n\r\n 3 × Ada, the Guide ",
        "// Burn, again\nSpells (4)\nBolt x4\nUnits:\nAda, the Guide (x3)\n",
        "# Burn\n- 4 Bolt (M10) 146\n- 3 Ada, the Guide\nTotal: 7",
    ],
)
def test_a_typed_list_is_a_deck(load, text, name):
    deck = load(text, name)
    assert (deck.copies, deck.problems) == ({"Bolt": 4, "Ada, the Guide": 3}, [])


def test_a_sideboard_is_a_pile_of_its_own(load):
    deck = load("4 A\nSB: 1 B\n2 C\n\nSideboard\n2 D\n", "deck.txt")
    assert [card.pile for card in deck.cards] == ["deck", "sideboard", "deck", "sideboard"]


def test_a_line_without_a_count_is_one_card_with_a_warning(load):
    deck = load("4 A\n\nB\n2 C\n", "deck.txt")
    assert (deck.copies["B"], deck.finding("blank-quantity").where) == (1, "deck.txt:3")


@pytest.mark.parametrize("header", ["name", "Prompt", "name,text", "#,text"])
def test_a_table_whose_cells_start_with_numbers_stays_a_table(load, header):
    deck = load(f"{header}\n2 Coins\n5 Coins\n")
    assert [next(iter(row.values())) for row in deck.rows] == ["2 Coins", "5 Coins"]


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("1 Old Inn (prm) 94088", ("Old Inn", "prm", "94088")),
        ("2 Quiet Monk (2X2) 420 *E*", ("Quiet Monk", "2X2", "420")),
        ("1 Brass Fox (plst) ABC-52", ("Brass Fox", "plst", "ABC-52")),
        ("1x Brass Fox (abc) 12★ *F* [Ramp] ^Have,#37d67a^", ("Brass Fox", "abc", "12★")),
        ("1 [AB1:7] Brass Fox", ("Brass Fox", "AB1", "7")),
        ("1 Fox (red)", ("Fox (red)", "", "")),
        ("1 Fox (II) rampant", ("Fox (II) rampant", "", "")),
    ],
)
def test_an_exported_line_gives_name_set_and_number(load, line, cells):
    [card] = load(line, "deck.txt").cards
    assert tuple(map(card.cell, ("name", "set", "number"))) == cells


LINES = ["Sing a song.", "Name three rivers, quickly.", "Swap seats"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [("a.txt", LINES), ("a.txt", LINES[1:]), ("a.txt", LINES[::-1]), ("a.csv", LINES), ("a.txt", LINES[:1])],
)
def test_a_card_to_a_line_needs_no_header(load, name, lines):
    deck = load("\r\n".join(lines), name)
    assert (list(deck.copies), deck.problems) == (lines, [])


@pytest.mark.parametrize(
    "text", ["Prompt\nA\nB", "foo\tbar\nA\tx\nB\ty", "foo, bar\nA, 1\nB, 2", "foo;bar\nA;x\nB;y"]
)
def test_a_table_in_a_text_file_keeps_its_header(load, text):
    assert list(load(text, "a.txt").copies) == ["A", "B"]


def test_a_ydk_file_has_piles_and_copies(load):
    deck = load("#created by me\n#main\n1001\n1001\n1002\n#extra\n2001\n!side\n1001\n", "a.ydk")
    assert [(card.name, card.quantity, card.pile) for card in deck.cards] == [
        ("1001", 2, "deck"),
        ("1002", 1, "deck"),
        ("2001", 1, "extra"),
        ("1001", 1, "sideboard"),
    ]


@pytest.mark.parametrize(
    "text", ["1 Joke\n2 Sing\n3 Dance, twice\n4 Hop", "1. Joke\n2. Sing\n3. Dance, twice\n4. Hop"]
)
def test_numbered_lines_are_one_card_each(load, text):
    assert load(text, "a.txt").copies == {"Joke": 1, "Sing": 1, "Dance, twice": 1, "Hop": 1}


def test_a_bare_number_is_said_to_be_a_count(load):
    assert "20 of 'questions'" in load("20 questions\n7 minutes", "a.txt").finding("quantity-column").message
    assert load("name\n20 questions\n7 minutes", "a.txt").copies == {"20 questions": 1, "7 minutes": 1}


@pytest.mark.parametrize(
    ("text", "piles"),
    [
        ("1x A (abc) 1 [Ramp]\n1x B (abc) 2 [Maybeboard{noDeck}]", ["deck", "maybeboard"]),
        ("About\nName Mine\n\nDeck\n2 A\n1 B", ["deck", "deck"]),
        ("60 A\n\n2 B", ["deck", "sideboard"]),
        ("20 A\n\n2 B", ["deck", "deck"]),
        ("### Mine\n# Class: Mage\n# 2x (1) A\n# 1x (7) B\n#\nAAECAf0E\n", ["deck", "deck"]),
    ],
)
def test_other_programs_exports(load, text, piles):
    assert [(card.name, card.pile) for card in load(text, "a.txt").cards] == list(
        zip("AB", piles, strict=True)
    )


def test_a_title_above_a_blank_line_is_no_card(load):
    assert load("Red Aggro v3\n\n2 Goblin\n3 Mountain\n", "deck.txt").copies == {"Goblin": 2, "Mountain": 3}
