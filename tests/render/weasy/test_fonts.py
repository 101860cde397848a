"""Fonts: a game's own, ours behind them, and the system's last."""

import pytest

from tests.render.decks import NAME, RED, font

MINE = '[[font]]\nfamily = "Mine"\nfile = "mine.font"\n'
USE_MINE = "p { font-family: Mine }"


def families(drawn):
    return {letter["fontname"].partition("+")[2].rstrip(",") for letter in drawn.letters()}


@pytest.mark.parametrize("form", ["ttf", "otf", "woff", "woff2"])
def test_a_games_own_font(draw, form):
    drawn = draw(css=USE_MINE, toml=MINE + "weight = 450", files={"mine.font": font("Ada", form)})
    assert (families(drawn), drawn.findings) == ({"Mine"}, [])
    assert drawn.colour(9, 10.2) == (0, 0, 0)


def test_font_face_needs_only_one_of_its_sources(draw):
    css = (
        "@font-face { font-family: Mine; src: url(gone.woff2), url(mine.ttf); font-display: swap }" + USE_MINE
    )
    drawn = draw(css=css, files={"mine.ttf": font("Ada")})
    assert (families(drawn), drawn.findings) == ({"Mine"}, [])
    assert any("gone.ttf" in f.message for f in draw(css=css.replace("mine.", "gone.")).findings)


@pytest.mark.parametrize("content", [b"junk" * 99, font("Ada")[:500]], ids=["junk", "cut short"])
def test_a_damaged_font_is_an_error(draw, content):
    assert draw(css=USE_MINE, toml=MINE, files={"mine.font": content}).codes == ["missing-font"]


@pytest.mark.parametrize(
    ("family", "code", "severity"),
    [("Zorp", "missing-font", "error"), ("Zorp, sans-serif", "font-replaced", "warning")],
)
def test_a_missing_font(draw, family, code, severity):
    finding = draw(css=f"p {{ font-family: {family} }}").only(code)
    assert finding.severity == severity
    assert "Zorp" in finding.message


def test_a_system_font_is_a_warning(draw):
    drawn = draw(css="p { font-family: monospace }")
    if families(drawn) == {"Nunito"}:
        pytest.skip("this system has no fonts")
    assert drawn.only("system-font").severity == "warning"


def test_symbols_and_emoji_come_from_our_fonts(draw):
    drawn = draw(css="p { font-family: sans-serif }", cards="name\nżó ★♥➜ 🔥⚔️ →⇒\n")
    ours = {"Nunito", "Noto-Sans-Symbols-2", "Noto-Emoji", "Noto-Sans-Math"}
    assert (families(drawn), drawn.findings) == (ours, [])


@pytest.mark.parametrize("character", ["\u0378", "\ue001"], ids=["unassigned", "icon font"])
def test_a_character_that_no_font_has_names_itself_and_its_card(draw, character):
    cards = f"name,text\nAda,\ue000\nBob,{character}\n"
    drawn = draw(NAME.replace("name", "text"), USE_MINE, cards, MINE, {"mine.font": font("\ue000")})
    (finding,) = (finding for finding in drawn.findings if finding.severity == "error")
    assert (finding.code, finding.cards) == ("missing-glyph", ("bob",))
    assert f"U+{ord(character):04X}" in finding.message


def test_declaring_a_font_supplies_chinese_and_the_lines_break(draw):
    drawn = draw(None, cards=f"name,text\n中文,{'中文' * 40}\n", toml=MINE, files={"mine.font": font("中文")})
    assert (drawn.text().count("中"), drawn.findings) == (41, [])


def test_hebrew_runs_from_the_right(draw):
    drawn = draw(cards="name\nאב גד!\nAda!\n", toml=MINE, files={"mine.font": font("אבגד")})
    letters = sorted(drawn.letters(), key=lambda letter: -letter["x0"])
    assert ("".join(letter["text"] for letter in letters), drawn.findings) == ("אבגד!", [])
    assert letters[0]["x1"] == pytest.approx((63.5 + 3.175 - 8) * 72 / 25.4, abs=1)
    assert drawn.letters(1)[0]["x0"] == pytest.approx((3.175 + 8) * 72 / 25.4, abs=1)


@pytest.mark.parametrize("family", ["Mine", "Emoji"])
def test_emoji_come_in_colour_from_a_font_of_the_game_and_digits_do_not(draw, family):
    drawn = draw(
        cards="name\n🔥1\n", toml=MINE.replace("Mine", family), files={"mine.font": font("🔥1", colour=RED)}
    )
    assert (drawn.text(), families(drawn), drawn.findings) == ("🔥1", {family, "Nunito"}, [])
    assert drawn.colour(9, 10.2) == RED


def test_a_colour_font_that_cannot_be_drawn_is_an_error(draw):
    files = {"mine.font": font("🔥", colour=RED, version=1)}
    assert "Mine" in draw(cards="name\nA 🔥\n", toml=MINE, files=files).only("bad-font").message
