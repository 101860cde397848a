import json
from dataclasses import replace
from itertools import combinations
from zipfile import ZipFile

import pytest
from PIL import Image

from printkit.core.findings import CheckFailed
from printkit.core.sizes import Size
from printkit.press.exports import export_pcio, pcio
from printkit.press.geometry import Area
from printkit.runtime.workers import Workers
from tests.press.coded import WHITE, card, coded_deck, colour, near

SMALL = Size(10, 14)


def room_of(pieces, folder):
    (path,) = export_pcio(pieces, folder, "Coded", Workers(jobs=1), seats=3, deal=5)
    room = ZipFile(path)
    widgets = json.loads(room.read("widgets.json"))
    by_id = {widget["id"]: widget for widget in widgets}
    assert len(by_id) == len(widgets)
    return room, by_id


def of_type(widgets, *types):
    return [widget for widget in widgets.values() if widget["type"] in types]


def test_each_copy_shows_its_front_and_back_as_the_reader_finds_them(tmp_path):
    first, second = coded_deck(tmp_path / "f.pdf", 2, SMALL, flag=False)
    room, widgets = room_of([replace(first, copies=2), replace(second, back=None)], tmp_path)
    wanted = [(colour(2), WHITE), *[(colour(0), colour(1))] * 2]
    for widget, sides in zip(of_type(widgets, "card"), wanted, strict=True):
        deck = widgets[widget["deck"]]
        assert widgets[widget["parent"]]["type"] == "cardPile" and not widget["faceup"]
        for template, rgb in zip(("faceTemplate", "backTemplate"), sides, strict=True):
            (picture,) = deck[template]["objects"]
            assert (picture["w"], picture["h"]) == (deck["cardWidth"], deck["cardHeight"])
            address = deck["cardTypes"][widget["cardType"]][picture["value"]]
            assert address.startswith("package://userassets/")
            assert near(Image.open(room.open(address.removeprefix("package://"))).getpixel((4, 4)), rgb)


def test_the_button_shuffles_the_deck_and_deals_to_every_seat(tmp_path):
    _, widgets = room_of(coded_deck(tmp_path / "f.pdf", 2, SMALL), tmp_path)
    shuffle, move = widgets["deal"]["clickRoutine"]
    (deck,), seats = of_type(widgets, "cardDeck"), [seat["id"] for seat in of_type(widgets, "seat")]
    assert (shuffle["func"], shuffle["args"]["holders"]["value"]) == ("SHUFFLE_CARDS", [deck["parent"]])
    values = {name: argument["value"] for name, argument in move["args"].items()}
    assert values == {"from": [deck["parent"]], "to": seats, "quantity": 5} and len(seats) == 3
    assert [pile["label"] for pile in of_type(widgets, "cardPile")] == ["Deck", "Discard"]
    assert widgets["hand"]["type"] == "hand"


def test_many_decks_and_a_board_fit_the_table(tmp_path):
    (piece,) = coded_deck(tmp_path / "f.pdf", 1)
    (board,) = coded_deck(tmp_path / "b.pdf", 1, Size(300, 200), backs=False, first=1)
    pieces = [replace(piece, card=card("A", pile=f"pile {n}")) for n in range(12)]
    _, widgets = room_of([*pieces, replace(board, card=card("Board", pile="tokens"))], tmp_path)
    areas = [Area(w["x"], w["y"], w["width"], w["height"]) for w in of_type(widgets, "cardPile", "board")]
    assert len(areas) == 25 and all(Area(0, 120, 1480, 690).holds(area, 0) for area in areas)
    assert not any(this.overlaps(that) for this, that in combinations(areas, 2))


def test_a_room_that_lacks_a_card_is_refused(tmp_path, monkeypatch):
    whole = pcio.room_widgets
    monkeypatch.setattr(pcio, "room_widgets", lambda *a: [w for w in whole(*a) if w["id"] != "card-1-1"])
    with pytest.raises(CheckFailed, match="as often as asked"):
        room_of(coded_deck(tmp_path / "f.pdf", 2, SMALL), tmp_path)
