"""Which pieces go in which file, and which begin a new sheet."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.core.model import Card, Game, Piece
from printkit.core.shapes import Shape
from printkit.core.sizes import Size
from printkit.press.board.plan import needs_tiles
from printkit.press.options import Options, Paper

Groups = list[list[Piece]]


def with_papers(options: Options, game: Game) -> Options:
    return replace(options, paper=options.paper or game.look.papers)


def sheet_groups(game: Game, pieces: Sequence[Piece], paper: Paper, options: Options) -> dict[str, Groups]:
    """What fits the paper, by file. Each edition's additions are a group, for owners of the one before."""
    fitting = whole_pieces(pieces, paper, options)
    tokens = [is_token(game, piece.card, piece.front.size, piece.front.shape) for piece in fitting]
    sidedness = {piece.back is None for piece, token in zip(fitting, tokens, strict=True) if token}
    # A file prints all one way, so a few two-sided tokens get one of their own.
    apart = len(sidedness) > 1 and options.layout != "fronts"
    files: dict[str, dict[str, list[Piece]]] = {}
    for piece, token in zip(fitting, tokens, strict=True):
        name = "cards" if not token else "tokens-two-sided" if apart and piece.back else "tokens"
        files.setdefault(name, {edition: [] for edition in game.editions})[piece.card.edition].append(piece)
    return {name: [group for group in files[name].values() if group] for name in sorted(files)}


def whole_pieces(pieces: Sequence[Piece], paper: Paper, options: Options) -> list[Piece]:
    return [piece for piece in pieces if not needs_tiles(piece.front.size, piece.front.shape, paper, options)]


def boards(game: Game, pieces: Sequence[Piece], paper: Paper, options: Options) -> list[Piece]:
    """What is larger than the paper. A back that was meant for the cards is not worth its sheets."""
    return [
        piece if _has_own_back(game, piece) else replace(piece, back=None)
        for piece in pieces
        if needs_tiles(piece.front.size, piece.front.shape, paper, options)
    ]


def is_token(game: Game, card: Card, size: Size, shape: Shape) -> bool:
    """A token of the cards' own size and shape is printed and boxed with them."""
    return card.pile == "tokens" and (size, shape) != (game.look.size, game.look.shape)


def _has_own_back(game: Game, piece: Piece) -> bool:
    return any(
        design.back
        and piece.card.matches(design.where)
        and (design.where or piece.front.size == game.look.size)
        for design in game.look.designs
    )
