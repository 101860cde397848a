"""What a player downloads: the kit on each paper, in colour and ink-saving, with instructions."""

import filecmp
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from printkit.core.findings import CheckFailed, Finding, errors_in
from printkit.kit.exports.licences import licence_files
from printkit.kit.prepare import Prepared, Preparer
from printkit.kit.write import PartWriter, title_of
from printkit.press.exports.archive import write_zip
from printkit.render.download_pages import PrintJob, draw_page_pictures, draw_what_to_print
from printkit.render.published import published


class Download(NamedTuple):
    """The zip, and beside it the two pictures for the game's page; and the name of all that the zip holds."""

    paths: list[Path]
    contents: list[str]
    findings: list[Finding]


def write_download(preparer: Preparer, prepared: Prepared, folder: Path) -> Download:
    game, manifest, papers = preparer.game, prepared.manifest, preparer.options.papers
    context, workers, title = preparer.context, preparer.resources.workers, title_of(game, manifest)
    saver = Preparer(game, replace(preparer.options, ink_saver=True), preparer.resources)
    saving = saver.prepare(manifest)
    saving = replace(saving, guide=None, pieces=published(saving.pieces or []))
    if errors_in(saving.findings):
        raise CheckFailed(
            *(replace(f, message=f"In the ink-saving look: {f.message}") for f in saving.findings)
        )
    stem = game.kit_name(manifest.edition if len(game.editions) > 1 else "")
    with TemporaryDirectory(dir=folder) as colour, TemporaryDirectory(dir=folder) as light:
        members: dict[str, Path | bytes] = {}
        jobs: dict[str, PrintJob] = {}
        for look, maker, kit, home in (
            ("colour", preparer, prepared, colour),
            ("ink-saving", saver, saving, light),
        ):
            for file in PartWriter(maker, kit, Path(home)).write(kit.pieces, None):
                workers.progress(f"Writing the {look} kit", int(maker is saver), 2)
                path = Path(home, file.name)
                paper = next((paper for paper in papers if file.name.endswith(f"-{paper.name}.pdf")), None)
                if paper is None:
                    if look == "colour" and path.suffix != ".json":
                        members[file.name] = path
                elif look == "colour" or not _is_same(path, Path(colour, file.name)):
                    members[f"{paper.name.capitalize()}/{path.stem}-{look}.pdf"] = path
                    job = jobs.setdefault(part := path.stem.removesuffix(f"-{paper.name}"), PrintJob(part))
                    job.add(
                        paper.name, look, file.sheets, file.printed_advice or game.language.say(file.advice)
                    )
        pieces = [piece for piece in prepared.pieces or () if piece.copies]
        pictures = draw_page_pictures(game, pieces, folder, context, workers)
        to_read = [name for name in members if "/" not in name]
        sheet = draw_what_to_print(game, title, list(jobs.values()), to_read, context, workers)
        members = {"what-to-print.pdf": sheet, **dict(sorted(members.items()))}
        members |= {f"pictures/{picture.name}": picture for picture in pictures} | licence_files(game, title)
        path = folder / f"{stem}-print-and-play.zip"
        write_zip(path, {f"{stem}/{name}": content for name, content in members.items()}, workers.progress)
    findings = [finding for finding in saving.findings if finding.code == "no-ink-saver"]
    if not (game.credits.author and game.credits.licence):
        message = (
            "The download should say both who made the game and what players may do with it. "
            'Add lines such as author = "Reef Games" and licence = "CC BY-NC 4.0" to the game file.'
        )
        findings.append(Finding("note", "no-credits", message))
    return Download([path, *pictures], list(members), [replace(finding, where="") for finding in findings])


def _is_same(path: Path, other: Path) -> bool:
    """A part with no ink-saving look is not offered under that name."""
    return other.exists() and filecmp.cmp(path, other, shallow=False)
