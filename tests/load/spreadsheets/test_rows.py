"""Which row holds the headers, which rows are cards, and what the cards are called."""

import pytest

from printkit.checks.composition import check_composition


@pytest.mark.parametrize(
    "above", ["Heist\n", "Heist,,\n,,\n", "Author:,Ann,\nVersion:,3,\n\n", "Card,Numbers,\n", "# draft\n"]
)
def test_rows_above_the_headers_are_left_out_with_a_note(load, above):
    deck = load(f"{above}Name,Qty,Cost\nA,2,1\nB,3,1\n")
    assert deck.copies == {"A": 2, "B": 3}
    assert "Left out above it" in deck.finding("title-rows").message


def test_a_title_is_found_above_headers_in_any_language(load):
    assert load("タイトル\n\n名前,力\n竜,5\n猫,1\n").rows == [
        {"名前": "竜", "力": "5"},
        {"名前": "猫", "力": "1"},
    ]


@pytest.mark.parametrize(
    "text", ["Foo,Bar,Baz\n\nZap,Effect,1\nPow,Unit,2\n", ",Foo,Bar\n0,Art,x\n1,Pow,y\n"]
)
def test_a_card_that_holds_a_header_word_is_still_a_card(load, text):
    assert len(load(text).cards) == 2


@pytest.mark.parametrize("text", ["Goblin,2\nOrc,3\n", "4;Goblin\n2;Orc\n"])
def test_a_list_without_headers_gets_a_warning(load, text):
    assert load(text).finding("no-header").severity == "warning"


def test_blank_repeated_and_emoji_headers_each_keep_their_column(load):
    deck = load("Name,Job,job,,⚔️,Job 2\nA,a,b,c,d,e\n")
    assert deck.rows == [{"Name": "A", "Job": "a", "job 3": "b", "Column D": "c", "⚔️": "d", "Job 2": "e"}]
    assert "'job 3'" in deck.finding("renamed-column").message


def test_columns_may_have_the_names_of_python_attributes(load):
    [card] = load("id,items,keys,class\na,b,c,d\n").cards
    assert [card.cell(header) for header in ("ID", "Items", "keys", "class")] == ["a", "b", "c", "d"]


def test_headers_that_come_again_are_no_card(load):
    deck = load("Name,Qty\nA,2\nName,Qty\nB,3\n")
    assert deck.copies == {"A": 2, "B": 3}
    assert deck.finding("repeated-header").where == "cards.csv:3"


@pytest.mark.parametrize("total", ["Total,5", "Summe:,5", ",5"])
def test_a_total_that_adds_up_is_no_card(load, total):
    deck = load(f"Name,Qty\nA,2\nB,3\n{total}\n")
    assert deck.copies == {"A": 2, "B": 3}
    assert deck.finding("totals-row").severity == "note"


def test_a_total_that_does_not_add_up_is_a_card_with_a_warning(load):
    deck = load("Name,Qty\nA,2\nB,3\nTotal,4\n")
    assert deck.copies["Total"] == 4
    assert deck.finding("totals-row").severity == "warning"


@pytest.mark.parametrize("leftover", ["7,,,", ",,FALSE,", ",,,Average cost", "# more to come,,,"])
def test_what_gathers_below_a_list_gets_a_warning(load, leftover):
    deck = load(f"No,Name,Done,\n1,A,TRUE,\n2,B,FALSE,\n{leftover}\n")
    assert deck.finding("doubtful-row").where == "cards.csv:4"


@pytest.mark.parametrize("text", ["Value,Points\n1,5\n2,3\nJoker,0\n", "Value,Qty\nJoker,2\n1,4\n2,4\n"])
def test_number_cards_are_no_leftovers(load, text):
    assert not load(text).problems


def test_ids_are_distinct_and_safe_as_file_names(load):
    cards = load("name,text\nGoblin,a\nGoblin,b\n../a:b,c\n🔥,d\n").cards
    assert [card.id for card in cards] == ["goblin", "goblin-2", "a-b", "card"]


def test_sorting_a_list_changes_no_id(load):
    def ids(rows):
        return {card.cell("text"): card.id for card in load("name,text\n" + "\n".join(rows)).cards}

    rows = ["Goblin,a", "Goblin,b", "Goblin 2,c"]
    assert ids(rows) == ids(rows[::-1])
    assert len(set(ids(rows).values())) == 3


def test_a_repeated_id_gets_a_warning(load):
    deck = load("id,name\nx,A\nx,B\n")
    assert [card.id for card in deck.cards] == ["x", "x-2"]
    assert deck.finding("duplicate-id").where == "cards.csv:3"


def test_a_pile_of_the_users_own_is_not_the_deck(load):
    deck = load("name,pile\nA,Market\nB,Tokens\nC,market\n")
    assert [card.pile for card in deck.cards] == ["market", "tokens", "market"]
    assert not check_composition(deck.game, deck.game.manifest())
    assert deck.finding("unknown-pile").severity == "note"
