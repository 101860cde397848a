"""printkit play, in a browser."""

import re
import subprocess
import sys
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


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "printkit", "play", ".", "--no-open", "--port", "0", "--bot", "random"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0], folder
        finally:
            process.terminate()
        assert process.communicate(timeout=60)[1] == "Stopped.\n"


def deal(page, people):
    expect(page.locator("h1")).to_have_text("High Card")
    page.get_by_role("button", name="New").click()
    page.get_by_label("People at this screen").select_option(str(people))
    page.locator("#latest > span").evaluate("line => line.classList.add('old')")
    with page.expect_response("**/do/new?*"):
        page.get_by_role("button", name="Deal").click()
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
    page.get_by_role("button", name="Pass to Player 2").click()
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="I am Player 2").click()
    expect(page.locator("#prompt")).to_contain_text("Player 2, your move")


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
