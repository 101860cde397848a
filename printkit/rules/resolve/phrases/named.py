"""Names: of piles, settings, kinds of card and all else that differs from game to game; and letters."""

from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.unit import Defined
from printkit.rules.syntax.grammar import Convention, phrase
from printkit.rules.syntax.lines import Misreading, as_written
from printkit.rules.syntax.vocabulary import LONGEST_NAME
from printkit.rules.syntax.words import Stems, Word
from printkit.rules.tree.game import Definition
from printkit.rules.tree.nodes import Variable, renumbered, substitute
from printkit.rules.tree.values import (
    Acting,
    CardsVariable,
    CardVariable,
    Done,
    NumberVariable,
    PileVariable,
    Player,
    PlayerVariable,
    ValueVariable,
)

Tree = TypeVar("Tree")
# The rules' own names go before ours. Words of the card list do not, as they were not chosen for the rules.
_OWN = (
    "setting",
    "switch",
    "measure",
    "shape",
    "formula",
    "local",
    "mark",
    "variable",
    "own_variable",
    "list",
    "own_list",
    "role",
    "flag",
    "own_flag",
    "standing",
    "rule",
)
_OTHERS = (
    "token",
    "pile",
    "own_pile",
    "column",
    "noun",
    "rule_part",
    "listed_pile",
    "the_noun",
    "the_column",
)
_SMALL_WORDS = {
    "a",
    "no",
    "any",
    "all",
    "other",
    "top",
    "first",
    "last",
    "random",
    "extra",
    "new",
    "target",
    "1",
}
LETTERED: dict[str, type[Variable]] = {
    "player": PlayerVariable,
    "card": CardVariable,
    "cards": CardsVariable,
    "number": NumberVariable,
    "value": ValueVariable,
    "pile": PileVariable,
    "step": Done,
}
LETTER_KEY = "letter "


@dataclass(frozen=True)
class Name:
    meaning: Any
    words: tuple[Word, ...]

    @property
    def stems(self) -> Stems:
        return tuple(word.stem for word in self.words)

    @property
    def text(self) -> str:
        return as_written(self.words).removeprefix("the ")

    def __hash__(self) -> int:
        return hash(self.words)


def _look_up(sort: str, s: Scope) -> Name:
    name, vocabulary = tuple(word.stem for word in s.words), s.unit.vocabulary
    s.meets(Convention.WHOLE_NAME, len(name) - 1)
    s.meets(Convention.OWN_WORD, sort in _OWN and (sort == "rule" or not vocabulary.get("noun", name)))
    # A card may be called "A" or "Top", and those words still mean what they do.
    s.meets(Convention.SHORTHAND, sort == "noun" and len(name) == 1 and name[0] in _SMALL_WORDS)
    return Name(vocabulary.get(sort.removeprefix("the_"), name), s.words)


for _sort in (*_OWN, *_OTHERS):
    for _length in range(1, LONGEST_NAME + 1):
        phrase(f"{_sort}_name", f"{_sort.upper()}:{_length}{' ANY' * (_length - 1)}")(
            partial(_look_up, _sort)
        )


@phrase("new_name", "WORD", "<new_name> WORD", lazy=True)
def _new_name(s: Scope, *_before: object) -> Name:
    return Name(None, s.words)


def definition_of(s: Scope, defined: Defined) -> Definition | None:
    """Return None if its line has a mistake."""
    if defined.is_in_progress:
        raise s.mistake("This word is defined in terms of itself. Define it with other words.")
    return defined.read(defined)


def stands_for(s: Scope, owner: Player | None, name: Name, sort: type) -> Any:
    """Return the card or the player that a line like "the lot is …" has named."""
    definition = definition_of(s, name.meaning)
    if not (definition and isinstance(definition.meaning, sort)):
        raise Misreading
    return substitute(renumbered(definition.meaning, str(s.span)), {Acting(): owner or s.context.you})


def lettered(noun: Word, letter: Word) -> Any:
    """Return the variable that words like "card X" stand for, anywhere in their rule."""
    sort = "cards" if noun.stem == "card" and noun.is_inflected else noun.stem
    return LETTERED[sort](LETTER_KEY + noun.text.casefold() + " " + letter.stem.upper())


@phrase("label", "called {player|card|number|value|pile} {LETTER}")
def _label(_s: Scope, noun: Word, letter: Word) -> Any:
    return lettered(noun, letter)


def labelled(s: Scope, tree: Tree, variable: Variable | None, label: Variable | None) -> Tree:
    """Return the tree with a label in the place of a variable of its own."""
    if label is None:
        return tree
    if type(label) is not type(variable):
        sort = next((name for name, each in LETTERED.items() if each is type(variable)), "")
        raise s.mistake(
            f"This can be called '{sort} X'." if sort else "This gives nothing to call by a letter."
        )
    s.mentions = tuple(
        each._replace(meaning=substitute(each.meaning, {variable: label})) for each in s.mentions
    )
    return substitute(tree, {variable: label})
