"""Fonts for web pages, cut down to the characters that a page uses."""

import logging
from io import BytesIO


def subset_font(data: bytes, characters: str, *, shaping: bool = True) -> bytes:
    """As WOFF2. Without `shaping`, ligatures and alternates go, which are slow to subset."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    # All the names stay, since the copyright and the licence are among them.
    options = subset.Options(hinting=False, name_IDs=["*"])
    if not shaping:
        options.layout_features = ["kern"]
        options.drop_tables += ["GSUB"]
    font = TTFont(BytesIO(data), fontNumber=0, lazy=True, recalcBBoxes=False, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    # It would name on standard error each table that it drops.
    log, errors_only = logging.getLogger("fontTools.subset"), lambda record: record.levelno >= logging.ERROR
    log.addFilter(errors_only)
    try:
        subsetter.subset(font)
    finally:
        log.removeFilter(errors_only)
    font.flavor, packed = "woff2", BytesIO()
    font.save(packed)
    return packed.getvalue()
