"""Keep letters joined across a tag, as in an Arabic word that is partly bold."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.logger import LOGGER

from printkit.render.weasy.text.shaping import glyphs_of

SPLIT_LETTERS = "Split letters"
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_LAM, _ALEFS = "\u0644", "\u0622\u0623\u0625\u0627\u0671"
_VIRAMA_CLASS = 9


def join_across_tags(leaves: Sequence[Any]) -> None:
    """`leaves` are a paragraph's texts and pictures, in the order in which they are read."""
    texts = [leaf for leaf in leaves if type(leaf) is not boxes.InlineBox]
    for before, after in pairwise(texts):
        if not (type(before) is type(after) is boxes.TextBox and before.text.strip()):
            continue
        # A vowel sign can be drawn only with its letter.
        marks = "".join(takewhile(_is_mark, after.text))
        before.text, after.text = before.text + marks, after.text[len(marks) :] or "\u2060"
        last = next((letter for letter in reversed(before.text) if not _is_mark(letter)), "")
        first = after.text[0]
        if not (last.isalpha() and first.isalpha()):
            continue
        is_conjunct = unicodedata.combining(before.text[-1]) == _VIRAMA_CLASS
        if (last == _LAM and first in _ALEFS) or (
            is_conjunct and _join(last + before.text[-1], first, before)
        ):
            LOGGER.warning("%s %s", SPLIT_LETTERS, before.text.split()[-1] + after.text.split()[0])
        elif unicodedata.bidirectional(last) in ("AL", "R") and _join(last, first, before):
            before.text, after.text = before.text + _JOINER, _JOINER + after.text


def _join(one: str, other: str, box: Any) -> bool:
    """Whether the box's font draws two letters otherwise when they are kept apart."""
    return glyphs_of(one + other, box.style) != glyphs_of(one + _NON_JOINER + other, box.style)


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")
