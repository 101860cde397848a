"""Play compiled rules in each way that the engine can, and hold every position to the interpreter's."""

from contextlib import suppress
from math import floor
from random import Random

from printkit.engine.faults import Fault, explained
from printkit.engine.interface import clone, engine_of
from printkit.engine.table import Table, random_shuffler
from tests.rules.interpreter import conditions, course
from tests.rules.interpreter.world import World


def _position(piles, kept, scores, winners, order, ending, asked):
    return {
        **{f"pile {name}": each for name, each in piles.items()},
        **{name: list(each) if isinstance(each, list) else each for name, each in kept.items()},
        "scores and winners": (list(scores), list(winners)),
        "turn, round, active and out": order,
        "ending": ending or "",
        "seat and moves": None if ending else (asked[0], sorted(asked[1], key=repr)),
    }


def compiled_position(g):
    piles = {
        name: (pile.seen_by, [(card.kind, *sorted(g.marks.get(card.number, ()))) for card in pile])
        for name, pile in g.piles.items()
    }
    assert all(g.where[card.number] == name for name, pile in g.piles.items() for card in pile)
    order, asked = (g.turn, g.round, g.active, set(g.out)), (g.seat, g.moves)
    return _position(piles, g.notes | g.table.tallies, g.scores(), g.winners(), order, g.ending, asked)


def _with_marks(card):
    return card.kind, *sorted([*card.marks, *(f"{name}:{count}" for name, count in (+card.counters).items())])


def interpreted_position(world, asked):
    piles = {each.name: (each.seen_by, [*map(_with_marks, each.cards)]) for each in world.parts()}
    kept = {course.full_name(*key): each for key, each in world.kept.items()}
    order = world.turn, world.round, world.active, set(world.out)
    return _position(
        piles, kept, conditions.scores(world), conditions.winners(world), order, world.ending, asked
    )


def _one_move(g, random, made):
    moves = g.legal_moves()
    made.append(moves[floor(random.random() * len(moves))])
    g.apply(made[-1])
    return g


def _in_a_copy(g, random, made):
    """The original plays on in its own way, which the copy must not feel."""
    twin, g.table.shuffler = clone(g, g.table.shuffler), list
    with suppress(Fault), explained():
        g.apply(g.legal_moves()[-1])
    return _one_move(twin, random, made)


def _by_the_short_cut(g, random, made):
    engine_of(g).play_randomly(g, 1 + len(made) % 23, 10**9, random, made)
    return g


WAYS = {
    "plainly": _one_move,
    "with events": _one_move,
    "in a copy": _in_a_copy,
    "short cut": _by_the_short_cut,
}


def _compiled(rules, box, players, seed, most, way):
    """Return the moves made, and by their number the position that followed, or the Fault."""
    table, random = Table(box, players, random_shuffler(Random(f"shuffle {seed}"))), Random(seed)
    table.events = [] if way == "with events" else None
    made, positions = [], {}
    try:
        with explained():
            g = rules(table)
            g.set_up()
            positions[0] = compiled_position(g)
            while len(made) < most and not g.ending and g.moves:
                g = WAYS[way](g, random, made)
                positions[len(made)] = compiled_position(g)
    except Fault as fault:
        assert fault.code != "rules-raised", f"{way}: {fault.where}: {fault.message}"
        if fault.code != "no-legal-move":
            positions[len(made)] = fault
    return made, positions


def _interpreted(world, made):
    playing, positions = course.play(world), []
    for move in [None, *made]:
        world.steps = 0
        try:
            asked = None
            with suppress(StopIteration):
                asked = playing.send(move)
            positions.append(interpreted_position(world, asked))
        except RecursionError:
            return [*positions, Fault("endless-loop", "too deep")]
        except Fault as fault:
            return [*positions, fault]
        if not asked or (len(positions) <= len(made) and made[len(positions) - 1] not in asked[1]):
            break
    return positions


def _difference(found, wanted):
    if isinstance(found, Fault) or isinstance(wanted, Fault):
        faults = [each if isinstance(each, Fault) else "no fault" for each in (found, wanted)]
        return faults if "no fault" in faults else None
    return {
        name: (found.get(name), wanted.get(name))
        for name in found | wanted
        if found.get(name) != wanted.get(name)
    }


def assert_plays_as_read(rules, tree, words, box, players, seed, most=60):
    """Return the moves that were made, and the last position or the Fault."""
    played = {way: _compiled(rules, box, players, seed, most, way) for way in WAYS}
    longest = max((made for made, _ in played.values()), key=len)
    wanted = _interpreted(
        World(tree, words, box, players, random_shuffler(Random(f"shuffle {seed}"))), longest
    )
    for way, (made, positions) in played.items():
        for count, found in positions.items():
            last = [" ".join(map(str, move)) for move in made[max(count - 4, 0) : count]]
            difference = _difference(found, wanted[min(count, len(wanted) - 1)])
            assert not difference, f"{way}, after move {count} {last}; compiled, and then read: {difference}"
        assert made == longest[: len(made)], way
    return longest, wanted[-1]
