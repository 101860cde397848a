"""A rulebook's words for each simple statement, as a clause."""

import re

from printkit.rules.prose.card_moves import CardMoves
from printkit.rules.prose.counting import Counting
from printkit.rules.prose.idioms import DAMAGE, Damage, Fight, ShuffleInto
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import TAPPED

_SIGNALS = {
    "nothing": "do nothing",
    "stop": "skip the rest of these steps",
    "again": "choose again",
    "replace": "take the next card in its place",
    "restart": "start the turn again",
    "reverse": "reverse the direction of play",
}
_GIVEN = re.compile(r"\b(?:an?|another) (?:(?:kind|number) of )?\w+")
_UNTIL = {
    "turn": "until the end of the turn",
    "next turn": "until {} next turn",
    "end of next turn": "until the end of {} next turn",
    "round": "until the end of the round",
    "game": "for the rest of the game",
}


class Deeds(CardMoves, Counting):
    # What "stop" comes to in the steps in hand, if there is more to say of it.
    stopping = ""

    def deed(self, step: st.Statement) -> str:
        if isinstance(step, st.Handling):
            words = self._handling(step)
            self._name_result(
                step.result, step.cards.selection if isinstance(step.cards, st.Some) else step.cards
            )
            return words
        match step:
            case st.Deal():
                words = self._deal(step)
                self._name_result(step.result, v.Selection(step.source))
                return words
            case st.DrawByRule():
                self.note("rule", step.rule)
                words = f"{self.act(step.actor, 'draw')} {self.amount(step.count, 'cards')}"
                self._name_result(step.result, None)
                return words
            case st.DealOut():
                return f"{self.act(None, 'deal')} out all of {self.pile(step.source)}, a card at a time"
            case st.Shuffle():
                return f"{self.act(self._hands_on(step.piles), 'shuffle')} {self.pile(step.piles, 'each')}"
            case ShuffleInto():
                verb = self.act(self._hands_on(step.target), "shuffle")
                whole = (
                    step.cards.source
                    if isinstance(step.cards, v.Selection) and not step.cards.where
                    else None
                )
                words = self.pile(whole) if isinstance(whole, v.Pile) else self.handled(step.cards, "from")
                return f"{verb} {words} into {self.pile(step.target)}"
            case st.Gather():
                return f"{self.act(None, 'put')} all the cards back where they began"
            case st.Swap():
                return f"{self.act(None, 'swap')} {self.card(step.card)} with {self.card(step.other)}"
            case st.SwapPiles():
                return f"{self.act(None, 'swap')} {self.pile(step.pile)} with {self.pile(step.other)}"
            case st.PassPiles():
                title = self.tree.pile[self.note("pile", step.name)].title
                return self.stated(f"everyone passes their {title} to the player on their {step.side}")
            case st.PassCards():
                cards = self._so_many(
                    st.Some(step.count, v.Selection(v.NamedPile("hand"), step.where), "chosen")
                )
                self.verbs["pass"] = None
                self.riders += ("Everyone chooses before anyone looks at what they are given.",)
                return self.stated(
                    f"each player passes {cards}, face down, to the player on their {step.side}"
                )
            case st.PutInOrder():
                words = f"{self.act(step.actor, 'put')} {self.cards(step.cards)} back"
                return (
                    words + (f" on top of {self.pile(step.target)}" if step.target else "") + " in any order"
                )
            case st.TurnOver():
                verb, what = self.act(None, "turn"), step.what
                words = self.pile(what, "each") if isinstance(what, v.Place) else self.card(what)
                return f"{verb} {words} face {'up' if step.is_up else 'down'}"
            case st.Mark():
                return self._mark(step)
            case st.Tell():
                which = f"{self.act(step.actor, 'point')} out every card{self.whence(step.pile)}"
                return f"{which} that has {self.value(step.value)}"
            case st.Choose():
                self.introduce(step.pick, step.chooser, "choose")
                return f"{self.act(step.chooser, 'choose')} {self.picked(step.pick)}"
            case st.Roll():
                sides = (
                    "" if self.edition.number(step.sides) == 6 else f" with {self.figure(step.sides)} sides"
                )
                is_one = self.edition.number(step.count) == 1
                self.names[step.result or step] = "the roll"
                return (
                    f"{self.act(step.actor, 'roll')} "
                    f"{'a die' if is_one else self.amount(step.count, 'dice')}{sides}"
                )
            case st.UseDice():
                return self._use_dice(step)
            case Damage():
                self.note("damage", step.health)
                return (
                    f"{self.act(None, 'deal')} {self.amount(step.amount, DAMAGE)} to {self.card(step.card)}"
                )
            case Fight():
                self.note("fight", step.power)
                self.note("damage", step.health)
                self.last_card = None
                return self.stated(f"{self.card(step.card)} fights {self.card(step.other)}")
            case st.Modify():
                cards = (
                    self.card(only.other)
                    if isinstance(only := step.where.test, v.IsSameCard)
                    else self.described(step.where, "each")
                )
                bonus = f"+{self.figure(step.amount)} {step.trait}".replace("+−", "−")
                return self.stated(f"{cards} gets {bonus} {self.until(step.lasting)}")
            case st.Say():
                return f"{self.act(step.actor, 'say')} “{step.text}”"
            case st.Follow():
                return self._follow(step)
            case st.DoEffect():
                return f"{self.act(step.actor, 'do')} what {self.card(step.card)} says"
            case st.Signal(what="stop") if self.stopping:
                return self.act(None, self.stopping)
            case st.Signal():
                return self.act(self.doer if step.what == "again" else None, _SIGNALS[step.what])
        return self._keeping_count(step) or self._order_of_play(step)

    def until(self, lasting: st.Lasting) -> str:
        if lasting.anchor:
            return f"while {self.card(lasting.anchor)} is in play"
        words = _UNTIL[lasting.until]
        return words.format(self.person(lasting.holder).whose) if "{}" in words else words

    def _mark(self, step: st.Mark) -> str:
        if step.mark == TAPPED:
            self.mark(TAPPED)
            return f"{self.act(None, 'tap' if step.is_set else 'untap')} {self.cards(step.cards)}"
        if not step.is_set:
            return (
                f"{self.act(None, 'take')} the {step.mark or 'every'} mark off {self.cards(step.cards)}"
            ).replace("the every", "every")
        until = " until its owner’s next turn" * step.is_brief
        return f"{self.act(None, 'mark')} {self.cards(step.cards)} as {step.mark}{until}"

    def _use_dice(self, step: st.UseDice) -> str:
        verb = "reroll" if step.verb == "reroll" else "set aside"
        if step.count is None:
            if step.how == "first":
                return f"{self.act(step.actor, verb)} all the dice{self.showing(step.dice)}"
            return f"{self.act(step.actor, 'may')} {verb} any of the dice{self.showing(step.dice)}"
        count = "a die" if self.edition.number(step.count) == 1 else self.amount(step.count, "dice")
        return (
            f"{self.act(step.actor, verb)} {'up to ' * (step.how == 'up to')}{count}{self.showing(step.dice)}"
        )

    def _follow(self, step: st.Follow) -> str:
        verb, _, rest = self.note("rule", step.rule).removeprefix("to ").partition(" ")
        words, given = self.act(step.actor, verb), list(step.given)
        rest = _GIVEN.sub(lambda found: self._thing(given.pop(0)) if given else found[0], rest)
        return " ".join(filter(None, (words, rest, *(f"with {self._thing(each)}" for each in given))))
