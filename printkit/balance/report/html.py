"""A study as one HTML file that needs neither scripts nor a network."""

import base64
import os
from pathlib import Path

from printkit import __version__
from printkit.balance.comparison import spelled
from printkit.balance.playtests import Playtests
from printkit.balance.report import charts, summary, wording
from printkit.balance.report import playtests as played
from printkit.balance.report import tuning as tuned
from printkit.balance.simulation import CAVEAT
from printkit.balance.stats import measures
from printkit.balance.stats.intervals import METHODS
from printkit.balance.studies import Study
from printkit.balance.tuning.tuner import Tuning
from printkit.core.encoding import read_bytes
from printkit.core.findings import unusable
from printkit.core.font_subset import subset_font
from printkit.core.paths import FONTS

_FONT_FILES = {
    ("Baloo 2", 800): "Baloo2_800ExtraBold.ttf",
    ("Nunito", 400): "Nunito_400Regular.ttf",
    ("Nunito", 700): "Nunito_700Bold.ttf",
}
_HEAD_BYTES = 2_000


def check_destination(path: Path, flag: str = "--report") -> None:
    """Raises InputError, so that nobody waits for games whose report cannot be written."""
    if path.suffix.casefold() not in (".html", ".htm") or path.is_dir():
        message = f"The report is a web page, so '{path}' will not do. Name a file like balance.html."
        raise unusable("bad-report", message, flag)
    if path.is_file() and b": balance report</title>" not in read_bytes(path)[:_HEAD_BYTES]:
        message = f"'{path}' is a file of yours and not an earlier report, so it is kept. Name another."
        raise unusable("bad-report", message, flag)
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        raise unusable("bad-report", f"'{path}' cannot be written. Choose another folder.", flag)


def write_report(study: Study | Playtests, path: Path, tuning: Tuning | None = None) -> None:
    page = as_html(study, tuning)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page.encode("utf-8", "replace"))


def as_html(study: Study | Playtests, tuning: Tuning | None = None) -> str:
    from printkit.core.web_pages import own_pages

    environment = own_pages("report")
    environment.globals.update(
        charts=charts, measures=measures, wording=wording, summary=summary, tuned=tuned, spelled=spelled
    )
    name, file = (
        (study.name, "playtests.html")
        if isinstance(study, Playtests)
        else (study.simulation.name, "body.html")
    )
    body = environment.get_template(file).render(
        study=study, tuning=tuning, played=played, caveat=CAVEAT, methods=METHODS, version=__version__
    )
    fonts = {face: _subset(FONTS / file, body) for face, file in _FONT_FILES.items()}
    return environment.get_template("page.html").render(name=name, body=body, fonts=fonts)


def _subset(file: Path, text: str) -> str:
    """The glyphs for `text`, as base-64 WOFF2. The reader's own fonts supply any that the font lacks."""
    return base64.b64encode(subset_font(file.read_bytes(), text, shaping=False)).decode()
