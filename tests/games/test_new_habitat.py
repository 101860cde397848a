import json

import pypdfium2

from printkit import api

ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="lime"/></svg>'
)


def test_a_new_habitat_has_its_own_colour_and_icon(write, tmp_path, brief_play):
    write("ice.svg", ICON)
    write(
        "cards.csv", "kind,name,quantity,colour,icon\nice,Cod,9,,\nice,Char,9,navy,ice.svg\nreef,Tang,30,,\n"
    )
    game = write("game.toml", 'extends = "cloudfin"\nname = "Ice"\ncards = "cards.csv"\neditions = ["core"]')
    report = api.build(game, out=tmp_path, only=["cards"], paper=["a4"], jobs=1)
    assert not [finding for finding in report.findings if finding.code == "low-contrast"]
    kit = tmp_path / "ice-core"
    cod = next(p for p in json.loads((kit / "placements-a4.json").read_text()) if p["id"] == "cod")
    page = pypdfium2.PdfDocument(kit / "cards-a4.pdf")[cod["page"] - 1].render(254 / 72)
    page = page.to_pil().convert("RGB")
    assert page.getpixel((round((cod["x"] + 4.5) * 10), round((cod["y"] + 13) * 10))) == (0, 0, 128)
    assert page.getpixel((round((cod["x"] + 10.8) * 10), round((cod["y"] + 9.5) * 10))) == (0, 255, 0)
