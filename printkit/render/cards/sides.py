"""Choose each card's templates, and fill them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from markupsafe import Markup, escape

from printkit.core.findings import InputError, unusable
from printkit.core.limits import MOST_FACES
from printkit.core.model import Card, FileName, Game, Look, Manifest
from printkit.core.shapes import Shape
from printkit.core.sizes import Size
from printkit.render.context import RenderContext, own_template
from printkit.render.plain_card import back_column, headings, lines_needed
from printkit.render.problems import Defect
from printkit.render.templating.card_view import CardView, columns_read, find_cell
from printkit.render.templating.templates import TemplateFailed, Templates

_PLACEHOLDER = Markup('<div class="fit" style="padding: 5mm; overflow-wrap: anywhere">{}</div>')
_MARKS = re.compile(
    r"(?<![\\*])\*\*(?:[^\W\d]\w*|[-+]?\d[^*\n]*\*\*)|(?<![\\{])\{([\w-]+)\}?|(?<![\w{-])([\w-]+)\}"
)
_HTML = re.compile(
    r"&(?:#\d+|#x[\da-f]+|nbsp|amp|[lg]t|quot|[mn]dash);|<br ?/?>|</[a-z][a-z\d]*>|<img ", re.I
)


class Side(NamedTuple):
    size: Size
    html: str
    shape: Shape = "rectangle"


class Filled(NamedTuple):
    """Copies of a card that have the same HTML."""

    card: Card
    front: Side
    back: Side | None
    copies: int
    problems: tuple[Defect, ...]
    columns_read: tuple[str, ...]


class CardDesign(NamedTuple):
    size: Size
    front: FileName
    back: FileName | None
    picture_bleed: float | None
    shape: Shape


def design_for(card: Card, look: Look) -> CardDesign:
    size, shape, front, back, bleed = look.size, look.shape, None, None, None
    for design in look.designs:
        if card.matches(design.where):
            size, front, back = design.size or size, design.front or front, design.back or back
            shape = design.shape or shape
            bleed = bleed if design.picture_bleed is None else design.picture_bleed
    if front is None or not front.name:
        front, back = own_template("plain/card.html"), back or own_template("plain/back.html")
    return CardDesign(size, front, back, bleed, shape)


def fill_cards(
    game: Game, manifest: Manifest, context: RenderContext, only: str = "", go_on: Callable[[], object] = int
) -> list[Filled]:
    """With `only`, just the card of that id, numbered as it is among the rest. `go_on` may raise, to stop."""
    cards = [card for card in manifest.cards if card.quantity]
    _refuse_too_many_rows(game, cards)
    totals = {pile: manifest.total(pile) for pile in {card.pile for card in cards}}
    has_decks = len({card.cell("deck").casefold() for card in cards} - {""}) > 1
    plain = [card for card in cards if design_for(card, game.look).front == own_template("plain/card.html")]
    heading, on_back = headings(plain), back_column(plain)
    lines = max((lines_needed(card, (game.quantity_column, on_back)) for card in plain), default=0)
    plain_ids, dealt = {card.id for card in plain}, Counter[str]()
    filled, fronts, backs = [], set(), set()
    with Templates(game, manifest, context) as templates:
        for row, card in enumerate(cards, 1):
            go_on()
            variables: dict[str, object] = {"total": totals[card.pile], "row": row, "rows": len(cards)}
            variables["deck"] = find_cell(CardView(card), "deck") if has_decks else ""
            variables["_lines"] = lines * (card.id in plain_ids)
            if card.id in heading:
                variables["_heading"] = heading[card.id]
            if on_back and design_for(card, game.look).back == own_template("plain/back.html"):
                variables["_on_back"] = on_back
            is_wanted = only in ("", card.id)
            for copies in (
                _fill_copies(templates, card, game, variables, dealt[card.pile]) if is_wanted else ()
            ):
                filled.append(copies)
                fronts.add(copies.front)
                backs.add(copies.back)
                # One back that all cards share is not counted.
                if len(fronts) + len(backs) - 1 > MOST_FACES:
                    raise _too_many_faces(card)
            dealt[card.pile] += card.quantity
    return filled


def _refuse_too_many_rows(game: Game, cards: list[Card]) -> None:
    """The plain card shows every cell, so its faces can be counted without filling any."""
    if len(cards) > MOST_FACES and not any(design.front for design in game.look.designs):
        shown = {tuple(v for k, v in card.fields.items() if k != game.quantity_column) for card in cards}
        if len(shown) > MOST_FACES:
            raise _too_many_faces(cards[MOST_FACES])


def _too_many_faces(card: Card) -> InputError:
    message = f"This makes more than the limit of {MOST_FACES:,} distinct faces. Split the list."
    return unusable("too-many-faces", message, card.where)


def fill_side(
    templates: Templates,
    file: FileName,
    size: Size,
    variables: Mapping[str, object],
    name: str,
    shape: Shape = "rectangle",
) -> Side:
    """A failure goes to templates.problems, and leaves a side that shows only `name`, for a draft."""
    outline = {"width": size.width, "height": size.height, "shape": shape}
    try:
        return Side(size, templates.fill(file, {**variables, **outline}), shape)
    except TemplateFailed as failure:
        templates.problems.append(failure.problem)
        return Side(size, str(_PLACEHOLDER.format(name)), shape)


def _fill_copies(
    templates: Templates, card: Card, game: Game, variables: Mapping[str, object], before: int
) -> Iterator[Filled]:
    view = CardView(card)
    design = design_for(card, game.look)
    size, shape = design.size, design.shape
    for copy in range(1, card.quantity + 1):
        templates.problems.clear()
        templates.sandbox.names_used.clear()
        numbered = {
            **variables,
            "card": view,
            "copy": copy,
            "number": before + copy,
            "picture_bleed": design.picture_bleed,
        }
        front = fill_side(templates, design.front, size, numbered | {"side": "front"}, card.name, shape)
        back = design.back and fill_side(templates, design.back, size, numbered | {"side": "back"}, "", shape)
        alike = templates.sandbox.names_used.isdisjoint({"copy", "number"})
        copies = card.quantity if alike else 1
        html = front.html + (back.html if back else "")
        templates.problems += _html_as_text(card, html)
        # The plain card prints every cell as typed, on purpose.
        if design.front != own_template("plain/card.html"):
            templates.problems += _marks_as_text(card, html, templates)
        read = tuple(sorted(columns_read(view)))
        yield Filled(
            card, front, back if back and back.html else None, copies, tuple(templates.problems), read
        )
        if alike:
            return


def _html_as_text(card: Card, html: str) -> list[Defect]:
    """Tags and entities in the card's cells that the template prints as typed."""
    found = (code for cell in card.printed_cells().values() for code in _HTML.findall(cell))
    return [Defect("html-as-text", code) for code in dict.fromkeys(found) if str(escape(code)) in html]


def _marks_as_text(card: Card, html: str, templates: Templates) -> Iterator[Defect]:
    """Yield bold marks and icons that print as typed, for lack of a closing mark or of the filter `rich`."""
    for cell in card.printed_cells().values():
        for mark in _MARKS.finditer(cell) if "*" in cell or "{" in cell or "}" in cell else ():
            name = mark[1] or mark[2]
            if mark[0] in html and (not name or templates.icons.has(name)):
                yield Defect("marks-as-text", mark[0])
