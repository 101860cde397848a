"""Check a game's cards, and write them for a print shop or for Tabletop Simulator."""

from pathlib import Path

from printkit.build.prepare import Preparer
from printkit.build.publish import KitFolder, replace_together, staging
from printkit.build.results import Kit, KitFile, Report
from printkit.build.write import title_of
from printkit.core.findings import CheckFailed, errors_in, suggest, unusable
from printkit.press.exports import export_pdf, export_png, export_tts
from printkit.press.exports.shops import check_products, find_shop

_ADVICE = {
    "png": "quantities.csv says how many of each to order, and with which back. Colour is RGB.",
    "pdf": "quantities.csv says how many of each page to order, and with which back. Colour is RGB.",
    "tts": "Copy the .json file into Tabletop Simulator's folder Saves/Saved Objects.",
}


def check_target(to: str, shop: str | None, url: str | None) -> None:
    if to not in _ADVICE:
        raise unusable("bad-export", f"printkit cannot export to '{to}'. {suggest(to, _ADVICE)}", "--to")
    if url is not None and to != "tts":
        raise unusable("bad-export", "This is for Tabletop Simulator. Use it with --to tts.", "--url")
    if shop is not None and to != "png":
        raise unusable("bad-export", "This sets the size of images. Use it with --to png.", "--shop")
    find_shop(shop)


def export_cards(
    preparer: Preparer, edition: str | None, out: Path, to: str, shop: str | None, url: str | None
) -> Report:
    game, workers = preparer.game, preparer.resources.workers
    (prepared,), findings = preparer.prepare_all(game.manifest(edition).edition, out)
    if errors_in(findings):
        raise CheckFailed(*findings)
    pieces, title = prepared.pieces or [], title_of(game, prepared.manifest)
    home = out / "-".join(filter(None, (game.slug, prepared.manifest.edition, to, shop and shop.lower())))
    with staging(out):
        folder = KitFolder(home)
        if to == "png":
            findings += check_products(pieces, find_shop(shop))
            paths = export_png(pieces, folder.stage, shop, workers)
        elif to == "pdf":
            paths = export_pdf(pieces, folder.stage, title)
        else:
            paths = export_tts(pieces, folder.stage, title, workers, home=home, url=url)
        files = tuple(
            KitFile(path.relative_to(folder.stage).as_posix(), path.stat().st_size) for path in paths
        )
        folder.write_record({})
        findings += replace_together([folder])
    return Report(tuple(findings), (Kit(home, title, files, (_ADVICE[to],)),))
