import json

import pypdfium2
import pytest
from PIL import Image

from printkit import api
from printkit.core.findings import InputError
from printkit.kit.scaffold import start_project
from printkit.load import load_game


@pytest.fixture
def folder(write):
    def load_folder(*names):
        for name in names:
            write(f"pics/{name}", b"")
        return load_game("pics")

    return load_folder


def sides(game):
    return [(c.name, c.quantity, c.cell("front"), c.cell("back")) for c in game.manifest().cards]


@pytest.mark.parametrize("back", ["backside.png", "card-back-final.png", "Back of card.png", "00 back.png"])
def test_the_common_back_has_many_names(folder, back):
    assert sides(folder("Axe.png", back)) == [("Axe", 1, "Axe.png", back)]


def test_letters_that_are_no_sides_stay_cards(folder):
    assert len(sides(folder("Key_A.png", "Key_B.png", "Key_F.png", "CashBack.png"))) == 4


def test_pictures_come_in_natural_order_over_the_common_back(folder):
    game = folder("c10.png", "C2.JPG", "c1.png", "Back.png", "._c1.png", "Thumbs.db")
    assert [(name, back) for name, _, _, back in sides(game)] == [
        (n, "Back.png") for n in ("c1", "C2", "c10")
    ]
    assert not game.findings


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("Old Boot x3.png", "old boot back.jpg"),
        ("Old Boot (x3).png", "backs/Old Boot.png"),
        ("Old Boot - 3 copies.png", "backs/Old Boot.png"),
        ("3x Old Boot.png", "back-Old Boot.png"),
        ("Old_Boot_x3_front.png", "Old_Boot_back.png"),
        ("Old Boot (front) x3.png", "Old Boot (back).png"),
        ("Old BootFront x3.png", "Old BootBack.png"),
        ("Old Boot recto x3.png", "Old Boot verso.png"),
        ("Old_Boot_F_x3.png", "Old_Boot_B.png"),
        ("Old Boot[face,3].png", "Old Boot[back].png"),
        ("fronts/Old Boot [3].png", "backs/Old Boot.png"),
    ],
)
def test_a_name_gives_copies_and_a_back(folder, front, back):
    assert sides(folder(front, back, "back.png")) == [("Old Boot", 3, front, back)]


@pytest.mark.parametrize(
    ("front", "back"), [("Strike.png", "Strike Back.png"), ("Alley.png", "Back alley.png")]
)
def test_a_pairing_by_name_is_shown_and_can_be_undone(folder, tmp_path, front, back):
    [warning] = folder(front, back).findings
    assert warning.severity == "warning" and f"'{back}' is the back of '{front}'" in warning.message
    (tmp_path / "pics" / back).unlink()
    apart = folder(f"fronts/{back}")
    assert sorted(sides(apart)) == sorted([(front[:-4], 1, front, ""), (back[:-4], 1, f"fronts/{back}", "")])
    assert not apart.findings


def test_a_double_sided_card_has_its_own_back_and_the_rest_share_one(folder):
    game = folder("front/wolf.png", "front/bat.png", "double_sided/wolf.jpg", "back/night.png")
    assert [(name, back) for name, _, _, back in sides(game)] == [
        ("bat", "back/night.png"),
        ("wolf", "double_sided/wolf.jpg"),
    ]


@pytest.mark.parametrize("name", ["Box 3", "Bolt (2)", "Max2", "2x2", "Cold Front"])
def test_an_ordinary_name_is_one_card(folder, name):
    assert sides(folder(f"{name}.png")) == [(name, 1, f"{name}.png", "")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Fight back.png", "back-without-front"),
        ("back.jpg", "two-backs"),
        ("Rückseite.png", "two-backs"),
        ("a.jpg", "same-card-name"),
        ("backs/b.png", "back-without-front"),
        ("rules.pdf", "files-left-out"),
        ("b.heic", "files-left-out"),
        ("more/b.png", "files-left-out"),
    ],
)
def test_a_doubtful_file_is_named(folder, name, code):
    assert [finding.code for finding in folder("a.png", "back.png", name).findings] == [code]


@pytest.mark.parametrize(("names", "words"), [(["back.png"], "front"), (["a.png", "cards.csv"], "cards.csv")])
def test_a_folder_that_is_no_deck_is_refused(folder, names, words):
    with pytest.raises(InputError, match=words):
        folder(*names)


def test_a_game_file_names_the_folder(folder, load, tmp_path):
    bare = folder("a x2.png", "back.png")
    assert sides(load('cards = "pics"', "game.toml").game) == [("a", 2, "pics/a x2.png", "pics/back.png")]
    assert sides(load_game(start_project(tmp_path / "mine", "pics").game)) == sides(bare)


@pytest.mark.parametrize(
    ("pixels", "dpi", "size"),
    [
        ((822, 1122), 72, (63.5, 88.9)),
        ((700, 500), 96, (63.5, 88.9)),
        ((900, 1500), 72, (69.85, 120.65)),
        ((275, 475), 72, (69.85, 120.65)),
        ((525, 750), 300, (44.45, 63.5)),
        ((600, 600), 300, (50.8, 50.8)),
        ((200, 300), 72, (59.3, 88.9)),
    ],
)
def test_a_bare_folder_takes_its_size_from_its_pictures(tmp_path, pixels, dpi, size):
    (tmp_path / "pics").mkdir()
    Image.new("1", pixels).save(tmp_path / "pics/a.png", dpi=(dpi, dpi))
    game = load_game("pics")
    assert game.look.size == load_game(start_project(tmp_path / "mine", "pics").game).look.size == size
    assert [finding.code for finding in game.findings] == ["size-from-pictures"] * (size != (63.5, 88.9))


def test_each_picture_is_printed_with_its_back(tmp_path):
    colours = {"a x2": (200, 0, 0), "b {{ 1 }}#": (0, 200, 0), "back": (0, 0, 200), "a back": (200, 200, 0)}
    (tmp_path / "pics").mkdir()
    for name, colour in colours.items():
        Image.new("RGB", (750, 1050), colour).save(tmp_path / "pics" / f"{name}.png")
    findings = api.build("pics", only=["cards"], paper=["a4"], jobs=1).findings
    (backs,) = (finding for finding in findings if finding.code == "telltale-back")
    assert backs.severity == "note" and "column" not in backs.message
    kit = tmp_path / "output" / "pics-core"
    pages = [page.render().to_pil() for page in pypdfium2.PdfDocument(kit / "cards-a4.pdf")]
    printed = [
        pages[p["page"] - 1].convert("RGB").getpixel([round((p[k] + 30) * 72 / 25.4) for k in "xy"])
        for p in sorted(
            json.loads((kit / "placements-a4.json").read_text()), key=lambda p: (p["id"], p["side"])
        )
    ]
    order = ["a back", "a back", "a x2", "a x2", "back", "b {{ 1 }}#"]
    assert printed == [pytest.approx(colours[name], abs=4) for name in order]


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["1a.png", "1b.png", "2a.png", "2b.png"], "paired-pictures"),
        (["Mage.png", "Mage_sketch.png"], "work-files"),
    ],
)
def test_pictures_that_may_be_no_cards_of_their_own_are_asked_about(folder, names, code):
    assert [each.code for each in folder(*names).findings] == [code]
