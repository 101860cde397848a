"""A game's practice hand: sanitised HTML, and scripts that are printkit's own or trusted."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from printkit.core.encoding import read_text
from printkit.core.findings import Finding
from printkit.core.model import FileName, Piece
from printkit.core.paths import is_built_in
from printkit.render.files import Files, Unreadable
from printkit.render.guide.pictures import GuidePictures
from printkit.render.guide.sanitiser import Sanitiser, parse, take_out
from printkit.render.problems import Defect
from printkit.render.templating.card_view import CardView, card_of
from printkit.render.templating.templates import TemplateFailed, Templates


class Practice(NamedTuple):
    html: Markup = Markup()
    scripts: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()


def fill_practice(
    file: FileName, pieces: Sequence[Piece], templates: Templates, pictures: GuidePictures
) -> str:
    """`pieces` has one for each row. A failure goes to templates.problems."""
    by_id = {piece.card.id: piece for piece in pieces}

    def picture(card: CardView, side: str = "front") -> str:
        if not isinstance(card, CardView) or card_of(card).id not in by_id or side not in ("front", "back"):
            raise ValueError("picture() takes one of `cards`, and then 'front' or 'back'")
        piece = by_id[card_of(card).id]
        face = piece.front if side == "front" else piece.back
        return pictures.src_of(face) if face else ""

    try:
        return templates.fill(file, {"picture": picture})
    except TemplateFailed as failure:
        templates.problems.append(failure.problem)
        return ""


def adapt_practice(html: str, file: FileName, trusted: bool, files: Files, sanitiser: Sanitiser) -> Practice:
    root = parse(html)
    elements = list(root.iter("script"))
    try:
        scripts = [_script(element, files) for element in elements]
    except Unreadable as error:
        sanitiser.problems.append(Defect(error.code, error.subject))
        return Practice()
    if not trusted and not all(ours for _, ours in scripts):
        message = (
            f"The practice hand in {file.name} has a script of its own, so the guide leaves it out. "
            "If you trust its author, run this again with --trust."
        )
        return Practice(findings=(Finding("warning", "untrusted-script", message, file.place),))
    take_out(root, elements)
    return Practice(sanitiser.contents(root), tuple(_inline(code) for code, _ in scripts))


def _script(element: Element, files: Files) -> tuple[str, bool]:
    """Its code, and whether that is printkit's own."""
    if src := element.get("src"):
        path = files.find(src)
        return read_text(path), is_built_in(path)
    return element.text or "", False


def _inline(code: str) -> str:
    """The code as a browser will read it back, which is what the page's policy must name."""
    return re.sub(r"(?i)<(?=/script|!--)", r"\\x3C", re.sub(r"\r\n?", "\n", code))
