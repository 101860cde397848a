"""Python for a player, and for several."""

from printkit.rules.python.expressions.base import Base
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Variable

_WAYS = {
    "after": "g.direction",
    "before": "-g.direction",
    "opposite": "N // 2 * g.direction",
    "left": "1",
    "right": "-1",
}


class Players(Base):
    def player(self, node: v.Player) -> str:
        match node:
            case Variable():
                return self.local(node)
            case v.Seat():
                return f"seat_numbered(g, {self.number(node.number)})"
            case v.Team():
                return f"team(g, {self.player(node.player)}, {node.is_other})"
            case v.PlayedBy():
                return f"played_by(g, {self.card(node.card)})"
            case v.Beside(way="partner"):
                return f"partner(g, {self.player(node.player)})"
            case v.Beside():
                return f"beside(g, {self.player(node.player)}, {_WAYS[node.way]})"
            case v.Role():
                return f"g.notes[{node.name!r}]"
            case v.Owner():
                return f"OWNER.get(g.where[{self.card(node.card)}.number], 0)"
            case v.FirstOf():
                return f"first({self.players(node.players)})"
            case v.Leader():
                return f"alone(g, {self._leaders(node)}, {self._tie(node)})"
        return {v.Acting: "you", v.Active: "g.active", v.Starter: "g.starter"}.get(type(node), "0")

    def _leaders(self, node: v.Leader | v.Leads) -> str:
        seat, number = self.local(node.tally.variable), self.number(node.tally.number)
        return f"leaders({node.best}, {{{seat}: {number} for {seat} in {self.tallied(node.tally)}}})"

    def tallied(self, tally: v.Tally) -> str:
        if tally.team:
            return f"TEAM[{self.player(tally.team)}]"
        return self.players(v.Players(tally.besides, by_team=tally.by_team))

    def _tie(self, node: v.Leader | v.Leads) -> int | None:
        if node.ties != "unsaid":
            return None
        self.module.questions[at := self.module.watch(node.place or self.place, "question")] = node
        return at

    def players(self, node: v.Players) -> str:
        if node.where:
            seat, among = self.local(node.where.variable), self.players(node.but(where=None))
            return f"tuple([{seat} for {seat} in {among} if {self.test(node.where.test)}])"
        if node.with_out:
            start = self.player(node.start or node.besides or v.Seat(v.ONE))
            besides = self.player(node.besides) if node.besides else 0
            return f"in_or_out(g, {start}, {besides})"
        if node.by_team:
            return f"teams_of(g, {self.players(node.but(by_team=False))})"
        if isinstance(team := node.besides, v.Team):
            return f"outside(g, clockwise(g, {self.player(node.start or team.player)}), {self.player(team)})"
        start = self.player(node.start) if node.start else "1"
        if not node.besides:
            return f"clockwise(g, {start})"
        others = f"others(g, {self.player(node.besides)})"
        return f"starting(g, {others}, {start})" if node.start else others
