from printkit.core.raster import face_image
from tests.render.decks import RED, WHITE

TEXT = (
    '<div class="bleed" style="background: red"></div>'
    '<b style="position: absolute; left: {{ card.at }}mm; top: {{ card.at }}mm">X</b>'
)


def test_the_cut_and_the_safe_zone_follow_the_shape(draw):
    drawn = draw(TEXT, cards="name,at\nOut,4\nNear,8\nSafe,12\n", toml='shape = "circle"\nsize = "50mm"\n')
    assert {f.code: f.cards for f in drawn.findings} == {"text-off-card": ("out",), "unsafe-text": ("near",)}
    picture = face_image(drawn.pieces[2].front, 25.4)
    assert [picture.getpixel(at) for at in ((3, 3), (25, 3))] == [WHITE, RED]
