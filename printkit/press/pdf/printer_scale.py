"""Stretch finished pages so that a printer which scales them gives the true size."""

import zlib

from pikepdf import Array, Name, Pdf

from printkit.core.sizes import PT_PER_MM
from printkit.press.options import Paper


def correct_for_printer(pdf: Pdf, paper: Paper) -> None:
    """Centre each page, which was laid out at `paper.size`, on a whole sheet, against the printer's scale."""
    if paper.scale == (1, 1):
        return
    for page in pdf.pages:
        width, height = map(float, page.mediabox.as_list()[2:])
        sheet, (across, down) = paper.as_it_lies(width > height)
        right, top = (side * PT_PER_MM for side in sheet)
        matrix = 1 / across, 0, 0, 1 / down, (right - width / across) / 2, (top - height / down) / 2
        contents = page.obj.Contents
        drawing = f"q {' '.join(f'{n:.7f}' for n in matrix)} cm\n".encode() + contents.read_bytes() + b"\nQ"
        contents.write(zlib.compress(drawing), filter=Name.FlateDecode, type_check=False)
        page.obj.MediaBox = Array([0, 0, round(right, 4), round(top, 4)])
