import csv
import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pikepdf
import pytest
from PIL import Image

from printkit.core.findings import CheckFailed, InputError
from printkit.core.sizes import BLEED, Size
from printkit.press.exports import export_pdf, export_png, export_tts, png, tts
from printkit.press.exports import pdf as pdf_export
from printkit.press.exports.order import write_quantities
from printkit.press.exports.shops import check_products, find_shop
from printkit.runtime.workers import Workers
from tests.press.coded import BLACK, POKER, WHITE, Scan, card, coded_deck, colour

ALONE = Workers(jobs=1)
SMALL = Size(10, 14)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "staging").mkdir()
    return tmp_path / "staging"


def quantities(folder):
    with (folder / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def colours_in(image):
    return {rgb for _, rgb in image.getcolors()}


@pytest.mark.parametrize(
    ("shop", "size", "pixels"),
    [
        ("tgc", POKER, (825, 1125)),
        ("MPC", POKER, (822, 1122)),
        ("mpc", Size(63, 88), (816, 1110)),
        ("tgc", Size(69.85, 120.65), (900, 1500)),
        ("tgc", POKER.turned(), (825, 1125)),
        (None, POKER.turned(), (1125, 825)),
    ],
)
def test_images_have_the_shops_size_and_colour_to_the_edge(tmp_path, folder, shop, size, pixels):
    front, back, _ = export_png(coded_deck(tmp_path / "f.pdf", 1, size, flag=False), folder, shop, ALONE)
    for number, path in enumerate((front, back)):
        with Image.open(path) as image:
            assert (image.size, image.mode, round(image.info["dpi"][0])) == (pixels, "RGB", 300)
            assert colours_in(image) == {colour(number)}


def test_a_landscape_cards_sides_turn_opposite_ways(tmp_path, folder):
    front, back, _ = export_png(coded_deck(tmp_path / "f.pdf", 1, POKER.turned()), folder, "tgc", ALONE)
    with Image.open(front) as turned_right, Image.open(back) as turned_left:
        assert turned_right.getpixel((600, 300)) == turned_left.getpixel((225, 825)) == BLACK


def test_any_names_make_safe_distinct_files_and_cells_that_stay_text(tmp_path, folder):
    names = ["Goblin", "goblin", "../a:b", "CON", "=1+1", "\t@SUM(A1)", "魚" * 200, "!!!"]
    deck = coded_deck(tmp_path / "f.pdf", len(names), SMALL)
    pieces = [
        replace(piece, card=card(name, id=f"-{n}"), back=deck[0].back, copies=n + 1)
        for n, (piece, name) in enumerate(zip(deck, names, strict=True))
    ]
    with Workers(jobs=2) as workers:
        paths = export_png(pieces, folder, None, workers)
    assert sorted(paths) == sorted(path for path in folder.rglob("*") if path.is_file())
    assert [path.name for path in paths[:4]] == [
        "001-goblin.png",
        "002-goblin.png",
        "003-a-b.png",
        "004-con.png",
    ]
    rows = quantities(folder)
    assert [row["name"] for row in rows[4:7]] == ["'=1+1", "'@SUM(A1)", "魚" * 200]
    for number, row in enumerate(rows):
        assert (row["id"], row["quantity"], row["back"]) == (
            f"'-{number}",
            str(number + 1),
            "backs/001-back.png",
        )
        with Image.open(folder / row["front"]) as image:
            assert image.getpixel((0, 0)) == colour(2 * number)


def test_a_shops_pdf_has_a_page_a_face_with_its_boxes(tmp_path, folder):
    deck = coded_deck(tmp_path / "cards.pdf", 2)
    pieces = [replace(deck[0], copies=4), *coded_deck(tmp_path / "t.pdf", 1, SMALL, False, 2), deck[1]]
    paths = export_pdf(pieces, folder, "Coded")
    assert [path.name for path in paths] == ["cards-63.5x88.9mm.pdf", "cards-10x14mm.pdf", "quantities.csv"]
    with pikepdf.open(paths[0]) as pdf:
        boxes = [
            [list(page.obj[box]) for box in ("/MediaBox", "/BleedBox", "/TrimBox")] for page in pdf.pages
        ]
    assert boxes == [[[0, 0, 198, 270], [0, 0, 198, 270], [9, 9, 189, 261]]] * 4
    rows = quantities(folder)
    assert [(row["quantity"], row["front_page"], row["back_page"]) for row in rows] == [
        ("4", "1", "3"),
        ("1", "2", "4"),
        ("1", "1", ""),
    ]
    for page, number in enumerate((0, 2, 1, 3)):
        assert Scan(paths[0], page).shows(colour(number), BLEED, BLEED, *POKER)
    first = paths[0].read_bytes()
    assert export_pdf(pieces, folder, "Coded")[0].read_bytes() == first


def table(pieces, folder, url=None):
    """Export, move the folder to its home, and return the objects on the table."""
    home = folder.with_name("my gäme")
    saved = export_tts(pieces, folder, "Coded", ALONE, home=home, url=url)[-1]
    objects = json.loads(saved.read_bytes())["ObjectStates"]
    folder.rename(home)
    return objects


def seen_by_the_simulator(thing):
    """The colours in the cells that a card's front and back are cut from."""
    key, slot = divmod(thing["CardID"], 100)
    sheet, sides = thing["CustomDeck"][str(key)], []
    assert sheet["BackIsHidden"] and 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
    for url, in_grid in ((sheet["FaceURL"], True), (sheet["BackURL"], sheet["UniqueBack"])):
        columns, rows = (sheet["NumWidth"], sheet["NumHeight"]) if in_grid else (1, 1)
        row, column = divmod(slot, columns) if in_grid else (0, 0)
        with Image.open(Path(url2pathname(urlsplit(url).path))) as image:
            assert image.mode == "RGB" and max(image.size) <= 4096
            assert image.width % columns == image.height % rows == 0
            w, h = image.width // columns, image.height // rows
            sides.append(colours_in(image.crop((column * w, row * h, (column + 1) * w, (row + 1) * h))))
    return sides


def test_more_than_seventy_faces_keep_their_own_backs_with_no_seams(tmp_path, folder):
    pieces = coded_deck(tmp_path / "f.pdf", 75, SMALL, flag=False)
    [deck] = table([replace(pieces[0], copies=3), *pieces[1:]], folder)
    assert (deck["Name"], list(deck["CustomDeck"])) == ("DeckCustom", ["1", "2"])
    assert deck["DeckIDs"] == [thing["CardID"] for thing in deck["ContainedObjects"]]
    for number, thing in zip([0, 0, *range(75)], deck["ContainedObjects"], strict=True):
        assert thing["Nickname"] == f"Card {number}"
        assert seen_by_the_simulator(thing) == [{colour(2 * number)}, {colour(2 * number + 1)}]


def test_each_pile_and_size_is_an_object_of_its_own(tmp_path, folder):
    cards = coded_deck(tmp_path / "cards.pdf", 3, SMALL, flag=False)
    [board] = coded_deck(tmp_path / "board.pdf", 1, Size(200, 20), backs=False, first=3, flag=False)
    supply = replace(cards[2], card=card("Wild", pile="supply"), copies=2)
    deck, wilds, single = table([cards[0], replace(cards[1], back=cards[0].back), supply, board], folder)
    assert [thing["Nickname"] for thing in (deck, wilds, single)] == ["Coded", "Coded: supply", "Card 3"]
    assert (deck["DeckIDs"], wilds["DeckIDs"], single["CardID"]) == ([100, 101], [200, 200], 300)
    assert deck["Transform"]["posX"] < wilds["Transform"]["posX"] < single["Transform"]["posX"]
    assert not deck["CustomDeck"]["1"]["UniqueBack"]
    assert seen_by_the_simulator(deck["ContainedObjects"][1]) == [{colour(2)}, {colour(1)}]
    assert seen_by_the_simulator(single) == [{colour(6)}, {WHITE}]


def test_hosted_sheets_are_named_under_the_url(tmp_path, folder):
    [deck] = table(coded_deck(tmp_path / "f.pdf", 2, SMALL), folder, "https://example.com/my game/")
    address, _, name = deck["CustomDeck"]["1"]["FaceURL"].rpartition("/")
    assert address == "https://example.com/my%20game"
    assert (tmp_path / "my gäme" / name).is_file()


@pytest.mark.parametrize(
    "url", ["example.com/cards", "https://", "https://example.com/?dl=1", "http://[", ""]
)
def test_an_address_that_names_cannot_follow_is_refused(tmp_path, folder, url):
    with pytest.raises(InputError, match="--url"):
        table(coded_deck(tmp_path / "f.pdf", 1), folder, url)


def test_an_unknown_shop_and_an_empty_deck_are_refused(tmp_path, folder):
    with pytest.raises(InputError, match="Did you mean 'tgc'"):
        export_png(coded_deck(tmp_path / "f.pdf", 1), folder, "tgcc", ALONE)
    with pytest.raises(InputError, match="no cards"):
        export_pdf([], folder, "Coded")


def test_a_product_with_more_bleed_does_not_scale_the_card(tmp_path, folder):
    front, *_ = export_png(coded_deck(tmp_path / "f.pdf", 1, Size(63, 88)), folder, "tgc", ALONE)
    with Image.open(front) as image:
        flag = image.convert("L").point(lambda level: 255 * (level < 30)).getbbox()
        assert (image.size, image.getpixel((0, 0))) == ((825, 1125), colour(0))
    assert flag == pytest.approx((152, 199, 301, 407), abs=1.5)


def test_a_size_that_the_shop_is_not_known_to_make_is_a_warning(tmp_path):
    pieces = coded_deck(tmp_path / "a.pdf", 1, SMALL) + coded_deck(tmp_path / "b.pdf", 1)
    assert ["of 10 × 14 mm," in f.message for f in check_products(pieces, find_shop("tgc"))] == [True]
    assert check_products(pieces, find_shop(None)) == []


@pytest.mark.parametrize(("cells", "names"), [("AaBB", ["A", "B"]), ("    ", ["deck 1", "deck 2"])])
def test_decks_stay_apart_by_name_or_by_back(tmp_path, folder, cells, names):
    deck = coded_deck(tmp_path / "f.pdf", 4, SMALL)
    pieces = [
        replace(piece, card=replace(piece.card, fields={"Deck": cell.strip()}), back=deck[n // 2].back)
        for n, (piece, cell) in enumerate(zip(deck, cells, strict=True))
    ]
    for export, column in (
        (partial(export_png, shop=None, workers=ALONE), "back"),
        (partial(export_pdf, title=""), "file"),
    ):
        export(pieces, folder)
        rows = quantities(folder)
        assert [(row["deck"], row[column][0]) for row in rows] == [(names[0], "1")] * 2 + [
            (names[1], "2")
        ] * 2
    found = [(thing["Nickname"], len(thing["DeckIDs"])) for thing in table(pieces, folder)]
    assert found == [(f"Coded: {name}", 2) for name in names]


def test_the_last_check_sees_cards_with_the_wrong_backs(tmp_path, folder, monkeypatch):
    def crossed(rows, folder):
        return write_quantities([(piece, rows[0][1]) for piece, _ in rows], folder)

    pieces, honest = coded_deck(tmp_path / "f.pdf", 2, SMALL), tts._sheet_entry
    monkeypatch.setattr(png, "write_quantities", crossed)
    monkeypatch.setattr(pdf_export, "write_quantities", crossed)
    monkeypatch.setattr(tts, "_sheet_entry", lambda fronts, _, address: honest(fronts, fronts, address))
    for export in (partial(export_png, shop=None, workers=ALONE), partial(export_pdf, title=""), table):
        with pytest.raises(CheckFailed, match="its own back"):
            export(pieces, folder)
