"""Explicit words for players, piles, cards, numbers and conditions."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Protocol

from printkit.core.findings import singular
from printkit.rules.syntax.words import stems
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import same_kind
from printkit.rules.tree.game import THIS, Kept, PileSpec
from printkit.rules.tree.nodes import Node, Variable, find, substitute, used_in

_NOUNS = {
    v.PlayerVariable: "player",
    v.CardVariable: "card",
    v.CardsVariable: "cards",
    v.NumberVariable: "number",
    v.ValueVariable: "value",
    v.PileVariable: "pile",
    v.Done: "step",
}
_LETTERS = "XYZWVUTRQPNMLKJHGFEDCB"
_BOUNDS = {
    "<": "less than",
    "<=": "at most",
    "==": "exactly",
    "!=": "not exactly",
    ">=": "at least",
    ">": "more than",
}
_ARITHMETIC = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
    "/up": "{} divided by {}, rounded up",
    "%": "the remainder of {} divided by {}",
    "max": "the larger of {} and {}",
    "min": "the smaller of {} and {}",
}
# A sentence may have only so many words outside brackets, so the parts of a long condition get them.
_LONG = 36
_BESIDE = {"left": "to the left of", "right": "to the right of"}
_BEST = {"max": "highest", "min": "lowest", "sum": "total"}
_DICE = {
    "sum": "the total of the dice",
    "max": "the highest die",
    "min": "the lowest die",
    "count": "the number of dice",
    "alike": "the most dice that are alike",
    "run": "the longest run of dice",
    "different": "the number of different dice",
}
_SIMPLE = (
    Variable,
    v.Acting,
    v.Active,
    v.Starter,
    v.Nobody,
    v.Role,
    v.Whole,
    v.Text,
    v.Setting,
    v.SoFar,
    v.SeatCount,
)


class Declared(Protocol):
    @property
    def piles(self) -> Mapping[str, PileSpec]: ...
    @property
    def kept(self) -> Mapping[str, Kept]: ...


def is_simple(node: Node | None) -> bool:
    """Return whether its words can stand among others with no brackets."""
    if isinstance(node, v.Seat):
        return isinstance(node.number, v.Whole)
    if isinstance(node, v.Team):
        return not node.is_other and is_simple(node.player)
    if isinstance(node, v.Stored | v.Score | v.Formula | v.NamedPile | v.WordList):
        return is_simple(node.owner)
    return is_simple(node.card) if isinstance(node, v.Cell) else node is None or isinstance(node, _SIMPLE)


def counters(name: str, is_one: bool = False) -> str:
    return f"{name} counter{'' if is_one else 's'}".lstrip()


def with_article(words: str) -> str:
    is_vowel = re.match(r"(?i)(?!uni[tcoqf]|us[eu]|eu|one\b)[aeiou]|hon[eo][su]|hour|heir", words)
    return f"{'an' if is_vowel else 'a'} {words}"


def _unbracketed(words: str) -> int:
    """Return the number of words outside brackets. "'s" is one."""
    count, depth = 0, 0
    for word in words.replace("'s", " 's").split():
        count += not depth
        depth += word.count("(") - word.count(")")
    return count


def quoted(text: str) -> str:
    return '"' + "".join("'" if each in '"“”„' else each for each in " ".join(text.split())) + '"'


class Words:
    """Gives each variable of one rule a letter, when it is first named."""

    def __init__(self, declared: Declared, names: Mapping[Variable, str]) -> None:
        self.declared, self.names = declared, {THIS: "this card", **names}
        taken = {name.split()[-1] for name in names.values()}
        self._letters = (each for each in self._all_letters() if each not in taken)

    @staticmethod
    def _all_letters() -> Iterator[str]:
        for number in count(1):
            yield from (f"{letter}{number if number > 1 else ''}" for letter in _LETTERS)

    def name(self, variable: Variable) -> str:
        if variable not in self.names:
            self.names[variable] = f"{_NOUNS[type(variable)]} {next(self._letters)}"
        return self.names[variable]

    def of(self, node: Node) -> str:
        if isinstance(node, v.Condition):
            return self.test(node)
        if isinstance(node, Variable):
            return self.name(node)
        if isinstance(node, v.Player):
            return self.player(node)
        if isinstance(node, v.Place):
            return self.place(node)
        return self.cards(node) if isinstance(node, v.Cards) else self.value(node)

    def part(self, node: Node) -> str:
        return self.of(node) if is_simple(node) else f"({self.of(node)})"

    def whose(self, owner: v.Player | None) -> str:
        return f"{self.part(owner)}'s" if owner else "the"

    def player(self, node: v.Player) -> str:
        match node:
            case v.Seat():
                return f"seat {self.part(node.number)}"
            case v.Team(is_other=True):
                return f"the team opposing ({self.of(node.player)})"
            case v.Team():
                return f"{self.whose(node.player)} team"
            case v.PlayedBy():
                return f"the player who played {self.part(node.card)}"
            case v.Beside(way="partner"):
                return f"the partner of {self.part(node.player)}"
            case v.Beside():
                return f"the player {_BESIDE.get(node.way, node.way)} {self.part(node.player)}"
            case v.Role():
                return f"the {node.name}"
            case v.Owner():
                return f"the owner of {self.part(node.card)}"
            case v.FirstOf():
                return f"the first of the {self.players(node.players, 'players')}"
            case v.Leader():
                who = "the only player" if node.ties == "nobody" else "the player"
                return f"{who} with the {self.tally(node.best, node.tally)}"
        plain = {v.Acting: "the acting player", v.Active: "the active player", v.Starter: "the first player"}
        return plain.get(type(node), "nobody")

    def tally(self, best: str, tally: v.Tally) -> str:
        name = self.name(tally.variable)
        besides = f" other than {self.part(tally.besides)}" if tally.besides else ""
        besides += (
            f" on {self.part(tally.team)}"
            if tally.team
            else " who stands for a team"
            if tally.by_team
            else ""
        )
        return f"{_BEST[best]} ({self.of(tally.number)} for each {name}{besides})"

    def players(self, players: v.Players, noun: str = "player") -> str:
        words = [f"{noun} standing for a team" if players.by_team else noun]
        words += ["(in or out)"] * players.with_out
        if players.besides:
            words.append(f"other than {self.part(players.besides)}")
        if where := players.where:
            words.append(f"(any {self.name(where.variable)} such that {self.test(where.test)})")
        if players.start:
            words.append(f"(starting with {self.of(players.start)})")
        return " ".join(words)

    def place(self, node: v.Place | Variable, quantifier: str = "any") -> str:
        match node:
            case v.NamedPile():
                spec = self.declared.piles[node.name]
                return f"{self.whose(node.owner)} {spec.title}{'s' * (spec.is_several and not spec.by)}"
            case v.PileOf():
                return f"the pile that holds {self.part(node.card)}"
            case v.Slot() if self.declared.piles[node.row.name].by:
                return f"{self.place(node.row)} for {self.part(node.number)}"
            case v.Slot():
                return f"slot {self.part(node.number)} of {self.place(node.row)}"
            case v.EveryPile():
                besides = f" other than that of {self.part(node.besides)}" if node.besides else ""
                return f"{quantifier} {self.declared.piles[node.name].title}{besides}"
        assert isinstance(node, Variable)
        return self.name(node)

    def trait(self, trait: v.Trait) -> str:
        return (
            ("printed " if trait.is_printed else "")
            + trait.name
            + (f" (for {self.of(trait.player)})" if trait.player else "")
        )

    def _word(self, test: v.IsA) -> str:
        return test.word + (f" (for {self.of(test.player)})" if test.player else "")

    def _adjective(self, test: v.Condition, card: Variable) -> str:
        if isinstance(test, v.IsA | v.IsMarked) and test.card == card:
            return self._word(test) if isinstance(test, v.IsA) else test.mark
        if isinstance(card, v.CardVariable) and test in (up := v.IsFaceUp(card), v.Not(up)):
            return "face-up" if test == up else "face-down"
        return ""

    def described(self, where: v.Where | None, noun: str = "card") -> tuple[str, str]:
        """Return a noun like "wolf card", and a clause in brackets for whatever else is asked."""
        if not where:
            return noun, ""
        tests, adjectives = list(v.conjuncts(where.test)), []
        while tests and (adjective := self._adjective(tests[0], where.variable)):
            adjectives.append(adjective)
            # Two words in a row might be read as one name.
            if isinstance(tests.pop(0), v.IsA):
                break
        noun = " ".join([*adjectives, noun])
        if not (test := v.all_of(tests)):
            return noun, ""
        if where.variable == THIS:
            return self.described(substitute(where.but(test=test), {THIS: v.CardVariable("that")}), noun)
        return noun, f" (any {self.name(where.variable)} such that {self.test(test)})"

    def kinds(self, where: v.Where | None, noun: str = "card") -> str:
        return "".join(self.described(where, noun))

    def whence(self, source: v.Place | v.Cards, word: str = "in") -> str:
        if isinstance(source, v.Place):
            return f"{word} {self.place(source)}"
        return f"{'from ' if word == 'from' else ''}among {self.part(source)}"

    def selection(self, cards: v.Selection, noun: str = "card") -> str:
        noun, clause = self.described(cards.where, noun)
        return f"{noun} {self.whence(cards.source)}{clause}"

    def counted(self, cards: v.Cards) -> str:
        return (
            self.selection(cards, "cards")
            if isinstance(cards, v.Selection)
            else f"cards in {self.part(cards)}"
        )

    def cards(self, node: v.Cards) -> str:
        match node:
            case v.EndCard():
                return f"the {node.end} card of {self.place(node.pile)}"
            case v.OnlyCard():
                return f"the card of kind {quoted(node.kind)}"
            case v.KindWith():
                return f"the first kind with {self.part(node.value)}"
            case v.Tops():
                return f"the top cards across {self.place(node.piles)}"
            case v.Near():
                through = f" through {self.kinds(node.through, 'cards')}" if node.through else ""
                return f"the cards lying {node.how} {self.part(node.origin)}{through}"
            case v.Largest():
                return f"the largest {self.parts(node.among)}"
            case v.Melded():
                counting = f", counting {self.trait(node.trait)}" if node.trait else ""
                return f"the best {self.group(node.group, node.cards)}{counting}"
            case v.Extreme(cards=v.Selection() as cards):
                return f"the {_BEST[node.best]} {self.selection(cards)} by {self.trait(node.trait)}"
            case v.Selection():
                return f"every {self.selection(node)}"
            case v.EndCards():
                return f"the {node.end} {self.part(node.count)} cards of {self.place(node.pile)}"
            case v.DownTo():
                pile, kinds = self.place(node.pile), self.kinds(node.where)
                return f"the cards from the top of {pile} down to the first {kinds}"
            case v.Copies():
                return f"{self.part(node.count)} copies of {self.part(node.card)}"
            case v.OneOfEach():
                return f"one of each {self.kinds(node.where)} in {self.place(node.pile)}"
            case v.Both():
                return f"({self.part(node.first)} together with {self.part(node.second)})"
            case v.Except():
                return f"({self.part(node.cards)} without {self.part(node.without)})"
            case v.EveryGroup():
                return f"every {self.group(node.group, node.cards)}"
        assert isinstance(node, v.GroupLead), node
        wilds = f" with {self.kinds(node.wilds, 'cards')} wild" if node.wilds else ""
        return f"the leading card of {self.part(node.cards)}{wilds}"

    def parts(self, parts: v.Parts) -> str:
        words = [
            f"unbroken {parts.how} of {self.kinds(parts.fits, 'cards')}" if parts.is_unbroken else parts.how
        ]
        words += [f"with the same {self.trait(parts.alike)}"] if parts.alike else []
        words.append(f"in {self.place(parts.grid)}")
        if where := parts.where:
            words.append(f"(any {self.name(where.variable)} such that {self.test(where.test)})")
        return " ".join(words)

    def group(self, group: v.Group, cards: v.Cards | None = None) -> str:
        whence = f" {self.whence(cards.source)}" if isinstance(cards, v.Selection) else ""
        if group.other:
            return f"({self.group(group.but(other=None))} or {self.group(group.other)}){whence}"
        size = f"{_BOUNDS[group.sign]} {self.part(group.size)}"
        words = [f"{group.sort} of {size} {self.kinds(group.where, 'cards')}"]
        words += [f"by {self.trait(group.order)}"] if group.order else []
        words += [f"with the same {self.trait(each)}" for each in group.alike]
        words += [f"with {self.kinds(group.wilds, 'cards')} wild"] if group.wilds else []
        if total := group.total:
            number = (
                f"({self.of(total.number)})" if isinstance(total.number, v.Cell) else self.part(total.number)
            )
            words.append(f"with a total {self.trait(total.trait)} of {_BOUNDS[total.sign]} {number}")
        return " ".join(words) + whence

    def dice(self, node: v.Dice) -> str:
        return f" showing {_BOUNDS[node.sign]} {self.part(node.number)}" if node.number else ""

    def case(self, case: v.Case) -> str:
        value = (
            " or ".join(map(self.part, case.value.numbers))
            if isinstance(case.value, v.OneOf)
            else self.of(case.value)
        )
        return f"{value} if {self.test(case.test)}" if case.test else value

    def value(self, node: Node) -> str:
        match node:
            case v.Whole():
                return str(node.number) if node.number >= 0 else quoted(str(node.number))
            case v.Text():
                return quoted(node.text) if node.text else "blank"
            case v.Setting():
                return node.name
            case v.SoFar():
                return f"the {node.period} number"
            case v.SeatCount():
                return "the number of seats"
            case v.Stored(owner=None) if self.declared.kept[node.name].sort == "note":
                return node.name
            case v.Stored() | v.Formula() | v.WordList():
                return f"{self.whose(node.owner)} {node.name}"
            case v.Score():
                return f"{self.whose(node.owner)} score"
            case v.Cell():
                return f"{self.part(node.card)}'s {self.trait(node.trait)}"
            case v.Arithmetic(sign="-", left=v.Whole(number=0)):
                return f"minus {self.part(node.right)}"
            case v.Arithmetic():
                return _ARITHMETIC[node.sign].format(self.part(node.left), self.part(node.right))
            case v.Count(things=v.Players() as players):
                return f"the number of {self.players(players, 'players')}"
            case v.Count(things=v.Parts() as parts):
                return f"the count of each {self.parts(parts)}"
            case v.BestTotal():
                return (
                    f"the best total {self.trait(node.trait)} among the {self.counted(node.cards)}, "
                    f"up to {self.part(node.limit)}"
                )
            case v.SlotOf():
                return f"the place number of {self.part(node.what)}"
            case v.LastRoll():
                return f"{self.whose(node.player)} last roll"
            case v.Count(things=v.Cards() as cards):
                return f"the number of {self.counted(cards)}"
            case v.Count():
                return f"the number of {self.value(node.things)}"
            case v.DifferentWords():
                return f"the number of different {self.value(node.words)}"
            case v.Total():
                how = _BEST.get(node.how, "number of different")
                return f"the {how} {self.trait(node.trait)} among the {self.counted(node.cards)}"
            case v.AmongPlayers():
                return f"the {self.tally(node.how, node.tally)} among all players"
            case v.GroupCount(may_overlap=True):
                return f"the number of ways to make a {self.group(node.group, node.cards)}"
            case v.GroupCount():
                return f"the number of {self.group(node.group, node.cards).replace(' ', 's ', 1)}"
            case v.OnCard():
                return f"the number of {counters(node.name)} on {self.part(node.card)}"
            case v.Dice():
                return _DICE[node.how] + self.dice(node)
            case v.NumberIn():
                return f"the number in {self.of(node.text)}"
        assert isinstance(node, v.OrElse), node
        return f"{self.of(node.value)}, or else {self.part(node.otherwise)}"

    def given(self, rule: str, given: tuple[Node, ...]) -> str:
        things = " and ".join(map(self.part, given))
        return f"the rule {quoted(rule)}{' with ' if given else ''}{things}"

    def test(self, node: v.Condition, is_not: bool = False) -> str:
        is_ = "is not" if is_not else "is"
        match node:
            case v.Not():
                return self.test(node.test, True)
            case v.Done():
                return f"{self.name(node)} {is_} done in full"
            case v.Same():
                return f"{self._side(node.left)} {is_} {self._side(node.right)}"
            case v.Switch():
                return f"{node.name} is {'off' if is_not else 'on'}"
            case v.IsOut():
                return f"{self.part(node.player)} {is_} out"
            case v.SharedWin():
                return f"the win {is_} shared"
            case v.TiedScore():
                return f"the best score {is_} tied"
            case v.Includes():
                include = "do not include" if is_not else "include"
                return f"{self.value(node.words)} {include} {self._side(node.value)}"
            case v.IsA():
                return f"{self.part(node.card)} {is_} {with_article(self._word(node))} card"
            case v.IsMarked():
                return f"{self.part(node.card)} {is_} marked {node.mark}"
            case v.IsFaceUp():
                return f"{self.part(node.card)} is face {'down' if is_not else 'up'}"
            case v.IsSameCard():
                return f"{self.part(node.card)} {is_} the same card as {self.part(node.other)}"
            case v.LiesIn():
                return f"{self.part(node.card)} {is_} in {self.place(node.source)}"
            case v.IsAt():
                where = {"corner": "in a corner", "edge": "on the edge", "centre": "in the centre"}[node.part]
                return f"{self.part(node.what)} {is_} {where}"
            case v.MayFollow():
                return f"{self.part(node.actor)} {is_} allowed by {self.given(node.rule, node.given)}"
        words = self._affirmed(node)
        return (
            words
            if not is_not
            else f"not {words}"
            if words.startswith("(for ") and isinstance(node, v.ForAny)
            else f"not ({words})"
        )

    def _side(self, value: v.Value) -> str:
        is_clear = (
            isinstance(value, v.Count | v.Total) and not find(v.Where, value) and not find(v.Players, value)
        )
        return self.of(value) if is_clear or isinstance(value, v.Stored | v.Cell) else self.part(value)

    def _affirmed(self, node: v.Condition) -> str:
        match node:
            case v.AllOf() | v.AnyOf():
                parts = [(self.test(each), isinstance(each, v.AllOf | v.AnyOf)) for each in node.tests]
                is_long = sum(_unbracketed(words) for words, is_joined in parts if not is_joined) > _LONG
                word = " and " if isinstance(node, v.AllOf) else " or "
                return word.join(
                    f"({words})" if is_long or is_joined else words for words, is_joined in parts
                )
            case v.Compare():
                return self._compared(node)
            case v.Flag():
                return f"{self.part(node.owner)} {node.name}" if node.owner else node.name
            case v.Leads():
                ties = {"unsaid": "", "nobody": " (alone)", "all": " (alone or tied)"}[node.ties]
                return f"{self.part(node.player)} has the {self.tally(node.best, node.tally)}{ties}"
            case v.ForAny():
                return self._for_any(node)
            case v.HoldsEach():
                return f"{self.place(node.pile)} holds one of each {self.kinds(node.where)}"
            case v.HasGroup():
                return f"there is a {self.group(node.group, node.cards)}"
        assert isinstance(node, v.MakesGroup), node
        cards = node.cards
        if isinstance(cards, v.Selection) and isinstance(cards.source, v.Pile) and not cards.where:
            return f"{self.place(cards.source)} makes a {self.group(node.group)}"
        return f"{self.part(cards)} make a {self.group(node.group)}"

    def _is_held(self, store: v.Stored) -> bool:
        """Return whether it is a player's counter of things, such as "coins"."""
        return (
            bool(store.owner)
            and self.declared.kept[store.name].sort == "counter"
            and store.name.endswith("s")
        )

    def amount(self, amount: v.Value, store: v.Stored | v.Score) -> str:
        name = "points" if isinstance(store, v.Score) else store.name
        is_regular = amount == v.ONE and stems(singular(name)) == stems(name)
        return f"{self.part(amount)} {singular(name) if is_regular else name}"

    def _compared(self, node: v.Compare) -> str:
        things = node.left.things if isinstance(node.left, v.Count) else None
        is_none, is_some = (node.sign, node.right) == ("==", v.ZERO), (node.sign, node.right) == (">=", v.ONE)
        if isinstance(things, v.Card) and (is_none or is_some):
            return f"{self.part(things)} is {'not ' if is_none else ''}found"
        if isinstance(held := node.left, v.Stored) and node.sign != "!=" and self._is_held(held):
            bound = _BOUNDS[node.sign].replace("less", "fewer")
            return f"{self.part(held.owner or v.Nobody())} has {bound} {self.amount(node.right, held)}"
        if not (isinstance(things, v.Selection) and isinstance(things.source, v.Pile)) or node.sign == "!=":
            return f"{self._side(node.left)} is {_BOUNDS[node.sign]} {self.part(node.right)}"
        if not things.where and (is_none or is_some):
            return f"{self.place(things.source)} is {'not ' if is_some else ''}empty"
        original = same_kind(things.where)
        bound = "no" if is_none else f"{_BOUNDS[node.sign].replace('less', 'fewer')} {self.part(node.right)}"
        is_one = is_none or node.right == v.ONE
        holds = f"{self.place(things.source)} holds {bound}"
        if original:
            return f"{holds} {'copy' if is_one else 'copies'} of {self.part(original)}"
        return f"{holds} {self.kinds(things.where, 'card' if is_one else 'cards')}"

    def _for_any(self, node: v.ForAny) -> str:
        word = "every" if node.is_all else "any"
        if isinstance(node.among, v.Players):
            among = f"{word} {self.players(node.among)}"
        elif isinstance(node.among, v.Slots):
            among = f"{word} slot of {self.place(node.among.row)}"
        else:
            among, test = self.place(node.among, word), node.test
            things = (
                test.left.things if isinstance(test, v.Compare) and isinstance(test.left, v.Count) else None
            )
            is_holding = isinstance(things, v.Selection) and things.source == node.variable
            if is_holding and getattr(test, "sign", "") != "!=" and used_in(test).count(node.variable) == 1:
                self.names[node.variable] = among
                words = self.test(test)
                del self.names[node.variable]
                return words
        return f"(for {among}, called {self.name(node.variable)}, {self.test(node.test)})"
