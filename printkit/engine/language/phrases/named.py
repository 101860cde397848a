"""Names: of piles, settings, kinds of card and all else that differs from game to game."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from printkit.engine.language.names import Variable
from printkit.engine.language.scope import Scope
from printkit.engine.language.syntax.grammar import phrase
from printkit.engine.language.syntax.lines import as_written
from printkit.engine.language.syntax.vocabulary import LONGEST_NAME
from printkit.engine.language.syntax.words import Stems, Word

SORTS = (
    *("pile", "own_pile", "setting", "switch", "column", "noun", "measure", "formula", "local", "mark"),
    *("variable", "own_variable", "list", "own_list", "role", "flag", "own_flag", "rule", "rule_part"),
    *("listed_pile", "the_noun", "the_column"),
)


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


def _look_up(sort: str, scope: Scope, words: tuple[Word, ...]) -> Name:
    return Name(
        scope.unit.vocabulary.get(sort.removeprefix("the_"), tuple(word.stem for word in words)), words
    )


for _sort in SORTS:
    for _length in range(1, LONGEST_NAME + 1):
        # A long name is likelier to be meant than its words one by one.
        _text = f"{_sort.upper()}:{_length}{' ANY' * (_length - 1)}"
        phrase(f"{_sort}_name", _text, cost=-0.3 * (_length - 1))(partial(_look_up, _sort))


@phrase("new_name", "WORD", "<new_name> WORD")
def _new_name(_scope: Scope, words: tuple[Word, ...]) -> Name:
    return Name(None, words)


def key(scope: Scope, name: str, seat: str | None) -> str:
    """Code for the name under which the table keeps a thing: "market", or "hand 2" for seat 2."""
    return repr(name) if seat is None else f"{scope.unit.constant(f'each({name!r})', scope.place)}[{seat}]"


def variable_key(scope: Scope, variable: Variable, seat: str | None = None) -> str:
    scope.unit.mentioned.add(("variable", variable.name))
    return key(scope, variable.name, (seat or scope.actor) if variable.is_own else None)
