"""One game played by bots with everything audited, and what it showed."""

from collections.abc import Hashable
from dataclasses import dataclass

from printkit.checks.play.activity import Activity
from printkit.engine.audit import CardCount, check_deal, scores_of
from printkit.engine.dead_ends import DeadEnd, find_dead_end
from printkit.engine.faults import Fault, explained
from printkit.engine.interface import engine_of, fingerprint, result_of
from printkit.engine.narration import Story
from printkit.engine.players.learnt import BRIEF
from printkit.engine.players.simple import KeenBot, has_keen_bot
from printkit.engine.playout import Playout
from printkit.engine.record import BadRecord
from printkit.engine.replay import Replay
from printkit.engine.rules import Rules, spell
from printkit.engine.table import Box
from printkit.runtime.time_limit import TimeLimit

DEAD_END, UNFINISHED, PRINTS, NOT_REPEATABLE = "dead-end", "unfinished", "rules-print", "not-repeatable"
# Whether a game is getting anywhere is looked at between stretches of this many moves.
STRETCH = 50
# Of every twelve stretches, a game's own mix of bots plays the first four. Then the keen bot tries to
# finish, and a last random stretch shakes it out of any rut.
OPENING, CYCLE = 4, 12
# Without a keen bot, the search bot takes its part in a game that goes on for longer than this.
RANDOM_PLAY_ENDS_BY = 1_000
LONGEST_REPLAYED = 2_000
# Once the scores have stood still for so many moves, positions are compared to see if play goes in a circle.
SUSPICIOUS = 500


@dataclass(frozen=True)
class Failure:
    """Something that went wrong, and the game up to it."""

    code: str
    message: str
    where: str
    edition: str
    players: int
    shuffles: tuple[tuple[str, ...], ...]
    moves: tuple[str, ...]
    rolls: tuple[int, ...] = ()


class AuditedGame:
    """`random_share` is the share of the opening's moves that are made at random. Use it inside `guarded`."""

    def __init__(
        self, rules: type[Rules], box: Box, players: int, seed: str, random_share: float, limit: TimeLimit
    ) -> None:
        self.rules, self.random_share, self.limit = rules, random_share, limit
        self.playout = Playout(box, players, seed)
        self.activity = Activity()
        # Whether to play on when the scores have long stood still, to learn if the game ends at all.
        self.is_patient = False
        # How many more moves it would have taken to give up, had a circle not been noticed.
        self.moves_saved = 0
        # The positions between stretches; None once one of them has come up again.
        self._positions: set[Hashable] | None = set()

    def run(self, *, replayed: bool) -> Failure | None:
        """None if the game ends as it should. With `replayed`, its record must give the same game again."""
        try:
            with explained():
                failure = self._play()
                if replayed and not failure and len(self.playout.moves) <= LONGEST_REPLAYED:
                    self._replay_to_the_end()
                return failure
        except Fault as fault:
            return self.failure(fault.code, fault.message, fault.where)
        except BadRecord:
            return self.failure(*_ANOTHER_GAME)

    def failure(self, code: str, message: str, where: str = "", replay: Replay | None = None) -> Failure:
        """About the game so far, or only as far as `replay` has come."""
        table = (replay or self.playout).table
        moves = self.playout.moves[: len(replay.steps) if replay else None]
        shuffles = tuple(tuple(map(str, cards)) for cards in table.shuffles)
        edition = table.box.manifest.edition
        return Failure(
            code,
            message,
            where,
            edition,
            table.players,
            shuffles,
            tuple(map(spell, moves)),
            tuple(table.rolls),
        )

    def _play(self) -> Failure | None:
        playout = self.playout
        self.limit.restart()
        playout.deal(self.rules)
        rules = playout.rules
        count, is_searched = check_deal(rules), False
        self.activity.note_position(rules)
        while not rules.ending:
            self._play_a_stretch(count)
            if rules.ending:
                break
            scores_of(rules)
            if rules.stuck() or playout.is_out_of_patience():
                if (rules.stuck() or not is_searched) and (dead_end := find_dead_end(rules, self.limit)):
                    return self._way_into(dead_end)
                is_searched = True
                if not self.is_patient or playout.is_too_long():
                    return self.failure(UNFINISHED, "")
            elif self._has_come_round() and (dead_end := find_dead_end(rules, self.limit)):
                self.moves_saved = playout.patience_left()
                return self._way_into(dead_end)
        result_of(rules)
        return None

    def _has_come_round(self) -> bool:
        """True at most once, since the search for a dead end is slow."""
        playout = self.playout
        if self._positions is None or playout.moves_without_scoring() < SUSPICIOUS:
            return False
        # Python rules may keep things that cannot be compared.
        if not engine_of(playout.rules).keeps_cards:
            return False
        position = fingerprint(playout.rules)
        if position in self._positions:
            self._positions = None
            return True
        self._positions.add(position)
        return False

    def _play_a_stretch(self, count: CardCount) -> None:
        playout, rules = self.playout, self.playout.rules
        stretch = len(playout.moves) // STRETCH % CYCLE
        random_share = self.random_share if stretch < OPENING else float(stretch == CYCLE - 1)
        sensible = KeenBot(BRIEF)
        if not has_keen_bot(self.rules):
            random_share = random_share if len(playout.moves) >= RANDOM_PLAY_ENDS_BY else 1
        for _ in range(STRETCH):
            self.limit.restart()
            playout.play_one("random" if playout.random.random() < random_share else sensible)
            count.check()
            self.activity.note_position(rules)
            if rules.ending:
                return

    def _replay(self) -> Replay:
        table = self.playout.table
        return Replay(table.box, table.players, table.shuffles, table.rolls)

    def _way_into(self, dead_end: DeadEnd) -> Failure:
        """The record stops on arrival. A turn that the rules already call stuck is played to its end."""
        replay, turn = self._replay(), 0
        replay.deal(self.rules)
        for move in self.playout.moves:
            self.limit.restart()
            if (dead_end.positions or turn != replay.rules.turn) and dead_end.holds(replay.rules):
                break
            turn = replay.rules.turn
            replay.play(spell(move))
        return self.failure(DEAD_END, replay.rules.stuck() or dead_end.reason, replay=replay)

    def _replay_to_the_end(self) -> None:
        """As a story, so that the rules' `narrate` is tried too."""
        story = Story(self._replay(), self.rules)
        for move in self.playout.moves:
            self.limit.restart()
            story.play(spell(move))
        again = story.replay.rules
        if again.position() != self.playout.rules.position() or not again.ending:
            raise Fault(*_ANOTHER_GAME)


_ANOTHER_GAME = (
    NOT_REPEATABLE,
    "The same shuffles and moves gave another game the second time, so no record can hold one. "
    "Take all chance from table.shuffle(), and keep a game's state on self.",
)
