"""Put a line's several meanings to the author, each spelt out so that it can be copied."""

from typing import Any

from printkit.rules.english.rules import in_one_row, statement_rows, wording
from printkit.rules.resolve.costs import with_costs
from printkit.rules.resolve.scope import Scope
from printkit.rules.resolve.variables import with_loops_extended, without_dead_stores
from printkit.rules.syntax.lines import Ambiguity, Remedy, as_written
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable, free_in

MOST_SHOWN = 3


def spelt_out(s: Scope, meanings: list[Any]) -> Ambiguity:
    remedies = [Remedy(_sentence(s, each)) for each in meanings[:MOST_SHOWN]]
    message = f"This can be read in {'two' if len(meanings) == 2 else 'several'} ways."
    return Ambiguity(message, s.line.source, s.line.words[0], s.line, list(dict.fromkeys(remedies)))


def _sentence(s: Scope, meaning: Any) -> str:
    """What earlier lines have named has no letter, so it is called as those lines would call it."""
    names = {each: _called(s, each) for each in free_in(meaning)}
    if type(meaning) is not tuple:
        verb = next((at for at, word in enumerate(s.line.stems) if word in ("if", "is")), 0)
        verb = (
            s.line.stems.index("if")
            if s.line.stems[:3] == ("a", "card", "is") and "if" in s.line.stems
            else verb
        )
        lead = "" if s.line.is_bullet or not verb else as_written(s.line.words[: verb + 1]) + " "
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
        cards = list(
            dict.fromkeys(
                e.meaning for e in s.mentions if e.sort == "card" and e.meaning != THIS and not e.doubt
            )
        )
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
