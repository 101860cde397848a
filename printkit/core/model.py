"""The frozen data that passes between the stages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from printkit.core.cells import is_private
from printkit.core.credits import NO_CREDITS, Credits
from printkit.core.findings import Finding, capital, suggest, unusable
from printkit.core.language import ENGLISH, Language, translation_columns
from printkit.core.paths import TEMPLATES
from printkit.core.shapes import Shape
from printkit.core.sizes import Size

Setting = bool | int | float | str
PILES = ("deck", "supply", "aids", "tokens")
BOX_STYLES = ("tuck", "lid")
MANIFEST_FORMAT = 1


def slug(text: str, fallback: str = "card") -> str:
    """Lower-case letters, digits and hyphens: safe as a file name anywhere."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFC", letters).lower()))
    return "-".join(words)[:60].strip("-") or fallback


def cell_under(header: str, cells: Mapping[str, str]) -> str:
    """The cell under a header in any letter case; blank if there is no such column."""
    spelling = header if header in cells else _spellings(tuple(cells)).get(header.casefold())
    return "" if spelling is None else cells[spelling]


@lru_cache(maxsize=16)
def _spellings(headers: tuple[str, ...]) -> dict[str, str]:
    return {header.casefold(): header for header in headers}


@dataclass(frozen=True)
class Card:
    """One row of a card list. `edition` is the first edition that has it."""

    id: str
    kind: str
    pile: str
    quantity: int
    fields: Mapping[str, str]
    name: str = ""
    where: str = ""
    edition: str = "core"
    # The translations, by header, that are printed in place of cells and of the name. Rules never read them.
    printed: Mapping[str, str] = field(default_factory=dict)
    printed_name: str = ""

    @property
    def title(self) -> str:
        """The name as it is printed."""
        return self.printed_name or self.name

    @property
    def label(self) -> str:
        """What messages call it."""
        return self.name or self.id

    def printed_value(self, column: str) -> str:
        translated = (text for header, text in self.printed.items() if header.casefold() == column.casefold())
        return next(translated, self.value(column))

    def printed_cells(self) -> dict[str, str]:
        """The cells as they are printed, without private ones and the columns that translate others."""
        hidden = translation_columns(tuple(self.fields))
        return {
            h: self.printed.get(h, cell)
            for h, cell in self.fields.items()
            if h not in hidden and not is_private(cell)
        }

    def cell(self, header: str) -> str:
        return cell_under(header, self.fields)

    def matches(self, where: Mapping[str, tuple[str, ...]]) -> bool:
        """Whether each named column holds one of its listed values."""
        return all(
            self.value(column).casefold() in {value.casefold() for value in values}
            for column, values in where.items()
        )

    def value(self, column: str) -> str:
        """A cell; `id`, `kind` and `pile` have a value even without a column."""
        return self.cell(column) or {"id": self.id, "kind": self.kind, "pile": self.pile}.get(
            column.lower(), ""
        )


def kind_names(cards: Iterable[Card]) -> dict[str, str]:
    """Return what each kind is called: its cards' printed name, or the kind itself if they have several."""
    titles: dict[str, set[str]] = {}
    for card in cards:
        titles.setdefault(card.kind, set()).add(card.title)
    return {
        kind: (len(each) == 1 and min(each)) or capital(kind.replace("-", " "))
        for kind, each in titles.items()
    }


def absent_values(where: Mapping[str, tuple[str, ...]], cards: Sequence[Card]) -> Iterator[str]:
    """A sentence or two on each value in `where` that none of the cards has."""
    for column, values in where.items():
        cells = dict.fromkeys(card.value(column) for card in cards)
        known = {cell.casefold() for cell in cells}
        for value in values:
            if cards and value.casefold() not in known:
                yield f"No card has '{value}' in column '{column}'. {suggest(value, filter(None, cells))}"


@dataclass(frozen=True)
class Manifest:
    """One edition of a game: its settings, and every row with its quantity (which may be 0)."""

    name: str
    edition: str
    settings: Mapping[str, Setting]
    cards: tuple[Card, ...]

    def quantities(self, pile: str | None = None) -> dict[str, int]:
        """Cards of each kind, in the card list's order."""
        totals: dict[str, int] = {}
        for card in self.cards:
            if pile in (None, card.pile):
                totals[card.kind] = totals.get(card.kind, 0) + card.quantity
        return totals

    def total(self, pile: str | None = None) -> int:
        return sum(self.quantities(pile).values())

    def to_json(self) -> dict[str, object]:
        return {
            "format": MANIFEST_FORMAT,
            "name": self.name,
            "edition": self.edition,
            "settings": dict(self.settings),
            "cards": [
                {"id": c.id, "kind": c.kind, "pile": c.pile, "quantity": c.quantity, "fields": dict(c.fields)}
                for c in self.cards
            ],
        }


@dataclass(frozen=True)
class Expectation:
    """An [[expect]] rule. An empty `where` means the whole deck."""

    place: str
    where: Mapping[str, tuple[str, ...]]
    edition: str | None = None
    count: int | None = None
    least: int | None = None
    most: int | None = None
    equal: str | None = None

    def covers(self, card: Card) -> bool:
        return card.matches(self.where) if self.where else card.pile == "deck"


@dataclass(frozen=True)
class FileName:
    """A file as a game file names it: looked for in `folders`, and named at `place`."""

    name: str
    folders: tuple[Path, ...]
    place: str = ""


# Every chapter of it is written from the rules.
GENERATED_RULEBOOK = FileName("plain/rulebook.md", (TEMPLATES,))


@dataclass(frozen=True)
class Design:
    """How the cards that match `where` look. What is None is left to earlier designs; no name is no back."""

    where: Mapping[str, tuple[str, ...]]
    size: Size | None = None
    front: FileName | None = None
    back: FileName | None = None
    # The bleed that a finished picture has, in mm.
    picture_bleed: float | None = None
    shape: Shape | None = None


@dataclass(frozen=True)
class Font:
    family: str
    file: FileName
    weight: int = 400
    italic: bool = False


@dataclass(frozen=True)
class Look:
    """All that shapes the printed pieces, apart from the cells."""

    size: Size
    designs: tuple[Design, ...] = ()
    styles: tuple[FileName, ...] = ()
    fonts: tuple[Font, ...] = ()
    icons: Mapping[str, FileName] = field(default_factory=dict)
    rulebook: FileName | None = None
    # Whether some game file names it, or says that there is none.
    is_rulebook_named: bool = False
    rulebook_styles: tuple[FileName, ...] = ()
    box: FileName | None = None
    guide_styles: tuple[FileName, ...] = ()
    description: FileName | None = None
    practice: FileName | None = None
    shape: Shape = "rectangle"
    papers: tuple[str, ...] = ()
    # None leaves it to what the kit holds.
    box_style: str | None = None
    # Whom to ask about the edition.
    contact: str = ""


@dataclass(frozen=True)
class Game:
    """A loaded game, with all that it inherits resolved."""

    name: str
    slug: str
    file: Path
    # What GAME or a record's "game" says to load this again: a built-in name or an absolute path.
    reference: str
    editions: Mapping[str, Manifest]
    look: Look
    # The game's own folder, then those of the games that it extends.
    folders: tuple[Path, ...]
    players: range | None = None
    # One Python file, or plain rules: the base's first, then each variant's house rules.
    rule_files: tuple[Path, ...] = ()
    examples: Path | None = None
    trusted: bool = False
    expectations: tuple[Expectation, ...] = ()
    base: "Game | None" = None
    quantity_column: str | None = None
    # What a variant inherits besides: each setting's least and most, each supply's factors, and the
    # (edition, kind) pairs that [quantities] has fixed, which [supplies] therefore leaves alone.
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    supplies: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    pinned: frozenset[tuple[str, str]] = frozenset()
    # Where things were last set, as file:line: "players", "settings.hand_limit", "quantities.reef".
    places: Mapping[str, str] = field(default_factory=dict)
    # Findings that the designer means: a code, or a code and what it is about.
    accepted: tuple[str, ...] = ()
    # What loading found. A game with errors here may be checked further, but not built.
    findings: tuple[Finding, ...] = ()
    # Those of them that lie in the files themselves, and so hold for a variant too.
    file_findings: tuple[Finding, ...] = ()
    credits: Credits = NO_CREDITS
    # The language of the game's own text, the one that it is printed in, and its code if it was asked for.
    base_language: str = "en"
    language: Language = ENGLISH
    asked_language: str = ""

    @property
    def title(self) -> str:
        """The name as it is printed."""
        return self.language.say(self.name)

    @cached_property
    def is_translated(self) -> bool:
        return self.language.codes[-1] != Language(self.base_language).codes[-1]

    def kit_name(self, edition: str = "") -> str:
        return "-".join(filter(None, (self.slug, edition, self.asked_language)))

    def accepts(self, code: str, subject: str = "") -> bool:
        return f"{code} {subject}".strip().casefold() in self.accepted

    @property
    def rules(self) -> Path | None:
        return self.rule_files[-1] if self.rule_files else None

    @property
    def has_plain_rules(self) -> bool:
        return bool(self.rules and is_plain_rules(self.rules))

    def manifest(self, edition: str | None = None) -> Manifest:
        """An edition by name; the first by default."""
        if edition is None:
            return next(iter(self.editions.values()))
        if edition not in self.editions:
            hint = suggest(edition, self.editions)
            raise unusable("unknown-edition", f"{self.name} has no edition '{edition}'. {hint}")
        return self.editions[edition]


def is_plain_rules(path: Path) -> bool:
    """Plain rules are data, and need no --trust. Any other rules file is Python."""
    return path.suffix.casefold() == ".txt"


def with_bases(game: Game | None) -> Iterator[Game]:
    """The game, then each that it extends, from the nearest."""
    while game:
        yield game
        game = game.base


@dataclass(frozen=True)
class Position:
    """The table at one moment: card kinds by pile, top or first card first, and the scores."""

    piles: Mapping[str, tuple[str, ...]]
    scores: tuple[int, ...]
    # The piles that no player may see.
    face_down: frozenset[str] = frozenset()
    # Those that one seat sees, with that seat; those whose top card alone shows; and lists of words.
    private: Mapping[str, int] = field(default_factory=dict)
    top_only: frozenset[str] = frozenset()
    tallies: frozenset[str] = frozenset()
    # What a pile is called, where that is more than its name.
    titles: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class WorkedExample:
    """A rulebook example as the engine played it. positions[i] is the table before moves[i]."""

    name: str
    moves: tuple[str, ...]
    seats: tuple[int, ...]
    positions: tuple[Position, ...]
    winners: tuple[int, ...] = ()

    @property
    def before(self) -> Position:
        return self.positions[0]

    @property
    def after(self) -> Position:
        return self.positions[-1]


@dataclass(frozen=True)
class ShownPile:
    """Some cards of a pile, by kind, each with whether it is ringed."""

    label: str
    cards: tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class PlayedMove:
    """A move of a game that bots played: what happened, and the piles before and after it."""

    caption: str
    before: tuple[ShownPile, ...] = ()
    after: tuple[ShownPile, ...] = ()


@dataclass(frozen=True)
class Face:
    """One rendered side: a page (from 0) of a PDF, which is `size` with sizes.BLEED on every side.

    `look` is equal for two faces that print alike, from one build to the next and on any machine.
    """

    look: str
    size: Size
    pdf: Path
    page: int
    shape: Shape = "rectangle"

    def __hash__(self) -> int:
        return hash(self.look)


@dataclass(frozen=True)
class Piece:
    """Copies of a card, ready to print. A card whose copies are numbered is several pieces."""

    card: Card
    front: Face
    back: Face | None
    copies: int
    # The headers of the cells that its templates asked for, and the text that is drawn on its faces.
    columns_read: tuple[str, ...] = ()
    text: str = ""
