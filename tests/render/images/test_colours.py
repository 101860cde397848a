"""Colour profiles, metadata, and the edges of transparent pictures."""

import struct
import subprocess
import zlib
from io import BytesIO
from shutil import which

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.render.decks import BLUE, RED, is_near, picture, saved, svg

IMG = '<img src="{{ card.art }}" style="width: 20mm">'
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def linear(space):
    """sRGB's own profile, name and all, with straight tone curves."""
    profile = bytearray(SRGB)
    entry = profile.index(b"rTRC")
    (start,) = struct.unpack_from("!I", profile, entry + 4)
    profile[start : start + 12] = b"curv" + bytes(8)
    if space == "grey":
        profile[16:20], profile[entry : entry + 4] = b"GRAY", b"kTRC"
    return bytes(profile)


def with_last_chunk(png, kind, data):
    chunk = struct.pack("!I", len(data)) + kind + data + struct.pack("!I", zlib.crc32(kind + data))
    return png[:-12] + chunk + png[-12:]


def test_profiles_are_followed_where_they_fit(draw):
    dark, xmp, gamma = (55, 55, 55), PngImagePlugin.PngInfo(), PngImagePlugin.PngInfo()
    xmp.add_itxt("XML:com.adobe.xmp", " " * 2_000_000, zip=True)
    gamma.add(b"gAMA", struct.pack("!I", 100_000))
    cases = {
        "grey": (picture(55, mode="L", icc_profile=linear("grey")), 128),
        "grey and alpha": (picture((55, 255), mode="LA", icc_profile=linear("grey")), 128),
        "grey jpeg": (picture(55, form="JPEG", mode="L", icc_profile=linear("grey")), 128),
        "palette": (saved(Image.new("RGB", (400, 300), dark).quantize(2), icc_profile=linear("rgb")), 128),
        "named srgb": (picture(dark, icc_profile=linear("rgb")), 128),
        "gamma": (picture(dark, pnginfo=gamma), 128),
        "true srgb": (picture(dark, icc_profile=SRGB), 55),
        "grey profile on rgb": (picture(dark, icc_profile=linear("grey")), 55),
        "much xmp": (picture(dark, pnginfo=xmp), 55),
    }
    drawn = draw(
        IMG, cards="art\n" + "\n".join(cases), files={name: data for name, (data, _) in cases.items()}
    )
    assert not drawn.findings
    for number, (name, (_, level)) in enumerate(cases.items()):
        assert is_near(drawn.colour(9, 9, number), (level,) * 3, 1), name


def test_size_and_pixels_follow_one_orientation(draw):
    photo, exif, xmp = Image.new("RGB", (800, 400), BLUE), Image.Exif(), PngImagePlugin.PngInfo()
    photo.paste(RED, (0, 0, 400, 400))
    exif[0x0112] = 6
    xmp.add_itxt("XML:com.adobe.xmp", '<x tiff:Orientation="6"/>')
    files = {form: saved(photo, form, exif=exif) for form in ("PNG", "JPEG", "WEBP", "TIFF")}
    files |= {
        "late": with_last_chunk(saved(photo), b"eXIf", exif.tobytes()[6:]),
        "xmp": saved(photo, pnginfo=xmp),
    }
    drawn = draw(IMG, cards="art\n" + "\n".join(files), files=files)
    for number, name in enumerate(files):
        assert is_near(drawn.colour(18, 2, number), RED) and is_near(drawn.colour(2, 38, number), BLUE), name


@pytest.mark.skipif(not which("pdftoppm"), reason="needs Poppler, which scales colour and alpha apart")
def test_a_picture_on_its_own_colour_has_no_fringe(draw):
    cut_out = Image.new("RGBA", (401, 301), (0, 0, 0, 0))
    cut_out.paste("#faf0dc", (99, 99, 300, 200))
    files = {"a.svg": svg('<circle cx="5" cy="5" r="4" fill="#faf0dc"/>'), "b.png": saved(cut_out)}
    face = draw(
        '<img src="a.svg" width="90"><img src="b.png" width="90">',
        "body { background: #faf0dc }",
        files=files,
    )
    shown = subprocess.run(
        ["pdftoppm", "-r", "110", face.pieces[0].front.pdf], capture_output=True, check=True
    )
    with Image.open(BytesIO(shown.stdout)) as image:
        assert all(
            is_near(colour, (250, 240, 220), 3) for _, colour in image.crop((5, 5, 290, 200)).getcolors()
        )
