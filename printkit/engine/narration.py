"""Tell a recorded game: the deal, a paragraph to a turn, and how it ended."""

from collections.abc import Iterable
from itertools import groupby

from printkit.core.findings import counted, listing
from printkit.engine.dead_ends import find_dead_end
from printkit.engine.interface import engine_of, sides_of
from printkit.engine.replay import Replay
from printkit.engine.rules import Rules
from printkit.engine.story.names import Names
from printkit.engine.story.paragraphs import Paragraph, paragraphs, standings
from printkit.engine.story.positions import table_lines
from printkit.engine.story.python_steps import StepTeller
from printkit.engine.story.witness import Witness
from printkit.runtime.time_limit import TimeLimit

# A longer story keeps only its beginning and its end.
MOST_TURNS = 300
LAST_TURNS = 30
# Fewer repeated turns than this are quicker to read than a note that they were left out.
FEWEST_LEFT_OUT = 7


class Story:
    """Deals a Replay, and plays its moves. What it has so far can be read after an error."""

    def __init__(self, replay: Replay, rules: type[Rules]) -> None:
        self.replay = replay
        witness = replay.table.events = Witness(replay) if engine_of(rules).tells_events else None
        replay.deal(rules)
        self._names = Names(replay.rules)
        self._teller = StepTeller(replay) if witness is None else witness
        if witness is not None:
            witness.pause()
        self._opening = self._table() if witness is None else witness.opening
        self._closing: list[str] = []

    def play(self, written: str) -> None:
        if isinstance(teller := self._teller, StepTeller):
            teller.play(written)
            return
        if written in (legal := self.replay.legal_moves()):
            teller.choose(legal[written], is_forced=len(legal) == 1)
        self.replay.play(written)
        teller.pause()

    def finish(self, limit: TimeLimit) -> None:
        rules, layout = self.replay.rules, self._names.layout
        scores = [] if layout and not layout.is_scored else [standings(rules.scores(), self._names.teams)]
        if rules.ending:
            # Where the rules give no reason, the stock one may not be the real one.
            why = "" if rules.ending == "the last turn was played" else f": {rules.ending}"
            self._closing = [" ".join([f"The game is over{why}.", *scores, _verdict(rules)])]
            return
        self._closing = ["The record stops here, with the game not over:", *self._table(), *scores]
        if dead_end := find_dead_end(rules, limit):
            self._closing.append(f"This game can never end. {dead_end.reason}")
        else:
            moves = listing([f"'{move}'" for move in sorted(self.replay.legal_moves())], most=12, last="or")
            self._closing.append(f"Seat {rules.seat} is next, and could play {moves}.")

    def lines(self) -> list[str]:
        if isinstance(teller := self._teller, StepTeller):
            told = _without_repeats(teller.paragraphs)
        else:
            told = _without_repeats(paragraphs(teller.chapters, teller.names, bool(self.replay.rules.ending)))
        if len(told) > MOST_TURNS:
            told[MOST_TURNS - LAST_TURNS : -LAST_TURNS] = [["(The middle of this long game is left out.)"]]
        turns = [*(line for lines in told for line in lines), ""] if told else []
        return ["After the deal (top card first):", *self._opening, "", *turns, *self._closing]

    def _table(self) -> list[str]:
        """Python rules' own sentences name cards by their kind."""
        titles = {} if isinstance(self._teller, StepTeller) else self._names.kinds
        return table_lines(self.replay.table, self._names, titles)


def _verdict(rules: Rules) -> str:
    winners = sorted(rules.winners())
    if len(sides := sides_of(rules)) == 1 and sides[0][1:]:
        return "The players win together." if winners else "The players lose together."
    if len(sides) == 1 and not winners:
        return "Seat 1 loses."
    if winners[1:] and tuple(winners) in sides:
        return f"The team of seats {listing(winners, most=len(winners))} wins."
    if len(winners) > 1:
        return f"Seats {listing(winners, most=len(winners))} share the win."
    return f"Seat {winners[0]} wins." if winners else "Nobody wins."


def _without_repeats(whole: Iterable[Paragraph]) -> list[list[str]]:
    kept: list[list[str]] = []
    for is_repeat, alike in groupby(whole, lambda paragraph: paragraph.is_repeat):
        told = [paragraph.lines for paragraph in alike]
        if is_repeat and len(told) >= FEWEST_LEFT_OUT:
            turns = sum(lines[0].startswith("Turn") for lines in told)
            length = counted(turns, "turn") if turns else "rounds"
            told = [[f"(The next {length} only repeat earlier positions.)"]]
        kept += told
    return kept
