import pytest


@pytest.mark.parametrize("name", ["deck.txt", "deck.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "4 Bolt\n3x Ada, the Guide\n",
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
