"""Fonts load wherever printkit and the temporary folder lie, or the build stops."""

import os
import shutil
import sys
import tempfile

import pytest

from printkit.core.findings import InputError
from printkit.core.paths import FONTS
from printkit.render.weasy import typesetter
from printkit.render.weasy.text import font_paths, fonts
from tests.render.decks import font
from tests.render.weasy.test_fonts import MINE, USE_MINE, families

# As on Windows, such a path's bytes are not those of its UTF-8.
JOSE = "José" if sys.platform == "win32" else os.fsdecode(b"Jos\xe9")

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="Every path is UTF-8 there.")


@pytest.fixture
def account(tmp_path, monkeypatch):
    (folder := tmp_path / JOSE).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(typesetter, "_spare_fonts", [])
    return folder


def draw_mine(draw):
    return draw(css=USE_MINE, toml=MINE, files={"mine.font": font("Ada")})


def test_a_games_font_is_used_whatever_the_temporary_folder_is_called(draw, account):
    drawn = draw_mine(draw)
    assert (families(drawn), drawn.findings) == ({"Mine"}, [])


def test_our_fonts_are_used_wherever_printkit_is_installed(draw, account, monkeypatch):
    monkeypatch.setattr(font_paths, "FONTS", shutil.copytree(FONTS, account / "fonts"))
    copy = font_paths.own_fonts.__wrapped__()
    monkeypatch.setattr(fonts, "own_fonts", lambda: copy)
    drawn = draw()
    shutil.rmtree(copy, ignore_errors=True)
    assert (str(copy).isascii(), families(drawn), drawn.findings) == (True, {"Nunito"}, [])


def test_with_no_usable_folder_the_build_stops_and_says_so(draw, account, monkeypatch):
    monkeypatch.setattr(font_paths, "reachable", lambda folder: folder if folder == FONTS else None)
    with pytest.raises(InputError, match="Set TEMP"):
        draw_mine(draw)


def test_a_font_that_does_not_get_its_name_is_not_replaced_in_silence(draw, monkeypatch):
    monkeypatch.setattr("weasyprint.text.fonts.tostring", lambda *given, **named: b"<fontconfig/>")
    with pytest.raises(InputError, match="'Mine'"):
        draw_mine(draw)
