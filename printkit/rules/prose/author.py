"""Set up the writing of one edition's book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from printkit.core.model import Game, Manifest, kind_names
from printkit.engine.seats import player_counts
from printkit.rules.card_words import CardWords
from printkit.rules.compiler import compiled, read_rules
from printkit.rules.program import Program
from printkit.rules.prose.chapters import Author
from printkit.rules.prose.choices import Writer
from printkit.rules.prose.claims import Proofreader
from printkit.rules.prose.comments import Comments, read_comments
from printkit.rules.prose.edition import Edition
from printkit.rules.prose.prompts import option_in_words, quotations, reason
from printkit.rules.prose.simplify import simplified
from printkit.rules.prose.text import LIVE, Book, Contradiction, Passage, plain, sentences_of
from printkit.rules.python.game import Printer
from printkit.rules.resolve.game import GameReader
from printkit.rules.syntax.lines import Source
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.game import GameRules
from printkit.rules.tree.nodes import walk


def write_book(
    sources: Sequence[Source], words: CardWords, manifest: Manifest, players: range, names: Mapping[str, str]
) -> Book:
    """Raises RulesMistakes."""
    tree, reader = read_rules(sources, words)
    edition = Edition(tree, words, manifest, players, names)
    comments = read_comments(sources, reader.lines, manifest.settings)
    openers = (each for top in reader.lines for each in top.walk() if each.stems[0] in ("otherwise", "table"))
    comments.of_no_statement = {each.place for each in openers} - {each.place for each in walk(tree)}
    comments.winning = next((e.place for e in reader.lines[::-1] if e.stems[1:] == ("score", "win")), "")
    return Author(_writer(edition, reader, comments)).book()


def program_with_prompts(
    sources: Sequence[Source], words: CardWords, manifest: Manifest, players: range
) -> Program:
    """Return the program for the table. Raises RulesMistakes."""
    tree, reader = read_rules(sources, words)
    printer = Printer(tree, has_probes=True)
    program = compiled(printer, reader)
    edition = Edition(tree, words, manifest, players, kind_names(manifest.cards))
    writer = _writer(edition, reader, read_comments((), (), manifest.settings))
    return replace(
        program,
        options=tuple(tuple(option_in_words(writer, e) for e in options) for options in printer.options),
        reasons=tuple((each.rank, reason(writer, each)) for each in printer.module.probes or ()),
        labels=tuple(each.label for options in printer.options for each in options),
        names=tuple(_names_in(tree)),
        quotations=tuple(quotations(tree, reader.lines, manifest.settings)),
    )


def _names_in(tree: GameRules) -> Iterator[str]:
    yield from (each.name for each in tree.piles)
    yield from (each.name for each in tree.kept)
    for node in walk(tree):
        match node:
            case st.End() | st.LastTurns() | st.Win() | st.Lose():
                yield node.reason
            case st.Mark():
                yield node.mark
            case st.Say():
                yield node.text
            case v.OnCard():
                yield node.name


def _writer(edition: Edition, reader: GameReader, comments: Comments) -> Writer:
    nouns = {
        each.name
        for each in edition.tree.definitions
        if each.sort == "word" and reader.line_at(each.span).stems[:4] == ("a", "card", "is", "a")
    }
    writer = Writer(edition, simplified(edition, comments.instead.keys() | comments.after.keys()), nouns)
    writer.comments, writer.verbs = comments, {}
    return writer


def proofread(
    versions: Sequence[Sequence[Source]], words: CardWords, game: Game, passages: Sequence[Passage]
) -> list[Contradiction]:
    """The first of the `versions` is the game's own rules, whose #> comments are read too."""
    read = [read_rules(sources, words) for sources in versions]
    editions = [
        Edition(tree, words, manifest, player_counts(game), kind_names(manifest.cards))
        for tree, _ in read
        for manifest in game.editions.values()
    ]
    reader = read[0][1]
    comments = read_comments(versions[0], reader.lines, game.manifest().settings).written
    said = [
        Passage(place, each, plain(text))
        for place, text in comments
        for each in filter(None, sentences_of(plain(text)))
    ]
    proofreader = Proofreader(editions, reader)
    found = [each for passage in (*passages, *said) for each in proofreader.contradictions(passage)]
    for place, text in comments:
        if all(each.passage.place != place for each in found) and not LIVE.search(text):
            found += proofreader.unlike_its_line(Passage(place, plain(text), plain(text)))
    return found
