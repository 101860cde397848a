"""Turn triggers and bonuses into functions of their own, and the steps that start and end them."""

from printkit.rules.python.cards import Lowering
from printkit.rules.python.module import Module
from printkit.rules.python.statements import Steps, running_triggers
from printkit.rules.python.steps import Call, Do, Function, If, define
from printkit.rules.tree import statements as st
from printkit.rules.tree.nodes import Node, Variable, find, free_in


class Lasting(Lowering):
    """Turns any statement into steps."""

    def statement(self, node: st.Statement) -> Steps:
        if isinstance(node, st.Whenever):
            return self._whenever(node)
        return self._modify(node) if isinstance(node, st.Modify) else super().statement(node)

    def _begin(self, event: str, what: str, rule: str, kept: list[str], lasting: st.Lasting) -> Steps:
        holder, anchor = (
            self.player(lasting.holder),
            self.card(lasting.anchor) if lasting.anchor else "NO_CARD",
        )
        given = "".join(f"{each}, " for each in kept)
        return self.do(
            f"begin(g, {event!r}, {what!r}, {rule}, ({given}), {holder}, {lasting.until!r}, {anchor})"
        )

    def _whenever(self, node: st.Whenever) -> Steps:
        place, name = self.place, self.module.fresh("r")
        inner, kept = (
            Lasting(self.module, place, node),
            _named_before((node.test, node.body), node.player, node.thing),
        )
        thing = inner.local(node.thing) if node.thing else self.module.fresh()
        parameters = (
            "you",
            serial := self.module.fresh(),
            anchor := self.module.fresh(),
            inner.local(node.player),
            thing,
            *map(inner.local, kept),
        )
        with inner.knowing(node.player):
            tests = [inner.test(node.test)] if node.test else []
            tests += [f"uses(g, {serial}, {node.times!r})"] if node.times != "each" else []
            body = [
                Do("go_round(g)", place),
                *inner.told(f"tell_trigger(g, you, {anchor})"),
                *inner.block(node.body),
            ]
        steps = [If(" and ".join(tests), body, (), place)] if tests else body
        self.module.functions.append(Function(name, parameters, place, list(steps), always_waits=True))
        return self._begin(node.event, node.what, name, [*map(self.local, kept)], node.lasting)

    def _modify(self, node: st.Modify) -> Steps:
        """The size of a bonus follows the game while its card is in play. Otherwise it is settled now."""
        inner, name = self.apart(self.place), self.module.fresh("d")
        is_settled, card = node.lasting.until != "in play", node.where.variable
        kept = _named_before((node.where.test, None if is_settled else node.amount), card)
        amount = "amount" if is_settled else inner.number(node.amount)
        parameters = ", ".join(["g", "you", *map(inner.local, (card, *kept)), *["amount"] * is_settled])
        body = f"return {amount} if {inner.test(node.where.test)} else 0"
        self.module.preamble += define(name, parameters, [(body, self.place)], self.place)
        given = [*map(self.local, kept), *([self.number(node.amount)] if is_settled else [])]
        told = self.told(f"tell_bonuses(g, {node.trait!r}, {node.lasting.until!r})")
        return self._begin("bonus", node.trait, name, given, node.lasting) + told


def _named_before(tree: object, *own: Node | None) -> list[Variable]:
    free = free_in(tree).difference(own)
    return [each for each in dict.fromkeys(find(Variable, tree)) if each in free]


def add_moments(module: Module, sections: dict[str, str], has_rounds: bool, place: str) -> None:
    """Cards act after the rules have begun a turn, and before the rules end a turn, a round or the game."""

    def announced(event: str) -> Steps:
        return [Do(f"announce(g, {event!r}, you)", place), *running_triggers(place)]

    def expired(moment: str) -> Steps:
        return [Do(f"expire(g, {moment!r})", place)]

    moments = {
        "turn_start": (expired("turn start"), announced("turn start")),
        "turn_end": (announced("turn end"), expired("turn end")),
        "round_end": (announced("round end"), expired("round end")),
        "game_end": (announced("game end"), []),
    }
    if not has_rounds:
        before, after = moments.pop("round_end")
        moments["game_end"] = [*before, *after, *announced("game end")], []
    for section, (before, after) in moments.items():
        own = [Call(sections[section], ("you",), place)] if section in sections else []
        sections[section] = module.fresh("r")
        module.functions.append(Function(sections[section], ("you",), place, [*before, *own, *after]))
