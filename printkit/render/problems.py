"""What preflight can find, in what words, and how many defects become one finding."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from printkit.core.findings import Finding, Severity, counted, listing
from printkit.core.grouping import grouped
from printkit.core.model import Card
from printkit.core.sizes import SAFE_MARGIN
from printkit.runtime.time_limit import TookTooLong

SMALLEST_TEXT_PT = 6.0
LEAST_DPI = 200
LEAST_CONTRAST = 3.0
MOST_LETTERS = 20_000
LOST_SEMICOLON = "a ; is missing before"
DAMAGED_SVG = "the SVG is damaged at line"


class Defect(NamedTuple):
    """One fault on one face. `where` is set when the fault lies in a file and not in a row.

    A `harmless` one leaves the print as it was meant, and so is only a warning.
    """

    code: str
    subject: str = ""
    element: str = ""
    where: str = ""
    harmless: bool = False


# After one of these, the layout is not the designer's, and what is wrong with it would only mislead.
WRECKING = ("template-error", "broken-html", "broken-css", "lost-bracket", "layout-failed")
_OF_LAYOUT = ("text-", "unsafe-", "small-", "low-", "short-", "border-", "picture-off", "style-", "no-bleed")
_SHORTEN = 'Shorten the text, enlarge the box, or give the element class="fit".'
# Severity, what is wrong, and the remedy.
_WORDS: dict[str, tuple[Severity, str, str]] = {
    "text-overflow": ("error", "Text overflows its box", _SHORTEN),
    "text-off-card": (
        "error",
        "Text overflows the edge of the card",
        'Move it inward, shorten it, or give the element class="fit".',
    ),
    "text-off-page": (
        "error",
        "Text overflows the edge of the page",
        "Shorten it, break the line, or split a wide table.",
    ),
    "text-cut-off": ("error", "Text is cut off", _SHORTEN),
    "text-covered": ("error", "Text runs under something that hides it", _SHORTEN),
    "text-collision": ("error", "Text runs into other text", _SHORTEN),
    "text-does-not-fit": (
        "error",
        "Text overflows even at the smallest size",
        "Shorten the text, enlarge the box, or use larger cards.",
    ),
    "too-much-text": (
        "error",
        f"A face has over {MOST_LETTERS:,} characters of text, which no card can hold",
        "Shorten it, or look for a cell that holds the rows after it too.",
    ),
    "missing-picture": ("error", "A picture is missing", "Check its name and folder."),
    "bad-picture": ("error", "A picture cannot be used", "Save it again as PNG, JPEG, WebP, SVG or PDF."),
    "picture-too-big": ("error", "A picture is over the limit of 100 megapixels", "Scale it down."),
    "missing-file": ("error", "A file is missing", "Check its name and folder."),
    "outside-file": (
        "error",
        "Nothing is read from the network or from outside the game's folder",
        "Put a copy in the game's folder, and name that.",
    ),
    "missing-icon": (
        "error",
        "An icon is missing",
        "Put NAME.svg or NAME.png in a folder called icons, or list it under [icons] in the game file. "
        "To print the braces, type \\{ in the cell.",
    ),
    "missing-font": ("error", "A font is missing", "Put its file beside the game file and add a [[font]]."),
    "bad-font": (
        "error",
        "A colour font is in the COLRv1 format, which cannot be printed",
        "Use its version with bitmaps (CBDT), SVG drawings or plain layers (COLRv0).",
    ),
    "missing-glyph": (
        "error",
        "No font has a character",
        "Replace the character, or add a [[font]] that has it to the game file.",
    ),
    "split-letters": (
        "error",
        "Bold, italics or a tag parts two letters that are written as one",
        "Mark the whole word, or start or end the marking a letter further on.",
    ),
    "template-error": ("error", "The template failed", ""),
    "broken-html": ("error", "The HTML is broken", "Correct the tag."),
    "broken-css": ("error", "The CSS is broken", "Add what is missing, or take out what is left over."),
    "lost-bracket": (
        "error",
        "A tag lacks its <, and is printed as text",
        "Add the <. To print a >, type &gt;.",
    ),
    "picture-off-card": (
        "error",
        "A picture lies wholly off the card, or is wholly cut off",
        "Move it, or shorten the text that pushes it away.",
    ),
    "layout-failed": ("error", "This could not be laid out", "Simplify the template or its style sheet."),
    "unsafe-text": (
        "warning",
        "Text lies outside the safe zone, within {safe_margin:g} mm of the cut",
        "Move it inward, or it may be cut off.",
    ),
    "small-text": ("warning", f"Text is under {SMALLEST_TEXT_PT:g} pt", "Make it larger or shorter."),
    "low-dpi": (
        "warning",
        f"A picture is under {LEAST_DPI} dpi as placed, and will print blurred",
        "Use a larger picture, or place it smaller.",
    ),
    "system-font": (
        "warning",
        "A system font is used as a fallback, so another computer may print this differently",
        "Put a font file beside the game file and add a [[font]].",
    ),
    "font-replaced": (
        "warning",
        "The first choice of font is missing, so a fallback is used",
        "Put its file beside the game file and add a [[font]].",
    ),
    "picture-text": (
        "warning",
        "Text in a picture may not print as it was drawn",
        "Convert the text to paths or outlines in your drawing program.",
    ),
    "picture-colour": (
        "warning",
        "A colour in an SVG picture is not understood, so another is printed",
        "Correct it, or write it like #ffd700.",
    ),
    "picture-pages": (
        "warning",
        "Only the first page of a PDF is printed",
        "Save the page that you want as a file of its own.",
    ),
    "picture-cropped": (
        "warning",
        "A picture is not the card's shape, so part of it is cut away",
        "Crop it yourself, or change size in the game file. "
        'If it has bleed, say how much: picture_bleed = "2mm".',
    ),
    "short-bleed": (
        "warning",
        "A bleed element is moved or clipped, so a white edge may show after cutting",
        "Put it outside any box that has a position, a border or overflow: hidden.",
    ),
    "border-off-card": (
        "warning",
        "A box is larger than the card, so part of its border is cut away",
        "Make it smaller, or give it box-sizing: border-box, so that its size includes padding and border.",
    ),
    "no-bleed": (
        "note",
        "The background stops at the cut, so a white edge may show after cutting",
        'Put the background on body, or on a <div class="bleed"></div>.',
    ),
    "text-runs-on": (
        "note",
        "Text runs on to the back or to further cards",
        "A further card is printed besides the quantity in the list.",
    ),
    "icon-as-text": (
        "warning",
        "No icon has that name, so it is printed as typed",
        "Put NAME.svg or NAME.png in a folder called icons. To mean the braces, type \\{.",
    ),
    "unchecked-text": (
        "note",
        "Text inside an <svg> neither wraps nor is checked, and may be cut off",
        "Look at these cards, or put the text in HTML over the drawing.",
    ),
    "script-ignored": ("warning", "Scripts are never run", "Use {% if %} and {% for %} instead."),
    "invisible-text": (
        "warning",
        "Text has the colour of its ground, but can be read in the PDF and the guide",
        "Give it another colour, or put it between <!-- and --> to leave it out.",
    ),
    "low-contrast": (
        "warning",
        "Text has poor contrast with its ground",
        f"Darken or lighten one of them, to {LEAST_CONTRAST:g}:1 at least.",
    ),
    "blank-front": ("warning", "The front is blank", "Check the template, and the cell that chooses it."),
    "style-ignored": ("warning", "A style has no effect", "Correct or remove it."),
    "marks-as-text": (
        "warning",
        "A cell's bold mark or icon is printed as typed",
        "Close it in the cell, and give the template the filter rich: {{ card.text | rich }}.",
    ),
    "spoilt-cell": (
        "error",
        "A formula's error, or garbled letters, would be printed",
        "Mend the cell in the card list.",
    ),
    "html-as-text": (
        "note",
        "A cell holds HTML, which is printed as typed",
        "To have it take effect, add the filter safe in a template: {{ card.text | safe }}.",
    ),
    "missing-translation": (
        "warning",
        "Text is printed untranslated",
        "Run printkit translate, and fill in these cells.",
    ),
    "picture-as-text": (
        "warning",
        "A cell names a picture that is not there, so the name is printed instead",
        "Put it beside the card list as PNG, JPEG, WebP or SVG, and write its path from there.",
    ),
}


def as_findings(defects: Iterable[Defect], where: str) -> list[Finding]:
    """For what is not a card, such as the rulebook or the box."""
    return card_findings([(defect, None) for defect in defects], where)


def card_findings(
    defects: Sequence[tuple[Defect, Card | None]], where: str = "", safe_margin: float = SAFE_MARGIN
) -> list[Finding]:
    """One finding for each kind of fault in each element, however many cards have it."""
    # The typesetter meets a template's lost ; again, and does not know its place.
    placed = {defect.subject for defect, _ in defects if defect.where and LOST_SEMICOLON in defect.subject}
    wrecked = {
        card and card.id for defect, card in defects if defect.code in WRECKING and not defect.harmless
    }
    kept = (
        (defect, card)
        for defect, card in defects
        if (defect.where or defect.subject not in placed)
        and not ((card and card.id) in wrecked and defect.code.startswith(_OF_LAYOUT))
    )
    alike = grouped(kept, lambda pair: pair[0]._replace(subject=""))
    return [_finding(group, where, safe_margin) for group in alike.values()]


def layout_failed(error: BaseException) -> Defect:
    too_slow = isinstance(error, TookTooLong)
    return Defect(
        "layout-failed", "it took too long" if too_slow else f"{type(error).__name__} {error}".strip()
    )


def name_cards(cards: list[Card]) -> str:
    names = listing([f"{card.label} ({card.where})" for card in cards], most=5)
    return names if len(cards) == 1 else f"{counted(len(cards), 'card')}: {names}"


def _finding(alike: Sequence[tuple[Defect, Card | None]], where: str, safe_margin: float) -> Finding:
    code, _, element, place, harmless = alike[0][0]
    subjects = list(dict.fromkeys(defect.subject for defect, _ in alike if defect.subject))
    cards = list({card.id: card for _, card in alike if card}.values())
    severity, what, remedy = _WORDS[code]
    sentences = [
        what.format(safe_margin=safe_margin)
        + (f", in {element}" if element else "")
        + (f": {listing(subjects, most=3)}" if subjects else ""),
        f"Seen on {name_cards(cards)}" if cards else "",
        remedy,
    ]
    message = " ".join(text if text[-1] in ".?" else f"{text}." for text in sentences if text)
    place = place or (cards[0].where if cards else where)
    return Finding(
        "warning" if harmless else severity, code, message, place, cards=tuple(card.id for card in cards)
    )
