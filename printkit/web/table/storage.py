"""Keep a shared table on the disk, so that a restarted server goes on with the same links and game."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from printkit.core.findings import PrintkitError
from printkit.core.paths import shown, write_whole
from printkit.engine.record import Record, parse_record
from printkit.engine.rules import spell
from printkit.runtime.cache import cache_folder, digest
from printkit.web import Json
from printkit.web.table.dealer import Deal, Dealer
from printkit.web.table.links import Links, unguessable_seed
from printkit.web.table.match import Timing
from printkit.web.table.room import Company, Early, Room


class StoredTable:
    """It holds secrets and the order of the deck, and so lies apart from anything that is passed on."""

    def __init__(self, *identity: object) -> None:
        self._path, self._written = cache_folder() / "tables" / f"{digest(*identity)}.json", b""
        self._stored: Json = {}
        # What became of the game that was stored, for the host.
        self.news = ""
        with suppress(OSError, ValueError):
            self._stored = json.loads(self._path.read_bytes())
        self.port: int | None = self._stored.get("port")

    def open(
        self, dealer: Dealer, players: int | None, people: int, bot: str, seed: int | None, new_links: bool
    ) -> Room:
        """Raises InputError or CheckFailed."""
        stored, record = self._stored, self._record()
        is_same = record and players in (None, record.players) and people == stored["people"]
        is_same = is_same and seed in (None, stored["seed"]) and not stored["isOver"]
        seed = stored["seed"] if is_same else unguessable_seed() if seed is None else seed
        deal = dealer.deal(record.players if record and is_same else players, people, bot, seed)
        company = Company(Links([] if new_links else stored.get("secrets", [])))
        company.links.seat_for(people := deal.match.setup.people)
        if record and not new_links:
            company.names = {int(seat): name for seat, name in stored["names"].items() if int(seat) <= people}
        is_resumed = bool(record and is_same and self._resume(deal, record))
        if record and not (is_resumed or stored["isOver"]) and deal.game.rules and self._has_begun(record):
            path = dealer.save(replace(deal), record)
            self.news = f"The unfinished game no longer fits, and is saved as {shown(path)}."
        if is_same and not is_resumed:
            deal = dealer.deal(players, people, bot, unguessable_seed())
        room = Room(dealer, deal, company)
        if is_resumed:
            company.handed_over = set(stored["handedOver"])
            deal.match.remarks = {int(at): each for at, each in stored.get("remarks", {}).items()}
            for seat, moves in stored["early"].items():
                room.early[int(seat)] = [Early(tuple(move), *rest) for move, *rest in moves]
            self.news = "The unfinished game goes on." * bool(deal.match.steps)
        room.listeners.add(lambda: self.store(room))
        return room

    def _record(self) -> Record | None:
        with suppress(KeyError, PrintkitError):
            return parse_record(self._stored["record"])
        return None

    @staticmethod
    def _has_begun(record: Record) -> bool:
        return bool(record.moves or (record.playtest and record.playtest.notes))

    def _resume(self, deal: Deal, record: Record) -> bool:
        """Play the stored moves, and return whether that gave the same game."""
        match, playtest = deal.match, record.playtest
        for written, (timing, clicked) in zip(record.moves, self._stored["steps"], strict=True):
            if not (legal := [move for move in match.moves if spell(move) == written]) or match.fault:
                return False
            match.make(legal[0], Timing(*timing), clicked)
        if not playtest or tuple(map(tuple, match.table.shuffles)) != record.shuffles:
            return False
        deal.id, deal.notes = playtest.deal, list(playtest.notes)
        deal.version = playtest.version if record.moves else deal.version
        return True

    def store(self, room: Room) -> None:
        match, company = room.match, room.company
        stored = {
            "port": self.port,
            "secrets": company.links.secrets,
            "names": company.names,
            "handedOver": sorted(company.handed_over),
            "people": match.setup.people,
            "seed": match.setup.seed,
            "isOver": not match.decider,
            "record": room.dealer.record(room.deal, room.people).to_text(),
            "steps": [(step.timing, step.clicked) for step in match.steps],
            "early": room.early,
            "remarks": match.remarks,
        }
        if (data := json.dumps(stored).encode()) != self._written:
            try:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_whole(self._path, data)
                self._written = data
            except OSError as error:
                where = shown(Path(self._path).parent)
                room.trouble = f"{where}: {error.strerror}. If printkit stops, this game will not go on."
