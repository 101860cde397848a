"""Put faces on pages, and save the result ready to print."""

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from pikepdf import Array, Dictionary, Name, Object, ObjectStreamMode, Page, Pdf, StreamDecodeLevel

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.model import Face
from printkit.core.shapes import corners
from printkit.core.sizes import BLEED, PT_PER_MM, Size
from printkit.press.geometry import Spot
from printkit.press.pdf.forms import copy_faces
from printkit.press.pdf.large_pictures import LargePictures

_COSINE_AND_SINE = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
_DUPLEX = {None: "/Simplex", "long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


def put_faces_under(
    pdf: Pdf, pages: Sequence[Sequence[tuple[Face, Spot]]], large: LargePictures | None = None
) -> None:
    """Draw each page's faces beneath whatever is on that page already."""
    forms = copy_faces((face for placed in pages for face, _ in placed), pdf, large)
    names = {face: f"/Face{number}" for number, face in enumerate(forms)}
    for page, placed in zip(pdf.pages, pages, strict=True):
        resources = page.obj.Resources
        used = resources.get("/XObject", Dictionary())
        drawing, height = [], float(page.obj.MediaBox[3]) / PT_PER_MM
        for face, spot in placed:
            name = names[face]
            used[name] = forms[face]
            drawing.append(f"q {_clip_and_place(spot, face.size, height)} {name} Do Q\n")
        resources.XObject = used
        contents = page.obj.Contents
        both = "".join(drawing).encode() + contents.read_bytes()
        contents.write(zlib.compress(both), filter=Name.FlateDecode, type_check=False)


def add_page(pdf: Pdf, size: Size, drawing: str, forms: Mapping[str, Object]) -> Object:
    """A new last page, on which `drawing` uses the forms by their names."""
    page = pdf.make_indirect(
        Dictionary(
            Type=Name.Page,
            MediaBox=Array([0, 0, *(round(side * PT_PER_MM, 4) for side in size)]),
            Contents=pdf.make_stream(drawing.encode()),
            Resources=Dictionary(XObject=Dictionary({f"/{name}": form for name, form in forms.items()})),
        )
    )
    pdf.pages.append(Page(page))
    return page


def save(
    pdf: Pdf,
    path: Path,
    title: str,
    flip: str | None = None,
    large: LargePictures | None = None,
    credits: Credits = NO_CREDITS,
) -> None:
    """Save, asking viewers for actual size and for this flip (or one side)."""
    pdf.trailer.Info = pdf.make_indirect(document_info(title, credits))
    pdf.Root.ViewerPreferences = Dictionary(
        DisplayDocTitle=True, PrintScaling=Name("/None"), Duplex=Name(_DUPLEX[flip]), PickTrayByPDFSize=True
    )
    write_out(pdf, path, "1.7", large)


def document_info(title: str, credits: Credits) -> Dictionary:
    entries = {"/Title": title, "/Creator": "printkit", "/Author": credits.author, "/Subject": credits.line}
    return Dictionary({key: text for key, text in entries.items() if text})


def write_out(pdf: Pdf, path: Path, version: str, large: LargePictures | None) -> None:
    """Every stream is written as it is."""
    if "/ID" in pdf.trailer:
        del pdf.trailer["/ID"]
    # Saved in memory first: qpdf aborts the whole process when a write fails, as on a full disk.
    finished = BytesIO()
    pdf.save(
        finished,
        min_version=version,
        deterministic_id=True,
        compress_streams=False,
        stream_decode_level=StreamDecodeLevel.none,
        object_stream_mode=ObjectStreamMode.disable,
        fix_metadata_version=False,
    )
    with path.open("wb") as file:
        (large or LargePictures()).write(finished.getvalue(), file)


@lru_cache(maxsize=1024)
def _clip_and_place(spot: Spot, face: Size, page_height: float) -> str:
    """A face is scaled only if its spot is of another size, as on a board's key."""
    scale = round(max(spot.trim.size) / max(face), 6)
    cos, sin = (part * scale for part in _COSINE_AND_SINE[spot.turn])
    # Turn the face about its own centre, which then goes to the centre of the trim box.
    half_width, half_height = face.width / 2 + BLEED, face.height / 2 + BLEED
    x, y = spot.trim.centre
    shift = (x - cos * half_width - sin * half_height, page_height - y + sin * half_width - cos * half_height)
    if spot.shape == "rectangle":
        clip = f"{_points(spot.shown.x, page_height - spot.shown.bottom, spot.shown.w, spot.shown.h)} re"
    else:
        outline = corners(spot.shape, spot.shown.size, spot.shown.centre)
        first, *rest = (_points(across, page_height - down) for across, down in outline)
        clip = f"{first} m {' l '.join(rest)} l h"
    return f"{clip} W n {cos:g} {0 - sin:g} {sin:g} {cos:g} {_points(*shift)} cm"


def _points(*lengths: float) -> str:
    return " ".join(f"{mm * PT_PER_MM:.4f}" for mm in lengths)
