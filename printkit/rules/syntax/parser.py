"""Find every reading of a line with Lark's Earley parser.

A word can be several things at once ("draw" is a verb and a pile), so each is handed to the parser with
all its classes. Each line gets a grammar of only those patterns whose words it has, which keeps it quick.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from lark.common import ParserConf
from lark.exceptions import UnexpectedEOF, UnexpectedToken
from lark.grammar import NonTerminal, Rule, Terminal
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import TokenNode

from printkit.rules.syntax.grammar import PATTERNS, Convention, Parse, Pattern, Symbol, expansions, itself
from printkit.rules.syntax.vocabulary import Vocabulary
from printkit.rules.syntax.words import Word, numeral

# Words that begin something to choose, and so cannot be part of a move's own name.
_NOT_FREE = {"a", "another", "your", "their", "where", "if", "unless", "once", "then"}
_LETTER = re.compile(r"[b-z]\d*")
_SIDED = re.compile(r"\d?d[1-9]\d{0,2}|([1-9]\d?|six)-sided")
_SIZE = re.compile(r"\d{1,2}x\d{1,2}")
_RANGE = re.compile(r"\d{1,3}-\d{1,3}")


class _Token(NamedTuple):
    at: int
    classes: frozenset[str]


# There is one symbol for each name, so they can be compared in C. The parser does little else.
class _Part(NonTerminal):
    __hash__, __eq__ = object.__hash__, object.__eq__


class _Class(Terminal):
    __hash__, __eq__ = object.__hash__, object.__eq__


_part, _class = cache(_Part), cache(_Class)


@dataclass(frozen=True, eq=False)
class _Production:
    order: int
    pattern: Pattern
    symbols: tuple[Symbol, ...]
    arguments: int
    needs_words: frozenset[str]
    needs_parts: frozenset[str]

    @cached_property
    def rule(self) -> Rule:
        expansion = [(_class if each.is_word else _part)(each.name) for each in self.symbols]
        return Rule(_part(self.pattern.part), expansion, order=self.order)


class _Predictions:
    """The rules that may start at the word in hand. Lark would try them all."""

    def __init__(self, productions: Sequence[_Production], tokens: Sequence[_Token]) -> None:
        self.tokens, self.at = tokens, 0
        # A bit for each place at which a symbol may start.
        words, parts, is_growing = _places(tokens), Counter[str](), True
        while is_growing:
            is_growing = False
            for each in reversed(productions):
                first, part = each.symbols[0], each.pattern.part
                if new := (words if first.is_word else parts).get(first.name, 0) & ~parts[part]:
                    parts[part], is_growing = parts[part] | new, True
        self.rules: dict[str, list[tuple[int, Rule]]] = {}
        for each in productions:
            starts = (words if each.symbols[0].is_word else parts).get(each.symbols[0].name, 0)
            self.rules.setdefault(each.pattern.part, []).append((starts, each.rule))
        self.given: set[str] = set()

    def lex(self, _expected: object) -> Iterator[_Token]:
        for token in self.tokens:
            yield token
            self.at += 1
            self.given.clear()

    def __getitem__(self, part: NonTerminal) -> list[Rule]:
        if part.name in self.given:
            return []
        self.given.add(part.name)
        return [rule for starts, rule in self.rules[part.name] if starts >> self.at & 1]


def parse(words: tuple[Word, ...], part: str, vocabulary: Vocabulary) -> Parse | None:
    """Return the ways to read all of the words as one `part` of speech."""
    return _parse(_tokens(words, vocabulary), part)


# Lines of one shape share their readings, and an edit leaves the other lines' as they were.
@lru_cache(8192)
def _parse(tokens: tuple[_Token, ...], part: str) -> Parse | None:
    usable = _usable(_fitting(tokens), part)
    if not usable:
        return None
    try:
        return _Forest().parse(_run(usable, tokens, part))
    except (UnexpectedEOF, UnexpectedToken):
        return None


def where_it_stops(words: tuple[Word, ...], part: str, vocabulary: Vocabulary) -> int:
    """Return the number of the first word that no sentence could go on with."""
    try:
        _run(_whole_grammar(part), _tokens(words, vocabulary), part)
    except UnexpectedToken as error:
        return cast(_Token, error.token).at
    except UnexpectedEOF:
        pass
    return len(words)


@cache
def _productions() -> list[_Production]:
    productions: list[_Production] = []
    for pattern in PATTERNS:
        ways, arguments = expansions(pattern.text)
        for symbols in filter(None, ways):
            words = frozenset([each.name for each in symbols if each.is_word])
            parts = frozenset([each.name for each in symbols if not each.is_word])
            productions.append(_Production(len(productions), pattern, symbols, arguments, words, parts))
    return productions


@cache
def _by_rarest_word() -> dict[str, list[_Production]]:
    uses = Counter(name for each in _productions() for name in each.needs_words)
    groups: dict[str, list[_Production]] = {}
    for each in _productions():
        groups.setdefault(min(each.needs_words, key=uses.__getitem__, default=""), []).append(each)
    return groups


@cache
def classes_by_word() -> dict[str, set[str]]:
    classes: dict[str, set[str]] = {}
    for name in {name for each in _productions() for name in each.needs_words}:
        for word in name.split("|"):
            classes.setdefault(word, set()).add(name)
    return classes


def _tokens(words: tuple[Word, ...], vocabulary: Vocabulary) -> tuple[_Token, ...]:
    return tuple(
        _Token(
            at,
            _classes(
                e.stem,
                e.is_quoted,
                e.after_comma,
                e.after_the,
                _is_a_face(words, at),
                tuple(vocabulary.names_at(words, at)),
            ),
        )
        for at, e in enumerate(words)
    )


def _is_a_face(words: tuple[Word, ...], at: int) -> bool:
    """Return whether it is a number that names cards: "7s", or "a 7"."""
    is_one = at > 0 and words[at - 1].stem in ("a", "each", "another")
    return words[at].stem.isdigit() and len(words[at].stem) < 4 and (is_one or words[at].is_inflected)


@lru_cache(8192)
def _classes(
    stem: str,
    is_quoted: bool,
    after_comma: bool,
    after_the: bool,
    is_face: bool,
    starts: tuple[tuple[str, int], ...],
) -> frozenset[str]:
    """`starts` are the sort and length of each of the game's names that start with the word."""
    is_plain = stem[:1].isalnum()
    tests = {
        "ANY": True,
        "WORD": is_plain,
        "FREE": is_plain and stem not in _NOT_FREE,
        "NUMERAL": numeral(stem) is not None,
        "FACE": is_face,
        "LETTER": _LETTER.fullmatch(stem),
        "SIDED": _SIDED.fullmatch(stem),
        "SIZE": _SIZE.fullmatch(stem),
        "RANGE": _RANGE.fullmatch(stem),
        "QUOTED": is_quoted,
        f"{'COMMA' if after_comma else 'BARE'}_{stem.upper()}": True,
        f"THE_{stem.upper()}": after_the,
    }
    names = [stem, *(name for name, holds in tests.items() if holds)]
    named = [f"{sort}:{length}".upper() for sort, length in starts]
    names += named + [f"THE_{name}" for name in named if after_the]
    return frozenset(each for name in names for each in classes_by_word().get(name, ()))


def _places(tokens: Sequence[_Token]) -> dict[str, int]:
    """Return, for each class of words, a bit for each place at which the line has one."""
    places: dict[str, int] = {}
    for token in tokens:
        for name in token.classes:
            places[name] = places.get(name, 0) | 1 << token.at
    return places


def _fitting(tokens: Sequence[_Token]) -> list[_Production]:
    """Return the productions whose words the line has, in their order and as close as they must be."""
    places = _places(tokens)
    everywhere, known, fitting = (2 << len(tokens)) - 1, set(places), []
    likely = [each for name in ("", *places) for each in _by_rarest_word().get(name, ())]
    for production in [each for each in likely if each.needs_words <= known]:
        # A bit for each place at which the next symbol may start.
        starts = everywhere
        for symbol in production.symbols:
            starts = (starts & places[symbol.name] if symbol.is_word else -(starts & -starts)) << 1
            starts &= everywhere
        if starts:
            fitting.append(production)
    return sorted(fitting, key=lambda each: each.order)


def _usable(waiting: list[_Production], start: str) -> list[_Production]:
    by_part: dict[str, list[_Production]] = {}
    parts: set[str] = set()
    known = -1
    while known < (known := len(parts)):
        waiting, tried = [], waiting
        for each in tried:
            if each.needs_parts <= parts:
                by_part.setdefault(each.pattern.part, []).append(each)
                parts.add(each.pattern.part)
            else:
                waiting.append(each)
    reached = [start]
    for part in reached:
        wanted = {name for each in by_part.get(part, ()) for name in each.needs_parts}
        reached += sorted(wanted.difference(reached))
    return [each for part in reached for each in by_part.get(part, ())]


@cache
def _whole_grammar(start: str) -> list[_Production]:
    return _usable(_productions(), start)


def _run(productions: Sequence[_Production], tokens: Sequence[_Token], start: str) -> Any:
    lexer = cast(Any, SimpleNamespace(lexer_type="basic", terminals_by_name={}))
    parser: Any = Parser(
        lexer, ParserConf([], {}, []), lambda term, token: term.name in token.classes, tree_class=None
    )
    # Given the rules at the start, Lark works out tables that take longer than the parse and go unused.
    parser.predictions = _Predictions(productions, tokens)
    parser.NON_TERMINALS = set(map(_part, parser.predictions.rules))
    parser.TERMINALS = set(map(_class, {name for each in productions for name in each.needs_words}))
    return parser.parse(parser.predictions, start)


class _Forest:
    """Turns Lark's shared forest into Parses, which share their parts in the same way."""

    def __init__(self) -> None:
        self.known: dict[int, Parse] = {}

    def parse(self, node: Any) -> Parse:
        if id(node) not in self.known:
            ways = self.known.setdefault(id(node), Parse(node.start, node.end, [])).ways
            for packed in sorted(node.children, key=lambda each: each.rule.order):
                production = _productions()[packed.rule.order]
                for parts in self._parts(packed):
                    arguments: list[Parse | int | None] = [None] * production.arguments
                    for symbol, each in zip(production.symbols, parts, strict=True):
                        if symbol.slot is not None:
                            arguments[symbol.slot] = each
                    pattern, only = production.pattern, parts[0]
                    is_alias = pattern.meaning is itself and pattern.convention is Convention.NONE
                    if is_alias and len(parts) == 1 and isinstance(only, Parse):
                        ways += [way for way in only.ways if way not in ways]
                    else:
                        ways.append((pattern, tuple(arguments)))
        return self.known[id(node)]

    def _parts(self, packed: Any) -> list[tuple[Parse | int, ...]]:
        right = packed.right
        last = right.token.at if isinstance(right, TokenNode) else self.parse(right)
        if packed.left is None:
            return [(last,)]
        return [(*before, last) for each in packed.left.children for before in self._parts(each)]
