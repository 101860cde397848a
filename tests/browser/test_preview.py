"""printkit preview, run as a designer runs it."""

import shutil
import signal
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from coloraide import Color
from PIL import Image
from playwright.sync_api import expect

from printkit import api
from printkit.core.findings import InputError
from printkit.core.sizes import BLEED, SAFE_MARGIN
from printkit.press.colour.profile import PrintCondition
from printkit.web.preview import watching
from printkit.web.preview.session import open_session

from .served import Served

CARDS = "name,colour,text\nRuby,#e02020,Gain one.\nMoss,#20a020,<script>window.ran = true</script>\n"
FRONT = """<div class="bleed" style="background: {{ card.colour }}"></div>
<div style="margin: 6mm; height: 20mm; background: white">{{ card.text }}</div>
<img src="art/mark.svg" style="position: absolute; left: 21mm; top: 65mm; width: 20mm">"""
MARK = '<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="{}"/></svg>'
STYLE = "p { color: rgb(0, 0, 0) }\nb { margin: 0 }\n"
BASE = 'cards = "cards.csv"\nfront = "card.html"\nrulebook = "rules.md"\nstyle = "card.css"\n'
VARIANT = 'extends = "../base"\nname = "Gems"\n'
EYES = ("grey", "protan", "deutan", "tritan")
FILES = {
    "base/game.toml": BASE,
    "base/cards.csv": CARDS,
    "base/card.html": FRONT,
    "base/card.css": STYLE,
    "base/art/mark.svg": MARK.format("black"),
    "base/rules.md": "# Gems",
    "gems/game.toml": VARIANT,
}


class Preview(Served):
    def __init__(self, folder, *arguments):
        super().__init__(folder, "preview", *arguments)

    def save(self, name, text):
        """As many editors do: by renaming a new file over the old."""
        draft = (self.folder / name).with_name(".draft")
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.folder / name)


def lay_out(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    with Preview(lay_out(tmp_path_factory.mktemp("preview")), "gems") as running:
        yield running


@pytest.fixture
def page(preview, visit, request):
    """The page of the game as it first was."""
    for name, text in FILES.items():
        preview.save(name, text)
    # Saved last, so that once it shows, the rest does.
    title = f"Gems {id(request.node)}"
    preview.save("gems/game.toml", VARIANT.replace("Gems", title))
    page = visit(preview.address)
    expect(page.locator("h1")).to_have_text(title)
    return page


def tile(page, name):
    return page.locator("#cards .tile", has=page.get_by_alt_text(name, exact=True))


def colour_of(holder, down=0.5):
    """What the screen shows in the middle of a face or a page, or further down."""
    holder.locator("img").first.evaluate("image => image.decode()")
    shot = Image.open(BytesIO(holder.locator(".front").screenshot())).convert("RGB")
    return shot.getpixel((shot.width // 2, int(shot.height * down)))


def is_old(page):
    mark = "side => getComputedStyle(side, '::after').content"
    return page.locator("main .front:visible").first.evaluate(mark) == '"Old"'


def await_change(holder, change):
    image = holder.locator("img").first
    before = image.get_attribute("src")
    change()
    expect(image).not_to_have_attribute("src", before)


def test_a_click_pulls_the_card_list_and_nothing_else_does(page, preview, source):
    button = page.get_by_role("button", name="Pull the card list")
    expect(button).to_be_hidden()
    preview.save("gems/game.toml", f'{VARIANT}more_cards = "pulled.csv"\nsource = "{source.address}"\n')
    expect(button).to_be_visible()
    foreign = page.request.post(f"{preview.address}pull", headers={"Origin": source.address})
    assert (foreign.status, source.asked) == (403, [])
    source.body = b"<html>Sign in"
    button.click()
    expect(page.locator("#pulled")).to_contain_text("not shared")
    source.body = b"name,colour,text\nOpal,#ffffff,New\n"
    button.click()
    expect(tile(page, "Opal")).to_be_visible()


def test_a_saved_cell_changes_its_card_and_no_other(page, preview):
    ruby, moss = tile(page, "Ruby"), tile(page, "Moss").locator("img").first
    assert colour_of(ruby) == pytest.approx((224, 32, 32), abs=4)
    untouched = moss.get_attribute("src")
    await_change(
        ruby, lambda: (preview.folder / "base/cards.csv").write_text(CARDS.replace("e02020", "2020e0"))
    )
    assert colour_of(ruby) == pytest.approx((32, 32, 224), abs=4)
    assert moss.get_attribute("src") == untouched


def test_templates_pictures_and_new_folders_of_an_extended_game_are_followed(page, preview):
    ruby = tile(page, "Ruby")
    await_change(ruby, lambda: preview.save("base/art/mark.svg", MARK.format("yellow")))
    assert colour_of(ruby, down=0.85) == pytest.approx((255, 255, 0), abs=4)
    shutil.copytree(preview.folder / "base/art", preview.folder / "base/new")
    await_change(
        ruby, lambda: preview.save("base/card.html", FRONT.replace("art/", "new/").replace("21mm", "22mm"))
    )
    await_change(ruby, lambda: preview.save("base/new/mark.svg", MARK.format("cyan")))
    assert colour_of(ruby, down=0.85) == pytest.approx((0, 255, 255), abs=4)


def test_a_finding_lies_on_its_card_and_cells_stay_text(page, preview):
    name = "<script>window.ran = true</script>"
    preview.save("base/cards.csv", f"{CARDS}{name},white,{'Far too much. ' * 30}\n")
    expect(tile(page, name).locator(".finding.error").first).to_contain_text("overflows")
    expect(tile(page, name).locator("figcaption")).to_contain_text(name)
    expect(page.locator("#findings")).to_contain_text(name)
    assert page.evaluate("window.ran") is None
    assert tile(page, "Ruby").locator(".finding").count() == 0
    page.get_by_role("button", name="Show the card").first.click()
    expect(tile(page, name).locator(".front")).to_be_focused()
    preview.save("base/cards.csv", CARDS)
    expect(page.locator(".finding.error")).to_have_count(0)


# One page serves for all, since opening a page takes longer than a save.
BROKEN_SAVES = [
    ("base/game.toml", BASE + "oops", "game.toml:5"),
    ("base/game.toml", BASE.replace("card.html", "crad.html"), "crad.html"),
    ("base/card.html", "{{ card.txet }}", "txet"),
    ("base/card.html", FRONT.replace('white">', "white>"), "card.html:2"),
    ("base/card.html", f"\n<!-- {FRONT}", "card.html:2"),
    ("base/card.css", STYLE.replace("}", "", 1), "card.css:1"),
    ("base/card.css", STYLE.replace("0)", "0"), "card.css:1"),
    ("base/cards.csv", "", "cards.csv"),
    ("base/game.toml", BASE + 'rules = "card.html"', "--trust"),
]


def test_a_broken_save_shows_its_error_and_keeps_the_view(page, preview):
    ruby = tile(page, "Ruby").locator("img").first
    before = ruby.get_attribute("src")
    for name, text, said in BROKEN_SAVES:
        preview.save(name, text)
        expect(page.get_by_role("alert")).to_contain_text(said)
        assert ruby.get_attribute("src") == before, text
        assert is_old(page), text
        expect(page.locator("#findings .finding").first).to_contain_text(said)
        preview.save(name, FILES[name])
        expect(page.get_by_role("alert")).to_be_hidden()


def test_sheets_and_rulebook_show_and_follow(page, preview):
    page.get_by_role("radio", name="Sheets").check()
    sheet = page.locator("#sheets .tile").first
    sheet.locator("img").first.evaluate("image => image.decode()")
    colours = Image.open(BytesIO(sheet.screenshot())).convert("RGB").getcolors(1_000_000)
    assert any(count > 5000 and colour == pytest.approx((224, 32, 32), abs=4) for count, colour in colours)
    await_change(sheet, lambda: page.get_by_label("Paper").select_option("Letter"))
    page.get_by_role("radio", name="Rulebook").check()
    first = page.locator("#rulebook .tile")
    assert colour_of(first) == (255, 255, 255)
    painted = '<div style="height: 150mm; background: blue"></div>\n\n![](gone.png)'
    await_change(first, lambda: preview.save("base/rules.md", painted))
    assert colour_of(first) == pytest.approx((0, 0, 255), abs=4)
    expect(page.locator("#findings .error", has_text="gone.png")).to_have_count(1)


def test_a_broken_rulebook_is_marked_old_and_its_error_goes_with_the_next_save(page, preview):
    page.get_by_role("radio", name="Rulebook").check()
    expect(page.locator("#status")).to_have_text("Up to date")
    preview.save("base/rules.md", "# Gems\n\n{{ settings.hnad }}")
    expect(page.get_by_role("alert")).to_contain_text("rules.md:3")
    expect(page.locator("#status")).to_have_text("Waiting for a save")
    assert is_old(page)
    page.get_by_role("radio", name="Cards").check()
    assert not is_old(page)
    preview.save("base/game.toml", "oops")
    expect(page.get_by_role("alert")).to_contain_text("game.toml:1")
    expect(page.locator("#findings .finding")).to_have_count(1)


@pytest.mark.parametrize("width", [390, 683, 1280])
def test_the_state_is_in_view_when_scrolled_and_with_a_card_enlarged(width, page, preview):
    page.set_viewport_size({"width": width, "height": 500})
    page.get_by_label("Size").fill("2.5")
    page.locator("#cards figcaption").last.scroll_into_view_if_needed()
    preview.save("base/game.toml", "oops")
    on_top = """element => {
        const { x, y, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + 5, y + height / 2));
    }"""
    for _ in ("scrolled", "enlarged"):
        for part in (page.locator("#broken .where"), page.locator("#status")):
            expect(part).to_be_in_viewport(ratio=1)
            assert part.evaluate(on_top)
        page.locator("#cards .front").last.dispatch_event("click")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("header #broken")).to_be_visible()


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such name.")
def test_names_that_are_not_utf_8_do_not_end_the_watch(page, preview):
    for make in (Path.touch, Path.unlink, Path.mkdir, Path.rmdir):
        make(preview.folder / "base/caf\udce9")
        preview.save("gems/game.toml", VARIANT.replace("Gems", make.__name__))
        expect(page.locator("h1")).to_have_text(make.__name__)


def test_editions_switch_and_scrolls_and_switches_are_kept(page, preview):
    rows = "name,colour,text,edition\nRuby,red,,\nMoss,green,,\nOpal,white,,grand\n"
    preview.save("base/cards.csv", rows)
    preview.save("base/game.toml", BASE + 'editions = ["core", "grand"]')
    page.set_viewport_size({"width": 1000, "height": 400})
    page.get_by_label("Find a card").fill("opal")
    expect(page.locator("#empty")).to_contain_text("in the grand edition")
    page.get_by_label("Edition").select_option("Grand")
    expect(tile(page, "Opal")).to_be_visible()
    page.get_by_label("Backs").check()
    main, scrolls = page.locator("main"), {"Cards": 30, "Sheets": 200}
    for tab, scroll in scrolls.items():
        page.get_by_role("radio", name=tab).check()
        expect(main).to_have_js_property("scrollTop", 0)
        main.evaluate(f"main => main.scrollTop = {scroll}")
    page.get_by_label("Paper").select_option("Letter")
    page.reload()
    expect(page.get_by_label("Paper")).to_have_value("Letter")
    for tab, scroll in scrolls.items():
        page.get_by_role("radio", name=tab).check()
        expect(main).to_have_js_property("scrollTop", scroll)
    page.get_by_role("radio", name="Cards").check()
    expect(page.locator("#backs")).to_be_checked()
    expect(page.get_by_label("Edition")).to_have_value("grand")


def test_a_card_shows_what_its_effect_was_taken_to_mean(page, preview):
    table = "there is a draw pile, holding the deck\nthere is a discard pile\neach player has a hand\n"
    cards = "name,colour,text,effect\nRuby,#e02020,A,Each other player draws a card.\nMoss,#20a020,B,\n"
    preview.save("base/rules.txt", table + "on your turn\n  draw a card and do its effect\n  end the game\n")
    preview.save("base/cards.csv", cards)
    preview.save("base/game.toml", BASE + 'rules = "rules.txt"\nplayers = [2, 2]')
    rows = tile(page, "Ruby").locator(".meaning p")
    expect(rows).to_contain_text(["for each player other than the acting player", "player X draws 1 card"])
    assert rows.last.bounding_box()["x"] > rows.first.bounding_box()["x"]
    expect(tile(page, "Moss").locator(".meaning")).to_be_hidden()
    preview.save("base/cards.csv", cards.replace("Each other player draws", "Discard"))
    expect(rows).to_contain_text(["the acting player discards 1 card"])
    preview.save("base/cards.csv", cards.replace("draws", "drows"))
    expect(tile(page, "Ruby").locator(".meaning")).to_be_hidden()


def test_a_mistake_in_plain_rules_shows_its_line_with_the_caret_in_place(page, preview):
    rules = "the table\n  there is a draw pile, holding the deck\nset up\n  shuffle the drow pile\n"
    preview.save("base/rules.txt", rules + "on your turn\n  end the game\n")
    preview.save("base/game.toml", BASE + 'rules = "rules.txt"\nplayers = [2, 2]')
    mistake = page.locator("#broken .finding", has_text="rules.txt:4")
    left_of = """(quote, text) => {
        const range = new Range(), start = quote.textContent.indexOf(text);
        range.setStart(quote.firstChild, start);
        range.setEnd(quote.firstChild, start + 1);
        return range.getBoundingClientRect().x;
    }"""
    quote = mistake.locator("pre")
    assert quote.evaluate(left_of, "^") == pytest.approx(quote.evaluate(left_of, "drow"), abs=0.5)
    assert not is_old(page)
    preview.save("base/rules.txt", rules.replace("drow", "draw"))
    expect(mistake).to_have_count(0)


def test_a_board_is_among_the_sheets_in_tiles(page, preview):
    preview.save("base/game.toml", BASE + '[[design]]\nwhere = { name = "Ruby" }\nsize = "300x300mm"')
    page.get_by_role("radio", name="Sheets").check()
    corner = page.locator("#sheets .tile", has_text="Ruby, tile B2")
    corner.scroll_into_view_if_needed()
    assert colour_of(corner) == pytest.approx((224, 32, 32), abs=4)


def test_the_lines_lie_where_they_should(page):
    ruby = tile(page, "Ruby")
    assert ruby.locator(".line:visible").count() == 0
    for name in ("Cut", "Bleed", "Safe zone"):
        page.get_by_label(name, exact=True).check()
    face, bleed, cut, safe = (
        ruby.locator(f".front {part}").bounding_box() for part in ("img", ".bleed", ".cut", ".safe")
    )
    mm = cut["width"] / 63.5
    assert face == pytest.approx(bleed, abs=0.1)
    assert (cut["x"] - bleed["x"]) / mm == pytest.approx(BLEED, abs=0.05)
    assert (safe["y"] - cut["y"]) / mm == pytest.approx(SAFE_MARGIN, abs=0.05)


def ruby_as_seen(eye):
    ruby = Color("#e02020")
    seen = ruby.filter("grayscale", 1) if eye == "grey" else ruby.filter(eye, method="machado")
    return pytest.approx([255 * part for part in seen.convert("srgb").clip()[:3]], abs=8)


def test_the_colour_switches_agree_with_a_colour_library(page):
    for eye in EYES:
        page.get_by_label("Colours").select_option(eye)
        assert colour_of(tile(page, "Ruby")) == ruby_as_seen(eye)


def test_the_print_shops_colours_are_those_of_its_profile(page):
    designed = colour_of(tile(page, "Ruby"))
    printed = PrintCondition().proof(Image.new("RGB", (1, 1), designed)).getpixel((0, 0))
    assert printed != pytest.approx(designed, abs=8)
    page.get_by_label("Colours").select_option("printed")
    assert colour_of(tile(page, "Ruby")) == pytest.approx(printed, abs=4)
    page.get_by_label("Colours").select_option("")
    assert colour_of(tile(page, "Ruby")) == designed


def test_the_colour_switches_work_in_firefox(page, preview, firefox):
    firefox.call("Navigate", url=preview.address)
    for eye in EYES:
        firefox.call("ElementClick", id=firefox.find(f"option[value={eye}]"))
        shot = Image.open(BytesIO(firefox.screenshot("#cards .front"))).convert("RGB")
        assert shot.getpixel((shot.width // 2, shot.height // 2)) == ruby_as_seen(eye)


def test_it_serves_only_the_preview_and_only_to_this_computer(preview):
    assert preview.status("/") == preview.status("/", f"localhost:{preview.port}") == 200
    for path in ("/", "/events"):
        assert preview.status(path, f"elsewhere.invalid:{preview.port}") == 400
    for path in ("/gems/game.toml", "/../base/cards.csv", "/pictures/..%2Fbase%2Fart.jpg", "/pictures/x.jpg"):
        assert preview.status(path) == 404
    sockets = psutil.Process(preview.process.pid).net_connections()
    assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", preview.port)]


def test_a_game_broken_at_the_start_recovers_is_played_later_and_says_when_it_stops(tmp_path, visit, browser):
    (lay_out(tmp_path) / "base/game.toml").write_text("oops")
    with Preview(tmp_path, "gems", "--trust") as preview:
        page = visit(preview.address)
        expect(page.get_by_role("alert")).to_contain_text("game.toml:1")
        preview.save("base/rules.py", "raise ValueError('no rules yet')")
        preview.save("base/game.toml", BASE + 'rules = "rules.py"\nplayers = [2, 2]')
        expect(page.locator("#cards .tile")).to_have_count(2)
        expect(page.locator("#findings")).to_contain_text("no rules yet")
        # Not `visit`'s page, which may log no failed request.
        page.close()
        page = browser.new_page()
        page.goto(preview.address)
        expect(page.locator("#cards .tile")).to_have_count(2)
    expect(page.get_by_role("alert")).to_contain_text("no longer follows your saves")
    assert is_old(page)
    page.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_in_the_middle_of_the_work_leaves_nothing_running(tmp_path, write):
    write("deck.csv", "name\n" + "".join(f"{tmp_path.name} {n}\n" for n in range(200)))
    with Preview(tmp_path, "deck.csv") as preview:
        parent = psutil.Process(preview.process.pid)
        listener = HTTPConnection("127.0.0.1", preview.port)
        listener.request("GET", "/events")
        assert listener.getresponse().status == 200
        while len(children := parent.children(recursive=True)) < 2:
            assert preview.process.poll() is None
            time.sleep(0.01)
        # A terminal sends Ctrl-C to them all.
        for process in (parent, *children):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
        assert preview.process.communicate(timeout=60)[0] == "Stopped.\n"
        assert preview.process.returncode == 0
        _, alive = psutil.wait_procs(children, timeout=2)
        assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_busy_port_and_untrusted_rules_are_refused(cli, write):
    write("cards.csv", CARDS)
    write("game.toml", 'cards = "cards.csv"\nrules = "cards.csv"')
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for arguments, said in [
            (["cards.csv", "--port", port], f"Port {port} is in use"),
            (["."], "--trust"),
        ]:
            done = cli("preview", *arguments, "--no-open")
            assert (done.returncode, said in done.stderr) == (2, True)


@pytest.mark.parametrize(("game", "edition"), [("cluodfin", None), ("cloudfin", "grand")])
def test_a_wrong_name_is_refused_at_once(game, edition):
    with (
        pytest.raises(InputError, match=edition or game),
        open_session(partial(api.load, game), Path(game), edition),
    ):
        pass


def test_lock_files_and_backups_are_no_saves():
    names = ["~$cards.xlsx", ".~lock.cards.ods#", ".card.html.swp", "card.html~", "#card.html#"]
    saved = ["cards.xlsx", "art", "#1.png", "~1.png", "art.pdf"]
    assert list(filter(watching.matters, names + saved)) == saved


def test_a_huge_tree_is_watched_from_the_top_down(tmp_path, monkeypatch):
    for name in ("a/deep", "b", ".git"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setattr(watching, "MOST_FOLDERS", 3)
    folders = watching.folders_under([tmp_path])
    assert (list(folders.inodes), folders.complete) == ([tmp_path, tmp_path / "a", tmp_path / "b"], False)
