"""The other tools. They get environments of their own, and are never printkit's dependencies."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from benchmarks.measure import Command

HERE = Path(__file__).parent
ENVIRONMENTS = HERE.parent / ".peers"


@cache
def typst_python() -> Path | None:
    home = ENVIRONMENTS / "typst"
    return _installed(home, [[sys.executable, "-m", "venv", home]], "Typst needs venv and pip.")


@cache
def others_python() -> Path | None:
    """protograf, RLCard and OpenSpiel."""
    home = ENVIRONMENTS / "others"
    from_conda = ["create", "-q", "-y", "-p", home, "--override-channels", "-c", "conda-forge"]
    ways = [
        ["python3.13", "-m", "venv", home],
        *([tool, *from_conda, "python=3.13", "pip"] for tool in ("micromamba", "mamba", "conda")),
    ]
    return _installed(home, ways, "These peers need Python 3.13 or conda on the PATH, and pip.")


def _installed(home: Path, ways_to_make_it: list[Command], needs: str) -> Path | None:
    """Installs at the first need. None, with the reason printed, where that cannot be done."""
    python, done = home / "bin" / "python", home / "installed"
    if not done.exists():
        print(f"Installing in {home}", flush=True)
        install = [python, "-m", "pip", "install", "--quiet", "-r", HERE / f"{home.name}.txt"]
        if not any(map(_works, ways_to_make_it)) or not _works(install):
            print(f"{needs} Measuring printkit alone.")
            return None
        done.touch()
    return python


def _works(command: Command) -> bool:
    return bool(shutil.which(command[0])) and subprocess.run(command, capture_output=True).returncode == 0
