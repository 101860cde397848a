"""Time whole commands, and weigh all their processes together."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import mkdtemp

import psutil

Command = Sequence[str | Path]
RUNS = 3
PRINTKIT = Path(sys.executable).with_name("printkit")


def typical(measure: Callable[[], float], runs: int = RUNS) -> float:
    return median(measure() for _ in range(runs))


def report(work: str, figure: str, ratio: str = "") -> None:
    print(f"{work:<42}{figure:>12}  {ratio}", flush=True)


def empty(parent: Path) -> Path:
    return Path(mkdtemp(dir=parent))


def _start(command: Command, folder: Path, cache: Path | None) -> subprocess.Popen[bytes]:
    env = os.environ | ({"PRINTKIT_CACHE": str(cache)} if cache else {})
    return subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


def _insist(process: subprocess.Popen[bytes]) -> None:
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)


def seconds(command: Command, folder: Path, cache: Path | None = None) -> float:
    start = time.perf_counter()
    _insist(_start(command, folder, cache))
    return time.perf_counter() - start


def peak_mebibytes(command: Command, folder: Path, cache: Path | None = None) -> float:
    """The sum of resident sizes, which counts shared pages once for each process. Sampled, so run apart."""
    process, peak = _start(command, folder, cache), 0
    parent = psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (parent, *parent.children(recursive=True))))
        time.sleep(0.02)
    _insist(process)
    return peak / 2**20
