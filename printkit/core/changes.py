"""What differs between two versions of an edition."""

from collections.abc import Iterator

from printkit.core.model import Manifest, Setting


def changed_settings(old: Manifest, new: Manifest) -> Iterator[tuple[str, Setting | None, Setting]]:
    """Each one's name, and its value before and after."""
    pairs = ((name, old.settings.get(name), value) for name, value in new.settings.items())
    return (each for each in pairs if each[1] != each[2])


def quantities_compared(old: Manifest, new: Manifest, pile: str | None = None) -> dict[str, tuple[int, int]]:
    """By kind: how many there are before and after."""
    before, after = old.quantities(pile), new.quantities(pile)
    return {kind: (before.get(kind, 0), after.get(kind, 0)) for kind in before | after}
