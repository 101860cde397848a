"""printkit calibration"""

from pathlib import Path

from printkit.cli import options as shared
from printkit.cli.summary import show_report


def calibration(
    paper: shared.Papers = None, flip: shared.Flip = "long", out: shared.Out = Path("output")
) -> None:
    """Write a test sheet that shows what to type for --printer-scale and --back-offset.

    \b
    Example:
      printkit calibration --paper a4 --flip long
    """
    from printkit.kit.calibration import calibration_sheets
    from printkit.press.options import Options

    show_report(calibration_sheets(out, Options(paper=paper or (), flip=flip)))
