"""Python for numbers and words."""

from collections.abc import Callable

from printkit.rules.python.expressions.cards import Cards
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.nodes import Node, Variable

_ARITHMETIC = {
    "+": "({} + {})",
    "-": "({} - {})",
    "*": "times({}, {})",
    "max": "max({}, {})",
    "min": "min({}, {})",
}


class Numbers(Cards):
    def number(self, node: v.Value) -> str:
        if isinstance(node, v.Cell):
            return self.number_of(self.card(node.card), node.trait)
        if isinstance(node, v.Cases):
            return self._cases(node, self.number)
        is_counter = isinstance(node, v.Stored) and self.game.store[node.name].sort == "counter"
        is_sure = is_counter or isinstance(node, v.Number | v.Setting | v.Player)
        return self.value(node) if is_sure else f"as_number({self.value(node)})"

    def value(self, node: Node) -> str:
        if node in self.hoisted:
            return self.hoisted[node]
        match node:
            case Variable():
                return self.local(node)
            case v.Player():
                return self.player(node)
            case v.Whole() | v.Text():
                return repr(node.values()[0])
            case v.Setting():
                return self.constant(f"setting({node.name!r})")
            case v.SoFar():
                return f"g.{node.period}"
            case v.SeatCount():
                return "N"
            case v.Stored():
                return f"g.notes[{self.key(node.name, node.owner)}]"
            case v.WordList():
                return f"g.table.tallies[{self.key(node.name, node.owner)}]"
            case v.Score():
                return f"score_of(g, {self.player(node.owner)})"
            case v.Formula():
                function = self.defined(self.game.defined["formula", node.name])
                return f"{function}(g, {self.player(node.owner or v.Nobody())})"
            case v.Cases():
                return self._cases(node, self.value)
            case v.OneOf():
                return f"({', '.join(map(self.number, node.numbers))})"
            case v.BestTotal():
                each = v.CardVariable(self.module.fresh())
                cells = (
                    f"[{self.value(v.Cell(each, node.trait))} for "
                    f"{self.local(each)} in {self.cards(node.cards)}]"
                )
                return f"best_total({cells}, {self.number(node.limit)})"
            case v.SlotOf():
                pile = v.PileOf(node.what) if isinstance(node.what, v.Card) else node.what
                return f"LAYOUT.slot_words.get({self.pile_name(pile)}, 0)"
            case v.LastRoll():
                return f"g.rolled[{self.player(node.player)}]"
            case v.Count(things=v.Parts() as parts):
                return f"len({self.grid_parts(parts)})"
            case v.Cell(trait=v.Trait(is_defined=False, is_changed=False)):
                if node.trait == v.KIND:
                    return self.kind(node.card)
                return f"{self.table(node.trait)}[{self.kind(node.card)}]"
            case v.Cell():
                return self.number(node)
            case v.Arithmetic():
                form = _ARITHMETIC.get(node.sign, f"divide({{}}, {{}}, {node.sign!r})")
                code = form.format(self.number(node.left), self.number(node.right))
                is_constant = node.sign in "+-" and all(
                    isinstance(e, v.Whole | v.Setting) for e in (node.left, node.right)
                )
                return self.constant(code) if is_constant else code
            case v.Count(things=v.Cards() as cards):
                return self.count(cards)
            case v.Count(things=v.Players() as players):
                return f"len({self.players(players)})"
            case v.Count():
                return f"len({self.value(node.things)})"
            case v.DifferentWords():
                return f"len(set({self.value(node.words)}))"
            case v.Total():
                return self._total(node)
            case v.AmongPlayers():
                seat, seats = self.local(node.tally.variable), self.tallied(node.tally)
                return f"{node.how}([{self.number(node.tally.number)} for {seat} in {seats}] or [0])"
            case v.GroupCount():
                among = self.candidates(node.group, node.cards)
                if node.may_overlap:
                    return f"{self.shape(node.group)}.combinations({among}, ORDER)"
                return f"len({self.shape(node.group)}.separate({among}, ORDER))"
            case v.OnCard():
                return f"on_card(g, {self.card(node.card)}, {node.name!r})"
            case v.Dice():
                dice = self.dice(node)
                return f"len({dice})" if node.how == "count" else f"({node.how}({dice}) if g.dice else 0)"
            case v.NumberIn():
                return f"number_in({self.value(node.text)})"
        assert isinstance(node, v.OrElse), node
        value = self.value(node.value)
        return f"({value} if type({value}) is int else {self.number(node.otherwise)})"

    def dice(self, node: v.Dice) -> str:
        test = f" if die {node.sign} {self.number(node.number)}" if node.number else ""
        return f"[die for die in g.dice{test}]"

    def _cases(self, node: v.Cases, worked_out: Callable[[v.Value], str]) -> str:
        parts = (
            worked_out(case.value) + (f" if {self.test(case.test)} else " if case.test else "")
            for case in node.cases
        )
        return f"({''.join(parts)})"

    def _total(self, node: v.Total) -> str:
        cards, each, fixed = (
            self.cards(node.cards),
            self.module.fresh(),
            is_fixed(node.trait, self.game.defined),
        )
        if node.may_be_of_one:
            self.module.questions[at := self.module.watch(node.place, "question of a sum")] = node
            cards = f"noting_several(g, {cards}, {at})"
        if node.how == "different" and fixed:
            return f"len(values_of({self.table(node.trait)}, {self.lists(node.trait) or '{}'}, {cards}))"
        if node.how == "sum" and fixed:
            return f"sum(map({self.numbers(node.trait)}.__getitem__, {cards}))"
        numbers = f"[{self.number_of(each, node.trait)} for {each} in {cards}]"
        return f"len(set({numbers}))" if node.how == "different" else f"{node.how}({numbers} or [0])"
