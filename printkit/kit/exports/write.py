"""Check a game, and write it for a print shop, an online table or a download page."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from printkit.core.findings import CheckFailed, Finding, errors_in
from printkit.core.model import Game
from printkit.core.sizes import BLEED
from printkit.kit.exports.first_hands import first_hands
from printkit.kit.exports.targets import Target
from printkit.kit.prepare import Prepared, Preparer
from printkit.kit.publish import KitFolder, replace_together, staging
from printkit.kit.resources import Resources
from printkit.kit.results import Kit, KitFile, Report
from printkit.kit.stale_cells import translation_record
from printkit.kit.write import PartWriter, title_of
from printkit.press.colour.profile import NO_LIMIT, PrintCondition
from printkit.press.exports import export_pcio, export_pdf, export_png, export_tts
from printkit.press.exports.cmyk import CmykWriter
from printkit.press.exports.room import Deal
from printkit.press.exports.shops import check_products, find_shop, what_to_order
from printkit.render.cards.doubtful_cells import plain_columns
from printkit.render.published import published

_ADVICE = {
    "png": "quantities.csv says how many of each to order, and with which back. Colour is RGB.",
    "pdf": "quantities.csv says how many of each page to order, and with which back. Colour is RGB.",
    "tts": "Copy the .json file into Tabletop Simulator's folder Saves/Saved Objects.",
    "pcio": "Import the file into a new room at PlayingCards.io or VirtualTabletop. Take seats, then deal.",
    "zip": "Offer the .zip file for download. The two pictures are for the game's page.",
}
_USUAL_SEATS = 4


@dataclass
class Written:
    paths: list[Path]
    remarks: list[str]
    findings: list[Finding] = field(default_factory=list)
    # What to order besides the cards.
    extras: Sequence[str] = ()


def export_game(
    game: Game, edition: str | None, out: Path, target: Target, max_dpi: int | None, resources: Resources
) -> Report:
    options = replace(target.options(game), max_dpi=max_dpi)
    preparer = Preparer(game, options, resources, on_sheets=target.to == "zip")
    shop = find_shop(target.shop)
    preparer.context = replace(preparer.context, safe_margin=shop.safe_margin)
    (prepared,), findings = preparer.prepare_all(game.manifest(edition).edition, out)
    if errors_in(findings):
        raise CheckFailed(*findings)
    prepared.pieces = published(prepared.pieces or [])
    if not any(each.code == "published-columns" for each in findings):
        findings += plain_columns(game, prepared.pieces, is_published=True)
    home = out / f"{game.kit_name(prepared.manifest.edition)}-{target.folder_ending}"
    with staging(out):
        folder = KitFolder(home)
        written = _write(preparer, prepared, target, folder)
        if target.to in ("png", "pdf"):
            pieces = prepared.pieces or []
            written.findings += check_products(pieces, shop)
            order = [*what_to_order(pieces, shop), *written.extras]
            written.remarks += order
            written.paths.append(folder.stage / "order.txt")
            written.paths[-1].write_text("".join(f"{line}\n" for line in order), "utf-8", newline="\r\n")
        files = tuple(
            KitFile(path.relative_to(folder.stage).as_posix(), path.stat().st_size) for path in written.paths
        )
        folder.write_record(translation_record(game, out))
        findings += [*written.findings, *replace_together([folder])]
    kit = Kit(home, title_of(game, prepared.manifest), files, tuple(written.remarks))
    return Report(tuple(dict.fromkeys(findings)), (kit,))


def _write(preparer: Preparer, prepared: Prepared, target: Target, folder: KitFolder) -> Written:
    game, workers, stage = preparer.game, preparer.resources.workers, folder.stage
    pieces, title, advice = prepared.pieces or [], title_of(game, prepared.manifest), [_ADVICE[target.to]]
    if target.condition:
        return _write_cmyk(preparer, prepared, target.condition, stage, every_copy=bool(target.shop))
    if target.to == "zip":
        from printkit.kit.exports.download import write_download

        paths, contents, findings = write_download(preparer, prepared, stage)
        return Written(paths, [*advice, "The zip holds:", *(f"  {name}" for name in contents)], findings)
    if target.to == "png":
        paths = export_png(pieces, stage, target.shop, workers)
    elif target.to == "pdf":
        workers.progress("Writing pages", 0, 1)
        paths = export_pdf(pieces, stage, title, game.credits)
    elif target.to == "tts":
        paths = export_tts(pieces, stage, title, workers, home=folder.home, url=target.url)
        if not target.url:
            advice.append("It names this folder, and works on this computer alone. To share it, give --url.")
    else:
        seats = game.players[-1] if game.players else _USUAL_SEATS
        deal = Deal(seats, *first_hands(game, prepared.manifest, seats))
        paths = export_pcio(pieces, stage, title, workers, deal)
    return Written(paths, advice)


def _write_cmyk(
    preparer: Preparer, prepared: Prepared, condition: PrintCondition, folder: Path, *, every_copy: bool
) -> Written:
    game, extras = preparer.game, []
    title = title_of(game, prepared.manifest)
    writer = CmykWriter(folder, condition, title, game.credits, preparer.resources.workers)
    paths = writer.cards(prepared.pieces or [], every_copy=every_copy)
    with TemporaryDirectory(dir=folder) as scratch:
        for file in PartWriter(preparer, prepared, Path(scratch)).write(None, None):
            is_box = file.name.startswith("box-")
            if is_box or file.name == "rulebook.pdf":
                path, extent = writer.document(Path(scratch, file.name), 0 if is_box else BLEED)
                paths.append(path)
                how = "on card, single-sided; one paper's file is enough" if is_box else "in reading order"
                extras.append(f"  {file.name}: {extent}, {how}")
    limit = f" (the limit is {condition.ink_limit}%)" * (condition.ink_limit < NO_LIMIT)
    remarks = [
        f"PDF/X-1a in CMYK for {condition.name}, with at most {writer.peak_ink}% ink{limit}.",
        "Every copy has its own two pages: the back, then the front."
        if every_copy
        else "quantities.csv says how many of each page to order, and with which back.",
    ]
    return Written(paths, remarks, writer.findings, extras)
