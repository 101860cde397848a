"""What a template can say, and what it prints."""

import pytest

from tests.render.decks import BLUE, GREEN, NAME, RED, WHITE, is_near, picture, svg

COIN = {"icons/coin.svg": svg()}
RICH = '<p style="margin: 8mm">{{ card.text | rich }}</p>'


def inside(html):
    return f'<p style="margin: 8mm">{html}</p>'


@pytest.mark.parametrize("template", [inside("{{ card.text }}"), RICH, None])
def test_cells_print_as_typed(draw, template):
    cells = ["It’s", "a<b then win", "R&D &amp;", "{{cost}}", "{% if x %}", "<b>x</b>", "2*3*4"]
    drawn = draw(template, cards="text\n" + "\n".join(cells))
    assert [drawn.text(number) for number in range(len(cells))] == cells
    assert [(f.severity, f.code) for f in drawn.findings] == [("note", "html-as-text")]


def test_any_column_works_in_any_letter_case(draw):
    template = inside(
        "{{ card.ID }} {{ card.items }} {{ card.keys }} {{ card.class }} "
        '{{ card["flavor text"] }} {{ card.flavor_text }}'
    )
    assert draw(template, cards="id,Items,keys,class,Flavor Text\na,b,c,d,e\n").text() == "a b c d e e"


@pytest.mark.parametrize("template", [inside("{{ card.text }}"), RICH])
def test_a_line_break_in_a_cell_breaks_the_line(draw, template):
    assert draw(template, cards='name,text\nAda,"one\ntwo"\n').text() == "one\ntwo"


def test_emphasis_uses_the_real_faces(draw):
    letters = draw(RICH, cards="text\na **b** *c* ***D***\n").letters()
    faces = [letter["fontname"].partition("+")[2] for letter in letters]
    assert faces == ["Nunito", "Nunito-Bold", "Nunito-Italic", "Nunito-Bold-Italic"]


def test_icons_stand_on_the_baseline_whatever_pictures_are_told(draw):
    drawn = draw(RICH, "img { display: block; width: 40mm }", "text\nGain {coin}{Coin} now\n", files=COIN)
    letter = drawn.letters()[0]
    assert (drawn.text(), drawn.findings) == ("Gain now", [])
    assert [(round(icon["width"]), round(icon["height"])) for icon in drawn.pictures()] == [(9, 9)] * 2
    assert all(abs(icon["y0"] - letter["matrix"][5]) < 1.5 for icon in drawn.pictures())


def test_an_icon_may_be_listed_and_a_missing_one_is_an_error(draw):
    drawn = draw(RICH, cards="text\n{gem} {sun}\n", toml='[icons]\ngem = "g.png"', files={"g.png": picture()})
    assert "{sun}" in drawn.only("missing-icon").message
    assert (drawn.text(), len(drawn.pictures())) == ("{sun}", 1)


def test_text_that_just_fits_before_an_icon_stays_on_one_line(draw):
    template = '<div style="margin: 12mm">{{ card.text | rich }}</div>'
    drawn = draw(template, cards='text\n"When this enters play, gain {coin} now"\n', files=COIN)
    assert drawn.text() == "When this enters play, gain\nnow"


def test_a_colour_from_a_column_fills_the_bleed_behind_the_rest(draw):
    template = '<div style="margin: 20mm; height: 20mm; background: blue"></div>'
    template += '<div class="bleed" style="background: {{ card.colour }}"></div>'
    drawn = draw(template, cards="name,colour\na,red\nb,green\n")
    for number, colour in enumerate((RED, GREEN)):
        assert {drawn.colour(x, y, number) for x in (-3, 66.4) for y in (-3, 91.8)} == {colour}
        assert drawn.colour(30, 10, number) in (colour, BLUE)
        assert BLUE in {shade for _, shade in drawn.image(number).getcolors(10_000)}


def test_the_body_is_the_card(draw):
    drawn = draw('<html><body class="dark">Ada</body></html>', "body.dark { padding: 10mm; background: red }")
    assert drawn.colour(-3, -3) == drawn.colour(66.4, 91.8) == RED
    assert drawn.letters()[0]["x0"] == pytest.approx(13.175 * 72 / 25.4, abs=0.1)


def test_a_style_sheet_and_a_style_element_weigh_alike(draw):
    template = '<style>div { background: blue }</style><div class="a"></div><div></div>'
    drawn = draw(template, "div { height: 20mm; background: green } .a { background: red }")
    assert (drawn.colour(10, 10), drawn.colour(10, 30)) == (RED, BLUE)


def test_one_card_does_not_reach_the_next(draw):
    template = (
        """{% if row == 1 %}<style>p { display: none }</style><div style="position: fixed; top: 9mm;
        left: 9mm; break-after: page">first<table><tr><td>{% else %}"""
        + NAME
        + "{% endif %}"
    )
    drawn = draw(template, cards="name\nAda\nBob\n")
    assert [drawn.text(0), drawn.text(1)] == ["first", "Bob"]


def test_a_page_break_drops_nothing(draw):
    assert draw(NAME + '<p style="margin: 8mm; break-before: page">two</p>').text() == "Ada\ntwo"


def test_an_auto_margin_sends_a_flex_item_to_the_foot(draw):
    css = "div { display: flex; flex-direction: column; height: 80mm } b { height: 10mm; background: red }"
    drawn = draw('<div><b></b><b style="margin-top: auto"></b></div>', css)
    assert [drawn.colour(30, y) for y in (5, 15, 75)] == [RED, WHITE, RED]


def test_a_gradient_has_no_seam(draw):
    drawn = draw('<div style="margin-top: 10.1mm; height: 30mm; background: linear-gradient(white, black)">')
    assert all(is_near(drawn.colour(30, y / 10), WHITE) for y in range(90, 110))


def test_fronts_and_backs_are_chosen_row_by_row(draw):
    files = {"red.html": inside("R"), "spell.html": inside("S"), "blue.png": picture(BLUE, (700, 950))}
    toml = 'back = "{{ card.back }}"\n[[design]]\nwhere = { type = "spell" }\nfront = "spell.html"'
    cards = "name,type,back,deck\nAda,hero,red.html,a\nZap,Spell,blue.png,b\nRef,aid,,c\n"
    drawn = draw(cards=cards, toml=toml, files=files)
    assert [drawn.text(0), drawn.text(0, "back"), drawn.text(1)] == ["Ada", "R", "S"]
    assert drawn.colour(-3, -3, 1, "back") == BLUE
    assert (drawn.pieces[2].back, drawn.findings) == (None, [])


def test_copies_are_numbered_only_when_asked(draw):
    cards = "name,qty\nAda,2\nGone,0\nBob,1\n"
    drawn = draw(inside("{{ number }}/{{ total }} {{ copy }} {{ row }}/{{ rows }}"), cards=cards)
    assert [drawn.text(number) for number in range(3)] == ["1/3 1 1/2", "2/3 2 1/2", "3/3 1 2/2"]
    assert [piece.copies for piece in draw(cards=cards).pieces] == [2, 1]


@pytest.mark.parametrize(("size", "pixels"), [("poker landscape", (375, 275)), ("2x1in", (225, 125))])
def test_any_size(draw, size, pixels):
    drawn = draw('<div class="bleed" style="background: red"></div>', toml=f'size = "{size}"')
    assert drawn.image().size == pixels
    assert drawn.image().getcolors() == [(pixels[0] * pixels[1], RED)]


def test_a_cell_beside_a_number_counts_as_one(draw):
    template = inside('{{ card.cost == 3 }} {{ card.n > 2 }} {{ card.cost == "3" }} {{ card.n * 2 }}')
    drawn = draw(template, cards="name,cost,n\na,3,3\nb,X,\n")
    assert [drawn.text(0), drawn.text(1)] == ["True True True 6", "False False False"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{{ card.titel }}", "Did you mean 'Title'?"),
        ("{{ title }}", "write card.title"),
        ("{{ card.title + 1 }}", "not a number"),
        ("{{ card.title[:1] + 1 }}", "| number"),
        ("{{ card.title | number }}", "'Ada' in the column 'title' is not a number"),
        ("{{ card.title | nope }}", "nope"),
        ("{# note", "End it with #}"),
        ("{% if %}", "Expected an expression"),
        ("{{ settings.hand }}", "there is no 'hand'"),
        ('{% include "gone.html" %}', "no file 'gone.html'"),
        ('{% include "card.html" %}', "without end"),
    ],
)
def test_a_template_error_names_its_line_once(draw, source, said):
    finding = draw(f"<p>\n\n{source}</p>", cards="Title\nAda\nBob\n").only("template-error")
    assert finding.severity == "error"
    assert finding.where == "card.html:3"
    assert said in finding.message


@pytest.mark.parametrize(
    "broken", ['<p class="a>Ada</p><p style="margin: 8mm">b</p>', NAME + '<p class="a>b</p>', NAME + "<!-- b"]
)
def test_html_that_swallows_text_is_an_error(draw, broken):
    assert "broken-html" in draw(broken).codes


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_files_may_be_saved_in_any_usual_way(draw, encoding, end):
    texts = {
        "card.html": '<link rel="stylesheet" href="linked.css">\n{% include "part.html" %}\n',
        "part.html": "<p>\nCafé</p>\n",
        "card.css": '@import "more.css";\np { margin: 8mm }\n',
        "more.css": 'p::before {\ncontent: "déjà " }\n',
        "linked.css": 'p::after {\ncontent: " crème" }\n',
    }
    drawn = draw(css="", files={name: t.replace("\n", end).encode(encoding) for name, t in texts.items()})
    assert (drawn.text(), drawn.findings) == ("déjà Café crème", [])


@pytest.mark.parametrize(
    ("written", "cell", "printed"),
    [
        ("{{ card.text | safe }}", "<i>If</i> a<b then win", "If a<b then win"),
        ("{{ card.text | rich }}", "Roll \\{+1}", "Roll {+1}"),
        ("{% for _ in range(card.text) %}o{% endfor %}", "3", "ooo"),
    ],
)
def test_quickly_written_templates_lose_nothing(draw, written, cell, printed):
    drawn = draw(f'<p style="margin: 8mm">{written}</p>', cards=f"name,text\nAda,{cell}\n")
    assert (drawn.text(), drawn.findings) == (printed, [])


def test_html_in_a_plain_cell_prints_as_typed_with_a_note(draw):
    drawn = draw(
        '<p style="margin: 8mm">{{ card.text }}</p>', cards="name,text\nAda,Draw&#160;1 <b>card</b>\n"
    )
    assert drawn.text() == "Draw&#160;1 <b>card</b>"
    assert drawn.only("html-as-text").severity == "note"
    assert "| safe" in drawn.only("html-as-text").message


def test_a_card_taken_for_a_dictionary_is_told_what_to_write(draw):
    assert "| default" in draw('{{ card.get("cost") }}').only("template-error").message
