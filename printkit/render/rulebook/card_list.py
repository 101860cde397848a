"""A table of the cards: each kind's face, name, count, and the cells that are asked for."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from printkit.core.findings import capital, suggest
from printkit.core.grouping import grouped
from printkit.core.model import Manifest, kind_names
from printkit.render.rulebook.rows import Items
from printkit.render.templating.markdown import as_text
from printkit.rules.card_words import EFFECT, played_cards

# A longer list has no room for faces.
_MOST_PICTURED = 40


def list_cards(
    manifest: Manifest,
    say: Callable[[str], str],
    items: Items,
    columns: Sequence[str],
    rich: Callable[[str], Markup],
) -> Markup:
    """The effect stands under the card's name."""
    kinds = grouped((card for card in played_cards(manifest) if card.quantity), lambda card: card.kind)
    headers = {header.casefold(): header for card in manifest.cards for header in card.fields}
    if unknown := [each for each in columns if each.casefold() not in headers]:
        raise ValueError(
            f"the card list has no column '{unknown[0]}'. {suggest(unknown[0], headers.values())}"
        )
    names = kind_names(manifest.cards)
    own = [headers[each.casefold()] for each in columns if each.casefold() != EFFECT]
    rows = []
    for kind, cards in kinds.items():
        face = items.face(cards[0]).src if len(kinds) <= _MOST_PICTURED else ""
        picture = Markup('<td class="shown"><img src="{}" alt=""></td>').format(face) if face else ""
        effect = rich(cards[0].printed_value(EFFECT)) if len(own) < len(columns) else ""
        name = Markup("<td><b>{}</b> ×&nbsp;{}<br>{}</td>").format(
            as_text(names[kind]), sum(card.quantity for card in cards), effect
        )
        cells = (Markup("<td>{}</td>").format(as_text(cards[0].printed_value(each))) for each in own)
        rows.append(Markup("<tr>{}{}{}</tr>").format(picture, name, Markup().join(cells)))
    heads = [""] * (len(kinds) <= _MOST_PICTURED) + [say("Card"), *(capital(say(each)) for each in own)]
    head = Markup().join(Markup("<th>{}</th>").format(as_text(each)) for each in heads)
    return Markup('<table class="card-list"><thead><tr>{}</tr></thead>{}</table>').format(
        head, Markup().join(rows)
    )
