import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from printkit import api
from printkit.kit.prepare import Preparer
from printkit.kit.resources import open_resources
from printkit.press.options import Options
from printkit.render.guide.write import write_guide

from .firefox import open_firefox

PATIENCE_MS = 60_000
# For each new window Chromium would load two pages for its address bar, and start a process in reserve.
NEEDLESS_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(
        f"There is no {names[0]} on the PATH."
    )


@pytest.fixture
def firefox(tmp_path_factory):
    with open_firefox(program("firefox", "firefox-esr"), tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


@pytest.fixture(scope="package")
def browser():
    chromium = program("chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # Only the last --disable-features counts, so ours must repeat Playwright's.
        with playwright.chromium.launch(executable_path=chromium, args=NO_GPU) as usual:
            command = usual.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        disabled = ",".join([*re.findall(r"--disable-features=(\S+)", command), NEEDLESS_FEATURES])
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*NO_GPU, f"--disable-features={disabled}"]
        )


@pytest.fixture
def visit(browser):
    """Open an address. The test fails if a page logs an error or asks for anything from elsewhere."""
    contexts, complaints = [], []

    def open_page(address, width=1280, height=800, **options):
        address = address if isinstance(address, str) else address.as_uri()

        def guard(route):
            complaints.append(route.request.url)
            route.abort()

        context = browser.new_context(
            viewport={"width": width, "height": height}, reduced_motion="reduce", **options
        )
        contexts.append(context)
        context.route(lambda url: not url.startswith(address), guard)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type in ("error", "warning") and complaints.append(line.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    # A table's page goes on asking after its server has stopped.
    assert [each for each in complaints if "ERR_CONNECTION_REFUSED" not in each] == []


@pytest.fixture(scope="package")
def make_guide(tmp_path_factory):
    """A game's guide.html and the findings on it, without the playing of games that `build` adds."""

    def make(game, trust=False):
        loaded, path = api.load(game, trust=trust), tmp_path_factory.mktemp("guide") / "guide.html"
        with open_resources(1) as resources:
            preparer = Preparer(loaded, Options(only=["guide"]), resources)
            prepared = preparer.prepare(loaded.manifest())
            write_guide(prepared.guide, path, preparer.context, resources.workers)
        return path, prepared.guide.findings

    return make


@pytest.fixture(scope="package")
def guides(make_guide):
    """The built-in games' guides."""
    made = {}

    def guide_of(name):
        if name not in made:
            made[name], findings = make_guide(name)
            assert findings == []
        return made[name]

    return guide_of
