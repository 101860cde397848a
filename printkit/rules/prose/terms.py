"""Explain the words that the book has used: those that the rules define, and printkit's own."""

from collections.abc import Iterator
from typing import Any

from printkit.core.findings import plural
from printkit.rules.prose.choices import Writer
from printkit.rules.prose.kinds import cover, is_figures, named, ranking, values_told
from printkit.rules.prose.mentions import Held
from printkit.rules.prose.text import Item, bold, run_in, running_on, sentence, series
from printkit.rules.tree import values as v
from printkit.rules.tree.game import THIS, Definition, NamedRule, Trigger

_MOST_LISTED = 12
_KEYWORDS = {
    "next to": f"{bold('Next to')} means side by side, and not diagonally.",
    "around": f"{bold('Around')} a card are all that touch its sides or its corners.",
    "line": f"A {bold('line')} runs across, down or diagonally, with no gap.",
    "connected group": f"A {bold('connected group')} is cards that are joined side by side.",
    "connected to": f"Cards are {bold('connected')} if they are joined side by side. A card counts itself.",
    "in the row of": "A card is in its own row.",
    "in the column of": "A card is in its own column.",
    "trick": f"A {bold('trick')} is one card from each player, played face up in the middle of the table. "
    f"Whoever plays first {bold('leads')}, and the suit of that card is the suit led.",
    "follow": f"To {bold('follow suit')} is to play a card of the suit led. With none, you may play another.",
    "equal cards": "Of equal cards, the one that was played first counts as the best.",
    "several": (
        "Where several players fit a rule that names just one, it is the first of them in the order of play."
    ),
    "target": (
        f"A {bold('target')} is chosen by whoever plays the card, from the cards or players that it names."
    ),
    "lasting": "A card that gives a bonus, or says “when” or “whenever”, goes on working for as long as it "
    "is in play, unless it says how long.",
}


def explained(writer: Writer, sort: str, name: str, is_tabled: bool) -> Iterator[Item]:
    """`is_tabled` says that the list of cards gives every card's numbers."""
    edition, tree = writer.edition, writer.tree
    if definition := tree.defined.get((sort, name)):
        instead, after = writer.comments.take(definition.place)
        item = _definition(writer, definition) if instead is None else Item(instead)
        yield from filter(lambda each: each.text, (item, Item(after)))
    elif sort == "rule" and name in tree.named:
        yield from named_rule(writer, tree.named[name])
    elif sort == "ranking":
        yield Item(f"From low to high, the cards go {', '.join(ranking(edition, name))}.")
    elif sort == "column" and not is_tabled and name not in edition.private and is_figures(edition, name):
        words = values_told(edition, name)
        yield from [Item(words)] * bool(words and name != "rank")
    elif sort == "fight":
        yield Item(
            f"When two cards {bold('fight')}, each deals damage "
            f"equal to its {name} to the other, at the same time."
        )
    elif sort == "damage":
        yield Item(
            f"{bold('Damage')} stays on a card. Once it is at "
            f"least the card’s {name}, the card is destroyed: "
            "it dies, and goes to the discard pile."
            + " Damage to a player is life lost."
            * ("life" in tree.store)
        )
    elif (sort, name) == ("keyword", "tapped"):
        yield Item(f"To {bold('tap')} a card, turn it sideways. To untap it, turn it back.")
    elif sort == "in play":
        writer.start([v.Acting()])
        yield Item(
            f"The cards{writer.whence(v.NamedPile(name, v.Acting()))}"
            f" are {bold('in play')}, and you {bold('control')} them."
        )
    elif sort == "keyword" and name in _KEYWORDS:
        yield Item(_KEYWORDS[name])


def _definition(writer: Writer, definition: Definition) -> Item:
    writer.start([v.Acting()])
    writer.section, name, meaning = "turn", bold(definition.name), definition.meaning
    writer.held[THIS], writer.last_card = Held(), THIS
    if isinstance(meaning, v.Condition):
        is_noun = definition.name in writer.nouns
        kinds = writer.edition.kinds(v.Where(THIS, meaning)) if definition.is_fixed else []
        nouns = cover(writer.edition, kinds, _MOST_LISTED)
        if nouns and len(kinds) <= _MOST_LISTED and writer.edition.names.keys() >= set(kinds):
            nouns = [named(writer.edition, kind) for kind in kinds]
        if nouns:
            subject = bold(plural(definition.name)) if is_noun else f"{name} cards"
            listed = [each.indefinite if each.is_unique else each.many for each in nouns]
            return Item(sentence(f"the {subject} are {series(listed)}"))
        return Item(f"A card is {'a ' * is_noun}{name} if {writer.test(meaning)}.")
    owner = {"team": "your team’s", "table": "the"}.get(definition.same_for, "your")
    subject = f"a card’s {name}" if definition.sort == "measure" else f"{owner} {name}"
    if not isinstance(meaning, v.Cases):
        return Item(sentence(f"{subject} is {writer.value(meaning)}"))
    cases = []
    for case in meaning.cases:
        writer.last_card = THIS
        cases.append(Item(sentence(writer.case(case))))
    return Item(sentence(f"{subject} is the first of these that fits:"), tuple(cases))


def named_rule(writer: Writer, rule: NamedRule) -> Iterator[Item]:
    writer.start([v.Acting()])
    writer.section = "turn"
    for each in rule.parameters:
        writer.hold(each if isinstance(each, v.Cards) else None, None)
        writer.last_card = each if isinstance(each, v.Cards) else writer.last_card
        writer.last_player = each if isinstance(each, v.Player) else writer.last_player
    tests = [each for part in rule.sections for each in part.requirements]
    only = [Item(f"You may do so only if {writer.test(test)}.")] if (test := v.all_of(tests)) else []
    yield from _headed(writer, rule, sentence(bold(f"{rule.name}:")), only)


def trigger(writer: Writer, rule: Trigger) -> Iterator[Item]:
    writer.start([v.Acting()])
    writer.section, spec = "turn", writer.tree.pile.get(rule.pile)
    pile = spec and f"{'your' if spec.is_own else 'the'} {spec.title}"
    if rule.event == "needed":
        lead = f"if you need a card from {pile} and it is empty, first"
    else:
        card = writer.described(rule.where, "a")
        writer.hold(THIS, v.Selection(THIS, rule.where))
        writer.last_card = THIS
        happens = f"goes to {pile}" if pile else f"is {rule.event}"
        would = f"would go to {pile}" if pile else f"would be {rule.event}"
        lead = f"when {card} {would}, do this instead:" if rule.is_instead else f"when {card} {happens}:"
    yield from _headed(writer, rule, sentence(lead, ""), [])


def _headed(writer: Writer, rule: Any, lead: str, first: list[Item]) -> Iterator[Item]:
    instead, after = writer.comments.take(rule.place)
    if instead is not None:
        name = f"{lead} " * isinstance(rule, NamedRule)
        yield from [Item(f"{name}{instead} {after}".strip())] * bool(instead or after)
        return
    items = [*first, *(each for part in rule.sections for each in writer.items(part.body))]
    if items:
        items[0] = items[0]._replace(text=f"{lead} {running_on(items[0].text)}")
        yield run_in([*items, *[Item(after)] * bool(after)])
