"""[[expect]] rules, on a deck without rules: 4 Bolt and 2 Heal (Spell), 6 Goblin (Unit), 0 Crown (Relic)."""

import pytest

from printkit.checks.composition import check_composition


@pytest.fixture
def check(own_game):
    def run(rule):
        loaded = own_game(f"[[expect]]\n{rule}")
        assert not loaded.problems
        return check_composition(loaded.game, loaded.game.manifest())

    return run


@pytest.mark.parametrize(
    "rule",
    [
        "count = 12",
        "least = 12\nmost = 12",
        'where = { TYPE = "spell" }\ncount = 6',
        'where = { type = "Spell", qty = 4.0 }\ncount = 4',
        'where = { type = ["Spell", "Unit"] }\nequal = "type"',
        'where = { type = "Trap" }\ncount = 0',
    ],
)
def test_a_rule_that_holds_says_nothing(check, rule):
    assert check(rule) == []


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("count = 13", "Expected 13 cards in the deck, but found 12. Add 1"),
        ("least = 20", "at least 20 cards in the deck, but found 12. Add 8"),
        ('where = { type = "Spell" }\nmost = 5', "whose type is 'Spell', but found 6. Take out 1"),
        ('equal = "type"', "0 Relic, 6 Spell and 6 Unit"),
        ('where = { type = "Spel" }\ncount = 6', "Did you mean 'Spell'?"),
    ],
)
def test_a_broken_rule_says_where_and_what_would_mend_it(check, rule, words):
    [finding] = check(rule)
    assert (finding.severity, finding.code, finding.where) == ("error", "composition", "game.toml:2")
    assert words in finding.message


@pytest.mark.parametrize("test", ["most = 3", 'equal = "name"'])
def test_a_rule_that_holds_only_by_a_misspelling_gets_a_warning(check, test):
    [finding] = check(f'where = {{ type = "Spel" }}\n{test}')
    assert finding.severity == "warning"
    assert "Did you mean 'Spell'?" in finding.message


def test_every_broken_rule_is_reported(check):
    findings = check('count = 1\nequal = "type"\n[[expect]]\nmost = 2')
    assert [finding.where for finding in findings] == ["game.toml:2", "game.toml:2", "game.toml:5"]


def test_a_deck_without_cards_is_an_error(load):
    game = load("name,qty\nA,0\n").game
    assert [finding.code for finding in check_composition(game, game.manifest())] == ["empty-deck"]
