"""Python that finds which condition keeps a card from being chosen. Only the table's program has it."""

from collections.abc import Iterator

from printkit.rules.python.expressions.printer import Expressions
from printkit.rules.python.module import Probe
from printkit.rules.python.moves import offer_lines
from printkit.rules.python.simplify import inlined, instance
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.nodes import free_in

_MOST_TESTS = 12
_ALWAYS = v.Compare(v.ONE, "==", v.ONE)


def probe_lines(code: Expressions, option: st.Option, chooser: v.Player, probes: list[Probe]) -> list[str]:
    """Return lines that add to `g.probed` each card that fails a test, with the first that it fails."""
    lines, picked = [], {pick.variable for pick in option.picks}
    for pick in option.picks:
        others = picked - {pick.variable}
        if (
            isinstance(pick, st.CardPick)
            and not pick.is_blind
            and others.isdisjoint(free_in(pick.selection.source))
        ):
            where, bare = pick.selection.where, pick
        elif isinstance(pick, st.KindPick) and pick.hand:
            where, bare = pick.where, st.CardPick(pick.variable, v.Selection(pick.hand))
        else:
            continue
        tests = [*v.conjuncts(where.test if where else None), *_opened(code, option.test)]
        ranked = [(_rank(code, each, pick), each) for each in tests if others.isdisjoint(free_in(each))]
        ranked = sorted(ranked, key=lambda each: each[0])[:_MOST_TESTS]
        for at, (rank, test) in enumerate(ranked):
            failing = v.all_of([*(each for _, each in ranked[:at]), v.Not(test)])
            where = v.Where(pick.variable, inlined(code.module, failing))
            # With a test of its own, the listing names each card.
            *loops, last = offer_lines(
                code, ("?", bare.but(selection=bare.selection.but(where=where))), _ALWAYS
            )
            indent = last[: len(last) - len(last.lstrip())]
            lines += [*loops, f"{indent}g.probed.append(({len(probes)}, {code.local(pick.variable)}))"]
            probes.append(Probe(option, chooser, pick.variable, test, rank))
    return ["if g.probed is not None:", *(f" {line}" for line in lines)] if lines else []


def _opened(code: Expressions, test: v.Condition | None) -> Iterator[v.Condition]:
    """A rule's "only if" lines are each a reason."""
    for each in v.conjuncts(test):
        if isinstance(each, v.MayFollow):
            rule = code.game.named[each.rule]
            given = dict(zip(rule.parameters, each.given, strict=True)) | {v.Acting(): each.actor}
            for requirement in (e for part in rule.sections for e in part.requirements):
                yield from v.conjuncts(instance(code.module, requirement, given))
        else:
            yield each


def _rank(code: Expressions, test: v.Condition, pick: st.Pick) -> int:
    """The nearer a test is to this card at this moment, the better a reason it makes."""
    return 0 if pick.variable not in free_in(test) else 1 if is_fixed(test, code.game.defined) else 2
