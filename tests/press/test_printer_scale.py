"""A whole kit for a printer that scales."""

import pdfplumber
import pytest

from printkit import api
from printkit.core.findings import InputError
from printkit.core.sizes import PT_PER_MM
from printkit.press.options import Options

GAME = """cards = "cards.csv"
paper = "a4"
box_style = "tuck"

[[design]]
where = { name = "Coin" }
shape = "circle"
size = "22mm"

[[design]]
where = { name = "Sea" }
size = "360x260mm"
"""


def test_every_file_that_must_be_true_is_stretched_along_the_papers_sides(write, tmp_path):
    write("cards.csv", "name,pile,quantity\nGale,,9\nCoin,tokens,3\nSea,tokens,1\n")
    game = write("game.toml", GAME)
    (kit,) = api.build(
        game, only=["cards", "box"], printer_scale=(96, 102), out=tmp_path / "out", jobs=1
    ).kits
    assert "96% × 102%" in kit.remarks[0]
    for name in ("cards", "tokens", "board", "box"):
        with pdfplumber.open(kit.folder / f"{name}-a4.pdf") as pdf:
            page = next(page for page in pdf.pages if page.chars)
            assert sorted(round(side / PT_PER_MM) for side in (page.width, page.height)) == [210, 297]
            across, _, _, down, *_ = next(c["matrix"] for c in reversed(page.chars) if c["upright"])
            wanted = (96, 102) if page.width < page.height else (102, 96)
            assert (100 / across, 100 / down) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("options", "flag"),
    [
        *(
            ({"printer_scale": scale}, "--printer-scale")
            for scale in (0.98, "98", (99, 99, 99), float("nan"))
        ),
        ({"marks_on_backs": True, "layout": "fronts"}, "--marks-on-backs"),
        ({"marks_on_backs": True, "cut_files": True}, "--marks-on-backs"),
    ],
)
def test_a_bad_choice_names_its_flag(options, flag):
    with pytest.raises(InputError, match=flag):
        Options(**options)
