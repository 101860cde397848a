"""Short cuts for lines that hold plain text and nothing else. Whatever is in doubt takes the full path."""

import re
from bisect import bisect
from itertools import accumulate
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline
from weasyprint.text import line_break

from printkit.render.weasy.short_cuts.repeats import is_bare

_LETTER = "0-9A-Za-zÀ-ÖØ-öø-ɏ"
# What follows a line: a space that allows a break, and a word that allows none.
_NEXT_WORD = re.compile(rf"(?<=[{_LETTER}.,;:!?)%]) [{_LETTER}][{_LETTER}'’]*[.,;:!?)]*(?= |\Z)")
_LEFT_TO_RIGHT = re.compile("[ -~¡-¬®-ɏ–—‘-”…]+")
_PLAIN_STYLE = {"direction": "ltr", "letter_spacing": "normal", "word_spacing": 0, "word_break": "normal"}
# More than any kerning beside a space, in ems.
_DOUBT = 0.2
_NARROWEST_LETTERS, _WIDEST_ROOM = 0.3, 2**20


def next_line(lay_out: Any, context: Any, whole: Any, top: float, *rest: Any) -> Any:
    """One run of text needs no search for floats, no nested boxes and no aligning of baselines."""
    _, skipped, block, _, _, first_letter, first_line = rest
    text: Any = whole.children[0] if len(whole.children) == 1 else None
    if (
        type(text) is not boxes.TextBox
        or text.style is not whole.style
        or not is_bare(text)
        or first_letter
        or first_line
        or context.excluded_shapes
        or block.style["direction"] != "ltr"
        or (skipped := inline.skip_first_whitespace(whole, skipped)) == "continue"
    ):
        return lay_out(context, whole, top, *rest)
    # The sums are rounded as on the full path.
    left = whole.position_x = block.content_box_x()
    room = left + block.width - left
    inline.resolve_percentages(text, block)
    start = text.position_x = left + whole.text_indent
    offset = next(iter(skipped[0])) if skipped else 0
    run, offset, is_forced = inline.split_text_box(context, text, (left + room) * (1 + 1e-9) - start, offset)
    if run is None or run.text.endswith(" "):
        return lay_out(context, whole, top, *rest)
    line = whole.copy_with_children([run])
    line.width = start + run.width - left
    inline._adjust_line_height(line)
    across = inline.text_align(context, line, room, last=offset is None or is_forced)
    line.baseline, below = (
        max(run.baseline, line.baseline),
        max(run.margin_height() - run.baseline, line.margin_height() - line.baseline),
    )
    line.height, line.margin_top, line.margin_bottom = below + line.baseline, 0, 0
    line.position_x, line.position_y = left + across, top
    run.position_x, run.position_y = start + across, top + line.baseline - run.baseline
    return line, None if offset is None else {0: {offset: None}}


def clear_break(split: Any, text: str, style: Any, context: Any, room: Any, *rest: Any, **named: Any) -> Any:
    """A line is shaped three times to find its end. Once will do, if the next word is clearly too long."""
    if "words" not in vars(style):
        style.words = _Words(style) if _is_plain(style) else None
    words = style.words
    if words is not None and room is not None and 0 < room < _WIDEST_ROOM and "\xad" not in text:
        end = words.likely_end(text, room)
        if (word := _NEXT_WORD.match(text, end)) and _LEFT_TO_RIGHT.fullmatch(text, 0, end):
            layout, length, _, width, *heights = _shaped(text[:end], style, rest[0], room)
            spare, doubt = room - width, _DOUBT * style["font_size"]
            if words[" "] + doubt < spare < words[word[0]] - doubt:
                return layout, length, length + 1, width, *heights
    return split(text, style, context, room, *rest, **named)


def _is_plain(style: Any) -> bool:
    return (
        style["white_space"] in ("normal", "pre-line")
        and style["hyphens"] != "auto"
        and style["font_size"] > 1
        and all(style[name] == value for name, value in _PLAIN_STYLE.items())
    )


def _shaped(text: str, style: Any, spacing: float = 0, room: float | None = None) -> Any:
    layout = line_break.Layout(style, spacing, room)
    layout.set_text(text)
    return line_break.first_line_metrics(layout.get_first_line()[0], text, layout, None, True, style)


class _Words(dict[str, float]):
    """The true widths of words in one style. Its font's letters, in ems, serve every size for a guess."""

    def __init__(self, style: Any) -> None:
        self._style, self._size = style, style["font_size"]
        font = (*style["font_family"], style["font_weight"], style["font_style"], style["font_variant_caps"])
        self._letters = vars(style.font_config).setdefault("letters", {}).setdefault(font, {})

    def __missing__(self, word: str) -> float:
        return self.setdefault(word, _shaped(word, self._style)[3])

    def likely_end(self, text: str, room: float) -> int:
        """Where the space after the first line's last word is. 0 if all may fit."""
        ems = room / self._size
        start = text[: int(ems / _NARROWEST_LETTERS)]
        if not _LEFT_TO_RIGHT.fullmatch(start):
            return 0
        for letter in set(start).difference(self._letters):
            self._letters[letter] = self[letter] / self._size
        fitting = bisect(list(accumulate(map(self._letters.__getitem__, start))), ems)
        return 0 if fitting == len(start) else max(0, start.rfind(" ", 0, fitting + 1))
