"""Turn the statements that handle cards into steps."""

from collections.abc import Callable
from dataclasses import replace

from printkit.rules.python.choices import Choices
from printkit.rules.python.statements import Steps
from printkit.rules.python.steps import Decision, For, If, Option, While
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_unseen_hand
from printkit.rules.tree.nodes import substitute

_HANDS = "each('hand')"


class Lowering(Choices):
    def statement(self, node: st.Statement) -> Steps:
        each = self.module.fresh()
        match node:
            case st.Handling(cards=st.Some() as some):
                return self._one_by_one(node, some, lambda card: self._handle(node, card, is_one=True))
            case st.Handling(cards=v.Cards() as cards):
                return self._refilling(node, cards) + self._all_at_once(node, cards)
            case st.Deal():
                return self._deal(node)
            case st.DrawByRule():
                hand, count = self.pile_name(v.NamedPile("hand", node.actor)), self.module.fresh()
                if not (node.result or self.attempts):
                    return self.follow(node.actor, node.rule, (node.count,))
                start = self.do(
                    f"{each}, {count} = tuple(g.piles[{hand}]), {self.number(node.count)}", each, count
                )
                return (
                    start
                    + self.follow(node.actor, node.rule, (node.count,))
                    + self._got(node, f"gained(g, {hand}, {each})", count)
                )
            case st.DealOut():
                dealing = f"deal_out(g, {self.pile_name(node.source)}, {self.constant(_HANDS)})"
                return self._deed(None, "deal") + self.do(dealing)
            case st.Shuffle():
                return self.do(f"for {each} in {self.parts(node.piles)}: shuffle(g, {each})")
            case st.Gather():
                return self.do("gather(g)")
            case st.Swap():
                return self._deed(None, "swap") + self.do(
                    f"swap(g, {self.card(node.card)}, {self.card(node.other)})"
                )
            case st.SwapPiles():
                return self._deed(None, "swap") + self.do(
                    f"rotate(g, ({self.pile_name(node.pile)}, {self.pile_name(node.other)}))"
                )
            case st.PassPiles():
                # Left and right do not change with the direction of play.
                seats = f"in_seat_order(clockwise(g, 1))[::{1 if node.side == 'left' else -1}]"
                piles = f"piles_of({self.constant(f'each({node.name!r})')}, {seats})"
                return self._deed(None, "pass") + self.do(f"rotate(g, {piles})")
            case st.PassCards():
                return self._pass_cards(node)
            case st.PutInOrder():
                return self._put_in_order(node)
            case st.TurnOver(what=v.Card() as card):
                return self._deed(None, "turn") + self.do(f"turn_card(g, {self.card(card)}, {node.is_up})")
            case st.TurnOver(what=v.Place() as piles):
                return self._deed(None, "turn") + self.do(
                    f"for {each} in {self.parts(piles)}: turn_pile(g, {each}, {node.is_up})"
                )
            case st.Mark():
                return self.do(
                    f"mark(g, {self.cards(node.cards)}, {node.mark!r}, {node.is_set}, {node.is_brief})"
                )
            case st.Tell():
                value, pile = self.value(node.value), self.pile_name(node.pile)
                kinds = (
                    f"kinds_where(lambda card: share({self.table(node.trait)}[card], "
                    f"{value}, {self.lists(node.trait) or '{}'}))"
                )
                return self.told(
                    f"point_out(g, {self.player(node.actor)}, {pile}, {node.trait.name!r}, {value}, {kinds})"
                )
        return super().statement(node)

    def _deed(self, actor: v.Player | None, verb: str) -> Steps:
        return self._noting(f"g.deed = {self.player(actor) if actor else 0}, {verb!r}")

    def _noting(self, code: str) -> Steps:
        return self.announcing(code) or self.told(code)

    def _got(self, node: st.Deal | st.DrawByRule, cards: str, wanted: str) -> Steps:
        got = self.module.fresh()
        result = (
            self.assign(node.result, f"last({got})" if isinstance(node.result, v.Card) else got)
            if node.result
            else []
        )
        return self.do(f"{got} = {cards}") + result + self.falls_short(f"len({got}) < {wanted}")

    def _deal(self, node: st.Deal) -> Steps:
        steps, count = self._deed(node.actor, "draw" if node.actor else "deal"), self.number(node.count)
        is_kept, is_for_all = bool(node.result or self.attempts), isinstance(node.target, v.EveryPile)
        # The first pile's cards may change the number.
        if is_kept or (is_for_all and not isinstance(node.count, v.Whole | v.Setting)):
            steps += self.do(f"{(kept := self.module.fresh())} = {count}")
            count = kept
        start = f"deal(g, {self.pile_name(node.source)}, {count}, {'drawn' if node.actor else 'dealt'!r}"
        if isinstance(node.target, v.EveryPile):
            each, names = self.module.fresh(), self.names(node.target)
            if not is_kept:
                return steps + self.do(f"for {each} in {names}: {start}, {each})")
            dealing = f"sum([{start}, {each}) for {each} in {names}], ())"
            return steps + self._got(node, dealing, f"{count} * len({names})")
        dealing = f"{start}, {self.pile_name(node.target)})"
        return steps + (self._got(node, dealing, count) if is_kept else self.do(dealing))

    def _handle(self, node: st.Handling, cards: str, is_one: bool) -> Steps:
        if isinstance(node, st.Move):
            function, at_bottom = "move" if is_one else "move_all", ", True" if node.at_bottom else ""
            moving = f"{function}(g, {cards}, {self.pile_name(node.target)}{at_bottom})"
            if self.module.notes_players and not getattr(node.target, "owner", None):
                played = f"one({cards})" if is_one else f"tuple({cards})"
                target, actor = self.pile_name(node.target), self.player(node.actor)
                moving = f"play(g, {played}, {target}, {actor}{at_bottom})"
            return self._deed(node.actor, node.verb) + self.do(moving)
        if isinstance(node, st.Show):
            viewer = self.player(node.viewer) if node.viewer else 0
            verb = "look" if node.viewer == node.actor else "show"
            shown = f"one({cards})" if is_one else cards
            heard = self.announcing(f"announce_each(g, 'reveal', {self.player(node.actor)}, {shown})")
            return (
                self._deed(node.actor, verb)
                + self.told(f"show(g, {shown}, {viewer})")
                + ([] if node.viewer else heard)
            )
        return []

    def _refilling(self, node: st.Handling, cards: v.Cards) -> Steps:
        """A card that is turned up or moved is needed, as if it were drawn. A look at no card sees none."""
        if isinstance(node, st.Show) and node.viewer:
            return []
        if not (isinstance(cards, v.EndCard | v.EndCards) and cards.end == "top"):
            return []
        is_refilled = isinstance(cards.pile, v.NamedPile) and cards.pile.name in self.game.refilled
        return self.do(f"next_card(g, {self.pile_name(cards.pile)})") if is_refilled else []

    def _all_at_once(self, node: st.Handling, cards: v.Cards) -> Steps:
        is_one = isinstance(cards, v.Card)
        wanted = v.ONE if is_one else cards.count if isinstance(cards, v.EndCards | v.Copies) else None
        if not (node.result or (wanted and self.attempts)):
            handling = self._handle(
                node, self.card(cards) if isinstance(cards, v.Card) else self.cards(cards), is_one
            )
            is_pile = isinstance(cards, v.Selection) and not cards.where and self.is_single(cards.source)
            # Such a pile is mostly empty.
            return [If(self.cards(cards), handling, (), self.place)] if is_pile else handling
        held = self.module.fresh()
        steps = self.do(f"{held} = {self.of(cards)}")
        if wanted:
            steps += self.falls_short(f"not {held}" if is_one else f"len({held}) < {self.number(wanted)}")
        if node.result:
            steps += self.assign(
                node.result, f"one({held})" if is_one and not isinstance(node.result, v.Card) else held
            )
        return steps + self._handle(node, held, is_one)

    def _one_by_one(self, node: st.Handling, some: st.Some, then: Callable[[str], Steps]) -> Steps:
        place, card = self.place, v.CardVariable(self.module.fresh())
        if some.count == v.ONE:
            steps = self.blank(card) + self._take(node.verb, some, card, None)
            if node.result:
                steps += self.assign(
                    node.result, self.of(card) if isinstance(node.result, v.Card) else self.cards(card)
                )
            return steps + self.falls_short(f"not {self.of(card)}") + then(self.of(card))
        taken, left, got = (
            node.result or v.CardsVariable(self.module.fresh()),
            self.module.fresh(),
            self.local(card),
        )
        source = some.selection.source
        # Cards that leave their pile cannot be taken twice.
        leaves = isinstance(node, st.Move) and isinstance(source, v.NamedPile)
        leaves = (
            leaves
            and isinstance(node, st.Move)
            and getattr(node.target, "name", None) not in (getattr(source, "name", ""), None)
        )
        is_noted = bool(node.result or self.attempts or not leaves)
        taking = self.blank(card) + self._take(node.verb, some, card, None if leaves else taken)
        noting = self.do(f"{self.local(taken)} += ({got},)") if is_noted else []
        body = [
            *taking,
            If(got, [*noting, *self.do(f"{left} -= 1"), *then(got)], self.do(f"{left} = -1"), place),
        ]
        count = self.number(some.count) if some.count else "CARDS"
        start = (self.assign(taken, "()") if is_noted else []) + self.do(f"{left} = {count}", left)
        if self.attempts and not some.may_stop:
            start += self.do(f"{(wanted := self.module.fresh())} = {left}", wanted)
            end = self.falls_short(f"len({self.local(taken)}) < {wanted}")
        else:
            end = self.falls_short(f"not {self.local(taken)}")
        return [*start, While(f"{left} > 0", body, place, is_bounded=True), *end]

    def _take(self, verb: str, some: st.Some, card: v.CardVariable, taken: v.Cards | None) -> Steps:
        """Return steps that set `card` to the next of the cards, unless there is none."""
        selection, source, place = some.selection, some.selection.source, self.place
        candidates = self.cards(v.Except(selection, taken) if taken else selection)
        topmost = self.assign(card, f"topmost(g, {candidates})")
        if not isinstance(source, v.Pile) or self.has_slots(source):
            if some.how in ("random", "top"):
                return topmost if some.how == "top" else self.assign(card, f"at_random(g, {candidates})")
            return self._asking(verb, some, card, taken)
        pile = self.pile_name(source)
        if some.how == "top" and not selection.where:
            return (
                self.assign(card, f"next_card(g, {pile})")
                if not taken
                else self.do(f"next_card(g, {pile})") + topmost
            )
        blind = self.do(f"shuffle(g, {pile})") + topmost
        if some.how == "random":
            return blind
        kind = self.one_kind(selection.where)
        if some.how == "top" or (kind and not (some.may_stop or self._may_differ(source))):
            if kind and selection.where and isinstance(selection.where.test, v.IsA) and not taken:
                return self.assign(card, f"topmost_of_kind(g, {kind!r}, {pile})")
            return topmost
        assert some.chooser
        asking, chooser = self._asking(verb, some, card, taken), self.player(some.chooser)
        if some.how == "searched":
            looking = f"g.deed = {chooser}, 'search'; show(g, g.piles[{pile}], {chooser})"
            return [*self.told(looking), *asking]
        seen_by = self.game.pile[source.name].seen_by if isinstance(source, v.NamedPile) else ""
        if seen_by == "others" or (seen_by == "owner" and getattr(source, "owner", None) == some.chooser):
            return asking
        return [If(f"g.piles[{pile}].seen_by in (0, {chooser})", asking, blind, place)]

    def _may_differ(self, pile: v.Pile) -> bool:
        """Return whether the pile's cards of one kind may have different counters or bonuses."""
        return self.module.has_states and getattr(pile, "name", "") in self.game.in_play

    def _asking(self, verb: str, some: st.Some, card: v.CardVariable, taken: v.Cards | None) -> Steps:
        assert some.chooser
        each, selection = v.CardVariable(self.module.fresh()), some.selection
        where = selection.where
        test = substitute(where.test, {where.variable: each}) if where else None
        if taken:
            again = v.CardVariable(self.module.fresh())
            was_taken = v.Count(v.Selection(taken, v.Where(again, v.IsSameCard(again, each))))
            test = v.all_of([test, v.Compare(was_taken, "==", v.ZERO)])
        is_blind = is_unseen_hand(selection.source, some.chooser, self.game.pile)
        pick = st.CardPick(
            each, v.Selection(selection.source, v.Where(each, test) if test else None), is_blind
        )
        option = st.Option((verb, pick), None, "", (), (verb, 0))
        decision = self.listed(
            some.chooser, [option], lambda _: self.unpack(option) + self.assign(card, self.local(each))
        )
        options = list(decision.options)
        if isinstance(selection.source, v.Cards):
            options = [replace(options[0], on_choice=self.told("keep_secret(g)"))]
        options += [Option(["if m: m.append(('done',))"], ("done",), [], self.place)] if some.may_stop else []
        return [replace(decision, options=options, is_optional=True, is_implied=True)]

    def _pass_cards(self, node: st.PassCards) -> Steps:
        """Everyone picks before any card moves, so that none is passed on twice."""
        seat, held = v.PlayerVariable(self.module.fresh()), v.CardsVariable(self.module.fresh())
        picked, each, place = self.module.fresh(), self.module.fresh(), self.place
        some = st.Some(node.count, v.Selection(held), "top" if self.one_kind(node.where) else "chosen", seat)
        with self.knowing(seat):
            picking = self.assign(held, self.of(v.Selection(v.NamedPile("hand", seat), node.where)))
            picking += self._one_by_one(
                st.PickOut(seat, "pass", some), some, lambda card: self.do(f"{picked} += one({card})")
            )
        owner = f"OWNER[g.where[{each}.number]]"
        target = f"{self.constant(_HANDS)}[beside(g, {owner}, {1 if node.side == 'left' else -1})]"
        moving = self._noting(f"g.deed = {owner}, 'pass'") + self.do(f"move(g, {each}, {target})")
        return [
            *self.do(f"{picked} = ()", picked),
            For((self.local(seat),), f"clockwise(g, {self.player(node.start)})", picking, place),
            For((each,), picked, moving, place),
        ]

    def _put_in_order(self, node: st.PutInOrder) -> Steps:
        held, actor = self.module.fresh(), self.player(node.actor)
        target = self.pile_name(node.target) if node.target else f"g.where[{held}[0].number]"
        putting = self._deed(node.actor, "put") + self.do(f"put_in_order(g, {held}, g.move[1:], {target})")
        option = Option(
            [f"m += orders({held})"], ("order", "...1:"), putting, self.place, self.told("keep_secret(g)")
        )
        return [
            *self.do(f"{held} = tuple({self.cards(node.cards)})", held),
            *self._deed(node.actor, "look"),
            *self.told(f"show(g, {held}, {actor})"),
            Decision(actor, [option], self.place, is_optional=True, is_implied=True),
        ]
