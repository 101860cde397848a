"""printkit play, in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from .served import Served

FILES = {
    "game.toml": 'name = "High Card"\ncards = "cards.csv"\nrules = "rules.txt"\nrulebook = "rules.md"\n',
    "cards.csv": "name,value,quantity\nRuby,6,1\n<b>Moss</b>,5,1\nFlint,4,1\nJet,3,1\nOpal,2,1\nJade,1,1\n",
    "rules.md": "# High Card\n\nPlay every card.",
    "rules.txt": """the table
  there is a stock, face down, holding the deck
  each player has a hand
  each player has a show
set up
  shuffle the stock
  deal 3 cards to each hand
on your turn
  choose one
    - play a card to your show
at the end of each turn
  if every hand is empty, end the game: "the hands ran out"
your score is the total value in your show
""",
}


def served(folder, files, *flags):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return Served(folder, "play", ".", "--bot", "random", *flags)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    with served(folder, FILES) as server:
        yield server


def deal(page, people):
    expect(page.locator("h1")).to_have_text("High Card")
    page.get_by_role("button", name="New", exact=True).click()
    page.get_by_label("People at this screen").select_option(str(people))
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#sheet")).to_be_hidden()
    if people > 1:
        expect(page.locator("#notice")).to_contain_text("Pass to Player 1")
        expect(page.locator(".card")).to_have_count(0)
        page.get_by_role("button", name="I am Player 1").click()
    page.reload()
    expect(page.locator("#hand .open")).to_have_count(3)


def test_a_game_by_mouse_and_keyboard_with_undo_hint_reload_and_record(table, visit):
    address, folder = table.address, table.folder
    page = visit(address)
    deal(page, people=1)
    page.locator("#hand .open").last.click()
    expect(page.get_by_role("log")).to_contain_text("Bot 2 plays")
    felt = page.locator("#felt").aria_snapshot()
    page.reload()
    expect(page.locator("#hand .open")).to_have_count(2)
    assert page.locator("#felt").aria_snapshot() == felt
    assert page.locator("#hand img").first.evaluate("picture => picture.naturalHeight") == 720

    page.keyboard.press("u")
    expect(page.locator("#hand .open")).to_have_count(3)
    page.keyboard.press("h")
    expect(page.locator(".move.hinted")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#hand .open")).to_have_count(2)
    expect(page.locator("#hand .open").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("The game is over: the hands ran out.")
    assert (folder / "output/high-card-core-game-1.json").is_file()

    page.keyboard.press("r")
    expect(page.locator("#sheet article")).to_contain_text("Play every card")


def test_two_people_share_a_phone(table, visit):
    page = visit(table.address, width=360, height=640)
    deal(page, people=2)
    for width, height in ((640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#across .plate", "#mine .plate", "#prompt", "#hand .open >> nth=0"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.locator("#hand .open").last.click()
    page.get_by_role("button", name="Pass to Player 2").dblclick(delay=100)
    expect(page.locator("#notice")).to_contain_text("Pass to Player 2")
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="I am Player 2").click()
    expect(page.locator("#prompt")).to_have_text("Play a card from your hand.")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.locator("#latest").click()
    expect(page.locator("#sheet")).to_contain_text("Player 1 plays")
    close(page)
    for turn, player in enumerate((1, 2, 1, 2)):
        # A last card plays itself.
        if turn < 3:
            page.locator("#hand .open").last.click()
        page.get_by_role("button", name=f"Pass to Player {player}").click()
        page.get_by_role("button", name=f"I am Player {player}").click()
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#notice")).to_contain_text("Pass to Player 1")
    expect(page.locator(".card")).to_have_count(0)


def close(page):
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#sheet")).to_be_hidden()


def test_each_window_closes_and_a_double_click_is_one_move(table, visit):
    page = visit(table.address)
    deal(page, people=1)
    page.get_by_role("button", name="Rules").dblclick(delay=100)
    close(page)
    page.locator("#hand .open").first.click(button="right")
    close(page)
    page.get_by_role("button", name="New", exact=True).click()
    close(page)
    page.locator("#hand .open").first.dblclick(delay=300)
    expect(page.get_by_role("log")).to_contain_text("Bot 2 plays")
    expect(page.locator("#hand .open")).to_have_count(2)
    expect(page.locator("#sheet")).to_be_hidden()
    page.locator("#mine .card").click()
    close(page)
    page.get_by_role("button", name="Hint").click()
    page.locator(".move.hinted").click()
    page.get_by_role("button", name="See the table").click()
    expect(page.locator("#notice")).to_be_hidden()
    page.get_by_role("button", name="See the result").click()
    expect(page.locator("#notice")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#hand .open")).to_have_count(2)


def test_a_second_tab_follows_the_game_and_saves_it(table, visit):
    address, folder = table.address, table.folder
    page = visit(address)
    deal(page, people=1)
    older = visit(address)
    expect(older.locator("#hand .open")).to_have_count(3)
    page.locator("#hand .open").last.click()
    expect(page.get_by_role("log")).to_contain_text("Bot 2 plays")
    before = set(folder.glob("output/*.json"))
    older.get_by_role("button", name="Save").click()
    expect(older.locator("#message")).to_contain_text("Saved as")
    expect(older.locator("#hand .card")).to_have_count(2)
    (record,) = set(folder.glob("output/*.json")) - before
    assert len(json.loads(record.read_bytes())["moves"]) == 2


# With seed 4 the seer is Player 1, who also decides next.
@pytest.mark.parametrize("seed", ["0", "4"])
def test_the_screen_goes_round_for_a_secret_choice(tmp_path, visit, seed):
    rules = FILES["rules.txt"].partition("on your turn")[0].replace("deal 3 cards", "deal 1 card") + (
        "in each round\n  the player who holds a seer\n    choose one\n      - nod\n      - frown\n"
        "  seat 1\n    choose one\n      - wake\n      - doze\n  end the game\n"
    )
    files = FILES | {"cards.csv": "name,quantity\nSeer,1\nVillager,2\n", "rules.txt": rules}
    with served(tmp_path, files, "--players", "3", "--people", "3", "--seed", seed) as server:
        page, asked = visit(server.address), 0
        for player in (1, 2, 3):
            page.get_by_role("button", name=f"I am Player {player}").click()
            nod, done = (page.get_by_role("button", name=name) for name in ("Nod", "Done"))
            expect(nod.or_(done)).to_be_visible()
            if nod.count():
                asked += 1
                nod.click()
            else:
                expect(page.locator("#notice")).to_contain_text("Nothing for you to decide")
            done.click()
        page.get_by_role("button", name="I am Player 1").click()
        expect(page.get_by_role("button", name="Wake")).to_be_visible()
        assert asked == 1


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/state", {"Host": "elsewhere.example"}, 400),
        ("POST", "/do/undo", {"Origin": "http://elsewhere.example"}, 403),
        ("GET", "/do/undo", {}, 405),
        ("GET", "/pictures/unknown.jpg", {}, 404),
    ],
)
def test_the_table_answers_only_its_own_page(table, method, path, headers, status):
    assert table.status(path, method=method, **headers) == status


def test_dice_a_grid_and_what_is_on_a_card_are_shown(tmp_path, visit):
    rules = FILES["rules.txt"].partition("on your turn")[0].replace("a show", "a show, a grid of 2 by 2") + (
        "on your turn\n  roll 2 dice\n  choose one\n    - play a card in an empty space in your show\n"
        "        put 2 charge counters on it\n        tap it\n  choose one\n    - wait\n    - rest\n"
    )
    with served(tmp_path, FILES | {"rules.txt": rules}) as server:
        page = visit(server.address)
        expect(page.locator(".die")).to_have_count(2)
        for die in page.locator(".die").all():
            expect(die).to_have_accessible_name(f"A die that shows {die.locator('i').count()}")
        page.locator("#hand .open").last.click()
        spaces = page.locator("#mine .grid .open")
        expect(spaces).to_have_count(4)
        boxes = [each.bounding_box() for each in spaces.all()]
        assert (len({round(box["x"]) for box in boxes}), len({round(box["y"]) for box in boxes})) == (2, 2)
        spaces.last.click()
        expect(page.get_by_role("log")).to_contain_text("in space b2")
        expect(page.locator("#mine .tapped .tags")).to_contain_text("2")


def test_dice_are_picked_up_to_be_rolled_again(tmp_path, visit):
    rules = FILES["rules.txt"].partition("on your turn")[0] + (
        "on your turn\n  roll 3 dice\n  choose one\n    - reroll any of the dice\n    - stop\n"
        "  choose one\n    - wait\n    - rest\n"
    )
    with served(tmp_path, FILES | {"rules.txt": rules}) as server:
        page = visit(server.address)
        page.get_by_role("button", name="Reroll any of the dice").click()
        page.locator(".die.open").first.click()
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator(".die.chosen")).to_have_count(0)
        page.locator(".die.open").first.click()
        page.get_by_role("button", name=re.compile(r"^Reroll \d$")).click()
        expect(page.get_by_role("log")).to_contain_text("You reroll the")
