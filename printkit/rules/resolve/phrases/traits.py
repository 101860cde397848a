"""Words for a column, or for a number that the rules define for each card."""

from printkit.rules.resolve.phrases.named import Name, definition_of
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.unit import Defined
from printkit.rules.syntax.grammar import phrase
from printkit.rules.syntax.words import stems
from printkit.rules.tree.facts import depends_on_player, is_fixed
from printkit.rules.tree.game import Definition
from printkit.rules.tree.values import Cell, Player, Trait, Value


def definitions(s: Scope) -> dict[tuple[str, str], Definition]:
    return {key: each.definition for key, each in s.unit.defined.items() if each.definition}


def for_whom(s: Scope, defined: Defined, player: Player | None) -> Player | None:
    """Return the player for whom a definition is worked out, if it matters."""
    definition = definition_of(s, defined)
    return (player or s.actor) if definition and depends_on_player(definition.meaning) else None


@phrase("trait", "<measure_name> ['(' for <player> ')']")
def _measure(s: Scope, name: Name, player: Player | None) -> Trait:
    return trait_named(s, name.meaning.name, True, for_whom(s, name.meaning, player))


@phrase("trait", "<column_name>")
def _column(s: Scope, name: Name) -> Trait:
    return trait_named(s, name.meaning)


def trait_named(s: Scope, name: str, is_defined: bool = False, player: Player | None = None) -> Trait:
    return Trait(name, is_defined, player, stems(name) in s.unit.changed)


def numeric_trait(s: Scope, trait: Trait) -> Trait:
    cells = [] if trait.is_defined else s.unit.cards.values(trait.name)
    if cells and all(isinstance(cell, str) for cell in cells):
        message = f"The column '{trait.name}' holds words such as '{cells[0]}', not whole numbers."
        raise s.mistake(f"{message} Add a column of numbers, and use that.")
    return trait


def numeric(s: Scope, value: Value) -> Value:
    if isinstance(value, Cell):
        numeric_trait(s, value.trait)
    return value


def fixed_trait(s: Scope, trait: Trait) -> Trait:
    if not is_fixed(trait, definitions(s)):
        raise s.mistake(f"'{trait.name}' changes in play, so it cannot be used here.")
    return trait
