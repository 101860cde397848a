"""Guess the secret counters, notes and roles that a seat cannot see."""

from random import Random

from printkit.rules.library.state import State


def guess_secrets(g: State, seat: int, random: Random) -> None:
    """No guess depends on the real value."""
    layout = g.layout
    starts = {key: start for notes in layout.resets.values() for key, start in notes.items()}
    for key in (each for each in g.table.secrets if g.table.knower(each) != seat):
        name, _ = layout.keepers[key]
        sort, own = layout.program.kept[name], g.notes.get(layout.each(name)[seat])
        if sort == "list":
            g.table.tallies[key] = []
        elif sort == "role":
            g.notes[key] = random.choice([each for each in g.table.seats if each != seat] or [0])
        elif sort == "flag":
            g.notes[key] = random.random() < 0.5
        elif sort == "counter" or isinstance(own, int):
            usual = max(each for each in (starts[key], own, 1) if isinstance(each, int))
            g.notes[key] = random.randint(0, 2 * usual)
        else:
            g.notes[key] = starts[key]
