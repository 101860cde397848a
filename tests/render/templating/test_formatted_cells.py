"""A workbook's bold, italics and superscripts, on the card."""

from io import BytesIO

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.render.decks import svg

BOLD, ITALIC, RAISED = InlineFont(b=True), InlineFont(i=True), InlineFont(vertAlign="superscript")
MIXED = CellRichText(TextBlock(BOLD, "Hit"), " a <", TextBlock(ITALIC, "foe"), "> 1", TextBlock(RAISED, "st"))


def workbook(text, font=None):
    book = openpyxl.Workbook()
    book.active.append(["name", "text"])
    book.active.append(["A", text])
    if font:
        book.active["B2"].font = font
    book.save(saved := BytesIO())
    return saved.getvalue()


def on_card(content):
    return f'<div style="margin: 8mm">{content}</div>'


def set_in(drawn, style):
    return "".join(c["text"] for c in drawn.letters() if style in c["fontname"] and "Nunito" in c["fontname"])


@pytest.mark.parametrize(
    "content", ["{{ card.text }}", "{{ card.text | rich }}", "{{ card.text | markdown }}", None]
)
def test_parts_of_a_cell_print_as_it_shows_them(draw, content):
    drawn = draw(content and on_card(content), cards=workbook(MIXED))
    assert (set_in(drawn, "Bold").removeprefix("text"), set_in(drawn, "Italic")) == ("Hit", "foe")
    one, s, _ = drawn.letters()[-3:]
    assert (
        (one["text"], s["text"]) == ("1", "s") and s["size"] < one["size"] and s["bottom"] < one["bottom"] - 1
    )
    assert "<foe>" in drawn.text() and not drawn.findings


@pytest.mark.parametrize(
    ("content", "italic"), [("{{ card.text }}", ""), ("{{ card.text | rich }}", "Calm."), (None, "Calm.")]
)
def test_a_whole_cell_s_look_is_the_template_s_unless_it_asks(draw, content, italic):
    drawn = draw(content and on_card(content), cards=workbook("Calm.", Font(italic=True)))
    assert set_in(drawn, "Italic") == italic


def test_a_formatted_cell_is_plain_text_in_a_tag_and_in_a_test(draw):
    content = '<p title="{{ card.text }}">{{ card.text == "Hit a <foe> 1st" }} {{ card.text | length }}</p>'
    drawn = draw(on_card(content), cards=workbook(MIXED))
    assert (drawn.text(), drawn.findings) == ("True 15", [])


def test_lists_tables_and_icons_still_work_in_bold(draw):
    text = "- Gain {coin}\n- Rest\nRoll | Gain\n---|---\n1 | 2"
    cards = workbook(text, Font(bold=True))
    drawn = draw(on_card("{{ card.text | markdown }}"), cards=cards, files={"icons/coin.svg": svg()})
    assert (set_in(drawn, "Bold"), len(drawn.pictures())) == ("GainRestRollGain12", 1)
    assert not set("-|") & set(drawn.text())
