"""A rulebook's sentences and lists for a block of statements."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import Any

from printkit.engine.story.verbs import does
from printkit.rules.prose.comments import Comments
from printkit.rules.prose.deeds import Deeds
from printkit.rules.prose.idioms import InTurn, tie_in
from printkit.rules.prose.mentions import YOU
from printkit.rules.prose.text import Item, plain, run_in, running_on, sentence, series
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, bound_in, find, free_in, has, used_in, walk
from printkit.rules.tree.statements import Block

_MOST_CLAUSES, _LONG, _INVOLVED = 3, 75, 9
_EVENTS = {
    "enter": "bring {} into play",
    "leave": "lose {} from play",
    "die": "have {} destroyed",
    "roll": "roll",
    "out": "go out",
    "turn start": "start a turn",
    "turn end": "end a turn",
    "round end": "finish a round",
    "game end": "finish the game",
}
_MOMENTS = {
    "turn start": "at the start of",
    **dict.fromkeys(("turn end", "round end", "game end"), "at the end of"),
}
# A verb, what it takes, and the way that those cards go.
_ALIKE = re.compile(r"(\w+) ([^,]+?) (from .+ to .+)")
_CHANGING = (v.Place, v.Stored, v.Score, v.Formula, v.OnCard, v.Dice, v.Role, v.Owner, v.Cell, v.LastRoll)


class Steps(Deeds):
    comments: Comments
    # Whether the next choice is one that goes on for as long as it can be made.
    must = False
    # Whether the case of a tie has just been told.
    _is_untied = False

    @abstractmethod
    def choice(self, step: st.Choice | st.AtOnce) -> list[Item]: ...

    @abstractmethod
    def options(self, options: Sequence[st.Option], chooser: Node) -> list[Item]: ...

    def items(self, block: Block) -> list[Item]:
        """Return a sentence to an item, with any list that it opens."""
        items: list[Item] = []
        for is_described, steps in groupby(block, self._described_at):
            own = tuple(steps)
            instead, after = self.comments.take(is_described) if is_described else (None, "")
            if instead is None:
                items += self._sentences(own, block)
            else:
                self.last_card = self.last_player = None
                self._sentences(own, block, is_silent=True)
                items += [Item(instead)] * bool(instead)
                # An "otherwise" on a line of its own is no part of the line above.
                for step in (each for each in own if isinstance(each, st.If) and each.otherwise):
                    is_apart = (step.otherwise_span or step.span).place != step.place
                    lead = "otherwise" if instead else f"if {self.test(v.negated(step.test))}"
                    items += self._under(lead, step.otherwise) if is_apart else ()
            if after and items and not items[-1].items:
                items[-1] = Item(f"{items[-1].text} {after}")
            elif after:
                items.append(Item(after))
        return items

    def _described_at(self, step: st.Statement) -> str:
        is_described = step.place in self.comments.instead or step.place in self.comments.after
        return step.place if is_described and step.place not in self._in_hand else ""

    # The places of the lines whose own comments are being printed.
    _in_hand: frozenset[str] = frozenset()

    def _sentences(self, steps: Block, block: Block, is_silent: bool = False) -> list[Item]:
        """What a silent step names can still be spoken of later."""
        outer, terms = self._in_hand, dict(self.terms)
        self._in_hand = outer | {self._described_at(each) for each in steps}
        items: list[Item] = []
        clauses: list[tuple[str, bool]] = []

        def close() -> None:
            items.extend(self._closed(_joined(clauses)) if clauses else ())
            clauses.clear()

        for step in steps:
            if self._is_put_off(step, block):
                continue
            if not is_simple(step) or len(clauses) >= _MOST_CLAUSES or self.riders:
                close()
            so_far = " ".join(plain(words) for words, _ in clauses)
            if len(so_far) > _LONG or " for each " in so_far or self._has_other_subject(step):
                close()
            if not clauses:
                self.subject = None
                self.forget_named_player()
            if is_simple(step):
                clauses.append(self._clause_of(step))
            else:
                new = self._compound(step)
                is_sequel = isinstance(step, st.If) and has(v.Done, step.test) and len(new) == 1
                items += [run_in([items.pop(), *new])] if is_sequel and items and not items[-1].items else new
        close()
        self._in_hand = outer
        if is_silent:
            self.terms, self.last_card, self.last_player = terms, None, None
        return items

    def _has_other_subject(self, step: st.Statement) -> bool:
        """Return whether the sentence so far is about someone who does not take this step."""
        if not self.subject or self.subject[1] is YOU:
            doer = getattr(step, "actor", None) or getattr(getattr(step, "store", None), "owner", None)
            is_others = bool(doer) and doer not in self.you and self.has_turn
            return is_others or isinstance(step, st.Set | st.SetFlag | st.End | st.PassCards | st.PassPiles)
        return self.subject[0] not in (*_owners(step), getattr(step, "actor", None))

    def _closed(self, words: str, items: Sequence[Item] = (), is_ordered: bool = False) -> list[Item]:
        riders, self.riders, self.subject = self.riders, (), None
        self.last_card = None if len(self.held) > 1 else self.last_card
        if items:
            return [*map(Item, riders), Item(sentence(words, ":"), tuple(items), is_ordered)]
        return [Item(" ".join((sentence(words), *riders)))]

    def _clause_of(self, step: st.Statement) -> tuple[str, bool]:
        """Return the clause, and whether it goes on from the same subject."""
        before = self.subject
        words = self.deed(step)
        is_same = (
            not words.startswith("you ")
            and before
            and self.subject
            and before[1] == self.subject[1]
            and before[1].name
        )
        return words, bool(is_same)

    def _is_put_off(self, step: st.Statement, block: Block) -> bool:
        """What is only given a name is spoken of where it is first used, unless it changes before that."""
        later = block[block.index(step) + 1 :]
        if isinstance(step, st.Choose) and later and isinstance(handling := later[0], st.Move):
            is_used = step.pick.variable in (handling.cards, handling.target)
            if is_direct := is_used and handling.actor == step.chooser:
                self.introduce(step.pick, step.chooser, handling.verb)
            return is_direct
        if not isinstance(step, st.Let) or sum(each == step.variable for each in bound_in(block)) > 1:
            return False
        variable, value = step.variable, step.value
        before = next((at for at, each in enumerate(later) if variable in free_in(each)), 0)
        is_stale = has(_CHANGING, value) and not all(
            isinstance(each, st.Let | st.Show) for each in later[:before]
        )
        is_involved = isinstance(variable, v.Card) and len(walk(value)) > _INVOLVED
        if is_involved or (is_stale and not isinstance(variable, v.Player | v.Card)):
            return False
        self._stand_for(variable, value, is_steady=not has(_CHANGING, value))
        return True

    def _stand_for(self, variable: Node, value: Node, is_steady: bool) -> None:
        def words() -> str:
            text = self.person(value).name if isinstance(value, v.Player) else self._thing(value)
            self.names.update({variable: text} if is_steady else {})
            if isinstance(variable, v.Cards):
                self.hold(variable, getattr(value, "cards", value))
            return text

        if value in self.you:
            self.you.add(variable)
        else:
            self.unnamed[variable] = words

    def _inline(self, block: Block) -> str:
        """Return a short block as clauses of the sentence in hand."""
        clauses = []
        for step in block:
            if not self._is_put_off(step, block):
                clauses.append(self._clause_of(step) if is_simple(step) else (self._short(step), False))
        return _joined(clauses) or "do nothing"

    def _fits_a_sentence(self, block: Block) -> bool:
        steps = [each for each in block if not isinstance(each, st.Let)]
        if sum(has(v.Selection, each) and isinstance(each, st.Change) for each in steps) > 1:
            return False
        if len(steps) > _MOST_CLAUSES or any(map(self._described_at, steps)):
            return False
        return all(map(is_simple, steps[:-1])) and all(map(self._is_short, steps[-1:]))

    def _is_short(self, step: st.Statement) -> bool:
        if isinstance(step, st.If | st.While | st.Whenever | InTurn | st.Choice | st.AtOnce):
            return False
        return is_simple(step) or self._fits_a_sentence(step.body)  # type: ignore[attr-defined]

    def _short(self, step: Any) -> str:
        """Return a short compound statement as a clause."""
        with self.within():
            match step:
                case st.ForPlayer():
                    self._stand_for(step.variable, step.player, isinstance(step.player, v.Role | v.Seat))
                    words = self._inline(step.body)
                    self._on_a_tie(step.player)
                    return words
                case st.For(among=v.Players() as players) if not step.key and step.variable in free_in(
                    step.body[0]
                ):
                    self.unnamed[step.variable] = lambda: self._everyone(players, step.body)
                    if players.by_team:
                        self.unnamed[v.Team(step.variable)] = self.unnamed.pop(step.variable)  # type: ignore[arg-type]
                    return self._inline(step.body)
                case st.For(among=v.Cards() as cards) if (
                    used_in(step.body).count(step.variable) == 1 == len(step.body) and not step.key
                ):
                    self.unnamed[step.variable] = lambda: self.some_of(cards, "each", False)
                    return self._inline(step.body)
                case st.May():
                    return self._may(step)
                case st.Repeat():
                    words = self._inline(step.body)
                    return f"{words}, {'up to ' * ('may ' in words)}{self._times(step.times)}"
            lead = self._lead(step)
            self.subject = None
            return f"{lead}, {self._inline(step.body)}"

    def _on_a_tie(self, player: v.Player) -> None:
        if isinstance(player, v.Leader) and not self._is_untied:
            self.riders += ("If there is a tie for that, nobody does.",)

    def _everyone(self, players: v.Players, body: Block) -> str:
        is_asked = any(each.chooser for each in find(st.Some, body)) and self.section != "set_up"
        return self.players(players, "each") + " in turn" * (
            is_asked and not players.where and self.edition.players[-1] > 2
        )

    def _may(self, step: st.May) -> str:
        lead = self.act(step.chooser, "may")
        self.subject = step.chooser, YOU
        price = tuple(takewhile(_is_a_payment, step.body)) if step.test else ()
        parts = (price, step.body[len(price) :])
        words = " to ".join(self._inline(each) for each in parts if each) or step.label
        costs = [each for each in v.conjuncts(step.test) if not _is_a_cost(each, step.body)]
        return f"{lead} {words}" + (f", if {self.test(v.all_of(costs) or costs[0])}" if costs else "")

    def _times(self, times: v.Value) -> str:
        number = self.edition.number(times)
        if isinstance(times, v.Count) and number is None:
            return f"once for {self.each(times)}"
        return "twice" if times == v.Whole(2) else f"{self.figure(times)} times"

    def _lead(self, step: Any) -> str:
        """Return the words that open a loop or a trigger."""
        match step:
            case st.While():
                test = step.test
                words = (
                    f"until {self.test(test.test)}"
                    if isinstance(test, v.Not)
                    else f"as long as {self.test(test)}"
                )
                return words + " and it can be done" * step.while_able
            case st.Repeat():
                return f"do this {self._times(step.times)}"
            case st.Secretly():
                return "in secret"
            case st.Whenever():
                return self._whenever(step)
            case st.May():
                return f"{self.act(step.chooser, 'may')} do this" + (
                    f", if {self.test(step.test)}" if step.test else ""
                )
            case st.ForPlayer():
                self._stand_for(step.variable, step.player, isinstance(step.player, v.Role | v.Seat))
                self._on_a_tie(step.player)
                return f"{self.person(step.variable).says('do')} this"
        among, variable = step.among, step.variable
        if isinstance(among, v.Players):
            words, self.last_player = self.players(among, "each"), variable
            words += " in turn" * (self.edition.players[-1] > 2 or not among.besides)
        elif isinstance(among, v.Slots):
            words, self.names[variable] = self.slots(among.row, "each"), f"that {self.slot_noun(among.row)}"
        elif isinstance(among, v.Trait):
            words, self.names[variable] = f"each {self.trait(among)}", f"that {among.name}"
        elif isinstance(among, v.Parts):
            words, self.names[variable] = self.parts(among, "each"), f"that {among.how}"
        else:
            words = self.some_of(among, "each", False)
            self._name_result(variable, among)
        return f"for {words}{self._order(step)}"

    def _order(self, step: st.For) -> str:
        if not (key := step.key):
            return ""
        is_falling = isinstance(key, v.Arithmetic) and key.sign == "-" and key.left == v.ZERO
        words = self.value(key.right if is_falling else key)  # type: ignore[attr-defined]
        words = re.sub(r"^(its|their|the) ", "", words)
        return f", from the {'highest' if is_falling else 'lowest'} {words} {'down' if is_falling else 'up'}"

    def _whenever(self, step: st.Whenever) -> str:
        if step.event in _MOMENTS and not step.test:
            whose = self.person(step.player).whose if step.player in self.you else "each"
            period = step.event.split()[0]
            words = (
                f"{_MOMENTS[step.event]} "
                f"{'the' if period == 'game' else whose if period == 'turn' else 'each'}"
            )
            self.names[step.player] = "the player whose turn it is"
            return self._for_how_long(step, f"{words}{' next' * (step.times == 'once')} {period}")
        self.unnamed.setdefault(step.player, lambda: "a player")
        who, thing, tests = self.person(step.player), step.thing, list(v.conjuncts(step.test))
        card = ""
        if isinstance(thing, v.CardVariable):
            own = v.all_of(each for each in tests if thing in free_in(each))
            tests = [each for each in tests if thing not in free_in(each)]
            where = v.Where(thing, own) if own else None
            card = self.described(where, "a")
            self._name_result(thing, v.Selection(thing, where))
        verb = _EVENTS.get(step.event, f"{step.event} {{}}").format(card or step.what or "points")
        start = {
            "each": "whenever",
            "once": "the next time that",
            "once a turn": "the first time in each turn that",
        }
        words = f"{start[step.times]} {who.says(verb)}"
        words += f" while {self.test(test)}" if (test := v.all_of(tests)) else ""
        return self._for_how_long(step, words)

    def _for_how_long(self, step: st.Whenever, words: str) -> str:
        return words if step.lasting.until == "game" else f"{self.until(step.lasting)}, {words}"

    def _compound(self, step: Any) -> list[Item]:
        if isinstance(step, st.If):
            return self._branches(step)
        if isinstance(step, st.Choice | st.AtOnce):
            return self.choice(step)
        if words := self._knocked_out(step):
            return [Item(words)]
        match step:
            case st.Repeat(body=(st.Choice(),)):
                return self._under(self._times(step.times), step.body, is_repeated=True)
            case st.Repeat(body=(st.May(body=(st.Choice(),), test=None) as may,)):
                return self._under(f"up to {self.figure(step.times)} times", may.body, is_repeated=True)
        if self._is_short(step):
            return self._closed(self._short(step))
        if isinstance(step, st.For) and isinstance(step.among, v.Players) and not self._speaks_of_you(step):
            return self._for_everyone(step, step.among)
        if isinstance(step, st.ForPlayer) and isinstance(step.body[0], st.Choice) and not step.body[1:]:
            self._stand_for(step.variable, step.player, isinstance(step.player, v.Role | v.Seat))
            return self.choice(step.body[0])
        with self.within():
            if isinstance(step, st.For) and isinstance(step.body[0], st.Whenever) and not step.body[1:]:
                step = step.body[0]
            lead = self._lead(step)
            if isinstance(step, InTurn):
                lead += f", until someone {does(step.verb)}"
            self.must = isinstance(step, st.While) and [type(each) for each in step.body] == [st.Choice]
            return self._under(lead, step.body, is_repeated=isinstance(step, st.While))

    def _knocked_out(self, step: st.Statement) -> str:
        match step:
            case st.For(
                body=(
                    st.Whenever(
                        event="lose", test=None, body=(st.If(body=(st.Lose(),), otherwise=()) as check,)
                    ) as trigger,
                )
            ):
                if check.test == v.Compare(v.Stored(trigger.what, trigger.player), "==", v.ZERO):
                    return f"A player who is left with no {trigger.what} loses the game at once."
        return ""

    def _under(self, lead: str, body: Block, is_repeated: bool = False) -> list[Item]:
        """Return a block under the words that govern it: in one sentence, or else as a list."""
        riders, self.riders, self.subject = self.riders, (), None
        if self._fits_a_sentence(body):
            items = self._closed(f"{lead}, {self._inline(body)}")
        elif len(inner := self.items(body)) == 1 and (
            inner[0].items or is_repeated or ". " not in inner[0].text
        ):
            items = [inner[0]._replace(text=sentence(f"{lead}, {running_on(inner[0].text)}"))]
        else:
            items = self._closed(lead + ", do this over and over" * is_repeated, inner) if inner else []
        return [*items, *map(Item, riders)]

    def _speaks_of_you(self, step: st.For) -> bool:
        named = [each for each in walk(step.body) if each in self.you]
        starts = [each.start for each in find(v.Players, step.body) if each.start in self.you]
        return len(named) > len(starts) or isinstance(step.body[0], st.Whenever)

    def _for_everyone(self, step: st.For, players: v.Players) -> list[Item]:
        """Each reader is told what to do."""
        lead = self.players(players, "each")
        with self.within():
            self.last_player = step.variable
            lead += self._order(step)
        if isinstance(step, InTurn):
            start = (
                "" if players.besides or not players.start else f", from {self.person(players.start).them}"
            )
            lead += f" in turn{start}, until someone {does(step.verb)},"
        elif has((st.Choice, st.Choose, st.May), step.body):
            lead += " in turn"
        with self.within(you=step.variable):
            if isinstance(choice := step.body[0], st.Choice) and not step.body[1:] and choice.options[1:]:
                return self._closed(f"{lead} does one of these", self.options(choice.options, choice.chooser))
            items = self.items(step.body)
            if len(items) == 1 and not items[0].items:
                return self._closed(f"{lead} does this: {running_on(items[0].text)}")
            return self._closed(f"{lead} does this", items)

    def _branches(self, step: st.If) -> list[Item]:
        items, lead = [], "if"
        while True:
            self.forget_named_player()
            test = self.test(step.test)
            with self.within():
                items += self._under(f"{lead} {test}", step.body)
            rest, lead = step.otherwise, "otherwise, if"
            if len(rest) != 1 or not isinstance(rest[0], st.If) or self._described_at(rest[0]):
                break
            step = rest[0]
        if rest:
            self.forget_named_player()
            self._is_untied = bool(tie_in(step.test))
            with self.within():
                items += self._under("otherwise", rest)
            self._is_untied = False
        is_one = len(items) == 2 and not any(e.items or len(plain(e.text)) > _LONG for e in items)
        return [run_in(items)] if is_one else items


def is_simple(step: st.Statement | None) -> bool:
    return step is not None and not isinstance(step, st.Compound | st.Choice | st.AtOnce)


def _owners(step: st.Statement) -> Iterator[Node | None]:
    for name in ("store", "piles", "words", "target"):
        yield getattr(getattr(step, name, None), "owner", None)
    yield from (getattr(step, name, None) for name in ("who", "player", "chooser"))


def _joined(clauses: Sequence[tuple[str, bool]]) -> str:
    if all(is_same for _, is_same in clauses[1:]):
        parts: list[str] = []
        for words, _ in clauses:
            one, other = (_ALIKE.fullmatch(each) for each in ("".join(parts[-1:]), words))
            if one and other and (one[1], one[3]) == (other[1], other[3]):
                words = f"{one[1]} {one[2]} and {other[2]} {one[3]}"
                parts.pop()
            parts.append(words)
        return series(parts)
    return ", ".join(words for words, _ in clauses[:-1]) + f", and {clauses[-1][0]}"


def _is_a_payment(step: st.Statement) -> bool:
    return getattr(step, "verb", "") in ("pay", "discard", "give", "trash", "sacrifice")


def is_a_price(test: v.Condition, body: Block) -> bool:
    """Return whether a test only asks if a counter can be paid from, as the next steps say."""
    paid = [(each.store, each.amount) for each in body if isinstance(each, st.Change) and each.verb == "pay"]
    return isinstance(test, v.Compare) and (
        (test.sign == ">=" and (test.left, test.right) in paid)
        or (test.sign == "<=" and (test.right, test.left) in paid)
    )


def _is_a_cost(test: v.Condition, body: Block) -> bool:
    """Return whether a test only asks if the first steps can be paid for, which the book says once."""
    if not (isinstance(test, v.Compare) and test.sign == ">="):
        return False
    given = [each.cards for each in body[:1] if isinstance(each, st.Move) and isinstance(each.cards, st.Some)]
    return is_a_price(test, body) or any(
        isinstance(test.left, v.Count) and test.right == each.count for each in given
    )
