"""Write the tuner's answer as a variant."""

from collections.abc import Sequence
from pathlib import Path

from printkit.core.changes import QUANTITIES, SETTINGS, Change, as_tables
from printkit.core.model import Game
from printkit.kit.resources import disk_errors_explained
from printkit.kit.scaffold import extends, quoted, require_absent, toml_key, write_new
from printkit.load.spreadsheets.appending import as_line

PAGE, GAME_FILE, CARDS = "before-and-after.html", "game.toml", "more-cards.csv"


def require_room(folder: Path) -> None:
    """Raises InputError, so that nobody waits for an answer that cannot be written."""
    require_absent(folder, (GAME_FILE, CARDS))


def write_variant(base: Game, changes: Sequence[Change], folder: Path) -> Path:
    """Return its game file."""
    cells = as_tables(base, changes).cells
    lines = [
        "# All that is not changed here is inherited: rules, templates, art and rulebook.",
        extends(base, folder),
        "# It keeps its name, so that new cards have the same backs. Its kit replaces the old one.",
        f"name = {quoted(base.name)}",
        'accept = ["same-name"]',
        *[f"more_cards = {quoted(CARDS)}"] * bool(cells),
    ]
    for table in (SETTINGS, QUANTITIES):
        own = [each for each in changes if each.table == table]
        lines += ["", f"[{table}]"] * bool(own)
        lines += (f"{toml_key(e.name)} = {quoted(e.after)}    # was {quoted(e.before)}" for e in own)
    files = {GAME_FILE: "".join(f"{line}\n" for line in lines).encode()}
    if cells:
        headers = list({header: None for own in cells.values() for header in own})
        rows = [["id", *headers], *([id_, *(own.get(e, "") for e in headers)] for id_, own in cells.items())]
        # The mark makes Excel read it as UTF-8.
        files[CARDS] = "".join(f"{as_line(row)}\r\n" for row in rows).encode("utf-8-sig")
    with disk_errors_explained(folder):
        write_new(folder, files)
    return folder / GAME_FILE
