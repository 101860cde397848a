"""What the page asks for at each keystroke: one card's picture, and what the rules mean.

Each runs in a process of its own, which stays warm, so that neither waits for the whole deck.
"""

import base64
import re
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from printkit.core.findings import PrintkitError, unusable
from printkit.core.model import Design, FileName, Game
from printkit.core.raster import encoded, face_image
from printkit.core.sizes import MM_PER_INCH
from printkit.kit.looks.fitting import SIDES, fit_look, known_look
from printkit.kit.prepare import Preparer
from printkit.kit.resources import open_resources
from printkit.load import load_game
from printkit.press.options import Options
from printkit.render.cards.faces import render_deck
from printkit.runtime.processes import serve_parent, starting_processes, worker_died
from printkit.runtime.workers import kill_pool

Json = dict[str, Any]
# Sentences that need a counter, a column or a pile of the game's own, and so are no remedy for any mistake.
_OF_OWN_WORDS = (
    "gain 2 coins",
    "pay 1 coin",
    "play a card to your tableau, paying its cost in coins",
    "do its effect",
    "the player with the most coins scores 3 points",
)


class Helper:
    """One process, started at the first need and again if it dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()

    def begin(self, function: Callable[..., Json], *arguments: object, **named: object) -> Future[Json]:
        with self._starting, starting_processes("spawn"):
            self._pool = self._pool or ProcessPoolExecutor(1, get_context("spawn"), serve_parent)
            try:
                return self._pool.submit(function, *arguments, **named)
            except BrokenExecutor:
                self._pool = ProcessPoolExecutor(1, get_context("spawn"), serve_parent)
                return self._pool.submit(function, *arguments, **named)

    def ask(self, function: Callable[..., Json], *arguments: object, **named: object) -> Json:
        return answer_of(self.begin(function, *arguments, **named))

    def close(self) -> None:
        if self._pool:
            kill_pool(self._pool)


def answer_of(work: Future[Json]) -> Json:
    try:
        return work.result()
    except BrokenExecutor:
        raise worker_died() from None


def draw(
    file: Path,
    card: str = "",
    side: str = "front",
    pixels: int = 900,
    look: str = "",
    places: Json | None = None,
) -> Json:
    """Return a card's true picture and findings: as it is, or as it would be in a `look`."""
    game, left_over = load_game(file), list[str]()
    with TemporaryDirectory(prefix="printkit-") as scratch:
        if look:
            fitted = fit_look(known_look(look), game, places)
            game, left_over = _restyled(game, fitted.sides, Path(scratch).resolve()), fitted.left_over
        return _drawn(game, card, side, min(max(pixels, 100), 2_000)) | {"leftOver": left_over}


def _restyled(game: Game, sides: dict[str, str], folder: Path) -> Game:
    for side, name in SIDES.items():
        (folder / name).write_text(sides[side], "utf-8")
    front, back = (FileName(name, (folder, *game.folders)) for name in SIDES.values())
    return replace(game, look=replace(game.look, designs=(Design({}, front=front, back=back),)))


def _drawn(game: Game, wanted: str, side: str, pixels: int) -> Json:
    editions = list(game.editions.values())
    found = ((each, card) for each in editions for card in each.cards if wanted in (card.id, card.where))
    manifest, card = next(found, (editions[0], next(iter(editions[0].cards), None)))
    if not card:
        raise unusable("no-cards", "There are no cards yet.")
    cards = tuple(
        replace(each, quantity=1) if each is card and not card.quantity else each for each in manifest.cards
    )
    with open_resources(1) as resources:
        context = Preparer(game, Options(only=["cards"]), resources).context
        deck = render_deck(game, replace(manifest, cards=cards), context, resources.workers, card.id)
        face = deck.pieces[0].back if side == "back" else deck.pieces[0].front
        image = face and face_image(face, pixels * MM_PER_INCH / max(face.size))
    kind = "PNG" if image and image.mode == "RGBA" else "JPEG"
    data = image and base64.b64encode(encoded(image, kind, quality=90, subsampling=0)).decode()
    return {
        "image": data and f"data:image/{kind.lower()};base64,{data}",
        "size": list((face or deck.pieces[0].front).size),
        "findings": [each.to_json() for each in deck.findings],
    }


def read_rules(file: Path) -> Json:
    """Return what each line of the game's own rules file means, and each mistake with its ways out."""
    from printkit.rules.card_words import card_words
    from printkit.rules.explain import explanation_of
    from printkit.rules.remedies import ANY_SENTENCE, ONLY_ONE, Adviser, mended
    from printkit.rules.resolve.game import GameReader
    from printkit.rules.sources import rule_sources

    game = load_game(file)
    sources, words = rule_sources(game), card_words(game)
    reader, mistakes, meanings = GameReader(sources, words), [], {}
    if reader.read():
        lines = (
            each for each in explanation_of(game).rules if each.where.rpartition(":")[0] == sources[-1].name
        )
        meanings = {each.where.rpartition(":")[2]: each.meaning for each in lines if not each.runs_on}
    adviser = Adviser(sources, words, reader)
    for mistake in (each for each in reader.unit.mistakes if each.source.name == sources[-1].name):
        lead, remedies = adviser.ways_forward(mistake)
        ways = [
            {
                "words": "\n".join(filter(None, (each.sentence, each.addition))),
                "isAdded": not each.sentence,
                "text": mended(mistake, each),
            }
            for each in remedies * (lead != ANY_SENTENCE)
        ]
        is_example = remedies and lead == ANY_SENTENCE
        example = f" A sentence that can stand here: “{remedies[0].sentence}”." if is_example else ""
        example += f" {lead}." * (lead == ONLY_ONE)
        word = mistake.word
        place = {"line": word.row, "column": word.column, "length": len(word.text)}
        mistakes.append({**place, "message": mistake.message + example, "ways": ways})
    return {"text": sources[-1].text, "meanings": meanings, "mistakes": mistakes}


def grammar_words() -> set[str]:
    import printkit.rules.resolve.game  # noqa: F401 (it declares the grammar)
    from printkit.rules.syntax.grammar import PATTERNS

    patterns = re.sub(r"<\w+>", "", " ".join(each.text for each in PATTERNS))
    return set(re.findall(r"\b[a-z]{3,}\b", patterns))


def words_to_offer(file: Path) -> Json:
    """Return sentences and words of the grammar, and the game's own words."""
    from printkit.rules.suggestions import EXAMPLES

    game = load_game(file)
    wholes = (each for part, each in EXAMPLES.items() if part not in ("case", "defined"))
    cards = game.manifest().cards
    own = (*game.manifest().settings, *(card.name for card in cards), *(card.cell("type") for card in cards))
    return {
        "sentences": sorted(
            {" ".join(e.split()) for own in wholes for e in own.split("|") if e.strip()} | {*_OF_OWN_WORDS}
        ),
        "grammar": sorted(grammar_words()),
        "game": sorted({*filter(None, own), *(header for card in cards[:1] for header in card.fields)}),
    }


def sample_game(file: Path, seed: int) -> Json:
    from printkit import api

    try:
        played = api.demo(file, seed=seed)
    except PrintkitError as error:
        return {"story": [], "findings": [each.to_json() for each in error.findings]}
    return {"story": list(played.story), "findings": [each.to_json() for each in played.findings]}
