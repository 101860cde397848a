"""Which pieces go in which file, and which begin a new sheet."""

from collections.abc import Sequence

from printkit.core.model import Card, Game, Piece
from printkit.core.sizes import Size

Groups = list[list[Piece]]


def sheet_groups(game: Game, pieces: Sequence[Piece]) -> dict[str, Groups]:
    """Under `cards` and `tokens`. Each edition's additions are a group, for owners of the one before."""
    files: dict[str, dict[str, list[Piece]]] = {}
    for piece in pieces:
        by_edition = files.setdefault(
            "tokens" if is_token(game, piece.card, piece.front.size) else "cards",
            {n: [] for n in game.editions},
        )
        by_edition[piece.card.edition].append(piece)
    return {name: [group for group in files[name].values() if group] for name in sorted(files)}


def is_token(game: Game, card: Card, size: Size) -> bool:
    """A token of the cards' own size is printed and boxed with them."""
    return card.pile == "tokens" and size != game.look.size
