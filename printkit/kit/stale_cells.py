"""A column like "Text (de)" does not say what it was translated from, so each kit and export remembers it.

They hold digests alone, since an export's folder goes to other people.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from printkit.core.findings import Finding
from printkit.core.language import translation_columns
from printkit.core.model import Card, Game, Manifest
from printkit.kit.publish import EXPORT_RECORD, KIT_RECORD, read_record

_KEY = "translated_from"


class _Pair(NamedTuple):
    card: Card
    header: str
    original: str
    code: str
    # The digests of the translation and of the cell that it stands beside.
    translation: str
    source: str


def outdated_cells(game: Game, manifests: Iterable[Manifest], out: Path) -> Iterator[Finding]:
    """Yield the cells that have changed while their translations in the list have not."""
    told = {finding.cards for finding in game.findings if finding.code == "stale-translation"}
    pairs = [pair for pair in _pairs(game, manifests) if pair.code in game.language.codes]
    known = _remembered(game, out) if pairs else {}
    for pair in pairs:
        card = pair.card
        is_printed = card.quantity and card.printed.get(pair.original) == card.fields[pair.header]
        if is_printed and (card.id,) not in told and _is_stale(game, pair, known):
            message = (
                f"'{pair.original}' of '{card.label}' has changed since an earlier kit or export, but "
                f"'{pair.header}' has not. Correct the translation. If it still fits, build once with "
                f'accept = ["stale-translation {card.id}"] in a game file.'
            )
            yield Finding("warning", "stale-translation", message, card.where, cards=(card.id,))


def translation_record(game: Game, out: Path) -> dict[str, dict[str, list[str]]]:
    """Return what to add to a record. A stale translation keeps its old sources, and so its warning."""
    pairs = list(_pairs(game, game.editions.values()))
    known = _remembered(game, out) if pairs else {}
    sources: dict[str, set[str]] = {}
    for pair in pairs:
        own = known[pair.translation] if _is_stale(game, pair, known) else [pair.source]
        sources.setdefault(pair.translation, set()).update(own)
    return {_KEY: {key: sorted(sources[key]) for key in sorted(sources)}} if sources else {}


def _is_stale(game: Game, pair: _Pair, known: dict[str, list[str]]) -> bool:
    is_meant = game.accepts("stale-translation") or game.accepts("stale-translation", pair.card.id)
    return not is_meant and pair.source not in known.get(pair.translation, [pair.source])


def _pairs(game: Game, manifests: Iterable[Manifest]) -> Iterator[_Pair]:
    for card in {card.id: card for manifest in manifests for card in manifest.cards}.values():
        for header, (original, code) in translation_columns(tuple(card.fields)).items():
            if translation := card.fields[header]:
                # Not by id, which changes with the card's name.
                key = _digest(f"{game.slug} {header} {translation}")
                source = _digest(" ".join(card.fields[original].casefold().split()).rstrip("."))
                yield _Pair(card, header, original, code, key, source)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _remembered(game: Game, out: Path) -> dict[str, list[str]]:
    """The latest of the game's kits and exports, in any language, has the last word."""
    known: dict[str, list[str]] = {}
    with suppress(OSError):
        paths = [path for name in (KIT_RECORD, EXPORT_RECORD) for path in out.glob(f"{game.slug}-*/{name}")]
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns):
            if isinstance(record := read_record(path).get(_KEY), dict):
                known |= {key: list(map(str, each)) for key, each in record.items() if isinstance(each, list)}
    return known
