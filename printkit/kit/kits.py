"""Check a game, and replace its kits only when all is well."""

import re
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import CheckFailed, Finding, counted, errors_in, listing
from printkit.core.model import Game, Piece
from printkit.core.paths import shown
from printkit.kit.prepare import Prepared, Preparer
from printkit.kit.publish import KIT_RECORD, KitFolder, replace_together, staging
from printkit.kit.resources import Resources
from printkit.kit.results import Kit, Report
from printkit.kit.stale_cells import translation_record
from printkit.kit.write import PartWriter, part_of, title_of
from printkit.press.options import Options
from printkit.press.reprint import Reprint, changed_since, chosen, printed_json


class Printing(NamedTuple):
    """What goes on the kit's own sheets and on reprint sheets, and what to tell the user. None is no file."""

    sheets: Sequence[Piece] | None
    reprint: Sequence[Piece] | None = None
    remarks: Sequence[str] = ()
    # Where the manifest that the reprint was made against can still be found.
    since: str = ""


def build_kits(game: Game, edition: str | None, out: Path, options: Options, resources: Resources) -> Report:
    if options.card and edition is None:
        edition = list(game.editions)[-1]
    resources.workers.meanwhile = lambda: import_module("printkit.press.verify.sheets")
    preparer = Preparer(game, options, resources)
    editions, findings = preparer.prepare_all(edition, out)
    if errors_in(findings) and not options.draft:
        raise CheckFailed(*findings)
    options = preparer.options
    selections = [_select(prepared.pieces or [], options) for prepared in editions]
    errors = len(errors_in(findings))
    caution = [f"This is a draft, built in spite of {counted(errors, 'error')}."] * bool(errors)
    if options.is_scaled:
        scale = " × ".join(f"{each:g}%" for each in options.percentages)
        caution.append(f"Sheets, box and board are true to size only from a printer that scales to {scale}.")
    folders: list[KitFolder] = []
    kits: list[Kit] = []
    with staging(out):
        translations = translation_record(game, out)
        for prepared, selection in zip(editions, selections, strict=True):
            resources.workers.progress("Writing the kit", len(kits), len(editions))
            folder = KitFolder(out / game.kit_name(prepared.manifest.edition), KIT_RECORD)
            printing = _choose(prepared.pieces or [], selection, options, folder)
            findings += _taken_as_printed(options, folder)
            writer = PartWriter(preparer, prepared, folder.stage, folder.home)
            files = tuple(writer.write(printing.sheets, printing.reprint))
            if errors and folder.previous and not folder.previous.get("draft"):
                # While the game has errors, that kit cannot be built again.
                message = f"The last kit that passed its checks is kept, in {folder.keep_a_copy().name}."
                findings.append(Finding("note", "kit-kept", message, str(folder.home)))
            findings += _write_manifest(
                folder, prepared, options, printing, writer.digests, translations, is_draft=bool(errors)
            )
            folders.append(folder)
            remarks = (*caution, *printing.remarks)
            kits.append(Kit(folder.home, title_of(game, prepared.manifest), files, remarks))
        findings += replace_together(folders)
    return Report(tuple(findings), tuple(kits))


def _select(pieces: list[Piece], options: Options) -> Reprint:
    if options.changed_since:
        return changed_since(pieces, Path(options.changed_since))
    return Reprint(chosen(pieces, options.card) if options.card else pieces, [])


def _choose(pieces: list[Piece], changes: Reprint, options: Options, folder: KitFolder) -> Printing:
    """A few cards never take the place of full sheets."""
    if not options.changed_since:
        return Printing(None, changes.pieces) if options.card else Printing(pieces)
    since = Path(options.changed_since)
    has_full_sheets = folder.previous.get("printed") and not folder.previous.get("changes_only")
    apart = bool(has_full_sheets) or folder.home.resolve() in (since.resolve(), since.resolve().parent)
    new = sum(piece.copies for piece in changes.pieces)
    which = "reprint sheets" if apart else "sheets"
    remarks = [f"The {which} hold only what is new or changed: {counted(new, 'card')}."] * bool(new)
    remarks = remarks or ["No card is new or changed, so there is nothing to print."]
    if changes.take_out:
        remarks += ["Take out of the old deck:", *(f"  {line}" for line in changes.take_out)]
    if not apart:
        return Printing(changes.pieces, None, remarks)
    if not (new or changes.take_out):
        return Printing(pieces, changes.pieces, remarks)
    if _is_replaced(since, folder):
        since = folder.keep_the_record()
        remarks.append(
            f"manifest.json now counts this as printed. Until it is, give --changed-since {shown(since)}."
        )
    return Printing(pieces, changes.pieces, remarks, shown(since))


def _is_replaced(manifest: Path, folder: KitFolder) -> bool:
    return manifest.resolve() in (folder.home.resolve(), (folder.home / "manifest.json").resolve())


def _taken_as_printed(options: Options, folder: KitFolder) -> list[Finding]:
    """Only the user knows whether the last reprint reached the printer."""
    earlier = folder.previous.get("reprint_since")
    if not (earlier and options.changed_since and _is_replaced(Path(options.changed_since), folder)):
        return []
    message = (
        "The last reprint is taken as printed, so its cards are not in this one. "
        f"If you did not print it, build again with --changed-since {earlier}."
    )
    return [Finding("warning", "earlier-reprint", message, str(folder.home / "manifest.json"))]


def _write_manifest(
    folder: KitFolder,
    prepared: Prepared,
    options: Options,
    printing: Printing,
    digests: Mapping[str, str],
    translations: Mapping[str, object],
    is_draft: bool,
) -> list[Finding]:
    """Write manifest.json, and say so if files that stay were made from another."""
    manifest, earlier = prepared.manifest.to_json(), folder.previous
    printed = None if prepared.pieces is None else printed_json(prepared.pieces)
    changes_only = bool(options.changed_since) and printing.reprint is None
    has_sheets = printing.sheets is not None and "cards" in options.parts
    if not has_sheets:
        # These describe the sheets, and they are still the earlier ones.
        printed, changes_only = earlier.get("printed", printed), bool(earlier.get("changes_only"))
    endings = "|".join(re.escape(paper.name) for paper in options.papers)

    def stays(name: str) -> bool:
        part, is_for_these_papers = part_of(name), re.search(rf"-({endings})(-\d+)?\.\w+$", name)
        if part == "reprint" and printing.reprint is not None:
            return not (is_for_these_papers or options.changed_since)
        if (
            part == "cards"
            and has_sheets
            and (is_for_these_papers or changes_only or earlier.get("changes_only"))
        ):
            return False
        return bool(options.only) or printing.reprint is not None

    marks = {"changes_only": changes_only, "draft": is_draft}
    record = {**manifest, **translations, **({} if printed is None else {"printed": printed})}
    if since := printing.since if has_sheets else earlier.get("reprint_since"):
        record["reprint_since"] = since
    folder.write_record(record | {name: True for name, holds in marks.items() if holds}, stays, digests)
    older = [name for name in earlier.get("files", ()) if stays(name) and not (folder.stage / name).exists()]
    changed = any(earlier.get(key) != value for key, value in manifest.items())
    if not (older and (changed or earlier.get("printed", printed) != printed)):
        return []
    message = f"The game has changed since {listing(older)} were made. Build the whole kit to renew them."
    return [Finding("note", "older-files", message, str(folder.home))]
