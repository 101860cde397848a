"""Faults are reported, and right templates are left in peace."""

import pytest

from tests.render.decks import NAME, picture, svg, words
from tests.render.preflight.layouts import CARD, LAYOUTS

FILES = {
    "art.png": picture((90, 160, 200), (800, 600)),
    "art.svg": svg('<rect width="10" height="10" fill="#357"/>'),
    "icons/coin.svg": svg(),
}
BOX = "margin: 6mm; width: 50mm; height: 25mm"


def box(style, classes="", inside="{{ card.text }}"):
    return f'<div class="{classes}" style="{style}">{inside}</div>'


def texts(*counts):
    return "name,text\n" + "".join(f"Words {count},{words(count)}\n" for count in counts)


def sizes(drawn, number):
    return {round(letter["size"], 1) for letter in drawn.letters(number)}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_right_template_passes_until_its_text_is_too_long(draw, layout):
    rows = (CARD.keys(), CARD.values(), (CARD | {"name": "Long", "text": words(260)}).values())
    cards = "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows)
    findings = draw(LAYOUTS[layout], cards=cards, files=FILES).findings
    assert {finding.cards for finding in findings} == {("long",)}
    assert any(finding.severity == "error" for finding in findings)


@pytest.mark.parametrize(
    ("style", "code"),
    [
        ("height: 20mm", "text-overflow"),
        ("max-height: 20mm", "text-overflow"),
        ("white-space: nowrap", "text-overflow"),
        ("height: 20mm; transform: rotate(10deg)", "text-overflow"),
        ("position: absolute; top: 0; bottom: 50mm", "text-overflow"),
        ("display: flex; align-items: center; height: 20mm", "text-overflow"),
        ("display: grid; grid-template-rows: 20mm", "text-overflow"),
        ("display: table; table-layout: fixed; width: 30mm; white-space: nowrap", "text-overflow"),
        ("columns: 2; column-fill: auto; height: 12mm", "text-overflow"),
        ("height: 20mm; overflow: hidden", "text-cut-off"),
        ("white-space: nowrap; overflow: hidden; text-overflow: ellipsis", "text-cut-off"),
        ("line-clamp: 2", "text-cut-off"),
        ("position: absolute; clip: rect(0, auto, 10mm, 0)", "text-cut-off"),
        ("padding-top: 60mm", "text-off-card"),
    ],
)
def test_lost_text_names_row_card_and_element(draw, style, code):
    finding = draw(box(f"margin: 8mm; {style}", "rules"), cards=texts(2, 50)).only(code)
    assert (finding.severity, finding.where, finding.cards) == ("error", "cards.csv:3", ("words-50",))
    assert "Words 50" in finding.message
    assert '<div class="rules">' in finding.message


@pytest.mark.parametrize(
    ("template", "code"),
    [
        (NAME + box("position: absolute; inset: 0; background: red", inside=""), "text-covered"),
        (
            NAME + box("position: absolute; inset: 0; background: linear-gradient(red, tan)", inside=""),
            "text-covered",
        ),
        (NAME + '<img src="art.png" style="position: absolute; top: 0; width: 60mm">', "text-covered"),
        (NAME + box("position: absolute; left: 8mm; top: 8mm", inside="Bob"), "text-collision"),
        (
            box("margin: 8mm", inside="Ada<br>Eve")
            + box("position: absolute; left: 8mm; top: 10mm", inside="Bob"),
            "text-collision",
        ),
        (NAME + "word " * 5000, "too-much-text"),
        (box("margin: 8mm; height: 4mm", inside="{{ ('{coin}' * 30) | rich }}"), "text-overflow"),
        (box("margin: 8mm; overflow: hidden; font-size: 30pt; line-height: 0.7", inside="É"), "text-cut-off"),
        (NAME + '<img src="art.png" style="margin-top: 90mm; width: 9mm">', "picture-off-card"),
    ],
)
def test_other_losses_are_errors(draw, template, code):
    findings = [finding for finding in draw(template, files=FILES).findings if finding.severity != "note"]
    assert {(finding.severity, finding.code) for finding in findings} == {("error", code)}


@pytest.mark.parametrize(
    ("template", "code", "said"),
    [
        (box("margin: 2mm", inside="Ada"), "unsafe-text", "3 mm"),
        (box("margin: 8mm; font-size: 5pt", inside="Ada"), "small-text", "5.0 pt"),
        (box("margin: 8mm; transform: scale(0.5)", inside="Ada"), "small-text", "4.5 pt"),
        (box("margin: 8mm; color: gold", inside="Ada"), "low-contrast", "1.4:1"),
        (box("background: navy", "bleed", "") + NAME, "low-contrast", "1.3:1"),
        (box("margin: 8mm; filter: blur(1px)", inside="Ada"), "style-ignored", "filter"),
        (
            box("position: absolute; inset: 3mm", inside=box("background: red", "bleed", "")),
            "short-bleed",
            "",
        ),
        (
            box("width: 63.5mm; padding: 5mm; border: 1mm solid", inside="Ada"),
            "border-off-card",
            "box-sizing",
        ),
        (NAME + "<script>draw()</script>", "script-ignored", ""),
        ("<div></div>", "blank-front", "Ada"),
    ],
)
def test_warnings(draw, template, code, said):
    finding = draw(template).only(code)
    assert finding.severity == "warning"
    assert said in finding.message


@pytest.mark.parametrize(
    ("template", "code"),
    [
        (box("height: 100%; background: tan", inside=""), "no-bleed"),
        ('<svg width="40mm" height="9mm"><text y="20">Ada Lovelace</text></svg>', "unchecked-text"),
    ],
)
def test_notes(draw, template, code):
    assert draw(template).only(code).severity == "note"


def test_an_ornament_may_run_off_the_card(draw):
    assert not draw(box("white-space: nowrap", "ornament"), cards=texts(50)).findings


def test_a_bad_style_names_its_line(draw):
    assert draw(css="p { color: navy }\np { colour: red }").only("style-ignored").where == "card.css:2"


def test_the_same_fault_on_many_cards_is_one_finding(draw):
    cards = "name\n" + "".join(f"Card {number}\n" for number in range(40))
    finding = draw(css="p { width: 2mm }", cards=cards).only("text-overflow")
    assert len(finding.cards) == 40
    assert len(finding.message) < 400


def test_fit_chooses_the_size_card_by_card(draw):
    drawn = draw(box(BOX, "fit"), cards=texts(3, 45, 70, 160))
    (short,), (medium,), (long,), (too_long,) = (sizes(drawn, number) for number in range(4))
    assert short == 9 > medium > long >= too_long == 6
    assert drawn.text(2).split() == words(70).split()
    assert drawn.only("text-does-not-fit").cards == ("words-160",)


def test_fit_shrinks_a_title_on_its_line_and_heeds_its_minimum(draw):
    title = box("margin: 6mm; white-space: nowrap; font-size: 14pt", "fit")
    drawn = draw(title, cards=texts(6))
    assert not drawn.findings
    assert 6 < max(sizes(drawn, 0)) < 14
    assert draw(title.replace("<div", '<div data-min="13"'), cards=texts(6)).codes == ["text-does-not-fit"]


@pytest.mark.parametrize(
    ("template", "lowest_mm"),
    [
        (box(f"{BOX}; padding-bottom: 20mm", "fit"), 6 + 25),
        (box("margin: 60mm 6mm 0", "fit"), 88.9 - 3),
        (box("margin: 50mm 6mm 0", "fit") + box("margin: 10mm 6mm", inside="foot"), 88.9),
    ],
    ids=["padding", "safe zone", "what follows"],
)
def test_fit_leaves_room(draw, template, lowest_mm):
    drawn = draw(template, cards=texts(55))
    assert set(drawn.codes) <= ({"unsafe-text"} if "foot" in template else set())
    assert max(88.9 + 3.175 - letter["matrix"][5] * 25.4 / 72 for letter in drawn.letters()) < lowest_mm


@pytest.mark.parametrize(
    ("other", "mark", "codes"), [("#3f7f1f", "", ["colour-only"]), ("#3f7f1f", "B", []), ("#fe8", "", [])]
)
def test_cards_told_apart_by_confusable_colours_alone(draw, other, mark, codes):
    template = box("height: 30mm; background: {{ card.colour }}", inside="") + box(
        BOX, inside="7{{ card.mark }}"
    )
    assert draw(template, cards=f"name,colour,mark\nFire,#c33,\nLeaf,{other},{mark}\n").codes == codes


def test_backs_that_give_a_card_away(draw):
    options = {"toml": 'back = "back.html"', "files": {"back.html": box(BOX, inside="{{ card.side }}")}}
    assert draw(cards="name,side\na,x\nb,x\nc,y\n", **options).only("telltale-back").cards == ("c",)
    assert not draw(cards="name,side,deck\na,x,1\nb,x,1\nc,y,2\n", **options).findings


@pytest.mark.parametrize(
    "template",
    [
        box(f"{BOX}; font: 10pt/12pt Nunito", "fit"),
        box(BOX, "fit", box("white-space: nowrap; font-size: 2em", "fit", words(7)) + words(40)),
        box("margin: 6mm; display: flex", inside=box("flex: 1; white-space: nowrap", "fit", words(8)) + "33"),
    ],
    ids=["line height in points", "nested", "beside a flex item"],
)
def test_fit_in_harder_places(draw, template):
    drawn = draw(template, cards=texts(65))
    assert not drawn.findings
    assert min(sizes(drawn, 0)) < 9


def test_a_see_through_picture_hides_text_only_where_it_is_solid(draw):
    template = box(BOX) + '<img src="frame.svg" style="position: absolute; left: 0; top: 0; width: 60mm">'
    files = {"frame.svg": svg('<rect y="3" width="10" height="7"/>')}
    assert draw(template, cards=texts(5, 30), files=files).only("text-covered").cards == ("words-30",)


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_fit_keeps_text_inside_a_shapes_safe_zone(draw, shape):
    front = '<div class="fit" style="margin-top: 6mm; text-align: center; font-size: 20pt">Doubloon</div>'
    keys = f'shape = "{shape}"\nsize = "35mm"\n'
    assert draw(front.replace("fit", "plain"), toml=keys).findings
    assert not draw(front, toml=keys).findings


@pytest.mark.parametrize(
    ("outer", "inner", "codes"),
    [
        ("", "transform: scaleX(0.6)", []),
        ("", "transform: scale(0.6)", []),
        ("", "transform: translateX(1mm) scaleX(0.6)", []),
        ("", "transform: scaleX(0.6); width: 166%", []),
        ("", "transform: scaleX(0.8)", ["text-overflow"]),
        ("", "transform: scaleX(0.6); background: gold", ["text-overflow"]),
        ("width: 30mm", "transform: scaleX(0.6); display: inline-block", ["text-overflow"]),
        ("", "transform: scaleX(0.6); font-size: 6.5pt", []),
        ("", "transform: scaleX(0.25)", ["small-text"]),
        ("", "transform: scaleY(0.6); font-size: 8pt", ["small-text"]),
    ],
)
def test_squeezed_text_is_judged_as_it_is_drawn(draw, outer, inner, codes):
    name = f'<div style="white-space: nowrap; transform-origin: left; {inner}">{{{{ card.name }}}}</div>'
    front = f'<div style="margin: 8mm; font-size: 12pt; {outer}">{name}</div>'
    assert draw(front, cards="name\nA very long name that is squeezed in\n").codes == codes


@pytest.mark.parametrize("cell", ["#REF!", "CafÃ©"])
def test_a_spoilt_cell_is_an_error_only_where_it_is_printed(draw, cell):
    assert draw(cards=f"name,sum\nAda,{cell}\n").codes == []
    found = draw(cards=f"name\n{cell}\n").only("spoilt-cell")
    assert (found.severity, found.where, "'name'" in found.message) == ("error", "cards.csv:2", True)


@pytest.mark.parametrize(
    ("front", "css", "where"),
    [
        ('<br>\n<p clas="big">A</p>', "", "card.html:2"),
        ("<br>\n<p class=“big”>A</p>", "", "card.html:2"),
        ('<br>\n<img scr="a.png">', "", "card.html:2"),
        ("<br>\n<!-- one ->\n<p>A</p>\n<!-- two -->", "", "card.html:2"),
        ("<br>\n<!-- one\n<p>A</p>\n<!-- two -->", "", "card.html:2"),
        ('<!-- a -->\n<p style="margin: 8mm">ask again --></p>', "", "card.html:2"),
        ('<br>\n<p style="margin: 8mm">A&nbps;B</p>', "", "card.html:2"),
        ("<br>", "\n/* one\nh1 { color: red }\n/* two */", "card.css:2"),
    ],
)
def test_a_misspelt_attribute_entity_or_comment_is_an_error_at_its_line(draw, front, css, where):
    errors = [finding for finding in draw(front, css).findings if finding.severity == "error"]
    assert [(finding.code[:7], finding.where) for finding in errors] == [("broken-", where)]


@pytest.mark.parametrize(
    ("cell", "filters", "codes"),
    [
        ("Gain {coin}.", "", ["marks-as-text"]),
        ("Gain {coin now.", "| rich", ["marks-as-text"]),
        ("Gain coin} now.", "| rich", ["marks-as-text"]),
        ("Gain **two.", "| rich", ["marks-as-text"]),
        ("Gain **two** {coin} and \\{coin}.", "| rich", []),
        ("Roll {d6}.", "", []),
    ],
)
def test_marks_that_print_as_typed_are_named(draw, cell, filters, codes):
    front = f'<p style="margin: 8mm">{{{{ card.name {filters} }}}}</p>'
    assert draw(front, cards=f"name\n{cell}\n", files={"icons/coin.svg": svg()}).codes == codes


@pytest.mark.parametrize("cell", ["Power */*", "*/*+1", "Tap -->", "R&D; &nbps;"])
def test_a_cell_s_own_signs_print_as_typed(draw, cell):
    drawn = draw('<p style="margin: 8mm">{{ card.name | rich }}</p>', cards=f"name\n{cell}\n")
    assert (drawn.text(), drawn.codes) == (cell, [])
