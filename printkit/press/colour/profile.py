"""A press's ICC profile and ink limit, and the conversions between its CMYK and sRGB."""

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageCms, ImageMath

from printkit.core.findings import unusable
from printkit.core.paths import ART

OWN_PROFILE = ART / "profiles" / "CGATS21_CRPC1.icc"
LEAST_INK, NO_LIMIT = 150, 400
_LARGEST_PROFILE = 50_000_000
_ASK = "Ask the shop for its CMYK output profile, a file that ends in .icc or .icm."


@dataclass(frozen=True)
class PrintCondition:
    """`ink_limit` is the most that the four inks may add up to, in per cent."""

    profile: Path = OWN_PROFILE
    ink_limit: int = NO_LIMIT

    @property
    def name(self) -> str:
        described = ImageCms.ImageCmsProfile(BytesIO(self.profile.read_bytes())).profile.profile_description
        return " ".join((described or self.profile.name).split()).removesuffix(".icc")

    @property
    def most_ink(self) -> int:
        """The limit as a sum of four bytes."""
        return self.ink_limit * 255 // 100

    def separate(self, image: Image.Image, black: Image.Image | None = None) -> Image.Image:
        """RGB as CMYK. `black` is a mask of what overprints it in black ink alone."""
        inks = _transforms(self.profile)[0].apply(image)
        if black:
            *colours, key = inks.split()
            inks = Image.merge("CMYK", (*colours, ImageChops.screen(key, black)))
        return _limited(inks, self.most_ink)

    def proof(self, image: Image.Image) -> Image.Image:
        """RGB as it will print, with the paper as white and the darkest ink as black."""
        return _transforms(self.profile)[1].apply(self.separate(image))


def print_condition(profile: str | Path | None, ink_limit: int | None) -> PrintCondition:
    """Raises InputError unless both can be used."""
    if ink_limit is not None and not LEAST_INK <= ink_limit <= NO_LIMIT:
        message = f"Give the shop's total ink limit in per cent, from {LEAST_INK} to {NO_LIMIT}, like 300."
        raise unusable("bad-ink-limit", message, "--ink-limit")
    path = OWN_PROFILE if profile is None else Path(profile).resolve()
    if problem := _fault_in(path):
        raise unusable("bad-profile", f"'{profile}' {problem}. {_ASK}", "--icc")
    return PrintCondition(path, ink_limit or NO_LIMIT)


def peak_ink(inks: Image.Image) -> int:
    """The largest sum of a pixel's four bytes."""
    c, m, y, k = inks.split()
    total = ImageMath.lambda_eval(lambda p: p["c"] + p["m"] + p["y"] + p["k"], c=c, m=m, y=y, k=k)
    return int(total.getextrema()[1])


def _fault_in(path: Path) -> str:
    if not path.is_file():
        return "is not a file"
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_PROFILE)
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    if data.startswith(b"PK"):
        return "is a zip file, which must be unpacked first"
    if data[36:40] != b"acsp":
        return "is not an ICC profile"
    if (data[12:16], data[16:20]) != (b"prtr", b"CMYK"):
        return "is not the profile of a CMYK press"
    try:
        _transforms(path)
    except (ImageCms.PyCMSError, OSError, ValueError):
        return "is damaged"
    return "is cut short" if len(data) < int.from_bytes(data[:4]) else ""


def _transforms(path: Path) -> tuple[ImageCms.ImageCmsTransform, ImageCms.ImageCmsTransform]:
    return _built(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _built(path: Path, changed: int) -> tuple[ImageCms.ImageCmsTransform, ImageCms.ImageCmsTransform]:
    """Relative colorimetric, with black point compensation: colours that the press can reach stay."""
    screen, press = ImageCms.createProfile("sRGB"), ImageCms.ImageCmsProfile(BytesIO(path.read_bytes()))
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return (
        ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags),
        ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent, flags),
    )


def _limited(inks: Image.Image, most: int) -> Image.Image:
    """Where there is too much ink, cyan, magenta and yellow give way in proportion, and black stays."""
    if peak_ink(inks) <= most:
        return inks
    c, m, y, k = inks.split()
    room = ImageMath.lambda_eval(lambda p: most - p["k"], k=k)
    wanted = ImageMath.lambda_eval(
        lambda p: p["max"](p["c"] + p["m"] + p["y"], p["r"]), c=c, m=m, y=y, r=room
    )
    colours = (
        ImageMath.lambda_eval(lambda p: p["ink"] * p["r"] / p["w"], ink=ink, r=room, w=wanted).convert("L")
        for ink in (c, m, y)
    )
    return Image.merge("CMYK", (*colours, k))
