"""Play one game to its end, or until it is given up, and count what happened."""

from collections import Counter
from collections.abc import Collection, Sequence
from operator import itemgetter

from printkit.balance.run.card_use import CardWatch, kinds_in_play
from printkit.balance.stats import measures
from printkit.balance.stats.measures import Measure
from printkit.balance.stats.outcome import Outcome
from printkit.engine.audit import check_deal
from printkit.engine.interface import engine_of, leads, result_of, share_of_win, sides_of
from printkit.engine.players.simple import Player
from printkit.engine.playout import NEVER, PATIENCE, Playout
from printkit.engine.rules import Move, Rules, best_seats
from printkit.engine.table import Box
from printkit.runtime.time_limit import TimeLimit

MOVES_BETWEEN_LOOKS = 200


def play_out(
    playout: Playout, rules: type[Rules], bot: Player, limit: TimeLimit, half_time: int = 0
) -> Outcome:
    """`half_time` is the number of turns after which the leader is noted."""
    playout.deal(rules)
    game, watch = playout.rules, CardWatch(playout)
    count = None if engine_of(game).keeps_cards else check_deal(game)
    leaders: list[int] = []
    playout.pause_after = half_time or NEVER
    while not game.ending:
        watch.play(MOVES_BETWEEN_LOOKS, bot, limit)
        if count:
            count.check()
        if game.turn > playout.pause_after:
            firsts = {side[0] for side in sides_of(game)}
            leaders = [seat for seat in best_seats(leads(game)) if seat in firsts and not game.ending]
            playout.pause_after = NEVER
        elif not game.ending and (reason := _reason_to_give_up(playout)):
            return Outcome(len(playout.moves), reason)
    limit.restart()
    scores, winners = result_of(game)
    is_low_best = engine_of(game).lowest_wins
    return Outcome(
        len(playout.moves),
        values=_measure(playout, watch.used, winners),
        card_uses=watch.used,
        ranked_scores=tuple(
            sorted((scores[side[0] - 1] for side in sides_of(game)), reverse=not is_low_best)
        ),
        leads=tuple(leads(game)),
        leader_won=(leaders[0] in winners) * share_of_win(game, winners) if len(leaders) == 1 else None,
        teams=tuple(engine_of(game).teams(game)),
        offered=_wordings(playout.offered, playout.table.box),
        chosen=_wordings(playout.moves if playout.offered else (), playout.table.box),
    )


def _wordings(moves: Collection[Move], box: Box) -> frozenset[str]:
    if not moves:
        return frozenset()
    kinds = box.derive(kinds_in_play)
    return frozenset(
        wording
        for move in set(moves)
        for wording in (str(move[0]), *(f"{move[0]} {word}" for word in move[1:2] if word in kinds))
    )


def _reason_to_give_up(playout: Playout) -> str:
    if reason := playout.rules.stuck():
        return str(reason)
    if playout.is_too_long():
        return f"Play was still going on after {playout.most_moves:,} moves."
    return f"No score changed in {PATIENCE:,} moves." if playout.is_out_of_patience() else ""


def _measure(
    playout: Playout, uses: Sequence[tuple[str, str]], winners: Sequence[int]
) -> dict[Measure, float]:
    rules = playout.rules
    values: dict[Measure, float] = {measures.TURNS: int(rules.turn), (measures.ENDING, str(rules.ending)): 1}
    share = share_of_win(rules, winners)
    for seat in winners:
        values[measures.wins_of(int(seat))] = share
    if not winners or share < 1:
        values[measures.SHARED_WINS if winners else measures.NO_WINNER] = 1
    for name, times in Counter(map(itemgetter(0), playout.moves)).items():
        values[measures.MOVE, str(name)] = times
    for card, times in Counter(map(itemgetter(0), uses)).items():
        values[measures.CARD, card] = times
    return values
