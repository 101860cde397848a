"""Files for a print shop or an online table. Each export fills an empty folder and lists its files."""

from printkit.press.exports.pcio import export_pcio
from printkit.press.exports.pdf import export_pdf
from printkit.press.exports.png import export_png
from printkit.press.exports.tts import export_tts

__all__ = ["export_pcio", "export_pdf", "export_png", "export_tts"]
