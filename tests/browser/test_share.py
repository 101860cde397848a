"""printkit play --share, with several browsers at once."""

import json
import re
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from printkit import api
from printkit.web.table.door import ACTIONS
from printkit.web.table.routes import MOST_BYTES, MOST_WAITING

from .served import Served
from .test_play import FILES, close

PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}


def shared(folder, *flags, port=0):
    for name, text in FILES.items():
        if not (folder / name).exists():
            (folder / name).write_text(text, encoding="utf-8")
    flags = ("--share", "--host", "127.0.0.1", "--people", "2", "--bot", "random", *flags)
    return Served(folder, "play", ".", *flags, port=port)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Join").tap()
    return page


def play_a_card(page):
    """A first tap only picks the card up."""
    page.locator("#hand .open").last.tap()
    expect(page.locator("#held")).to_be_visible()
    page.locator("#moves .move").tap()
    expect(page.locator("#held")).to_be_hidden()


def test_two_friends_play_and_their_game_is_reported_and_stepped_through(tmp_path, visit):
    with shared(tmp_path) as server:
        host = visit(server.address + "/")
        expect(host.get_by_role("img", name="QR code for Player 2")).to_be_visible()
        expect(host.get_by_label("Link for Player 1")).to_have_value(server.links[0])
        button(host, "Copy the link").first.click()
        expect(host.locator("#message")).to_have_text("The link is copied.")
        ana = join(visit(server.links[0], **PHONE), "Ana")
        button(ana, "Read the rules").tap()
        expect(ana.locator("article")).to_contain_text("Play every card.")
        close(ana)
        ben = join(visit(server.links[1], **PHONE), "ana")
        expect(ben.locator("#message")).to_contain_text("That name is taken")
        join(ben, "<i>Ben</i>")
        expect(ben.locator("#prompt")).to_have_text("Waiting for Ana…")

        ana.locator("#hand .open").last.tap()
        ana.locator("#held").tap()
        play_a_card(ana)
        expect(ben.get_by_role("log")).to_contain_text("Ana plays")
        expect(ana.locator("#prompt")).to_have_text("Waiting for <i>Ben</i>…")
        for asker, answer in ((ana, "Cancel"), (ben, "Refuse"), (ben, "Agree")):
            button(ana, "Undo").tap()
            expect(ben.locator("#notice")).to_contain_text("Ana wants to take back")
            button(asker, answer).tap()
            expect(ana.locator("#hand .card")).to_have_count(3 if answer == "Agree" else 2)
            expect(ben.locator("#notice")).to_be_hidden()

        ben.locator("#hand .card").last.tap()
        card = ben.locator("#sheet h2").inner_text()
        button(ben, "Leave a note on this card").tap()
        button(ben, "I did not understand this.").tap()
        button(ben, "Keep the note").tap()
        play_a_card(ana)
        button(ana, "Note").tap()
        ana.get_by_role("textbox").fill("<script>slow")
        button(ana, "Keep the note").tap()
        ben.reload()
        for page in (ben, ana, ben):
            play_a_card(page)
        button(ana, "4 of 5 stars").tap()
        expect(button(ana, "4 of 5 stars")).to_have_attribute("aria-pressed", "true")
        expect(host.get_by_role("status")).to_contain_text("Moves: 6. Notes: 2. Saved as")

        (tmp_path / "cards.csv").write_text("name,value,quantity\nNewt,1,6\n", encoding="utf-8")
        for page in (ana, ben):
            button(page, "Play again").tap()
        expect(ben.locator("#hand .card").first).to_have_accessible_name(re.compile("Newt"))

    (tmp_path / "cards.csv").write_text(FILES["cards.csv"], encoding="utf-8")
    (record,) = tmp_path.glob("output/*.json")
    found = api.report([record]).to_json()
    assert (found["games"], found["ratings"], found["notes"][0]["card"]) == (1, [4], card)
    with Served(tmp_path, "replay", record, "--table") as server:
        page = visit(server.address)
        expect(page.locator("#turn .context")).to_contain_text("I did not understand this.")
        button(page, "Next note").click()
        expect(page.locator("#turn .context")).to_have_text("Ana: “<script>slow”")
        button(page, "Next").click()
        expect(page.locator("#prompt")).to_have_text("After move 2 of 6")
        button(page, "Back").click()
        expect(page.locator("#prompt")).to_have_text("After move 1 of 6")
        page.get_by_label("Seen by").select_option("2")
        expect(page.locator("#hand .card")).to_have_count(3)
        page.get_by_role("slider").fill("6")
        expect(page.locator("#prompt")).to_contain_text("win")


def test_a_restart_loses_nothing_and_the_host_hands_a_seat_to_a_bot(tmp_path, browser):
    # These pages are meant to be refused in the end, which `visit` takes for a fault.
    with browser.new_context(has_touch=True) as context:
        ana, ben, host = (context.new_page() for _ in range(3))
        with shared(tmp_path) as first:
            for page, link in zip((ana, ben, host), first.links, strict=True):
                page.goto(link)
            join(ana, "Ana"), join(ben, "Ben")
            play_a_card(ana)
            expect(ben.locator("#hand .open")).to_have_count(3)
            before = ben.locator("main").aria_snapshot()
        expect(ben.locator("#message")).to_contain_text("Nothing is lost")
        with shared(tmp_path, port=first.port) as second:
            assert second.links == first.links and "goes on" in second.said
            expect(ben.locator("#message")).to_be_hidden()
            assert ben.locator("main").aria_snapshot() == before
            button(host, "Hand to a bot").last.click()
            expect(ana.get_by_role("log")).to_contain_text("Ben (bot) plays")
            button(host, "Give the seat back").click()
            for name in ("Deal again", "Cancel", "Deal again", "End this game, and deal again"):
                button(host, name).click()
            expect(ben.locator("#hand .card")).to_have_count(3)
        with shared(tmp_path, "--new-links", port=first.port):
            expect(ana.locator("#message")).to_contain_text("This link no longer works")


def test_a_table_works_behind_a_proxy_that_gives_it_a_folder(tmp_path, visit):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            connection = HTTPConnection("127.0.0.1", server.port)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            connection.request(self.command, self.path.removeprefix("/cards"), body, dict(self.headers))
            with connection.getresponse() as reply:
                self.send_response_only(reply.status)
                for header in reply.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(reply.read())

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        proxy.handle_error = lambda *_: None
        base = f"http://127.0.0.1:{proxy.server_port}/cards"
        with shared(tmp_path, "--url", base, "--people", "1") as server:
            assert server.links[0].startswith(f"{base}/")
            page = join(visit(server.links[0], **PHONE), "Ana")
            play_a_card(page)
            expect(page.get_by_role("log")).to_contain_text("Bot 2 plays")
            page.close()
        proxy.shutdown()


def test_a_link_reaches_its_own_seat_and_nothing_else(tmp_path):
    def state(link):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", f"{link}/state")
        with connection.getresponse() as reply:
            return reply.read().decode(), reply.headers["X-Tag"]

    def post(link, action, body):
        return server.status(f"{link}/do/{action}", method="POST", body=body)

    with shared(tmp_path) as server:
        ana, ben, _ = (urlsplit(each).path for each in server.links)
        for link, name in ((ana, "Ana"), (ben, "Ben")):
            assert post(link, "join", json.dumps({"name": name})) == 200
        own, others = (set(re.findall(r"pictures/\w+\.jpg", state(link)[0])) for link in (ana, ben))
        assert {server.status(f"{ana}/{each}") for each in own} == {200}
        nothing = ["/", "/state", f"{ana}0/state", f"{ana}/../cards.csv", f"{ana}/rules.txt", f"{ana}/files"]
        assert {server.status(e) for e in (*nothing, *(f"{ana}/{e}" for e in others - own))} == {404}
        assert len(others - own) == 3 and post(ana, "save", "{}") == 404
        assert [post(ana, "note", e) for e in ("x" * (MOST_BYTES + 1), "[", '{"text": 3}')] == [413, 400, 400]

        tag, waiting = state(ben)[1], [HTTPConnection("127.0.0.1", server.port) for _ in range(MOST_WAITING)]
        for each in waiting:
            each.request("GET", f"{ben}/state?has={tag}")
        assert 429 in (server.status(f"{ben}/state") for _ in range(50))
        for each in waiting:
            each.close()
        assert 429 in (post(ben, "rate", "{}") for _ in range(10 * ACTIONS[0]))
        assert post(ana, "rate", "{}") == 200


@pytest.mark.parametrize("flags", [("--host", "127.0.0.1"), ("--share", "--url", "cards.example")])
def test_a_wrong_option_is_refused(tmp_path, flags):
    (tmp_path / "cards.csv").write_text(FILES["cards.csv"], encoding="utf-8")
    with pytest.raises(AssertionError, match=flags[-2]):
        Served(tmp_path, "play", "cards.csv", *flags)
