"""Markup changes neither the order of letters nor how they join."""

from io import BytesIO

import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont

from tests.render.decks import font, svg
from tests.render.weasy.designs import card_list

FRONT = '<p style="margin: 8mm; font-family: Blocks">{{ card.html | safe }}</p>'
TOML = "".join(f'[[font]]\nfamily = "Blocks"\nfile = "blocks.ttf"\nweight = {n}\n' for n in (400, 700))
# Each joined form is a glyph of its own width, by which the test knows it.
FORMS = {"X": 300, "Y": 400, "Z": 500}
JOINING = """
    languagesystem DFLT dflt; languagesystem arab dflt;
    feature init { sub [u0628 u0644] by u0058; } init;
    feature medi { sub [u0628 u0644] by u0059; } medi;
    feature fina { sub [u0627 u0628 u062F u0644] by u005A; } fina;
"""


@pytest.fixture
def lines(draw):
    """Draw each HTML, and return what `read` makes of the letters of each line, from the left."""
    blocks, saved = TTFont(BytesIO(font("אבגדابدل" + "abcd123.()-XYZ"))), BytesIO()
    for letter, width in FORMS.items():
        blocks["hmtx"][f"u{ord(letter):04X}"] = (width, 50)
    addOpenTypeFeaturesFromString(blocks, JOINING)
    blocks.save(saved)
    files = {"blocks.ttf": saved.getvalue(), "dot.svg": svg()}

    def drawn(*cells, read=lambda letter: letter["text"], codes=()):
        deck = draw(FRONT, cards=card_list(dict(enumerate(cells))), toml=TOML, files=files)
        assert deck.codes == list(codes)
        found = []
        for number in range(len(cells)):
            rows = {}
            for letter in sorted(deck.letters(number), key=lambda letter: letter["x0"]):
                rows.setdefault(round(letter["bottom"] / 4), []).append(read(letter))
            found.append(["".join(row) for _, row in sorted(rows.items())])
        return found

    return drawn


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("אב ab <b>cd</b> גד.", ".דגabcdבא"),
        ("ab <b>אב</b> גד cd", "abדגבאcd"),
        ("<mark>אב ab</mark> cd ג", "גabcdבא"),
        ("א <b>1</b>-2<s>3</s> ב", "ב1-23א"),
        ('א ab <img src="dot.svg" width="9"> cd ב', "בabcdא"),
        ('א <span style="padding: 1mm">ב <b>a</b></span> b', "abבא"),
        ('א <span dir="ltr">-1</span> ב', "ב-1א"),
    ],
)
def test_markup_keeps_the_order(lines, marked, wanted):
    assert lines(marked) == [[wanted]]


def test_lines_break_and_start_where_they_would_without_markup(lines):
    def place(letter):
        return f"{letter['text']}{letter['x0']:.1f} "

    text = "אב (ab {}cd 12{}) גד abc {}dab{} cd. " * 4
    plain, marked = lines(text.format(*[""] * 16), text.format(*["<b>", "</b>"] * 8), read=place)
    assert marked == plain
    assert len(plain) > 2


@pytest.mark.parametrize(
    "marked", ["ب<b>بب</b>", "بب<b>ب</b>", "ب<b>ب</b>ب", "بد<b>ب</b>", "ب<b>ا</b>", "ب <b>ب</b>"]
)
def test_markup_keeps_the_joins(lines, marked):
    plain = marked.replace("<b>", "").replace("</b>", "")
    (with_tags,), (without,) = lines(marked, plain, read=lambda letter: f"{letter['width']:.1f} ")
    assert with_tags == without
    assert (set(without.split()) == {"5.4"}) == (" " in plain)


def test_letters_that_are_written_as_one_cannot_be_parted(lines):
    lines("ل<b>ا</b>", codes=["split-letters"])


def test_a_list_from_the_right_has_its_marks_on_the_card(draw):
    template = '<div style="margin: 4mm">{{ card.text | markdown }}</div>'
    toml = '[[font]]\nfamily = "Blocks"\nfile = "blocks.ttf"'
    drawn = draw(template, cards='text\n"- אב\n- בא"\n', toml=toml, files={"blocks.ttf": font("אב")})
    assert drawn.findings == []
    assert max(drawn.letters(), key=lambda letter: letter["x0"])["text"] == "•"
