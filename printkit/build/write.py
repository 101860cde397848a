"""Write one edition's files, and read the finished PDFs back."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from printkit.build.groups import Groups, sheet_groups
from printkit.build.prepare import Prepared, Preparer
from printkit.build.results import KitFile
from printkit.core.findings import CheckFailed, Finding, counted
from printkit.core.model import Game, Manifest, Piece
from printkit.press.booklet import verify_booklet, write_booklet
from printkit.press.box.plan import check_box_fits, write_box
from printkit.press.options import Paper
from printkit.press.sheets.write import plan_sheets, write_sheets
from printkit.press.verify.sheets import verify_sheets

_PART_OF_FILE = {"placements": "cards", "tokens": "cards", "booklet": "rulebook"}


def part_of(file_name: str) -> str:
    stem = Path(file_name).stem.partition("-")[0]
    return _PART_OF_FILE.get(stem, stem)


def title_of(game: Game, manifest: Manifest) -> str:
    return f"{game.name}, {manifest.edition} edition" if len(game.editions) > 1 else game.name


class PartWriter:
    def __init__(self, preparer: Preparer, prepared: Prepared, folder: Path) -> None:
        self._preparer, self._proof, self._folder = preparer, prepared, folder
        self._options, self._title = preparer.options, title_of(preparer.game, prepared.manifest)

    def write(self, to_print: Sequence[Piece]) -> Iterator[KitFile]:
        """Raises CheckFailed if a finished file is not what was asked for."""
        prepared, papers = self._proof, self._options.papers
        if "cards" in self._options.parts:
            files: dict[str, Groups] = {"cards": [], **sheet_groups(self._preparer.game, to_print)}
            if self._options.card:
                files = {"reprint": [list(to_print)]}
            for name, groups in files.items():
                for paper in papers:
                    yield from self._sheets(name, groups, paper)
        if prepared.box:
            plan, faces = prepared.box
            for paper in (paper for paper in papers if not check_box_fits(plan, paper)):
                path = self._folder / f"box-{paper.name}.pdf"
                sheets = write_box(plan, faces, paper, path, "DRAFT: " * self._options.draft + self._title)
                yield _listed(path, sheets, "single-sided, on card")
        if prepared.rulebook:
            yield from self._rulebook(prepared.rulebook)
        if prepared.guide:
            from printkit.render.guide import write_guide

            path = self._folder / "guide.html"
            write_guide(prepared.guide, path, self._preparer.context, self._preparer.resources.workers)
            yield _listed(path, advice="open in a browser")

    def _sheets(self, name: str, groups: Groups, paper: Paper) -> Iterator[KitFile]:
        path = self._folder / f"{name}-{paper.name}.pdf"
        plan = plan_sheets(groups, paper, self._options)
        if copies := sum(piece.copies for group in groups for piece in group):
            write_sheets(plan, path, self._title)
            _fail_on(verify_sheets(path, groups, self._options, paper))
            contents = counted(copies, "piece" if name == "tokens" else "card")
            yield _listed(path, plan.sheets, f"{contents}, {plan.sides_in_words}")
        if name == "cards":
            path = self._folder / f"placements-{paper.name}.json"
            lines = ",\n".join(json.dumps(place, ensure_ascii=False) for place in plan.placements_json())
            path.write_bytes(f"[\n{lines}\n]\n".encode())
            yield _listed(path)

    def _rulebook(self, pdf: Path) -> Iterator[KitFile]:
        rulebook = shutil.copyfile(pdf, self._folder / "rulebook.pdf")
        yield _listed(rulebook, advice="to read on a screen")
        for paper in self._options.papers:
            path = self._folder / f"booklet-{paper.name}.pdf"
            sheets = write_booklet(rulebook, paper, path, f"{self._preparer.game.name}: rulebook")
            _fail_on(verify_booklet(path, rulebook))
            yield _listed(path, sheets, "two-sided, flipping on the short edge; fold and staple")


def _listed(path: Path, sheets: int = 0, advice: str = "") -> KitFile:
    return KitFile(path.name, path.stat().st_size, sheets, advice)


def _fail_on(findings: Sequence[Finding]) -> None:
    if findings:
        raise CheckFailed(*findings)
