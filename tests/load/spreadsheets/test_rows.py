"""Which row holds the headers, which rows are cards, and what the cards are called."""

from itertools import zip_longest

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


@pytest.mark.parametrize(
    ("headers", "columns"),
    [
        ("name,cost,,yield,\n,wood,stone,wood,food", "name,cost wood,cost stone,yield wood,yield food"),
        (",cost,,yield,\nname,wood,stone,wood,food", "name,cost wood,cost stone,yield wood,yield food"),
        (",cost,yield,,\nname,wood,wood,food,x", "name,cost wood,yield wood,yield food,yield x"),
        (",Stats,,Prize,\nname,attack,life,coins,fame", "name,attack,life,coins,fame"),
        ("My game\nname,wood,wood,a,b", "name,wood,wood 2,a,b"),
    ],
)
def test_headers_in_two_rows_join_where_they_must(load, headers, columns):
    deck = load(f"{headers}\nA,1,2,3,4\nB,5,6,7,8\n")
    assert [list(deck.rows[0]), list(deck.copies)] == [columns.split(","), ["A", "B"]]


def test_an_empty_column_does_not_hide_a_second_row_of_headers(load):
    assert list(load("name,art,cost,\n,,wood,stone\nA,,1,2\n").rows[0]) == [
        "name",
        "art",
        "cost wood",
        "cost stone",
    ]


def test_a_first_card_below_a_blank_header_is_no_header(load):
    assert list(load("name,text,\nA,x,y\nB,x,y\n").copies) == ["A", "B"]


@pytest.mark.parametrize(
    "beside",
    [
        ["", "58%", "42%"],
        ["Statistics", "58%", "42%", "0%"],
        ["Type,Count", "Unit,2", "Spell,1"],
        ["Sort,Copies", "Unit,2", "Spell,1"],
        ["Average cost,2.5"],
        ["Type,Cards", "Unit,3", "Spell,3", "Total,6"],
        ["Curve,Cards", "0,1", "1,1", "2,1", "3,0", "4,0"],
    ],
)
def test_a_table_beside_the_list_is_left_out(load, beside):
    rows = ["name,type,qty", "A,Unit,1", "B,Unit,2", "C,Spell,3", ",,", ",,"]
    deck = load("".join(f"{row},,{extra}\n" for row, extra in zip_longest(rows, beside, fillvalue="")))
    assert (deck.copies, list(deck.rows[0])) == ({"A": 1, "B": 2, "C": 3}, ["name", "type", "qty"])
    assert deck.finding("side-table") and not deck.problems


@pytest.mark.parametrize(
    "rest", [["flavour", "Hi.", "", ""], ["qty", "1", "1", "1", "3"], ["type", "x", "y", "z"]]
)
def test_a_column_past_a_spacer_stays(load, rest):
    rows = ["name,type", "A,Unit", "B,Unit", "C,Spell"]
    deck = load("".join(f"{row or ','},,{extra}\n" for row, extra in zip_longest(rows, rest, fillvalue="")))
    assert (list(deck.copies), list(deck.rows[0].values())[2]) == (["A", "B", "C"], rest[1])


@pytest.mark.parametrize(
    ("header", "private"),
    [
        *(
            (h, True)
            for h in ("notes", "Designer notes", "Designer's Notes", "TODO", "Fee (private)", "Notizen")
        ),
        *(
            (h, True)
            for h in (
                "Notes (Sam)",
                "Honorar (privat)",
                "meta.todo",
                "Artist fee",
                "Artist e-mail",
                "Art cost ($)",
                "Fee (£)",
                "Artist fee (USD)",
                "Fee EUR",
                "Compenso artista",
                "Artist phone",
                "Note to self",
                "Fee (do not print)",
                "備考",
                "메모",
                "Комментарий",
                "playtest_comments",
            )
        ),
        *((h, False) for h in ("Footnote", "Entry fee", "Cost ($)", "Artist", "Banknotes", "flavour")),
    ],
)
def test_a_column_of_notes_is_private(load, header, private):
    [card] = load(f"{header},card\ntoo strong,A\n").cards
    assert (header not in card.printed_cells(), card.cell(header)) == (private, "too strong")


def test_notes_that_are_the_only_words_are_the_cards(load):
    assert load("note,qty\nC sharp,2\n").cards[0].printed_cells()["note"] == "C sharp"


@pytest.mark.parametrize(
    "rows", [[["Who wrote it?", "Nobody"], ["Why?", "Because"]], [["Sing a song"], ["Dance"]]]
)
def test_a_first_row_that_can_be_no_header_is_a_card(load, xlsx, rows):
    assert [list(row.values()) for row in load(xlsx(rows), "a.xlsx").rows] == rows


def test_unknown_words_above_other_words_are_asked_about(load):
    assert "'dog, Hund'" in load("dog,Hund\ncat,Katze\n").problems[0].message


def test_a_comma_in_a_lone_column_is_text(load):
    assert load("Question\nTea, or milk?\nWhy?\n").rows == [
        {"Question": "Tea, or milk?"},
        {"Question": "Why?"},
    ]


@pytest.mark.parametrize(
    ("below", "cards"),
    [
        ("Deck size,5\nSheets needed,1", ""),
        ("Average,2.5\nMax,3", ""),
        ("Type,Count\nSpell,3\nUnit,2", ""),
        ("Max,3\nMoritz,1", "MaxMoritz"),
        ("Max,1\nMin,1", "MaxMin"),
        ("Deck size,5", ""),
    ],
)
def test_statistics_below_the_list_are_left_out(load, below, cards):
    deck = load(f"name,qty\nA,2\nB,3\n,\n{below}\n")
    assert ("".join(deck.copies), deck.problems) == (f"AB{cards}", [])


def test_merged_rows_are_a_heading_or_one_card(load, xlsx):
    def merge(sheet):
        for cells in ("A2:C2", "A3:A4", "B3:B4"):
            sheet.merge_cells(cells)

    rows = [
        ["name", "qty", "text"],
        ["SPELLS"],
        ["Bolt", 3, "Deal 3."],
        [None, None, "Draw."],
        ["Imp", 1, "Hit."],
    ]
    deck = load(xlsx(rows, merge), "a.xlsx")
    assert (deck.copies, deck.rows[0]["text"]) == ({"Bolt": 3, "Imp": 1}, "Deal 3.\nDraw.")


def test_two_lists_side_by_side_are_an_error(load):
    assert load("name,qty,,name,qty\nA,1,,B,1\n").finding("side-table").severity == "error"


def test_a_column_may_say_whether_to_print(load):
    assert load("name,qty,Print?\nA,2枚,TRUE\nB,3,FALSE\n").copies == {"A": 2, "B": 0}


@pytest.mark.parametrize(
    "rows",
    [
        "A,2,x\nB,3,x\nSpells total,5,\nC,1,x\nUnits total,1,\nTotal,6,",
        "A,2,x\nB,3,x\nC,1,x\nTotal,6,cards",
        "A,2,x\nB,3,x\nC,1,x\nTotal,6,$90.00",
        "A,2,x\nB,3,x\nC,1,x\nSumme,6,100 %",
        "A,2,x\nB,3,x\nSubtotal,5,\nC,1,x\nCards in deck,6,",
        "SPELLS,5,\nA,2,x\nB,3,x\nUNITS,1,\nC,1,x",
    ],
)
def test_subtotals_that_add_up_are_no_cards(load, rows):
    deck = load(f"name,qty,text\n{rows}\n")
    assert (deck.copies, deck.problems) == ({"A": 2, "B": 3, "C": 1}, [])


def test_a_card_whose_count_happens_to_be_the_sum_stays(load):
    assert list(load("name,qty\nA,1\nB,1\nMax Power,2\nTotal Recall,3\n").copies)[2:] == [
        "Max Power",
        "Total Recall",
    ]


@pytest.mark.parametrize("second", ["Name,Qty,Cost,Text\nC,3,4,Zap.", "Spell,Text,Cost,Qty\nC,Zap.,4,3"])
def test_a_second_table_is_read_under_its_own_headers(load, second):
    deck = load(f"Name,Qty,Attack,Health\nA,1,5,5\nB,2,6,6\n\n{second}\n")
    assert (deck.copies, deck.problems) == ({"A": 1, "B": 2, "C": 3}, [])
    assert [deck.rows[2][header] for header in ("Attack", "Cost", "Text")] == ["", "4", "Zap."]


def test_a_card_to_a_column_is_an_error(load):
    assert load("Name,Bolt,Imp\nQty,2,1\nText,Zap.,Hit.\n").finding("cards-across").severity == "error"


def test_only_ticked_rows_print_and_the_ticks_do_not(load):
    deck = load("name,Print?\nA,x\nB,\n")
    assert (deck.copies, deck.cards[0].printed_cells()) == ({"A": 1, "B": 0}, {"name": "A"})


def test_a_hidden_quantity_beside_a_newer_one_is_an_error(load, xlsx):
    book = xlsx(
        [["name", "Qty", "New qty"], ["A", 9, 2]], lambda s: setattr(s.column_dimensions["B"], "hidden", True)
    )
    assert load(book, "a.xlsx").finding("ambiguous-quantity").severity == "error"


@pytest.mark.parametrize(
    "below",
    [
        ",,\nCards in deck,,6",
        ",,\nTotal,,6\nTarget,,52\nRemaining,,46",
        ",,\nSpell,,5\nUnit,,1\nTotal,,6",
        "Deck size,,6",
        "All cards,,6",
        "合計,,6",
    ],
)
def test_sums_below_cards_that_have_more_words_are_left_out(load, below):
    deck = load(f"name,type,qty\nA,Spell,2\nB,Spell,3\nC,Unit,1\n{below}\n")
    assert (deck.copies, deck.problems) == ({"A": 2, "B": 3, "C": 1}, [])


@pytest.mark.parametrize("marks", ["✓✗", "☑☐"])
def test_ticks_and_crosses_say_whether_to_print(load, marks):
    assert load(f"name,Print?\nA,{marks[0]}\nB,{marks[1]}\n").copies == {"A": 1, "B": 0}


def test_an_odd_answer_under_print_is_an_error(load):
    assert load("name,Print?\nA,Y\nB,N\nC,no (cut)\n").copies == {"A": 1, "B": 0, "C": 0}
    assert load("Naam;Afdrukken\nA;WAAR\nB;ONWAAR\n").copies == {"A": 1, "B": 0}
    assert load("name,Print?\nA,yes\nB,no\nC,maybe\n").problems[0].where == "cards.csv:4"


def test_a_heading_that_says_not_to_print_is_an_error(load, xlsx):
    assert load("name,qty\nA,1\nCUT (do not print),\nB,1\n").finding("section-rows").severity == "error"
    book = xlsx(
        [["name", "qty"], ["A", 1], ["Cut: do not print"], ["B", 1]], lambda s: s.merge_cells("A3:B3")
    )
    assert [(problem.severity, problem.where) for problem in load(book, "a.xlsx").problems] == [
        ("error", "a.xlsx:3")
    ]


def test_a_total_may_have_a_note_beside_it(load):
    assert load("name,qty,notes\nA,2,\nB,3,\nTotal,5,aim for 54\n").copies == {"A": 2, "B": 3}


@pytest.mark.parametrize(("cell", "code"), [("3-Jan", "date-cell"), ("Zadaj 3 obra?enia.", "garbled-text")])
def test_what_excel_spoils_in_a_csv_file_is_warned_of(load, cell, code):
    assert load(f"name,text\nA,{cell}\nB,Why?Not.\n").finding(code).severity == "warning"


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Do not print", "|x|maybe"), ("Exclude", "|yes - too strong|"), ("Print?", "no|later|maybe")],
)
def test_unclear_answers_never_switch_a_whole_column_off(load, header, cells):
    rows = "".join(f"{name},{cell}\n" for name, cell in zip("ABC", cells.split("|"), strict=True))
    findings = load(f"name,{header}\n{rows}").problems
    assert ("switched-off", "error") in [(each.code, each.severity) for each in findings]


@pytest.mark.parametrize("header", ["Do not print", "Exclude?"])
def test_a_tick_may_leave_a_card_out(load, header):
    assert load(f"name,{header}\nA,x\nB,\nC,no\n").copies == {"A": 0, "B": 1, "C": 1}


@pytest.mark.parametrize(
    "cell",
    [
        "Zap. Private note: owe Ann",
        "Zap. Private notes: owe Ann",
        "Zap. (Internal comments: owe Ann)",
        "Zap. - private note: owe Ann",
        "Zap. [private note: owe Ann]",
        "Zap. [Private: owe Ann]",
        '"Zap.\nNote to self - owe Ann"',
    ],
)
def test_a_private_note_in_a_cell_is_not_the_cards(load, cell):
    assert load(f"name,text,Idée (privée)\nA,{cell},hush\n").cards[0].printed_cells() == {
        "name": "A",
        "text": "Zap.",
    }


def test_a_card_that_may_be_a_total_is_named(load):
    (finding,) = load("name,qty\nSun,2\nMoon,1\nTotal Eclipse,3\nStar,2\n").problems
    assert "'Total Eclipse'" in finding.message


def test_a_row_of_help_under_the_headers_is_no_card(load):
    rows = "Bolt,1,Deal 3.\nWall,2,Block 4.\n"
    deck = load(f"Name,Qty,Text\nThe name of the card,How many to print,What the card does\n{rows}")
    assert deck.copies == {"Bolt": 1, "Wall": 2} and deck.finding("help-row").where == "cards.csv:2"
    assert len(load(f"Name,Cost,Text\nGamble,All your gold,Guess how many I hold.\n{rows}").cards) == 3


def test_a_target_below_the_total_is_no_card(load):
    text = "Name,Qty,Text\nFarm,3,Gain 1.\nMine,2,Dig.\nTOTAL CARDS,5,\n,,\nTarget,54,\nRemaining,49,\n"
    assert load(text).copies == load(text.replace(",,\n", "")).copies == {"Farm": 3, "Mine": 2}


def test_a_card_that_is_not_ready_to_print_is_left_out(load):
    assert load("Name,Base Qty,Ready to print?\nFarm,3,TRUE\nDragon,1,FALSE\n").copies == {
        "Farm": 3,
        "Dragon": 0,
    }


@pytest.mark.parametrize("row", ["Dragon,FALSE", "#Dragon,TRUE", "// Dragon,TRUE"])
def test_a_card_that_may_be_switched_off_is_asked_about(load, row):
    assert load(f"Name,Active\n#1 Fan,TRUE\n{row}\n").finding("cut-card").where == "cards.csv:3"


def test_the_sheet_that_is_marked_current_is_read(load, xlsx):
    sheets = {"v1": [["name", "qty"], ["Old", 1]], "v2 (current)": [["name", "qty"], ["New", 1]]}
    assert load(xlsx(sheets), "a.xlsx").copies == {"New": 1}
    sheets = {"Changelog": [["Date", "Change"], ["May", "Nerfed"]], "Cards": sheets["v2 (current)"]}
    assert load(xlsx(sheets), "b.xlsx").copies == {"New": 1}
