"""All that is known while one game's rules are read."""

from collections.abc import Callable
from dataclasses import dataclass, field

from printkit.rules.card_words import CardWords, Row
from printkit.rules.syntax.lines import Line, Mistake
from printkit.rules.syntax.vocabulary import Vocabulary
from printkit.rules.syntax.words import Stems
from printkit.rules.tree.game import Definition, Kept, PileSpec
from printkit.rules.tree.values import Value

MOST_MISTAKES = 12


class TooManyMistakes(Exception):
    """Enough has been found for one attempt."""


@dataclass(eq=False)
class Defined:
    """A word that the rules define. Its lines, one for each case, are read when it is first needed."""

    lines: list[Line]
    sort: str
    name: str
    read: "Callable[[Defined], Definition | None]"
    definition: Definition | None = None
    is_read: bool = False
    is_in_progress: bool = False


@dataclass(eq=False)
class Heading:
    """A heading's lines: more than one if house rules add to it.

    A named rule's `signature` has its fixed words, and "card", "pile", … for what it is given. `given` has
    the words by which its lines may refer to each of those.
    """

    title: str
    signature: tuple[Stems | str, ...] = ()
    given: tuple[Stems, ...] = ()
    lines: list[Line] = field(default_factory=list)


@dataclass
class Unit:
    cards: CardWords
    vocabulary: Vocabulary
    piles: dict[str, PileSpec] = field(default_factory=dict)
    kept: dict[str, Kept] = field(default_factory=dict)
    defined: dict[tuple[str, str], Defined] = field(default_factory=dict)
    rules: dict[object, Heading] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)
    # By word of the card list that some reading has used: its kinds, and rows of a kind that it parts.
    kinds: dict[str, tuple[str, ...]] = field(default_factory=dict)
    partly: dict[str, tuple[Row, Row]] = field(default_factory=dict)
    # By pile: the number of cards that set-up deals to it.
    sizes: dict[str, Value] = field(default_factory=dict)
    has_turns: bool = False
    has_dice: bool = False
    # Whether some line may give a player more turns than another, or fewer.
    has_odd_turns: bool = False
    has_teams: bool = False
    # Whether cards are tapped, and whether the rules say for themselves when they are untapped.
    has_taps: bool = False
    has_untapping: bool = False
    # The columns and numbers that some sentence gives a bonus to, as their stems.
    changed: set[Stems] = field(default_factory=set)

    def note(self, mistake: Mistake) -> None:
        """Keep a mistake for the report, and go on to find more."""
        if all((each.source, each.word.row) != (mistake.source, mistake.word.row) for each in self.mistakes):
            self.mistakes.append(mistake)
        if len(self.mistakes) >= MOST_MISTAKES:
            raise TooManyMistakes


def refuse_children(line: Line) -> None:
    if line.children:
        start = ", and start it with 'if you do,'" * (line.stems[:2] == ("you", "may"))
        raise line.children[0].mistake(f"The line above opens no block. Line this one up with it{start}.")
