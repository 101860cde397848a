"""The cards' faces and the rules as text, each made when it is first asked for."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

import nh3

from printkit.core.findings import Finding, errors_in
from printkit.core.model import GENERATED_RULEBOOK, Card, Face, Game, Manifest, Piece
from printkit.core.raster import encoded, face_image
from printkit.core.sizes import MM_PER_INCH
from printkit.kit.prepare import Preparer
from printkit.kit.resources import Resources
from printkit.press.options import Options
from printkit.render.guide.sanitiser import parse, take_out, text_of, with_class
from printkit.render.published import with_published_names
from printkit.runtime.workers import Workers
from printkit.web import Json
from printkit.web.table.copies import deck_of

_FACE_PIXELS = 720
_TEXT_TAGS = "h2 h3 h4 p ul ol li dl dt dd b strong i em br table thead tbody tr th td div"


class Pictures:
    """Until `draw` is called, cards have no faces."""

    def __init__(self, game: Game, manifest: Manifest) -> None:
        self._game, self._manifest = game, manifest
        self._pieces: dict[str, Piece] = {}
        self._faces: dict[str, Face] = {}
        self._typesetting = threading.Lock()
        self._rules: Json = {}
        self._backs: dict[tuple[str, str], Face] = {}
        self.back: Json = {}
        self.jpeg = lru_cache(maxsize=500)(self._jpeg)

    def draw(self, resources: Resources) -> tuple[Game, list[Finding]]:
        """Return the game with its cards' public names, and their errors. A faulty card is still played."""
        preparer = Preparer(self._game, Options(only=["cards"]), resources, on_sheets=False)
        prepared = preparer.prepare(self._manifest)
        self._cache, pieces = resources.cache, prepared.pieces or []
        self._pieces = {piece.card.id: piece for piece in pieces}
        deck = [piece for piece in self._pieces.values() if piece.card.pile == "deck"]
        if backs := Counter(piece.back for piece in deck if piece.back):
            self.back = self._face(backs.most_common(1)[0][0])
        decks: dict[tuple[str, str], Counter[Face]] = defaultdict(Counter)
        for piece in self._pieces.values():
            if piece.back:
                decks[deck_of(piece.card)][piece.back] += piece.copies
        self._backs = {name: backs.most_common(1)[0][0] for name, backs in decks.items()}
        return with_published_names(self._game, lambda _: pieces), errors_in(prepared.findings)

    def front(self, card: Card) -> Json:
        piece = self._pieces.get(card.id)
        return self._face(piece.front) if piece else {}

    def back_of_deck(self, card: Card) -> Json:
        """Return the back that most cards of this deck have. A card's own back would reveal it."""
        back = self._backs.get(deck_of(card))
        return self._face(back) if back else self.back

    def rules(self) -> Json:
        """Return the rulebook's text as HTML, with the id of its summary if it has one."""
        with self._typesetting:
            self._rules = self._rules or self._typeset()
        return self._rules

    @property
    def has_rulebook(self) -> bool:
        return bool(self._game.look.rulebook or self._game.has_plain_rules)

    def _typeset(self) -> Json:
        look = replace(self._game.look, rulebook=self._game.look.rulebook or GENERATED_RULEBOOK)
        preparer = Preparer(
            replace(self._game, look=look), Options(only=["guide"]), Resources(self._cache, Workers(jobs=1))
        )
        guide = preparer.prepare(self._manifest).guide
        book = parse(guide.rules.html if guide else "")
        drawn = (
            e for each in with_class(book, "diagram") for e in each if e.get("class") != "diagram-caption"
        )
        take_out(book, [*drawn, *with_class(book, "figure"), *book.iter("figure")])
        for picture in book.iter("img"):
            is_an_icon = "icon" in picture.get("class", "").split()
            picture.tail = (picture.get("alt", "") if is_an_icon else "") + (picture.tail or "")
        take_out(book, list(_bare_headings(book)))
        summary = next((h.get("id") for each in with_class(book, "summary") for h in each.iter("h2")), None)
        html = nh3.clean(
            tostring(book, "unicode", "html"), tags={*_TEXT_TAGS.split()}, attributes={"h2": {"id"}}
        )
        return {"html": html, "summary": summary}

    def _face(self, face: Face) -> Json:
        self._faces[face.look] = face
        ratio = round(face.size.width / face.size.height, 3)
        return {"src": f"pictures/{face.look}.jpg", "ratio": ratio, "shape": face.shape}

    def _jpeg(self, name: str) -> bytes:
        """Raises KeyError for a name that was never given out."""
        face = self._faces[name]
        picture = face_image(face, _FACE_PIXELS * MM_PER_INCH / max(face.size))
        return encoded(picture.convert("RGB"), "JPEG", quality=88, subsampling=0)


def _bare_headings(book: Element) -> Iterator[Element]:
    """Those that had only pictures under them."""
    blocks = [e for e in book.iter() if e.tag in ("h2", "h3", "p", "li", "td", "dt") and text_of(e)]
    return (each for each, then in pairwise(blocks) if each.tag == then.tag == "h2")
