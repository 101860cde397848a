"""Python for a card, and for several."""

from printkit.rules.python.expressions.kinds import Kinds
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed, same_kind
from printkit.rules.tree.nodes import Variable, find


class Cards(Kinds):
    def card(self, node: v.Card) -> str:
        match node:
            case v.EndCard():
                return f"{node.end}(g, {self.pile_name(node.pile)})"
            case v.OnlyCard():
                return f"only_card(g, {node.kind!r})"
            case v.KindWith():
                return f"LAYOUT.kind_with.get({self.value(node.value)}, NO_CARD)"
            case v.Extreme():
                each = self.module.fresh()
                key = f"lambda {each}: {self.number_of(each, node.trait)}"
                if is_fixed(node.trait, self.game.defined):
                    key = f"{self.numbers(node.trait)}.__getitem__"
                return f"{node.best}({self.cards(node.cards)}, key={key}, default=NO_CARD)"
            case v.GroupLead():
                return f"lead({self.cards(node.cards)}, {self.kinds(node.wilds) if node.wilds else '()'})"
        assert isinstance(node, Variable)
        return self.local(node)

    def kind(self, node: v.Card) -> str:
        """Return its kind as plain text, which is quicker to look up than the card."""
        return repr(node.kind) if isinstance(node, v.OnlyCard) else f"{self.card(node)}.kind"

    def cards(self, node: v.Cards | v.Place) -> str:
        """Return a sequence, which may be the pile itself."""
        match node:
            case v.Card():
                return f"one({self.card(node)})"
            case v.Pile() if self.is_single(node):
                return self.pile(node)
            case v.Place():
                pile, each = self.module.fresh(), self.module.fresh()
                return f"[{each} for {pile} in {self.piles(node)} for {each} in {pile}]"
            case v.Selection(where=None):
                return self.cards(node.source)
            case v.Selection(where=v.Where() as where):
                each = self.local(where.variable)
                if self.is_single(node.source) or isinstance(node.source, v.Cards):
                    return f"[{each} for {each} in {self.cards(node.source)} if {self.test(where.test)}]"
                pile = self.module.fresh()
                test = self.test_in(pile, where)
                return f"[{each} for {pile} in {self.piles(node.source)} for {each} in {pile} if {test}]"
            case v.EndCards():
                pile, count = self.pile_name(node.pile), self.number(node.count)
                return f"from_end(g, {pile}, {count}, {node.end == 'top'})"
            case v.DownTo():
                return f"down_to(g, {self.pile_name(node.pile)}, {self.kinds(node.where)})"
            case v.Copies():
                return f"copies(g, {self.card(node.card)}, {self.number(node.count)})"
            case v.OneOfEach():
                kinds = self.constant(f"in_order({self.kinds(node.where)})")
                return f"one_of_each({kinds}, {self.pile(node.pile)})"
            case v.Both():
                return f"together({self.cards(node.first)}, {self.cards(node.second)})"
            case v.Except():
                return f"without({self.cards(node.cards)}, {self.cards(node.without)})"
            case v.Tops():
                each = self.module.fresh()
                return f"[top(g, {each}) for {each} in {self.parts(node.piles)} if g.piles[{each}]]"
            case v.Near():
                fits = (
                    node.through
                    and f", lambda {self.local(node.through.variable)}: {self.test(node.through.test)}"
                )
                return f"near(g, {node.how!r}, {self.card_or_slot(node.origin)}{fits or ''})"
            case v.Largest():
                return f"max({self.grid_parts(node.among)}, key=len, default=())"
            case v.Melded():
                among, worth = (
                    self.candidates(node.group, node.cards),
                    node.trait and self.numbers(node.trait),
                )
                return f"matching({self.shape(node.group)}.best({among}, ORDER, {worth}), {among})"
            case v.EveryGroup():
                among = self.candidates(node.group, node.cards)
                return f"matching(sum({self.shape(node.group)}.separate({among}, ORDER), ()), {among})"
        assert isinstance(node, Variable)
        return self.local(node)

    def test_in(self, pile: str, where: v.Where) -> str:
        """Return the test of a card that is known to lie in a pile."""
        self.pile_of[where.variable] = pile
        test = self.test(where.test)
        del self.pile_of[where.variable]
        return test

    def _sought(self, where: v.Where) -> v.Card | None:
        """Return the card whose kind is all that a description asks for."""
        kind = self.one_kind(where) if isinstance(where.test, v.IsA) else None
        return v.OnlyCard(kind) if kind else same_kind(where)

    def count(self, cards: v.Cards, only_if_any: bool = False) -> str:
        """With `only_if_any`, return what is true if there are any."""
        if isinstance(cards, v.Card):
            return self.card(cards) if only_if_any else f"int(bool({self.card(cards)}))"
        source, where = (cards.source, cards.where) if isinstance(cards, v.Selection) else (cards, None)
        if isinstance(source, v.Place) and not where and not self.is_single(source):
            return f"any({self.piles(source)})" if only_if_any else f"sum(map(len, {self.piles(source)}))"
        if where and isinstance(source, v.Pile) and self.is_single(source):
            if sought := self._sought(where):
                by = sought if isinstance(sought, Variable) else None
                held, sort = self.searchable(source, by, "set" if only_if_any else "counts")
                # A pile holds the very card, and that is found without comparing text.
                kind = self.kind(sought) if isinstance(sought, v.OnlyCard) else self.card(sought)
                if only_if_any:
                    return f"({kind} in {held})"
                return f"{held}.get({kind}, 0)" if sort == "counts" else f"{self.pile(source)}.count({kind})"
            if only_if_any and self.is_of_kinds(where.test, where.variable):
                return f"(not {self.kinds(where)}.isdisjoint({self.pile(source)}))"
            match where.test:
                case v.Same(v.Cell(where.variable, trait), other) if only_if_any and other in self.hoisted:
                    if not self.lists(trait, *find(v.Trait, other)) and (table := self.table_now(trait)):
                        return f"({self.hoisted[other]} in map({table}.__getitem__, {self.pile(source)}))"
        return self.cards(cards) if only_if_any else f"len({self.cards(cards)})"

    def shape(self, group: v.Group) -> str:
        alike = "".join(f"{self.table(each)}, " for each in group.alike)
        order = self.numbers(group.order) if group.order else None
        wilds = self.kinds(group.wilds) if group.wilds else "()"
        total = (
            each := group.total
        ) and f"({self.numbers(each.trait)}, {each.sign!r}, {self.number(each.number)})"
        more = f", {total}, {group.other and self.shape(group.other)}" if total or group.other else ""
        return f"GroupShape({group.sign!r}, {self.number(group.size)}, ({alike}), {order}, {wilds}{more})"

    def card_or_slot(self, node: v.Card | v.Pile) -> str:
        return self.card(node) if isinstance(node, v.Card) else self.pile_name(node)

    def grid_parts(self, node: v.Parts) -> str:
        family = None
        if node.is_unbroken:
            card = node.fits.variable if node.fits else v.CardVariable(self.module.fresh())
            assert isinstance(card, v.CardVariable)
            name = self.value(v.Cell(card, node.alike)) if node.alike else "1"
            family = f"lambda {self.local(card)}: {name}" + (
                f" if {self.test(node.fits.test)} else ''" if node.fits else ""
            )
        every = f"parts(g, {self.pile_name(node.grid)}, {node.how!r}, {family})"
        if not node.where:
            return every
        each = self.local(node.where.variable)
        return f"[{each} for {each} in {every} if {self.test(node.where.test)}]"

    def candidates(self, group: v.Group, cards: v.Cards) -> str:
        if not group.where:
            return self.cards(cards)
        each = self.local(group.where.variable)
        is_wild = f" or {each} in {self.kinds(group.wilds)}" if group.wilds else ""
        return f"[{each} for {each} in {self.cards(cards)} if {self.test(group.where.test)}{is_wild}]"
