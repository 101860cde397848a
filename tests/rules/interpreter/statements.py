"""Counting, remembering, other rules, the order of play, and blocks."""

from dataclasses import replace

from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS, Effect
from tests.rules.interpreter.conditions import arguments, named
from tests.rules.interpreter.running import Again, Leave, Stop, block, do, follow
from tests.rules.interpreter.values import cards, column_values, key, number, value, whole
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
        world.announce("roll", value(node.actor, f), sum(world.dice))


@do.register
def _(node: st.Reroll, f):
    dice, shown = f.world.dice, number(node.number, f)
    f.falls_short(shown not in dice)
    if shown in dice:
        dice[dice.index(shown)] = f.world.roll()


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
def _(node: st.Say, f):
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
    if node.what == "next":
        world.next_seat = seat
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
        f.world.won = sorted(who) if isinstance(who, list) else [who]
        do(st.End("game", node.reason), f)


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
