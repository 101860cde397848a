"""Compile a game's rules files, and the sentences on its cards, into one Program."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from traceback import walk_tb

from printkit.core.findings import Finding
from printkit.engine.faults import RulesMistakes
from printkit.rules.card_facts import card_facts
from printkit.rules.card_words import CardWords
from printkit.rules.findings import MISTAKE, effect_finding, findings_of, mistake_finding, question
from printkit.rules.pieces import pieces_in
from printkit.rules.program import Program
from printkit.rules.python.game import Printer
from printkit.rules.remedies import Adviser
from printkit.rules.resolve.game import GameReader
from printkit.rules.resolve.unit import MOST_MISTAKES
from printkit.rules.syntax.lines import Line, Source
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import GameRules
from printkit.rules.tree.nodes import Node, walk

_TOO_DEEP = (
    "This is part of too long a chain: of words that are each defined by the next, "
    "or of 'otherwise if' lines. Shorten the chain, or put its values in a column of the card list."
)
_IMPATIENT = "This acts as a card moves, so it can ask nobody and end nothing. Use 'when a …'."


def read_rules(sources: Sequence[Source], words: CardWords) -> tuple[GameRules, GameReader]:
    """Raises RulesMistakes, with a finding for each of the first few mistakes."""
    with _depth_explained():
        reader = GameReader(sources, words)
        if not (tree := reader.read()):
            adviser = Adviser(sources, words, reader)
            found = [mistake_finding(each, adviser) for each in reader.unit.mistakes]
            # The cards' mistakes come in the same run, where the rules are likely to play them.
            if any("effect" in each.stems for line in reader.lines for each in line.walk()):
                cells = islice(reader.effect_mistakes.items(), MOST_MISTAKES)
                found += (effect_finding(kind, mistake, adviser) for kind, mistake in cells)
            raise RulesMistakes(tuple(found))
    return tree, reader


def compile_rules(sources: Sequence[Source], words: CardWords) -> Program:
    """Raises RulesMistakes."""
    tree, reader = read_rules(sources, words)
    return compiled(Printer(tree), reader)


def compiled(printer: Printer, reader: GameReader) -> Program:
    tree, words = printer.game, reader.unit.cards
    with _depth_explained():
        code = printer.lines()
        nodes = list(walk(tree))
        findings = tuple(findings_of(tree, reader))
    if printer.impatient:
        raise RulesMistakes(
            tuple(Finding("error", MISTAKE, _IMPATIENT, each.place) for each in printer.impatient)
        )
    source, places = "\n".join(line for line, _ in code), tuple(at for _, at in code)
    try:
        compile(source, "<rules>", "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        at = places[(getattr(error, "lineno", 0) or 1) - 1]
        message = "This is too involved to be played. Split it into shorter sentences or rules."
        raise RulesMistakes((Finding("error", MISTAKE, message, at),)) from None
    changed = (
        node.store if isinstance(node, st.Change) else node.source
        for node in nodes
        if isinstance(node, st.Change | st.Transfer)
    )
    is_scored = ("formula", "score") in tree.defined or any(isinstance(each, v.Score) for each in changed)
    outcomes = [node for node in nodes if isinstance(node, st.Win | st.Lose)]
    sorts = set(map(type, outcomes))
    return Program(
        source,
        places,
        tuple(printer.module.watched),
        {at: question(node, reader) for at, node in printer.module.questions.items()},
        frozenset(node.name for node in nodes if isinstance(node, v.Setting | v.Switch)),
        {each.name: each.sort for each in tree.kept},
        {each.name: each.title for each in tree.piles},
        words.spellings,
        words.lists,
        tree.lowest_wins,
        is_scored,
        st.Win in sorts,
        len(sorts) > is_scored and all(_is_everyone(each.who) for each in outcomes),
        tuple(pieces_in(tree)),
        findings,
        card_facts(tree),
    )


def _is_everyone(who: v.Player | v.Players) -> bool:
    return isinstance(who, v.Players) and not (who.besides or who.where)


@contextmanager
def _depth_explained() -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        held = (each for frame, _ in walk_tb(error.__traceback__) for each in frame.f_locals.values())
        places = [each.place for each in held if isinstance(each, Line | Node) and each.place]
        raise RulesMistakes((Finding("error", MISTAKE, _TOO_DEEP, places[-1] if places else ""),)) from None
