"""A rulebook's lists of choices. With these, the writer can word any block."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from printkit.rules.prose.idioms import FollowsSuit
from printkit.rules.prose.mentions import YOU
from printkit.rules.prose.steps import Steps, is_a_price, is_simple
from printkit.rules.prose.text import Item, bold, run_in, running_on, sentence, series
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, bound_in, free_in, substitute
from printkit.rules.tree.statements import Block

_SHORT_LABEL = 3


class Writer(Steps):
    def choice(self, step: st.Choice | st.AtOnce) -> list[Item]:
        return self._at_once(step) if isinstance(step, st.AtOnce) else self._one_of(step)

    def _at_once(self, step: st.AtOnce) -> list[Item]:
        lead = f"all at the same time, {self.players(step.players, 'each')} secretly chooses"
        with self.within(you=step.variable):
            options = self.options(step.options, step.variable)
        if options[1:] or not options:
            return self._closed(f"{lead} one of these, and then all reveal and act", options)
        who = self.players(step.players, "each")
        lead = f"{who} does this at the same time, choosing in secret: {running_on(options[0].text)}"
        return [options[0]._replace(text=sentence(lead))]

    def _one_of(self, step: st.Choice) -> list[Item]:
        chooser, options = step.chooser, list(step.options)
        free = [each for each in options if each.body[-1:] == (st.Signal("again"),)]
        closing = [each for each in options if each not in free]
        is_open = bool(free) and len(closing) == 1 and _is_idle(closing[0])
        if is_open:
            options = [each.but(body=each.body[:-1]) for each in free]
        must, self.must = self.must, False
        if not options[1:] and not options[0].once_a and chooser in self.you:
            lead = "if you can, " if step.sort == "can" else "you must " * must
            item = self.option(options[0], chooser, "as often as you wish, you may " if is_open else lead)
            return [item] * bool(item.text)
        if [each.words for each in options[1:]] == [("allow",)] and _is_idle(options[1]):
            return [self.option(options[0], chooser, f"{self.person(chooser).name} may ")]
        who = self.person(chooser)
        pronoun = "you" if who is YOU else "they"
        if is_open:
            words = "do" if who is YOU else who.says("do")
            words += f" any of these, in any order and as often as {pronoun} wish"
        else:
            words = "do one of these" if who is YOU else f"{who.says('choose')} one of these"
            is_ruled = len({each.words[0] for each in options}) == 1 and all(each.test for each in options)
            words = "do whichever of these is open to you" if is_ruled and who is YOU else words
            words += f", if {pronoun} can" * (step.sort == "can")
        return self._closed(words, self.options(options, chooser))

    def options(self, options: Sequence[st.Option], chooser: Node) -> list[Item]:
        riders, self.riders = self.riders, ()
        verbs = [each.words[0] for each in options]
        items = [self.option(each, chooser, "", verbs.count(each.words[0]) > 1) for each in options]
        self.riders, self.doer, self.last_card = riders, chooser, None
        return [each for each in items if each.text]

    def option(self, option: st.Option, chooser: Node, lead: str = "", is_test_first: bool = False) -> Item:
        instead, after = self.comments.take(option.place)
        if instead is not None:
            return Item(f"{instead} {after}".strip())
        outer, self._in_hand = self._in_hand, self._in_hand | {option.place}
        self.verbs[str(option.words[0])] = None
        with self.within():
            self.last_player, self.last_card, self.doer, self.subject = chooser, None, chooser, None
            option = _tidied(option)
            tests = v.conjuncts(option.test)
            early = v.all_of(
                e for e in tests if is_test_first and free_in(e).isdisjoint(bound_in(option.words))
            )
            lead = f"if {self.test(early)}, {lead}" if early else lead
            head, body = self._head(option, chooser)
            prices = [each for each in tests if is_a_price(each, option.body)]
            late = v.all_of(each for each in tests if each not in (*v.conjuncts(early), *prices))
            head += f" (once a {option.once_a})" if option.once_a else ""
            asked = [self.test(late)] if late else []
            asked += [f"{self.person(chooser).name} can pay for it"] if prices else []
            head += f", if {series(asked)}" if asked else ""
            items = self._closed(lead + head)
            items += [Item(after)] * bool(after)
            is_again = body[-1:] == (st.Signal("again"),)
            items += _either_way(self.items(body[:-1] if is_again else body))
            items += [Item("Then choose again.")] * is_again
        self._in_hand = outer
        return run_in(items)

    def _head(self, option: st.Option, chooser: Node) -> tuple[str, Block]:
        """Return the option's own words, and the steps that those leave unsaid."""
        verb, body = str(option.words[0]), option.body
        for pick in option.picks:
            self.introduce(pick, chooser, verb)
        picked = {each.variable for each in option.picks}
        if option.own and body[1:] and isinstance(body[0], st.Choose) and self._is_put_off(body[0], body):
            picked, body = {*picked, body[0].pick.variable}, body[1:]
        first: Any = body[0] if body else None
        is_own = getattr(first, "verb", "draw" if isinstance(first, st.Deal) else "") == verb
        is_own |= bool(option.own and not option.picks and " " in str(option.label[0]))
        is_placed = isinstance(first, st.Move) and option.own and first.target in picked
        self.subject = chooser, YOU
        if (
            (is_own or is_placed)
            and is_simple(first)
            and picked <= free_in(first)
            and not self._described_at(first)
        ):
            words = self.deed(first.but(verb="put") if is_placed and not is_own else first)
            start, _, rest = words.partition(" ")
            return f"{bold(verb if is_placed else start)} {rest}".strip(), body[1:]
        said = list(option.label)
        # The steps will say the rest of the option's own words.
        while (
            option.own and option.picks and not isinstance(said[-1], int) and not isinstance(first, st.Follow)
        ):
            said.pop()
        parts = [self.picked(option.picks[e]) if isinstance(e, int) else self.worded(e) for e in said]
        start, _, rest = (label := " ".join(parts or [verb])).partition(" ")
        if not option.picks and len(label.split()) <= _SHORT_LABEL:
            start, rest = label, ""
        if option.own and isinstance(first, st.Follow):
            self.note("rule", first.rule)
            body = body[1:]
        unsaid = [f"choosing {self.picked(e)}" for e in option.picks if e.variable in self.unnamed]
        return " ".join(filter(None, (bold(start), rest, *unsaid))), body

    def worded(self, label: str) -> str:
        settings = self.edition.manifest.settings
        return re.sub(
            r"\w+",
            lambda e: self.figure(v.Setting(e[0])) if "_" in e[0] and e[0] in settings else e[0],
            label,
        )


def _either_way(items: list[Item]) -> Iterator[Item]:
    """In running text, the step after "otherwise" could be taken for part of it."""
    for before, item in zip([Item(""), *items], items, strict=False):
        is_after = "Otherwise, " in before.text and not item.text.startswith(("If ", "Otherwise"))
        yield item._replace(text=f"In any case, {running_on(item.text)}") if is_after else item


def _is_idle(option: st.Option) -> bool:
    return not (option.picks or option.test or option.once_a or option.body)


def _tidied(option: st.Option) -> st.Option:
    """Say of a card that is picked only what sort it is. All else is asked of the option, and just once."""
    tests, words = list(v.conjuncts(option.test)), list(option.words)
    for at, pick in enumerate(words):
        if not isinstance(pick, st.CardPick):
            continue
        where = pick.selection.where
        asked = v.conjuncts(substitute(where.test, {where.variable: pick.variable}) if where else None)
        numbers = [each for each in asked if isinstance(each, v.Compare)]
        turned = [v.Compare(each.right, ">=", each.left) for each in numbers if each.sign == "<="]
        following = [each for each in tests if isinstance(each, FollowsSuit)]
        tests = [*numbers, *(each for each in tests if each not in (*asked, *turned, *following))]
        test = v.all_of([*(each for each in asked if each not in numbers), *following])
        words[at] = pick.but(selection=pick.selection.but(where=test and v.Where(pick.variable, test)))
    # A pile that holds some sort of card is not empty.
    held = [
        each.left.things
        for each in tests
        if isinstance(each, v.Compare) and each.sign == ">=" and isinstance(each.left, v.Count)
    ]
    implied = [
        v.is_found(each.but(where=None)) for each in held if isinstance(each, v.Selection) and each.where
    ]
    return option.but(words=tuple(words), test=v.all_of(each for each in tests if each not in implied))
