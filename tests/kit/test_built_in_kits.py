import json
import re
from collections import Counter

import pikepdf
import pypdfium2
import pytest

from benchmarks.kits import ink
from printkit import api
from tests.kit.reading import PT_PER_MM, fronts, page_texts, placements, text_of, texts_at_placements

KITS = {"cloudfin-core": 8, "cloudfin-expanded": 9, "fishin-core": 12}
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kits")
    for game in ("cloudfin", "fishin"):
        assert [f for f in api.build(game, out=folder, jobs=1).findings if f.severity != "note"] == []
    return folder


def rows(kit):
    return {row["id"]: row for row in json.loads((kit / "manifest.json").read_text())["cards"]}


@pytest.mark.parametrize("name", KITS)
def test_a_kit_has_its_files_and_no_others(out, name):
    per_paper = ["cards-{}.pdf", "placements-{}.json", "tokens-{}.pdf", "box-{}.pdf", "booklet-{}.pdf"]
    wanted = {"manifest.json", "rulebook.pdf", "guide.html"} | {
        n.format(p) for n in per_paper for p in PAPERS
    }
    assert {path.name for path in (out / name).iterdir()} == wanted
    assert {path.name for path in out.iterdir()} == set(KITS)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", KITS)
def test_each_card_is_on_the_sheets_as_often_as_the_manifest_says(out, name, paper):
    kit = out / name
    cards = {id: row for id, row in rows(kit).items() if row["pile"] != "tokens"}
    assert fronts(kit, paper) == {id: row["quantity"] for id, row in cards.items()}
    for place, letters in texts_at_placements(kit, paper):
        assert (place["w"], place["h"]) == pytest.approx((63.5, 88.9), abs=0.1)
        row = cards[place["id"]]
        if place["side"] == "front":
            assert (
                "Yourturn" if row["pile"] == "aids" else row["fields"]["name"].replace(" ", "")
            ) in letters
    with pikepdf.open(kit / f"cards-{paper}.pdf") as pdf:
        assert len(pdf.pages) == 2 * KITS[name]
        size = [float(side) / PT_PER_MM for side in pdf.pages[0].MediaBox.as_list()[2:]]
        assert size == pytest.approx(PAPERS[paper], abs=0.1)
    assert (kit / f"cards-{paper}.pdf").stat().st_size < 10_000_000


def test_cut_edges_in_the_picture_lie_where_the_placements_say(out):
    """Each front's keyline starts 3 mm inside its trim."""
    kit, per_mm = out / "cloudfin-core", 20
    with pypdfium2.PdfDocument(kit / "cards-a4.pdf") as document:
        page = document[0].render(scale=per_mm / PT_PER_MM).to_pil().convert("L")
    for place in placements(kit)[:9]:
        left, top, right, bottom = place["x"], place["y"], place["x"] + place["w"], place["y"] + place["h"]
        across = list(range(int(left * per_mm), int(right * per_mm)))
        down = list(range(int(top * per_mm), int(bottom * per_mm)))
        dark_x = [x / per_mm for x in across if page.getpixel((x, down[len(down) // 2])) < 150]
        dark_y = [y / per_mm for y in down if page.getpixel((across[len(across) // 2], y)) < 150]
        found = (dark_x[0], dark_y[0], dark_x[-1] + 1 / per_mm, dark_y[-1] + 1 / per_mm)
        assert found == pytest.approx((left + 3, top + 3, right - 3, bottom - 3), abs=0.1)


def test_an_owner_of_the_core_deck_prints_one_more_sheet(out):
    core, expanded = placements(out / "cloudfin-core"), placements(out / "cloudfin-expanded")
    assert expanded[: len(core)] == core
    extra = expanded[len(core) :]
    assert {place["page"] for place in extra} == {17, 18}
    assert Counter(place["id"] for place in extra if place["side"] == "front") == {"spotter": 4, "shower": 4}


def test_every_font_is_embedded(out):
    for path in out.glob("*/*.pdf"):
        with pikepdf.open(path) as pdf:
            entries = [item for item in pdf.objects if isinstance(item, pikepdf.Dictionary)]
            fonts = [
                item for item in entries if item.get("/Type") == "/Font" and "/DescendantFonts" not in item
            ]
            assert fonts, path
            assert all({"/FontFile2", "/FontFile3"} & set(font.FontDescriptor.keys()) for font in fonts), path


@pytest.mark.parametrize("name", KITS)
def test_a_rulebook_is_twelve_numbered_a5_pages_with_bookmarks(out, name):
    with pikepdf.open(out / name / "rulebook.pdf") as pdf, pdf.open_outline() as outline:
        assert [float(side) / PT_PER_MM for side in pdf.pages[0].MediaBox.as_list()[2:]] == pytest.approx(
            [148, 210]
        )
        chapters = [item.title for item in outline.root[0].children]
    assert "Card guide" in chapters and chapters[-2:] == ["Questions from the table", "At a glance"]
    pages = page_texts(out / name / "rulebook.pdf")
    assert len(pages) == 12
    assert [page.split()[-1] for page in pages[1:-1]] == [str(number) for number in range(2, 12)]
    assert not re.search(r"\*\*|##|\{[{%]|&#", " ".join(pages))


def test_each_edition_has_its_own_rulebook(out):
    core, expanded = (text_of(out / f"cloudfin-{name}" / "rulebook.pdf") for name in ("core", "expanded"))
    assert "core deck has 60 cards" in core and not re.search("spotter|shower", core, re.IGNORECASE)
    for words in ("expanded deck has 68", "4 spotters and 4 showers", "every member agrees"):
        assert words in expanded


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("cloudfin-expanded", "80 cards, 18 club badges and a rulebook"),
        ("fishin-core", "102 cards, a score pad"),
    ],
)
def test_the_box_holds_the_whole_kit_and_says_so(out, name, contents, paper):
    text = text_of(out / name / f"box-{paper}.pdf")
    width, height = map(float, re.search(r"([\d.]+) × ([\d.]+) × [\d.]+ mm", text).groups())
    assert width > PAPERS[paper][1] / 2 and height > PAPERS[paper][0]
    assert contents in text and "…" not in text


@pytest.mark.parametrize("game", ["cloudfin", "fishin"])
def test_the_ink_saver_uses_under_half_the_ink(out, tmp_path, game):
    options = {"edition": "core", "only": ["cards"], "paper": ["a4"], "ink_saver": True, "jobs": 1}
    report = api.build(game, out=tmp_path, **options)
    assert [f for f in report.findings if f.severity != "note"] == []
    assert ink(tmp_path / f"{game}-core/cards-a4.pdf") < 0.5 * ink(out / f"{game}-core/cards-a4.pdf")
