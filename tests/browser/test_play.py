"""printkit play, in a browser."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

FILES = {
    "game.toml": 'name = "High Card"\ncards = "cards.csv"\nrules = "rules.txt"\nrulebook = "rules.md"\n',
    "cards.csv": "name,value,quantity\nRuby,3,2\n<b>Moss</b>,2,2\nFlint,1,2\n",
    "rules.md": "# High Card\n\nPlay every card.",
    "rules.txt": """the table
  there is a stock, face down, holding the deck
  each player has a hand
  each player has a show
set up
  shuffle the stock
  deal 2 cards to each hand
on your turn
  choose one
    - play a card to your show
at the end of each turn
  if every hand is empty, end the game: "the hands ran out"
your score is the total value in your show
""",
}


@contextmanager
def served(folder, files, *flags):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "printkit", "play", ".", "--no-open", "--port", "0", "--bot", "random"]
    with subprocess.Popen([*command, *flags], cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
        finally:
            process.terminate()
        assert process.communicate(timeout=60)[1] == "Stopped.\n"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    with served(folder, FILES) as address:
        yield address, folder


def deal(page, people):
    expect(page.locator("h1")).to_have_text("High Card")
    page.get_by_role("button", name="New").click()
    page.get_by_label("People at this screen").select_option(str(people))
    page.locator("#latest > span").evaluate("line => line.classList.add('old')")
    with page.expect_response("**/do/new?*"):
        page.get_by_role("button", name="Deal").click()
    if people > 1:
        expect(page.locator("#notice")).to_contain_text("Pass to Player 1")
        expect(page.locator(".card")).to_have_count(0)
        page.get_by_role("button", name="I am Player 1").click()
    # The last table stays until the new one's pictures are ready, and a click on it would not count.
    expect(page.locator("#latest > .old")).to_have_count(0)
    expect(page.locator("#hand .open")).to_have_count(2)


def test_a_game_by_mouse_and_keyboard_with_undo_hint_reload_and_record(table, visit):
    address, folder = table
    page = visit(address)
    deal(page, people=1)
    page.locator("#hand .open").last.click()
    expect(page.locator("#log")).to_contain_text("Bot 2: Play")
    felt = page.locator("#felt").aria_snapshot()
    page.reload()
    expect(page.locator("#hand .open")).to_have_count(1)
    assert page.locator("#felt").aria_snapshot() == felt
    assert page.locator("#hand img").evaluate("picture => picture.naturalHeight") == 720

    page.keyboard.press("u")
    expect(page.locator("#hand .open")).to_have_count(2)
    page.keyboard.press("h")
    expect(page.locator(".move.hinted")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#hand .open")).to_have_count(1)
    expect(page.locator("#hand .open")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("The hands ran out.")
    assert (folder / "output/high-card-core-game-1.json").is_file()

    page.keyboard.press("r")
    expect(page.locator("#sheet img").first).to_have_attribute("alt", re.compile("Play every card"))


def test_two_people_share_a_phone(table, visit):
    page = visit(table[0], width=360, height=640)
    deal(page, people=2)
    for width, height in ((640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#across.lines")).to_have_count(int(width > height))
        assert page.locator("#felt").evaluate(
            "felt => felt.scrollHeight <= felt.clientHeight + 1 && felt.scrollWidth <= felt.clientWidth"
        )
    page.locator("#hand .open").last.click()
    page.get_by_role("button", name="Pass to Player 2").dblclick(delay=100)
    expect(page.locator("#notice")).to_contain_text("Pass to Player 2")
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="I am Player 2").click()
    expect(page.locator("#prompt")).to_contain_text("Player 2, your move")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.locator("#latest").click()
    expect(page.locator("#sheet")).to_contain_text("Player 1: Play")
    close(page)
    for player in (1, 2):
        page.locator("#hand .open").last.click()
        page.get_by_role("button", name=f"Pass to Player {player}").click()
        page.get_by_role("button", name=f"I am Player {player}").click()
    page.locator("#hand .open").last.click()
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#notice")).to_contain_text("Pass to Player 1")
    expect(page.locator(".card")).to_have_count(0)


def close(page):
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#sheet")).to_be_hidden()


def test_each_window_closes_and_a_double_click_is_one_move(table, visit):
    page = visit(table[0])
    deal(page, people=1)
    page.get_by_role("button", name="Rules").dblclick(delay=100)
    close(page)
    page.locator("#hand .open").first.click(button="right")
    close(page)
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Cancel").click()
    page.locator("#hand .open").first.dblclick(delay=300)
    expect(page.locator("#log")).to_contain_text("Bot 2: Play")
    expect(page.locator("#hand .open")).to_have_count(1)
    expect(page.locator("#sheet")).to_be_hidden()
    page.locator("#mine .card").click()
    close(page)
    page.get_by_role("button", name="Hint").click()
    page.locator(".move.hinted").click()
    page.get_by_role("button", name="See the table").click()
    expect(page.locator("#notice")).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#hand .open")).to_have_count(1)


def test_an_older_tab_saves_and_says_that_it_was_behind(table, visit):
    address, folder = table
    page = visit(address)
    deal(page, people=1)
    older = visit(address)
    expect(older.locator("#hand .open")).to_have_count(2)
    page.locator("#hand .open").last.click()
    expect(page.locator("#log")).to_contain_text("Bot 2: Play")
    before = set(folder.glob("output/*.json"))
    older.get_by_role("button", name="Save").click()
    expect(older.locator("#message")).to_contain_text(re.compile("another tab.*Saved as"))
    (record,) = set(folder.glob("output/*.json")) - before
    assert len(json.loads(record.read_bytes())["moves"]) == 2


# With seed 4 the seer is Player 1, who also decides next.
@pytest.mark.parametrize("seed", ["0", "4"])
def test_the_screen_goes_round_for_a_secret_choice(tmp_path, visit, seed):
    rules = FILES["rules.txt"].partition("on your turn")[0].replace("deal 2 cards", "deal 1 card") + (
        "in each round\n  the player who holds a seer\n    choose one\n      - nod\n      - frown\n"
        "  seat 1\n    choose one\n      - wake\n      - doze\n  end the game\n"
    )
    files = FILES | {"cards.csv": "name,quantity\nSeer,1\nVillager,2\n", "rules.txt": rules}
    with served(tmp_path, files, "--players", "3", "--people", "3", "--seed", seed) as address:
        page, asked = visit(address), 0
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
        ("POST", "/do/undo?version=1", {"Origin": "http://elsewhere.example"}, 403),
        ("GET", "/do/undo?version=1", {}, 405),
        ("GET", "/pictures/unknown.jpg", {}, 404),
    ],
)
def test_the_table_answers_only_its_own_page(table, method, path, headers, status):
    connection = HTTPConnection(urlsplit(table[0]).netloc)
    connection.request(method, path, headers=headers)
    assert connection.getresponse().status == status
    connection.close()


def test_dice_a_grid_and_what_is_on_a_card_are_shown(tmp_path, visit):
    rules = FILES["rules.txt"].partition("on your turn")[0].replace("a show", "a show, a grid of 2 by 2") + (
        "on your turn\n  roll 2 dice\n  choose one\n    - play a card in an empty space in your show\n"
        "        put 2 charge counters on it\n        tap it\n  choose one\n    - wait\n    - rest\n"
    )
    with served(tmp_path, FILES | {"rules.txt": rules}) as address:
        page = visit(address)
        expect(page.locator(".die")).to_have_count(2)
        shown = re.findall(r"\d", page.locator(".dice").get_attribute("aria-label"))
        assert [str(die.locator("i").count()) for die in page.locator(".die").all()] == shown
        page.locator("#hand .open").last.click()
        spaces = page.locator("#mine .grid .open")
        expect(spaces).to_have_count(4)
        boxes = [each.bounding_box() for each in spaces.all()]
        assert (len({round(box["x"]) for box in boxes}), len({round(box["y"]) for box in boxes})) == (2, 2)
        spaces.last.click()
        expect(page.locator("#log")).to_contain_text("in b2")
        expect(page.locator("#mine .tapped .tags")).to_contain_text("2")
