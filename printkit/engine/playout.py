"""One seeded game, played by bots."""

from functools import partial
from random import Random

from printkit.engine.audit import offered_moves
from printkit.engine.faults import Fault
from printkit.engine.language.running.game import PlainRules
from printkit.engine.rules import Move, Rules, spell
from printkit.engine.table import Box, Shuffler, Table
from printkit.engine.view import View
from printkit.runtime.time_limit import TimeLimit

BOTS = ("keen", "random")
# A game is given up after this many moves in which no score changed, or this many in all.
PATIENCE = 20_000
MOST_MOVES = 100_000


def seeded_shuffler(seed: str) -> Shuffler:
    # Random.random is the one method whose numbers Python keeps the same in every version.
    draw = Random(f"shuffle {seed}").random
    a_number_for = partial(next, iter(draw, None))
    return lambda cards: sorted(cards, key=a_number_for)


def has_keen_bot(rules: type[Rules]) -> bool:
    return rules.keen is not Rules.keen


class Playout:
    """Shuffles and bots draw on separate streams, so that a seed deals the same cards whoever plays."""

    rules: Rules

    def __init__(self, box: Box, players: int, seed: str) -> None:
        self.table = Table(box, players, seeded_shuffler(seed))
        self.random = Random(f"bots {seed}")
        self.moves: list[Move] = []
        self.views: dict[int, View] = {}
        self.scored_at = 0
        self._scores: list[int] = []

    def deal(self, rules: type[Rules]) -> None:
        self.rules = rules(self.table)
        self.rules.set_up()

    def play(self, count: int, bot: str, limit: TimeLimit) -> None:
        """Up to `count` moves. Plain rules give only well-formed moves, which saves checking them."""
        rules = self.rules
        if not (bot == "random" and isinstance(rules, PlainRules)):
            for _ in range(count):
                if rules.ending:
                    break
                limit.restart()
                self.play_one(bot)
            return
        draw, note, apply = self.random.random, self.moves.append, rules.apply_nth
        limit.restart()
        for _ in range(count):
            if not (moves := rules.moves or rules.legal_moves()):
                return
            at = int(draw() * len(moves))
            note(moves[at])
            apply(at)

    def play_one(self, bot: str) -> None:
        """One move by either bot, with the form of the legal moves checked."""
        rules = self.rules
        moves = offered_moves(rules)
        if bot == "random" or len(moves) == 1:
            move = moves[int(self.random.random() * len(moves))]
        else:
            if rules.seat not in self.views:
                self.views[rules.seat] = View(self.table, rules.seat)
            move = type(rules).keen(self.views[rules.seat], tuple(moves), self.random)
            if move not in moves:
                legal = ", ".join(sorted(map(spell, moves)))
                raise Fault(
                    "bot-move", f"The keen bot chose {move!r}, which is not one of the legal moves: {legal}."
                )
        self.moves.append(move)
        rules.apply(move)

    def moves_without_scoring(self) -> int:
        """How long the scores have stood still, as far as the calls of this method can tell."""
        scores = list(self.rules.scores())
        if scores != self._scores:
            self._scores, self.scored_at = scores, len(self.moves)
        return len(self.moves) - self.scored_at

    def is_out_of_patience(self) -> bool:
        return self.moves_without_scoring() >= PATIENCE or len(self.moves) >= MOST_MOVES
