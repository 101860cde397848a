"""Measure a card that is bought or drafted, by making a seat take it, and then not, on the same deal."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from printkit.balance.run.plan import Runner
from printkit.balance.stats.outcome import Gain
from printkit.engine.interface import engine_of, offered_moves
from printkit.engine.observation import Observation
from printkit.engine.players.aspects import split_name
from printkit.engine.players.simple import Player
from printkit.engine.playout import Playout
from printkit.engine.rules import Move, Rules
from printkit.runtime.time_limit import TimeLimit

_GAMES_WATCHED, _MOVES_WATCHED = 20, 400


class Offers(NamedTuple):
    """The verbs that take a card, the kinds that they offer, and the shared slots by the word for each.

    `shown` are all the kinds that have lain in a pile from which a card was taken.
    """

    verbs: frozenset[str | int]
    kinds: tuple[str, ...]
    slots: dict[str | int, str]
    shown: frozenset[str] = frozenset()

    def card_of(self, move: Move, seen: Observation) -> str:
        """Return the kind that a move names, or that lies face up in the slot that it names."""
        for word in move[1:]:
            if (kind := str(word).partition("#")[0]) in self.kinds:
                return kind
        return next((card for word in move[1:2] if word in self.slots for card in self._in(word, seen)), "")

    def _in(self, word: str | int, seen: Observation) -> list[str]:
        return seen.view.cards(self.slots[word])[-1:]


def find_offers(runner: Runner, limit: TimeLimit) -> Offers:
    """Watch some games for moves that bring their maker the card that they name."""
    facts, kinds = engine_of(runner.rules).facts, tuple(runner.box.manifest.quantities())
    is_drafted, votes = bool(facts and facts.is_drafted), Counter[str | int]()
    offered: dict[str | int, set[str]] = {}
    shown: dict[str | int, set[str]] = {}
    for number in range(_GAMES_WATCHED):
        playout = Playout(runner.box, runner.plan.players, f"offers {number}")
        playout.deal(runner.rules)
        game = playout.rules
        layout = engine_of(game).layout(game)
        shared = {n: word for n, word in layout.slot_words.items() if not layout.owner[n]} if layout else {}
        every = Offers(frozenset(), kinds, {word: name for name, word in reversed(shared.items())})
        while not game.ending and len(playout.moves) < _MOVES_WATCHED:
            limit.restart()
            seat, moves = game.seat, offered_moves(game)
            cards = {move: every.card_of(move, playout.observe(seat)) for move in moves}
            for move, card in cards.items():
                offered.setdefault(move[0], set()).update([card] * (len(moves) > 1))
            move = moves[int(playout.random.random() * len(moves))]
            before, is_in_hand = _owned(game, seat, cards[move]), cards[move] in _hand(game, seat)
            holding = {
                name: list(e) for name, e in game.table.piles.items() if cards[move] in e and e.seen_by >= 0
            }
            playout.apply(move)
            for name, held in holding.items():
                if game.table.piles[name].count(cards[move]) < held.count(cards[move]):
                    shown.setdefault(move[0], set()).update(held)
            if cards[move]:
                is_taken = _owned(game, seat, cards[move]) > before or (is_drafted and is_in_hand)
                votes[move[0]] += 1 if is_taken else -1
    verbs = frozenset(+votes)
    taken = tuple(kind for kind in kinds if any(kind in offered[verb] for verb in verbs))
    return Offers(verbs, taken, every.slots, frozenset(e for verb in verbs for e in shown.get(verb, ())))


def _owned(game: Rules, seat: int, kind: str) -> int:
    layout = engine_of(game).layout(game)
    owners = layout.owner if layout else {name: split_name(name)[1] for name in game.table.piles}
    return sum(pile.count(kind) for name, pile in game.table.piles.items() if owners[name] == seat)


def _hand(game: Rules, seat: int) -> list[str]:
    return [card for pile in game.table.piles.values() if pile.seen_by == seat for card in pile]


@dataclass(frozen=True)
class _Biased:
    bot: Player
    offers: Offers
    seat: int
    kind: str
    is_eager: bool

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        if seen.seat == self.seat:
            moves = [move for move in moves if self._takes(move, seen) == self.is_eager] or moves
        return self.bot.choose(seen, moves, random) if moves[1:] else moves[0]

    def _takes(self, move: Move, seen: Observation) -> bool:
        return move[0] in self.offers.verbs and self.offers.card_of(move, seen) == self.kind


@dataclass
class _OnePick:
    """When the kind is first offered beside others, the seat takes it, or one of those at random."""

    bot: Player
    offers: Offers
    seat: int
    kind: str
    is_eager: bool
    has_picked: bool = False

    def choose(self, seen: Observation, moves: Sequence[Move], random: Random) -> Move:
        if seen.seat == self.seat and not self.has_picked:
            cards = {move: self.offers.card_of(move, seen) for move in moves if move[0] in self.offers.verbs}
            others = sorted({*cards.values()} - {self.kind, ""})
            if others and self.kind in cards.values():
                other, self.has_picked = random.choice(others), True
                moves = [move for move in cards if cards[move] == (self.kind if self.is_eager else other)]
        return self.bot.choose(seen, moves, random) if moves[1:] else moves[0]


def gains_when_taken(
    runner: Runner, offers: Offers, kinds: Collection[str], numbers: range, limit: TimeLimit
) -> Iterator[Gain]:
    """The seat takes the card whenever it can, and then never does."""
    for number in numbers:
        seat = number % runner.plan.players + 1
        for kind in kinds:
            always, never = (
                runner.play(number, limit, bot=_Biased(runner.bot, offers, seat, kind, is_eager))
                for is_eager in (True, False)
            )
            if not (always.given_up or never.given_up):
                yield always.gain_over([never], seat, kind)


def gains_when_picked(runner: Runner, offers: Offers, numbers: range, limit: TimeLimit) -> Iterator[Gain]:
    """Only one pick is changed, since always taking the better free card wins, however small its edge."""
    for number in numbers:
        seat = number % runner.plan.players + 1
        for kind in offers.kinds:
            eager, shy = (_OnePick(runner.bot, offers, seat, kind, is_eager) for is_eager in (True, False))
            picked = runner.play(number, limit, bot=eager)
            if eager.has_picked and not picked.given_up:
                passed = runner.play(number, limit, bot=shy)
                if not passed.given_up:
                    yield picked.gain_over([passed], seat, kind)
