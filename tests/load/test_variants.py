"""What a variant changes, and what it inherits."""

import pytest

from printkit.checks.composition import check_composition
from printkit.load import load_game, vary

HABITATS = "reef,9\nkelp,9\nlagoon,9\nsandbar,9\ndeep,9\n"
MARKS = "shell,5\nfeather,5\nwave,5\n"


def of_kind(manifest, kind):
    return [(card.name, card.quantity) for card in manifest.cards if card.kind == kind]


@pytest.mark.parametrize(
    ("base", "text"),
    [
        ("cloudfin", ""),
        ("cloudfin", "[quantities]\nreef = 12"),
        ("cloudfin", "[quantities]\nreef = 0\nwild = 9"),
        ("cloudfin", "[quantities.expanded]\nspotter = 6"),
        ("cloudfin", "players = [2, 8]\n[settings]\nhand_limit = 5\nbadges_to_end = 5"),
        ("fishin", "[settings]\nrounds = 2\n[quantities]\nblue-1 = 4\nboot = 2"),
    ],
)
def test_a_reasonable_variant_raises_no_alarm(load_variant, base, text):
    game = load_variant(text, base).game
    assert not game.findings
    assert not [f for manifest in game.editions.values() for f in check_composition(game, manifest)]


def test_a_variant_inherits_the_rest(load_variant, tmp_path):
    game, base = load_variant('name = "Big Reef"\n[settings]\nhand_limit = 6').game, load_game("cloudfin")
    assert game.manifest().settings == {**base.manifest().settings, "hand_limit": 6}
    assert (game.slug, game.rules, game.look, game.players) == (
        "big-reef",
        base.rules,
        base.look,
        base.players,
    )
    assert game.folders == (tmp_path, *base.folders)


def test_variants_stack(load_variant, write):
    write("first/game.toml", 'extends = "cloudfin"\n[quantities]\nreef = 12\nkelp = 12')
    totals = load_variant("[quantities]\nkelp = 3", "first").totals()
    assert (totals["reef"], totals["kelp"]) == (12, 3)


def test_a_total_is_spread_over_its_rows_in_every_edition(load_variant):
    for manifest in load_variant("[quantities]\nReef = 11").game.editions.values():
        assert of_kind(manifest, "reef") == [("Clownfish", 4), ("Butterflyfish", 4), ("Lionfish", 3)]
        assert manifest.cards[0].cell("quantity") == "4"


def test_one_editions_total_wins_there(load_variant):
    mine = load_variant("[quantities.expanded]\nreef = 3\n[quantities]\nreef = 12")
    assert (mine.totals("core")["reef"], mine.totals("expanded")["reef"]) == (12, 3)


def test_an_expansions_card_joins_the_core_with_a_note(load_variant):
    mine = load_variant("[quantities]\nspotter = 2")
    assert mine.totals("core")["spotter"] == 2
    assert "[quantities.expanded]" in mine.finding("added-to-edition").message


def test_a_changed_quantity_replaces_only_the_expectations_that_it_touches(load_variant):
    rules = load_variant("[quantities.expanded]\nreef = 12").game.expectations
    assert {rule.count for rule in rules if rule.edition in (None, "core")} == {60, 45, 15, 6}
    assert {rule.count for rule in rules if rule.edition in (None, "expanded")} == {15, 6}


def test_a_variants_own_expectation_still_holds_it(load_variant):
    game = load_variant("[quantities]\nreef = 12\n[[expect]]\ncount = 60").game
    assert [finding.where for finding in check_composition(game, game.manifest())] == ["mine.toml:4"]


def test_supplies_follow_settings_and_players(load_variant):
    totals = load_variant("players = [3, 4]\n[settings]\nbadges_to_end = 5").totals()
    assert (totals["badge"], totals["club"]) == (20, 4)


def test_a_supply_fixed_too_low_gets_a_warning(load_variant):
    mine = load_variant("[quantities]\nbadge = 10")
    assert mine.totals()["badge"] == 10
    assert "may need 18" in mine.finding("short-supply").message


def test_kinds_and_quantities_alone_remake_the_base(load_variant, write):
    write("list.csv", f"Kind,Qty\n{HABITATS}{MARKS}Spotter,4\nshower,4\n")
    mine = load_variant('cards = "list.csv"')
    assert not mine.problems
    for edition, manifest in load_game("cloudfin").editions.items():
        assert [(c.id, c.pile, c.quantity, c.cell("art")) for c in mine.game.manifest(edition).cards] == [
            (c.id, c.pile, c.quantity, c.cell("art")) for c in manifest.cards
        ]
    assert "wild, club and badge" in mine.finding("inherited-pieces").message


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"kind,quantity\n{HABITATS}{MARKS}ice-shelf,9\n", "Ice shelf"),
        (
            "id,kind,type,pile,quantity,name\nreef-1,reef,fish,deck,9,Bob\ncod,ice-shelf,fish,deck,9,Cod\n",
            "Cod",
        ),
    ],
)
def test_an_own_list_may_add_a_habitat(load_variant, write, text, name):
    write("list.csv", text)
    mine = load_variant('cards = "list.csv"')
    [added] = [card for card in mine.cards if card.kind == "ice-shelf"]
    assert (added.cell("name"), added.pile, added.quantity) == (name, "deck", 9)
    assert mine.cards[0].cell("art").endswith("clownfish.svg")
    assert (mine.problems, mine.game.expectations) == ([], ())
    assert "none for ice-shelf" in mine.finding("inherited-columns").message


def test_an_own_row_takes_what_it_lacks_from_its_namesake(load_variant, write):
    write("list.csv", "name,qty\nLionfish,7\n")
    lionfish = load_variant('cards = "list.csv"').cards[0]
    assert (lionfish.kind, lionfish.quantity, lionfish.cell("type")) == ("reef", 7, "fish")


@pytest.mark.parametrize(
    ("column", "cell", "nearest"), [("pile", "suply", "supply"), ("edition", "expandd", "expanded")]
)
def test_a_misspelt_pile_or_edition_is_an_error_at_its_row(load_variant, write, column, cell, nearest):
    write("list.csv", f"kind,quantity,{column}\nreef,9,\nwild,6,{cell}\n")
    [problem] = load_variant('cards = "list.csv"').problems
    assert (problem.severity, problem.where) == ("error", "list.csv:3")
    assert f"Did you mean '{nearest}'?" in problem.message


def test_a_named_column_reaches_the_list_that_a_variant_inherits(load, write):
    write("cards.csv", "name,qty,copies\nA,1,2\nB,1,2\n")
    write("base.toml", 'cards = "cards.csv"\n[quantities]\nb = 7')
    mine = load('extends = "base.toml"', "mine.toml", quantity="copies")
    assert (mine.copies, mine.problems) == ({"A": 2, "B": 7}, [])


def test_vary_does_what_a_variant_file_does(load_variant):
    base = load_game("cloudfin")
    varied = vary(base, {"badges_to_end": 4}, {"reef": 12})
    written = load_variant("[settings]\nbadges_to_end = 4\n[quantities]\nreef = 12").game
    assert varied.manifest().cards == written.manifest().cards
    assert (varied.expectations, varied.base) == (written.expectations, base)


def test_vary_judges_ranges_only_when_asked():
    base = load_game("cloudfin")
    [finding] = vary(base, {"spotter_looks": 9}, {}, "record.json").findings
    assert (finding.code, finding.where) == ("out-of-range", "record.json")
    assert vary(base, {"spotter_looks": 9}, {}, judge=False).manifest().settings["spotter_looks"] == 9


def test_a_line_below_the_wrong_heading_is_told_the_right_one(write):
    game = write("game.toml", 'extends = "cloudfin"\n[settings]\nreef = 3\n[quantities]\nset_size = 4\n')
    first, second = (finding.message for finding in load_game(game).findings)
    assert "below [quantities]" in first and "below [settings]" in second


def test_a_blank_cell_keeps_what_the_base_has(load_variant, write):
    write("list.csv", "kind,quantity,name,art\nreef,9,,\nshell,5,,(none)\nkelp,2,Otter,\nice,9,Cod,cod.svg\n")
    mine = load_variant('cards = "list.csv"')
    assert [(card.cell("name"), card.cell("art").rpartition("/")[2]) for card in mine.cards[:6]] == [
        *((name, f"{name.lower()}.svg") for name in ("Clownfish", "Butterflyfish", "Lionfish")),
        *(("Shell", ""), ("Otter", ""), ("Cod", "cod.svg")),
    ]
    assert (mine.finding("inherited-cells").where, mine.problems) == ("list.csv:2", [])


def test_a_blank_pile_that_moves_a_card_gets_a_warning(load_variant, write):
    write("list.csv", "kind,quantity,pile\nreef,9,\nwild,6,\n")
    [problem] = load_variant('cards = "list.csv"').problems
    assert (problem.code, problem.where) == ("blank-cell", "list.csv:3")


def test_a_variant_that_mends_a_short_supply_is_not_warned_of_it(load_variant, write):
    write("short.toml", 'extends = "cloudfin"\n[quantities]\nbadge = 12')
    mine = load_variant("players = [3, 4]", "short.toml")
    assert ([f.code for f in mine.game.base.findings], mine.game.findings) == (["short-supply"], ())
    assert not vary(mine.game.base, {"badges_to_end": 2}, {}).findings


@pytest.mark.parametrize(
    ("first", "second", "files"),
    [
        ("a.txt", 'rules = "b.txt"', ["rules.txt", "a.txt", "b.txt"]),
        ("a.txt", 'rules = "a.txt"', ["rules.txt", "a.txt"]),
        ("a.txt", 'rules = "b.py"', ["b.py"]),
        ("b.py", 'rules = "a.txt"', ["a.txt"]),
        ("a.txt", "", ["rules.txt", "a.txt"]),
        ("a.txt", 'rules = ""', []),
    ],
)
def test_plain_rules_add_up_and_python_rules_stand_alone(load_variant, write, first, second, files):
    for name in ("a.txt", "b.txt", "b.py"):
        write(name, "the lowest score wins")
    write("base.toml", f'extends = "cloudfin"\nrules = "{first}"')
    game = load_variant(second, "base.toml").game
    assert [path.name for path in game.rule_files] == files
    assert game.rules == (game.rule_files[-1] if files else None)


def test_house_rules_may_add_a_setting_but_not_change_ones_type(load_variant, write):
    write("a.txt", "the lowest score wins")
    write("b.txt", "the highest score wins")
    write("base.toml", 'extends = "cloudfin"\nrules = "a.txt"')
    mine = load_variant('rules = "b.txt"\n[settings]\nbonus = 2\nhand_limit = "six"', "base.toml")
    assert (mine.game.manifest().settings["bonus"], [p.code for p in mine.problems]) == (2, ["wrong-type"])
