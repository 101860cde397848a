"""A rulebook's clauses for counters, notes and the order of play."""

from typing import Any

from printkit.core.findings import singular
from printkit.rules.prose.acts import Acts
from printkit.rules.prose.idioms import Answerable
from printkit.rules.prose.numbers import is_countable
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v

_TURNS = {
    "extra": "take another turn after this one",
    "miss": "miss a turn",
    "in": "be back in",
}
_LAST_TURNS = {
    "others": "every other player takes one more turn",
    "all": "every player takes one more turn",
    "same": "play on until everyone has had the same number of turns",
}


class Counting(Acts):
    def _keeping_count(self, step: st.Statement) -> str:
        match step:
            case st.Change():
                return self._change(step)
            case st.Transfer():
                giver, taker = step.source.owner, step.target.owner
                noun = getattr(step.source if giver else step.target, "name", "points")
                if step.amount == step.source and not giver:
                    return f"{self.act(taker, 'take')} all the {noun} in {self.value(step.source)}"
                if step.verb == "steal" and taker:
                    words = f"{self.act(taker, 'take')} {self.amount(step.amount, noun)}"
                    return f"{words} from {self.person(giver).them if giver else self.value(step.source)}"
                words = f"{self.act(giver, 'give')} {self.amount(step.amount, noun)}"
                return f"{words} to {self.person(taker).them if taker else self.value(step.target)}"
            case st.Set() if self.tree.store[step.store.name].sort == "note":
                return self.stated(f"{self.value(step.value)} becomes {self.kept(step.store)}")
            case st.Set():
                store = self.kept(step.store)
                return self.stated(
                    f"{store} {'are' if is_countable(step.store.name) else 'is'} now {self.value(step.value)}"
                )
            case st.Appoint():
                if isinstance(step.player, v.Nobody):
                    return self.stated(f"nobody is the {step.role} any more")
                return f"{self.act(step.player, 'become')} the {self.note('kept', step.role)}"
            case st.SetFlag():
                lasts = self.tree.store[step.flag.name].lasts
                words, is_brief = self.flag(step.flag, not step.is_set, True), lasts in ("turn", self.period)
                return self.stated(words + f" for the rest of the {lasts}" * (is_brief and lasts != "game"))
            case st.ResetFlags():
                return self.stated(
                    f"{'everyone' if step.is_set else 'nobody'} {step.name}{' any more' * (not step.is_set)}"
                )
            case st.Append():
                name = self.note("kept", step.words.name)
                if isinstance(step.value, v.Cell) and is_countable(name):
                    return (
                        f"{self.act(step.words.owner, 'gain')} a "
                        f"{singular(name)} for {self.kind_of(step.value.card)}"
                    )
                return (
                    f"{self.act(step.words.owner, 'add')} {self.value(step.value)} to {self.kept(step.words)}"
                )
            case st.Clear():
                words = self.kept(step.store)
                if words.endswith("ed"):
                    return self.stated(f"nothing is {words} any more")
                return f"{self.act(None, 'clear')} {words}"
            case st.Let(variable=v.CardVariable()):
                self.names[step.variable] = "the card found"
                return f"{self.act(None, 'find')} {self._thing(step.value)}"
            case Answerable():
                return self.stated("an answer can be answered in the same way, and then does not stand")
            case st.Let():
                words = f"{self.act(None, 'note')} {self._thing(step.value)}"
                self.names[step.variable] = (
                    "the number noted" if isinstance(step.variable, v.Number) else "what was noted"
                )
                return words
        return ""

    def _change(self, step: st.Change) -> str:
        store, is_gain = step.store, step.verb == "gain"
        if isinstance(store, v.OnCard):
            verb, word = ("put", "on") if is_gain else ("take", "off")
            words = f"{self.act(None, verb)} {self.amount(step.amount, self.counters(store.name))}"
            return f"{words} {word} {self.card(store.card)}"
        noun = "points" if isinstance(store, v.Score) else self.note("kept", store.name)
        if store.owner is None:
            if self.is_had(noun):
                return self.stated(
                    f"the table {'gains' if is_gain else 'loses'} {self.amount(step.amount, noun)}"
                )
            verb = self.act(None, "add" if is_gain else "take")
            return f"{verb} {self.figure(step.amount)} {'to' if is_gain else 'from'} {self.value(store)}"
        verb = {"gain": "score" if isinstance(store, v.Score) else "gain", "pay": "pay"}.get(
            step.verb, "lose"
        )
        words, amount = self.act(store.owner, verb), step.amount
        if verb == "pay" and isinstance(amount, v.Cell) and amount.trait.name != noun:
            return f"{words} {self.value(amount)} in {noun}"
        return f"{words} {self.amount(amount, noun)}"

    def _order_of_play(self, step: Any) -> str:
        if isinstance(step, st.TurnChange):
            if step.what in ("next", "start"):
                if self.section in ("round_end", "between_rounds") or (step.what, self.period) == (
                    "start",
                    "round",
                ):
                    return self.act(step.actor, "start the next round")
                is_turn = self.has_turn
                verb = (
                    ("lead the next one" if is_turn else "lead the first trick")
                    if self.has_tricks
                    else "go next"
                    if is_turn
                    else "go first"
                )
                return self.act(step.actor, verb)
            return self.act(step.actor, _TURNS.get(step.what, f"be out for the rest of the {self.period}"))
        if isinstance(step, st.LastTurns):
            return self.stated(f"{_LAST_TURNS[step.who]}, and then {self.ending} ends")
        if isinstance(step, st.End):
            if step.what == "turn":
                return self.stated(
                    "your turn ends" if self.you & {v.Active(), v.Acting()} else "the turn ends"
                )
            return self.stated(f"{self.ending if step.what == 'round' else 'the game'} ends")
        verb = "win the game" if isinstance(step, st.Win) else "lose the game"
        if not isinstance(step.who, v.Players):
            return self.act(step.who, verb)
        if step.who.where or step.who.besides:
            return self.stated(f"{self.players(step.who, 'each')} {verb.replace(' ', 's ', 1)}")
        return self.stated(f"you {'all ' * (self.edition.players[-1] > 1)}{verb}")
