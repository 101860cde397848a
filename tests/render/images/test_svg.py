"""SVG files and inline drawings print as a browser shows them."""

from tests.render.decks import BLUE, RED, WHITE, font, is_near, svg

GOLD = (255, 215, 0)
IMG = '<img src="{{ card.art }}" style="width: 40mm; height: {{ card.height | default(40) }}mm">'
SQUARE = '<rect width="10" height="10" {}/>'
COLOURS = [
    SQUARE.format('style="fill: light-dark(gold, black)"'),
    SQUARE.format('fill="var(--a, gold)"'),
    SQUARE.format('fill="oklch(88.68% 0.1822 95.33)"'),
    SQUARE.format('fill="rgb(255 215 0 / 100%)"'),
    SQUARE.format('fill="hwb(50.6 0% 0%)"'),
    SQUARE.format('fill="color-mix(in srgb, yellow 84.3%, red)"'),
    SQUARE.format('fill="currentcolor" color="GOLD"'),
    "<style>:root { --a: gold } rect:not(.b) { fill: var(--a) } @media (prefers-color-scheme: dark) "
    "{ :root { --a: black } }</style>" + SQUARE.format('fill="red"'),
    "<symbol id='s'>" + SQUARE.format('fill="var(--a, red)"') + "</symbol><use href='#s' style='--a: gold'/>",
    '<linearGradient id="g"><stop stop-color="lab(87.47 5.67 86.03)"/></linearGradient>'
    + SQUARE.format('fill="url(#g)"'),
]


def test_every_colour_that_a_browser_knows_or_a_warning(draw):
    files = {f"c{n}": svg(inside) for n, inside in enumerate([*COLOURS, SQUARE.format('fill="golld"')])}
    drawn = draw(IMG, cards="art\n" + "\n".join(files), files=files)
    assert [text for n, text in enumerate(COLOURS) if not is_near(drawn.colour(9, 9, n), GOLD, 14)] == []
    assert "c10 (golld)" in drawn.only("picture-colour").message
    assert drawn.findings[0].cards == ("c10",)


def test_an_svg_keeps_its_shape_as_it_says(draw):
    circle = svg('<circle cx="5" cy="5" r="5" fill="red"/>')
    ways = ("xMidYMid", "xMinYMin", "none")
    files = {way: circle.replace("viewBox", f'preserveAspectRatio="{way}" viewBox') for way in ways}
    drawn = draw(IMG, cards="art,height\n" + "".join(f"{way},10\n" for way in ways), files=files)
    red = [[x for x in (5, 13, 16, 24, 27) if drawn.colour(x, 5, n) == RED] for n in range(3)]
    assert red == [[16, 24], [5], [5, 13, 16, 24, 27]]


def inline(inside, attributes=""):
    return f'<svg viewBox="0 0 10 10" width="40mm" height="40mm" {attributes}>{inside}</svg>'


def symbol(colour):
    return f'<svg style="display: none"><symbol id="s">{SQUARE.format(f"fill={colour} ")}</symbol></svg>'


GRADIENT = (
    '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="red"/></linearGradient>'
)
INLINE = [
    (symbol("blue") + inline('<use href="#s"/>'), BLUE),
    (inline('<use xlink:href="#s"/>') + symbol("red"), RED),
    (f'<div style="color: red">{inline(SQUARE.format("fill=currentColor "))}</div>', RED),
    (f'<div style="color: red">{symbol("currentColor")}{inline("<use href=#s />")}</div>', RED),
    (inline(SQUARE.format('fill="var(--brand)"')), BLUE),
    (inline(SQUARE.format('class="part" fill="red"')), BLUE),
    (inline(SQUARE.format(""), 'class="icon"'), RED),
    (inline(SQUARE.format('fill="red" stroke="blue" stroke-width="20" paint-order="stroke"')), RED),
    (inline(GRADIENT + SQUARE.format('fill="url(#g)"')), RED),
    (
        inline('<filter id="f"><feFlood flood-color="blue"/></filter>' + SQUARE.format('filter="url(#f)"')),
        BLUE,
    ),
    (inline(GRADIENT + SQUARE.format('fill="url(#g)"'), 'style="opacity: 0.5"'), (255, 128, 128)),
    (
        inline(
            '<path id="p" d="M0 9H99"/>'
            '<text fill="red" font-size="12"><textPath href="#p">A</textPath></text>'
        ),
        RED,
    ),
]


def test_an_inline_drawing_takes_what_a_browser_gives_it(draw):
    css = "body { --brand: blue; font-family: Own } svg { display: block }"
    css += ".part { fill: var(--brand) } .icon { fill: red }"
    files = {f"{n}.html": html for n, (html, _) in enumerate(INLINE)}
    toml = 'front = "{{ card.art }}"\n[[font]]\nfamily = "Own"\nfile = "own.woff"\n'
    cards = "art\n" + "\n".join(files)
    drawn = draw(None, css, cards, toml, files | {"own.woff": font("A", "woff")})
    assert [html for n, (html, rgb) in enumerate(INLINE) if not is_near(drawn.colour(9, 9, n), rgb)] == []
    assert not drawn.findings


def test_plain_shapes_and_text_stay_vector_art(draw):
    drawn = draw(
        inline(
            '<circle cx="5" cy="5" r="2" fill="oklch(45.2% 0.313 264)"/><text y="9" font-size="2">12</text>'
        )
    )
    assert (drawn.text(), drawn.pictures(), drawn.colour(2, 2)) == ("12", [], WHITE)
    assert is_near(drawn.colour(20, 20), BLUE)


def test_text_in_a_file_is_set_in_the_games_font(draw):
    files = {
        "a.svg": svg('<text y="8" font-size="10" font-family="Mine" fill="red">l</text>'),
        "b.ttf": font("l"),
    }
    toml = '[[font]]\nfamily = "Mine"\nfile = "b.ttf"'
    drawn = draw('<img src="a.svg" style="width: 50mm">', toml=toml, files=files)
    assert (drawn.colour(24, 20), drawn.findings) == (RED, [])
