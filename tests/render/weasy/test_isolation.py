"""A face depends on its own row, template, styles and files, and on nothing else."""

import random

import pytest

from printkit import api
from printkit.render.weasy.typesetter import Typesetter
from tests.render.decks import NAME, draw_game, picture, words, write_game

TEMPLATE = (
    '<div class="{{ card.mark }}" id="top" style="--bg: {{ card.bg }}; font-size: {{ card.size }}pt">'
    '<p class="fit">{{ card.text }}</p><ol><li>a<li>b</ol></div>'
)
BASE = "div { margin: 6mm; background: var(--bg) } p { height: 14mm }"
# Each could reach from one card to the next, if they shared a document.
RULES = [
    "html:has(.rare) p { color: blue }",
    "html:has(.rare) { font-weight: 700 }",
    "p::before { content: open-quote }",
    "body + body p, body:last-child li { color: green }",
    "body:nth-of-type(even) { background: gold }",
    "div { counter-increment: n } p::after { content: counter(n) }",
    "li::after { content: counter(page) '/' counter(pages) }",
    ".rare { position: fixed; top: 0 }",
    ".rare p { float: left; height: 200mm }",
    ".rare { string-set: s content() } li::before { content: string(s) }",
    "div { display: flex; flex-direction: column }",
    "p { text-shadow: 0 0 1mm red; opacity: 0.9 }",
]
HEADER = "name,mark,bg,size,text\n"


def random_deck(seed, cards):
    rng = random.Random(seed)
    rules = RULES[seed::4] + rng.sample(RULES, 1)
    rows = [
        f"c{n},{'rare' if n % 3 == 1 else 'plain'},{rng.choice(['white', 'pink', 'golld'])},"
        f"{rng.choice([7, 9.3, 13])},{words(rng.choice([2, 9, 25]))} {n}\n"
        for n in range(cards)
    ]
    return BASE + "\n".join(rules), rows


def by_card(drawn):
    return {
        piece.card.id: (
            piece.front.look,
            {f.code for f in drawn.findings if piece.card.id in f.cards} - {"colour-only"},
        )
        for piece in drawn.pieces
    }


@pytest.mark.parametrize("seed", range(4))
def test_a_card_is_the_same_in_a_deck_alone_and_from_the_cache(tmp_path, seed):
    css, rows = random_deck(seed, 3)

    def drawn(some, cache):
        return by_card(
            draw_game(write_game(tmp_path / "g", TEMPLATE, css, HEADER + "".join(some)), tmp_path / cache)
        )

    together, alone = drawn(rows, "together"), {}
    for row in rows:
        alone |= drawn([row], "alone")
    assert together == alone
    assert drawn(rows[::-1], "alone") == together


def test_one_process_and_two_write_the_same_bytes(tmp_path, monkeypatch):
    css, rows = random_deck(3, 16)
    game, built = write_game(tmp_path / "g", TEMPLATE, css, HEADER + "".join(rows)), []
    for jobs in (1, 2):
        monkeypatch.setenv("PRINTKIT_CACHE", str(tmp_path / f"cache-{jobs}"))
        api.build(game, out=tmp_path / str(jobs), only=["cards"], paper=["a4"], jobs=jobs, draft=True)
        built.append(next(tmp_path.glob(f"{jobs}/*/cards-a4.pdf")).read_bytes())
    assert built[0] == built[1]


def test_a_bad_cell_is_blamed_on_its_row_alone_until_it_is_mended(draw):
    cards = HEADER + "Ada,,gold,9,a\nBob,,golld,9,b\nCy,,gold,9,c\n"
    assert draw(TEMPLATE, BASE, cards).only("style-ignored").cards == ("bob",)
    assert not draw(TEMPLATE, BASE, cards.replace("golld", "gold")).findings


def test_a_hidden_picture_that_changes_its_shape_moves_the_text(draw):
    template = '<img src="a.png" style="display: block; width: 20mm; visibility: hidden">' + NAME
    square, tall = (draw(template, files={"a.png": picture(size=(200, h))}).letters()[0] for h in (200, 400))
    assert tall["top"] - square["top"] == pytest.approx(20 * 72 / 25.4, abs=0.1)


def test_ordinary_faces_do_share_a_document(draw, monkeypatch):
    sizes, lay_out = [], Typesetter.lay_out
    monkeypatch.setattr(Typesetter, "lay_out", lambda *given: sizes.append(len(given[2])) or lay_out(*given))
    draw(TEMPLATE, BASE + RULES[2], HEADER + "Ada,,gold,9,one\nBob,,pink,9,two\n")
    assert sizes == [2]
