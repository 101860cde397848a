"""A picture or a link that leads nowhere leaves no trace on the card."""

from tests.render.decks import draw_game, write_game


def test_a_blank_picture_prints_no_alt_text(tmp_path):
    front = '<p style="margin: 8mm">{{ card.name }} <img src="{{ card.art }}" alt="{{ card.supplier }}"></p>'
    write_game(tmp_path, front, cards="name,art,supplier\nAda,,Acme\n")
    assert draw_game(tmp_path).text() == "Ada"


def test_only_a_link_that_can_be_followed_looks_like_one(tmp_path):
    front = '<p style="margin: 8mm"><a href="file:///C:/notes.docx">x</a>-'
    front += '<a href="https://example.org">y</a></p>'
    write_game(tmp_path, front, css="a { text-transform: uppercase }")
    assert draw_game(tmp_path).text() == "x-Y"
