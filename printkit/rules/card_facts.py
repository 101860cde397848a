"""What the tree says of each kind of card, for a bot to go by."""

from collections import Counter

from printkit.engine.interface import CardFacts
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.game import Effect, GameRules
from printkit.rules.tree.nodes import Node, find, walk

_PLAIN = (
    v.Acting,
    v.Arithmetic,
    v.Count,
    v.NamedPile,
    v.Selection,
    v.Total,
    v.Whole,
    v.Setting,
    v.WordList,
    v.Stored,
)


def card_facts(tree: GameRules) -> CardFacts:
    columns = dict.fromkeys(each.name for each in find(v.Trait, tree) if not each.is_defined)
    effects = {rule.kind: _yield_of(rule) for rule in tree.rules if isinstance(rule, Effect)}
    picks = (each for each in walk(tree) if isinstance(each, st.CardPick | st.Some))
    sources = {getattr(each.selection.source, "name", "") for each in picks}
    is_drafted = any(each.name in sources for each in find(st.PassPiles, tree))
    settings = dict.fromkeys(each.name for each in walk(tree) if isinstance(each, v.Setting | v.Switch))
    return CardFacts(tuple(columns), effects, is_drafted, tuple(settings), _scored_piles(tree))


def _scored_piles(tree: GameRules) -> frozenset[str] | None:
    formula = tree.defined.get(("formula", "score"))
    nodes = list(walk(formula.meaning)) if formula else []
    if all(isinstance(e, _PLAIN) or (isinstance(e, v.Trait) and is_fixed(e, tree.defined)) for e in nodes):
        return frozenset(each.name for each in nodes if isinstance(each, v.NamedPile))
    return None


def _yield_of(effect: Effect) -> dict[str, int]:
    """What a card scores, gains and spends, less what it gives to others. A varying amount is 1."""
    totals = Counter[str]()
    for step in walk(effect):
        if isinstance(step, st.Change):
            is_own = getattr(step.store, "owner", None) in (v.Acting(), None)
            sign = 1 if (step.verb == "gain") == is_own else -1
            totals[getattr(step.store, "name", "points")] += sign * _size(step.amount)
        elif isinstance(step, st.Deal | st.DrawByRule) and step.actor:
            totals["cards"] += _size(step.count) * (1 if step.actor == v.Acting() else -1)
    return dict(totals)


def _size(amount: Node) -> int:
    return amount.number if isinstance(amount, v.Whole) else 1
