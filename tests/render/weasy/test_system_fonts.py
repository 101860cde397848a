"""The fonts that a computer happens to have, and its rules for them, do not show in the print."""

import os
import subprocess
import sys

import pytest

from tests.render.decks import RED, font, write_game

# As Debian's rules do for its colour emoji font.
RULES = """<fontconfig><dir>{fonts}</dir><cachedir>{fonts}/cache</cachedir>
<match target="pattern">
  <edit name="family" mode="prepend" binding="strong"><string>Rival</string></edit>
  <edit name="color" mode="append"><bool>true</bool></edit>
</match></fontconfig>"""


@pytest.mark.skipif(sys.platform != "linux", reason="the test sets up fontconfig as on Linux")
def test_rival_system_fonts_change_no_byte(tmp_path):
    game, printed = write_game(tmp_path / "game", cards="name\nAda 90 #1 ★ 🔥\n"), []
    letters = "Ada90#1★🔥"
    rivals = [
        font(letters, name="Rival", colour=RED),
        font(letters, name="Nunito"),
        font(letters, name="emoji"),
    ]
    for offered in ([], rivals):
        folder = tmp_path / str(len(offered))
        folder.mkdir()
        for number, content in enumerate(offered):
            (folder / f"{number}.ttf").write_bytes(content)
        (folder / "fonts.conf").write_text(RULES.format(fonts=folder), encoding="utf-8")
        command = ["build", game, "--only", "cards", "--paper", "a4", "--out", folder / "out"]
        system = {"FONTCONFIG_FILE": str(folder / "fonts.conf"), "PRINTKIT_CACHE": str(folder / "faces")}
        subprocess.run([sys.executable, "-m", "printkit", *command], env=os.environ | system, check=True)
        printed.append(next(folder.glob("out/*/cards-a4.pdf")).read_bytes())
    assert printed[0] == printed[1]
