"""Contrast is judged on what is drawn behind the text."""

from tests.render.decks import picture

TEMPLATE = (
    '<div class="bleed" style="background: {{ card.ground }}"></div>'
    '<p style="margin: 8mm; color: white; {{ card.style }}">Dragon</p>'
)
CARDS = """name,ground,style
pale picture,url(pale.png),
dark picture,url(dark.png),
pale end,"linear-gradient(white 30%, black)",
dark end,"linear-gradient(black 30%, white)",
outlined,url(pale.png),-webkit-text-stroke: 0.3mm black
on a veil,url(pale.png),background: #000c
"""


def test_pictures_and_gradients_count(draw):
    files = {"pale.png": picture("ivory", (900, 1200)), "dark.png": picture("navy", (900, 1200))}
    drawn = draw(TEMPLATE, ".bleed { background-size: cover !important }", CARDS, files=files)
    assert [f.cards for f in drawn.findings if f.code == "low-contrast"] == [("pale-picture", "pale-end")]
