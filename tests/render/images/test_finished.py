"""A finished picture comes out whole, at the card's size, with a clean bleed."""

import pytest
from PIL import Image, ImageDraw

from printkit import api
from printkit.core.shapes import corners, grown_size, regular_size
from printkit.core.sizes import BLEED, MM_PER_INCH, Size
from printkit.render.images.finished import fit_to_card
from tests.render.decks import BLUE, DPI, GREEN, RED, WHITE, draw_game, is_near, saved

POKER = Size(63.5, 88.9)
SIDES = 'front = "{{ card.art }}"\nback = "{{ card.art }}"\n'


def framed(size=(750, 1050), bleed=0, radius=0):
    """A blue frame of 2.54 mm round red, with a white mark at the top left. Any bleed is green."""
    image = Image.new("RGBA", [side + 2 * bleed for side in size], GREEN if bleed else (0, 0, 0, 0))
    draw, right, bottom = ImageDraw.Draw(image), bleed + size[0] - 1, bleed + size[1] - 1
    draw.rounded_rectangle((bleed, bleed, right, bottom), radius, BLUE)
    draw.rectangle((bleed + 30, bleed + 30, right - 30, bottom - 30), RED)
    draw.rectangle((bleed + 90, bleed + 90, bleed + 150, bleed + 150), WHITE)
    return saved(image if radius else image.convert("RGB"), compress_level=1)


def assert_whole(drawn, number=0, side="front", bleed=BLUE):
    for depth, colour in ((-2.9, bleed), (-0.5, bleed), (0.4, BLUE), (2.2, BLUE), (2.9, RED)):
        across, down = (depth, 31, POKER.width - depth), (depth, 44, POKER.height - depth)
        points = [(x, y) for x in across for y in down if (x, y) != (31, 44)]
        assert [point for point in points if not is_near(drawn.colour(*point, number, side), colour)] == []


def test_in_a_bare_list(write):
    write("face.png", framed())
    drawn = draw_game(write("deck.csv", "art\nface.png\n"))
    assert_whole(drawn)
    assert not drawn.findings


def test_as_front_and_back(draw):
    files = {"plain.png": framed(), "bled.png": framed(bleed=36), "round.png": framed(radius=38)}
    files["wide.png"] = framed((1050, 750))
    drawn = draw(None, cards="art,deck\n" + "".join(f"{n},{n}\n" for n in files), toml=SIDES, files=files)
    assert not drawn.findings
    for number, name in enumerate(files):
        assert_whole(drawn, number, bleed=GREEN if name == "bled.png" else BLUE)
    assert_whole(drawn, 3, "back")
    assert drawn.colour(10, 10) == drawn.colour(53.5, 10, 3) == drawn.colour(10, 78.9, 3, "back") == WHITE
    rim = drawn.image(2)
    rim.paste(BLUE, (21, 21, rim.width - 21, rim.height - 21))
    assert all(is_near(colour, BLUE, 8) for _, colour in rim.getcolors())


def test_another_shape_is_a_warning_unless_a_key_explains_it(draw):
    files = {"a.png": framed(bleed=75), "b.png": framed(bleed=75)}
    toml = 'front = "{{ card.art }}"\n[[design]]\nwhere = { art = "b.png" }\npicture_bleed = "0.25 in"\n'
    drawn = draw(None, cards="art\na.png\nb.png\n", toml=toml, files=files)
    assert "a.png loses 5%" in drawn.only("picture-cropped").message
    assert len(drawn.findings[0].cards) == 1
    assert_whole(drawn, 1, bleed=GREEN)


def test_a_key_can_say_that_there_is_no_bleed(draw):
    drawn = draw(None, toml='front = "a.png"\npicture_bleed = "none"\n', files={"a.png": framed(bleed=36)})
    assert drawn.colour(31, 2) == GREEN


def test_a_round_picture_gives_a_coin_its_bleed(draw):
    coin = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(coin).ellipse((0, 0, 299, 299), RED)
    drawn = draw(None, toml='front = "a.png"\nshape = "circle"\nsize = "1in"\n', files={"a.png": saved(coin)})
    assert all(is_near(drawn.colour(at, at), RED, 8) for at in (2, 3.7, 4, 12))


def test_a_bleed_without_a_unit_is_refused(write):
    write("cards.csv", "name\nAda\n")
    found = api.load(write("game.toml", 'cards = "cards.csv"\npicture_bleed = 3\n')).findings
    assert [(f.where[-11:], '"3mm"' in f.message) for f in found if f.severity == "error"] == [
        ("game.toml:2", True)
    ]


@pytest.mark.parametrize(
    ("pixels", "dpi", "card", "width"),
    [
        ((745, 1040), None, POKER, 63.5),
        ((488, 680), 72, POKER, 63.5),
        ((825, 1125), None, POKER, 63.5 + 2 * BLEED),
        ((816, 1110), None, Size(63, 88), 69.1),
        ((900, 900), None, Size(76.2, 76.2), 76.2),
        ((975, 975), None, Size(76.2, 76.2), 76.2 + 2 * BLEED),
        ((1300, 1300), 400, Size(76.2, 76.2), 76.2 + 2 * BLEED),
    ],
)
def test_usual_sizes_are_recognised(pixels, dpi, card, width):
    size, turned, lost = fit_to_card(Size(*pixels), dpi, card, None)
    assert (size.width, turned, lost) == (pytest.approx(width, abs=0.35), False, pytest.approx(0, abs=0.01))


@pytest.mark.parametrize("around", [(0, 0, 0, 0), WHITE])
@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_a_rim_is_carried_outward_as_an_even_ring(draw, shape, around):
    size = regular_size(shape, 1200)
    image, centre = Image.new("RGBA", [round(side) for side in size], around), [side / 2 for side in size]
    for inset, colour in ((0, BLUE), (30, RED)):
        ImageDraw.Draw(image).polygon(corners(shape, grown_size(shape, size, -inset), centre), colour)
    toml = f'front = "a.png"\nshape = "{shape}"\nsize = "40mm"\n'
    drawn = draw(None, toml=toml, files={"a.png": saved(image.reduce(3))})
    card = regular_size(shape, 40)
    page, dots = drawn.image(), DPI / MM_PER_INCH
    inside = corners(shape, grown_size(shape, card, -0.5), (card.width / 2, card.height / 2))
    ImageDraw.Draw(page).polygon([((x + BLEED) * dots, (y + BLEED) * dots) for x, y in inside], BLUE)
    assert all(is_near(colour, BLUE) for _, colour in page.getcolors(100_000))
    assert (drawn.colour(20, 20), drawn.findings) == (RED, [])
