"""Python for players, piles, cards, numbers and conditions."""

from dataclasses import dataclass, field

from printkit.rules.python.module import Module
from printkit.rules.python.simplify import inlined
from printkit.rules.python.steps import define
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed, only_kinds, same_kind
from printkit.rules.tree.game import THIS, Definition
from printkit.rules.tree.nodes import Node, Variable, find, substitute, walk

_WAYS = {
    "after": "g.direction",
    "before": "-g.direction",
    "opposite": "N // 2 * g.direction",
    "left": "1",
    "right": "-1",
}
_ARITHMETIC = {
    "+": "({} + {})",
    "-": "({} - {})",
    "*": "times({}, {})",
    "max": "max({}, {})",
    "min": "min({}, {})",
}


@dataclass
class Listing:
    """While a choice's moves are listed, no card moves, so what is looked up again and again is kept."""

    # By pile: "set" if a loop asks whether it holds a kind, and "counts" if it asks how many.
    searched: dict[v.Pile, str] = field(default_factory=dict)
    # By the code of each thing that is kept: its local.
    kept: dict[str, str] = field(default_factory=dict)


class Expressions:
    """For one function. `place` is the line in hand."""

    def __init__(self, module: Module, place: str) -> None:
        self.module, self.game, self.place = module, module.game, place
        self.locals: dict[Variable, str] = {}
        # The players who cannot be nobody, and the cards whose pile is at hand.
        self.somebodies: set[Node] = {v.Acting(), v.Active()}
        self.pile_of: dict[Node, str] = {}
        self.listing: Listing | None = None

    def local(self, variable: Variable) -> str:
        if variable not in self.locals:
            self.locals[variable] = self.module.fresh()
        return self.locals[variable]

    def constant(self, code: str) -> str:
        return self.module.constant(code, self.place)

    def of(self, node: Node) -> str:
        if isinstance(node, Variable):
            return self.local(node)
        if isinstance(node, v.Card):
            return self.card(node)
        if isinstance(node, v.Cards):
            return f"tuple({self.cards(node)})"
        return self.pile_name(node) if isinstance(node, v.Pile) else self.value(node)

    def key(self, name: str, owner: v.Player | None) -> str:
        """Return the name under which the table keeps a thing: "market", or "hand 2" for seat 2."""
        return f"{self.constant(f'each({name!r})')}[{self.player(owner)}]" if owner else repr(name)

    def defined(self, definition: Definition) -> str:
        """Return the function of a definition, which is written when it is first needed."""
        if definition not in self.module.names:
            name = self.module.names[definition] = self.module.fresh("d")
            inner, meaning = (
                Expressions(self.module, definition.place),
                inlined(self.module, definition.meaning),
            )
            inner.locals[THIS] = "card"
            code = inner.test(meaning) if isinstance(meaning, v.Condition) else inner.number(meaning)
            body = [(f"return {code}", definition.place)]
            self.module.preamble += define(name, "g, you, card=NO_CARD", body, definition.place)
        return self.module.names[definition]

    # Players

    def player(self, node: v.Player) -> str:
        match node:
            case Variable():
                return self.local(node)
            case v.Seat():
                return f"seat_numbered(g, {self.number(node.number)})"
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
        seat = self.local(node.tally.variable)
        return f"leaders({node.best}, {{{seat}: {self.number(node.tally.number)} for {seat} in clockwise(g, 1)}})"

    def _tie(self, node: v.Leader | v.Leads) -> int | None:
        if node.ties != "unsaid":
            return None
        self.module.ties[at := self.module.watch(node.place or self.place, "tie")] = node
        return at

    def players(self, node: v.Players) -> str:
        if node.where:
            seat = self.local(node.where.variable)
            return f"tuple([{seat} for {seat} in {self.players(node.but(where=None))} if {self.test(node.where.test)}])"
        start = self.player(node.start) if node.start else "1"
        if not node.besides:
            return f"clockwise(g, {start})"
        others = f"others(g, {self.player(node.besides)})"
        return f"starting(g, {others}, {start})" if node.start else others

    # Piles

    def has_slots(self, place: Node) -> bool:
        return isinstance(place, v.NamedPile | v.EveryPile) and bool(self.game.pile[place.name].slots)

    def is_single(self, place: Node) -> bool:
        return isinstance(place, v.Pile) and not self.has_slots(place)

    def pile_name(self, node: v.Pile) -> str:
        if isinstance(node, v.NamedPile):
            return self.key(node.name, node.owner)
        if isinstance(node, v.Slot):
            return f"slot_numbered(SLOTS[{self.pile_name(node.row)}], {self.number(node.number)})"
        assert isinstance(node, Variable)
        return self.local(node)

    def names(self, place: v.Place) -> str:
        """Return the names of the piles, with a row of slots as one."""
        if not isinstance(place, v.EveryPile):
            assert isinstance(place, v.Pile)
            return f"({self.pile_name(place)},)"
        every = self.constant(f"each({place.name!r})")
        return (
            f"piles_of({every}, others(g, {self.player(place.besides)}))"
            if place.besides
            else self.constant(f"{every}[1:]")
        )

    def parts(self, place: v.Place) -> str:
        """Return the name of every pile that holds its cards."""
        return f"slots_of(SLOTS, {self.names(place)})" if self.has_slots(place) else self.names(place)

    def piles(self, place: v.Place) -> str:
        if not self.has_slots(place):
            return f"map(g.piles.__getitem__, {self.names(place)})"
        if isinstance(place, v.EveryPile):
            return (
                f"slots_of(g.slot_piles, {self.names(place)})"
                if place.besides
                else f"g.slot_piles[{place.name!r}]"
            )
        assert isinstance(place, v.Pile)
        return f"g.slot_piles[{self.pile_name(place)}]"

    def _is_steady(self, pile: v.Pile) -> bool:
        return isinstance(pile, v.NamedPile) and (not pile.owner or pile.owner in self.somebodies)

    def _kept(self, code: str) -> str:
        assert self.listing
        if code not in self.listing.kept:
            self.listing.kept[code] = self.module.fresh("kept")
        return self.listing.kept[code]

    def pile(self, node: v.Pile) -> str:
        code = f"g.piles[{self.pile_name(node)}]"
        return (
            self._kept(code)
            if self.listing and self._is_steady(node) and getattr(node, "owner", None)
            else code
        )

    def searchable(self, node: v.Pile, by: v.Card | None = None, need: str = "set") -> tuple[str, str]:
        """Return what is quickest to look for a kind in, and what that is: a "list", a "set" or "counts"."""
        if not (self.listing and self._is_steady(node)):
            return self.pile(node), "list"
        if by and by not in self.somebodies and self.listing.searched.get(node) != "counts":
            self.listing.searched[node] = need
        sort = self.listing.searched.get(node)
        code = {"counts": "counts({})", "set": "{{*{}}}"}[sort].format(self.pile(node)) if sort else ""
        return (self._kept(code), sort) if sort else (self.pile(node), "list")

    # Cards

    def card(self, node: v.Card) -> str:
        match node:
            case v.EndCard():
                return f"{node.end}(g, {self.pile_name(node.pile)})"
            case v.OnlyCard():
                return f"only_card(g, {node.kind!r})"
            case v.Extreme():
                each = self.module.fresh()
                key = f"lambda {each}: {self._number_of(each, node.trait)}"
                return f"{node.best}({self.cards(node.cards)}, key={key}, default=NO_CARD)"
            case v.GroupLead():
                return f"lead({self.cards(node.cards)}, {self.kinds(node.wilds) if node.wilds else '()'})"
        assert isinstance(node, Variable)
        return self.local(node)

    def kind(self, node: v.Card) -> str:
        return repr(node.kind) if isinstance(node, v.OnlyCard) else self.card(node)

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
                return f"from_end(g, {self.pile_name(node.pile)}, {self.number(node.count)}, {node.end == 'top'})"
            case v.Copies():
                return f"copies(g, {self.card(node.card)}, {self.number(node.count)})"
            case v.OneOfEach():
                return f"one_of_each({self.constant(f'in_order({self.kinds(node.where)})')}, {self.pile(node.pile)})"
            case v.Both():
                first = self.cards(node.first)
                return f"[*{first}, *{self.cards(node.second)}]"
            case v.Except():
                return f"without({self.cards(node.cards)}, {self.cards(node.without)})"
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

    def kinds(self, where: v.Where | None) -> str:
        """Return the set of the kinds that fit a description which depends on nothing else."""
        if not where:
            return "KINDS"
        if isinstance(where.test, v.IsA):
            if not where.test.is_defined:
                return self.constant(f"frozenset({self.game.kinds[where.test.word]!r})")
            function = self.defined(self.game.defined["word", where.test.word])
            return self.constant(f"kinds_where(lambda card: {function}(None, 0, card))")
        inner = Expressions(self.module, self.place)
        inner.locals[where.variable] = "card"
        return self.constant(f"kinds_where(lambda card: {inner.test(where.test, may_fold=False)})")

    def is_of_kinds(self, test: v.Condition, card: Node) -> bool:
        """Return whether it asks only which fixed words fit the card."""
        words = (v.IsA, v.Not, v.AllOf, v.AnyOf)
        return all(isinstance(each, words) or each == card for each in walk(test)) and is_fixed(
            test, self.game.defined
        )

    def one_kind(self, where: v.Where | None) -> str | None:
        """Return the one kind that can be meant, if the words of the card list leave just one."""
        kinds = only_kinds(where, self.game.kinds)
        return kinds[0] if kinds and len(kinds) == 1 else None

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
                (held, sort), kind = (
                    self.searchable(source, by, "set" if only_if_any else "counts"),
                    self.kind(sought),
                )
                if only_if_any:
                    return f"({kind} in {held})"
                return f"{held}.get({kind}, 0)" if sort == "counts" else f"{self.pile(source)}.count({kind})"
            if only_if_any and self.is_of_kinds(where.test, where.variable):
                return f"(not {self.kinds(where)}.isdisjoint({self.pile(source)}))"
        return self.cards(cards) if only_if_any else f"len({self.cards(cards)})"

    def shape(self, group: v.Group) -> str:
        alike = "".join(f"{self.table(each)}, " for each in group.alike)
        order = self.numbers(group.order) if group.order else None
        wilds = self.kinds(group.wilds) if group.wilds else "()"
        return f"GroupShape({group.sign!r}, {self.number(group.size)}, ({alike}), {order}, {wilds})"

    def candidates(self, group: v.Group, cards: v.Cards) -> str:
        if not group.where:
            return self.cards(cards)
        each = self.local(group.where.variable)
        is_wild = f" or {each} in {self.kinds(group.wilds)}" if group.wilds else ""
        return f"[{each} for {each} in {self.cards(cards)} if {self.test(group.where.test)}{is_wild}]"

    # Numbers and words

    def table(self, trait: v.Trait) -> str:
        """Return a dictionary by kind."""
        if not trait.is_defined:
            return self.constant(f"column({trait.name!r})")
        function = self.defined(self.game.defined["measure", trait.name])
        return self.constant(f"by_kind(lambda card: {function}(None, 0, card))")

    def lists(self, *traits: v.Trait) -> str:
        names = [
            each.name for each in traits if not each.is_defined and each.name in self.game.listing_columns
        ]
        return (
            self.constant(" | ".join(f"listed_values({name!r})" for name in dict.fromkeys(names)))
            if names
            else ""
        )

    def numbers(self, trait: v.Trait) -> str:
        return (
            self.table(trait)
            if trait.is_defined
            else self.constant(f"Numbers({self.table(trait)}, {trait.name!r})")
        )

    def _number_of(self, card: str, trait: v.Trait) -> str:
        if is_fixed(trait, self.game.defined):
            return f"{self.numbers(trait)}[{card}]"
        function = self.defined(self.game.defined["measure", trait.name])
        return f"{function}(g, {self.player(trait.player) if trait.player else 0}, {card})"

    def number(self, node: v.Value) -> str:
        if isinstance(node, v.Cell):
            return self._number_of(self.kind(node.card), node.trait)
        is_counter = isinstance(node, v.Stored) and self.game.store[node.name].sort == "counter"
        is_sure = is_counter or isinstance(node, v.Number | v.Setting | v.Player)
        return self.value(node) if is_sure else f"as_number({self.value(node)})"

    def value(self, node: Node) -> str:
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
                return (
                    f"{self.defined(self.game.defined['formula', node.name])}(g, {self.player(node.owner)})"
                )
            case v.Cell(trait=v.Trait(is_defined=False)):
                if node.trait == v.KIND:
                    return self.kind(node.card) + ".kind" * (not isinstance(node.card, v.OnlyCard))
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
            case v.Count():
                return f"len({self.players(node.things) if isinstance(node.things, v.Players) else self.value(node.things)})"
            case v.DifferentWords():
                return f"len(set({self.value(node.words)}))"
            case v.Total():
                return self._total(node)
            case v.AmongPlayers():
                seat = self.local(node.tally.variable)
                return f"{node.how}([{self.number(node.tally.number)} for {seat} in clockwise(g, 1)] or [0])"
            case v.GroupCount():
                return f"len({self.shape(node.group)}.separate({self.candidates(node.group, node.cards)}, ORDER))"
            case v.NumberIn():
                return f"number_in({self.value(node.text)})"
        assert isinstance(node, v.OrElse), node
        value = self.value(node.value)
        return f"({value} if type({value}) is int else {self.number(node.otherwise)})"

    def _total(self, node: v.Total) -> str:
        cards, each, fixed = (
            self.cards(node.cards),
            self.module.fresh(),
            is_fixed(node.trait, self.game.defined),
        )
        if node.how == "different" and fixed:
            return f"len(values_of({self.table(node.trait)}, {self.lists(node.trait) or '{}'}, {cards}))"
        if node.how == "sum" and fixed:
            return f"sum(map({self.numbers(node.trait)}.__getitem__, {cards}))"
        numbers = f"[{self._number_of(each, node.trait)} for {each} in {cards}]"
        return f"len(set({numbers}))" if node.how == "different" else f"{node.how}({numbers} or [0])"

    # Conditions

    def test(self, node: v.Condition, may_fold: bool = True) -> str:
        """Return what is true if it holds, in a form that binds as tightly as a name."""
        first = (
            next(iter(find(v.IsA, node)), None)
            if may_fold and isinstance(node, v.Not | v.AllOf | v.AnyOf)
            else None
        )
        if first and isinstance(first.card, v.CardVariable) and self.is_of_kinds(node, first.card):
            # No card is of no kind, so "is not a wolf" is asked the other way round.
            if not find(v.Not, node):
                return f"({self.card(first.card)} in {self.kinds(v.Where(first.card, node))})"
        match node:
            case Variable():
                return self.local(node)
            case v.Not():
                return f"(not {self.test(node.test, may_fold)})"
            case v.AllOf() | v.AnyOf():
                word = " and " if isinstance(node, v.AllOf) else " or "
                return f"({word.join(self.test(each, may_fold) for each in node.tests)})"
            case v.Compare(left=v.Count(things=v.Cards() as cards)) if (node.sign, node.right) in (
                (">=", v.ONE),
                ("==", v.ZERO),
            ):
                return f"({'not ' * (node.sign == '==')}{self.count(cards, only_if_any=True)})"
            case v.Compare():
                return f"({self.number(node.left)} {node.sign} {self.number(node.right)})"
            case v.Same():
                return self._same(node)
            case v.Switch():
                return self.constant(f"switch({node.name!r})")
            case v.Flag():
                return f"g.notes[{self.key(node.name, node.owner)}]"
            case v.IsOut():
                return f"({self.player(node.player)} in g.out)"
            case v.SharedWin():
                return "(len(g.winners()) > 1)"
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

    def _same(self, node: v.Same) -> str:
        left, right = self.value(node.left), self.value(node.right)
        traits = [side.trait for side in (node.left, node.right) if isinstance(side, v.Cell)]
        return (
            f"share({left}, {right}, {lists})" if (lists := self.lists(*traits)) else f"({left} == {right})"
        )

    def _for_any(self, node: v.ForAny) -> str:
        each, among = self.local(node.variable), node.among
        if isinstance(among, v.Players):
            return f"{'all' if node.is_all else 'any'}({self.test(node.test)} for {each} in {self.players(among)})"
        if not self.has_slots(among):
            return f"{'all' if node.is_all else 'any'}([{self.test(node.test)} for {each} in {self.names(among)}])"
        if not node.is_all and node.test == v.Compare(v.Count(v.Selection(node.variable)), "==", v.ZERO):
            return f"any_empty(g.slot_piles, {self.names(among)})"
        # A variable holds one pile, so rows of slots are gone through by their owners.
        seat = v.PlayerVariable(self.module.fresh())
        test = substitute(node.test, {node.variable: v.NamedPile(among.name, seat)})
        seats = f"others(g, {self.player(among.besides)})" if among.besides else "range(1, N + 1)"
        return f"{'all' if node.is_all else 'any'}([{self.test(test)} for {self.local(seat)} in {seats}])"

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
