"""What a game's own files may put in its guide, and what is said when they cannot."""

import re
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from printkit.core.paths import FONTS

KEYS = {
    "rules.md": "rulebook",
    "guide.css": "guide_style",
    "about.html": "description",
    "hand.html": "practice",
}
# Not a host that exists; and `visit` lets no request out.
ELSEWHERE = "https://elsewhere.invalid"


def png(seed=0):
    data = BytesIO()
    Image.frombytes("L", (60, 40), Random(seed).randbytes(2400)).save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def game(write):
    def make(files, more=""):
        write("secret.png", png())
        write("game/cards.csv", "name,text\nAce,Gain {coin} or {gem}.\n")
        for name, content in files.items():
            write(f"game/{name}", content)
        keys = "".join(f'{KEYS[name]} = "{name}"\n' for name in files if name in KEYS)
        return write("game/game.toml", f'name = "Mine"\ncards = "cards.csv"\n{keys}{more}')

    return make


def test_a_rulebook_runs_nothing_and_loads_nothing(game, make_guide, visit):
    rules = f"""# Mine

## Play

<script>window.ran = true</script>

<p onclick="window.ran = true" style="background: url({ELSEWHERE}/a.png)">Draw.</p>
<img src="{ELSEWHERE}/b.png" srcset="{ELSEWHERE}/c.png" onerror="window.ran = true">
<iframe src="../secret.png"></iframe><link rel="stylesheet" href="{ELSEWHERE}/d.css">
<meta http-equiv="refresh" content="0; url={ELSEWHERE}"><base href="{ELSEWHERE}">
<style>@import "{ELSEWHERE}/e.css";</style><form action="{ELSEWHERE}"><button>Send</button></form>
<svg width="9" height="9" onload="window.ran = true"><circle r="9"/></svg>

[Run](javascript:window.ran=true), [the file](../secret.png), [our site]({ELSEWHERE}/) and [up](#cards).
"""
    styles = f"""@import url({ELSEWHERE}/f.css);
h1 {{ background: image-set("{ELSEWHERE}/g.png" 1x), U\\52L("../secret.png") }}
h2::after {{ content: "</style><script>window.ran = true</script>" }}"""
    path, findings = make_guide(game({"rules.md": rules, "guide.css": styles}))
    page = visit(path)
    for words in ("Draw.", "Send", "Run"):
        page.locator(".book").get_by_text(words, exact=True).click()
    assert page.evaluate("window.ran") is None
    assert page.locator(".book [href]").evaluate_all("all => all.map(a => a.getAttribute('href'))") == [
        "#cards"
    ]
    expect(page.locator(".book")).to_contain_text(f"our site ({ELSEWHERE}/)")
    assert page.locator("script").count() == page.locator("h1").count() == 1
    assert path.read_text(encoding="utf-8").count(ELSEWHERE) == 1
    assert {finding.code for finding in findings} == {"outside-file", "left-out-of-guide"}
    assert "../secret.png" in " ".join(finding.message for finding in findings)


def test_the_pages_policy_would_stop_a_script_that_slipped_through(game, make_guide, browser):
    path, _ = make_guide(game({}))
    path.write_bytes(path.read_bytes().replace(b"</body>", b"<script>window.ran = true</script>"))
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert page.evaluate("window.ran") is None


def test_pictures_icons_imports_and_fonts_are_taken_in(game, make_guide, visit):
    files = {
        "rules.md": "![A map](icons/coin.png)",
        "guide.css": '@import "look/more.css"; h1 { font-family: Mine } h2 { font-family: Other }',
        "look/more.css": '@import "../guide.css"; .hero { background: url(../icons/coin.png) }'
        '@font-face { font-family: Other; src: url("../mine.ttf") }',
        "icons/coin.png": png(),
        "mine.ttf": (FONTS / "Nunito_700Bold_Italic.ttf").read_bytes(),
    }
    path, findings = make_guide(game(files, '[[font]]\nfamily = "Mine"\nfile = "mine.ttf"'))
    page = visit(path)
    assert findings == []
    for holder in (page.locator(".hero"), page.get_by_alt_text("A map"), page.get_by_alt_text("coin")):
        expect(holder).to_have_css("background-image", re.compile("data:image/webp"))
    assert path.read_text(encoding="utf-8").count("data:image/webp") == 1
    expect(page.locator(".about")).to_contain_text("or {gem}.")
    loaded = "document.fonts.ready.then(all => [...all].filter(f => f.status == 'loaded').map(f => f.family))"
    assert {"Mine", "Other"} <= set(page.evaluate(loaded))


def test_a_changed_picture_changes_the_guide(game, make_guide):
    first, second = (make_guide(game({"rules.md": "![](map.png)", "map.png": png(n)}))[0] for n in (1, 2))
    assert first.read_bytes() != second.read_bytes()


@pytest.mark.parametrize(
    ("files", "code", "where"),
    [
        ({"about.html": "\n{{ card.txet }}"}, "template-error", "about.html:2"),
        ({"about.html": '<img src="{{ card.name }}.png">'}, "missing-picture", "cards.csv:2"),
        ({"about.html": "{{ card.text | rich }}"}, "missing-icon", "cards.csv:2"),
        ({"hand.html": "{{ picture('Ace') }}"}, "template-error", "hand.html:1"),
        ({"hand.html": '<script src="gone.js"></script>'}, "missing-file", "hand.html"),
        ({"rules.md": "![](cut.png)", "cut.png": png()[:200]}, "bad-picture", "rules.md:1"),
        ({"rules.md": "<div>" * 1200}, "layout-failed", "rules.md"),
        ({"guide.css": "\n\np { background: url(gone.png) }"}, "missing-picture", "guide.css:3"),
        ({"guide.css": '@import "gone.css";'}, "missing-file", "guide.css:1"),
        ({"guide.css": "@font-face { src: url(cards.csv) }"}, "missing-font", "guide.css:1"),
        ({"guide.css": "p { color: red } stray"}, "style-ignored", "guide.css:1"),
    ],
)
def test_a_fault_is_named_with_its_place_and_a_draft_can_still_be_written(
    files, code, where, game, make_guide
):
    _, [finding] = make_guide(game(files))
    assert finding.code == code
    assert finding.where.endswith(where)


def test_a_games_own_practice_script_needs_trust(game, make_guide, visit):
    files = {
        "hand.html": '<p id="said"></p><script src="hand.js"></script>',
        "hand.js": 'document.querySelector("#said").textContent =\r\n"</script> dealt";',
    }
    path, [finding] = make_guide(game(files))
    assert (finding.code, "--trust" in finding.message) == ("untrusted-script", True)
    assert "#said" not in path.read_text(encoding="utf-8")
    path, findings = make_guide(game(files), trust=True)
    assert findings == []
    expect(visit(path).locator("#said")).to_have_text("</script> dealt")
