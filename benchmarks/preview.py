"""The time from a save until the browser shows the edited card.

It needs Chromium. The first save is timed like the others, and comes after a start with a full cache:
the preview has then drawn nothing yet.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks import workload

CARDS, SAVES = 100, 15
PAUSES = (0.1, 0.6, 2.0)
SHOWS_ANOTHER = """old => {
    const image = document.querySelector("#cards img");
    return image.src !== old && image.currentSrc === image.src && image.complete && image.naturalWidth > 0;
}"""


def refresh_seconds(page: Page, listed: Path) -> Iterator[float]:
    page.wait_for_selector("#status[data-activity=idle]")
    for save in range(SAVES):
        # Saves come before, during and after the background checks.
        time.sleep(PAUSES[save % len(PAUSES)])
        old = page.locator("#cards img").first.evaluate("image => image.src")
        edited = re.sub(rb"Ashen Adder \d+", b"Ashen Adder %d" % (1000 + save), listed.read_bytes(), count=1)
        start = time.perf_counter()
        listed.write_bytes(edited)
        page.wait_for_function(SHOWS_ANOTHER, arg=old)
        yield time.perf_counter() - start


def measure(scratch: Path) -> list[float]:
    folder = shutil.copytree(Path(__file__).parent / "project", scratch / "game")
    workload.write(CARDS, folder)
    printkit, env = (
        [sys.executable, "-m", "printkit"],
        os.environ | {"PRINTKIT_CACHE": str(scratch / "cache")},
    )
    subprocess.run([*printkit, "check", folder], env=env, capture_output=True, check=True)
    command = [*printkit, "preview", folder, "--no-open", "--port", "0"]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as preview:
        try:
            address = re.search(r"http\S+", preview.stderr.readline())[0]
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(address)
                return list(refresh_seconds(page, folder / "cards.csv"))
        finally:
            preview.terminate()
