"""Python for conditions."""

from printkit.rules.python.expressions.numbers import Numbers
from printkit.rules.python.simplify import inlined
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Variable, find, substitute


class Conditions(Numbers):
    def test(self, node: v.Condition, may_fold: bool = True) -> str:
        """Return what is true if it holds, in a form that binds as tightly as a name."""
        if node in self.hoisted:
            return self.hoisted[node]
        if may_fold and (folded := self._folded(node)):
            return folded
        match node:
            case Variable():
                return self.local(node)
            case v.Not(test=v.IsFaceUp(card=card)) if card in self.pile_of:
                return f"({self.pile_of[card]}.seen_by != 0)"
            case v.Not():
                return f"(not {self.test(node.test, may_fold)})"
            case v.AllOf() | v.AnyOf():
                word = " and " if isinstance(node, v.AllOf) else " or "
                return f"({word.join(self.test(each, may_fold) for each in node.tests)})"
            case v.Compare(left=v.Count(things=v.Cards() as cards)) if (node.sign, node.right) in (
                (">=", v.ONE),
                ("==", v.ZERO),
            ):
                some = self.count(cards, only_if_any=True)
                return f"(not {some})" if node.sign == "==" else f"({some})"
            case v.Compare():
                return f"({self.number(node.left)} {node.sign} {self.number(node.right)})"
            case v.Same():
                return self._same(node)
            case v.Switch():
                return self.constant(f"switch({node.name!r})")
            case v.Flag():
                return f"g.notes[{self.key(node.name, node.owner)}]"
            case v.IsOut():
                return f"({self.player(node.player)} in g.out | g.was_out)"
            case v.SharedWin():
                return "(len(teams_of(g, g.winners())) > 1)"
            case v.TiedScore():
                return "is_tied(g)"
            case v.Includes():
                return f"(str({self.value(node.value)}) in {self.value(node.words)})"
            case v.Leads(ties="all"):
                return f"({self.player(node.player)} in {self._leaders(node)})"
            case v.Leads():
                player = self.player(node.player)
                return f"(0 < {player} == alone(g, {self._leaders(node)}, {self._tie(node)}, {player}))"
            case v.ForAny():
                return self._for_any(node)
            case v.MayFollow():
                return self.test(inlined(self.module, node))
        return self._of_cards(node)

    def _folded(self, node: v.Condition) -> str:
        """Return one look in a set of kinds, if that answers several words about one card."""
        # A missing card is in no set, though it "is not a wolf".
        words = find(v.IsA, node) if isinstance(node, v.AllOf | v.AnyOf) and not find(v.Not, node) else []
        if words and isinstance(card := words[0].card, v.CardVariable) and self.is_of_kinds(node, card):
            return f"({self.kind(card)} in {self.kinds(v.Where(card, node))})"
        return ""

    def _same(self, node: v.Same) -> str:
        left, right = self.value(node.left), self.value(node.right)
        traits = [side.trait for side in (node.left, node.right) if isinstance(side, v.Cell)]
        return (
            f"share({left}, {right}, {lists})" if (lists := self.lists(*traits)) else f"({left} == {right})"
        )

    def _for_any(self, node: v.ForAny) -> str:
        each, among, how = self.local(node.variable), node.among, "all" if node.is_all else "any"
        if isinstance(among, v.Players):
            return f"{how}({self.test(node.test)} for {each} in {self.players(among)})"
        if isinstance(among, v.Slots):
            return f"{how}([{self.test(node.test)} for {each} in {self.parts(among.row)}])"
        if not self.has_slots(among):
            return f"{how}([{self.test(node.test)} for {each} in {self.names(among)}])"
        assert isinstance(node.variable, v.PileVariable)
        if not node.is_all and node.test == v.Compare(v.Count(v.Selection(node.variable)), "==", v.ZERO):
            return f"any_empty(g.slot_piles, {self.names(among)})"
        # A variable holds one pile, so rows of slots are gone through by their owners.
        seat = v.PlayerVariable(self.module.fresh())
        test = substitute(node.test, {node.variable: v.NamedPile(among.name, seat)})
        seats = self.players(v.Players(among.besides)) if among.besides else "range(1, N + 1)"
        return f"{how}([{self.test(test)} for {self.local(seat)} in {seats}])"

    def _of_cards(self, node: v.Condition) -> str:
        match node:
            case v.IsA() if is_fixed(node.but(card=THIS), self.game.defined):
                return f"({self.kind(node.card)} in {self.kinds(v.Where(THIS, node))})"
            case v.IsA():
                function = self.defined(self.game.defined["word", node.word])
                return (
                    f"{function}(g, {self.player(node.player) if node.player else 0}, {self.card(node.card)})"
                )
            case v.IsMarked():
                return f"({node.mark!r} in g.marks.get({self.card(node.card)}.number, ()))"
            case v.IsFaceUp():
                pile = self.pile_of.get(node.card)
                return f"({pile}.seen_by == 0)" if pile else f"is_face_up(g, {self.card(node.card)})"
            case v.IsSameCard():
                return f"({self.card(node.card)} is {self.card(node.other)})"
            case v.IsAt():
                return f"is_at(g, {self.card_or_slot(node.what)}, {node.part!r})"
            case v.LiesIn():
                return f"(g.where[{self.card(node.card)}.number] in {self.parts(node.source)})"
            case v.HoldsEach():
                kinds = self.constant(f"frozenset(in_order({self.kinds(node.where)}))")
                return f"({kinds}.issubset({self.pile(node.pile)}) and {kinds})"
            case v.HasGroup():
                return f"{self.shape(node.group)}.among({self.candidates(node.group, node.cards)}, ORDER)"
        assert isinstance(node, v.MakesGroup), node
        cards, among = self.cards(node.cards), self.candidates(node.group, node.cards)
        all_fit = f" and len({among}) == len({cards})" if node.group.where else ""
        return f"({self.shape(node.group)}.fits({cards}){all_fit})"
