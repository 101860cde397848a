"""SVG pictures: made self-contained, then drawn by resvg, which would otherwise open any file by itself."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from printkit.core.paths import FONTS
from printkit.render.images.svg_styles import NAMESPACE
from printkit.render.problems import DAMAGED_SVG

_PX = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_TEXT = re.compile(r"<(\w+:)?text\b")
_GENERIC_FAMILIES = {"sans-serif"}
# In the order in which they are tried for a character.
_OUR_FONTS = tuple(map(str, sorted(FONTS.glob("*.ttf"), key=lambda path: ("Noto" in path.name, path.name))))


def parse(data: bytes, is_named_svg: bool = False) -> Element:
    """Raises ValueError."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError) as error:
        if is_named_svg and isinstance(error, ElementTree.ParseError):
            raise ValueError(f"{DAMAGED_SVG} {error.position[0]}: {error.msg.partition(':')[0]}") from None
        raise ValueError(f"not a PNG, JPEG, WebP, PDF or well-formed SVG file: {error}") from None
    if _local(root.tag) != "svg":
        raise ValueError("not a PNG, JPEG, WebP, PDF or SVG file")
    for element in root.iter():
        if "}" not in element.tag:
            element.tag = NAMESPACE + element.tag
        if is_named_svg and _local(element.tag) in ("svg", "g", "defs"):
            between = "".join(filter(None, (element.text, *(child.tail for child in element))))
            if "/>" in between and (remains := re.search(r"\w[^\n&>]*", between)):
                line = data.count(b"\n", 0, data.find(remains[0].encode())) + 1
                raise ValueError(f"{DAMAGED_SVG} {line}: a tag lacks its <")
    return root


def embed_links(root: Element, linked_png: Callable[[str], bytes]) -> None:
    """Put the linked pictures inside it. Raises ValueError."""
    for element in root.iter():
        tag = _local(element.tag)
        for attribute, link in element.items():
            if _local(attribute) != "href" or tag == "a" or (link.startswith("#") and tag != "image"):
                continue
            if tag not in ("image", "feImage"):
                raise ValueError(f"its <{tag}> points to another file, {link}; paste that part in")
            element.set(attribute, f"data:image/png;base64,{b64encode(linked_png(link)).decode()}")


def at_size(root: Element, width: float, height: float) -> str:
    """The SVG's text. Its viewBox fits these CSS pixels as its preserveAspectRatio says."""
    root.set("width", f"{width}")
    root.set("height", f"{height}")
    return ElementTree.tostring(root, encoding="unicode")


def doubtful_text(svg: str, fonts: Sequence[str]) -> Iterator[str]:
    """What in it resvg would leave out, or set in another font than it names."""
    if re.search(r"<(\w+:)?flowPara\b[^>]*>[^<]|<(\w+:)?foreignObject\b(?![^>]*requiredExtensions)", svg):
        yield "it has flowed text or HTML"
    elif _TEXT.search(svg):
        known = _GENERIC_FAMILIES.union(*(_font_contents(font)[0] for font in (*fonts, *_OUR_FONTS)))
        named = re.findall(r"""font-family\s*[:=](?:\s|["']|&quot;)*([^;,"'&}<]+)""", svg)
        yield from (f"it uses the font {name.strip()}" for name in named if name.strip() not in known)
        yield from (f"only a system font may have {letter}" for letter in _lacking(svg, fonts)[:1])


def _lacking(svg: str, fonts: Sequence[str]) -> list[str]:
    texts = ElementTree.fromstring(svg).iter(f"{NAMESPACE}text")
    letters = {letter for text in texts for letter in "".join(text.itertext()) if letter > "~"}
    return sorted(
        letter
        for letter in letters
        if letter.isprintable()
        and not any(ord(letter) in _font_contents(font)[1] for font in (*fonts, *_OUR_FONTS))
    )


@lru_cache(maxsize=64)
def _font_contents(path: str) -> tuple[set[str], set[int]]:
    """Its families and its characters."""
    from fontTools.ttLib import TTFont

    with TTFont(path, lazy=True) as font:
        return {font["name"].getDebugName(16) or font["name"].getDebugName(1)}, set(font.getBestCmap() or ())


def rasterise(svg: str, width: int, fonts: Sequence[str]) -> bytes:
    import resvg_py

    has_text = _TEXT.search(svg) is not None
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg,
            width=width,
            dpi=96,
            skip_system_fonts=not (has_text and _lacking(svg, fonts)),
            font_files=[*fonts, *_OUR_FONTS] if has_text else None,
            font_family="Nunito",
            sans_serif_family="Nunito",
            # resvg's last resort for a font that it lacks; without one the text would vanish.
            serif_family="Nunito",
        )
    )


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def natural_size(root: Element) -> tuple[float, float]:
    """In CSS pixels. Raises ValueError."""
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    if width and height:
        return width, height
    box = [abs(float(number)) for number in root.get("viewBox", "").replace(",", " ").split()]
    if len(box) != 4 or not all(0 < side < 1e9 for side in box[2:]):
        raise ValueError("it has neither a viewBox nor a width and height")
    scale = width / box[2] or height / box[3] or 1
    return box[2] * scale, box[3] * scale


def _length(text: str) -> float:
    match = re.fullmatch(r"\s*(\d*\.?\d+)\s*([a-z]*)\s*", text)
    return float(match[1]) * _PX.get(match[2], 0) if match else 0
