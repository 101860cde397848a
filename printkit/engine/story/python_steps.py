"""Tell a game of Python rules, which give no events: by their own `narrate`, or by what each move changed."""

from collections.abc import Hashable

from printkit.core.findings import listing
from printkit.engine.replay import Replay
from printkit.engine.rules import Rules, Step
from printkit.engine.story.paragraphs import Paragraph
from printkit.engine.story.positions import contents
from printkit.engine.table import card_list


class StepTeller:
    """Plays the moves of a Replay that has been dealt."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._position = replay, replay.rules.position()
        self.paragraphs: list[Paragraph] = []
        self._turn: int | None = None
        self._seen: set[Hashable] = set()

    def play(self, written: str) -> None:
        rules, table = self._replay.rules, self._replay.table
        turn, seat, shuffles, before = rules.turn, rules.seat, len(table.shuffles), self._position
        start = (seat, before.scores, contents(table)) if turn != self._turn else None
        move = self._replay.play(written)
        self._position, self._turn = rules.position(), turn
        if start:
            self.paragraphs.append(Paragraph([f"Turn {turn}."], start in self._seen))
            self._seen.add(start)
        step = Step(turn, seat, move, before, self._position, len(table.shuffles) > shuffles)
        sentences = [rules.narrate(step), *(_changes(step) if rules.narrate is Rules.narrate else ())]
        lines = self.paragraphs[-1].lines
        lines[0] = " ".join([lines[0], *filter(None, sentences)])


def _changes(step: Step) -> list[str]:
    gains = [
        f"'{name}' gains {card_list(cards)}" for name in step.after.piles if (cards := step.gained(name))
    ]
    told = ["Cards are shuffled."] if step.shuffled else []
    if gains:
        told.append(f"Then {listing(gains)}.")
    if step.points:
        told.append(f"That scores {step.points}.")
    return told
