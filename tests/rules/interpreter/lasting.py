"""Triggers and bonuses that go on after their sentence."""

from dataclasses import dataclass

from printkit.rules.tree import statements as st
from tests.rules.interpreter.running import Stop, block, do
from tests.rules.interpreter.values import fits, number, value
from tests.rules.interpreter.world import Frame


@dataclass(eq=False)
class InForce:
    """`frame` has the names as they were when it began."""

    node: object
    frame: Frame
    anchor: object
    home: object
    since: int
    amount: int | None = None
    last_used: int = 0

    def frame_now(self):
        """Return None once its card has gone."""
        pile, world = self.anchor and self.anchor.pile, self.frame.world
        if pile is not self.home and not (world.is_in_play(pile) and world.is_in_play(self.home)):
            return None
        you = self.frame.you if pile is self.home else pile.owner
        return Frame(world, you, dict(self.frame.names), self.frame.rule)

    def bonus(self, name, card):
        node, f = self.node, self.frame_now()
        if not (isinstance(node, st.Modify) and node.trait == name and f and fits(node.where, card, f)):
            return 0
        return (
            number(node.amount, f.given({node.where.variable: card})) if self.amount is None else self.amount
        )

    def hear(self, event, what, seat, thing):
        node, f = self.node, self.frame_now()
        if isinstance(node, st.Whenever) and (node.event, node.what) == (event, what) and f:
            f.world.triggered.append(self._act(f.given({node.player: seat, node.thing: thing})))

    def _act(self, f):
        node, world = self.node, f.world
        if node.test and not value(node.test, f):
            return
        if node.times == "once":
            if self not in world.lasting:
                return
            world.lasting.remove(self)
        elif node.times == "once a turn" and self in world.lasting:
            if self.last_used == world.turn:
                return
            self.last_used = world.turn
        try:
            yield from block(node.body, f)
        except Stop:
            return


@do.register(st.Whenever)
@do.register(st.Modify)
def _(node, f):
    lasting = node.lasting
    anchor = lasting.anchor and value(lasting.anchor, f)
    if anchor or lasting.until != "in play":
        frame = Frame(f.world, value(lasting.holder, f), dict(f.names), f.rule)
        amount = number(node.amount, f) if isinstance(node, st.Modify) and not anchor else None
        f.world.lasting.append(InForce(node, frame, anchor, anchor and anchor.pile, f.world.turn, amount))


def expire(world, moment):
    def is_over(each):
        until, is_later = each.node.lasting.until, each.since < world.turn
        is_own = is_later and each.frame.you == world.active
        return {
            "turn": is_later or moment != "turn start",
            "round": moment == "round end",
            "next turn": is_own and moment == "turn start",
            "end of next turn": is_own and moment == "turn end",
        }.get(until)

    world.lasting = [each for each in world.lasting if not is_over(each)]
