"""Put a line's several meanings to the author, each spelt out so that it can be copied."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from printkit.rules.english.rules import in_one_row, statement_rows, wording
from printkit.rules.resolve.costs import with_costs
from printkit.rules.resolve.owners import as_it_lies
from printkit.rules.resolve.scope import Scope, cards_in_order
from printkit.rules.resolve.variables import with_loops_extended, without_dead_stores
from printkit.rules.syntax.lines import Ambiguity, Line, Mistake, Remedy, as_written, read_lines
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable, free_in, renumbered, rewrite
from printkit.rules.tree.statements import Option

MOST_SHOWN, MOST_REWORDINGS = 3, 24
_DONE = {"drawn": "draw", "played": "play", "discarded": "discard", "revealed": "show", "chosen": "choose"}
_PRONOUNS = ("it", "its", "they", "them", "their")


def spelt_out(s: Scope, meanings: list[Any], read: Callable[[Line], Any]) -> Ambiguity:
    """Each meaning is put in the author's own words if a small change will do, since cards print them.

    `read` gives the one meaning of another line in the same place, or None.
    """
    reworded: dict[object, str] = {}
    for text in islice(_rewordings(s), MOST_REWORDINGS):
        with suppress(Mistake):
            (line,) = read_lines(replace(s.line.source, text=text))
            line.children = s.line.children
            reworded.setdefault(_comparable(read(line)), text)
    sentences = (reworded.get(_comparable(each)) or _sentence(s, each) for each in meanings[:MOST_SHOWN])
    remedies = [Remedy(each) for each in dict.fromkeys(sentences)]
    message, word = f"This can be read in {'two' if len(meanings) == 2 else 'several'} ways.", None
    is_unnamed = len(remedies) == 1 or any("that player" in each.sentence for each in remedies)
    if is_unnamed and (word := next((w for w in s.line.words if w.stem in _PRONOUNS), None)):
        message = f"'{word.text}' could mean more than one of those named before. Name the one that is meant."
    return Ambiguity(message, s.line.source, word or s.line.words[0], s.line, () if word else remedies)


def _comparable(meaning: Any) -> object:
    """An option's words may change with the wording, and what it does stays the same."""
    unnamed = rewrite(
        meaning, lambda node: node.but(words=tuple(node.picks)) if isinstance(node, Option) else node
    )
    return renumbered(without_dead_stores(unnamed))


def _rewordings(s: Scope) -> Iterator[str]:
    """Yield the line with a comma more, a clause moved, or one thing named in full."""
    words = s.line.words
    piles = [spec.title for spec in s.unit.piles.values() if spec.is_own and spec.seen_by == "everyone"]
    for at, word in enumerate(words):
        head, rest, after = as_written(words[:at]), as_written(words[at + 1 :]), as_written(words[at + 2 :])
        following = words[at + 1].stem if words[at + 1 :] else ""
        gap = ", " if following and words[at + 1].after_comma else " "
        if word.stem in ("and", "or") and at and rest:
            if word.stem == "and":
                yield from (f"{head}, then {rest}", f"{head} and you {rest}")
                ending = "es" if following.endswith(("s", "h")) else "s"
                yield f"{head} and {words[at + 1].text}{ending} {after}".strip()
            yield f"{head}, {word.text} {rest}"
        elif word.stem in ("if", "unless", "for", "while", "until") and at:
            start = word.text.capitalize() if head[:1].isupper() else word.text
            yield f"{start} {rest}, {head[:1].lower()}{head[1:]}"
        ways = {
            ("in", "play"): ["you have in play", *(f"in any {pile}" for pile in piles)],
            ("next", "player"): ["the player after you", "the player after them"],
            ("previous", "player"): ["the player before you", "the player before them"],
        }
        yield from (f"{head} {way} {after}".strip() for way in ways.get((word.stem, following), ()))
        if word.stem == "has" or s.unit.vocabulary.get("noun", (word.stem,)):
            yield from (
                f"{as_written(words[: at + 1])} in {pile}{gap}{rest}".strip() for pile in ("hand", "play")
            )
        if word.stem in ("it", "its"):
            ending = "'s" if word.stem == "its" else ""
            done = {each.meaning[0] for each in s.mentions if each.sort == "deed"}
            which = (*(each for each, verb in _DONE.items() if verb in done), "first", "second")
            yield from (f"{head} the {each} card{ending} {rest}".strip() for each in which)


def _sentence(s: Scope, meaning: Any) -> str:
    """What earlier lines have named has no letter, so it is called as those lines would call it."""
    meaning = rewrite(meaning, as_it_lies)
    names = {each: _called(s, each) for each in free_in(meaning)}
    if type(meaning) is not tuple:
        verb = next((at for at, word in enumerate(s.line.stems) if word in ("if", "is")), 0)
        verb = (
            s.line.stems.index("if")
            if s.line.stems[:3] == ("a", "card", "is") and "if" in s.line.stems
            else verb
        )
        lead = (
            ""
            if s.line.is_bullet or s.context.part_of == "case" or not verb
            else as_written(s.line.words[: verb + 1]) + " "
        )
        return lead + wording(meaning, s.unit, names)
    steps = without_dead_stores(with_costs(with_loops_extended(without_dead_stores(meaning)), {}))
    lead = "otherwise: " if s.line.stems[0] in ("otherwise", "else") else ""
    return lead + in_one_row(statement_rows(steps, s.unit, names))


def _called(s: Scope, variable: Variable) -> str:
    if variable == THIS:
        return "this card"
    if variable.key.startswith("letter "):
        return variable.key.removeprefix("letter ")
    mentions = [each for each in s.mentions if each.meaning == variable]
    if not mentions:
        return "that many"
    mention = mentions[-1]
    if mention.sort == "card" and s.latest("card") != mention:
        cards: list[Any] = cards_in_order(s)
        return (
            f"the {('first', 'second', 'third')[min(cards.index(variable), 2)]} card"
            if variable in cards
            else "it"
        )
    if mention.sort == "value":
        return "that many" if mention.name == ("number",) else f"the {' '.join(mention.name)}"
    return {"card": "that card", "cards": "those cards", "player": "that player"}.get(
        mention.sort, "that pile"
    )
