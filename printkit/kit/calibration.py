"""Write the calibration sheets, which belong to a printer and to no game."""

from pathlib import Path

from printkit.kit.publish import KitFolder, replace_together, staging
from printkit.kit.results import Kit, KitFile, Report
from printkit.press.calibration import write_calibration
from printkit.press.options import Options


def calibration_sheets(out: Path, options: Options) -> Report:
    files, advice = [], f"two-sided, flipping on the {options.flip} edge; then hold it to the light"
    with staging(out):
        folder = KitFolder(out / "calibration")
        for paper in options.papers:
            path = folder.stage / f"calibration-{paper.name}.pdf"
            write_calibration(paper, options.flip, path)
            files.append(KitFile(path.name, path.stat().st_size, 1, advice))
        folder.write_record({}, stays=lambda name: True)
        findings = replace_together([folder])
    return Report(tuple(findings), (Kit(folder.home, "Calibration", tuple(files)),))
