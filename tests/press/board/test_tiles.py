from dataclasses import replace

import pikepdf
import pytest
from PIL import Image, ImageChops

from printkit.core.findings import InputError
from printkit.core.raster import face_image
from printkit.core.sizes import PT_PER_MM, Size
from printkit.press.board.plan import plan_tiles
from printkit.press.board.sheets import write_board
from printkit.press.options import Options, parse_paper
from printkit.press.verify.fingerprint import rendered_fingerprints
from printkit.press.verify.panels import verify_board
from printkit.press.verify.reader import Reader
from tests.press.coded import Scan, coded_deck, words

A4 = parse_paper("a4")


@pytest.fixture
def board(tmp_path):
    (piece,) = coded_deck(tmp_path / "f.pdf", 1, Size(500, 350), backs=False)
    (tiling,) = plan_tiles([piece], A4, Options())
    write_board([tiling], Options(), tmp_path / "board.pdf", "Coded")
    return tiling, tmp_path / "board.pdf"


def test_tiles_cut_and_joined_as_the_key_says_are_the_board_with_no_mark_on_it(board):
    tiling, path = board
    assert verify_board(path, {tiling.face: 1}, A4, 6.35) == []
    assert [tile.name for tile in tiling.tiles()] == ["A1", "A2", "B1", "B2"]
    assert "A1A2B1B2" in words(path, 0)
    whole = face_image(tiling.face, 101.6)
    joined = Image.new("RGB", whole.size, "white")
    with pikepdf.open(path) as pdf:
        reader = Reader(pdf, set(rendered_fingerprints([tiling.face]).values()))
        trims = [reader.read(page.obj).faces[0].trim for page in pdf.pages]
    for page, tile in enumerate(tiling.tiles(), 1):
        assert f"Tile {tile.name}" in words(path, page)
        left, top = trims[page].x / PT_PER_MM, tiling.page.height - trims[page].bottom / PT_PER_MM
        part = Scan(path, page, 101.6).crop(*tile.part.grown(-0.25).moved(left, top))
        at = [round(4 * edge) + 1 for edge in tile.part[:2]]
        joined.paste(part, at)
    wrong = ImageChops.difference(joined, whole).convert("L").point(lambda level: 255 * (level > 8))
    # The slivers left out along the seams, and the flag's edges, are all that may differ.
    assert wrong.histogram()[255] < 0.009 * whole.width * whole.height
    assert sum(tile.part.w * tile.part.h for tile in tiling.tiles()) == pytest.approx(500 * 350)


@pytest.mark.parametrize("harm", ["lose", "repeat", "shift", "shrink"])
def test_the_last_check_sees_a_wrong_tile(board, harm):
    tiling, path = board
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        if harm == "lose":
            del pdf.pages[2]
        elif harm == "repeat":
            pdf.pages.append(pdf.pages[2])
        else:
            matrix = b"1 0 0 1 60 0 cm " if harm == "shift" else b".98 0 0 .98 0 0 cm "
            pdf.pages[2].Contents.write(matrix + pdf.pages[2].Contents.read_bytes())
        pdf.save(path)
    assert [finding.code for finding in verify_board(path, {tiling.face: 1}, A4, 6.35)] == ["board-wrong"]


def test_a_whole_deck_of_boards_is_taken_for_a_mistake(tmp_path):
    (piece,) = coded_deck(tmp_path / "f.pdf", 1, Size(630, 880))
    with pytest.raises(InputError, match="Check its size"):
        plan_tiles([replace(piece, copies=52)], A4, Options())
