"""What the words of a line can refer to, and how the meanings of its parts are tried together."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from printkit.rules.resolve.unit import Unit
from printkit.rules.syntax.grammar import Convention, Parse
from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.syntax.words import Stems, Word
from printkit.rules.tree.nodes import Span, Variable
from printkit.rules.tree.values import (
    Acting,
    Card,
    CardsVariable,
    CardVariable,
    Place,
    Player,
    Players,
    PlayerVariable,
    Ties,
    Value,
    Whole,
)

IN_FIGURES, ROLLED = ("in figures",), ("rolled",)
Meant = TypeVar("Meant")
Named = TypeVar("Named", bound=Variable)


class Mention(NamedTuple):
    """Something that later words can refer to.

    `sort` is "card", "cards", "player", "pile" or "value"; "count" for "that many"; "did" for "if you do",
    and "did if" where that deed was under a test;
    "rest" for the cards that are left of some; "lead" for the card that stands for a set; and "it", "seen"
    and "emptied" for piles that a sentence dealt with.
    """

    sort: str
    name: Stems
    meaning: Any
    # The sentence that made it.
    line: Line | None = None
    # "inner" if it was made under an "if" or in a loop, "maybe" under a "may", and "asked" by a test.
    doubt: str = ""


class Quantified(NamedTuple):
    """ "Each player" or "another player", which the deed or the test around it goes through, or chooses."""

    word: str
    variable: PlayerVariable
    players: Players
    at: Word


class Context(NamedTuple):
    """`actor` is who acts where no one is named."""

    actor: Player = Acting()
    you: Player = Acting()
    # What "who", "whose" and "that" mean, inside a clause that describes something.
    subject: Any = None
    # Where cards are looked for if no pile is named: by default, the actor's hand.
    within: Place | None = None
    # The part of the rules that the line is in: "rule", "turn", "table" (where nobody is "you") or "instead".
    section: str = "rule"
    # Whether that is "at the end of each turn".
    is_after_a_turn: bool = False
    in_choice: bool = False
    # The name of the rule that the line is in.
    rule: str = ""
    # What the rules say of a tie for the most. With "you", that player chooses among those who are tied,
    # and with "yours" they win it.
    ties: Ties | Literal["you", "yours"] = "unsaid"
    # Whether the actor is one player whom this sentence has named.
    is_named: bool = False
    # If so, and that is a neighbour: "after", "left", …
    way: str = ""
    # What the words in hand are part of: a test of "piles", or what a "holder" has.
    part_of: str = ""
    # After "have" or "your", in words that count cards: they may be in hand, or in play.
    is_having: bool = False
    # How long a trigger or a bonus lasts, if the sentence says.
    until: Any = ""
    # In "from your hand or the market": which of the two is being read.
    # It is None where no cards move, and both are meant.
    side: int | None = None
    # After "choose one:", where one sentence lists the options.
    is_listing: bool = False
    # Under "for each other player": that player.
    each: Player | None = None


@dataclass
class Trial:
    """One run of a pattern's meaning. It is run again until every fork has been taken both ways."""

    path: list[int] = field(default_factory=list)
    forks: list[int] = field(default_factory=list)
    rank: int = 0

    def fork(self, ways: int) -> int:
        if len(self.path) == len(self.forks):
            self.path.append(0)
        self.forks.append(ways)
        return self.path[len(self.forks) - 1]

    def next(self) -> "Trial | None":
        path = self.path[: len(self.forks)]
        while path and path[-1] + 1 == self.forks[len(path) - 1]:
            path.pop()
        return Trial([*path[:-1], path[-1] + 1]) if path else None


class Reading(NamedTuple):
    meaning: Any
    mentions: tuple[Mention, ...]
    pending: tuple[Quantified, ...]
    rank: int


def span_of(line: Line, words: tuple[Word, ...] = ()) -> Span:
    first, last = (words or line.words)[0], (words or line.words)[-1]
    length = last.column + len(last.text) - first.column if last.row == first.row else len(first.text)
    return Span(line.place, first.row, first.column, length)


class Reader(Protocol):
    def readings(self, parse: Parse, scope: "Scope") -> list[Reading]: ...


@dataclass
class Scope:
    """`words` are those of the pattern in hand. Reading a part adds to `mentions` and `pending`."""

    unit: Unit
    line: Line
    context: Context = Context()  # noqa: RUF009 (it is a tuple)
    mentions: tuple[Mention, ...] = ()
    pending: tuple[Quantified, ...] = ()
    words: tuple[Word, ...] = ()
    trial: Trial = field(default_factory=Trial)
    reader: Reader | None = None

    @property
    def actor(self) -> Player:
        return self.context.actor

    @property
    def span(self) -> Span:
        return span_of(self.line, self.words)

    def read(self, part: Parse | Word | None) -> Any:
        if not isinstance(part, Parse):
            return part
        assert self.reader
        reading = self.either(*self.reader.readings(part, self))
        self.mentions, self.pending = reading.mentions, reading.pending
        self.trial.rank += reading.rank
        return reading.meaning

    def read_with(self, part: Parse | None, *mentions: Mention, **changes: Any) -> Any:
        """Read a part in another context. What it mentions is forgotten afterwards."""
        inner = self.but(**changes)
        inner.mentions += mentions
        meaning = inner.read(part)
        self.pending = inner.pending
        return meaning

    def either(self, *meanings: Meant) -> Meant:
        """Take each in a trial of its own. If several make sense, the author is asked."""
        return meanings[self.trial.fork(len(meanings))] if len(meanings) > 1 else meanings[0]

    def meets(self, convention: Convention, times: int = 1) -> None:
        self.trial.rank += convention * times

    def but(self, **changes: Any) -> "Scope":
        context = self.context._replace(**changes) if changes else self.context
        return Scope(
            self.unit, self.line, context, self.mentions, self.pending, self.words, self.trial, self.reader
        )

    def apart(self) -> "Scope":
        """Return a scope that gathers its own `pending` players."""
        inner = self.but()
        inner.pending = ()
        return inner

    def words_of(self, part: Parse) -> tuple[Word, ...]:
        return self.line.words[part.start : part.end]

    def remember(self, sort: str, name: Stems, meaning: object, doubt: str = "") -> None:
        self.mentions += (Mention(sort, name, meaning, self.line, doubt),)

    def learn(self, inner: "Scope", doubt: str) -> None:
        """Take over what was mentioned in a part that may not happen, or may happen several times."""
        new = inner.mentions[len(self.mentions) :]
        self.mentions += tuple(each._replace(doubt=each.doubt or doubt) for each in new)
        self.pending = inner.pending

    def remember_count(self, number: Value, asked_for: object) -> None:
        """Note a number for "that many" to mean, and whether the sentence gave it in figures."""
        self.remember("count", IN_FIGURES if isinstance(asked_for, Whole) else (), number)

    def is_near(self, mention: Mention) -> bool:
        """Return whether it was made in this cell, or on this row of the rules."""
        line = mention.line
        return bool(line and (line.source.is_cell or line.words[0].row == self.line.words[0].row))

    def latest(self, *sorts: str, name: Stems | None = None) -> Mention | None:
        fitting = (each for each in reversed(self.mentions) if each.sort in sorts)
        return next((each for each in fitting if name in (None, each.name)), None)

    def find(self, sort: str, name: Stems | None = None) -> Any:
        """Return the latest thing of a sort, or None."""
        return (mention := self.latest(sort, name=name)) and mention.meaning

    def variable(self, sort: type[Named], at: Word | None = None, tag: str = "") -> Named:
        """Return a variable named after its place, so that every trial makes the same one."""
        first, last = at or self.words[0], at or self.words[-1]
        return sort(f"{self.line.source.name}:{first.row}:{first.column}-{last.column}{tag}")

    def result(self, is_one: bool) -> CardVariable | CardsVariable:
        """Return a variable for the card or cards that the statement in hand deals with."""
        if is_one:
            return self.variable(CardVariable, tag="result")
        return self.variable(CardsVariable, tag="result")

    def mistake(self, message: str, word: Word | None = None, *remedies: Remedy) -> Mistake:
        return self.line.mistake(message, word, *remedies)

    def reworded(self, *texts: str, words: tuple[Word, ...] = ()) -> list[Remedy]:
        """Return the line with each of the texts in the place of the pattern's words, or of `words`."""
        words, line = words or self.words, self.line.words
        before, after = line[: line.index(words[0])], line[line.index(words[-1]) + 1 :]
        comma, gap = "," * words[0].after_comma, ", " if after and after[0].after_comma else " "
        start = as_written(before) + comma + " " * bool(before and all(texts))
        return [
            Remedy(
                f"{start}{text}{gap}{as_written(after)}".strip().replace(" 's", "'s").replace("you's", "your")
            )
            for text in texts
        ]


def cards_in_order(s: Scope) -> list[Card]:
    """Return "the first card", "the second card" and so on. An option that picks several counts afresh."""
    named = [each for each in s.mentions if each.sort == "card" and each.name != ("this",) and not each.doubt]
    option = next((each.line for each in reversed(named) if each.line and each.line.is_bullet), None)
    picked = [each for each in named if option and each.line is option]
    if picked and (option is s.line or len({each.meaning for each in picked}) > 1):
        named = named[named.index(picked[0]) :]
    return list(dict.fromkeys(each.meaning for each in named))
