"""One seeded game, played by bots."""

from collections.abc import Callable
from random import Random

from printkit.engine.history import History
from printkit.engine.interface import engine_of, offered_moves
from printkit.engine.observation import Observation
from printkit.engine.players.seating import BOTS
from printkit.engine.players.simple import Player, RandomBot
from printkit.engine.rules import Move, Rules
from printkit.engine.table import Box, Shuffler, Table, random_shuffler
from printkit.runtime.time_limit import TimeLimit

# A game is given up after this many moves in which no score changed, or this many in all.
PATIENCE = 20_000
MOST_MOVES = 100_000
NEVER = 2**62


def seeded_shuffler(seed: str) -> Shuffler:
    return random_shuffler(Random(f"shuffle {seed}"))


class Playout:
    """Shuffles and bots draw on separate streams, so that a seed deals the same cards whoever plays."""

    rules: Rules

    def __init__(
        self, box: Box, players: int, seed: str, *, with_history: bool = False, table: Table | None = None
    ) -> None:
        """A `table` brings its own chance, such as a record's."""
        self.table = table or Table(box, players, seeded_shuffler(seed))
        self.history = History(self.table) if with_history else None
        self.random = Random(f"bots {seed}")
        self.moves: list[Move] = []
        self._observations: dict[int, Observation] = {}
        # Every move that a bot with a mind of its own could choose, and the turn after which `play` stops.
        self.offered: set[Move] = set()
        self.pause_after, self.most_moves = NEVER, MOST_MOVES
        self.scored_at = 0
        self._scores: list[int] = []

    def deal(self, rules: type[Rules]) -> None:
        self.rules = rules(self.table)
        self.rules.set_up()
        # Python rules tell nothing of their deal, so each seat starts from what it then sees.
        for seat in self.table.seats if self.history else ():
            self.observe(seat).memory.look()

    def play(
        self, count: int, bot: Player, limit: TimeLimit, play_one: Callable[[Player], None] | None = None
    ) -> None:
        """Up to `count` moves, each by `play_one` if that is given."""
        rules = self.rules
        limit.restart()
        is_quick = isinstance(bot, RandomBot) and not (play_one or self.history)
        if is_quick and engine_of(rules).play_randomly(
            rules, count, self.pause_after, self.random, self.moves
        ):
            return
        for _ in range(count):
            if rules.ending or rules.turn > self.pause_after:
                break
            limit.restart()
            (play_one or self.play_one)(bot)

    def observe(self, seat: int) -> Observation:
        if seat not in self._observations:
            self._observations[seat] = Observation(self.rules, seat, self.history)
        return self._observations[seat]

    def play_one(self, player: str | Player) -> None:
        """One move, by a player or by a bot's name."""
        rules = self.rules
        moves = offered_moves(rules)
        if isinstance(player, str):
            player = BOTS[player]
        if len(moves) == 1:
            player = BOTS["random"]
        elif not isinstance(player, RandomBot):
            self.offered.update(moves)
        self.apply(player.choose(self.observe(rules.seat), moves, self.random))

    def apply(self, move: Move) -> None:
        self.moves.append(move)
        if self.history:
            self.history.apply(self.rules, move)
        else:
            self.rules.apply(move)

    def moves_without_scoring(self) -> int:
        """How long the scores have stood still, as far as the calls of this method can tell."""
        scores = list(self.rules.scores())
        if scores != self._scores:
            self._scores, self.scored_at = scores, len(self.moves)
        return len(self.moves) - self.scored_at

    def patience_left(self) -> int:
        return PATIENCE - self.moves_without_scoring()

    def is_out_of_patience(self) -> bool:
        return self.patience_left() <= 0 or self.is_too_long()

    def is_too_long(self) -> bool:
        return len(self.moves) >= self.most_moves
