"""What took part in the games that the check played."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from printkit.core.model import Setting
from printkit.engine.interface import offered_moves, sides_of
from printkit.engine.playout import Playout
from printkit.engine.replay import Replay
from printkit.engine.rules import Move, Rules, spell
from printkit.engine.table import EVERYONE, Box
from printkit.runtime.time_limit import still_working

# A card is looked for in this many games of a batch, of no more than this many moves.
GAMES_REPLAYED, LONGEST_REPLAYED = 12, 2_000
# A very short game deals few cards, so more of those are needed.
FEWEST_MOVES_REPLAYED = 150
_BLANK_CARD = "\0"


class WatchedSettings(Mapping[str, Setting]):
    def __init__(self, settings: Mapping[str, Setting], read: set[str]) -> None:
        self._settings, self._read = settings, read

    def __getitem__(self, name: str) -> Setting:
        self._read.add(name)
        return self._settings[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._settings)

    def __len__(self) -> int:
        return len(self._settings)


@dataclass
class Activity:
    """The counts are of games that ended."""

    seats: set[int] = field(default_factory=set)
    offered: set[Move] = field(default_factory=set)
    settings: set[str] = field(default_factory=set)
    piles: set[str] = field(default_factory=set)
    filled_piles: set[str] = field(default_factory=set)
    # The card list's piles that the rules lay out, and each of those with a kind that leaves it.
    opened: set[str] = field(default_factory=set)
    moved: set[tuple[str, str]] = field(default_factory=set)
    # At a game's first decision: who makes it, the piles that hold cards, and those that are hidden.
    openers: set[int] = field(default_factory=set)
    dealt: set[str] = field(default_factory=set)
    hidden: set[str] = field(default_factory=set)
    # Each seat, with each pile and its size at that seat's first decision; who has had one in this game.
    at_first_move: set[tuple[int, str, int]] = field(default_factory=set)
    begun: set[int] = field(default_factory=set)
    # Kinds that no move names, but without which a game went otherwise.
    noticed: set[str] = field(default_factory=set)
    # Of plain rules: which of the program's watched places were reached.
    reached: set[int] = field(default_factory=set)
    # "choice": someone had one. "scored", "scores differ", "decided": not all won.
    # "together": nobody had an opponent. (SEAT, "won").
    games_with: Counter[object] = field(default_factory=Counter)
    most_turns: int = 0

    def __add__(self, other: "Activity") -> "Activity":
        sets = {
            name: each | getattr(other, name) for name, each in vars(self).items() if isinstance(each, set)
        }
        most_turns = max(self.most_turns, other.most_turns)
        return Activity(**sets, games_with=self.games_with + other.games_with, most_turns=most_turns)

    def note_position(self, rules: Rules) -> None:
        piles = rules.table.piles
        if not rules.ending:
            moves = offered_moves(rules)
            if not self.begun:
                self.openers.add(rules.seat)
                self.dealt.update(name for name, pile in piles.items() if pile)
                self.hidden.update(name for name, pile in piles.items() if pile.seen_by != EVERYONE)
            if rules.seat not in self.begun:
                self.begun.add(rules.seat)
                self.at_first_move.update((rules.seat, name, len(pile)) for name, pile in piles.items())
            self.seats.add(rules.seat)
            self.offered.update(moves)
            self.games_with["choice"] += len(moves) > 1
        if len(self.filled_piles) < len(piles):
            self.piles.update(piles)
            self.filled_piles.update(name for name in self.piles - self.filled_piles if piles.get(name))
        for source, pile in rules.table.sources.items():
            listed = rules.box.listed.get(source, ())
            self.opened.add(source)
            # Only a card of another pile can be misplaced.
            if source != "deck" and tuple(pile) != listed:
                staying = {kind for kind in set(listed) if (source, kind) not in self.moved}
                self.moved.update((source, kind) for kind in staying if pile.count(kind) < listed.count(kind))

    def note_end(self, playout: Playout, is_replayed: bool) -> None:
        rules = playout.rules
        self.begun.clear()
        scores, winners = list(rules.scores()), set(rules.winners())
        self.most_turns = max(self.most_turns, rules.turn)
        self.games_with["scored"] += any(scores)
        self.games_with["scores differ"] += len(set(scores)) > 1
        self.games_with["decided"] += 0 < len(winners) < len(scores)
        self.games_with["together"] += len(sides_of(rules)) == 1
        self.games_with.update((seat, "won") for seat in winners)
        if is_replayed and len(playout.moves) <= LONGEST_REPLAYED:
            kinds = set(playout.table.cards()) - self.named() - self.noticed
            self.noticed.update(kind for kind in kinds if _matters(kind, playout))

    def named(self) -> set[str]:
        return {str(word) for move in self.offered for word in move}


def _matters(kind: str, playout: Playout) -> bool:
    """Whether the game goes otherwise with a blank card in the place of each of this kind."""
    table, manifest = playout.table, playout.table.box.manifest
    cards = tuple(replace(c, kind=_BLANK_CARD, fields={}) if c.kind == kind else c for c in manifest.cards)
    blanked = [[_BLANK_CARD if card == kind else card for card in order] for order in table.shuffles]
    games = (
        Replay(table.box, table.players, table.shuffles, table.rolls),
        Replay(Box(replace(manifest, cards=cards)), table.players, blanked, table.rolls),
    )
    try:
        for game in games:
            game.table.events = []
            game.deal(type(playout.rules))
        for move in playout.moves:
            still_working()
            # Rules that would let the blank be played know the card only to refuse it.
            if any(_BLANK_CARD in each for each in offered_moves(games[1].rules)):
                return False
            for game in games:
                game.play(spell(move))
            # A card may do no more than show another.
            if len({(str(game.steps[-1]), len(game.table.events or ())) for game in games}) > 1:
                return True
        return games[0].outcome() != games[1].outcome()
    except Exception:  # The rules look the card up, or a move is no longer legal.
        return True
