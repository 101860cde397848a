"""Turn statements into steps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from printkit.engine.events import PAID
from printkit.rules.python.expressions.printer import Expressions
from printkit.rules.python.module import Module
from printkit.rules.python.moves import column_values
from printkit.rules.python.steps import Again, Call, Do, For, If, Instruction, Leave, Return, While
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import keeps_its_direction
from printkit.rules.tree.nodes import Node, Variable, bound_in, free_in, used_in

RUN_TRIGGERS = "run_triggers"
Steps = list[Instruction]
Store = v.Stored | v.Score | v.OnCard
_BLANKS = {
    v.CardVariable: "NO_CARD",
    v.CardsVariable: "()",
    v.ValueVariable: "''",
    v.PileVariable: "''",
    v.Done: "False",
}
_MOVING = (st.Move, st.Deal, st.DealOut, st.Swap, st.PassCards, st.Handling)
_COUNTING = (st.Change, st.Transfer, st.Roll)
_LAST_TURNS = {
    "others": "others(g, g.active)",
    "all": "(*others(g, g.active), g.active)",
    "same": "still_to_play(g)",
}


def running_triggers(place: str) -> Steps:
    return [If("g.triggered", [Call(RUN_TRIGGERS, (), place)], (), place)]


class Statements(Expressions):
    """For one function. What asks a player, or handles cards, is left to a subclass."""

    def __init__(self, module: Module, place: str, tree: object, may_wait: bool = True) -> None:
        super().__init__(module, place)
        self.uses, self.may_wait = Counter(used_in(tree)), may_wait
        # The locals of the Attempts in progress.
        self.attempts: tuple[str, ...] = ()
        # What a "let" before has set, and a later one may set again.
        self.lets: frozenset[Variable] = frozenset()

    def do(self, code: str, *declares: str) -> Steps:
        return [Do(code, self.place, declares)]

    def told(self, code: str) -> Steps:
        """Return a step that is needed only where someone is told the events."""
        return [Do(f"if g.table.events is not None: {code}", self.place, untold="")]

    def announcing(self, code: str) -> Steps:
        return self.do(code) if self.module.has_lasting else []

    def reached(self, place: str, what: str) -> Steps:
        return [Do(f"REACHED[{self.module.watch(place, what)}] = 1", place, untold="")]

    def falls_short(self, test: str = "") -> Steps:
        start = f"if {test}: " if test else ""
        return self.do(f"{start}{' = '.join(self.attempts)} = False") if self.attempts else []

    def assign(self, variable: Variable | None, code: str) -> Steps:
        return (
            self.do(f"{self.local(variable)} = {code}", self.local(variable)) if variable else self.do(code)
        )

    def blank(self, variable: Variable) -> Steps:
        return self.assign(variable, _BLANKS.get(type(variable), "0"))

    @contextmanager
    def knowing(self, *variables: Node) -> Iterator[None]:
        """Within it, these have been settled, and are not nobody."""
        known = self.somebodies
        self.somebodies = {*known, *variables}
        yield
        self.somebodies = known

    def block(self, statements: Sequence[st.Statement], after: Sequence[st.Statement] = ()) -> Steps:
        """`after` are the statements before these, in the same block."""
        steps, outer = Steps(), self.lets
        self.lets |= {each.variable for each in after if isinstance(each, st.Let)}
        for statement in statements:
            self.place = statement.place or self.place
            place, is_block = self.place, isinstance(statement, st.Compound | st.Choice | st.AtOnce)
            named = {getattr(statement, "chooser", None)} if is_block else free_in(statement)
            doubtful = sorted(
                self.local(e) for e in named if isinstance(e, v.PlayerVariable) and e not in self.somebodies
            )
            if is_block or doubtful:
                inside = Counter(used_in(statement))
                later = (
                    each for each in dict.fromkeys(bound_in(statement)) if self.uses[each] > inside[each]
                )
                steps += [step for each in later if each not in self.lets for step in self.blank(each)]
            own = self.statement(statement)
            self.place = place
            setting_off = (*_MOVING, *(_COUNTING if self.module.has_lasting else ()))
            is_out = (
                self.module.has_lasting and isinstance(statement, st.TurnChange) and statement.what == "out"
            )
            if (is_out or isinstance(statement, setting_off)) and self.module.has_triggers and self.may_wait:
                own += running_triggers(place)
            steps += [If(" and ".join(doubtful), own, self.falls_short(), place)] if doubtful else own
            self.lets |= {statement.variable} if isinstance(statement, st.Let) else set()
        self.lets = outer
        return steps

    def statement(self, node: st.Statement) -> Steps:
        match node:
            case st.Compound():
                return self._compound(node)
            case st.Change():
                is_told = self.module.probes is not None and isinstance(node.store, v.Score)
                return self.told(f"g.tell('rule', text={self.place!r})") * is_told + self._change(node)
            case st.Transfer():
                steps, amount = self._as_far_as_held(node, node.source)
                return steps + self.do(
                    f"{self._add(node.source, f'-{amount}')}; {self._add(node.target, amount)}"
                )
            case st.Set():
                is_counter = self.game.store[node.store.name].sort == "counter"
                return self._note(
                    node.store,
                    f"as_number({self.number(node.value)})" if is_counter else self.value(node.value),
                )
            case st.Appoint():
                return self._note(v.Stored(node.role), self.player(node.player))
            case st.SetFlag():
                return self._note(node.flag, str(node.is_set))
            case st.ResetFlags():
                each, keys = self.module.fresh(), self.constant(f"each({node.name!r})[1:]")
                return self.do(f"for {each} in {keys}: note(g, {each}, {node.is_set})")
            case st.Append():
                return self.do(
                    f"add_to(g, {self.key(node.words.name, node.words.owner)}, {self.value(node.value)})"
                )
            case st.Clear(store=v.WordList() as words):
                return self.do(f"clear_list(g, {self.key(words.name, words.owner)})")
            case st.Clear(store=v.Stored() as store):
                return self._note(store, "''" if self.game.store[store.name].sort == "note" else "0")
            case st.Let():
                return self.assign(node.variable, self._given(node.variable, node.value))
            case st.Roll():
                actor = self.player(node.actor)
                rolling = self.assign(
                    node.result, f"roll(g, {actor}, {self.number(node.count)}, {self.number(node.sides)})"
                )
                return rolling + self.announcing(f"if g.dice: announce(g, 'roll', {actor}, sum(g.dice))")
            case st.Say():
                return self.told(f"g.tell('say', seat={self.player(node.actor)}, text={node.text!r})")
            case st.Follow():
                return self.follow(node.actor, node.rule, node.given)
            case st.DoEffect():
                actor, card = self.player(node.actor), self.card(node.card)
                told = self.told(f"tell_effect(g, {actor}, {card})")
                doing = Call(f"EFFECTS[{card}]", (actor, card), self.place, is_dynamic=True)
                return [If(f"{card} in EFFECTS", [*told, doing], (), self.place)]
        return self._order_of_play(node)

    def _given(self, variable: Variable, value: Node) -> str:
        if isinstance(variable, v.NumberVariable) and isinstance(value, v.Value):
            return self.number(value)
        is_widened = isinstance(variable, v.CardsVariable) and isinstance(value, v.Card)
        return self.cards(value) if is_widened and isinstance(value, v.Card) else self.of(value)

    def follow(self, actor: v.Player, name: str, given: tuple[Node, ...]) -> Steps:
        rule, allowed = self.game.named[name], v.MayFollow(actor, name, given)
        arguments = (self._given(*pair) for pair in zip(rule.parameters, given, strict=True))
        call = Call(self.module.names[name], (self.player(actor), *arguments), self.place)
        if allowed in self.somebodies or not any(part.requirements for part in rule.sections):
            return [call]
        return [If(self.test(allowed), [call], self.falls_short(), self.place)]

    def _note(self, store: v.Stored | v.Flag, value: str) -> Steps:
        key = self.key(store.name, store.owner)
        return [Do(f"note(g, {key}, {value})", self.place, untold=f"g.notes[{key}] = {value}")]

    def _add(self, store: Store, amount: str) -> str:
        if isinstance(store, v.OnCard):
            return f"put_on(g, {self.card(store.card)}, {store.name!r}, {amount})"
        also = "_and_announce" if self.module.has_lasting else ""
        if isinstance(store, v.Score):
            return f"score{also}(g, {self.player(store.owner)}, {amount})"
        return f"add{also}(g, {self.key(store.name, store.owner)}, {amount})"

    def _as_far_as_held(self, node: st.Change | st.Transfer, store: Store) -> tuple[Steps, str]:
        wanted, taken = self.module.fresh(), self.local(node.result) if node.result else self.module.fresh()
        number = self.number(node.amount) if node.verb == "lose" else f"max({self.number(node.amount)}, 0)"
        steps = self.do(f"{wanted} = {number}") + self.do(
            f"{taken} = at_most({wanted}, {self.value(store)})", taken
        )
        return steps + self.falls_short(f"{taken} < {wanted}"), taken

    def _change(self, node: st.Change) -> Steps:
        store = node.store
        has_floor = isinstance(store, v.Stored) and not self.game.store[store.name].may_be_negative
        if keeps_its_direction(node, isinstance(store, v.Stored) and not has_floor):
            node = node.but(amount=v.Arithmetic("max", node.amount, v.ZERO))
        if node.verb == "pay" or (node.verb == "lose" and has_floor):
            steps, amount = self._as_far_as_held(node, store)
            is_a_price = node.verb == "pay" and isinstance(store, v.Stored)
            return steps + self.do(self._add(store, f"-{amount}, {PAID!r}" if is_a_price else f"-{amount}"))
        amount = self.number(node.amount)
        return self.assign(node.result, self._add(store, amount if node.verb == "gain" else f"-({amount})"))

    def _order_of_play(self, node: st.Statement) -> Steps:
        match node:
            case st.Signal(what="stop" | "again"):
                return [Return(self.place) if node.what == "stop" else Again(self.place)]
            case st.Signal(what="restart"):
                return [Leave("restart_turn(g)", self.place)]
            case st.Signal():
                codes = {"replace": "g.replaces_card = True", "reverse": "change_order(g, 'reverse', 0)"}
                return self.do(codes.get(node.what, "pass"))
            case st.TurnChange():
                actor = self.player(node.actor)
                heard = self.announcing(f"if {actor} not in g.out: announce(g, 'out', {actor})")
                return heard * (node.what == "out") + self.do(f"change_order(g, {node.what!r}, {actor})")
            case st.LastTurns():
                return self.do(f"last_turns(g, {_LAST_TURNS[node.who]}, {node.reason!r})")
            case st.End():
                return [Leave(f"end_{node.what}(g, {node.reason!r})", self.place)]
        assert isinstance(node, st.Win | st.Lose), node
        who = self.players(node.who) if isinstance(node.who, v.Players) else f"({self.player(node.who)},)"
        if isinstance(node, st.Lose):
            return [
                If(
                    f"lose(g, {who})",
                    [Leave(f"after_a_loss(g, {node.reason!r})", self.place)],
                    (),
                    self.place,
                )
            ]
        winners = self.module.fresh()
        winning = [
            *self.do(f"g.won = with_their_teams(g, {winners})"),
            Leave(f"end_game(g, {node.reason!r})", self.place),
        ]
        return [*self.do(f"{winners} = {who}"), If(winners, winning, (), self.place)]

    def _compound(self, node: st.Compound) -> Steps:
        place = self.place
        match node:
            case st.If():
                test = self.test(node.test)
                then = self.reached(place, "'if'") + self.block(node.body)
                is_chained = len(node.otherwise) == 1 and isinstance(node.otherwise[0], st.If)
                span = node.otherwise_span
                watch = self.reached(span.place, "'otherwise'") if span and not is_chained else []
                return [If(test, then, watch + self.block(node.otherwise), place)]
            case st.While():
                return self._while(node)
            case st.Repeat():
                return [
                    For(
                        (self.module.fresh(),),
                        f"range({self.number(node.times)})",
                        self.block(node.body),
                        place,
                    )
                ]
            case st.For():
                return self._for(node)
            case st.Secretly():
                outer = self.module.fresh()
                start = self.do(f"{outer}, g.secret = g.secret, {self.player(node.actor)}", outer)
                return [*start, *self.block(node.body), Do(f"g.secret = {outer}", place)]
            case st.ForPlayer():
                start = self.assign(node.variable, self.player(node.player))
                with self.knowing(node.variable):
                    body = self.reached(place, "player") + self.block(node.body)
                return [*start, If(self.local(node.variable), body, self.falls_short(), place)]
        assert isinstance(node, st.Attempt), node
        start, attempts = self.assign(node.done, "True"), self.attempts
        self.attempts += (self.local(node.done),)
        steps: Steps = []
        for at, statement in enumerate(node.body):
            steps += self.block([statement], node.body[:at])
            # What an "if" keeps from happening has not been done.
            if isinstance(statement, st.If) and not statement.otherwise and isinstance(last := steps[-1], If):
                steps[-1] = If(last.condition, last.then, self.falls_short(), last.place)
        self.attempts = attempts
        return start + steps

    def _while(self, node: st.While) -> Steps:
        place, test, outer = self.place, self.test(node.test), self.attempts
        if not node.while_able:
            return [While(test, self.block(node.body), place)]
        self.attempts = (able := self.module.fresh(),)
        start, body = self.do(f"{able} = True", able), self.block(node.body)
        self.attempts = outer
        return [*start, While(f"{able} and {test}", body, place)]

    def _watching_deal(self, node: st.For, seats: str) -> Steps:
        """Note a deal in mid-game that has cards for some of the players and not for all."""
        deal = node.body[0] if len(node.body) == 1 else None
        if not isinstance(deal, st.Deal) or deal.actor or node.variable in free_in((deal.count, deal.source)):
            return []
        if getattr(deal.source, "name", "") in self.game.refilled:
            return []
        self.module.questions[at := self.module.watch(deal.place or self.place, "question")] = deal
        is_short = f"0 < len({self.pile(deal.source)}) < ({self.number(deal.count)}) * len({seats})"
        return [Do(f"if {is_short} and not g.is_setting_up: REACHED[{at}] = 1", self.place, untold="")]

    def _for(self, node: st.For) -> Steps:
        place, among, start = self.place, node.among, Steps()
        if isinstance(among, v.Players) and among.where:
            # A few seats are picked out more quickly by a loop than by a comprehension, which is a call.
            items, seat = self.module.fresh(), self.local(among.where.variable)
            keep = If(self.test(among.where.test), self.do(f"{items} += ({seat},)"), (), place)
            start = [
                *self.do(f"{items} = ()"),
                For((seat,), self.players(among.but(where=None)), [keep], place, is_free=True),
            ]
        elif isinstance(among, v.Players):
            items = self.players(among)
            start = self._watching_deal(node, items)
        elif isinstance(among, v.Trait):
            items = column_values(self, among)
        elif isinstance(among, v.Slots):
            items = f"tuple({self.parts(among.row)})"
        else:
            items = f"tuple({self.grid_parts(among) if isinstance(among, v.Parts) else self.cards(among)})"
        with self.knowing(node.variable):
            if node.key:
                items = (
                    f"tuple(sorted({items}, key=lambda {self.local(node.variable)}: {self.number(node.key)}))"
                )
            return [*start, For((self.local(node.variable),), items, self.block(node.body), place)]
