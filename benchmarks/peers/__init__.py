"""The other tools. They get an environment of their own, and are never printkit's dependencies."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
ENVIRONMENT = HERE.parent / ".peers"


def peer_python() -> Path | None:
    """Installs the peers at the first need. None, with the reason printed, where that cannot be done."""
    python, done = ENVIRONMENT / "bin" / "python", ENVIRONMENT / "installed"
    if not done.exists():
        print(f"Installing the peers in {ENVIRONMENT}", flush=True)
        install = [python, "-m", "pip", "install", "--quiet", "-r", HERE / "requirements.txt"]
        if not any(_works(way) for way in _ways_to_make_it()) or not _works(install):
            print("The peers need Python 3.13 or conda on the PATH, and pip. Measuring printkit alone.")
            return None
        done.touch()
    return python


def _ways_to_make_it() -> list[list[str | Path]]:
    from_conda = ["create", "-q", "-y", "-p", ENVIRONMENT, "--override-channels", "-c", "conda-forge"]
    return [
        ["python3.13", "-m", "venv", ENVIRONMENT],
        *([tool, *from_conda, "python=3.13", "pip"] for tool in ("micromamba", "mamba", "conda")),
    ]


def _works(command: list[str | Path]) -> bool:
    return bool(shutil.which(command[0])) and subprocess.run(command, capture_output=True).returncode == 0
