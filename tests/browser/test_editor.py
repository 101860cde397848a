"""printkit edit, with every control pressed. What counts is what the files then hold."""

import shutil
import tomllib
from io import BytesIO
from urllib.parse import urlsplit

import pdfplumber
import pytest
from PIL import Image
from playwright.sync_api import expect

from printkit.core.paths import TEMPLATES
from printkit.web.editor.uploads import MOST_UPLOAD_BYTES

from .served import Served

CARDS = (
    "name;type;cost;text;quantity\r\nFox;Beast;1;Quick.;9\r\nOwl;Beast;2;Wise.;9\r\nZap;Spell;3;Ouch.;9\r\n"
)
LAYOUT = """# Mine.
[colours]
accent = "#ff0000"

[[layer]]
kind = "shape"
name = "Block"
box = [10, 40, 20, 10]  # stays
fill = "accent"

[[layer]]
kind = "text"
box = [6, 6, 50, 10]
column = "name"
"""
RULES = """the table
  there is a draw pile, face down, holding the deck
  each player has a hand
  there is a discard pile
set up
  shuffle the draw pile
on your turn
  draw helping cards
  you may discard a card
at the end of each turn
  if the draw pile is empty, end the game
your score is the total cost in your hand
"""
GAME = """name = "Wood"
cards = "cards.csv"
front = "front.layout.toml"
rules = "rules.txt"
players = [2, 2]

[settings]
helping = 1
"""
FILES = {"game.toml": GAME, "cards.csv": CARDS, "front.layout.toml": LAYOUT, "rules.txt": RULES}


class Desk:
    """A page of the editor, and its game's folder."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def go(self, view):
        self.page.locator("nav").get_by_role("button", name=view, exact=True).click()

    def saving(self, act):
        with self.page.expect_response("**/do/change"):
            act()
        expect(self.page.locator("#saved")).to_have_text("Saved")

    def press(self, name):
        self.saving(self.button(name).click)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def choose(self, label, option):
        self.saving(lambda: self.field(label).select_option(label=option))

    def fill(self, label, value):
        self.saving(lambda: (self.field(label).fill(str(value)), self.field(label).blur()))

    def cell(self, row, column):
        return self.page.locator(".tabulator-row").nth(row).locator(f"[tabulator-field=c{column}]")

    def read(self, name):
        return (self.folder / name).read_bytes().decode("utf-8-sig")

    def rows(self):
        return self.read("cards.csv").split("\r\n")[:-1]

    def layer(self, at, name="front.layout.toml"):
        return tomllib.loads(self.read(name))["layer"][at]

    def shows(self, colour, x, y):
        """Wait until the true picture has a colour at a place, in mm."""
        has = """([colour, x, y]) => {
            const image = document.querySelector(".stage img, .panel.card img");
            if (!image?.complete) return false;
            const pen = new OffscreenCanvas(635, 889).getContext("2d");
            pen.drawImage(image, 0, 0, 635, 889);
            const seen = pen.getImageData(10 * x, 10 * y, 1, 1).data;
            return colour.every((part, at) => Math.abs(part - seen[at]) < 12);
        }"""
        self.page.wait_for_function(has, arg=[colour, x, y])

    def drag(self, locator, across, down):
        """By so many mm."""
        mm, box = self.page.locator(".frames").bounding_box()["width"] / 63.5, locator.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + across * mm, y + down * mm, steps=4)
        self.saving(self.page.mouse.up)


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("home"), "edit") as running:
        yield running


@pytest.fixture
def start(editor, visit, tmp_path):
    page = visit(editor.address, permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("h1")).to_be_visible()
    if page.locator("nav").count():
        page.get_by_role("button", name="All games").click()
    return page


@pytest.fixture
def game(editor, tmp_path):
    (folder := editor.folder / tmp_path.name).mkdir()
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.fixture
def desk(game, start):
    start.get_by_role("button", name=game.name).click()
    expect(start.locator(".panel.card img")).to_be_visible()
    return Desk(start, game)


def picture(name, left="blue", right="lime"):
    image, data = Image.new("RGB", (1200, 900), right), BytesIO()
    image.paste(left, (0, 0, 600, 900))
    image.save(data, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": data.getvalue()}


def test_from_a_spreadsheet_and_pictures_to_a_restyled_and_checked_pdf(start, editor, tmp_path):
    own = shutil.copytree(TEMPLATES / "starters" / "fantasy", tmp_path / "mine")
    desk = Desk(start, editor.folder / "ember-tales")
    start.locator("input[webkitdirectory]").set_input_files(own)
    desk.field("Second number").select_option("")
    expect(start.locator(".looks .warning")).to_contain_text("Not printed in this look: life")
    desk.field("Second number").select_option("life")
    desk.field("flavour").check()
    expect(desk.field("Flavour text")).to_have_value("")
    desk.button("Previous card").click()
    expect(start.locator(".looks")).to_contain_text("Oathkeeper")
    desk.button("Gothic").click()
    desk.field("The game’s name").fill("Ember Tales")
    desk.button("Make the game").click()
    desk.button("Next: change the design").click()
    assert "Grenze Gotisch" in desk.read("front.layout.toml") + desk.read("back.layout.toml")
    desk.button("Change the look").click()
    desk.button("Comic").click()
    desk.press("Use this look")
    desk.go("Print")
    desk.field("Paper").select_option("a4")
    desk.field("How will you print?").select_option("fronts")
    desk.button("Check it and make the PDFs").click()
    with start.expect_download() as download:
        start.get_by_role("link", name="cards-a4.pdf").click()
    with pdfplumber.open(download.value.path()) as pdf:
        assert len(pdf.pages) == 3 and "EMBER FOX" in pdf.pages[0].extract_text().upper()
        assert any("Bangers" in each["fontname"] for each in pdf.pages[0].chars)
    assert "Bangers" in desk.read("output/ember-tales-core/credits.txt")
    desk.go("Cards")
    desk.cell(1, 0).click()
    desk.saving(lambda: start.keyboard.type("Barn Owl\n"))
    desk.go("Print")
    expect(start.locator("#build")).to_contain_text("has changed since")
    expect(start.locator("#build .file")).to_have_count(0)
    start.get_by_label("Only the cards that changed").check()
    desk.button("Check it and make the PDFs").click()
    expect(start.locator("#build .file").first).to_contain_text("4 cards")
    desk.field("Make files for").select_option("png")
    desk.button("Check it and make the files").click()
    expect(start.locator("#export .file")).to_contain_text(".zip")


def test_a_starter_and_a_blank_game_and_a_file_that_is_no_list(start):
    desk = Desk(start, None)
    start.locator("input[multiple]").set_input_files(picture("a.png") | {"buffer": b"not one"})
    expect(start.get_by_role("alert")).to_contain_text("no picture")
    desk.button("Dismiss").click()
    desk.button("I have no cards yet").click()
    expect(start.locator(".looks")).to_contain_text("Scout")
    desk.button("Start again").click()
    expect(start.get_by_role("button", name="Cloudfin Club").locator("img")).to_be_attached()
    start.get_by_role("button", name="Small Orbit").click()
    desk.go("Design")
    expect(desk.field("The design’s text")).to_contain_text("{{")


def test_the_grid(desk):
    page, keys = desk.page, desk.page.keyboard
    desk.cell(0, 3).click()
    desk.saving(lambda: keys.type("<b>é;</b>\n"))
    desk.saving(lambda: (keys.type("Two"), keys.press("Tab")))
    assert desk.rows()[1:3] == ['Fox;Beast;1;"<b>é;</b>";9', "Owl;Beast;2;Two;9"]
    expect(desk.cell(0, 3)).to_have_text("<b>é;</b>")
    desk.cell(2, 0).dblclick()
    keys.type("never", delay=150)
    expect(page.locator(".panel.card img")).to_have_attribute("alt", "Zapnever")
    desk.saving(lambda: keys.press("Escape"))
    assert desk.rows()[3].startswith("Zap;")
    page.evaluate("text => navigator.clipboard.writeText(text)", 'Bolt\tSpell\t4\nElk\t"Big\nBeast"\t10\n')
    desk.saving(lambda: keys.press("Control+V"))
    assert desk.rows()[3:] == ["Bolt;Spell;4;Ouch.;9", 'Elk;"Big\nBeast";10;;']
    desk.cell(3, 1).click()
    keys.press("Control+C")
    assert page.evaluate("navigator.clipboard.readText()") == '"Big\nBeast"'
    desk.saving(lambda: keys.press("Delete"))
    desk.cell(0, 2).click()
    desk.press("Sort by cost, highest first")
    assert [row[:3] for row in desk.rows()[1:]] == ["Elk", "Bol", "Owl", "Fox"]
    expect(page.locator(".tabulator-range-selected.tabulator-cell")).to_have_text("1")
    desk.press("Sort by cost")
    desk.cell(3, 0).click()
    desk.press("Remove card")
    desk.cell(2, 2).click()
    desk.press("Copy card")
    desk.press("Add card")
    expect(page.locator(".tabulator-range-selected.tabulator-cell")).to_have_text("New card")
    assert desk.rows()[-2:] == ["Bolt 2;Spell;4;Ouch.;9", "New card;;;;1"]
    expect(page.locator(".panel.card img")).to_have_attribute("alt", "New card")
    expect(page.locator(".counts")).to_contain_text("Spell ×18")
    desk.button("Rename column name").click()
    desk.field("Column name").fill("title")
    desk.saving(lambda: keys.press("Enter"))
    assert desk.layer(1)["column"] == "title"
    desk.cell(0, 2).click()
    desk.press("Copy column cost")
    desk.press("Remove column cost")
    desk.button("Add column").click()
    desk.saving(lambda: keys.type("power\n"))
    assert desk.rows()[0] == "title;type;cost 2;power;text;quantity"
    desk.cell(0, 4).click()
    desk.button("Icon in this cell").click()
    keys.type("weapon")
    with page.expect_response(lambda reply: '"cards"' in (reply.request.post_data or "")):
        desk.button("sword").click()
    assert "{sword}" in desk.rows()[1] and "<svg" in desk.read("icons/sword.svg")
    page.reload()
    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_be_enabled()
    while undo.is_enabled():
        desk.saving(undo.click)
    assert {name: desk.read(name) for name in FILES} == FILES
    desk.saving(lambda: keys.press("Control+Y"))
    assert "é" in desk.rows()[1]


def test_a_sign_that_starts_a_cell_is_not_taken_for_an_arrow_key(desk):
    for sign in "'(&%":
        desk.cell(1, 3).click()
        desk.saving(lambda: desk.page.keyboard.type(f"{sign}Tis\n", delay=50))  # noqa: B023
        expect(desk.cell(1, 3)).to_have_text(f"{sign}Tis")
    assert desk.read("cards.csv").count("Tis") == 1


def test_a_picture_is_put_on_a_card_and_framed(desk):
    with desk.page.expect_response("**/do/change"):
        desk.page.locator(".panel.card input[type=file]").set_input_files(picture("fox.png"))
    desk.shows([0, 0, 255], 25, 30)
    desk.saving(lambda: desk.field("Zoom").fill("300"))
    desk.saving(lambda: desk.field("Across").fill("100"))
    desk.shows([0, 255, 0], 25, 30)
    assert desk.rows()[1].endswith(";art/fox.png;300 100 50")
    desk.button("Show the back").click()
    expect(desk.button("Show the front")).to_be_visible()


def test_layers_are_dragged_sized_turned_lined_up_and_ordered(desk):
    page, block = desk.page, desk.button("Block on the card")
    desk.go("Design")
    desk.shows([255, 0, 0], 20, 45)
    desk.drag(block, 11.4, 20)
    # It snaps to the middle of the card.
    assert desk.layer(0)["box"] == pytest.approx([21.75, 60, 20, 10], abs=0.21)
    desk.shows([255, 0, 0], 40, 65)
    desk.drag(page.locator("[data-handle=se]"), 5, 5)
    assert desk.layer(0)["box"][2:] == pytest.approx([25, 15], abs=0.21)
    desk.drag(page.locator("[data-handle=turn]"), 25, 10.5)
    assert desk.layer(0)["turn"] == 90
    desk.fill("Turn (degrees)", 0)
    for label, value in (("Left", 5), ("Top", 50), ("Width", 20), ("Height", 10)):
        desk.fill(label, value)
    desk.saving(lambda: block.press("Shift+ArrowRight"))
    assert desk.read("front.layout.toml") == LAYOUT.replace("10, 40, 20", "7, 50, 20")
    ways = {"right": 43.5, "centre": 21.8, "left": 0, "bottom": 78.9, "middle": 39.5, "top": 0}
    for at, (way, place) in enumerate(ways.items()):
        desk.press(f"Line up: {way}")
        assert desk.layer(0)["box"][at // 3] == pytest.approx(place, abs=0.11)
    desk.button("name").click(modifiers=["Shift"])
    desk.press("Line up: right")
    assert desk.layer(0)["box"][0] == 36
    desk.button("Block").click()
    desk.press("Bring forward")
    assert desk.layer(1)["name"] == "Block"
    desk.press("Send backward")
    desk.press("Copy layer")
    assert desk.layer(1)["name"] == "Block copy"
    desk.press("Remove layer")
    desk.button("Block").click()
    desk.saving(lambda: block.press("Delete"))
    assert desk.layer(0) == desk.layer(-1)


def test_layers_are_added_styled_and_tied_to_columns(desk):
    page = desk.page
    desk.go("Design")
    desk.choose("Accent colour", "By type")
    desk.saving(lambda: desk.field("Accent colour of Beast").fill("#0000ff"))
    desk.shows([0, 0, 255], 12, 45)
    desk.press("Add text")
    desk.choose("Shows", "The same words on each card")
    for label, value in (("Words", "Hi"), ("Size (pt)", 14), ("Line spacing", 1), ("Text layer", "Hello")):
        desk.fill(label, value)
    for label, option in (
        ("Font", "Cinzel"),
        ("Across", "Right"),
        ("Down", "Top"),
        ("Outline", "One colour"),
    ):
        desk.choose(label, option)
    for label in ("Bold", "Italic", "Capitals"):
        desk.saving(desk.field(label).check)
    desk.choose("On which cards", "Those whose type is Spell")
    wanted = {"text": "Hi", "size": 14, "font": "Cinzel", "align": "right", "capitals": True, "name": "Hello"}
    assert desk.layer(2).items() >= wanted.items()
    assert desk.layer(2)["only_if"] == {"column": "type", "values": ["Spell"]}
    desk.press("Add shape")
    desk.choose("Shape", "Hexagon")
    desk.saving(lambda: desk.field("Fill: pick").fill("#00ff00"))
    desk.shows([0, 255, 0], 32, 45)
    desk.choose("Fading to", "The accent colour")
    desk.saving(lambda: desk.field("Opacity").fill("0.5"))
    assert desk.layer(3).items() >= {"fill_to": "accent", "opacity": 0.5}.items()
    desk.press("Add picture")
    with page.expect_response("**/do/change"):
        page.locator(".panel input[type=file]").set_input_files(picture("logo.png"))
    desk.choose("Fit", "Show all of it")
    desk.shows([0, 255, 0], 42, 45)
    desk.button("Add icon").click()
    desk.button("sword").click()
    desk.choose("Repeat by the number in", "cost")
    desk.button("Find an icon").click()
    desk.field("Search icons").fill("heart")
    desk.button("heart").click()
    expect(desk.field("Shows")).to_have_value("file icons/heart.svg")
    assert desk.layer(5)["repeat"] == "cost"
    for name, card in (
        ("Next card", "Owl"),
        ("Previous card", "Fox"),
        ("Emptiest", "Owl"),
        ("Longest", "Fox"),
    ):
        desk.button(name).click()
        expect(page.locator(".stage img")).to_have_attribute("alt", card)
    page.locator(".stage").click(position={"x": 5, "y": 5})
    desk.choose("Give some cards their own design", "type: Spell")
    expect(desk.button("Front: Spell")).to_have_attribute("aria-pressed", "true")
    desk.press("Give these the usual design")
    page.get_by_text("For those who know HTML").click()
    desk.press("Turn into HTML")
    desk.field("The design’s text").press("Control+End")
    desk.saving(lambda: page.keyboard.insert_text('<div class="bleed" style="background: navy"></div>'))
    desk.shows([0, 0, 128], 3, 3)


def test_settings_and_a_game_file_that_does_not_parse(desk):
    desk.button("Game settings").click()
    desk.fill("Name", "Grove")
    desk.fill("Most players", 3)
    desk.fill("Helping", 2)
    desk.choose("Card size", "Mini, 44.45 × 63.5 mm")
    desk.button("Close").click()
    keys = tomllib.loads(desk.read("game.toml"))
    assert (keys["name"], keys["players"], keys["settings"]) == ("Grove", [2, 3], {"helping": 2})
    assert desk.layer(0)["box"] == [7, 28.6, 14, 7.1]
    (desk.folder / "game.toml").write_text(GAME + "oops")
    expect(desk.page.locator(".panel")).to_contain_text("game.toml:9")
    desk.field("The game file").press("Control+End")
    desk.saving(lambda: desk.page.keyboard.press("Control+Backspace"))
    expect(desk.page.locator("h1")).to_have_text("Wood")


def test_rules_are_completed_explained_mended_and_told_and_give_a_rulebook(desk):
    page, keys = desk.page, desk.page.keyboard
    desk.go("Rules")
    line = page.locator(".cm-line", has_text="shuffle the")
    expect(line).to_have_attribute("data-meaning", "shuffle the draw pile")
    page.get_by_text("Sentences that you can use").click()
    desk.field("Search sentences").fill("lowest")
    expect(page.locator("details .story")).to_contain_text("the lowest score wins")
    line.click()
    keys.press("End")
    keys.type("\nshuffle the drow pile")
    page.get_by_role("button", name="Line 7").click()
    desk.saving(page.get_by_role("button", name="Use shuffle the draw pile").click)
    assert desk.read("rules.txt") == RULES.replace("pile\non", "pile\n  shuffle the draw pile\non")
    desk.field("The rules").press("Control+End")
    keys.type("the lowest sc")
    desk.saving(page.get_by_role("option", name="the lowest score wins").click)
    desk.button("Read a sample game").click()
    expect(page.locator("#sample")).to_contain_text("The game is over")
    desk.go("Rulebook")
    first = page.get_by_alt_text("Page 2", exact=True)
    before = first.get_attribute("src")
    desk.press("Add your own words")
    desk.choose("Reword a chapter", "Aim")
    desk.field("The rulebook").press("Control+Home")
    desk.saving(lambda: keys.insert_text("# Welcome\n\n"))
    assert "fewest points" in desk.read("rulebook.md")
    expect(first).not_to_have_attribute("src", before)


def test_the_table_the_report_and_the_tuner(desk):
    page = desk.page
    desk.go("Try")
    with page.expect_popup() as table:
        desk.button("Open the table").click()
    expect(table.value.locator("body")).to_contain_text("Wood")
    desk.field("Games").select_option("2000")
    page.get_by_label("Measure each card").check()
    desk.button("Run the report").click()
    desk.button("Stop").click()
    expect(page.locator("#balance")).to_contain_text("Stopped.")
    page.get_by_label("Measure each card").uncheck()
    desk.button("Run the report").click()
    with page.expect_popup() as report:
        page.get_by_role("link", name="Open the full report").click()
    expect(report.value.locator("body")).to_contain_text("27 turns")
    page.get_by_label("No seat has").uncheck()
    page.get_by_label("certain length").check()
    desk.field("Fewest turns").fill("13")
    desk.field("Most turns").fill("14")
    desk.button("Find a change").click()
    desk.press("Make this change")
    assert "helping = 2" in desk.read("game.toml")


def keep_mine(desk):
    """It is refused again until the page has the version that it would replace."""
    for _ in range(30):
        with desk.page.expect_response("**/do/change") as reply:
            desk.button("Keep mine").click()
        if "refused" not in reply.value.json():
            return
        desk.page.wait_for_timeout(1000)


def test_another_tab_or_program_is_followed_and_never_overwritten(desk, editor, visit):
    other = Desk(visit(editor.address), desk.folder)
    desk.cell(0, 0).click()
    desk.saving(lambda: desk.page.keyboard.press("M"))
    (desk.folder / "cards.csv").write_bytes(theirs := CARDS.replace("Owl", "Bat").encode())
    expect(other.cell(1, 0)).to_have_text("Bat")
    desk.page.keyboard.type("e\n")
    expect(desk.page.get_by_role("alert")).to_contain_text("changed somewhere else")
    expect(desk.cell(1, 0)).to_have_text("Bat")
    expect(desk.cell(0, 0)).to_have_text("Fox")
    assert (desk.folder / "cards.csv").read_bytes() == theirs
    desk.go("Rules")
    for choice, kept in (("Take the other version", "# Theirs"), ("Keep mine", "# Mine")):
        # The other program saves while this tab's save is on its way.
        def save_first(route, _request, choice=choice):
            (desk.folder / "rules.txt").write_text(f"# Theirs, {choice}\n{RULES}")
            route.continue_()

        desk.page.route("**/do/change", save_first, times=1)
        desk.field("The rules").press("Control+Home")
        with desk.page.expect_response("**/do/overview"):
            desk.page.keyboard.insert_text("# Mine\n")
            expect(desk.page.locator(".text-file .banner")).to_be_visible()
        if choice == "Keep mine":
            keep_mine(desk)
        else:
            desk.button(choice).click()
        expect(desk.page.locator("#saved")).to_have_text("Saved")
        assert desk.read("rules.txt").startswith(kept)
        expect(desk.page.locator(".cm-line").first).to_contain_text(kept)
    other.page.locator("#checks").click()
    expect(other.page.get_by_role("dialog")).to_contain_text("Bots played")
    other.button("Close").click()
    other.go("Preview")
    expect(other.page.locator("#cards .tile")).to_have_count(3)


def test_a_huge_upload_is_refused(desk, tmp_path):
    (tmp_path / "huge.png").write_bytes(bytes(MOST_UPLOAD_BYTES + 1))
    desk.page.locator(".panel.card input[type=file]").set_input_files(tmp_path / "huge.png")
    expect(desk.page.get_by_role("alert")).to_contain_text("over the limit of 50 MB")
    assert not (desk.folder / "art").exists()


def test_nobody_else_is_let_in(editor):
    secret, own = urlsplit(editor.address).path, f"http://127.0.0.1:{editor.port}"
    asking = {"method": "POST", "body": "{}"}
    assert editor.status(f"{secret}do/start", **asking, Origin=own) == 200
    for headers in ({"Origin": "http://elsewhere.invalid"}, {"Origin": "null"}, {}):
        assert editor.status(f"{secret}do/start", **asking, **headers) == 403
    assert editor.status(secret, "elsewhere.invalid") == 400
    for path in ("/", "/events", "/do/start", f"{secret[:-2]}/", "/page.js"):
        assert editor.status(path) == editor.status(path, **asking, Origin=own) == 403
