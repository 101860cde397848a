"""The cards' faces and the rulebook's pages, each drawn when it is first asked for."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from printkit.core.findings import Finding, errors_in
from printkit.core.model import Card, Face, Game, Manifest, Piece
from printkit.core.raster import encoded, face_image, opened, page_image
from printkit.core.sizes import MM_PER_INCH
from printkit.kit.prepare import Preparer
from printkit.kit.resources import Resources, open_resources
from printkit.press.options import Options
from printkit.rules.sources import rule_sources
from printkit.runtime.workers import Progress, Workers
from printkit.web.table.copies import deck_of

if TYPE_CHECKING:
    from PIL.Image import Image

_FACE_PIXELS, _PAGE_DPI = 720, 150


class Pictures:
    """Only what has been given an address can be fetched."""

    def __init__(self, game: Game, manifest: Manifest) -> None:
        self._game, self._manifest = game, manifest
        self._pieces: dict[str, Piece] = {}
        self._painters: dict[str, Callable[[], Image]] = {}
        self._typesetting = threading.Lock()
        self._rulebook: dict[str, object] = {}
        self._backs: dict[tuple[str, str], Face] = {}
        self.back: dict[str, object] = {}
        self.jpeg = lru_cache(maxsize=500)(self._jpeg)

    @contextmanager
    def drawn(self, bar: Callable[[], AbstractContextManager[Progress | None]]) -> Iterator[list[Finding]]:
        """Typeset the cards. It gives their errors: a faulty card is played with as it came out."""
        with ExitStack() as stack:
            with bar() as progress:
                resources = stack.enter_context(open_resources(progress=progress))
                preparer = Preparer(self._game, Options(only=["cards"]), resources, on_sheets=False)
                prepared = preparer.prepare(self._manifest)
            self._cache = resources.cache
            self._pieces = {piece.card.id: piece for piece in prepared.pieces or ()}
            deck = [piece for piece in self._pieces.values() if piece.card.pile == "deck"]
            if backs := Counter(piece.back for piece in deck if piece.back):
                self.back = self._face(backs.most_common(1)[0][0])
            decks: dict[tuple[str, str], Counter[Face]] = defaultdict(Counter)
            for piece in self._pieces.values():
                if piece.back:
                    decks[deck_of(piece.card)][piece.back] += piece.copies
            self._backs = {name: backs.most_common(1)[0][0] for name, backs in decks.items()}
            yield errors_in(prepared.findings)

    def front(self, card: Card) -> dict[str, object]:
        piece = self._pieces.get(card.id)
        return self._face(piece.front) if piece else {}

    def back_of_deck(self, card: Card) -> dict[str, object]:
        """The commonest in its deck, since a back of its own would give it away."""
        back = self._backs.get(deck_of(card))
        return self._face(back) if back else self.back

    def rulebook(self) -> dict[str, object]:
        """Its pages, each with its text; or failing a rulebook, the plain rules as they are written."""
        with self._typesetting:
            self._rulebook = self._rulebook or self._typeset()
        return self._rulebook

    @property
    def has_rulebook(self) -> bool:
        return bool(self._game.look.rulebook or self._game.has_plain_rules)

    def _typeset(self) -> dict[str, object]:
        game = self._game
        if not game.look.rulebook:
            return {
                "text": "\n\n".join(each.text for each in rule_sources(game)) if self.has_rulebook else ""
            }
        preparer = Preparer(game, Options(only=["rulebook"]), Resources(self._cache, Workers(jobs=1)))
        prepared = preparer.prepare(self._manifest)
        if not (pdf := prepared.rulebook):
            return {"text": "\n".join(map(str, errors_in(prepared.findings)))}
        with opened(pdf) as document:
            texts = [page.get_textpage().get_text_range() for page in document]
        pages = [
            {"src": self._address(f"{pdf.stem}-{at}", partial(page_image, pdf, at, _PAGE_DPI)), "text": text}
            for at, text in enumerate(texts)
        ]
        return {"pages": pages}

    def _face(self, face: Face) -> dict[str, object]:
        paint = partial(face_image, face, _FACE_PIXELS * MM_PER_INCH / max(face.size))
        ratio = round(face.size.width / face.size.height, 3)
        return {"src": self._address(face.look, paint), "ratio": ratio, "shape": face.shape}

    def _address(self, name: str, paint: Callable[[], "Image"]) -> str:
        self._painters[name] = paint
        return f"pictures/{name}.jpg"

    def _jpeg(self, name: str) -> bytes:
        """Raises KeyError for a name that was never given out."""
        return encoded(self._painters[name]().convert("RGB"), "JPEG", quality=90, subsampling=0)
