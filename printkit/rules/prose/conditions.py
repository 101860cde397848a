"""A rulebook's words for conditions."""

import re
from typing import Any

from printkit.core.findings import plural, singular
from printkit.engine.story.verbs import does
from printkit.rules.prose.idioms import IS_LEADING, LED, TRICK, Circumstance, FollowsSuit, tie_in
from printkit.rules.prose.mentions import Person
from printkit.rules.prose.numbers import Numbers, is_countable
from printkit.rules.prose.text import series
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import same_kind
from printkit.rules.tree.nodes import Node, used_in

_AUXILIARY = re.compile(r"\b(is|are|was|were|has|have|had|can|does|do)\b")
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
_PLACES = {"corner": "in a corner", "edge": "on the edge", "centre": "in the centre"}
_NONE = (("==", 0), ("<=", 0), ("<", 1))
_IS_FULL = v.Compare(v.Count(v.Selection(TRICK)), ">=", v.Count(v.Players()))


class Conditions(Numbers):
    # Who last had to do or to choose something.
    doer: Node = v.Active()

    def test(self, node: v.Condition, is_not: bool = False) -> str:
        is_ = "is not" if is_not else "is"
        match node:
            case v.Not():
                return self.test(node.test, not is_not)
            case v.AllOf() | v.AnyOf():
                return self._joined(node, is_not)
            case v.Compare():
                turned: Any = v.negated(node, is_not)
                return self._compared(turned)
            case v.Same():
                return self._same(node, is_not)
            case v.Done():
                self.last_player = self.doer
                return self.person(self.doer).says("do not" if is_not else "do")
            case Circumstance(what="cannot"):
                return f"{self.person(self.doer).says('have')} {'a' if is_not else 'no'} move"
            case Circumstance(what="stands"):
                return f"{'no' if is_not else 'the first'} answer stands"
            case Circumstance(what="someone"):
                return f"{'nobody' if is_not else 'someone'} {does(node.verb)}"
            case Circumstance():
                return f"it {is_} the first trick"
            case FollowsSuit():
                return f"{self.card(node.card)} follows {self.trait(node.trait)}, or no card in hand does"
            case v.Flag():
                return self.flag(node, is_not)
            case v.IsOut():
                return f"{self.person(node.player).says('be')} {'not ' * is_not}out"
            case v.SharedWin():
                return f"the win {is_} shared"
            case v.TiedScore():
                return f"the best score {is_} tied"
            case v.Includes():
                return f"{self.kept(node.words)} {'do not ' * is_not}include {self.value(node.value)}"
            case v.IsA():
                return f"{self.card(node.card)} {is_} {self._a_sort(node)}"
            case v.IsMarked():
                return f"{self.card(node.card)} {is_} {self.mark(node.mark)}"
            case v.IsFaceUp():
                return f"{self.card(node.card)} is face {'down' if is_not else 'up'}"
            case v.IsSameCard():
                return f"{self.card(node.card)} {is_} {self.card(node.other)}"
            case v.LiesIn():
                return f"{self.card(node.card)} {is_}{self.whence(node.source)}"
            case v.IsAt():
                what = self.card(node.what) if isinstance(node.what, v.Card) else self.pile(node.what)
                return f"{what} {is_} {_PLACES[node.part]}"
            case v.Leads():
                who = self.person(node.player).says("do not have" if is_not else "have")
                ties = " (alone or tied)" if node.ties == "all" else " (with no tie)"
                return f"{who} {self.most(node.best, node.tally)}{ties * (node.ties != 'unsaid')}"
            case v.ForAny():
                return self._for_any(node, is_not)
            case v.HoldsEach():
                holder, each = self._holder(node.pile, is_not), self.edition.kinds(node.where)
                is_all = all(self.edition.quantities[kind] == 1 for kind in each)
                return f"{holder} {self.described(node.where, 'every' if is_all else 'one of each')}"
            case v.HasGroup(cards=v.Selection(source=v.Pile() as pile, where=None)):
                return f"{self._holder(pile, is_not)} {self.group(node.group, 'a')}"
            case v.HasGroup():
                return f"there is {self.group(node.group, 'no' if is_not else 'a', node.cards)}"
            case v.MakesGroup():
                return f"{self.cards(node.cards)} {'do not ' * is_not}make {self.group(node.group, 'a')}"
            case v.MayFollow():
                return (
                    f"{self.person(node.actor).name} {'cannot' if is_not else 'can'}"
                    f" {node.rule.removeprefix('to ')}"
                )
        return "always" if self.edition.value(node, {}) != is_not else "never"

    def _a_sort(self, test: v.IsA) -> str:
        nouns = self.sorts(test, test.card)
        if test.is_defined and nouns[0].one == f"{test.word} card":
            return test.word
        return series([each.indefinite for each in nouns], "or")

    def _joined(self, node: v.AllOf | v.AnyOf, is_not: bool) -> str:
        card = getattr(node.tests[0], "card", None)
        if card and (nouns := self.sorts(node, card)):
            sorts = series([each.indefinite for each in nouns], "or")
            return f"{self.card(card)} is {'not ' * is_not}{sorts}"
        word, parts = "and" if isinstance(node, v.AllOf) != is_not else "or", list[str]()
        for each in node.tests:
            words = self.test(each, is_not)
            if (
                isinstance(getattr(each, "test", each), v.AllOf | v.AnyOf)
                and " or " in words
                and word == "and"
            ):
                words = f"either {words}"
            parts.append(words)
        is_nested = any(isinstance(each, v.AllOf | v.AnyOf) for each in node.tests)
        return f", {word} ".join(parts) if is_nested else series(parts, word)

    def flag(self, flag: v.Flag, is_not: bool = False, is_new: bool = False) -> str:
        """A flag's name is a clause, less its subject if each player has one."""
        words = self.note("kept", flag.name)
        if word := {(1, 1): "no longer", (1, 0): "not", (0, 1): "now"}.get((is_not, is_new)):
            words, found = _AUXILIARY.subn(rf"\1 {word}", words, count=1)
            words = (
                words
                if found or not is_not
                else f"never {words}"
                if flag.owner
                else f"it is not so that {words}"
            )
        if not flag.owner:
            return f"the {words}" if words.split()[0] in (*self.tree.store, *self.tree.pile) else words
        who, (verb, space, rest) = self.person(flag.owner), words.partition(" ")
        return f"{who.name} {_PLURAL.get(verb, singular(verb)) if who.is_plural else verb}{space}{rest}"

    def _same(self, node: v.Same, is_not: bool) -> str:
        left, right = node.left, node.right
        if isinstance(left, v.Player):
            if isinstance(right, v.Nobody):
                return f"there is {'such a' if is_not else 'no such'} player"
            return f"{self.person(left).says('be')} {'not ' * is_not}{self.value(right)}"
        if isinstance(left, v.Stored) and right == v.Text("") and (name := self.kept(left)).endswith("ed"):
            return f"{'something' if is_not else 'nothing'} is {name}"
        if isinstance(left, v.Stored) and not left.owner and left.name.endswith("ed"):
            left, right = right, left
        if isinstance(left, v.Cell) and right == v.Text(""):
            return f"{self.card(left.card)} has {'a' if is_not else 'no'} {self.trait(left.trait)}"
        if isinstance(left, v.Cell) and isinstance(right, v.Cell) and _is_likeness(left, right):
            subject, verb = self.card(left.card), "does not have" if is_not else "has"
            return f"{subject} {verb} the same {self.trait(left.trait)} as {self.card(right.card)}"
        if isinstance(left, v.Cell) and isinstance(right, v.ValueVariable) and left.trait != v.KIND:
            return f"{self.card(left.card)} is {'not ' * is_not}of {self.value(right)}"
        is_plural = isinstance(left, v.Stored) and is_countable(left.name)
        return f"{self.value(left)} {'are' if is_plural else 'is'} {'not ' * is_not}{self.value(right)}"

    def _holder(self, place: Node, is_not: bool = False) -> str:
        """Return words like "you hold", or "the market holds"."""
        verb = "do not hold" if is_not else "hold"
        if isinstance(place, v.NamedPile) and place.name == "hand" and place.owner:
            self.note("pile", "hand")
            return self.person(place.owner).says(verb)
        words = self.pile(place)
        is_several = isinstance(place, v.NamedPile) and self.tree.pile[place.name].is_several
        return f"{words} {verb if is_several else does(verb)}"

    def _compared(self, node: v.Compare) -> str:
        left, sign, right = node.left, node.sign, node.right
        number = self.edition.number(right)
        if self.has_tricks and self.you and node in (IS_LEADING, v.negated(IS_LEADING)):
            return "you lead" if node == IS_LEADING else "someone else has led"
        if self.has_tricks and node == _IS_FULL:
            return "everyone has played to the trick"
        if leads := tie_in(node):
            return f"there is a tie for {self.most(leads.best, leads.tally)}"
        match left:
            case v.Count(things=v.Card()) if number in (0, 1):
                return f"there is {'no such' if (sign, number) in _NONE else 'such a'} card"
            case v.Count(things=v.Selection() as cards) if number is not None:
                return self._holding(cards, sign, right)
            case v.Count(things=v.CardsVariable() as cards) if cards in self.names and number is not None:
                return f"{self.cards(cards)} has {self.bound(sign, right, 'cards')} card{'s' * (number != 1)}"
            case v.Count(things=v.Players(where=None, besides=None)) if (sign, number) == ("==", 1):
                return "only one player is left"
            case v.Count(things=v.Players() as players) if (sign, number) in (("==", 0), (">=", 1)):
                if players.where:
                    each = v.ForAny(players.where.variable, players.but(where=None), players.where.test)  # type: ignore[arg-type]
                    return self._for_any(each, not number)
                return f"{self.players(players, 'some' if number else 'no')} is left"
            case v.Arithmetic(sign="%", right=v.Whole(number=2)) if sign in ("==", "!=") and number in (0, 1):
                parity = "odd" if (sign == "==") == number else "even"
                if isinstance(left.left, v.SoFar):
                    return f"it is an {parity} {left.left.period}"
                return f"{self.value(left.left)} is {parity}"
            case v.Dice(how="alike") if sign == ">=":
                return (
                    f"at least {self.figure(right)} dice show one number"
                    if number
                    else f"as many dice show one number as {self.value(right)}"
                )
            case v.Dice(how="run") if sign == ">=":
                return f"the dice show a run {'of' if number else 'as long as'} {self.figure(right)}"
            case v.SoFar(period="turn") if sign == "==" and number and number > 1:
                return f"this is turn {self.figure(right)} of the game, counting every player’s turns"
            case v.SoFar() if sign == "==" and number is not None:
                return f"it is {left.period} {self.figure(right)}"
        if number is not None and (held := self._having(left)):
            owner, noun = held
            is_none = (sign, number) in _NONE
            count = "no" if is_none else self.bound(sign, right, noun)
            noun = singular(noun) if number == 1 and not is_none else noun
            subject = owner.says("have") if owner else f"there {'are' if is_countable(noun) else 'is'}"
            return f"{subject} {count} {noun}"
        words = self.value(left)
        is_plural = isinstance(left, v.Stored) and is_countable(left.name)
        return f"{words} {'are' if is_plural else 'is'} {self.bound(sign, right)}"

    def _having(self, number: Node) -> tuple[Person | None, str] | None:
        """Return who has what, if a number is of things that are had."""
        store = number.things if isinstance(number, v.Count) else number
        if isinstance(store, v.Score):
            return self.person(store.owner), "points"
        if not isinstance(store, v.Stored | v.WordList) or self.tree.store[store.name].sort == "note":
            return None
        if not self.is_had(store.name):
            return None
        is_teams = self.tree.store[store.name].by_team and not isinstance(store.owner, v.Team)
        owner = self.person(v.Team(store.owner) if is_teams else store.owner) if store.owner else None
        return owner, self.note("kept", store.name)

    def _holding(self, cards: v.Selection, sign: v.Sign, count: v.Value) -> str:
        number, where, source = self.edition.number(count), cards.where, cards.source
        is_none = (sign, number) in _NONE
        is_some = (sign, number) in ((">=", 1), (">", 0), ("!=", 0))
        if isinstance(source, v.Near) and source.how in ("next to", "diagonal to") and (is_none or is_some):
            self.note("keyword", source.how)
            origin = (
                self.card(source.origin) if isinstance(source.origin, v.Card) else self.pile(source.origin)
            )
            return f"{origin} is {source.how} {self.described(where, 'no' if is_none else 'a')}"
        if not isinstance(source, v.Place):
            determiner = "no" if is_none else "a" if is_some else self.bound(sign, count, "cards")
            is_plural = not (is_none or is_some or number == 1)
            return f"there {'are' if is_plural else 'is'} {self.some_of(cards, determiner, is_plural)}"
        if not where and (is_none or is_some):
            is_several = isinstance(source, v.NamedPile) and self.tree.pile[source.name].is_several
            subject = self.pile(source, "every" if is_none else "any")
            return f"{subject} {'are' if is_several else 'is'} {'not ' * is_some}empty"
        if isinstance(source, v.EveryPile) and not is_some:
            determiner = "no" if is_none else self.bound(sign, count, "cards")
            piles = plural(self.tree.pile[source.name].title)
            return (
                f"the {'other ' * bool(source.besides)}players’ {piles}"
                f" hold {self.described(where, determiner, True)} in all"
            )
        original = same_kind(where)
        if isinstance(original, v.OnlyCard) and (is_none or is_some):
            return f"{self._holder(source, is_none)} {self.card(original)}"
        holder = self._holder(source)
        if original and not is_none:
            return f"{holder} {self.bound(sign, count, 'cards')} of {self.kind_of(original)}"
        if where and is_none and isinstance(where.test, v.Not):
            return f"{holder} only {self.described(where.but(test=where.test.test), '', True)}"
        determiner = "no" if is_none else "a" if is_some else self.bound(sign, count, "cards")
        return f"{holder} {self.described(where, determiner, not (is_none or is_some or number == 1))}"

    def _for_any(self, node: v.ForAny, is_not: bool) -> str:
        determiner = {(0, 0): "any", (0, 1): "no", (1, 0): "every", (1, 1): "not every"}[node.is_all, is_not]
        among, test = node.among, node.test
        is_filled = isinstance(node.variable, v.Pile) and test == v.is_found(v.Selection(node.variable))
        if (
            isinstance(among, v.Slots)
            and node.is_all
            and is_filled
            and not self.tree.pile[among.row.name].is_several
        ):
            return f"{self.pile(among.row)} is {'not ' * is_not}full"

        def words() -> str:
            if isinstance(among, v.Players):
                return self.players(among, determiner)
            return (
                self.slots(among.row, determiner)
                if isinstance(among, v.Slots)
                else self.pile(among, determiner)
            )

        with self.within():
            if isinstance(test, v.AllOf | v.AnyOf | v.Not) and used_in(test).count(node.variable) > 1:
                lead, self.last_player = f"for {words()}, ", node.variable
                return lead + self.test(test)
            self.unnamed[node.variable] = words
            return self.test(test)


def _is_likeness(cell: v.Cell, other: v.Cell) -> bool:
    return (
        cell.trait == other.trait and isinstance(other.card, v.CardVariable | v.EndCard) and other.card != LED
    )
