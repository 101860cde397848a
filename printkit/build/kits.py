"""Check a game, and replace its kits only when all is well."""

from collections.abc import Sequence
from pathlib import Path

from printkit.build.prepare import Prepared, Preparer
from printkit.build.publish import KitFolder, replace_together, staging
from printkit.build.resources import Resources
from printkit.build.results import Kit, Report
from printkit.build.write import PartWriter, part_of, title_of
from printkit.core.findings import CheckFailed, Finding, counted, errors_in, listing
from printkit.core.model import Game, Piece
from printkit.press.options import Options
from printkit.press.reprint import changed_since, chosen, printed_json


def build_kits(game: Game, edition: str | None, out: Path, options: Options, resources: Resources) -> Report:
    if options.card and edition is None:
        edition = list(game.editions)[-1]
    preparer = Preparer(game, options, resources)
    editions, findings = preparer.prepare_all(edition, out)
    if errors_in(findings) and not options.draft:
        raise CheckFailed(*findings)
    selections = [_select(prepared.pieces or [], options) for prepared in editions]
    errors = len(errors_in(findings))
    caution = [f"This is a draft, built in spite of {counted(errors, 'error')}."] * bool(errors)
    folders: list[KitFolder] = []
    kits: list[Kit] = []
    with staging(out):
        for prepared, (pieces, remarks) in zip(editions, selections, strict=True):
            resources.workers.progress("Writing the kit", len(kits), len(editions))
            folder = KitFolder(out / f"{game.slug}-{prepared.manifest.edition}", "manifest.json")
            files = tuple(PartWriter(preparer, prepared, folder.stage).write(pieces))
            findings += _write_manifest(folder, prepared, options)
            folders.append(folder)
            kits.append(Kit(folder.home, title_of(game, prepared.manifest), files, (*caution, *remarks)))
        findings += replace_together(folders)
    return Report(tuple(findings), tuple(kits))


def _select(pieces: list[Piece], options: Options) -> tuple[Sequence[Piece], list[str]]:
    """What to print, and what to tell the user about that choice."""
    if options.card:
        return chosen(pieces, options.card), []
    if not options.changed_since:
        return pieces, []
    reprint = changed_since(pieces, Path(options.changed_since))
    new = sum(piece.copies for piece in reprint.pieces)
    remarks = [f"The sheets hold only what is new or changed: {counted(new, 'card')}."] * bool(new)
    remarks = remarks or ["No card is new or changed, so there is nothing to print."]
    if reprint.take_out:
        remarks += ["Take out of the old deck:", *(f"  {line}" for line in reprint.take_out)]
    return reprint.pieces, remarks


def _write_manifest(folder: KitFolder, prepared: Prepared, options: Options) -> list[Finding]:
    """Write manifest.json, and say so if files that stay were made from another."""
    manifest, earlier = prepared.manifest.to_json(), folder.previous
    printed = None if prepared.pieces is None else printed_json(prepared.pieces)
    if options.card or "cards" not in options.parts:
        # It describes the sheets, and they are still the earlier ones.
        printed = earlier.get("printed", printed)

    def stays(name: str) -> bool:
        if options.card:
            return True
        replaced = options.changed_since and part_of(name) == "cards"
        return bool(options.only) and not replaced

    folder.write_record(manifest if printed is None else {**manifest, "printed": printed}, stays)
    older = [name for name in earlier.get("files", ()) if stays(name) and not (folder.stage / name).exists()]
    changed = any(earlier.get(key) != value for key, value in manifest.items())
    if not (older and (changed or earlier.get("printed", printed) != printed)):
        return []
    message = f"The game has changed since {listing(older)} were made. Build the whole kit to renew them."
    return [Finding("note", "older-files", message, str(folder.home))]
