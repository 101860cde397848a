"""PDF and Illustrator files as pictures. Their first page stays vector art wherever it can."""

import zlib
from contextlib import ExitStack
from io import BytesIO
from typing import NamedTuple

from pikepdf import (
    Array,
    Dictionary,
    Matrix,
    Name,
    Object,
    PasswordError,
    Pdf,
    PdfError,
    Rectangle,
    Stream,
    StreamDecodeLevel,
)

from printkit.core.raster import PDF_PICTURE, page_text
from printkit.core.sizes import BLEED, PT_PER_MM

_PX_PER_PT = 96 / 72
_FONT_FILES = ("/FontFile", "/FontFile2", "/FontFile3")


class PdfPage(NamedTuple):
    """A PDF of one page, whose size is in CSS pixels. `bleed` is in mm, if the file declares its trim."""

    data: bytes
    width: float
    height: float
    bleed: float | None
    # Hidden layers and annotations belong to the document, so a copy of the page alone would differ.
    can_be_copied: bool
    pages: int
    absent_fonts: tuple[str, ...]


def first_page(data: bytes) -> PdfPage:
    """Without any printer's marks round it. Raises ValueError."""
    try:
        with Pdf.open(BytesIO(data)) as pdf:
            page = _read_first_page(pdf)
    except PasswordError:
        raise ValueError("it needs a password") from None
    except (PdfError, IndexError, TypeError, AttributeError):
        raise ValueError("it is a damaged PDF") from None
    if "saved without PDF Content" in " ".join(page_text(page.data).split()):
        raise ValueError("Illustrator saved it without 'Create PDF Compatible File'")
    return page


def _read_first_page(pdf: Pdf) -> PdfPage:
    pages, page = len(pdf.pages), pdf.pages[0]
    del pdf.pages[1:]
    box = Rectangle(page.cropbox) & Rectangle(page.mediabox)
    unit = float(page.obj.get("/UserUnit", 1))
    bleed = None
    if (trim := Rectangle(page.trimbox) & box) != box:
        outer = Rectangle(page.bleedbox) & box
        margins = (trim.llx - outer.llx, trim.lly - outer.lly, outer.urx - trim.urx, outer.ury - trim.ury)
        margin = max(0, min(*margins, BLEED * PT_PER_MM / unit))
        box = Rectangle(trim.llx - margin, trim.lly - margin, trim.urx + margin, trim.ury + margin)
        bleed = margin * unit / PT_PER_MM
    if min(box.width, box.height) <= 0:
        raise ValueError("its page has no size")
    for name in ("/MediaBox", "/CropBox", "/TrimBox"):
        page.obj[name] = box.as_array()
    if "/PieceInfo" in page.obj:
        del page.obj["/PieceInfo"]
    layers = pdf.Root.get("/OCProperties", Dictionary()).get("/D", Dictionary())
    hidden = len(layers.get("/OFF", Array())) > 0 or layers.get("/BaseState") == Name.OFF
    annotated = any(note.get("/Subtype") != Name.Link for note in page.obj.get("/Annots", Array()).as_list())
    sides = (box.height, box.width) if int(page.obj.get("/Rotate", 0)) % 180 else (box.width, box.height)
    width, height = (side * unit * _PX_PER_PT for side in sides)
    saved = _saved(pdf)
    return PdfPage(saved, width, height, bleed, not (hidden or annotated), pages, _absent_fonts(saved))


def _absent_fonts(data: bytes) -> tuple[str, ...]:
    with Pdf.open(BytesIO(data)) as pdf:
        fonts = [
            item for item in pdf.objects if isinstance(item, Dictionary) and item.get("/Type") == "/Font"
        ]
        absent = {
            str(font.get("/BaseFont", "/?"))[1:]
            for font in fonts
            if font.get("/Subtype") not in (Name.Type0, Name.Type3)
            and not any(file in font.get("/FontDescriptor", Dictionary()) for file in _FONT_FILES)
        }
    # Many programs list a font that they never use.
    return tuple(sorted(absent)) if absent and page_text(data).strip() else ()


def with_pages_embedded(document: bytes) -> bytes:
    """Each stream marked PDF_PICTURE holds a PDF file, and becomes its page, drawn in the unit square."""
    with ExitStack() as stack:
        pdf = stack.enter_context(Pdf.open(BytesIO(document), inherit_page_attributes=False))
        for marked in [item for item in pdf.objects if isinstance(item, Stream) and PDF_PICTURE in item]:
            source = stack.enter_context(Pdf.open(BytesIO(marked.read_bytes())))
            form = source.pages[0].as_form_xobject()
            form.write(zlib.compress(form.read_bytes()), filter=Name.FlateDecode)
            marked.Resources = Dictionary(XObject=Dictionary(Page=pdf.copy_foreign(form)))
            # A page starts in black, with thin solid lines.
            marked.write(b"0 g 0 G 1 w [] 0 d %b cm /Page Do" % _into_unit_square(form))
        return _saved(pdf)


def _into_unit_square(form: Object) -> bytes:
    own = Matrix(*map(float, form.Matrix.as_list())) if "/Matrix" in form else Matrix()
    box = own.transform(Rectangle(Array(form.BBox.as_list())))
    across, up = 1 / box.width, 1 / box.height
    return b"%.10f 0 0 %.10f %.10f %.10f" % (across, up, -box.llx * across, -box.lly * up)


def _saved(pdf: Pdf) -> bytes:
    saved = BytesIO()
    pdf.save(saved, deterministic_id=True, compress_streams=False, stream_decode_level=StreamDecodeLevel.none)
    return saved.getvalue()
