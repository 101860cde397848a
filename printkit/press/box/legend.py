"""The key and the steps that are printed beside a box."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from printkit.core.language import ENGLISH, Language
from printkit.press.geometry import Area
from printkit.press.pdf.canvas import FOLD_DASH, GREY, Canvas, Colour, printable_title, text_width, wrap
from printkit.press.sheets.ruler import CENTIMETRES, inches

LINE_WIDTH = 0.25
GLUE_TINT: Colour = (0.88, 0.88, 0.88)
_SIZE, _LEADING, _INDENT, _STEP_GAP = 8.5, 3.9, 5.0, 0.9
_PRINT_AND_SCORE = (
    "Print single-sided on thin card, at actual size (100%).",
    "Score every fold with a ruler and a blunt knife. Where dashes point at the picture from "
    "both sides, score straight across it.",
)
_KEY_WIDTH, _KEY_HEIGHT, _GUTTER = 58.0, 34.0, 8.0
_HEADING_HEIGHT = 15.0


@dataclass(frozen=True)
class Legend:
    """A heading, the key and the rulers; the steps go beside these if there is width, or else below."""

    NARROWEST: ClassVar[float] = _KEY_WIDTH
    WIDEST: ClassVar[float] = 186.0

    title: str
    caption: tuple[str, str]
    steps: tuple[str, ...]
    language: Language = ENGLISH
    has_key: bool = True

    def halves(self) -> "tuple[Legend, Legend]":
        """The key and the steps, each as a low strip, for two sheets that have no room for the whole."""
        return replace(self, steps=()), replace(self, has_key=False)

    def height(self, width: float) -> float:
        key = _KEY_HEIGHT - _HEADING_HEIGHT * self._is_key_strip(width)
        return max(key * self.has_key, self._steps_area(width).bottom)

    def _is_key_strip(self, width: float) -> bool:
        return not self.steps and width >= 2 * _KEY_WIDTH + _GUTTER

    def draw(self, canvas: Canvas, room: Area) -> None:
        with canvas.at(room.x, room.y):
            if self.has_key:
                self._draw_heading(canvas)
                is_strip = self._is_key_strip(room.w)
                with canvas.at(*((room.w - _KEY_WIDTH, 0) if is_strip else (0, _HEADING_HEIGHT))):
                    self._draw_key(canvas)
            x, y, width, _ = self._steps_area(room.w)
            for number, step in enumerate(self.steps, 1):
                canvas.text(x, y + _LEADING, str(number), _SIZE, "bold")
                y = canvas.paragraph(x + _INDENT, y, width - _INDENT, step, _SIZE, _LEADING) + _STEP_GAP

    def _steps_area(self, width: float) -> Area:
        beside = width >= 2 * _KEY_WIDTH + _GUTTER
        x, y = (_KEY_WIDTH + _GUTTER, 0.0) if beside else (0.0, _KEY_HEIGHT + 3)
        x, y = (x, y) if self.has_key else (0.0, 0.0)
        lines = sum(len(wrap(step, _SIZE, width - x - _INDENT)) for step in self.steps)
        return Area(x, y, width - x, lines * _LEADING + (len(self.steps) - 1) * _STEP_GAP)

    def _draw_heading(self, canvas: Canvas) -> None:
        # A long title is set smaller before it is cut short.
        titles = {
            size: printable_title(self.title.replace("'", "’"), size, _KEY_WIDTH, "title")
            for size in range(13, 7, -1)
        }
        size = next((size for size, title in titles.items() if not title.endswith("…")), min(titles))
        canvas.text(0, 4.5, titles[size] or self.language.say("Box"), size, "title")
        for number, line in enumerate(self.caption, 1):
            canvas.text(0, 5.5 + number * _LEADING, line, _SIZE, colour=GREY)

    def _draw_key(self, canvas: Canvas) -> None:
        y = 3.5
        words = [self.language.say(word) for word in ("Cut", "Fold", "Glue")]
        widths = [text_width(word, _SIZE) for word in words]
        # Longer words leave less room for the samples.
        sample = max(3, min(9, (_KEY_WIDTH - sum(widths) - 10.5) / 3))
        cut, fold, glue = (sum(widths[:n]) + n * (sample + 4.5) for n in range(3))
        canvas.lines([((cut, y), (cut + sample, y))], LINE_WIDTH)
        canvas.lines([((fold, y), (fold + sample, y))], LINE_WIDTH, dash=FOLD_DASH)
        canvas.fill(Area(glue, y - 1.75, sample, 3.5), GLUE_TINT)
        for x, word in zip((cut, fold, glue), words, strict=True):
            canvas.text(x + sample + 1.5, y + 1, word, _SIZE)
        CENTIMETRES.draw(canvas, 0, y + 6)
        inches(self.language).draw(canvas, 0, y + 12)


def tuck_steps(pieces: int, language: Language = ENGLISH) -> tuple[str, ...]:
    join = (
        "Glue the long flap inside the far side."
        if pieces == 1
        else "Glue each piece’s long flap inside the other piece’s side."
    )
    steps = (
        ["Cut just inside the solid line, and snip the two slits at the lid’s corners."],
        ["Crease the folds, picture outwards.", join],
        ["Fold in the small flaps at the bottom, then the glue flap, and stick the bottom onto it."],
        ["Put in the cards, and tuck the lid in behind the thumb notch."],
    )
    return _worded(steps, language)


def lid_steps(folds: int, booklet_folds: int | None, language: Language = ENGLISH) -> tuple[str, ...]:
    board = (
        "",
        "Fold the board in half once, across its longer side, and lay it on top.",
        "Fold the board in half twice, across its longer side, and lay it on top.",
        "Fold the board in half three times, across its longer side, and lay it on top.",
    )
    booklet = {0: "Lay the rulebook on top.", 1: "Fold the rulebook in half, and lay it on top.", None: ""}
    steps = (
        [
            "Cut just inside the solid line.",
            "The piece with plain walls is the base, and the other is the lid.",
        ],
        ["Crease the folds, picture outwards.", "Glue each corner flap inside the wall next to it."],
        ["Stand the pieces in stacks, side by side.", board[folds], booklet[booklet_folds]],
    )
    return _worded(steps, language)


def _worded(steps: Sequence[list[str]], language: Language) -> tuple[str, ...]:
    own = (" ".join(map(language.say, filter(None, sentences))) for sentences in steps)
    return (*map(language.say, _PRINT_AND_SCORE), *own)
