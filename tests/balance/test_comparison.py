import pytest

from printkit.balance.report.html import as_html
from printkit.balance.report.terminal import as_text
from printkit.balance.stats import measures
from printkit.core.findings import InputError
from printkit.load import load_game
from printkit.render.templating.variant_changes import changes


def by_measure(differences):
    return {difference.measure: difference for difference in differences}


def test_a_variant_that_changes_nothing_is_the_same_in_every_figure(run, variant):
    study = run(variant("cloudfin"), players=3, games=60, compare=True)
    assert len(study.comparison.differences) > 20
    assert all(each.identical and not each.real for each in study.comparison.differences)
    assert "same settings, cards and rules" in as_text(study)
    assert "No real difference" in as_text(study)


def test_a_variant_that_only_deals_other_cards_is_seldom_called_different(run, high_card, variant):
    high_card()
    file = variant("game", "[settings]\nsalt = 1")
    comparisons = [run(file, games=60, seed=seed, compare=True).comparison for seed in range(40)]
    assert not any(by_measure(each.differences)[measures.wins_of(1)].identical for each in comparisons)
    assert sum(any(each.real for each in found.differences) for found in comparisons) <= 4


def test_a_real_change_shows_and_points_the_right_way(run, variant):
    study = run(variant("cloudfin", "[settings]\nhand_limit = 4"), players=3, games=250, compare=True)
    found = by_measure(study.comparison.differences)
    assert study.comparison.edits == ("hand_limit = 4 (was 7)",)
    assert found[measures.SHARED_WINS].change.high < 0 < found[measures.TURNS].change.low
    assert found[measures.TURNS].after == study.simulation.mean_turns
    assert found[measures.TURNS].before == study.comparison.base.mean_turns
    assert not found[measures.wins_of(2)].real


def test_the_base_gets_the_figures_that_it_gets_alone(run, high_card, variant):
    alone = run(high_card()).simulation
    study = run(variant("game", "[quantities]\nlow = 6"), compare=True)
    assert study.comparison.base == alone
    assert study.comparison.edits == ("6 low in the deck (was 2)",)


def test_a_changed_cell_is_listed_in_the_report_and_an_effect_in_the_rulebook(run, write):
    for name, base, effect in (("a", "cloudfin", "Draw a card."), ("b", "a.toml", "Draw 5 cards.")):
        write(f"{name}.csv", f"id,name,quantity,notes,effect\ngull,Gull,6,try {name},{effect}\n")
        file = write(f"{name}.toml", f'extends = "{base}"\nmore_cards = "{name}.csv"\n')
    study = run(file, players=3, games=100, compare=True)
    assert study.comparison.edits == (
        'effect of gull = "Draw 5 cards." (was "Draw a card.")',
        'notes of gull = "try b" (was "try a")',
    )
    in_short = as_html(study).partition("In short")[2].partition("</section>")[0]
    assert (
        "Draw 5 cards." in in_short and "real differences in the" in in_short and "mean turns -" in in_short
    )

    write("c.csv", "id,notes,effect\nshell,too strong,Draw a card.\n")
    game = load_game(write("c.toml", 'extends = "cloudfin"\nmore_cards = "c.csv"\n'))
    assert changes(game) == [{"sort": "effect", "name": "Shell", "before": "none", "after": "Draw a card."}]


def test_a_variant_that_stalls_is_really_worse(run, high_card, variant):
    high_card("""
    def legal_moves(self):
        may_show = self.box.switch("open") or "high" in self.hands[1] or self.seat > 1
        return super().legal_moves() if may_show else [("wait",)]
    def stuck(self): return "Closed."
    """)
    study = run(variant("game", "[settings]\nopen = false"), games=80, compare=True)
    found = by_measure(study.comparison.differences)
    assert found[measures.UNFINISHED].change.low > 0
    assert found[measures.wins_of(1)].change.low > 0
    assert all(each.change.value == each.after.value - each.before.value for each in found.values())


@pytest.mark.parametrize(
    ("changes", "options", "said"),
    [
        ("players = [2, 6]", {"players": 2}, "Cloudfin Club is for 3 to 6 players"),
        ('editions = ["core", "big"]', {"players": 3, "edition": "big"}, "no edition 'big'"),
    ],
)
def test_a_base_that_cannot_be_played_alike_is_named(run, variant, changes, options, said):
    with pytest.raises(InputError, match=f"The base cannot be played for comparison.*{said}"):
        run(variant("cloudfin", changes), compare=True, **options)
