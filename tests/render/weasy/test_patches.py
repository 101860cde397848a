"""Each patch is listed in docs/architecture.md, and has a test here that fails once it is not needed."""

import pkgutil
import re
from pathlib import Path

import pytest

from printkit.core.sizes import Size
from printkit.render.weasy import card_pages, pango_version, patches, weasyprint
from printkit.render.weasy.paint import properties
from printkit.render.weasy.text.fonts import Fonts
from tests.render.decks import RED, draw_game, font, svg, words, write_game
from tests.render.weasy.designs import DESIGNS, FRONT, SIZE, STYLE, box, card_list, dot

FILES = {"emoji.ttf": font("🔥", colour=RED), "dot.svg": svg()}
EMOJI = '[[font]]\nfamily = "Mine"\nfile = "emoji.ttf"\n'
# What each patch draws otherwise than WeasyPrint alone.
DRAWN = {
    "sheet order": "<style>div { background: blue }</style>" + dot(),
    "justified ellipses": f'<p style="text-align: justify; line-clamp: 2">{words(30)}</p>',
    "prefixes": DESIGNS["prefixed transform"],
    "place shorthands": DESIGNS["place-items"],
    "fixed boxes": DESIGNS["fixed"],
    "colours": DESIGNS["mixed colour"],
    "gradient stops": DESIGNS["stripes"],
    "font fallbacks": '<p style="font-family: &quot;Baloo 2&quot;; font-weight: 400">Жук ★ →</p>',
    "layered emoji": "🔥",
    "last space": '<p style="width: 39.5mm">When this enters play, gain <img src="dot.svg" width="9"></p>',
    "mixed directions": '<p dir="rtl">Fire <b>Ball</b></p>',
    "flex columns": DESIGNS["foot of a column"],
    "flex baselines": DESIGNS["inline badge"],
    "grid spans": DESIGNS["spanning item"].replace("them.", "them, and then take another turn."),
    "grid items": DESIGNS["column flow"],
    "flex order": DESIGNS["z-index in flex"],
    "block alignment": DESIGNS["centred block"],
    "layer corners": DESIGNS["layered frame"],
    "absolute children": DESIGNS["absolute in flex"],
    "inline backgrounds": DESIGNS["pill"],
    "background seams": DESIGNS["radial gradient"],
    "gradient text": DESIGNS["gradient text"],
    "spaced fallbacks": '<p style="letter-spacing: 2pt">Quay ★ 7</p>',
    "invisible text": '<p style="color: transparent">Ada</p>',
    "text effects": DESIGNS["outlined text"],
    "emphasis": '<i style="font-family: &quot;Baloo 2&quot;">Ada</i>',
    "scripts": '<span style="font-variant-position: super">Q!</span>',
    "floats in a line": "<style>p::first-letter { float: left }</style><p>Ada</p>",
    "list markers": '<style>li::marker { content: "x" }</style><ul><li>Ada</ul>',
    "clip paths": DESIGNS["polygon"],
    "box shadows": DESIGNS["round shadow"],
    "round outlines": DESIGNS["round outline"],
    "viewport": dot("height: 50vh"),
    "tall pages": '<body style="background: linear-gradient(red, blue)">',
    "counters": "<style>p::before { content: open-quote }</style><p>Ada</p>",
}
NESTED = '<div class="column"><b>a</b>' * 4 + '<i style="position: absolute">b</i>' + "</div>" * 4
LINES = f"<p>{words(30)}</p>"
# Those that only save work: a face, and a function that is called less or is given less text.
SAVING = {
    "shared styles": ('<p style="color: navy">a</p>' * 3, "weasyprint.css.ComputedStyle.__init__"),
    "long words": (
        f'<p style="overflow-wrap: anywhere">{"w" * 2000}</p>',
        "weasyprint.text.line_break.Layout.set_text",
    ),
    "nested flex": (NESTED, "weasyprint.layout.block.block_container_layout"),
    "like faces": ("<p>a</p>" * 9, "cssselect2.Matcher.match"),
    "note styles": ("<p>a</p>" * 3, "weasyprint.css.ComputedStyle.__init__"),
    "text set-up": (LINES, "weasyprint.text.line_break.font_features"),
    "struts": (LINES, "weasyprint.text.line_break._font_style_cache_key"),
    "text edges": (LINES, "weasyprint.layout.percent.resolve_one_percentage"),
    "bare text": (LINES, "weasyprint.layout.background.resolve_radii_percentages"),
    "labels": ("<p>Spell</p>" * 3, "weasyprint.text.line_break.Layout.set_text"),
    "clear breaks": (LINES, "weasyprint.text.line_break.create_layout"),
    "plain lines": (LINES, "weasyprint.layout.inline.split_inline_box"),
    "bare lines": (LINES, "weasyprint.draw.draw_border"),
    "shaped text": (LINES, "weasyprint.text.line_break.Layout.reactivate"),
    "shared parts": ('<p style="position: absolute; inset: 9mm">a</p>', "weasyprint.draw.draw_background"),
    "page margins": (box(""), "weasyprint.css.ComputedStyle.__init__"),
}


@pytest.fixture
def drawn(tmp_path):
    """The looks of two faces with this HTML, drawn without the patch of that name."""

    def draw(html, without=None):
        with pytest.MonkeyPatch.context() as patcher:
            for module, name in ((patches, "corrections"), (card_pages, "card_patches")):
                table = getattr(module, name)
                patcher.setattr(module, name, lambda *given, table=table: table(*given) | {without: []})
            cards = card_list({"one": f"{html}<!-- 1 -->", "two": f"{html}<!-- 2 -->"})
            game = write_game(tmp_path / "game", FRONT, STYLE, cards, SIZE + EMOJI * ("🔥" in html), FILES)
            deck = draw_game(game, tmp_path / f"cache {without}")
        assert without or "layout-failed" not in deck.codes
        return deck.looks

    return draw


@pytest.mark.parametrize("name", DRAWN)
def test_weasyprint_alone_still_draws_otherwise(drawn, name):
    if name == "last space" and pango_version() >= 15_100:
        pytest.skip("Pango 1.50 needs this patch, and 1.58 does not")
    assert drawn(DRAWN[name]) != drawn(DRAWN[name], without=name)


@pytest.mark.parametrize("name", SAVING)
def test_weasyprint_alone_still_works_harder_for_the_same_face(drawn, monkeypatch, name):
    (html, target), work = SAVING[name], []
    function = pkgutil.resolve_name(target)

    def counted(*given, **named):
        work.append(len(given[1]) if given[1:] and isinstance(given[1], str) else 1)
        return function(*given, **named)

    monkeypatch.setattr(target, counted)
    with_patch, little = drawn(html), sum(work)
    assert drawn(html, without=name) == with_patch
    assert sum(work) - little > little


def test_weasyprint_still_lacks_the_properties_that_we_add():
    validation = weasyprint.css.validation
    assert not {*properties.ADDED, "text-stroke"} & {*validation.properties.PROPERTIES, *validation.EXPANDERS}


def test_every_patch_is_tested_and_listed_once():
    names = [*patches.corrections([], Fonts()), *card_pages.card_patches(Size(50, 30))]
    assert sorted(names) == sorted([*DRAWN, *SAVING])
    manual = (Path(__file__).parents[3] / "docs/architecture.md").read_text(encoding="utf-8")
    assert [name for name in names if len(re.findall(rf"^\| {name} \|", manual, re.MULTILINE)) != 1] == []
