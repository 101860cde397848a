"""The table as the page uses it: the game on it, who has the screen, and what each button does."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from random import randrange

from printkit.core.findings import CheckFailed, suggest, unusable
from printkit.core.model import Game
from printkit.core.paths import relative_name, shown, write_whole
from printkit.engine.faults import Fault, RulesMistakes
from printkit.engine.players.seating import BOTS
from printkit.engine.record import Record
from printkit.engine.rules import spell
from printkit.engine.seats import player_counts, unplayable_count
from printkit.engine.table import TOP_ONLY, Box
from printkit.kit.resources import disk_errors_explained
from printkit.rules.loading import load_rules, require_sound
from printkit.web.table.match import Match, MatchOptions
from printkit.web.table.pictures import Pictures
from printkit.web.table.plain_table import PlainTable
from printkit.web.table.view import Json, SeatView

_PLAIN_TABLE_SEATS = range(1, 7)


class PlaySession:
    """Call `start` first. `viewer` is the seat whose cards are on the screen, or 0 while it changes hands."""

    match: Match

    def __init__(self, game: Game, edition: str | None, out: Path) -> None:
        self._game, self._out, self._box = game, out, Box(game.manifest(edition))
        self._counts = player_counts(game) if game.rules or game.players else _PLAIN_TABLE_SEATS
        self.pictures = Pictures(game, self._box.manifest)
        # Changes with the position, so that a second tab or a double click cannot make a stale move.
        self.version = randrange(10**9)
        self.viewer = 1
        # The file that this game was last saved in, and the moves in it.
        self._saved: tuple[Path, tuple[str, ...]] | None = None
        # When it is a secret who decides, all the people get the screen in turn: those who are still to hand
        # it on, and the step at which it last set out.
        self._round: list[int] = []
        self._round_began: int | None = None

    def start(self, players: int | None, people: int, bot: str, seed: int | None = None) -> None:
        game = self._game
        players = max(self._counts[0], people) if players is None else players
        if trouble := unplayable_count(game, players):
            raise unusable("bad-players", trouble, "--players")
        if not 1 <= people <= players:
            raise unusable("bad-players", f"From 1 to {players} of the players can be people.", "--people")
        if bot not in BOTS:
            raise unusable("unknown-bot", f"There is no bot '{bot}'. {suggest(bot, BOTS)}", "--bot")
        setup = MatchOptions(
            players, people if game.rules else players, bot, randrange(10**6) if seed is None else seed
        )
        require_sound(game)
        try:
            self.match = Match(load_rules(game) if game.rules else PlainTable, self._box, setup)
        except Fault as fault:
            findings = fault.findings if isinstance(fault, RulesMistakes) else [fault.finding(game)]
            raise CheckFailed(*findings) from None
        self.viewer, self._saved, self._round, self._round_began = int(setup.people == 1), None, [], None
        self._changed()

    def move(self, number: int, clicked: Sequence[int] = ()) -> None:
        if self._may_move:
            moves = self.match.playout.observe(self.viewer).moves
            if 0 <= number < len(moves):
                self.match.make(moves[number], clicked)
                self._changed()

    def let_bot_move(self) -> None:
        if self._moves_unasked:
            self.match.let_bot_move()
            self._changed()

    def undo(self) -> None:
        if self._can_undo:
            self.match = self.match.undone()
            if self.match.secret_since != self._round_began:
                self._round, self._round_began = [], None
            self._changed()

    def pass_screen(self) -> None:
        """Once to hide the cards, and again to show the next player's."""
        if self._is_done_in_round:
            del self._round[0]
            self.viewer, match = 0, self.match
            # A bot that was seen to take its turn after the people would be known for the decider.
            while not self._round and match.is_bots_move and match.secret_since == self._round_began:
                match.let_bot_move()
            self._changed()
        elif self._next_person:
            self.viewer = 0 if self.viewer else self._next_person
            self.version += 1

    def hint(self) -> int | None:
        """The number of the move that the search bot would make."""
        if self._may_move:
            with self.match.watched():
                return self.match.playout.observe(self.viewer).moves.index(self.match.choice_of("search"))
        return None

    def save(self) -> str:
        """The record holds every shuffle, so it goes to a file and never to the page."""
        game, match, edition = self._game, self.match, self._box.manifest.edition
        if not game.rules:
            raise unusable("no-rules", "Only a game with rules has a record.")
        shuffles = tuple(map(tuple, match.table.shuffles))
        moves = tuple(spell(step.move) for step in match.steps)
        # A record is passed on, and should not tell where this user's files lie.
        source = Path(game.reference)
        reference = relative_name(source, self._out) if source.is_absolute() else game.reference
        record = Record(
            reference, match.setup.players, shuffles, moves, edition, rolls=tuple(match.table.rolls)
        )
        with disk_errors_explained(self._out):
            self._out.mkdir(parents=True, exist_ok=True)
            names = (self._out / f"{game.slug}-{edition}-game-{number}.json" for number in count(1))
            # A record is only ever replaced by one that goes on from it.
            if self._saved and moves[: len(self._saved[1])] == self._saved[1]:
                path = self._saved[0]
            else:
                path = next(name for name in names if not os.path.lexists(name))
            write_whole(path, record.to_text(written_by="printkit play", seed=str(match.setup.seed)).encode())
        self._saved = path, moves
        return f"Saved as {shown(path)}. Read it with printkit replay."

    def state(self) -> Json:
        match, table = self.match, Json()
        # What has happened since the screen set out would tell whether the decider has had it yet.
        if self.viewer and not match.fault and not self._is_onlooker:
            with match.watched():
                table = SeatView(match, self.viewer, self.pictures).to_json(self._may_move)
        setup = match.setup
        return {
            "version": self.version,
            "title": self._game.title,
            "hasRules": bool(self._game.rules),
            "hasRulebook": self.pictures.has_rulebook,
            "setup": {"players": setup.players, "people": setup.people, "bot": setup.bot},
            "counts": sorted({*self._counts, setup.players}),
            "back": self.pictures.back,
            "step": len(match.steps) if table else 0,
            "viewer": self.viewer,
            "decider": match.decider if self._may_move or not (self._round or self._is_secret) else 0,
            "isDone": self._is_done_in_round,
            "isBotsMove": self._moves_unasked,
            "passTo": match.names.seat(self._next_person) if self._next_person else "",
            "canUndo": self._can_undo,
            "fault": str(match.fault.finding(self._game)) if match.fault else "",
            "table": table or None,
        }

    @property
    def _is_secret(self) -> bool:
        return self.match.secret_since is not None

    @property
    def _may_move(self) -> bool:
        match = self.match
        if self._round and (self._round[0] != self.viewer or match.secret_since != self._round_began):
            return False
        return match.decider == self.viewer > 0

    @property
    def _is_done_in_round(self) -> bool:
        return self._round[:1] == [self.viewer] and not self._may_move

    @property
    def _is_onlooker(self) -> bool:
        since = self.match.steps[self._round_began :]
        return self._is_done_in_round and not any(step.seat == self.viewer for step in since)

    @property
    def _can_undo(self) -> bool:
        """People take back only their own moves, unless the rules have gone wrong."""
        match, last = self.match, self.match.last_choice
        if last is None or match.fault:
            return last is not None
        # Were it open after a bot's secret choice and shut after a person's, it would tell which that was.
        is_past = match.setup.people > 1 and any(step.is_anonymous for step in match.steps[last + 1 :])
        return match.steps[last].seat == self.viewer and not (is_past or self._is_onlooker)

    @property
    def _moves_unasked(self) -> bool:
        """Nothing is played while the screen changes hands, or for someone who has yet to be given it."""
        is_watched = self.viewer > 0 and not self._round
        return (self.match.is_bots_move and is_watched) or (self.match.must_end and self._may_move)

    @property
    def _next_person(self) -> int:
        """Who must be given the screen; 0 if it stays where it is."""
        match = self.match
        wanted = self._round[0] if self._round else 0 if match.is_bots_move else match.decider
        return 0 if wanted == self.viewer > 0 else wanted or int(not self.viewer)

    def _changed(self) -> None:
        self.version += 1
        match = self.match
        if not match.decider:
            self._round, self._round_began = [], None
        is_due = self._is_secret and match.secret_since != self._round_began and match.decider
        if is_due and not self._round and match.setup.people > 1:
            self._round, self._round_began = list(range(1, match.setup.people + 1)), match.secret_since
        has_secrets = (
            match.table.secrets
            or any(not TOP_ONLY <= pile.seen_by <= 0 for pile in match.table.piles.values())
            or any(len(event.audience) == 1 for event in match.table.events or ())
        )
        if not (has_secrets or self._round):
            self.viewer = self._next_person or self.viewer
