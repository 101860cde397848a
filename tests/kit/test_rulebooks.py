import re
from html import unescape

import pytest

from printkit import api
from printkit.checks.examples.play import rulebook_examples
from printkit.render.cards.sides import fill_cards
from printkit.render.recipe import open_context
from printkit.render.rulebook.source import fill_rulebook
from printkit.runtime.cache import Cache
from tests.kit.reading import text_of


@pytest.fixture
def words(write, tmp_path):
    """The text of a variant's rulebook, short of setting it in pages."""

    def words_of(toml, edition=None):
        game = api.load(write("game.toml", toml))
        examples, left_out, _ = rulebook_examples(game)
        context = open_context(game.folders, Cache(tmp_path))
        filled = fill_rulebook(game.look.rulebook, game, game.manifest(edition), examples, context, left_out)
        assert filled.findings == []
        return " ".join(unescape(re.sub(r"<[^>]*>", "", filled.html.replace("</t", " </t"))).split())

    return words_of


def test_a_variants_kit_is_right_to_the_word(write, tmp_path):
    habitats = "".join(f"{kind},9\n" for kind in ("reef", "kelp", "lagoon", "sandbar", "deep", "river"))
    write("cards.csv", f"kind,quantity\n{habitats}shell,5\nfeather,5\nwave,5\nwild,6\nclub,6\nbadge,18\n")
    settings = "[settings]\nset_size = 4\nhand_limit = 9\n"
    game = write("game.toml", f'extends = "cloudfin"\nname = "Fours"\ncards = "cards.csv"\n{settings}')
    report = api.build(game, out=tmp_path, edition="core", paper=["a4"], jobs=1)
    assert [finding for finding in report.findings if finding.severity != "note"] == []
    rules, cards = (text_of(tmp_path / "fours-core" / name) for name in ("rulebook.pdf", "cards-a4.pdf"))
    assert "trio" not in (rules + cards + text_of(tmp_path / "fours-core/box-a4.pdf")).lower()
    for said in (
        "54 fish in six habitats",
        "4 fish of one habitat",
        "still needs three fish",
        "Hand limit 7 9",
    ):
        assert said in rules
    for said in ("Hand in 4 fish", "discard down to 9 cards", "RIVER"):
        assert said in cards


@pytest.mark.parametrize(
    ("change", "said", "unsaid"),
    [
        ("[settings]\nset_size = 2", "showcase that pair", "trio"),
        ("[settings]\nset_size = 1", "is the wild alone", "trio"),
        ("[settings]\ncast_draw = 1", "Draw 1 card from", "1 cards"),
        ("[settings]\nbadges_to_end = 5", "30 × Club badge", "3 badges"),
        ("[settings]\nbadges_to_end = 1", "with 1 badge,", "1 badges"),
        ("[settings]\nhand_limit = 6", "down to 6", "down to 7"),
        ("[settings]\nstarting_hand = 0", "deal 0 cards to each", "deal 4"),
        ("[settings]\nmarket_size = 0", "cast or showcase", "Swap"),
        ("[settings]\nspotter_looks = 1", "top 1 card of", "any order"),
        ("[quantities]\nreef = 12", "deck has 71 cards", "has 68"),
        ("[quantities]\nreef = 0", "36 fish in four habitats", "Clownfish"),
        ("[quantities]\nwild = 0", "Support cards are never", "Using a wild"),
        ("[quantities]\nspotter = 0", "take out 4 showers.", "Spotters"),
        ("[quantities]\nspotter = 0\nshower = 0", "deck has 60", "every member agrees"),
        ("[settings]\nmarket_size = 0\n[quantities]\nshower = 0", "has no trading", "the market."),
        ("[quantities.expanded]\nreef = 12", "take out 3 reef fish, 4 spotters and", "put back"),
        ("[quantities.expanded]\ndeep = 3", "4 showers; then put back 6 deep fish", "+-"),
        ("[quantities]\nwave = 0", "Buys nothing in this game", "exchange"),
        ("[quantities.expanded]\ndeep = 0", "9 (expanded) 0 (expanded)", "(core)"),
        ("[quantities]\nspotter = 4", "0 (core) 4 (core)", "(expanded)"),
        ("players = [2, 4]", "2 to 4 members", "3 to 6 members"),
    ],
)
def test_cloudfins_rulebook_follows_a_variant(words, change, said, unsaid):
    text = words(f'extends = "cloudfin"\n{change}\n', "expanded")
    assert said in text and unsaid not in text and "What differs in this variant" in text


@pytest.mark.parametrize(
    ("change", "said", "unsaid"),
    [
        ("[settings]\nrounds = 2", "Play 2 rounds", "1 or 2 rounds"),
        ("[settings]\npond_size = 3", "Pond of 3 cards", "Pond of 5"),
        ("[settings]\nempty_pond_bonus = 15", "your empty Pond adds 15", "10 points go"),
        ("[settings]\nempty_pond_bonus = 0", "scores only their Catch", "earns no bonus"),
        ("[settings]\nempty_hole_ends_round = false", "ends the round yes no", "Hole is empty"),
        ("[settings]\nempty_pond_bonus = 1", "1 point goes to", "1 points go"),
        ("[quantities]\nboot = 2", "2 Old Boots", "deck has 90"),
        ("[quantities]\nboot = 0", "80 fish and 9 Wilds", "Boot"),
        ("[quantities]\nwild = 0", "80 fish and the Old Boot", "Wild"),
    ],
)
def test_fishins_rulebook_follows_a_variant(words, change, said, unsaid):
    text = words(f'extends = "fishin"\n{change}\n')
    assert said in text and unsaid not in text


@pytest.mark.parametrize(
    ("game", "when"), [("cloudfin", "Play at the start of your turn"), ("fishin", "Play before you flip")]
)
def test_an_action_card_is_printed_and_taught(write, words, tmp_path, game, when):
    write("more.csv", "name,quantity,effect\nBig Haul,3,Draw 3 cards.\n")
    rules = words(f'extends = "{game}"\nname = "G"\nmore_cards = "more.csv"\ncontact = "Ask <Ann>"')
    for said in ("you may play one action card", "Big Haul × 3 Draw 3 cards.", "this edition? Ask <Ann>"):
        assert said in rules
    loaded = api.load(tmp_path / "game.toml")
    filled = fill_cards(loaded, loaded.manifest(), open_context(loaded.folders, Cache(tmp_path)))
    (face,) = (row.front.html for row in filled if row.card.name == "Big Haul")
    assert all(said in face for said in ("Draw 3 cards.", "ACTION", when, "items/action.svg"))


def test_small_cards_without_wilds_offer_none(write, tmp_path, brief_play):
    write("cards.csv", "name,qty\nClownfish,40\nShell,0\nSpotter,4\nWild,0\n")
    game = write("game.toml", 'extends = "cloudfin"\ncards = "cards.csv"\nsize = "mini"\nplayers = [3, 3]')
    (kit,) = api.build(game, out=tmp_path, edition="expanded", only=["cards"], paper=["a4"], jobs=1).kits
    cards = text_of(kit.folder / "cards-a4.pdf")
    assert "discard down to" in cards and "= wild" not in cards


def test_fishins_box_names_only_cards_that_it_holds(write, tmp_path):
    game = write("game.toml", 'extends = "fishin"\n[quantities]\nboot = 0')
    (kit,) = api.build(game, out=tmp_path, only=["box"], paper=["a4"], jobs=1).kits
    box = text_of(kit.folder / "box-a4.pdf")
    assert "Listen for" in box and "Boot" not in box


@pytest.mark.parametrize("cell", ["*a* _b_ <i>c</i>", "# [d](e) `f` | g", "1. R&amp;D \\*", "{{ h }}"])
def test_a_cell_stays_text_in_a_rulebook(build, kit, edit, cell):
    edit("cards.csv", "Bee", cell)
    table = (
        "| Card | N |\n|---|---|\n{% for card in cards %}\n| {{ card.name }} | {{ card.qty }} |\n{% endfor %}"
    )
    edit("rulebook.md", "# Small", f"{{{{ cards[1].name }}}}\n\n{table}")
    build(only=["rulebook"])
    assert text_of(kit / "rulebook.pdf").startswith(
        f"{cell} Card N Ant 2 {cell} 1 Cat 3 The deck has 6 cards"
    )


@pytest.mark.parametrize(
    ("source", "code", "said"),
    [
        ("{% if 1 %}\n{% endif %}\n{{ settings.nope }}", "template-error", "rulebook.md:3"),
        ("{{ picture('Be') }}", "template-error", "Did you mean 'bee'"),
        ("{{ count(color='red') }}", "template-error", "Did you mean 'colour'"),
        ("![](map.png)", "missing-picture", "map.png"),
        ("![](../../secret.png)", "outside-file", "secret.png"),
        ("<div>x</div>\n## Lost", "markdown-as-text", "## Lost"),
        ('<p style="white-space: nowrap">' + "long " * 60, "text-overflow", "on page 1"),
    ],
)
def test_a_rulebooks_faults_are_found(small_game, edit, source, code, said):
    edit("rulebook.md", "# Small", source)
    findings = api.check(small_game, only=["rulebook"], jobs=1).findings
    assert said in str(next(finding for finding in findings if finding.code == code))


def test_an_empty_rulebook_is_not_printed_in_silence(build, small_game):
    (small_game.parent / "rulebook.md").write_text("\n")
    assert "empty-rulebook" in {finding.code for finding in build(only=["rulebook"]).findings}


@pytest.mark.parametrize(
    "line",
    [
        "##Scoring",
        "<!- a fee -->",
        "![Ant](ant.png",
        "{{ count(name='ANTS') }}",
        "game.name }}",
        ": cards Ant",
        "Take **two cards.",
        "Take {coin and stop.",
        "<!-- a ->\n\nWin.\n\n<!-- b -->",
    ],
)
def test_almost_markdown_is_named_at_its_line(small_game, write, line):
    write("small/rulebook.md", f"# Rules\n\n{line}\n")
    findings = api.check(small_game, only=["rulebook"], jobs=1).findings
    assert [f.where.rpartition("rulebook.md")[2] for f in findings if f.severity != "note"] == [":3"]


def test_a_count_and_a_test_agree_on_numbers_and_tick_boxes(write, tmp_path):
    write("cards.csv", "name,bonus,cost,rare\nA,+2,1.50,WAHR\nB,2,3,FALSE\n")
    write(
        "book.md",
        "{{ count(bonus=2) }} {{ count(cost=1.5) }} {{ count(rare=true) }} "
        "{{ cards[0].rare == true and cards[1].cost < '10' }}",
    )
    game = write("game.toml", 'cards = "cards.csv"\nrulebook = "book.md"')
    (kit,) = api.build(game, out=tmp_path / "out", only=["guide"], jobs=1).kits
    assert "2 1 1 True" in (kit.folder / "guide.html").read_text("utf-8")


def test_a_fault_that_rulebook_and_guide_both_meet_is_told_once(small_game, write):
    write("small/rulebook.md", "# Rules\n\n![](gone.png)\n")
    findings = api.check(small_game, only=["rulebook", "guide"], jobs=1).findings
    assert [f.where[-5:] for f in findings if f.code == "missing-picture"] == [".md:3"]
