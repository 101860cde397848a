"""Explicit words for statements and choices: a row for each, with blocks indented."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from printkit.rules.english.values import Declared, Words, counters, quoted, with_article
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Span, Variable, used_in

_SIGNALS = {
    "nothing": "do nothing",
    "stop": "stop",
    "again": "choose again",
    "replace": "draw another card instead",
    "restart": "start the turn again",
    "reverse": "reverse the direction of play",
}
_TURNS = {
    "next": "goes next",
    "start": "starts the next round",
    "extra": "takes an extra turn after this one",
    "miss": "misses a turn",
    "out": "is out",
    "in": "is back in",
}
_LAST_TURNS = {
    "others": "every other player takes one more turn",
    "all": "every player takes one more turn",
    "same": "play on until each player has had the same number of turns",
}
_EVENTS = {
    "draw": "draws {}",
    "discard": "discards {}",
    "play": "plays {}",
    "trash": "trashes {}",
    "reveal": "reveals {}",
    "enter": "brings {} into play",
    "leave": "loses {} from play",
    "die": "has {} destroyed",
    "gain": "gains {} {}",
    "lose": "loses {} {}",
    "roll": "rolls {}",
    "out": "goes out",
    "turn start": "begins a turn",
    "turn end": "ends a turn",
    "round end": "ends a round",
    "game end": "ends the game",
}
_UNTIL = {
    "turn": "until the end of this turn",
    "next turn": "until that player's next turn",
    "end of next turn": "until the end of that player's next turn",
    "round": "until the end of this round",
    "game": "for the rest of the game",
}
_CHOICES = {"must": "", "can": " if any is open", "or": " of these alternatives"}
_FROM_ANYONE = {"gain": "add {} to {}", "lose": "remove {} from {}", "pay": "pay {} from {}"}
_NO_FURTHER = ", as far as possible"


class Row(NamedTuple):
    depth: int
    text: str
    span: Span


def _does(verb: str) -> str:
    return verb + ("es" if verb.endswith(("s", "sh", "ch")) else "s")


def _so_many(words: Words, number: v.Value, noun: str = "card") -> str:
    return f"{words.part(number)} {noun}{'' if number == v.ONE else 's'}"


def _denied(name: str) -> str:
    """ "Hearts are broken" gives "hearts are not broken"."""
    words = name.split()
    verb = next((at + 1 for at, word in enumerate(words) if word in _AUXILIARIES), 0)
    return " ".join([*words[:verb], "not", *words[verb:]])


_AUXILIARIES = ("is", "are", "was", "were", "has", "have", "had", "can", "do", "does")


class Sentences(Words):
    """Prints one rule. A variable gets a letter only if something reads it."""

    def __init__(self, declared: Declared, names: Mapping[Variable, str], tree: object) -> None:
        super().__init__(declared, names)
        self.used = set(used_in(tree))

    def label(self, variable: Variable | None) -> str:
        return f", called {self.name(variable)}" if variable and variable in self.used else ""

    def rows(self, steps: Sequence[st.Statement], depth: int = 0) -> Iterator[Row]:
        for step in steps:
            if isinstance(step, st.Compound):
                yield Row(depth, f"{self._opening(step)}:", step.span)
                yield from self.rows(step.body, depth + 1)
                yield from self._otherwise(step, depth) if isinstance(step, st.If) else ()
            elif isinstance(step, st.Choice | st.AtOnce):
                yield Row(depth, f"{self._asking(step)}:", step.span)
                yield from self.options(step.options, depth + 1)
            else:
                yield Row(depth, self._statement(step) + self.label(getattr(step, "result", None)), step.span)

    def _otherwise(self, step: st.If, depth: int) -> Iterator[Row]:
        while step.otherwise:
            span, (first, *more) = step.otherwise_span or step.span, step.otherwise
            if more or not isinstance(first, st.If) or first.span.place != span.place:
                yield Row(depth, "otherwise:", span)
                yield from self.rows(step.otherwise, depth + 1)
                return
            yield Row(depth, f"otherwise, if {self.test(first.test)}:", span)
            yield from self.rows(first.body, depth + 1)
            step = first

    def _opening(self, step: st.Compound) -> str:
        match step:
            case st.If():
                return f"if {self.test(step.test)}"
            case st.While():
                return f"while {self.test(step.test)}{', as long as possible' if step.while_able else ''}"
            case st.Repeat():
                return f"repeat {self.part(step.times)} times"
            case st.For():
                # What is asked of each is asked of the same card or player.
                if (where := getattr(step.among, "where", None)) and step.variable in self.used:
                    self.names[where.variable] = self.name(step.variable)
                among = self._among(step.among)
                is_player = isinstance(step.variable, v.PlayerVariable)
                label = f", called {self.name(step.variable)}" if is_player else self.label(step.variable)
                return f"for each {among}{label}" + (f", sorted by ({self.of(step.key)})" if step.key else "")
            case st.Secretly():
                return f"{self.of(step.actor)} does this in secret"
            case st.ForPlayer():
                return f"for {self.part(step.player)}, called {self.name(step.variable)}"
            case st.Whenever():
                who, what = self.name(step.player), step.what or "points"
                event = _EVENTS[step.event].format(self.name(step.thing) if step.thing else "", what)
                test = f", if {self.test(step.test)}" if step.test else ""
                return f"whenever any {who} {event}{test} {self._lasting(step.lasting, step.times)}"
            case st.Attempt():
                return f"as {self.name(step.done)}"
        assert isinstance(step, st.May), step
        test = f", open only if {self.test(step.test)}" if step.test else ""
        return f"{self.of(step.chooser)} chooses whether to do this{test}"

    def _lasting(self, lasting: st.Lasting, times: str = "each") -> str:
        until = f"while {self.of(lasting.anchor)} stays in play" if lasting.anchor else _UNTIL[lasting.until]
        return f"(for {self.of(lasting.holder)}, {until}{'' if times == 'each' else f', {times}'})"

    def _among(self, among: v.Players | v.Cards | v.Trait | v.Slots | v.Parts) -> str:
        if isinstance(among, v.Slots | v.Parts):
            return self.parts(among) if isinstance(among, v.Parts) else f"slot of {self.place(among.row)}"
        if isinstance(among, v.Players):
            return self.players(among)
        if isinstance(among, v.Trait):
            return among.name
        return self.selection(among) if isinstance(among, v.Selection) else f"of {self.part(among)}"

    def _asking(self, step: st.Choice | st.AtOnce) -> str:
        if isinstance(step, st.Choice):
            return f"{self.of(step.chooser)} chooses one{_CHOICES[step.sort]}"
        return f"each {self.players(step.players)}, called {self.name(step.variable)}, chooses one at once"

    def options(self, options: Sequence[st.Option], depth: int) -> Iterator[Row]:
        for option in options:
            yield Row(depth, f"- {self.option(option)}{':' if option.body else ''}", option.span)
            yield from self.rows(option.body, depth + 1)

    def option(self, option: st.Option) -> str:
        parts = (quoted(each) if isinstance(each, str) else self.pick(each) + "," for each in option.words)
        words = [" ".join(parts).replace('" "', " ").removesuffix(",")]
        words += [f"open only if {self.test(option.test)}"] if option.test else []
        return ", ".join([*words, f"once a {option.once_a}"] if option.once_a else words)

    def pick(self, pick: st.Pick) -> str:
        match pick:
            case st.CardPick():
                words = self.selection(pick.selection)
            case st.KindPick():
                words = f"kind of {self.kinds(pick.where)}" + (
                    f" (held in {self.place(pick.hand)} or not)" if pick.hand else ""
                )
            case st.SlotPick():
                words = f"{pick.state} slot in {self.place(pick.rows)}".lstrip()
                words += (
                    f" (any {self.name(pick.variable)} such that {self.test(pick.test)})" if pick.test else ""
                )
            case st.DiePick():
                words = f"die{self.dice(pick.dice)}"
            case st.PlayerPick():
                words = self.players(pick.players)
            case st.NumberPick():
                words = f"number from {self.part(pick.least)} to {self.part(pick.most)}"
            case st.ValuePick():
                source = (
                    pick.cards.source
                    if isinstance(pick.cards, v.Selection) and not pick.cards.where
                    else pick.cards
                )
                words = pick.trait.name + (f" {self.whence(source)}" if source else "")
            case _:
                assert isinstance(pick, st.GroupPick)
                words = self.group(pick.group, v.Selection(pick.pile))
        return with_article(words) + self.label(pick.variable)

    def _handled(self, cards: v.Cards | st.Some) -> str:
        if isinstance(cards, v.Cards):
            return self.of(cards)
        limit = "up to " if cards.may_stop else ""
        count = limit + self.part(cards.count) if cards.count else "any number of"
        noun, clause = self.described(cards.selection.where, "card" if cards.count == v.ONE else "cards")
        return f"{count} {noun} ({self._how(cards)}) {self.whence(cards.selection.source, 'from')}{clause}"

    def _how(self, some: st.Some) -> str:
        if not some.chooser:
            return "at random" if some.how == "random" else "nearest the top"
        source, chosen = some.selection.source, f"chosen by {self.of(some.chooser)}"
        spec = self.declared.piles[source.name] if isinstance(source, v.NamedPile) else None
        if some.how == "searched":
            return f"{chosen} after looking"
        is_blind = spec and spec.seen_by == "owner" and getattr(source, "owner", None) != some.chooser
        return f"at random, or {chosen} if face up" if is_blind else chosen

    def _statement(self, step: st.Statement) -> str:
        actor = self.of(who) if (who := getattr(step, "actor", None)) else ""
        match step:
            case st.Move():
                target = f"{'the bottom of ' if step.at_bottom else ''}{self.place(step.target)}"
                word = (
                    "into"
                    if step.verb in ("put", "place", "take", "keep", "steal", "draw") and not step.at_bottom
                    else "to"
                )
                return f"{actor} {_does(step.verb)} {self._handled(step.cards)} {word} {target}"
            case st.Show() if step.viewer == step.actor:
                return f"{actor} looks at {self._handled(step.cards)}"
            case st.Show():
                cards = self._handled(step.cards)
                viewer = self.part(step.viewer) if step.viewer else "the whole table"
                return f"{actor} shows {cards} to {viewer}"
            case st.PickOut():
                cards = self._handled(step.cards)
                return (
                    f"{actor} chooses {cards}"
                    if step.verb == "choose"
                    else f"{actor} picks out {cards} to {step.verb}"
                )
            case st.Deal():
                cards = f"{_so_many(self, step.count)} from the top of {self.place(step.source)}"
                target = self.place(step.target, "each")
                return f"{actor} draws {cards} into {target}" if actor else f"deal {cards} to {target}"
            case st.DrawByRule():
                cards = _so_many(self, step.count)
                return f"{actor} draws {cards} into {actor}'s hand by {self.given(step.rule, ())}"
            case st.DealOut():
                return f"deal out {self.place(step.source)} among all players"
            case st.Shuffle():
                return f"shuffle {self.place(step.piles, 'each')}"
            case st.Gather():
                return "gather all the cards"
            case st.Swap():
                return f"swap {self.of(step.card)} with {self.of(step.other)}"
            case st.SwapPiles():
                return f"swap {self.place(step.pile)} with {self.place(step.other)}"
            case st.PassPiles():
                return f"pass each {self.declared.piles[step.name].title} to the {step.side}"
            case st.PassCards():
                noun = self.kinds(step.where, "card" if step.count == v.ONE else "cards")
                cards, start = f"{self.part(step.count)} {noun}", self.of(step.start)
                return f"each player passes {cards} from hand to the {step.side} (starting with {start})"
            case st.PutInOrder():
                target = f" on top of {self.place(step.target)}" if step.target else ""
                return f"{actor} puts {self.part(step.cards)} back{target} in any order"
            case st.TurnOver():
                what = (
                    self.place(step.what, "each") if isinstance(step.what, v.Place) else self.part(step.what)
                )
                return f"turn {what} face {'up' if step.is_up else 'down'}"
            case st.Mark():
                marking = f"{'mark' if step.is_set else 'unmark'} {self.part(step.cards)}"
                until = " until the owner's next turn" if step.is_brief else ""
                return f"{marking} as {step.mark}{until}" if step.mark else marking
            case st.Tell():
                which = (
                    f"which cards in {self.place(step.pile)} have the "
                    f"{self.trait(step.trait)} {self.part(step.value)}"
                )
                return f"{actor} tells the whole table {which}"
            case st.Choose():
                verb = "names" if isinstance(step.pick, st.CardPick) else "chooses"
                return f"{self.of(step.chooser)} {verb} {self.pick(step.pick)}"
            case st.Roll():
                dice = "die" if step.count == v.ONE else "dice"
                return f"{actor} rolls {self.part(step.count)} {dice} with {self.part(step.sides)} sides"
            case st.UseDice():
                lead = {"first": "the first ", "up to": "up to "}.get(step.how, "")
                count = (
                    lead + self.part(step.count)
                    if step.count
                    else "all"
                    if step.how == "first"
                    else "any number of"
                )
                return (
                    f"{actor} {step.verb}s {count} "
                    f"{'die' if step.count == v.ONE else 'dice'}{self.dice(step.dice)}"
                )
            case st.Modify(where=where):
                cards = f"any {self.name(where.variable)} such that ({self.test(where.test)})"
                return (
                    f"{cards} gets plus {self.part(step.amount)} {step.trait} {self._lasting(step.lasting)}"
                )
            case st.Say():
                return f"{actor} says {quoted(step.text)}"
            case st.Follow():
                return f"{actor} follows {self.given(step.rule, step.given)}"
            case st.DoEffect():
                return f"{actor} does the effect of {self.of(step.card)}"
            case st.TurnChange():
                is_subject = isinstance(step.actor, Variable | v.Acting | v.Active)
                return f"{actor} {_TURNS[step.what]}" if is_subject else f"skip {self.part(step.actor)}"
        return self._bookkeeping(step)

    def _bookkeeping(self, step: st.Statement) -> str:
        reason = f": {quoted(text)}" if (text := getattr(step, "reason", "")) else ""
        match step:
            case st.Change():
                return self._change(step)
            case st.Transfer():
                amount = self.amount(step.amount, step.source)
                source, target = (self.part(each.owner) for each in (step.source, step.target) if each.owner)
                if step.verb == "give":
                    return f"{source} gives {amount} to {target}{_NO_FURTHER}"
                return f"{target} steals {amount} from {source}{_NO_FURTHER}"
            case st.Set():
                return f"set {self.of(step.store)} to {self.of(step.value)}"
            case st.Appoint():
                return f"set the {step.role} to {self.of(step.player)}"
            case st.SetFlag(flag=flag):
                owner = f"{self.part(flag.owner)} " if flag.owner else ""
                return f"now {owner}{flag.name if step.is_set else _denied(flag.name)}"
            case st.ResetFlags():
                return f"now no player {_denied(step.name) if step.is_set else step.name}"
            case st.Append():
                return f"add {self._side(step.value)} to {self.value(step.words)}"
            case st.Clear():
                return f"clear {self.value(step.store)}"
            case st.Let():
                value = self.of(step.value)
                return f"let {self.name(step.variable)} be {value}"
            case st.Signal():
                return _SIGNALS[step.what]
            case st.LastTurns():
                return _LAST_TURNS[step.who] + reason
            case st.End():
                return f"end the {step.what}{reason}"
        assert isinstance(step, st.Win | st.Lose), step
        who = f"each {self.players(step.who)}" if isinstance(step.who, v.Players) else self.of(step.who)
        return f"{who} {'wins' if isinstance(step, st.Win) else 'loses'} the game{reason}"

    def _change(self, step: st.Change) -> str:
        store = step.store
        if isinstance(store, v.OnCard):
            verb, word = ("put", "on") if step.verb == "gain" else ("remove", "from")
            amount = f"{self.part(step.amount)} {counters(store.name, step.amount == v.ONE)}"
            return f"{verb} {amount} {word} {self.of(store.card)}"
        stops = (
            isinstance(store, v.Stored)
            and step.verb == "lose"
            and not self.declared.kept[store.name].may_be_negative
        )
        limit = _NO_FURTHER if stops or step.verb == "pay" else ""
        is_hidden = isinstance(store, v.Score) and {"point", "points"} & self.declared.kept.keys()
        if (
            isinstance(store.owner, Variable | v.Acting | v.Active | v.Team)
            and step.verb != "subtract"
            and not is_hidden
        ):
            return f"{self.of(store.owner)} {step.verb}s {self.amount(step.amount, store)}{limit}"
        return (
            _FROM_ANYONE.get(step.verb, "subtract {} from {}").format(self.part(step.amount), self.of(store))
            + limit
        )
