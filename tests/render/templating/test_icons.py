"""Any listed name is an icon, and an icon can take the colour of its text."""

import pdfplumber
import pytest

from printkit import api
from tests.render.decks import BLUE, GREEN, RED, WHITE, picture, svg, write_game

RICH = '<p style="margin: 8mm; font-size: 20mm; line-height: 1">{{ card.text | rich }}</p>'
SQUARE = '<rect width="10" height="10" {}/>'
MIDDLE = (18, 18)


def listed(*names):
    return "[icons]\n" + "".join(f"'{name}' = 'a.svg'\n" for name in names)


@pytest.mark.parametrize("name", ["U/R", "victory point", "½", "R&D", "*", "<3", "2.5", "⚔", '"', "T:"])
def test_any_listed_name_is_an_icon(draw, name):
    cell = f"*{{{name}}}{{{name.lower()}}}*".replace('"', '""')
    drawn = draw(RICH, cards=f'text\n"{cell}"\n', toml=listed(name), files={"a.svg": svg()})
    assert (drawn.text(), len(drawn.pictures()), drawn.findings) == ("", 2, [])


def test_a_name_like_a_listed_one_is_missing_and_other_braces_are_text(draw):
    template = '<p style="margin: 8mm">{{ card.text | rich }}</p>'
    cards = 'text\n"{U/B} {1, 2} {big gem}"\n'
    drawn = draw(
        template, cards=cards, toml=listed("U/R"), files={"a.svg": svg(), "icons/big gem.svg": svg()}
    )
    assert ": {U/B}." in drawn.only("missing-icon").message
    assert (drawn.text(), len(drawn.pictures())) == ("{U/B} {1, 2}", 1)


def test_names_that_differ_only_in_case_are_two_icons(draw):
    files = {"a.png": picture(RED, (400, 400)), "b.png": picture(BLUE, (400, 400))}
    drawn = draw(RICH, cards="text\n{T}\n{t}\n", toml='[icons]\nT = "a.png"\nt = "b.png"', files=files)
    assert [drawn.colour(*MIDDLE, number) for number in (0, 1)] == [RED, BLUE]


def test_rulebook_and_guide_show_them_too(tmp_path):
    files = {"a.svg": svg(), "rules.md": "Pay {U/R} or {R&D}."}
    toml = 'name = "G"\nrulebook = "rules.md"\n' + listed("U/R", "R&D")
    game = write_game(tmp_path, RICH, cards="name,text\nAda,{U/R}\n", toml=toml, files=files)
    api.build(game, out=tmp_path / "out", only=("rulebook", "guide"), paper=["a4"], jobs=1)
    with pdfplumber.open(tmp_path / "out/g-core/rulebook.pdf") as pdf:
        assert ("{" in pdf.pages[0].extract_text(), len(pdf.pages[0].images)) == (False, 2)
    guide = (tmp_path / "out/g-core/guide.html").read_text(encoding="utf-8")
    assert (guide.count('alt="U/R"'), guide.count('alt="R&amp;D"')) == (2, 1)


@pytest.mark.parametrize(
    ("paint", "css", "colour"),
    [
        ('fill="currentColor"', "body { background: black; color: white }", WHITE),
        ('style="fill: currentcolor"', "p { color: blue }", BLUE),
        ('fill="currentColor" color="red"', "p { color: blue }", RED),
        ('fill="red"', "p { color: blue }", RED),
        ("", "p { color: blue }", (0, 0, 0)),
        ("", ".icon { fill: green }", GREEN),
        ("", "p { color: blue } .icon { fill: currentColor }", BLUE),
        ("", "p { --ink: blue } .icon { fill: var(--ink) }", BLUE),
    ],
)
def test_an_icon_takes_the_colours_that_it_leaves_open(draw, paint, css, colour):
    drawn = draw(RICH, css, "text\n{a}\n", files={"icons/a.svg": svg(SQUARE.format(paint))})
    assert (drawn.colour(*MIDDLE), drawn.findings) == (colour, [])


def test_one_icon_has_each_cards_own_colour(draw):
    template = '<div style="color: {{ card.ink }}">' + RICH + "</div>"
    files = {"icons/a.svg": svg(SQUARE.format('fill="currentColor"'))}
    drawn = draw(template, cards="text,ink\n{a},red\n{a},blue\n", files=files)
    assert [drawn.colour(*MIDDLE, number) for number in (0, 1)] == [RED, BLUE]


@pytest.mark.parametrize("files", [{"icons/a.svg": svg()}, {"icons/a.png": picture()}])
def test_a_fill_that_changes_nothing_is_reported(draw, files):
    assert (
        "`fill`"
        in draw(RICH, ".icon { fill: green }", "text\n{a}\n", files=files).only("style-ignored").message
    )
