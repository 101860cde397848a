"""SVG pictures: made self-contained, then drawn by resvg, which would otherwise open any file by itself."""

import re
from base64 import b64encode
from collections.abc import Callable
from xml.etree import ElementTree

from printkit.core.paths import FONTS

_PX = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_TEXT = re.compile(r"<(\w+:)?text\b")
_OUR_FAMILIES = ("Nunito", "Baloo 2", "sans-serif")
_NAMESPACE = "http://www.w3.org/2000/svg"


def self_contained(data: bytes, linked_png: Callable[[str], bytes]) -> tuple[str, float, float]:
    """The SVG with its linked pictures put inside it, and its size in CSS pixels. Raises ValueError."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"not a PNG, JPEG, WebP or well-formed SVG file: {error}") from None
    if _local(root.tag) != "svg":
        raise ValueError("not a PNG, JPEG, WebP or SVG file")
    for element in root.iter():
        if "}" not in element.tag:
            element.tag = f"{{{_NAMESPACE}}}{element.tag}"
        tag = _local(element.tag)
        for attribute, link in element.items():
            if _local(attribute) != "href" or tag == "a" or (link.startswith("#") and tag != "image"):
                continue
            if tag not in ("image", "feImage"):
                raise ValueError(f"its <{tag}> points to another file, {link}; paste that part in")
            element.set(attribute, f"data:image/png;base64,{b64encode(linked_png(link)).decode()}")
    width, height = _size(root)
    root.set("width", f"{width}")
    root.set("height", f"{height}")
    return ElementTree.tostring(root, encoding="unicode"), width, height


def doubtful_text(svg: str) -> str:
    """What in it resvg would leave out, or set in a font that another computer may lack."""
    if re.search(r"<(\w+:)?flowPara\b[^>]*>[^<]|<(\w+:)?foreignObject\b(?![^>]*requiredExtensions)", svg):
        return "it has flowed text or HTML"
    if not _TEXT.search(svg):
        return ""
    families = re.findall(r"""font-family\s*[:=](?:\s|["']|&quot;)*([^;,"'&}<]+)""", svg)
    return next(
        (f"it uses the font {name.strip()}" for name in families if name.strip() not in _OUR_FAMILIES), ""
    )


def rasterise(svg: str, width: int) -> bytes:
    import resvg_py

    has_text = _TEXT.search(svg) is not None
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg,
            width=width,
            dpi=96,
            skip_system_fonts=not has_text,
            font_dirs=[str(FONTS)] if has_text else None,
            font_family="Nunito",
            sans_serif_family="Nunito",
            # resvg's last resort for a font that it lacks; without one the text would vanish.
            serif_family="Nunito",
        )
    )


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _size(root: ElementTree.Element) -> tuple[float, float]:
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
