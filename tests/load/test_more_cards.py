"""more_cards adds rows to the base's, and changes cells of its cards."""

import pytest

from printkit.checks.composition import check_composition
from printkit.load import load_game


@pytest.fixture
def more(load_variant, write):
    def load_more(rows, text="", base="cloudfin"):
        write("new.csv", rows)
        return load_variant(f'more_cards = "new.csv"\n{text}', base)

    return load_more


def by_id(loaded, edition=None):
    return {card.id: card for card in loaded.game.manifest(edition).cards}


@pytest.mark.parametrize("base", ["cloudfin", "fishin"])
def test_an_action_card_joins_every_edition_and_breaks_no_rule(more, base):
    mine = more("Title,Qty,Effect\nBig Net,2,Draw 3 cards.\n", base=base)
    assert not mine.problems
    for edition, before in load_game(base).editions.items():
        *old, net = mine.game.manifest(edition).cards
        assert [c.fields for c in old] == [{**c.fields, "Effect": ""} for c in before.cards]
        assert (net.id, net.kind, net.pile, net.quantity, net.name) == (
            "big-net",
            "big-net",
            "deck",
            2,
            "Big Net",
        )
        assert (net.cell("effect"), net.cell("quantity"), net.where) == ("Draw 3 cards.", "2", "new.csv:2")
        assert not check_composition(mine.game, mine.game.manifest(edition))
    # Only the count of the whole deck is dropped.
    assert mine.game.expectations == tuple(rule for rule in mine.game.base.expectations if rule.where)


def test_a_row_with_a_bases_id_changes_only_its_filled_cells(more):
    mine = more("id,name,quantity,art,flavour\nREEF-1,Bob,,,\nreef-2,,5,,(none)\n")
    first, second = mine.cards[:2]
    base = load_game("cloudfin").manifest().cards
    assert first.fields == {**base[0].fields, "name": "Bob"}
    assert second.fields == {**base[1].fields, "quantity": "5", "flavour": ""}
    assert (first.name, first.quantity, second.quantity, len(mine.cards)) == ("Bob", 3, 5, len(base))
    assert not mine.game.findings


def test_renaming_a_card_keeps_the_bases_rules_and_quantities(more, write):
    write("base.toml", 'extends = "cloudfin"\n[quantities.expanded]\nshell = 9')
    mine = more("id,name\nshell,Conch\n", base="base.toml")
    assert [by_id(mine, edition)["shell"].quantity for edition in ("core", "expanded")] == [5, 9]
    assert mine.game.expectations == mine.game.base.expectations


def test_a_new_row_of_a_known_kind_is_like_its_kind_and_shares_its_total(more):
    mine = more("kind,name\nReef,Tang\nspotter,Lookout\n", "[quantities]\nreef = 8")
    tang = by_id(mine)["tang"]
    assert (tang.kind, tang.cell("type"), tang.cell("art"), tang.quantity) == ("reef", "fish", "", 2)
    assert "lookout" in by_id(mine, "expanded").keys() - by_id(mine)


def test_an_edition_cell_places_a_new_card_and_moves_an_old_one(more):
    mine = more("id,edition\nspotter,core\nshell,expanded\nnet,Expanded\n")
    assert by_id(mine, "expanded").keys() - by_id(mine) == {"shower", "shell", "net"}
    assert (by_id(mine)["spotter"].edition, by_id(mine, "expanded")["net"].name) == ("core", "Net")


def test_an_id_made_from_a_name_never_changes_another_card(more):
    mine = more("name,kind\nReef,rock\nReef,stone\nWild,joker\n")
    assert [card.id for card in mine.cards[-3:]] == ["reef", "reef-4", "wild-2"]
    assert (by_id(mine)["reef-2"].name, by_id(mine)["wild"].kind) == ("Butterflyfish", "wild")


@pytest.mark.parametrize(
    ("rows", "code", "where"),
    [
        ("name,qty\nClownfish,2\n", "same-card-name", "new.csv:2"),
        ("id,qty\nshell,2\nshell,3\n", "duplicate-id", "new.csv:3"),
        ("id,qty\nshell,\nnet,\n", "blank-quantity", "new.csv:3"),
        ("id,edition\nnet,expandd\n", "unknown-edition", "new.csv:2"),
        ("id,qty\n", "empty-list", "new.csv:1"),
    ],
)
def test_a_doubtful_row_is_named(more, rows, code, where):
    assert [(problem.code, problem.where) for problem in more(rows).problems] == [(code, where)]


def test_a_supply_still_follows_the_settings_and_says_so(more):
    mine = more("id,quantity\nbadge,30\n")
    assert (mine.totals()["badge"], mine.finding("supply-follows-settings").where) == (18, "new.csv:2")


def test_a_game_of_ones_own_may_have_several_lists(load, write):
    write("a.csv", "name\nA\n")
    write("b.csv", "name,qty\nB,2\n")
    write("c.csv", "name,copies,text\nB,4,Hi\n")
    mine = load('cards = "a.csv"\nmore_cards = ["b.csv", "c.csv"]', "game.toml")
    assert mine.rows == [{"name": "A", "qty": "1", "text": ""}, {"name": "B", "qty": "4", "text": "Hi"}]


def test_sheet_chooses_among_the_sheets_of_more_cards(load_variant, write, xlsx):
    write("new.xlsx", xlsx({"Old": [["name"], ["A"]], "New": [["name"], ["B"]]}))
    mine = load_variant('more_cards = "new.xlsx"\nsheet = "New"')
    assert (mine.cards[-1].name, mine.problems) == ("B", [])


def test_more_cards_use_the_quantity_column_that_the_game_names(load, write):
    write("cards.csv", "name,In deck\nBolt,2\n")
    write("more.csv", "name,In deck\nOrc,4\n")
    write("base.toml", 'cards = "cards.csv"\nquantity = "In deck"\n')
    assert load('extends = "base.toml"\nmore_cards = "more.csv"', "game.toml").copies == {"Bolt": 2, "Orc": 4}
