"""Files for a print shop or for Tabletop Simulator. Each export fills an empty folder and lists its files."""

from printkit.press.exports.pdf import export_pdf
from printkit.press.exports.png import export_png
from printkit.press.exports.tts import export_tts

__all__ = ["export_pdf", "export_png", "export_tts"]
