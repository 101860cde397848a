import zlib
from dataclasses import replace

import pikepdf
import pytest
from PIL import Image, ImageCms
from reportlab.pdfgen.canvas import Canvas

from printkit import api
from printkit.core.credits import Credits
from printkit.core.findings import CheckFailed, InputError
from printkit.core.model import Face, Piece
from printkit.core.sizes import BLEED, PT_PER_MM, Size
from printkit.press.colour.profile import OWN_PROFILE, PrintCondition, print_condition
from printkit.press.exports.cmyk import CmykWriter
from printkit.press.exports.shops import find_shop, what_to_order
from printkit.press.verify.pdfx import verify_pdfx
from printkit.runtime.workers import Workers
from tests.press.coded import POKER, card, coded_deck, coded_faces

ALONE, SMALL = Workers(jobs=1), Size(10, 14)
DTC = PrintCondition(ink_limit=240)


def write(pieces, folder, condition=DTC, every_copy=True):
    writer = CmykWriter(folder, condition, "Coded", Credits("Reef Games", year="2026"), ALONE)
    return writer.cards(pieces, every_copy=every_copy)[0], writer


def inks(path):
    with pikepdf.open(path) as pdf:
        pictures = [page.Resources.XObject.Inks for page in pdf.pages]
        return [Image.frombytes("CMYK", (int(p.Width), int(p.Height)), p.read_bytes()) for p in pictures]


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 20)}


def solid(folder, *rgbs, size=SMALL):
    faces = coded_faces(folder / "faces.pdf", rgbs, size, flag=False)
    return [Piece(card(f"Card {n}"), face, faces[0], 1) for n, face in enumerate(faces)]


@pytest.fixture(scope="module")
def poker_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("poker")
    return write(solid(folder, (0, 0, 0), size=POKER), folder)[0]


def test_the_file_keeps_each_clause_of_pdfx_1a(poker_file):
    data = poker_file.read_bytes()
    assert data.startswith(b"%PDF-1.4")
    for banned in (b"/DeviceRGB", b"/ICCBased", b"/SMask", b"/Group", b"/Font", b"/DCTDecode", b"/ObjStm"):
        assert banned not in data
    with pikepdf.open(poker_file, attempt_recovery=False) as pdf:
        info, (intent,) = pdf.docinfo, pdf.Root.OutputIntents
        assert (info.GTS_PDFXVersion, info.Trapped, info.Title) == ("PDF/X-1a:2003", "/False", "Coded")
        assert info.CreationDate == info.ModDate == "D:20260101000000Z" and info.Author == "Reef Games"
        assert (intent.S, intent.RegistryName) == ("/GTS_PDFX", "http://www.color.org")
        assert intent.OutputConditionIdentifier == "CGATS21-2-CRPC1" and "/DestOutputProfile" not in intent
        assert "/ID" in pdf.trailer and not pdf.is_encrypted
        for page in pdf.pages:
            assert list(page.MediaBox) == list(page.BleedBox) == [0, 0, 198, 270]
            assert list(page.TrimBox) == [9, 9, 189, 261]
    assert [image.size for image in inks(poker_file)] == [(825, 1125)] * 2


def shop_profile(version, target):
    """Ours under another name and version, with a `targ` tag in the place of one that nothing reads."""
    data = bytearray(OWN_PROFILE.read_bytes().replace(*(n.encode("utf-16-be") for n in ("CGATS", "PRESS"))))
    data[8] = version
    if target:
        entry, text = data.index(b"gbd0"), b"text\0\0\0\0" + target + b"\0"
        start = int.from_bytes(data[entry + 4 : entry + 8])
        data[entry : entry + 12] = b"targ" + start.to_bytes(4) + len(text).to_bytes(4)
        data[start : start + len(text)] = text
    return bytes(data)


@pytest.mark.parametrize(
    ("version", "target", "name", "is_embedded", "warnings"),
    [
        (2, b"ICCHDAT FOGRA39", "FOGRA39", True, 0),
        (2, b"", "Custom", True, 0),
        (4, b"ICCHDAT CGATS TR 006", "CGATS TR 006", False, 0),
        (4, b"ISO28178", "Custom", True, 1),
    ],
)
def test_a_profile_too_new_for_pdf_1_4_is_named_or_else_warned_of(
    tmp_path, version, target, name, is_embedded, warnings
):
    (tmp_path / "shop.icc").write_bytes(profile := shop_profile(version, target))
    path, writer = write(solid(tmp_path, (9, 9, 9)), tmp_path, print_condition(tmp_path / "shop.icc", None))
    with pikepdf.open(path) as pdf:
        (intent,) = pdf.Root.OutputIntents
        assert (intent.OutputConditionIdentifier, "/RegistryName" in intent) == (name, name != "Custom")
        assert ("/DestOutputProfile" in intent) == is_embedded
        assert not is_embedded or intent.DestOutputProfile.read_bytes() == profile
    assert [finding.code for finding in writer.findings].count("profile-too-new") == warnings


def _picture(pdf):
    return pdf.pages[0].Resources.XObject.Inks


@pytest.mark.parametrize(
    ("fault", "owner", "key", "value"),
    [
        ("version", lambda pdf: pdf.docinfo, "/GTS_PDFXVersion", "PDF/X-4"),
        ("trapping", lambda pdf: pdf.docinfo, "/Trapped", pikepdf.Name.Unknown),
        ("title", lambda pdf: pdf.docinfo, "/Title", ""),
        ("output intent", lambda pdf: pdf.Root.OutputIntents[0], "/S", pikepdf.Name.GTS_PDFA1),
        ("output intent", lambda pdf: pdf.Root.OutputIntents[0], "/OutputConditionIdentifier", "CRPC1"),
        ("output intent", lambda pdf: pdf.Root.OutputIntents[0], "/RegistryName", ""),
        ("features", lambda pdf: pdf.Root, "/OpenAction", []),
        ("page boxes", lambda pdf: pdf.pages[0].obj, "/TrimBox", [0, 0, 198, 270]),
        ("colour", _picture, "/ColorSpace", pikepdf.Name.DeviceRGB),
        ("transparency", _picture, "/SMask", 1),
    ],
)
def test_reading_back_finds_a_broken_clause(poker_file, tmp_path, fault, owner, key, value):
    wanted = [(POKER, zlib.crc32(image.tobytes())) for image in inks(poker_file)]
    with pikepdf.open(poker_file) as pdf:
        owner(pdf)[key] = value
        pdf.save(tmp_path / "broken.pdf", stream_decode_level=pikepdf.StreamDecodeLevel.none)
    with pytest.raises(CheckFailed, match=f"wrong in its {fault}"):
        verify_pdfx(tmp_path / "broken.pdf", wanted, DTC, ALONE)


def test_reading_back_finds_missing_pages_and_too_much_ink(poker_file):
    with pytest.raises(CheckFailed, match="order of pages and total ink"):
        verify_pdfx(poker_file, [], PrintCondition(ink_limit=200), ALONE)


def test_each_copy_has_its_back_and_then_its_front(tmp_path):
    white, cyan, yellow = solid(tmp_path, (255, 255, 255), (0, 170, 230), (255, 230, 0))
    pieces = [
        replace(cyan, copies=2, back=yellow.front),
        replace(white, copies=0),
        replace(yellow, back=None),
    ]
    path, writer = write(pieces, tmp_path)
    pixels = [image.getpixel((5, 5)) for image in inks(path)]
    assert ["CMYK"[p.index(max(p))] if any(p) else "-" for p in pixels] == list("YCYC-Y")
    assert [finding.cards for finding in writer.findings if finding.code == "no-back"] == [("card-2",)]
    before = path.read_bytes()
    assert write(pieces, tmp_path)[0].read_bytes() == before


def test_a_landscape_card_stands_up_with_its_back_turned_the_other_way(tmp_path):
    back, front = inks(write(coded_deck(tmp_path / "f.pdf", 1, SMALL.turned()), tmp_path)[0])
    assert back.size == front.size == (194, 241)
    assert front.getpixel((126, 79))[3] == back.getpixel((67, 161))[3] == 255


def test_ink_is_held_to_the_limit_and_black_is_kept(tmp_path):
    pieces = solid(tmp_path, (0, 0, 0), (0, 0, 255), (200, 220, 200))
    free, held = (
        [image.getpixel((5, 5)) for image in inks(write(pieces, tmp_path, condition, every_copy=False)[0])]
        for condition in (PrintCondition(), PrintCondition(ink_limit=160))
    )
    assert all(sum(a) > 408 >= sum(b) >= 405 and a[3] == b[3] for a, b in zip(free[:2], held, strict=False))
    assert free[2] == held[2]


@pytest.mark.parametrize(
    ("rgb", "points", "is_black_alone"),
    [((0, 0, 0), 9, True), ((0.12, 0.16, 0.2), 9, True), ((0, 0, 0), 30, False), ((0, 0.1, 0.5), 9, False)],
)
def test_small_black_text_is_on_the_black_plate_alone(tmp_path, rgb, points, is_black_alone):
    canvas = Canvas(str(tmp_path / "f.pdf"), [(side + 2 * BLEED) * PT_PER_MM for side in SMALL])
    canvas.setFillColorRGB(1, 0.9, 0.6)
    canvas.rect(-1, -1, 100, 100, stroke=0, fill=1)
    canvas.setFillColorRGB(*rgb)
    canvas.scale(3, 3)
    canvas.setFont("Helvetica-Bold", points / 3)
    canvas.drawString(3, 3, "HIM")
    canvas.save()
    piece = Piece(card("Text"), Face("text", SMALL, tmp_path / "f.pdf", 0), None, 1)
    found = colours(inks(write([piece], tmp_path)[0])[1])
    assert (len({colour[:3] for colour in found}) == 1) == is_black_alone
    assert not is_black_alone or max(colour[3] for colour in found) == 255


def test_the_outline_and_shadow_of_small_text_are_black_ink_alone_and_a_black_box_is_not(tmp_path):
    outlined = "-webkit-text-stroke: 0.3mm black"
    small = [
        outlined,
        f"{outlined}; color: white; paint-order: stroke",
        "color: white; text-shadow: 1px 1px black, -1px -1px black",
        f"{outlined}; transform: rotate(20deg)",
        f"{outlined}; opacity: 0.99",
    ]
    rich = [f"{outlined}; font-size: 30pt", "color: white; background: black; line-height: 1"]
    rows = "".join(f'{number},"{style}"\n' for number, style in enumerate(small + rich))
    (tmp_path / "cards.csv").write_text(f"name,style\n{rows}", encoding="utf-8")
    (tmp_path / "card.html").write_text(
        '<b style="position: absolute; left: 6mm; top: 9mm; {{ card.style }}">Quay ★ 7</b>', encoding="utf-8"
    )
    (tmp_path / "game.toml").write_text('name = "Ink"\ncards = "cards.csv"\nfront = "card.html"\nback = ""\n')
    api.export(tmp_path, to="pdf", ink_limit=240, out=tmp_path / "out", jobs=1)
    pages = inks(next((tmp_path / "out").rglob("cards*.pdf")))
    peaks = [[most for _, most in page.getextrema()] for page in pages]
    assert [max(peak[:3]) < 8 for peak in peaks] == [True] * len(small) + [False] * len(rich)
    assert all(peak[3] > 245 for peak in peaks)


def test_the_warning_names_the_cards_that_shift_most_first(tmp_path):
    _, writer = write(solid(tmp_path, (128, 128, 128), (255, 0, 0), (0, 0, 255)), tmp_path)
    assert [(f.code, f.cards) for f in writer.findings] == [("colour-shift", ("card-2", "card-1"))]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (lambda: b"", "not an ICC profile"),
        (lambda: b"PK\3\4", "zip file"),
        (lambda: ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "CMYK press"),
        (lambda: OWN_PROFILE.read_bytes()[:5000], "damaged"),
    ],
)
def test_an_unusable_profile_is_refused(tmp_path, content, problem):
    (tmp_path / "shop.icc").write_bytes(content())
    with pytest.raises(InputError, match=problem):
        print_condition(tmp_path / "shop.icc", None)


def test_the_order_has_a_line_for_each_deck(tmp_path):
    first, second = coded_deck(tmp_path / "f.pdf", 2, Size(63, 88))
    pieces = [
        replace(piece, card=replace(piece.card, fields={"deck": deck}), copies=copies)
        for piece, deck, copies in ((first, "Events", 12), (second, "Loot", 30))
    ]
    assert what_to_order(pieces, find_shop("tgc")) == [
        "What to order from The Game Crafter:",
        "  Events: 12 poker cards, 63.5 × 88.9 mm (2.5 × 3.5 in), with 1 front and 1 back",
        "  Loot: 30 poker cards, 63.5 × 88.9 mm (2.5 × 3.5 in), with 1 front and 1 back",
    ]
    assert "12 trading cards, 63 × 88 mm" in what_to_order(pieces, find_shop("mpc"))[1]
