"""All that the rest of printkit does with a game in progress, whichever way its rules were written."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from printkit.core.findings import Finding
from printkit.core.language import ENGLISH, Language
from printkit.engine import audit, copying
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Box, Shuffler

AnyRules = TypeVar("AnyRules", bound=Rules)


class TableLayout(NamedTuple):
    """What the rules declare of the table."""

    # By pile. Owner 0 is the table.
    owner: Mapping[str, int]
    slot_numbers: Mapping[str, int]
    # The piles whose cards lie side by side.
    rows: Collection[str]
    is_scored: bool
    # By name: "counter", "note", "role", "flag" or "list".
    kept: Mapping[str, str]
    # By slot: the word by which a move names it.
    slot_words: Mapping[str, str | int]
    # By name: the width of each grid; the slots that are piles of their own; what belongs to a team.
    widths: Mapping[str, int]
    several: Collection[str]
    by_team: Collection[str]
    # By a pile's name: what the rules declare it as, like "storm pile".
    titles: Mapping[str, str]
    # By seat: the seats of its team, as the rules declare them.
    team_of: Sequence[Sequence[int]]
    # Whether a score is worked out from the table, and not only added up.
    has_a_formula: bool


class Showing(NamedTuple):
    """What lies on a card. `bonuses` are by column."""

    marks: tuple[str, ...] = ()
    counters: Mapping[str, int] = MappingProxyType({})
    bonuses: Mapping[str, int] = MappingProxyType({})
    played_by: int = 0


class Label(NamedTuple):
    """A move's words, like "trade {1} for {2}", and what stands for each number."""

    phrase: str
    things: Sequence[str] = ()

    def filled(self, language: Language = ENGLISH) -> str:
        return language.say(self.phrase, **{str(n): language.say(e) for n, e in enumerate(self.things, 1)})


class Asking(NamedTuple):
    """What is known of the choice that is waiting."""

    # For each legal move, its option in words.
    options: Sequence[str] = ()
    # The pile and position of each card that the rule has in hand, like one that attacks.
    about: Sequence[tuple[str, int]] = ()
    # Whose turn it is, if anyone's.
    active: int = 0
    round: int = 0
    out: Collection[int] = ()


class CardFacts(NamedTuple):
    """The columns that the rules read; and by kind, how many points, cards and counters its effect yields."""

    columns: tuple[str, ...]
    yields: Mapping[str, Mapping[str, int]]
    # Whether players pick from hands that go round the table.
    is_drafted: bool
    settings: tuple[str, ...]
    # All the piles on which a score depends; None if that is not plain to see.
    scored_piles: frozenset[str] | None


class Engine:
    """As it is, this serves any `Rules` class. A class may bring its own, as `printkit_engine`.

    It stands apart from `Rules`, where every name is free for a game's own moves.
    """

    # Whether the rules tell their own events, and whether they have no way to lose or copy a card.
    tells_events = keeps_cards = False
    lowest_wins = False
    # By watched place: what the author must be asked if play comes there, such as what happens on a tie.
    questions: Mapping[int, Finding] = MappingProxyType({})
    # What is amiss in the rules, though they can be played.
    findings: tuple[Finding, ...] = ()
    # Of plain rules only. Rules with the same `source` play alike.
    facts: CardFacts | None = None
    source = ""

    def copy(self, rules: Any, shuffler: Shuffler) -> Any:
        return copying.deep_copy(rules, shuffler)

    def state(self, rules: Any) -> dict[str, object]:
        """Return all that bears on the rest of the game, apart from the table."""
        return dict(vars(rules))

    def moves(self, rules: Any) -> Sequence[Move]:
        return audit.checked_moves(rules)

    def result(self, rules: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return audit.checked_result(rules)

    def play_randomly(self, rules: Any, count: int, last_turn: int, random: Random, made: list[Move]) -> bool:
        """Make up to `count` random moves the quick way, and return whether there is one."""
        return False

    def label(self, rules: Any, move: Move, card: Callable[[str], str], seat: Callable[[int], str]) -> str:
        """Return a legal move in words. `card` and `seat` give the words for those."""
        return self.phrase(rules, move, card, seat).filled()

    def phrase(self, rules: Any, move: Move, card: Callable[[str], str], seat: Callable[[int], str]) -> Label:
        things = [card(word) if isinstance(word, str) else str(word) for word in move[1:]]
        blanks = (f"{{{number}}}" for number in range(1, len(move)))
        return Label(" ".join([str(move[0]).replace("_", " "), *blanks]), things)

    def phrases(self) -> list[str]:
        """Return all that `phrase`, `asking` and `why_not` may say, for a translator."""
        return []

    def asking(self, rules: Any) -> Asking:
        return Asking()

    def why_not(self, rules: Any) -> dict[tuple[str, int], str]:
        """Return, by pile and position, why the waiting choice is not open to a card."""
        return {}

    def layout(self, rules: Any) -> TableLayout | None:
        return None

    def teams(self, rules: Any) -> Sequence[tuple[int, ...]]:
        """Return the seats of each team; or none, if each plays alone."""
        return ()

    def is_secret(self, rules: Any) -> bool:
        """Return whether the rules say that nobody else knows who decides now."""
        return False

    def quoted_rule(self, place: str) -> str:
        """Return the words of the line at that place, if it gives points in some case or limits a hand."""
        return ""

    def asking_line(self, rules: Any) -> str:
        """Return the place of the line that waits for a move, if that is known."""
        return ""

    def dice(self, rules: Any) -> Sequence[int]:
        return ()

    def showing(self, rules: Any, pile: str, at: int) -> Showing:
        return Showing()

    def rearrange(self, rules: Any, piles: Mapping[str, Sequence[str]]) -> None:
        """Lay the cards of some piles in other places among them."""
        for name, cards in piles.items():
            rules.table.piles[name][:] = cards

    def forget_secrets(self, rules: Any, seat: int, random: Random) -> None:
        """Replace by chance whatever else the seat cannot know, besides where the cards lie."""

    def ruled_out(self, rules: Any, move: Move) -> tuple[str, frozenset[str]] | None:
        """Return the mover's hand, and the kinds that a move shows it to lack."""
        return None

    def reached(self, box: Box) -> set[int]:
        """Return the watched places of the rules that games with this box have come to."""
        return set()

    def met_in_play(self, reached: set[int]) -> list[Finding]:
        return [finding for at, finding in self.questions.items() if at in reached]


_FOR_PYTHON = Engine()


def engine_of(rules: Rules | type[Rules]) -> Engine:
    return getattr(rules, "printkit_engine", _FOR_PYTHON)


def clone(rules: AnyRules, shuffler: Shuffler) -> AnyRules:
    """Return the same position, even in mid-turn, with chance of its own."""
    twin: AnyRules = engine_of(rules).copy(rules, shuffler)
    return twin


def fingerprint(rules: Rules) -> Any:
    """Return something that is equal for two games that are alike in everything but the turn's number."""
    return copying.frozen_state(rules, engine_of(rules).state(rules))


def offered_moves(rules: Rules) -> Sequence[Move]:
    return engine_of(rules).moves(rules)


def result_of(rules: Rules) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return a finished game's scores and winners."""
    return engine_of(rules).result(rules)


def sides_of(rules: Rules) -> Sequence[tuple[int, ...]]:
    """Return the teams, or else each seat by itself."""
    return engine_of(rules).teams(rules) or [(seat,) for seat in rules.table.seats]


def share_of_win(rules: Rules, winners: Collection[int]) -> float:
    """Return what each winner gets of one win. A team's members each get all of the team's."""
    teams = engine_of(rules).teams(rules)
    return 1 / ((sum(team[0] in winners for team in teams) if teams else len(winners)) or 1)


def leads(rules: Rules) -> list[float]:
    """How far each seat's score is ahead of the average of its opponents'."""
    scores = rules.scores()
    sign = -1 if engine_of(rules).lowest_wins else 1
    teams = engine_of(rules).teams(rules)
    size = len(teams[0]) if teams else 1
    total, others = sum(scores), len(scores) - size
    return [sign * (score - ((total - size * score) / others if others else 0)) for score in scores]
