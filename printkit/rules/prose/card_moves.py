"""A rulebook's clauses for cards that are moved, dealt, shown or picked."""

import re
from collections.abc import Sequence

from printkit.rules.prose.acts import Acts
from printkit.rules.prose.idioms import FollowsSuit, SetAside
from printkit.rules.prose.kinds import Noun
from printkit.rules.prose.simplify import forbidden
from printkit.rules.prose.text import sentence, series
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.events import KILLING
from printkit.rules.tree.nodes import Node

_CARRYING = ("play", "move", "return", "pass", "add", "give", "send")


class CardMoves(Acts):
    def _name_result(self, result: Node | None, cards: Node | None) -> None:
        if result:
            self.hold(result, cards)
            self.last_card = result

    def _so_many(self, some: st.Some, word: str = "") -> str:
        number = self.edition.number(some.count)
        if some.count is None:
            determiner = "any number of" if some.may_stop else "all the"
        elif number is None:
            determiner = "some"
        else:
            determiner = (
                "a"
                if number == 1 and not some.may_stop
                else "up to " * some.may_stop + self.figure(some.count)
            )
        cards = some.selection
        if isinstance(cards.source, v.CardsVariable) and not cards.where and number is not None:
            return (
                f"{'up to ' * some.may_stop}{self.figure(some.count or v.ONE)} of {self.cards(cards.source)}"
            )
        words = self.described(
            cards.where, determiner, number != 1, lambda: self.whence(cards.source, word) if word else ""
        )
        match some.count:
            case v.Arithmetic(sign="-", left=v.Count(things=held), right=left) if (
                held == cards and not cards.where
            ):
                return f"down to {self.amount(left, 'cards')}" + words.removeprefix("some cards")
        if some.count and number is None:
            count = self.amount(some.count, "cards")
            if not cards.where:
                return "up to " * some.may_stop + count + words.removeprefix("some cards")
            return f"{words} ({'up to ' * some.may_stop}{count})"
        return words

    def handled(self, cards: v.Cards | st.Some, word: str, actor: Node | None = None, verb: str = "") -> str:
        """With no `word`, the pile that the cards come from goes unsaid."""
        if isinstance(cards, v.Selection) and cards.where and isinstance(cards.source, v.Place) and word:
            return self.some_of(cards, "all the", True, word)
        if isinstance(cards, v.Cards):
            return self.cards(cards)
        selection, rider = self._allowed(cards.selection, actor, verb)
        some, source = cards.but(selection=selection), selection.source
        if cards.how == "top" and cards.count and not selection.where and isinstance(source, v.Pile):
            is_one = self.edition.number(cards.count) == 1
            return self.cards(v.EndCard("top", source) if is_one else v.EndCards("top", cards.count, source))
        spec = self.tree.pile.get(getattr(source, "name", ""))
        is_hidden = spec and spec.seen_by == "owner" and getattr(source, "owner", None) != cards.chooser
        words = self._so_many(some, word) + rider
        if cards.how == "random" or (is_hidden and cards.how == "chosen"):
            return re.sub(r"^a card\b|\bcards\b|$", _at_random, words, count=1)
        if cards.how == "top":
            return f"{words}, from the top"
        words += ", looking through it to choose" * (cards.how == "searched")
        is_others = cards.chooser and actor and cards.chooser != actor
        return (
            f"{words}, which {self.person(cards.chooser).says('choose')}"
            if is_others and cards.chooser
            else words
        )

    def _allowed(self, cards: v.Selection, actor: Node | None, verb: str) -> tuple[v.Selection, str]:
        """Take out what is better said apart: following suit, and cards that are mostly forbidden."""
        if not (cards.where and actor and verb):
            return cards, ""
        card, kept, following = cards.where.variable, [], ""
        for test in v.conjuncts(cards.where.test):
            if isinstance(test, FollowsSuit):
                name = "you" if actor in self.you else "they"
                self.note("keyword", "follow")
                following = f", following {self.trait(test.trait)} if {name} can"
            elif rule := forbidden(test, card):
                self.riders += (self._forbidding(v.Where(card, rule[0]), rule[1], actor, verb),)
            else:
                kept.append(test)
        test_left = v.all_of(kept)
        return cards.but(where=test_left and cards.where.but(test=test_left)), following

    def _forbidding(self, sort: v.Where, exceptions: Sequence[v.Condition], actor: Node, verb: str) -> str:
        """An exception like "it is not the first trick" reads better as when the ban holds."""
        cases = [each.test for each in exceptions if isinstance(each, v.Not)]
        others = [each for each in exceptions if not isinstance(each, v.Not)]
        with self.within():
            self.last_player = actor
            words = f"if {series([self.test(each) for each in cases])}, " if cases else ""
            words += f"{self.person(actor).name} may not {verb} {self.described(sort, 'a')}"
            only = f"only {self.described(sort, '', True)}"
            unless = [self.test(each).replace(only, "nothing else") for each in others]
            return sentence(words + f" unless {series(unless, 'or')}" * bool(unless))

    def _handling(self, step: st.Handling) -> str:
        actor, cards = step.actor, step.cards
        source = getattr(cards.selection if isinstance(cards, st.Some) else cards, "source", None)
        if isinstance(cards, st.Some) and cards.how == "chosen" and self.section != "set_up":
            self.verbs[step.verb] = None
        is_from_hand = source == v.NamedPile("hand", actor)
        is_anyones = actor == v.Active() and not self.has_turn and not isinstance(cards, st.Some)
        doer = None if is_anyones and not getattr(getattr(step, "target", None), "owner", None) else actor

        def doing(verb: str, word: str = "from") -> str:
            return f"{self.act(doer, verb)} {self.handled(cards, word, actor, verb)}"

        if isinstance(step, st.Show):
            if step.viewer == actor:
                return doing("look at", "in")
            return f"{doing('show')} to {self.person(step.viewer).them}" if step.viewer else doing("reveal")
        if isinstance(step, SetAside):
            return doing(step.verb if step.verb in ("play", "reveal") else "take")
        if not isinstance(step, st.Move):
            return doing("choose", "in")
        target, verb = step.target, step.verb
        name, owner = getattr(target, "name", ""), getattr(target, "owner", None)
        if (
            name in ("discard", "discards")
            and verb in ("discard", "trash", *KILLING)
            and owner in (None, actor)
        ):
            self.note("pile", name)
            return doing(verb, "" if is_from_hand else "from")
        if name == "aside":
            return f"{doing('set')} aside"
        if name == "hand" and owner and owner != actor and verb in ("give", "pass"):
            return f"{doing(verb, '' if is_from_hand else 'from')} to {self.person(owner).them}"
        if verb == "keep" and target == v.NamedPile("hand", actor):
            return doing(verb)
        if verb in ("take", "steal", "draw") or name == "hand":
            return (
                f"{doing(verb if verb in ('take', 'steal', 'draw') else 'take' if owner == actor else 'put')}"
                f" into {self.pile(target)}"
            )
        is_worded = verb in _CARRYING or verb in ("put", "place", "lay", "keep")
        words, following, _ = doing(verb if is_worded else "put").partition(", following")
        return f"{words} {self._onto(target, step.at_bottom, verb in _CARRYING)}{following}{_}"

    def _onto(self, target: Node, at_bottom: bool = False, is_carried: bool = True) -> str:
        spec = self.tree.pile.get(getattr(getattr(target, "row", target), "name", ""))
        if spec and spec.title.endswith("card") and is_carried:
            return f"as {self.pile(target)}"
        if spec and spec.is_stack and (at_bottom or (spec.seen_by == "nobody" and self.has_turn)):
            side = "the bottom" if at_bottom else "the top" if is_carried else "top"
            return f"{'to' if is_carried else 'on'} {side} of {self.pile(target)}"
        word = "to" if is_carried else "on" if spec and spec.is_stack else self.preposition(target)
        return f"{word} {self.pile(target, 'each')}"

    def _deal(self, step: st.Deal) -> str:
        count, target, actor = step.count, step.target, step.actor
        is_to_hand = getattr(target, "name", "") == "hand"
        is_usual = step.source == self._draw_pile(getattr(target, "owner", None) if is_to_hand else None)

        def source() -> str:
            return "" if is_usual and is_to_hand else f" from {self.pile(step.source)}"

        match count:
            case v.Arithmetic(sign="-", right=v.Count(things=v.Selection(where=None) as held)) if (
                held.source == target
            ):
                if is_to_hand and actor:
                    verb = self.act(actor, "draw")
                    return (
                        f"{verb}{source()} until {self.person(actor).says('hold')}"
                        f" {self.amount(count.left, 'cards')}"
                    )
                return (
                    f"{self.act(None, 'refill')} {self.pile(target)} "
                    f"to {self.amount(count.left, 'cards')}{source()}"
                )
        words = f"{self.act(actor, 'draw' if actor else 'deal')} {self.amount(count, 'cards')}{source()}"
        self.last_card = None
        if is_to_hand:
            self.note("pile", "hand")
            owner = getattr(target, "owner", None)
            if actor and owner == actor:
                return words
            if owner:
                return f"{words} to {'yourself' if owner in self.you else self.person(owner).them}"
            return f"{words} to {self.players(v.Players(getattr(target, 'besides', None)), 'each')}"
        is_several = isinstance(target, v.NamedPile) and self.tree.pile[target.name].is_several
        return f"{words} to {self.any_of(target, 'each')}" if is_several else f"{words} {self._onto(target)}"

    def _draw_pile(self, owner: v.Player | None) -> v.NamedPile | None:
        """Return where cards come from, if nothing else could be meant."""
        own = [each for each in self.tree.piles if each.is_own and each.name in ("deck", "draw")]
        shared = [each for each in self.tree.piles if each.holds and each.seen_by == "nobody"]
        return None if own or len(shared) != 1 else v.NamedPile(shared[0].name)

    def introduce(self, pick: st.Pick, chooser: Node, verb: str) -> None:
        """Have the first mention of what is picked say what may be picked."""
        variable = pick.variable

        def card(selection: v.Selection) -> str:
            cards, rider = self._allowed(selection, chooser, verb)
            is_taken = verb not in ("attack", "block", "choose", "flip", "use", "fix", "tap")
            words = self.some_of(cards, "a", False, "from" * is_taken)
            self.hold(variable, cards)
            self.riders = (*[sentence(rider.replace(", following", "follow"))] * bool(rider), *self.riders)
            return words

        def words() -> str:
            match pick:
                case st.CardPick():
                    return card(pick.selection)
                case st.KindPick():
                    self.hold(variable, v.Selection(v.NamedPile("hand"), pick.where))
                    return self.described(pick.where, "a kind of")
                case st.GroupPick():
                    self.names[variable] = f"the {pick.group.sort}"
                    return self.group(pick.group, "a", pick.pile, "from")
                case st.PlayerPick():
                    return self.players(pick.players, "a")
                case st.NumberPick(least=v.Arithmetic(sign="+", left=below, right=v.Whole(number=1))):
                    return (
                        f"a number that is above {self.figure(below)}, and at most {self.figure(pick.most)}"
                    )
                case st.NumberPick():
                    return f"a number from {self.figure(pick.least)} to {self.figure(pick.most)}"
                case st.DiePick():
                    self.names[variable] = "that die"
                    return f"a die{self.showing(pick.dice)}"
                case st.ValuePick():
                    trait = self.trait(pick.trait)
                    self.names[variable] = f"that {trait}"
                    among = f" that is found{self.whence(pick.cards)}" if pick.cards else ""
                    return Noun(trait, trait).indefinite + among
            assert isinstance(pick, st.SlotPick)
            slot = self.slots(pick.rows, "a", pick.state)
            self.names[variable] = "it"
            test = f" if {self.test(pick.test)}".replace(" if it ", " that ", 1) if pick.test else ""
            self.names[variable] = f"that {self.slot_noun(pick.rows)}"
            return slot + test

        self.unnamed[variable] = words

    def picked(self, pick: st.Pick) -> str:
        return self._thing(pick.variable)


def _at_random(found: re.Match[str]) -> str:
    return {"a card": "a random card", "cards": "random cards"}.get(found[0], " (at random)")
