"""Text that runs on to further cards, or to the back."""

import pytest

from tests.render.decks import font

TEMPLATE = '<h3>{{ card.name }}</h3><div class="run-on">{{ card.text | markdown }}</div>'
CSS = "body { padding: 5mm } h3 { margin: 0 } body > div { height: 20mm }"
BACK = {"toml": 'back = "back.html"', "files": {"back.html": '<p style="margin: 8mm">Back</p>'}}
WORDS = [f"word{number}" for number in range(30)]


def cards(text):
    return f'name,quantity,text\nLong,2,"{text}"\nShort,1,Draw.\n'


def test_every_word_prints_once_at_full_size_on_numbered_cards(draw):
    drawn = draw(TEMPLATE, CSS, cards(f"**{' '.join(WORDS)}**"), **BACK)
    first, second, short = (drawn.text(number).split() for number in range(3))
    assert [(piece.card.id, piece.copies) for piece in drawn.pieces] == [
        ("long", 2),
        ("long", 2),
        ("short", 1),
    ]
    assert (first[0], first[-3:], second[0], second[-3:]) == (
        "Long",
        ["1", "of", "2"],
        "Long",
        ["2", "of", "2"],
    )
    assert (first[1:-3] + second[1:-3], short) == (WORDS, ["Short", "Draw."])
    assert {(round(letter["size"]), "Bold" in letter["fontname"]) for letter in drawn.letters(1)[4:]} == {
        (9, True)
    }
    assert drawn.only("text-runs-on").cards == ("long",)
    assert draw(TEMPLATE, CSS, cards(f"**{' '.join(WORDS)}**"), **BACK).looks == drawn.looks


def test_it_may_go_to_the_back_under_another_label(draw):
    template = TEMPLATE.replace('"run-on"', '"run-on-back" data-label="{part}/{parts}"')
    drawn = draw(template, CSS, cards(" ".join(WORDS)), **BACK)
    assert drawn.text(0, "back").split()[-2:] == [WORDS[-1], "2/2"]
    assert (len(drawn.pieces), drawn.text(1, "back")) == (2, "Back")


def test_with_fit_it_shrinks_first(draw):
    drawn = draw(TEMPLATE.replace("run-on", "run-on fit"), CSS, cards(" ".join(WORDS)))
    assert (len(drawn.pieces), drawn.findings) == (2, [])


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("\n".join(f"{number}. Item" for number in range(1, 7)), "5. Item"),
        ("Die | Gain\n-|-\n" + "\n".join(f"{number} | coin" for number in range(1, 5)), "Die Gain"),
        (" ".join(WORDS[:12]) + ". Next " + " ".join(WORDS[12:]), "Next word12"),
    ],
    ids=["list", "table", "sentence"],
)
def test_the_next_card_starts_well(draw, text, start):
    assert draw(TEMPLATE, CSS, cards(text)).text(1).startswith(f"Long\n{start}")


def test_text_without_spaces_runs_on(draw):
    drawn = draw(
        TEMPLATE, CSS, cards("中" * 150), '[[font]]\nfamily = "M"\nfile = "m.ttf"', {"m.ttf": font("中")}
    )
    assert (drawn.text(0) + drawn.text(1)).count("中") == 150


def test_a_box_with_no_room_is_still_an_error(draw):
    assert "text-does-not-fit" in draw(TEMPLATE, CSS.replace("20mm", "2mm"), cards(" ".join(WORDS))).codes
