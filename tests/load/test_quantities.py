"""The quantity column and its cells."""

import pytest


@pytest.mark.parametrize(
    ("cell", "copies"),
    [("2.0", 2), (" 2 ", 2), ("0", 0), ("2,00", 2), ("２", 2), ("2x", 2), ("× 2", 2), ("2.0e+00", 2)],
)
def test_a_whole_number_in_any_spelling_is_a_quantity(load, cell, copies):
    deck = load(f"name;qty\nA;{cell}\n")
    assert deck.copies == {"A": copies}
    assert not deck.problems


def test_a_blank_is_one_with_a_warning_that_names_the_rows(load):
    deck = load("name,qty\nA,\nB,2\nC,\n")
    assert deck.copies == {"A": 1, "B": 2, "C": 1}
    [warning] = deck.problems
    assert (warning.severity, warning.code) == ("warning", "blank-quantity")
    assert "rows 2 and 4" in warning.message


def test_every_bad_quantity_is_an_error_that_names_row_and_column(load):
    cells = ["two", "-1", "1.5", "1.000", "NaN", "2-3", "1.5e0"]
    problems = load("name,Copies\n" + "".join(f"A,{cell}\n" for cell in cells)).problems
    problems = [each for each in problems if each.code != "error-cell"]
    for row, (cell, problem) in enumerate(zip(cells, problems, strict=True), 2):
        assert (problem.severity, problem.where) == ("error", f"cards.csv:{row}")
        assert f"Row {row}, column 'Copies': '{cell}'" in problem.message


def test_a_column_of_something_else_says_how_to_do_without_it(load):
    text = "name,amount\n" + "Cheque,$5\n" * 300
    problems = load(text).problems
    assert len(problems) == 21
    assert all('--quantity ""' in problem.message for problem in problems)
    assert load(text, quantity="").game.manifest().total() == 300


@pytest.mark.parametrize(
    "header",
    [
        *("qty", "QTY.", "Count", "copies", "Quantity", "amount", "@count", "card-count", "# of cards"),
        *("Quantité", "quantite", "Anzahl", "Cantidad", "Quantità", "Aantal", "Ilość", "ilosc", "Nombre"),
        *("枚数", "כמות", "العدد", "จำนวน", "数量", "수량", "Số lượng"),
    ],
)
def test_a_quantity_column_is_known_by_its_whole_header(load, header):
    deck = load(f"name,{header}\nA,2\nB,3\n")
    assert deck.copies == {"A": 2, "B": 3}
    notes = [finding.message for finding in deck.game.findings]
    assert [f"'{header}'" in note for note in notes] == ([True] if header in ("amount", "Nombre") else [])


def test_a_list_with_no_numbers_needs_no_word_on_quantities(load):
    assert load("name,text\nA,x\n").game.findings == ()


@pytest.mark.parametrize(
    ("header", "suggested"),
    [
        *((header, True) for header in ("Coin count", "Amount ($)", "Ilość w talii", "Duplication", "#")),
        *((header, False) for header in ("id", "Country", "Discount", "⚔️")),
    ],
)
def test_any_other_header_is_at_most_suggested(load, header, suggested):
    deck = load(f"{header},name\n174430,A\n161936,B\n")
    assert deck.copies == {"A": 1, "B": 1}
    note = deck.finding("quantity-column").message
    assert "no quantity column" in note
    assert (f'--quantity "{header}"' in note) == suggested


def test_row_numbers_are_not_suggested(load):
    assert "Is it" not in load("#,name\n1,A\n2,B\n").finding("quantity-column").message


def test_spanish_names_are_no_french_counts(load):
    assert load("Nombre,Cantidad\nMago,2\n").copies == {"Mago": 2}


def test_a_named_column_wins(load):
    deck = load("name,qty,Ilość w talii\nA,9,2\n", quantity="ilosc W talii")
    assert deck.copies == {"A": 2}
    assert not deck.problems


def test_a_misnamed_column_gets_the_nearest(load):
    assert "Did you mean 'Deck A'?" in load("name,Deck A\nA,2\n", quantity="Dek A").problems[0].message


@pytest.mark.parametrize(
    ("headers", "cells", "severities"),
    [
        ("qty,copies", "2,3", ["error"]),
        ("qty,qty", "2,3", ["error"]),
        ("qty,Count", "2,3", ["error"]),
        ("amount,qty", "50,2", ["warning"]),
        ("amount,qty", "$50,2", []),
        ("qty,copies", "2,2", []),
        ("qty,qty 4", "2,3", []),
    ],
)
def test_rival_columns_are_reported_when_they_differ(load, headers, cells, severities):
    deck = load(f"name,{headers}\nA,{cells}\n")
    assert deck.copies == {"A": 2}
    assert [(p.code, p.severity) for p in deck.problems] == [("ambiguous-quantity", s) for s in severities]


@pytest.mark.parametrize(
    "cards", ['{"name": "A", "Count": 2, "qty": 3}', '{"name": "A", "amount": 2}, {"name": "B", "qty": 3}']
)
def test_two_quantities_in_json_are_an_error(load, cards):
    assert load(f"[{cards}]", "cards.json").finding("ambiguous-quantity").severity == "error"


def test_a_count_in_a_name_is_named(load):
    assert "'Axe x3'" in load("name,text\nAxe x3,Chop.\n").problems[0].message
