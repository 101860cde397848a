"""Write one edition's files, and read the finished PDFs back."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from printkit.build.groups import Groups, boards, sheet_groups, whole_pieces
from printkit.build.prepare import Prepared, Preparer
from printkit.build.results import KitFile
from printkit.core.findings import CheckFailed, Finding
from printkit.core.language import ENGLISH
from printkit.core.model import Face, Game, Manifest, Piece
from printkit.press.board.plan import plan_tiles
from printkit.press.board.sheets import write_board
from printkit.press.booklet import verify_booklet, write_booklet
from printkit.press.box.plan import fits, write_box
from printkit.press.options import Paper
from printkit.press.sheets.cut_files import CutFiles
from printkit.press.sheets.write import plan_sheets, write_sheets
from printkit.press.verify.panels import verify_board, verify_box
from printkit.press.verify.sheets import verify_sheets

_ORDER = ("reprint", "cards", "placements", "tokens", "board", "cut")


def part_of(file_name: str) -> str:
    kind = _kind_of(file_name)
    return "cards" if kind in _ORDER[1:] else "rulebook" if kind == "booklet" else kind


def _kind_of(file_name: str) -> str:
    return Path(file_name).stem.partition("-")[0]


def title_of(game: Game, manifest: Manifest) -> str:
    if len(game.editions) == 1:
        return game.title
    say = game.language.say
    return say("{game}, {edition} edition", game=game.title, edition=say(manifest.edition))


class PartWriter:
    def __init__(self, preparer: Preparer, prepared: Prepared, folder: Path) -> None:
        self._preparer, self._proof, self._folder = preparer, prepared, folder
        self._options, self._title = preparer.options, title_of(preparer.game, prepared.manifest)
        self._credits, self._language = preparer.game.credits, preparer.game.language

    def write(
        self, to_print: Sequence[Piece] | None, to_reprint: Sequence[Piece] | None
    ) -> Iterator[KitFile]:
        """Raises CheckFailed if a finished file is not what was asked for."""
        prepared, papers = self._proof, self._options.papers
        for pieces, is_reprint in ((to_reprint, True), (to_print, False)):
            if pieces is not None and "cards" in self._options.parts:
                by_paper = [list(self._pieces(pieces, paper, is_reprint)) for paper in papers]
                yield from sorted(chain(*by_paper), key=lambda file: _ORDER.index(_kind_of(file.name)))
        if prepared.box:
            plan, faces = prepared.box
            for paper in (paper for paper in papers if fits(plan, paper)):
                path = self._folder / f"box-{paper.name}.pdf"
                sheets = write_box(
                    plan,
                    faces,
                    paper,
                    path,
                    f"{self._language.say('DRAFT')}: " * self._options.draft + self._title,
                    self._credits,
                    self._language,
                )
                _fail_on(verify_box(path, [*faces.values(), faces["side"], faces["top"]], paper))
                yield _listed(path, sheets, "single-sided, on card")
        if prepared.rulebook:
            yield from self._rulebook(prepared.rulebook)
        if prepared.guide:
            from printkit.render.guide import write_guide

            path = self._folder / "guide.html"
            context, workers = self._preparer.context, self._preparer.resources.workers
            write_guide(prepared.guide, path, context, workers, self._options.draft)
            yield _listed(path, advice="open in a browser")

    def _pieces(self, pieces: Sequence[Piece], paper: Paper, is_reprint: bool) -> Iterator[KitFile]:
        game, options, prefix = self._preparer.game, self._options, "reprint-" * is_reprint
        files: dict[str, Groups] = (
            {"reprint": [whole_pieces(pieces, paper, options)]}
            if is_reprint
            else {"cards": [], **sheet_groups(game, pieces, paper, options)}
        )
        cut_files = CutFiles(f"{prefix}cut-{paper.name}", paper.size) if options.cut_files else None
        for name, groups in files.items():
            yield from self._sheets(name, groups, paper, cut_files)
        if large := boards(game, pieces, paper, options):
            yield self._board(large, paper, self._folder / f"{prefix}board-{paper.name}.pdf")
        if cut_files:
            yield from (
                _listed(path, advice="for a cutting machine") for path in cut_files.write(self._folder)
            )

    def _sheets(
        self, name: str, groups: Groups, paper: Paper, cut_files: CutFiles | None
    ) -> Iterator[KitFile]:
        path = self._folder / f"{name}-{paper.name}.pdf"
        plan = plan_sheets(groups, paper, self._options)
        if copies := sum(piece.copies for group in groups for piece in group):
            write_sheets(plan, path, self._title, cut_files, self._credits, self._language)
            _fail_on(verify_sheets(path, groups, self._options, paper))
            forms = ("{n} piece", "{n} pieces") if name.startswith("tokens") else ("{n} card", "{n} cards")
            advice, printed = (
                f"{language.count(copies, *forms)}, {language.say(plan.sides_in_words)}"
                for language in (ENGLISH, self._language)
            )
            yield KitFile(path.name, path.stat().st_size, plan.sheets, advice, printed)
        if name == "cards" or (cut_files and name.startswith("tokens")):
            path = self._folder / f"placements-{path.stem.removeprefix('cards-')}.json"
            lines = ",\n".join(json.dumps(place, ensure_ascii=False) for place in plan.placements_json())
            path.write_bytes(f"[\n{lines}\n]\n".encode())
            yield _listed(path)

    def _board(self, pieces: list[Piece], paper: Paper, path: Path) -> KitFile:
        tilings = plan_tiles(pieces, paper, self._options)
        write_board(tilings, self._options, path, self._title, self._credits, self._language)
        copies: Counter[Face] = Counter()
        for piece in pieces:
            for face in filter(None, (piece.front, None if self._options.layout == "fronts" else piece.back)):
                copies[face] += piece.copies
        _fail_on(verify_board(path, copies, paper, self._options.margin))
        return _listed(
            path, sum(tiling.sheets for tiling in tilings), "single-sided; a key, then tiles to join"
        )

    def _rulebook(self, pdf: Path) -> Iterator[KitFile]:
        rulebook = shutil.copyfile(pdf, self._folder / "rulebook.pdf")
        yield _listed(rulebook, advice="to read on a screen")
        for paper in self._options.papers:
            path = self._folder / f"booklet-{paper.name}.pdf"
            sheets = write_booklet(
                rulebook,
                paper,
                path,
                self._language.say("{game}: rulebook", game=self._preparer.game.title),
                self._credits,
            )
            _fail_on(verify_booklet(path, rulebook))
            yield _listed(path, sheets, "two-sided, flipping on the short edge; fold and staple")


def _listed(path: Path, sheets: int = 0, advice: str = "") -> KitFile:
    return KitFile(path.name, path.stat().st_size, sheets, advice)


def _fail_on(findings: Sequence[Finding]) -> None:
    if findings:
        raise CheckFailed(*findings)
