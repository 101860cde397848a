"""Counting, remembering, other rules, the order of play, and blocks."""

from dataclasses import replace
from itertools import combinations

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import keeps_its_direction
from printkit.rules.tree.game import THIS, Effect
from tests.rules.interpreter.choices import ask
from tests.rules.interpreter.conditions import arguments, named
from tests.rules.interpreter.running import Again, Leave, Stop, block, do, follow
from tests.rules.interpreter.values import cards, column_values, dice_of, key, number, value, whole
from tests.rules.interpreter.world import broken


def _add(store, amount, f):
    if isinstance(store, v.OnCard):
        if (card := value(store.card, f)) and card.pile:
            card.counters[store.name] = max(whole(card.counters[store.name] + amount), 0)
        return
    if amount:
        seat = value(store.owner, f) if store.owner else f.world.active
        f.world.announce("gain" if amount > 0 else "lose", seat, abs(amount), getattr(store, "name", ""))
    kept, at = (
        (f.world.points, value(store.owner, f))
        if isinstance(store, v.Score)
        else (f.world.kept, key(store, f))
    )
    kept[at] = whole(whole(kept[at]) + amount)


def _take(store, wanted, f):
    taken = min(wanted, max(number(store, f), 0))
    f.falls_short(taken < wanted)
    _add(store, -taken, f)
    return taken


@do.register
def _(node: st.Change, f):
    amount, store = number(node.amount, f), node.store
    has_floor = isinstance(store, v.Stored) and not f.world.tree.store[store.name].may_be_negative
    if keeps_its_direction(node, isinstance(store, v.Stored) and not has_floor):
        amount = max(amount, 0)
    if node.verb == "pay" or (node.verb == "lose" and has_floor):
        f.names[node.result] = _take(store, max(amount, 0) if node.verb == "pay" else amount, f)
    else:
        before = number(store, f) if isinstance(store, v.OnCard) else None
        _add(store, amount if node.verb == "gain" else -amount, f)
        f.names[node.result] = abs(amount if before is None else number(store, f) - before)


@do.register
def _(node: st.Roll, f):
    world, count, sides = f.world, number(node.count, f), number(node.sides, f)
    if count > 100 or not 1 <= sides <= 100:
        raise broken("no such dice")
    world.sides = sides
    world.dice = [world.roll() for _ in range(count)]
    f.names[node.result] = sum(world.dice)
    if world.dice:
        world.rolled[value(node.actor, f)] = sum(world.dice)
        world.announce("roll", value(node.actor, f), sum(world.dice))


@do.register
def _(node: st.UseDice, f):
    world, seat, dice = f.world, value(node.actor, f), dice_of(node.dice, f)
    count = max(number(node.count, f), 0) if node.count else len(dice)
    picked = dice[:count]
    if node.how != "first":
        sizes = range(1, count + 1) if node.how == "up to" else [min(count, len(dice))]
        moves = {
            (node.verb, *each): each for size in sizes for each in combinations(sorted(dice), size) if each
        }
        moves |= {("done",): ()} if moves and node.how == "up to" else {}
        picked = (yield from ask(seat, lambda: moves, f)) or ()
    f.falls_short(len(picked) < (count if node.count and node.how != "up to" else 1))
    f.names[node.result] = sum(picked)
    for die in picked:
        world.dice.remove(die)
    if picked and node.verb == "reroll":
        world.dice += [world.roll() for _ in picked]
        world.rolled[seat] = sum(world.dice)


@do.register
def _(node: st.Transfer, f):
    f.names[node.result] = taken = _take(node.source, max(number(node.amount, f), 0), f)
    _add(node.target, taken, f)


@do.register
def _(node: st.Set, f):
    is_counter = f.world.tree.store[node.store.name].sort == "counter"
    f.world.kept[key(node.store, f)] = (number if is_counter else value)(node.value, f)


@do.register
def _(node: st.Appoint, f):
    f.world.kept[node.role, None] = value(node.player, f)


@do.register
def _(node: st.SetFlag, f):
    f.world.kept[key(node.flag, f)] = node.is_set


@do.register
def _(node: st.ResetFlags, f):
    f.world.kept |= {(node.name, seat): node.is_set for seat in f.world.seats}


@do.register
def _(node: st.Append, f):
    value(node.words, f).append(str(value(node.value, f)))


@do.register
def _(node: st.Clear, f):
    sort = f.world.tree.store[node.store.name].sort
    f.world.kept[key(node.store, f)] = {"list": [], "note": ""}.get(sort, 0)


@do.register
def _(node: st.Let, f):
    f.names[node.variable] = named(node.variable, node.value, f)


@do.register
def _(node: st.Say | st.Tell, f):
    pass


@do.register
def _(node: st.Follow, f):
    if value(v.MayFollow(node.actor, node.rule, node.given), f):
        yield from follow(f.world.tree.named[node.rule], f.world, value(node.actor, f), arguments(node, f))
    else:
        f.falls_short()


@do.register
def _(node: st.DoEffect, f):
    card, you = value(node.card, f), value(node.actor, f)
    for rule in f.world.tree.rules:
        if card and isinstance(rule, Effect) and rule.kind == card.kind:
            yield from follow(rule, f.world, you, {THIS: card})


@do.register
def _(node: st.Signal, f):
    if leaving := {"stop": Stop(), "again": Again(), "restart": Leave("restart")}.get(node.what):
        raise leaving
    if node.what == "reverse":
        f.world.direction *= -1
    elif node.what == "replace" and f.world.interrupting:
        f.world.interrupting[list(f.world.interrupting)[-1]] = True


@do.register
def _(node: st.TurnChange, f):
    world, seat = f.world, value(node.actor, f)
    if node.what == "out" and seat not in world.out:
        world.announce("out", seat)
    if node.what == "start" and world.tree.has_rounds:
        world.next_starter = seat
    elif node.what in ("next", "start"):
        world.next_seat = seat
    elif node.what == "in":
        world.out -= {seat} - world.lost
    else:
        {"extra": world.extra_turns.append, "miss": world.missed.append, "out": world.out.add}[node.what](
            seat
        )


@do.register
def _(node: st.LastTurns, f):
    world = f.world
    order, others = world.ring(world.starter), world.others(world.active)
    seats = {"others": others, "all": [*others, world.active], "same": order[order.index(world.active) + 1 :]}
    if world.last_turns is None:
        world.last_turns, world.reason = seats[node.who], node.reason


@do.register
def _(node: st.End, f):
    if node.reason and node.what != "turn":
        f.world.reason = node.reason
    raise Leave(node.what)


@do.register
def _(node: st.Win, f):
    who = value(node.who, f)
    if who:
        f.world.won = _with_teams(who, f)
        do(st.End("game", node.reason), f)


def _with_teams(who, f):
    return sorted({each for seat in (who if isinstance(who, list) else [who]) for each in f.world.team(seat)})


@do.register
def _(node: st.Lose, f):
    world = f.world
    losers = set(_with_teams(value(node.who, f), f)) - world.lost
    world.lost, world.out = world.lost | losers, world.out | losers
    left = [seat for seat in world.seats if seat not in world.lost]
    if not losers or world.section == "game_end":
        return
    if not left or left == world.team(left[0]):
        world.won = left
        do(st.End("game", node.reason or ("" if left else "the game was lost")), f)
    if world.active in losers and world.section.startswith("turn"):
        do(st.End("turn", ""), f)


@do.register
def _(node: st.Secretly, f):
    yield from block(node.body, f)


@do.register
def _(node: st.If, f):
    yield from block(node.body if value(node.test, f) else node.otherwise, f)


@do.register
def _(node: st.While, f):
    able = object()
    f.names[able] = True
    while f.names[able] and value(node.test, f):
        f.world.step()
        yield from block(node.body, replace(f, attempts=(able,)) if node.while_able else f)


@do.register
def _(node: st.Repeat, f):
    for _ in range(number(node.times, f)):
        yield from block(node.body, f)


@do.register
def _(node: st.For, f):
    if isinstance(node.among, v.Trait):
        among = column_values(node.among, None, f)
    else:
        among = (cards if isinstance(node.among, v.Cards) else value)(node.among, f)
    if node.key:
        among = sorted(among, key=lambda each: number(node.key, f.given({node.variable: each})))
    for each in among:
        f.names[node.variable] = each
        yield from block(node.body, f)


@do.register
def _(node: st.ForPlayer, f):
    f.names[node.variable] = seat = value(node.player, f)
    f.falls_short(not seat)
    yield from block(node.body if seat else (), f)


@do.register
def _(node: st.Attempt, f):
    f.names[node.done] = True
    inner = replace(f, attempts=(*f.attempts, node.done))
    for each in node.body:
        if isinstance(each, st.If) and not each.otherwise:
            inner.falls_short(not value(each.test, f))
        yield from block([each], inner)
