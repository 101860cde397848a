"""Words for a column, or for a number that the rules define for each card."""

from printkit.rules.resolve.phrases.named import Name, definition_of
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.unit import Defined, Unit
from printkit.rules.syntax.grammar import Convention, phrase
from printkit.rules.syntax.lines import Misreading, Remedy
from printkit.rules.syntax.words import stems
from printkit.rules.tree.facts import depends_on_player, is_fixed
from printkit.rules.tree.game import THIS, Definition
from printkit.rules.tree.nodes import has
from printkit.rules.tree.values import KIND, Cell, OneOf, Player, Text, Trait, Value


def definitions(s: Scope) -> dict[tuple[str, str], Definition]:
    return {key: each.definition for key, each in s.unit.defined.items() if each.definition}


def for_whom(s: Scope, defined: Defined, player: Player | None) -> Player | None:
    """Return the player for whom a definition is worked out, if it matters."""
    definition = definition_of(s, defined)
    return (player or s.actor) if definition and depends_on_player(definition.meaning) else None


@phrase("trait", "<measure_name> ['(' for <player> ')']")
def _measure(s: Scope, name: Name, player: Player | None) -> Trait:
    definition = definition_of(s, name.meaning)
    if definition and has(OneOf, definition.meaning) and s.context.part_of != "best total":
        message = f"A card's {name.text} can be either of two numbers, so it counts only in a best total."
        raise s.mistake(
            message, name.words[0], Remedy(f"score the best total {name.text} in your hand, up to 21")
        )
    return trait_named(s, name.meaning.name, True, for_whom(s, name.meaning, player))


@phrase("trait", "<column_name>")
@phrase("trait", "card <column_name>", by=Convention.SHORTHAND)
@phrase("trait", "printed <column_name>", by=Convention.SET_PHRASE)
def _column(s: Scope, name: Name) -> Trait:
    return trait_named(s, name.meaning).but(is_printed=bool(s.unit.vocabulary.get("measure", name.stems)))


@phrase("trait", "[card] name", by=Convention.SHORTHAND)
def _name(s: Scope) -> Trait:
    if s.unit.vocabulary.get("column", ("name",)):
        raise Misreading
    return KIND


def is_of_words(unit: Unit, name: str) -> bool:
    """Return whether a column of that name holds words, and no numbers."""
    cells = unit.cards.values(column) if (column := unit.vocabulary.get("column", stems(name))) else []
    return bool(cells) and all(isinstance(cell, str) for cell in cells)


def is_a_word(unit: Unit, value: Value) -> bool:
    if not isinstance(value, Cell):
        return isinstance(value, Text) and bool(value.text)
    if not value.trait.is_defined:
        return is_of_words(unit, value.trait.name)
    definition = unit.defined["measure", value.trait.name].definition
    return bool(definition and definition.is_word)


def column_as_played(s: Scope, column: str) -> Trait:
    """Return the column, or what the rules make of it if they give some cards another word in it."""
    defined = s.unit.vocabulary.get("measure", stems(column))
    is_readable = defined and not defined.is_in_progress and is_of_words(s.unit, column)
    if is_readable and (definition := definition_of(s, defined)) and definition.is_word:
        return Trait(defined.name, True, for_whom(s, defined, None))
    return Trait(column)


def trait_named(s: Scope, name: str, is_defined: bool = False, player: Player | None = None) -> Trait:
    return Trait(name, is_defined, player, stems(name) in s.unit.changed)


def numeric_trait(s: Scope, trait: Trait) -> Trait:
    if is_a_word(s.unit, Cell(THIS, trait)):
        example = "" if trait.is_defined else f" such as '{s.unit.cards.values(trait.name)[0]}'"
        message = f"The column '{trait.name}' holds words{example}, not whole numbers."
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
