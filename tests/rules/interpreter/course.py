"""The course of a game: set-up, rounds, turns and the end."""

from printkit.engine.faults import Fault
from printkit.rules.tree import values as v
from printkit.rules.tree.game import Section
from tests.rules.interpreter.lasting import expire
from tests.rules.interpreter.moving import gather
from tests.rules.interpreter.running import Leave, follow, run_triggers
from tests.rules.interpreter.values import column_values, number, value
from tests.rules.interpreter.world import Card, Frame, Pile


def play(world):
    """Yield each seat that must choose, with its moves, and be sent the one that it makes."""
    _lay_out(world)
    left = yield from _section(world, "set_up")
    while left != "game":
        if left != "round":
            left = yield from _round(world)
        if left != "game":
            left = yield from _close(world, "round_end")
        if left == "game" or _is_last_round(world):
            break
        left = yield from _section(world, "between_rounds")
    yield from _close(world, "game_end")
    world.ending = world.reason or ("a player won" if world.won else "the last turn was played")


def _lay_out(world):
    world.first_places = {}
    for each in (each for each in world.tree.definitions if each.sort in ("teams", "team size")):
        if len(world.seats) % (given := number(each.meaning, Frame(world, 0))):
            raise Fault("rule-fault", "no such teams")
        world.team_count = given if each.sort == "teams" else len(world.seats) // given
    for spec in world.tree.piles:
        for owner in world.owners(spec):
            pile = world.piles[spec.name, owner] = Pile(full_name(spec.name, owner), spec, owner or 0)
            if spec.slots:
                words = enumerate(_slot_words(spec, Frame(world, 0)), 1)
                pile.slots = [
                    Pile(f"{pile.name} {at}", spec, pile.owner, at, word=word, row=pile) for at, word in words
                ]
            world.piles |= {(spec.name, seat): pile for seat in world.team(owner) if spec.by_team}
            world.first_places[pile] = [*map(Card, world.box.listed.get(spec.holds, ()))]
    gather(world)
    _reset(world, "turn", "round", "game")


def _slot_words(spec, f):
    if spec.by:
        return column_values(v.Trait(spec.by), None, f)
    if not spec.columns:
        return range(1, number(spec.slots, f) + 1)
    width = number(spec.columns, f)
    return [
        f"{'abcdefgh'[column]}{row + 1}"
        for row in range(number(spec.slots, f) // width)
        for column in range(width)
    ]


def full_name(name, owner):
    return f"{name} {owner}" if owner else name


def _reset(world, *periods):
    for kept in world.tree.kept:
        for owner in world.owners(kept) if kept.lasts in periods else ():
            blank = {"list": [], "flag": False, "note": ""}.get(kept.sort, 0)
            world.kept[kept.name, owner] = value(kept.start, Frame(world, 0)) if kept.start else blank


def _named(world, name):
    return next((each for each in world.tree.rules if isinstance(each, Section) and each.name == name), None)


def _moment(world, event):
    world.announce(event, world.active)
    yield from run_triggers(world) if world.has_lasting else ()


def _section(world, name):
    """Return what it ended early, if anything."""
    world.step()
    world.section = name
    try:
        has_rounds = world.tree.has_rounds
        if name == "turn_start":
            expire(world, "turn start")
        if name == "game_end" and not has_rounds:
            yield from _moment(world, "round end")
            expire(world, "round end")
        if is_end := name in ("turn_end", "game_end") or (name == "round_end" and has_rounds):
            yield from _moment(world, name.replace("_", " "))
        if rule := _named(world, name):
            yield from follow(rule, world, world.active, {})
        if name == "turn_start":
            yield from _moment(world, "turn start")
        elif is_end and name != "game_end":
            expire(world, name.replace("_", " "))
    except Leave as leaving:
        world.triggered.clear()
        return leaving.args[0]
    return ""


def _close(world, name):
    world.was_out |= world.out
    world.is_first_choice, world.out = False, set(world.lost if name == "round_end" else ())
    return (yield from _section(world, name))


def _is_last_round(world):
    if rounds := next((each for each in world.tree.definitions if each.sort == "rounds"), None):
        return world.round >= number(rounds.meaning, Frame(world, world.active))
    return not world.tree.has_rounds


def _round(world):
    world.round += 1
    world.active = world.starter = (world.round - 1) % len(world.seats) + 1
    world.is_setting_up, world.reason, world.last_turns = True, "", None
    world.out, world.was_out, world.missed, world.extra_turns = set(world.lost), set(), [], []
    if world.round > 1:
        _reset(world, "round")
        world.next_seat, world.next_starter = world.next_starter or world.next_seat, 0
        world.used = {use for use in world.used if use[0] == "game"}
        world.turn += 1
    for name in ("round_start", "round"):
        if (left := (yield from _section(world, name))) in ("round", "game"):
            return left
        world.is_setting_up = False
        if name == "round_start" or _named(world, "turn"):
            world.active = world.starter = world.next_seat or world.starter
            world.next_seat = 0
    for nth, seat in enumerate(_turn_order(world) if _named(world, "turn") else ()):
        world.active, world.turn = seat, world.turn + bool(nth)
        if seat not in world.out and (left := (yield from _turn(world))) in ("round", "game"):
            return left
    return ""


def _turn(world):
    world.is_first_choice = True
    world.used = {use for use in world.used if use[0] != "turn"}
    for card in (card for part in world.parts() if part.owner in (0, world.active) for card in part.cards):
        card.marks = frozenset(each for each in card.marks if f"~{each.removeprefix('~')}" not in card.marks)
    _reset(world, "turn")
    for part in world.parts():
        if part.spec.seen_by == "active player":
            part.seen_by = world.active
    name = "turn_start"
    while name:
        world.is_first_choice &= name != "turn_end"
        left = yield from _section(world, name)
        if left in ("round", "game"):
            return left
        following = {"turn_start": "turn_end" if left else "turn", "turn": "turn_end"}
        name = "turn" if left == "restart" else following.get(name)
    return ""


def _misses(world, seat):
    if is_missed := seat in world.missed:
        world.missed.remove(seat)
    return is_missed


def _first_to_play(world, seat):
    while seat and (seat in world.out or _misses(world, seat)):
        seat = world.beside(seat, world.direction)
    return seat


def _turn_order(world):
    """Yield the seat of each turn. It looks at the game afresh after each."""
    seat = _first_to_play(world, world.starter)
    while seat:
        yield seat
        while world.extra_turns and world.last_turns is None:
            if (extra := world.extra_turns.pop(0)) not in world.out and not _misses(world, extra):
                yield extra
        chosen, world.next_seat = world.next_seat, 0
        if world.last_turns is not None:
            seat = world.last_turns.pop(0) if world.last_turns else 0
        else:
            is_chosen = chosen and chosen not in world.out
            seat = _first_to_play(world, chosen if is_chosen else world.beside(seat, world.direction))
