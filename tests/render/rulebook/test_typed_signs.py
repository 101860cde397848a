"""Signs that are typed as text reach the page, in a rulebook and in a cell."""

import re
from html import unescape

import pdfplumber
import pytest

from printkit import api
from printkit.render.templating.markdown import to_html
from printkit.render.templating.rich_text import rich
from tests.render.rulebook.test_saved_markdown import filled, game_with  # noqa: F401

IN_A_LINE = [
    "coins*2 + gems*3",
    "2*gold + 3*gems",
    "width*height*depth",
    "(a+b)*(c+d)*(e+f)",
    "монеты*2 + камни*х",
    "金币*2+宝石*3",
    "x**2 + y**2",
    "x^2+y^2",
    'marked (*) or (*), "*" or "*"',
    "a */* or a */* unit",
    '"___" or "___" on __/__/____',
    "don`t and can`t",
    "``hit'' or ``miss'' now",
    "[Fire](x2) <Attack:2>",
    "~5 or ~10, R&D, a\\b, a_b_c",
]
LINES = [
    "Compare:\n> 7 is a hit\n< 7 is a miss",
    "> 7 is a hit\n\n< 7 is a miss",
    "> half: win\n< half: lose",
    ">= half wins",
    "+ 2 coins\n+ 1 card",
    "Penalty:\n- 2 points",
    "coins\n+ gems\n- curses",
    "Draw a card*.\n\n* Not in solo.",
    "# = players",
    "You win if your total at the end is\n> 20. Else you lose.",
    "Your hand limit in each round is the\n# on your board.",
    "==> Go <== now",
    "Cost\n-\nPower\n=",
    "~~~ Set-up ~~~\nDeal.",
]


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).split()


@pytest.mark.parametrize("typed", IN_A_LINE)
def test_signs_in_a_line_are_kept_wherever_it_stands(typed):
    for place in ("{}", "- {}\n- Say", "## {}", "| {} |\n|---|", "> Say {}"):
        assert [w for w in words_of(to_html(place.format(typed))) if w != "Say"] == typed.split()
    assert words_of(rich(typed, lambda name: None)) == typed.split()


@pytest.mark.parametrize("typed", [*LINES, "Play <a card> if a<b and c>d."])
def test_signs_that_start_a_line_are_kept(filled, typed):  # noqa: F811
    book = filled(f"[Go](https://example.org) <b>on</b>\n\n{typed}\n")
    assert (words_of(book.html)[2:], book.findings) == (typed.split(), [])


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("*Score coins*2 now*", "<em>Score coins*2 now</em>"),
        ("*card*s **VP**3 これは*強調*です", "<em>card</em>s <strong>VP</strong>3 これは<em>強調</em>です"),
        ("- > 7: hit\n- # of cards", "<li>&gt; 7: hit</li><li># of cards</li>"),
        ("Roll | Gain\n---|---\n> half | 2\n- | 0", "<td>&gt; half</td><td>2</td></tr><tr><td>-</td>"),
        ("1. Score:\n   + 2 a gem\n   + 1 a coin", "Score:<br />+ 2 a gem<br />+ 1 a coin"),
        ("3\n+ 4\n---\n7", "+ 4</p><hr />"),
        ("## Card #", "<h2>Card #</h2>"),
        ("Most gold wins.\n---\nRoll.", "<p>Most gold wins.</p><hr />"),
        ("Most gold wins\nSet-up\n---", "<p>Most gold wins</p><h2>Set-up</h2>"),
        ("1. Draw.\n  - If you can.\n2. Play.", "<li>Draw.<ul><li>If you can.</li></ul></li><li>Play."),
        ("- 52 cards\n  - 13 hearts", "<li>52 cards<ul>"),
        ("> A quotation.", "<blockquote>"),
    ],
)
def test_markup_is_read_as_it_was_meant(typed, html):
    assert html in to_html(typed).replace("\n", "")


def test_a_quotation_that_may_be_a_comparison_is_asked_about(filled):  # noqa: F811
    (finding,) = filled("Roll.\n\n> 7 is a hit").findings
    assert (finding.code, finding.where[-4:]) == ("lost-sign", "md:3")
    assert ">" in words_of(filled("Roll.\n\n> 7 is a hit", "rules.txt").html)


@pytest.mark.parametrize(
    "typed", ["- 1 life", "Draw*\n* not solo", "Gain 2* gold.\n*Or 1* life", "1) a\n3) b"]
)
def test_a_cell_keeps_the_signs_that_start_its_lines(draw, typed):
    drawn = draw(
        '<div style="margin: 9mm">{{ card.text | markdown }}</div>', cards=f'name,text\nA,"{typed}"\n'
    )
    assert drawn.text() == typed


@pytest.mark.slow
def test_the_pdf_has_the_signs(game_with, tmp_path):  # noqa: F811
    rules = f"{IN_A_LINE[0]}\n\n{LINES[0]}\n\n1) Draw\n2) Play"
    (kit,) = api.build(game_with(rules), out=tmp_path, only=("rulebook",), paper=["a4"], jobs=1).kits
    with pdfplumber.open(kit.folder / "rulebook.pdf") as pdf:
        assert " ".join(rules.split()) in " ".join(pdf.pages[0].extract_text().split())


@pytest.mark.parametrize(
    ("typed", "warnings"),
    [
        ("Penalties:\n- 1 point a curse\n- 2 coins a debt", 0),
        ("You lose:\n\n- 1 coin\n\n- 2 coins\n\n- 3 coins", 0),
        ("At the end:\n\n- 1 point a curse\n- 2 points a debt", 1),
    ],
)
def test_several_minus_signs_are_kept(filled, typed, warnings):  # noqa: F811
    book = filled(typed)
    assert (words_of(book.html), len(book.findings)) == (typed.split(), warnings)
    assert "<li>" not in book.html and "curse\n" not in book.html


@pytest.mark.parametrize("typed", ["- 52 cards\n- 30 point tokens", "You gain:\n- 1 point\n- 2 points"])
def test_things_and_gains_keep_their_bullets(filled, typed):  # noqa: F811
    book = filled(typed)
    assert (book.html.count("<li>"), book.findings) == (2, [])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rules.md", "rules.txt"])
def test_words_lettered_steps_are_lists_within_lists(game_with, tmp_path, name):  # noqa: F811
    rules = "1.\tDeal\na.\tFive\ni.\tLook\nii.\tSort\nb.\tDown\n2.\tPlay\n(a)\tLead"
    (kit,) = api.build(game_with(rules, name), out=tmp_path, only=("rulebook",), paper=["a4"], jobs=1).kits
    with pdfplumber.open(kit.folder / "rulebook.pdf") as pdf:
        assert " ".join(rules.split()) in " ".join(pdf.pages[0].extract_text().split())
        x = {word["text"]: round(word["x0"]) for word in pdf.pages[0].extract_words()}
    assert x["Deal"] == x["Play"] < x["Five"] == x["Down"] == x["Lead"] < x["Look"] == x["Sort"]
