"""The card guide, as its readers meet it."""

import re
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from printkit import api
from printkit.core.model import Card, Face
from printkit.core.paths import DATA
from printkit.core.sizes import CARD_SIZES
from printkit.render.guide.filters import filter_column
from printkit.render.guide.write import face_dpi

DECK = """name,type,cost,text,copies
Ember,Spell,1,Deal **two** damage.,3
Éclair,Spell,4,<script>window.ran = true</script>,1
Golem,Creature,6,Cannot be moved.,2
Unused,Creature,0,Not printed.,0
"""


def shown(page):
    return page.locator(".entry:visible h3 > :first-child").all_inner_texts()


@pytest.mark.parametrize("name", ["cloudfin", "fishin"])
def test_a_built_in_guide_has_every_kind_and_the_rules_and_fits_a_phone(name, guides, visit):
    page, manifest = visit(guides(name), width=320), api.load(name).manifest()
    counts = page.locator(".entry .count").all_inner_texts()
    assert [int(count.split()[1]) for count in counts] == list(manifest.quantities().values())
    assert all(page.locator(".entry .about").all_inner_texts())
    pictured = page.locator(".entry img").evaluate_all("images => images.map(image => image.alt)")
    assert {card.name for card in manifest.cards} <= set(pictured)
    unpainted = (
        "[...document.images].filter(image => getComputedStyle(image).backgroundImage === 'none').length"
    )
    assert page.evaluate(unpainted) == 0
    assert page.locator(".cover, .print-only").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("link", name="Questions", exact=True).click()
    expect(page.get_by_role("heading", name="Questions from the table")).to_be_in_viewport()
    loaded = page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))")
    assert set(loaded) == {"loaded"}


def test_a_guide_is_small_holds_each_picture_once_and_has_the_same_bytes_each_time(guides, make_guide):
    html = guides("cloudfin").read_text(encoding="utf-8")
    assert len(html) < 3_000_000
    assert set(Counter(re.findall(r"base64,([^)]+)", html)).values()) == {1}
    assert str(DATA) not in html
    assert make_guide("cloudfin")[0].read_text(encoding="utf-8") == html


def test_the_bytes_do_not_depend_on_the_cache_or_the_folder(write, make_guide, monkeypatch, tmp_path):
    first, _ = make_guide(write("one/deck.csv", DECK))
    monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / "empty"))
    assert make_guide(write("two/deck.csv", DECK))[0].read_bytes() == first.read_bytes()


def test_filters_work_by_mouse_and_keyboard_and_with_the_search(guides, visit):
    page = visit(guides("cloudfin"))
    everything = shown(page)
    page.get_by_role("radio", name="Kelp").check()
    assert shown(page) == ["Kelp"]
    page.keyboard.press("ArrowRight")
    assert shown(page) == ["Lagoon"]
    expect(page.locator(".showing")).to_have_text("9 cards match.")
    page.get_by_role("searchbox").fill("clownfish")
    expect(page.locator(".showing")).to_have_text("No card matches.")
    page.get_by_role("radio", name="All").check()
    assert shown(page) == ["Reef"]
    page.get_by_role("searchbox").fill("")
    assert shown(page) == everything


@pytest.mark.parametrize(
    ("game", "typed", "first", "said"),
    [
        ("cloudfin", "Shells", "Shell", "5 cards match."),
        ("cloudfin", "clownfish", "Reef", "3 cards match."),
        ("fishin", "orange 2", "Goldfish", "8 cards match."),
        ("fishin", "wild", "Wild", "9 cards match. 80 more mention it."),
    ],
)
def test_a_search_puts_names_first_and_counts_what_it_shows(game, typed, first, said, guides, visit):
    page = visit(guides(game))
    page.get_by_role("searchbox").fill(typed)
    expect(page.locator(".showing")).to_contain_text(said)
    entry = page.locator(".entry:visible").first
    assert (shown(page)[0], entry.locator("figure:visible").count()) == (first, 1)
    assert entry.locator(".count").inner_text().split()[1] == said.split()[0]


def test_a_search_ignores_the_kind_of_apostrophe_and_points_to_the_rules(write, make_guide, visit):
    write("cards.csv", "name,text\nThief,Take a player’s card.\nGuard,Block.\n")
    write("rules.md", "# Heist\n\n## Setup\n\n" + "Deal.\n\n" * 60 + "## Weather\n\nA shower ends it.")
    page = visit(make_guide(write("game.toml", 'cards = "cards.csv"\nrulebook = "rules.md"'))[0])
    page.get_by_role("searchbox").fill("player's")
    assert shown(page) == ["Thief"]
    page.get_by_role("searchbox").fill("Showers")
    expect(page.locator(".in-rules")).to_have_text("In the rules: Weather")
    page.locator(".in-rules a").click()
    expect(page.get_by_text("A shower ends it.")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["cloudfin", "fishin"])
def test_a_guide_fits_a_phone_with_large_text(name, guides, visit):
    # As text is enlarged by itself, and with the page.
    for width, size in ((390, "200%"), (195, "100%")):
        page = visit(guides(name), width=width)
        page.evaluate(f"document.documentElement.style.fontSize = '{size}'")
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_on_a_phone_deal_is_in_sight_and_back_closes_an_enlarged_card(guides, visit):
    page = visit(guides("cloudfin"), width=390, height=664)
    page.get_by_role("link", name="Practice").click()
    for part in (".deal", ".hand", ".verdict"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for close in (page.go_back, page.get_by_role("button", name="Close").click):
        page.get_by_role("button", name="Enlarge: Shell").click()
        close()
        expect(page.locator("dialog")).to_be_hidden()
        page.wait_for_function("() => history.state === null")
        assert page.url.endswith("#practice")


def test_closing_a_card_keeps_the_readers_place(guides, visit):
    page = visit(guides("cloudfin"), width=390, height=664)
    page.get_by_role("link", name="Cards", exact=True).click()
    shell = page.get_by_role("button", name="Enlarge: Shell")
    for close in (page.go_back, page.get_by_role("button", name="Close").click):
        shell.click()
        place = page.evaluate("scrollY")
        close()
        page.wait_for_function("() => history.state === null")
        page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        assert page.evaluate("scrollY") == place


def test_on_a_phone_a_search_shows_its_card_and_its_chapter_above_the_keyboard(guides, visit):
    page = visit(guides("fishin"), width=390, height=400)
    page.get_by_role("searchbox").fill("snag")
    chapter = page.locator(".in-rules a").first
    expect(chapter).to_have_text("SNAG!")
    for answer in (page.get_by_role("searchbox"), chapter):
        expect(answer).to_be_in_viewport(ratio=1)
    expect(page.locator(".entry:visible img").first).to_be_in_viewport(ratio=0.5)
    chapter.click()
    expect(page.locator(".book h2", has_text="SNAG!")).to_be_in_viewport()


def test_a_search_says_when_a_card_is_in_another_edition(write, tmp_path, visit):
    write("cards.csv", "name,edition\nGuard,\nÉlan’s Dragon 2,big\n")
    game = write("game.toml", 'cards = "cards.csv"\neditions = ["small", "big"]')
    (kit,) = api.build(game, edition="small", only="guide", out=tmp_path / "out", jobs=1).kits
    page = visit(kit.folder / "guide.html")
    said = page.get_by_text("“elans dragons” is in the big edition.")
    expect(said).to_be_hidden()
    page.get_by_role("searchbox").fill("elans dragons")
    assert "Dragon" not in (kit.folder / "guide.html").read_text("utf-8")
    expect(said).to_be_visible()
    expect(page.locator(".showing")).to_be_empty()


def test_each_deck_is_counted_by_itself(write, make_guide):
    path, _ = make_guide(write("two.csv", "name,deck,copies\nAxe,Loot,12\nOrc,Foes,9\n"))
    assert "<li>Decks of 12 and 9 cards</li>" in path.read_text(encoding="utf-8")


def test_without_scripts_the_cards_show_and_no_dead_control_does(guides, visit):
    page = visit(guides("cloudfin"), java_script_enabled=False)
    assert len(shown(page)) == len(api.load("cloudfin").manifest().quantities())
    assert page.locator("input:visible, .deal:visible").count() == 0


def test_a_bare_list_gets_a_guide_from_its_cells(write, make_guide, visit):
    path, findings = make_guide(write("deck.csv", DECK))
    page = visit(path)
    assert findings == []
    assert shown(page) == ["Ember", "Éclair", "Golem"]
    expect(page.locator(".entry").first).to_have_text("Ember × 3 type Spell cost 1 text Deal two damage.")
    assert page.locator("nav, #rules, #practice").count() == 0
    expect(page.get_by_text("<script>window.ran = true</script>")).to_be_visible()
    assert page.evaluate("window.ran") is None
    page.get_by_role("radio", name="Spell").check()
    assert shown(page) == ["Ember", "Éclair"]
    page.get_by_role("searchbox").fill("ECLAIR")
    assert shown(page) == ["Éclair"]


def test_each_card_shows_its_own_face_and_can_be_enlarged(write, make_guide, visit):
    write("cards.csv", "name,colour,copies\nRed,#ff0000,2\nBlue,#0000ff,1\n")
    write("card.html", '<div class="bleed" style="background: {{ card.colour }}"></div>{{ number }}')
    page = visit(make_guide(write("game.toml", 'cards = "cards.csv"\nfront = "card.html"'))[0])

    def colour(image):
        return Image.open(BytesIO(image.screenshot())).convert("RGB").getpixel((80, 120))

    assert page.locator(".count").all_inner_texts() == ["×\u00a02", "×\u00a01"]
    assert colour(page.get_by_alt_text("Red")) == pytest.approx((255, 0, 0), abs=4)
    page.get_by_role("button", name="Enlarge: Blue").press("Enter")
    assert colour(page.locator("dialog img")) == pytest.approx((0, 0, 255), abs=4)
    page.get_by_role("button", name="Close").click()
    expect(page.locator("dialog")).to_be_hidden()


@pytest.mark.parametrize(
    ("header", "cells", "column"),
    [
        ("Typ karty", "a a b c d e f g h i", "Typ karty"),
        ("Element", "fire ice fire ice fire ice fire ice fire ice", "Element"),
        ("Cost", "1 2 1 2 1 2 1 2 1 2", None),
        ("Art", "a.png b.png a.png b.png a.png b.png a.png b.png a.png b.png", None),
        ("Type", "a a a a a a a a a a", None),
    ],
)
def test_the_filters_come_from_a_column_like_a_type(header, cells, column):
    cards = [Card(str(n), str(n), "deck", 1, {header: cell}) for n, cell in enumerate(cells.split())]
    assert filter_column(cards) == column


def test_pictures_shrink_as_the_deck_grows(tmp_path):
    dpis = [face_dpi([Face("", CARD_SIZES["poker"], tmp_path, 0)] * faces) for faces in (30, 300, 3000)]
    assert dpis[0] > dpis[1] > dpis[2]
