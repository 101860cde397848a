"""Ordinary card designs print as Chromium shows them, or get a finding."""

from io import BytesIO

from PIL import Image, ImageChops, ImageFilter

from printkit.core.paths import FONTS
from printkit.core.raster import face_image
from tests.render.decks import draw_game, write_game
from tests.render.weasy.designs import DESIGNS, FRONT, SIZE, STYLE, card_list

FACES = {"Nunito_400Regular": "Nunito", "Nunito_700Bold": "Nunito", "Baloo2_800ExtraBold": "Baloo 2"}
PAGE = "".join(
    f'@font-face {{ font-family: "{family}"; src: url({(FONTS / file).as_uri()}.ttf);'
    f" font-weight: {file[7:10]} }}"
    for file, family in FACES.items()
) + (
    "html { font: 9pt/1.25 Nunito; text-rendering: geometricPrecision } body { margin: 0 }"
    "section { position: absolute; left: 0; width: 50mm; height: 30mm; padding: 4mm; box-sizing: border-box;"
    " contain: strict }"
)
CARD, STEP = (189, 113), 120
# Of 255, after a blur that forgives Chromium's rounding to whole pixels.
MOST_DIFFERENCE = 64
NOT_DRAWN = {"grid areas", "fit-content", "aspect-ratio", "individual transforms", "balanced lines", "blend"}
NOT_DRAWN |= {"display: contents", "filter", "conic", "mask", "vertical", "old box", "turned span"}
NOT_DRAWN |= {"currentColor gradient", "auto-fit grid", "auto-fill grid", "width rule", "supports rule"}
# Each browser has its own look for these.
UNSPECIFIED = {"checkbox", "ruby", "small caps"}


def test_each_design_is_drawn_alike_or_reported(browser, tmp_path):
    drawn = draw_game(write_game(tmp_path, FRONT, STYLE, card_list(DESIGNS), SIZE))
    ids = {card for f in drawn.findings if f.code in ("style-ignored", "text-collision") for card in f.cards}
    assert {piece.card.name for piece in drawn.pieces if piece.card.id in ids} == NOT_DRAWN

    cards = (
        f'<section style="top: {n * STEP}px">{html}</section>' for n, html in enumerate(DESIGNS.values())
    )
    html = f"<!DOCTYPE html><style>{PAGE}{STYLE}</style>{''.join(cards)}"
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    with browser.new_page(viewport={"width": CARD[0], "height": STEP * len(DESIGNS)}) as page:
        page.goto((tmp_path / "page.html").as_uri())
        shown = Image.open(BytesIO(page.screenshot())).convert("RGB")
    unlike = {}
    for number, piece in enumerate(drawn.pieces):
        ours = face_image(piece.front, 192).convert("RGB").resize(CARD)
        theirs = shown.crop((0, number * STEP, CARD[0], number * STEP + CARD[1]))
        blurred = (image.filter(ImageFilter.GaussianBlur(3)) for image in (ours, theirs))
        difference = max(most for _, most in ImageChops.difference(*blurred).getextrema())
        if difference > MOST_DIFFERENCE and piece.card.name not in NOT_DRAWN | UNSPECIFIED:
            unlike[piece.card.name] = difference
    assert unlike == {}
