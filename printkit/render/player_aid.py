"""The player aid: a card with a turn in brief on its front, and the scoring and the end on its back."""

import math
from collections.abc import Sequence

from printkit.core.findings import Finding, errors_in
from printkit.core.model import Card, Piece
from printkit.core.sizes import CARD_SIZES
from printkit.render.cards.faces import render_panels
from printkit.render.context import RenderContext, own_template
from printkit.render.rulebook.generated import Generated
from printkit.rules.prose.text import Item, plain
from printkit.runtime.workers import Workers

# What a poker card holds at about 6.5 pt.
_LETTERS_A_LINE, _MOST_LINES = 46, 27
MORE = Item("The rest is in the rulebook.")


def draw_player_aid(
    generated: Generated, context: RenderContext, workers: Workers
) -> tuple[list[Piece], list[Finding]]:
    """Return one for each player."""
    game, usual = generated.game, CARD_SIZES["poker"]
    if not generated.book:
        return [], []
    front, rest = _taken(generated.book.aid)
    back, more = _taken(rest, reserve=1)
    if not rest and front[1:]:
        back = [each for each in front if not each.is_ordered] or front
        front = [each for each in front if each.is_ordered] or front
    sides = {"front": front, "back": [*(back or front), *[Item("", (MORE,))] * bool(more)]}
    size = game.look.size
    size = size if size.width >= usual.width - 1 and usual.height - 1 <= size.height <= 130 else usual
    variables = {name: {"parts": [generated.html(each) for each in own]} for name, own in sides.items()}
    faces, findings = render_panels(
        game,
        generated.manifest,
        own_template("plain/aid.html"),
        dict.fromkeys(sides, size),
        variables,
        context,
        workers,
    )
    if errors_in(findings):
        message = f"There is no player aid, since it cannot be drawn: {errors_in(findings)[0].message}"
        return [], [Finding("note", "no-player-aid", message)]
    card = Card("player-aid", "player-aid", "aids", copies := game.players[-1] if game.players else 4, {})
    return [Piece(card, faces["front"], faces["back"], copies)], []


def _lines(item: Item) -> float:
    own = math.ceil(len(plain(item.text)) / _LETTERS_A_LINE) + 0.25
    return own + sum(map(_lines, item.items))


def _taken(parts: Sequence[Item], reserve: int = 0) -> tuple[list[Item], list[Item]]:
    """Return what fills one side, and what is left. Only a side's first part is ever split."""
    room, taken = float(_MOST_LINES - reserve), list[Item]()
    for at, part in enumerate(parts):
        if (room := room - _lines(part) - 0.5) >= 0:
            taken.append(part)
        elif taken:
            return taken, [*parts[at:]]
        else:
            count = len(part.items)
            while count and _lines(part._replace(items=part.items[:count])) > _MOST_LINES - reserve:
                count -= 1
            rest = Item("", part.items[count:])
            return [part._replace(items=part.items[:count])], [rest, *parts[at + 1 :]]
    return taken, []
