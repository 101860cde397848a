"""Deal games from the designer's files as they are now, and write their records."""

import os
import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from printkit.checks.records import version_of
from printkit.core.findings import CheckFailed, Finding, suggest, unusable
from printkit.core.model import Game
from printkit.core.paths import relative_name, write_whole
from printkit.engine.faults import Fault, RulesMistakes
from printkit.engine.players.seating import BOTS
from printkit.engine.playtest import Note, Playtest
from printkit.engine.record import Record
from printkit.engine.rules import spell
from printkit.engine.seats import player_counts, unplayable_count
from printkit.engine.table import Box
from printkit.kit.resources import disk_errors_explained, open_resources
from printkit.load.translation.phrases import with_table_phrases
from printkit.rules.loading import load_rules, require_sound
from printkit.runtime.workers import Progress
from printkit.web.table.match import Match, MatchOptions
from printkit.web.table.pictures import Pictures
from printkit.web.table.plain_table import PlainTable

_PLAIN_TABLE_SEATS = range(1, 7)
Bar = Callable[[], AbstractContextManager[Progress | None]]


@dataclass
class Deal:
    """One game, with what its players have said of it. An undo gives it another `match`."""

    game: Game
    pictures: Pictures
    match: Match
    version: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    notes: list[Note] = field(default_factory=list)
    ratings: dict[int, int] = field(default_factory=dict)
    # The file that it was last saved in, and the moves in that.
    saved: tuple[Path, tuple[str, ...]] | None = None

    @property
    def counts(self) -> range:
        return _counts(self.game)


def _counts(game: Game) -> range:
    return player_counts(game) if game.rules or game.players else _PLAIN_TABLE_SEATS


class Dealer(ExitStack):
    """`load` reads the game's files. Without `show`, which is given their faults, cards get no faces."""

    def __init__(
        self,
        load: Callable[[], Game],
        edition: str | None,
        out: Path,
        show: Callable[[Iterable[Finding]], object] | None = None,
        bar: Bar = nullcontext,
    ) -> None:
        super().__init__()
        self._load, self._edition, self._out, self._show, self._bar = load, edition, out, show, bar

    def deal(
        self,
        players: int | None,
        people: int,
        bot: str,
        seed: int | None = None,
        record: Record | None = None,
    ) -> Deal:
        """Raises InputError or CheckFailed."""
        game = self._load()
        players = max(_counts(game)[0], people) if players is None else players
        if trouble := unplayable_count(game, players):
            raise unusable("bad-players", trouble, "--players")
        if not 1 <= people <= players:
            raise unusable("bad-players", f"From 1 to {players} of the players can be people.", "--people")
        if bot not in BOTS:
            raise unusable("unknown-bot", f"There is no bot '{bot}'. {suggest(bot, BOTS)}", "--bot")
        require_sound(game)
        pictures, named = self._drawn(game)
        manifest = named.manifest(self._edition)
        seed = secrets.randbelow(10**6) if seed is None else seed
        setup = MatchOptions(players, people if game.rules else players, bot, seed)
        try:
            rules = load_rules(game, manifest) if game.rules else PlainTable
            match = Match(rules, Box(manifest), setup, with_table_phrases(game.language), record)
        except Fault as fault:
            findings = fault.findings if isinstance(fault, RulesMistakes) else [fault.finding(game)]
            raise CheckFailed(*findings) from None
        if game.rules and bot != "random" and not record:
            match.learn_the_game()
        return Deal(game, pictures, match, version_of(game, manifest.edition))

    def _drawn(self, game: Game) -> tuple[Pictures, Game]:
        pictures = Pictures(game, game.manifest(self._edition))
        if not self._show:
            return pictures, game
        with self._bar() as progress:
            resources = self.enter_context(open_resources(progress=progress))
            named, errors = pictures.draw(resources)
            resources.workers.stop()
        self._show([*(each for each in game.findings if each.severity != "note"), *errors])
        return pictures, named

    def record(self, deal: Deal, people: Mapping[int, str]) -> Record:
        """`people` names the seats that are not bots."""
        game, match, table = deal.game, deal.match, deal.match.table
        # A record is passed on, and should not tell where this user's files lie.
        source = Path(game.reference)
        reference = relative_name(source, self._out) if source.is_absolute() else game.reference
        playtest = Playtest(
            deal.id,
            deal.version,
            [people.get(seat, "") for seat in table.seats],
            [deal.ratings.get(seat, 0) for seat in table.seats],
            round(sum(step.timing.taken for step in match.steps) / 60, 2),
            [step.timing.thought for step in match.steps],
            deal.notes,
        )
        return Record(
            reference,
            table.players,
            tuple(map(tuple, table.shuffles)),
            tuple(spell(step.move) for step in match.steps),
            table.box.manifest.edition,
            rolls=tuple(table.rolls),
            playtest=playtest,
        )

    def save(self, deal: Deal, record: Record, **notes: str) -> Path:
        """A record holds every shuffle, so it goes to a file and never to a page."""
        with disk_errors_explained(self._out):
            stem = f"{deal.game.slug}-{record.edition}-game"
            names = (self._out / f"{stem}-{number}.json" for number in count(1))
            # A record is only ever replaced by one that goes on from it.
            if deal.saved and record.moves[: len(deal.saved[1])] == deal.saved[1]:
                path = deal.saved[0]
            else:
                path = next(name for name in names if not os.path.lexists(name))
            write_whole(path, record.to_text(written_by="printkit play", **notes).encode())
        deal.saved = path, record.moves
        return path
