"""Write one edition's files, and read the finished PDFs back.

The PDF libraries are imported late, since an unchanged kit needs none of them.
"""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from printkit.core.findings import Finding
from printkit.core.language import ENGLISH
from printkit.core.model import Face, Game, Manifest, Piece
from printkit.kit.credits import credits_text
from printkit.kit.groups import Groups, boards, sheet_groups, whole_pieces
from printkit.kit.prepare import Prepared, Preparer
from printkit.kit.results import KitFile
from printkit.kit.reuse import Maker, checked_pdf, remembered
from printkit.press.board.plan import plan_tiles
from printkit.press.options import Paper
from printkit.press.sheets.cut_files import CutFiles
from printkit.press.sheets.plan import plan_sheets
from printkit.press.sheets.write import write_sheets

if TYPE_CHECKING:
    from printkit.press.box.plan import BoxPlan

_ORDER = ("reprint", "cards", "placements", "tokens", "board", "cut")


def part_of(file_name: str) -> str:
    kind = _kind_of(file_name)
    return "cards" if kind in _ORDER[1:] else "rulebook" if kind in ("booklet", "aid") else kind


def _kind_of(file_name: str) -> str:
    return Path(file_name).stem.partition("-")[0]


def title_of(game: Game, manifest: Manifest) -> str:
    if len(game.editions) == 1:
        return game.title
    say = game.language.say
    return say("{game}, {edition} edition", game=game.title, edition=say(manifest.edition))


class PartWriter:
    def __init__(
        self, preparer: Preparer, prepared: Prepared, folder: Path, last_kit: Path | None = None
    ) -> None:
        self._preparer, self._proof, self._folder, self._last_kit = preparer, prepared, folder, last_kit
        self._options, self._title = preparer.options, title_of(preparer.game, prepared.manifest)
        self._credits, self._language = preparer.game.credits, preparer.game.language
        self.digests: dict[str, str] = {}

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
            from printkit.press.box.plan import fits

            plan, faces = prepared.box
            yield from (self._box(plan, faces, paper) for paper in papers if fits(plan, paper))
        if prepared.rulebook:
            yield from self._rulebook(prepared.rulebook)
        for paper in papers if prepared.aids else ():
            yield from self._sheets("aid", [whole_pieces(prepared.aids, paper, self._options)], paper, None)
        if prepared.guide:
            from printkit.render.guide.write import write_guide

            path = self._folder / "guide.html"
            context, workers = self._preparer.context, self._preparer.resources.workers
            write_guide(prepared.guide, path, context, workers, self._options.draft)
            yield _listed(path, advice="open in a browser")
        if "cards" in self._options.parts and (terms := credits_text(self._preparer.game)):
            (path := self._folder / "credits.txt").write_bytes(terms)
            yield _listed(path)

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
        placements = plan.placements_json()

        def make() -> tuple[int, list[Finding]]:
            from printkit.press.verify.sheets import verify_sheets

            kept = partial(remembered, self._preparer.context)
            write_sheets(plan, path, self._title, cut_files, self._credits, self._language, kept)
            return plan.sheets, verify_sheets(path, groups, self._options, paper, kept)

        if copies := sum(piece.copies for group in groups for piece in group):
            # Cutting files are gathered while the sheets are drawn.
            faces = [[(piece.front, piece.back, piece.copies) for piece in group] for group in groups]
            self._checked(path, (faces, placements, paper), make, afresh=cut_files is not None)
            forms = ("{n} piece", "{n} pieces") if name.startswith("tokens") else ("{n} card", "{n} cards")
            advice, printed = (
                f"{language.count(copies, *forms)}, {language.say(plan.sides_in_words)}"
                for language in (ENGLISH, self._language)
            )
            yield KitFile(path.name, path.stat().st_size, plan.sheets, advice, printed)
        if name == "cards" or (cut_files and name.startswith("tokens")):
            listing = self._folder / f"placements-{path.stem.removeprefix('cards-')}.json"
            lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, placements))
            listing.write_bytes(f"[\n{lines}\n]\n".encode())
            yield _listed(listing)

    def _board(self, pieces: list[Piece], paper: Paper, path: Path) -> KitFile:
        def make() -> tuple[int, list[Finding]]:
            from printkit.press.board.sheets import write_board
            from printkit.press.verify.panels import verify_board

            options = self._options
            tilings = plan_tiles(pieces, paper, options)
            write_board(tilings, options, path, self._title, self._credits, self._language)
            copies: Counter[Face] = Counter()
            for piece in pieces:
                for face in filter(None, (piece.front, None if options.layout == "fronts" else piece.back)):
                    copies[face] += piece.copies
            return sum(tiling.sheets for tiling in tilings), verify_board(path, copies, paper, options.margin)

        sheets = self._checked(path, (pieces, paper), make)
        return _listed(path, sheets, "single-sided; a key, then tiles to join")

    def _box(self, plan: "BoxPlan", faces: Mapping[str, Face], paper: Paper) -> KitFile:
        path = self._folder / f"box-{paper.name}.pdf"

        def make() -> tuple[int, list[Finding]]:
            from printkit.press.box.sheets import write_box
            from printkit.press.verify.panels import verify_box

            title = f"{self._language.say('DRAFT')}: " * self._options.draft + self._title
            sheets = write_box(plan, faces, paper, path, title, self._credits, self._language)
            return sheets, verify_box(path, [*faces.values(), faces["side"], faces["top"]], paper)

        return _listed(path, self._checked(path, (plan, faces, paper), make), "single-sided, on card")

    def _rulebook(self, pdf: Path) -> Iterator[KitFile]:
        yield _listed(shutil.copyfile(pdf, self._folder / "rulebook.pdf"), advice="to read on a screen")
        yield from (self._booklet(pdf, paper) for paper in self._options.papers)

    def _booklet(self, pdf: Path, paper: Paper) -> KitFile:
        path, rulebook = self._folder / f"booklet-{paper.name}.pdf", self._folder / "rulebook.pdf"
        title = self._language.say("{game}: rulebook", game=self._preparer.game.title)
        right_to_left = self._language.direction == "rtl"

        def make() -> tuple[int, list[Finding]]:
            from printkit.press.booklet import verify_booklet, write_booklet

            sheets = write_booklet(rulebook, paper, path, title, self._credits, right_to_left=right_to_left)
            return sheets, verify_booklet(path, rulebook, right_to_left=right_to_left)

        sheets = self._checked(path, (pdf, paper, title, right_to_left), make)
        return _listed(path, sheets, "two-sided, flipping on the short edge; fold and staple")

    def _checked(self, path: Path, contents: object, make: Maker, afresh: bool = False) -> int:
        """Faces and rulebooks are files of the cache, whose names stand for their bytes."""
        language = self._language.code, dict(self._language.phrases)
        order = contents, self._options, self._title, self._credits, language
        last_kit = None if afresh else self._last_kit
        sheets, self.digests[path.name] = checked_pdf(path, order, make, last_kit, self._preparer.context)
        return sheets


def _listed(path: Path, sheets: int = 0, advice: str = "") -> KitFile:
    return KitFile(path.name, path.stat().st_size, sheets, advice)
