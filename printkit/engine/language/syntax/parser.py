"""Find the readings of a line with Lark's Earley parser.

A word can be several things at once ("draw" is a verb and a pile), so each is handed to the parser with
all its classes. Each line gets a grammar of only those patterns whose words it has, which keeps it quick.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import Any, cast

from lark.common import ParserConf
from lark.exceptions import UnexpectedEOF, UnexpectedToken
from lark.grammar import NonTerminal, Rule, Terminal
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import TokenNode

from printkit.engine.language.syntax.grammar import PATTERNS, Node, Pattern, Symbol, expansions
from printkit.engine.language.syntax.vocabulary import Vocabulary
from printkit.engine.language.syntax.words import Word, numeral

MOST_READINGS = 12
# Words that begin something to choose, and so cannot be part of a move's own name.
_NOT_FREE = {"a", "another", "your", "their", "where", "if", "unless", "once", "then"}
_Reading = tuple[float, Any]


@dataclass(frozen=True)
class Stop:
    """Where the parser could go no further: the word's number, and the classes that it would have taken."""

    at: int
    expected: frozenset[str]


@dataclass(frozen=True)
class _Token:
    word: Word
    at: int
    classes: frozenset[str]


@dataclass(frozen=True)
class _Production:
    rule: Rule
    pattern: Pattern
    symbols: tuple[Symbol, ...]
    arguments: int
    needs_words: frozenset[str]
    needs_parts: frozenset[str]


def readings(words: tuple[Word, ...], part: str, vocabulary: Vocabulary) -> list[Node]:
    """The likeliest ways to read all of the words as one `part` of speech."""
    tokens = _tokens(words, vocabulary)
    usable = _usable(frozenset().union(*(token.classes for token in tokens)), part)
    if not usable:
        return []
    try:
        forest = _parse(_parser([each.rule for each in usable], part), tokens, part)
    except (UnexpectedEOF, UnexpectedToken):
        return []
    return [node for _, node in _Ranking(words).of(forest)]


def where_it_stops(words: tuple[Word, ...], part: str, vocabulary: Vocabulary) -> Stop:
    try:
        _parse(_whole_parser(part), _tokens(words, vocabulary), part)
    except UnexpectedToken as error:
        return Stop(cast(_Token, error.token).at, frozenset(error.expected))
    except UnexpectedEOF as error:
        return Stop(len(words), frozenset(map(str, error.expected)))
    return Stop(len(words), frozenset())


@cache
def _productions() -> list[_Production]:
    productions: list[_Production] = []
    seen = set()
    for pattern in PATTERNS:
        ways, arguments = expansions(pattern.text)
        for symbols in filter(None, ways):
            expansion = [(Terminal if each.is_word else NonTerminal)(each.name) for each in symbols]
            rule = Rule(NonTerminal(pattern.part), expansion, order=len(productions))
            assert rule not in seen, rule
            seen.add(rule)
            words, parts = (frozenset(s.name for s in symbols if s.is_word == flag) for flag in (True, False))
            productions.append(_Production(rule, pattern, symbols, arguments, words, parts))
    return productions


@cache
def classes_by_word() -> dict[str, set[str]]:
    classes: dict[str, set[str]] = {}
    for name in {name for each in _productions() for name in each.needs_words}:
        for word in name.split("|"):
            classes.setdefault(word, set()).add(name)
    return classes


def _tokens(words: tuple[Word, ...], vocabulary: Vocabulary) -> list[_Token]:
    tokens = []
    for at, word in enumerate(words):
        is_plain = word.stem[:1].isalnum()
        joins = word.stem in ("and", "then") and at + 1 < len(words)
        tests = {
            "ANY": True,
            "WORD": is_plain,
            "FREE": is_plain and word.stem not in _NOT_FREE,
            "NUMERAL": numeral(word.stem) is not None,
            "QUOTED": word.is_quoted,
            "THE": word.after_the,
            "COMMA_AND": word.after_comma and word.stem == "and",
            "COMMA_OR": word.after_comma and word.stem == "or",
            "BARE_AND": not word.after_comma and word.stem == "and",
            "BARE_OR": not word.after_comma and word.stem == "or",
            # "each player draws, then discards" goes on about each player; "…, then discard" does not.
            "THEN_THEY": joins and words[at + 1].text.endswith("s") and words[at + 1].stem[-1:] != "s",
        }
        names = [word.stem, *(name for name, holds in tests.items() if holds)]
        named = [f"{sort}:{length}".upper() for sort, length in vocabulary.names_at(words, at)]
        names += named + [f"THE_{name}" for name in named if word.after_the]
        classes = frozenset(each for name in names for each in classes_by_word().get(name, ()))
        tokens.append(_Token(word, at, classes))
    return tokens


def _usable(classes: frozenset[str], start: str) -> list[_Production]:
    waiting = [each for each in _productions() if each.needs_words <= classes]
    by_part: dict[str, list[_Production]] = {}
    while ready := [each for each in waiting if each.needs_parts <= by_part.keys()]:
        waiting = [each for each in waiting if not each.needs_parts <= by_part.keys()]
        for each in ready:
            by_part.setdefault(each.pattern.part, []).append(each)
    reached = [start]
    for part in reached:
        wanted = {name for each in by_part.get(part, ()) for name in each.needs_parts}
        reached += sorted(wanted.difference(reached))
    return [each for part in reached for each in by_part.get(part, ())]


def _parser(rules: list[Rule], start: str) -> Parser:
    lexer = cast(Any, SimpleNamespace(lexer_type="basic", terminals_by_name={}))
    return Parser(
        lexer, ParserConf(rules, {}, [start]), lambda t, token: t.name in token.classes, tree_class=None
    )


@cache
def _whole_parser(start: str) -> Parser:
    every_class = frozenset().union(*classes_by_word().values())
    return _parser([each.rule for each in _usable(every_class, start)], start)


def _parse(parser: Any, tokens: Sequence[_Token], start: str) -> Any:
    return parser.parse(SimpleNamespace(lex=lambda _expected: tokens), start)


class _Ranking:
    """The cheapest few readings of each node of the parser's shared forest."""

    def __init__(self, words: tuple[Word, ...]) -> None:
        self.words = words
        self.known: dict[int, list[_Reading]] = {}

    def of(self, node: Any) -> list[_Reading]:
        if isinstance(node, TokenNode):
            return [(0, node.token.word)]
        if id(node) not in self.known:
            found = [each for packed in node.children for each in self._derivations(node, packed)]
            self.known[id(node)] = sorted(found, key=lambda reading: reading[0])[:MOST_READINGS]
        return self.known[id(node)]

    def _derivations(self, node: Any, packed: Any) -> Iterator[_Reading]:
        before = self.of(packed.left) if packed.left is not None else [(0, ())]
        production = _productions()[packed.rule.order]
        pattern, words = production.pattern, self.words[node.start : node.end]
        for (cost, parts), (more, part) in product(before, self.of(packed.right)):
            if node.is_intermediate:
                yield cost + more, (*parts, part)
                continue
            arguments: list[Node | Word | None] = [None] * production.arguments
            for symbol, each in zip(production.symbols, (*parts, part), strict=True):
                if symbol.slot is not None:
                    arguments[symbol.slot] = each
            # Every pattern costs a little, so that the plainest reading wins a tie.
            own = pattern.cost + 0.001 - 0.02 * len(words) * pattern.greedy
            yield cost + more + own, Node(pattern, tuple(arguments), words)
