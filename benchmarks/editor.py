"""The editor, with a deck of 200 in a look; and a layout's build beside the same design as a template."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import workload
from benchmarks.measure import report
from printkit.render.layouts.template import template_text

CARDS, EDITS = 200, 15
PAUSES = (0.1, 0.6, 2.0)
PRINTKIT = [sys.executable, "-m", "printkit"]
PICTURE = ".stage img, .panel.card img"
SHOWS_ANOTHER = f"""old => {{
    const image = document.querySelector("{PICTURE}");
    return image && image.src !== old && image.complete;
}}"""


def report_edits(page: Page, what: str, key: str) -> None:
    taken = []
    for number in range(EDITS):
        # Edits come before, during and after the drawing of the whole deck.
        time.sleep(PAUSES[number % len(PAUSES)])
        old = page.locator(PICTURE).evaluate("image => image.src")
        start = time.perf_counter()
        page.keyboard.press(key)
        page.wait_for_function(SHOWS_ANOTHER, arg=old)
        taken.append(time.perf_counter() - start)
    slowest = f"slowest of {EDITS}: {max(taken):.2f} s"
    report(f"Editor, the true picture after {what}", f"{median(taken):.2f} s", slowest)


def in_a_browser(game: Path, env: dict[str, str]) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start, command = time.perf_counter(), [*PRINTKIT, "edit", game, "--no-open", "--port", "0"]
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as editor:
            try:
                page.goto(re.search(r"http\S+", editor.stderr.readline())[0])
                page.wait_for_selector(".tabulator-cell")
                ready = time.perf_counter() - start
                page.wait_for_selector(PICTURE)
                drawn = f"its first card: {time.perf_counter() - start:.2f} s"
                report(f"Editor, from the command to the grid of {CARDS}", f"{ready:.2f} s", drawn)
                page.wait_for_selector("#checks[data-checked=true]", timeout=120_000)
                page.locator(".tabulator-cell", has_text="Ashen Adder").first.dblclick()
                report_edits(page, "a letter typed in a cell", "i")
                # The title has grown so long that it must shrink, which the next figure is not about.
                page.keyboard.press("Escape")
                page.locator("nav").get_by_text("Design").click()
                page.get_by_label("Title on the card").click()
                report_edits(page, "moving a layer", "ArrowRight")
            finally:
                editor.terminate()


def beside_a_template(game: Path, scratch: Path) -> None:
    twin = shutil.copytree(game, scratch / "twin")
    for side in ("front", "back"):
        (twin / f"{side}.html").write_text(template_text(twin / f"{side}.layout.toml"), "utf-8")
    (twin / "game.toml").write_text((game / "game.toml").read_text().replace(".layout.toml", ".html"))
    taken: dict[Path, list[float]] = {game: [], twin: []}
    for run, folder in enumerate([game, twin] * 3):
        env, start = os.environ | {"PRINTKIT_CACHE": str(scratch / f"cache-{run}")}, time.perf_counter()
        options = ["--only", "cards", "--paper", "a4", "--out", scratch / f"out-{run}"]
        subprocess.run([*PRINTKIT, "build", folder, *options], env=env, capture_output=True, check=True)
        taken[folder].append(time.perf_counter() - start)
    layout, template = map(median, taken.values())
    report(f"{CARDS} cards from a layout, cold", f"{layout:.1f} s", f"{layout / template:.2f}× as a template")


def measure(scratch: Path) -> None:
    source, game = shutil.copytree(Path(__file__).parent / "project", scratch / "list"), scratch / "game"
    workload.write(CARDS, source)
    env = os.environ | {"PRINTKIT_CACHE": str(scratch / "cache")}
    for arguments in (["new", game, "--from", source / "cards.csv", "--look", "modern"], ["check", game]):
        subprocess.run([*PRINTKIT, *arguments], env=env, capture_output=True, check=True)
    in_a_browser(game, env)
    beside_a_template(game, scratch)
