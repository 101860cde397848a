"""Long work: printing, exporting, the balance report and the tuner. Each is a process that can be stopped."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from printkit import api
from printkit.core.findings import PrintkitError
from printkit.kit.results import Report
from printkit.runtime.processes import serve_parent, starting_processes, worker_died
from printkit.runtime.unexpected import explain
from printkit.runtime.workers import Progress, Workers

Json = dict[str, Any]
OUTPUT = "output"
_GRACE_SECONDS = 20
_BUILD_OPTIONS = (
    "paper",
    "only",
    "layout",
    "flip",
    "ink_saver",
    "cut_lines",
    "full_bleed",
    "sleeved",
    "draft",
)


class Job:
    """`state` is replaced whole, so any thread may read it. A result's `files` each have a `path`."""

    def __init__(self, kind: str, file: Path, scratch: Path, options: Json) -> None:
        self.state: Json = {"label": "Starting", "done": 0, "total": 0}
        self.options = options
        self._ours, theirs = get_context("spawn").Pipe()
        self._process = get_context("spawn").Process(
            target=_work, args=(theirs, WORK[kind], file, scratch, options)
        )
        with theirs, starting_processes("spawn"):
            self._process.start()
        self._is_stopped = False
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while "result" not in self.state:
                self.state = self._ours.recv()
        except (EOFError, OSError):
            self.state = {"result": {"stopped": True} if self._is_stopped else _failed(worker_died())}
        self._process.join()

    def stop(self, patience: float = _GRACE_SECONDS) -> None:
        """It may still hand in what it has."""
        self._is_stopped = True
        with suppress(OSError):
            self._ours.send(None)
        timer = threading.Timer(patience, self._process.kill)
        timer.daemon = True
        timer.start()
        timer.join(None if not patience else 0)


def _failed(error: PrintkitError) -> Json:
    return {"findings": [each.to_json() for each in error.findings]}


def _work(page: Connection, work: Callable[..., Json], file: Path, scratch: Path, options: Json) -> None:
    serve_parent()

    def progress(label: str, done: int, total: int) -> None:
        page.send({"label": label, "done": done, "total": total})
        if page.poll():
            page.recv()
            raise KeyboardInterrupt

    try:
        result = work(file, scratch, progress, **options)
    except KeyboardInterrupt:
        result = {"stopped": True}
    except PrintkitError as error:
        result = _failed(error)
    except Exception as error:
        result = {"findings": [explain(error).to_json()]}
    page.send({"result": result})


def _written(report: Report, files: list[Json]) -> Json:
    remarks = [remark for kit in report.kits for remark in kit.remarks]
    folders = [str(kit.folder) for kit in report.kits]
    return {**report.to_json(), "files": files, "remarks": remarks, "folders": folders}


def _build(
    file: Path, _scratch: Path, progress: Progress, only_changes: bool = False, **options: Any
) -> Json:
    game, out = api.load(file), file.parent / OUTPUT
    chosen = {name: options[name] for name in _BUILD_OPTIONS if name in options}
    edition = options.get("edition") or game.manifest().edition
    if only_changes:
        chosen["changed_since"] = out / game.kit_name(edition) / "manifest.json"
    report = api.build(game, edition=edition, out=out, progress=progress, **chosen)
    files = [
        {
            "name": each.name,
            "path": str(kit.folder / each.name),
            "size": each.size,
            "sheets": each.sheets,
            "advice": each.advice,
        }
        for kit in report.kits
        for each in kit.files
        if not each.name.endswith(".json")
    ]
    return _written(report, files)


def _export(
    file: Path,
    scratch: Path,
    progress: Progress,
    to: str,
    shop: str | None = None,
    edition: str | None = None,
) -> Json:
    edition = edition or api.load(file).manifest().edition
    report = api.export(file, to=to, shop=shop, edition=edition, out=file.parent / OUTPUT, progress=progress)
    (kit,) = report.kits
    path = kit.folder / kit.files[0].name
    if kit.files[1:]:
        path = Path(shutil.make_archive(str(scratch / kit.folder.name), "zip", kit.folder))
    return _written(report, [{"name": path.name, "path": str(path), "size": path.stat().st_size}])


def _balance(file: Path, scratch: Path, progress: Progress, players: int, games: int, cards: bool) -> Json:
    from printkit.balance.report import summary
    from printkit.balance.report.html import write_report
    from printkit.balance.studies import study

    with Workers(progress=progress) as workers:
        found = study(api.load(file), players=players, games=games, with_strengths=cards, workers=workers)
    write_report(found, page := scratch / "balance.html")
    return {
        "headlines": [*summary.doubts(found), *summary.headlines(found)],
        "advice": [each.text for each in found.advice],
        "findings": [each.to_json() for each in found.findings if each.message not in summary.doubts(found)],
        "files": [{"name": page.name, "path": str(page), "isPage": True}],
    }


def _tune(file: Path, scratch: Path, progress: Progress, players: int, want: list[str]) -> Json:
    from printkit.balance.report import tuning as tuned
    from printkit.balance.report.html import write_report

    found = api.tune(file, want=want, players=players, progress=progress)
    write_report(found.after.study, page := scratch / "before-and-after.html", found)
    return {
        "headlines": [tuned.headline(found)],
        "table": tuned.table(found),
        "remarks": list(tuned.remarks(found)),
        "changes": [list(each) for each in found.changes],
        "files": [{"name": page.name, "path": str(page), "isPage": True}],
    }


WORK: dict[str, Callable[..., Json]] = {
    "build": _build,
    "export": _export,
    "balance": _balance,
    "tune": _tune,
}
