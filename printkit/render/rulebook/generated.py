"""The chapters that are written from the rules, as a rulebook's own Markdown."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from markupsafe import Markup, escape

from printkit.core.findings import InputError
from printkit.core.model import (
    GENERATED_RULEBOOK,
    Card,
    Game,
    Manifest,
    PlayedMove,
    WorkedExample,
    kind_names,
    with_bases,
)
from printkit.engine.faults import RulesMistakes
from printkit.engine.seats import span
from printkit.load.spreadsheets.header_words import name_column
from printkit.render.rulebook.texts import rulebook_sources
from printkit.render.templating.variant_changes import original_of
from printkit.rules.card_words import played_cards
from printkit.rules.prose.book import book_of, changes
from printkit.rules.prose.text import BOLD, LIVE, OWN, Book, Chapter, Item, Part, plain
from printkit.rules.sources import rule_sources
from printkit.runtime.cache import digest

CHAPTERS = ("cover", "aim", "components", "set-up", "turn", "scoring", "end", "ties", "cards", "summary")
CHANGES = "changes"
REFERENCE = re.compile(r"^[ \t]*:: *rules +([\w-]+)[ \t]*$", re.MULTILINE)
STAMP = re.compile(r"\{# ([\w-]+): reworded from version (\w+)(?:, with ([^#\n]+?))? #\}")
_VALUE = re.compile(rf"{LIVE.pattern}|(?<![\w{{])\d+\b")
# An icon's name is left as it is.
_SIGN = re.compile(r"\{[\w-]+\}|[\\`*_\[\]<>|~^{}%#&=]|^[-+:/]|(?<=^\d)[.)]")
_LONGEST_BLURB = 260
_MOST_KINDS_BY_NAME = 12
_SUMMARY_LETTERS, _SUMMARY_LINES = 54, 26


@dataclass
class Generated:
    """One edition's chapters. `said` gathers the phrases that have been printed, for a translator."""

    game: Game
    manifest: Manifest
    moves: Mapping[str, PlayedMove] = field(default_factory=dict)
    # The table after set-up, as the example "setup", if the book's set-up comes from the rules.
    deal: Mapping[str, WorkedExample] = field(default_factory=dict)
    said: dict[str, None] = field(default_factory=dict)

    @cached_property
    def book(self) -> Book | None:
        """None if the rules have mistakes, which their own check reports."""
        return self._book(self.game)

    def _book(self, ruled_as: Game, /, **settings: bool) -> Book | None:
        manifest = (
            replace(self.manifest, settings={**self.manifest.settings, **settings})
            if settings
            else self.manifest
        )
        cards = manifest.cards
        if self.game.is_translated:
            # A name that was made from some other cell may be private.
            is_named = name_column(tuple(cards[0].fields))
            names = {card.kind: card.name for card in cards if is_named and card.kind == card.id}
        else:
            names = kind_names(cards)
        try:
            return book_of(self.game, manifest, names, rule_sources(ruled_as))
        except (RulesMistakes, InputError):
            return None

    def say(self, text: str) -> str:
        """Return a sentence in the game's language. Its numbers and names are not translated."""
        if not (self.game.is_translated and text):
            return text
        values: dict[str, object] = {}

        def placeholder(found: re.Match[str]) -> str:
            values[name := f"{'n' if (found[1] or found[0])[-1].isdigit() else 'card'}{len(values) + 1}"] = (
                found[0]
            )
            return f"{{{name}}}"

        self.said[phrase := _VALUE.sub(placeholder, text.replace(OWN, "")).replace(BOLD, "**")] = None
        return self.game.language.say(phrase, **values).replace("**", BOLD)

    def markdown(self, text: str, is_live: bool = False) -> str:
        """With `is_live`, a number that comes from a setting is written as its formula."""
        parts = LIVE.split(self.say(text))
        words = [
            _SIGN.sub(lambda found: found[0] if found[0][1:] else f"\\{found[0]}", each) for each in parts
        ]
        words[2::3] = [""] * len(parts[2::3])
        if is_live:
            words[1::3] = [f"{{{{ {formula} }}}}" for formula in parts[2::3]]
        return "".join(words).replace(BOLD, "**").replace(OWN, "")

    def tells(self, move: str) -> bool:
        return bool(self.game.has_plain_rules and self.book and move in self.book.moves)

    def caption(self, move: PlayedMove) -> str:
        titles = kind_names(self.manifest.cards)
        return self.markdown(LIVE.sub(lambda e: e[0].replace(e[1], titles[e[2]], 1), move.caption))

    def stamp(self, name: str) -> str:
        """Return the comment that says which rules a reworded chapter was written from."""
        parts = book.chapters[name] if (book := self.book_before_house_rules) else ()
        told = [part for part in parts if part.sort != "block" or name == "cards"]
        texts = [LIVE.sub(r"\2", text) for part in told for text in part.item.texts()]
        settings = self.manifest.settings
        formulas = " ".join(e[2] for part in told for text in part.item.texts() for e in LIVE.finditer(text))
        used = [f"{e} = {settings[e]}" for e in settings if re.search(rf"\b{re.escape(e)}\b", formulas)]
        values = f", with {', '.join(used)}" if used else ""
        return f"{{# {name}: reworded from version {digest(texts)[:6]}{values} #}}"

    def source(self, name: str, is_live: bool = False) -> str:
        """Return a chapter as a template."""
        if not self.book:
            return ""
        if name == "cover":
            return self._cover(self.book)
        chapter = self.changes if name == CHANGES else self.book.chapters[name]
        text = "\n\n".join(filter(None, (self._part(each, is_live) for each in chapter)))
        if name == CHANGES and text:
            return f"::: note\n{text.replace('::: note', '').replace(':::', '')}\n:::"
        if name != "summary":
            return text
        # It is one page, with cards at its foot if there is room.
        lines = sum(1 + len(line) // _SUMMARY_LETTERS for line in text.splitlines() if line)
        if lines > _SUMMARY_LINES:
            return f'::: summary\n<div class="long-summary">\n\n{text}\n\n</div>\n\n:::'
        return f"::: summary\n{text}\n\n{self._fan(5, '19mm') * (lines <= _SUMMARY_LINES - 7)}\n:::"

    @property
    def _first_with_this_book(self) -> Game:
        return [each for each in with_bases(self.game) if each.look.rulebook == self.game.look.rulebook][-1]

    @cached_property
    def written_for(self) -> Game:
        """The game whose rules the written rulebook tells, if this one's house rules add to them."""
        game, base = self.game, self._first_with_this_book
        is_own = base is game or game.look.rulebook == GENERATED_RULEBOOK
        base = original_of(game) if is_own else base
        if not (base.has_plain_rules and game.has_plain_rules) or base.rule_files == game.rule_files:
            return game
        # A whole new game has its own book, and varies nothing.
        return game if is_own and rule_sources(base)[0] != rule_sources(game)[0] else base

    @cached_property
    def book_before_house_rules(self) -> Book | None:
        return self.book if self.written_for is self.game else self._book(self.written_for)

    @cached_property
    def changes(self) -> Chapter:
        switches = self._switches_untold()
        is_changed = switches or self.written_for is not self.game
        before = self._book(self.written_for, **switches) if is_changed else None
        return changes(before, self.book) if before and self.book else ()

    def _switches_untold(self) -> dict[str, bool]:
        """Return the old state of each switch that a variant has turned, and its book does not ask for."""
        base = self._first_with_this_book
        if base is self.game or self.game.look.rulebook == GENERATED_RULEBOOK:
            return {}
        old = base.editions.get(self.manifest.edition, base.manifest()).settings
        text, now = " ".join(rulebook_sources(self.game).values()), self.manifest.settings
        turned = ((name, was) for name, was in old.items() if now.get(name, was) != was and name not in text)
        return {name: was for name, was in turned if isinstance(was, bool)}

    def html(self, item: Item) -> Item:
        """Return an item for a card or a box."""
        words = str(escape(plain(self.say(item.text).replace(BOLD, "\0"))))
        text = Markup(re.sub("\0(.*?)\0", r"<b>\1</b>", words))
        return Item(text, tuple(map(self.html, item.items)), item.is_ordered)

    @property
    def _players(self) -> str:
        counts = self.game.players
        return f"{span(counts)} player{'s' * (counts[-1] > 1)}" if counts else ""

    def blurb(self) -> tuple[str, str]:
        """Return the aim and the number of players, for the box. It has room for a few whole sentences."""
        book = self.book
        sentences = [self.html(Item(each)).text for each in (book.tagline, *book.aim)] if book else []
        sentences = list(dict.fromkeys(filter(None, sentences)))
        while sum(map(len, sentences)) > _LONGEST_BLURB:
            sentences.pop()
        return Markup(" ").join(sentences), self.html(Item(self._players)).text

    def _fan(self, count: int, size: str) -> str:
        """Return a row of cards from all over the list."""
        ids = [e.id for e in played_cards(self.manifest) if e.quantity and re.fullmatch(r"[\w-]+", e.id)]
        shown = dict.fromkeys(ids[(2 * n + 1) * len(ids) // (2 * count)] for n in range(count) if ids)
        return f":: cards {', '.join(shown)} {size}" * bool(shown)

    def _cover(self, book: Book) -> str:
        lines = [
            "::: cover\n# {{ game.name }}",
            self.markdown(book.tagline),
            self._fan(3, "large"),
            " · ".join(map(self.markdown, filter(None, ("Rulebook", self._players)))),
        ]
        return "\n\n".join(filter(None, lines)) + "\n:::"

    def _part(self, part: Part, is_live: bool) -> str:
        item = part.item
        if part.sort == "block":
            return self._block(item.text)
        if part.sort == "note":
            paragraphs = ("\n".join(self._lines(each, is_live)) for each in item.items)
            return "::: note\n" + "\n\n".join(paragraphs) + "\n:::"
        if part.sort == "text":
            return "\n".join(self._lines(item, is_live))
        return f"{'##' if part.sort == 'heading' else '###'} {self.markdown(item.text)}"

    def _block(self, words: str) -> str:
        name, _, rest = words.partition(" ")
        if name == "components":
            grouping = _grouping([card for card in self.manifest.cards if card.quantity])
            return f":: components{grouping} {13 if grouping else 15}mm"
        if name == "example":
            told = self.book.moves if self.book else ()
            alike = (each for each in told if each in self.moves and self.moves[each] == self.moves.get(rest))
            return f":: example {rest} 17mm" * (next(alike, None) == rest)
        if name == "setup":
            return f":: setup 14mm\n> {self.markdown('The table after set-up, as the first player sees it.')}"
        return f":: {words}"

    def _lines(self, item: Item, is_live: bool, indent: str = "") -> Iterator[str]:
        if item.text and not indent:
            yield from (self.markdown(item.text, is_live), *[""] * bool(item.items))
        for number, each in enumerate(item.items, 1):
            marker = f"{number}. " if item.is_ordered else "- "
            yield f"{indent}{marker}{self.markdown(each.text, is_live)}"
            yield from self._lines(each, is_live, indent + " " * len(marker))


def _grouping(cards: list[Card]) -> str:
    """Many kinds are listed by what sorts them, if something does."""
    counts = {column: len({card.cell(column) for card in cards}) for column in ("suit", "type")}
    fitting = (f" by {column}" for column, count in counts.items() if 1 < count <= _MOST_KINDS_BY_NAME)
    return next(fitting, "") if len({card.kind for card in cards}) > _MOST_KINDS_BY_NAME else ""
