"""The rulebook imposed for saddle stitch: two pages to a side, to be folded and stapled."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pikepdf import Dictionary, Object, Pdf

from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.findings import Finding, listing, unusable
from printkit.core.sizes import PT_PER_MM, Size
from printkit.press.geometry import Area
from printkit.press.options import PRINTABLE_MARGIN, Paper
from printkit.press.pdf.document import add_page, save
from printkit.press.pdf.forms import as_form, open_source
from printkit.press.verify.fingerprint import Fingerprints
from printkit.press.verify.reader import REMEDY, UNREADABLE, FoundFace, PageReading, Reader, placed

_TOLERANCE = 0.2


def write_booklet(
    rulebook: Path,
    paper: Paper,
    path: Path,
    title: str,
    credits: Credits = NO_CREDITS,
    *,
    right_to_left: bool = False,
) -> int:
    """Returns the sheets of paper. They lie landscape, and print two-sided, flipping on the short edge."""
    sheet = Size(max(paper.sheet), min(paper.sheet))
    if sheet.height <= 4 * PRINTABLE_MARGIN:
        raise unusable("paper-too-small", f"A booklet does not fit on {paper}. Use --paper a4.", "--paper")
    with open_source(rulebook) as source, Pdf.new() as pdf:
        pages = _padded([_page_as_form(page, source, pdf) for page in _pages(source)])
        for side in range(len(pages) // 2):
            early, late = pages[side], pages[-1 - side]
            left, right = (early, late) if (side + right_to_left) % 2 else (late, early)
            spread = {"Left": left, "Right": right}
            forms = {half: form for half, form in spread.items() if form is not None}
            drawing = (f"q {_fit(form, half, sheet)} cm /{half} Do Q\n" for half, form in forms.items())
            add_page(pdf, sheet, "".join(drawing), forms)
        save(pdf, path, title, flip="short", credits=credits)
    return len(pages) // 4


def verify_booklet(path: Path, rulebook: Path, *, right_to_left: bool = False) -> list[Finding]:
    """Put the finished pages in the order that folding gives, and compare them with the rulebook."""
    with open_source(rulebook) as source:
        fingerprints = Fingerprints(source)
        wanted = [fingerprints.of(page.Contents, page.Resources) for page in _pages(source)]
    try:
        with Pdf.open(path, attempt_recovery=False) as pdf:
            reader = Reader(pdf, set(wanted))
            sides = [reader.read(page.obj) for page in pdf.pages]
            turned = any(page.obj.get("/Rotate") for page in pdf.pages)
    except UNREADABLE as error:
        message = f"The finished booklet cannot be read back ({error}). {REMEDY}"
        return [Finding("error", "booklet-unreadable", message, path.name)]

    findings = []
    leaves = [[page.fingerprint for page in half] for half in _in_reading_order(sides, right_to_left)]
    read = [fingerprint for half in leaves for fingerprint in half]
    # Blanks anywhere but inside the back cover would put pages on the wrong hand.
    in_place = all(leaves[: len(wanted) - 1]) and (len(wanted) == 1 or all(leaves[-1:]))
    if len(sides) % 2 or read != wanted or not in_place:
        message = f"Once folded, the booklet does not have the rulebook's pages in their order. {REMEDY}"
        findings.append(Finding("error", "booklet-order", message, path.name))
    spoiled = [
        n for n, side in enumerate(sides, 1) if turned or not all(_is_intact(p, side) for p in side.faces)
    ]
    if spoiled:
        message = f"A page of the rulebook is cut off, covered, stretched or turned. {REMEDY}"
        findings.append(Finding("error", "booklet-page", message, f"{path.name}, page {listing(spoiled)}"))
    return findings


def _pages(source: Pdf) -> Iterator[Object]:
    for page in source.pages:
        page.contents_coalesce()
        yield page.obj


def _page_as_form(page: Object, source: Pdf, target: Pdf) -> Object:
    resources = page.get("/Resources", Dictionary())
    shared = resources if resources.is_indirect else source.make_indirect(resources)
    box = [float(edge) for edge in page.get("/TrimBox", page.MediaBox).as_list()]
    return as_form(page.Contents, box, target.copy_foreign(shared), target)


def _padded(pages: Sequence[Object]) -> list[Object | None]:
    """Blanks go before the last page, so that the back cover stays the back."""
    inside = max(1, len(pages) - 1)
    return [*pages[:inside], *[None] * (-len(pages) % 4), *pages[inside:]]


def _fit(form: Object, half: str, sheet: Size) -> str:
    """The matrix that sets a page against the fold, as large as the printable margin allows."""
    left, bottom, right, top = map(float, form.BBox.as_list())
    width, height, margin = (mm * PT_PER_MM for mm in (*sheet, PRINTABLE_MARGIN))
    scale = min((width / 2 - margin) / (right - left), (height - 2 * margin) / (top - bottom))
    x = width / 2 - scale * (right if half == "Left" else left)
    y = height / 2 - scale * (top + bottom) / 2
    return f"{scale:.6f} 0 0 {scale:.6f} {x:.4f} {y:.4f}"


def _in_reading_order(sides: Sequence[PageReading], right_to_left: bool) -> list[list[FoundFace]]:
    """What each half of each side holds, in the order that a reader meets them."""
    to_the_staples, to_the_back = [], []
    for number, side in enumerate(sides, int(right_to_left)):
        left = [page for page in side.faces if page.shown.centre[0] < side.area.centre[0]]
        right = [page for page in side.faces if page not in left]
        to_the_staples.append(left if number % 2 else right)
        to_the_back.append(right if number % 2 else left)
    return to_the_staples + to_the_back[::-1]


def _is_intact(page: FoundFace, side: PageReading) -> bool:
    across, skew, lean, up = page.matrix.shorthand[:4]
    whole = placed(page.box, page.matrix.shorthand).grown(-_TOLERANCE)
    fold = Area(side.area.centre[0], side.area.y, _TOLERANCE / 2, side.area.h)
    return (
        across == up > 0
        and skew == lean == 0
        and page.shown.holds(whole)
        and not any(whole.overlaps(other) for other in (fold, *side.paint))
    )
