"""Read finished kits with a library that did not write them."""

import json
import re
from collections import Counter

import pypdfium2

PT_PER_MM = 72 / 25.4


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def page_texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def placements(kit, paper="a4"):
    return json.loads((kit / f"placements-{paper}.json").read_text())


def fronts(kit, paper="a4"):
    return Counter(place["id"] for place in placements(kit, paper) if place["side"] == "front")


def texts_at_placements(kit, paper):
    """Each placement, with the letters that really lie inside its trim box."""
    with pypdfium2.PdfDocument(kit / f"cards-{paper}.pdf") as document:
        pages = [(page.get_height(), page.get_textpage()) for page in document]
        for place in placements(kit, paper):
            height, text = pages[place["page"] - 1]
            x, y, w, h = (place[key] * PT_PER_MM for key in "xywh")
            yield place, re.sub(r"\s", "", text.get_text_bounded(x, height - y - h, x + w, height - y))
