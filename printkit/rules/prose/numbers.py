"""A rulebook's words for numbers and other values."""

from typing import Any

from printkit.core.findings import plural, singular
from printkit.rules.prose.cards import CardWords
from printkit.rules.prose.idioms import LED
from printkit.rules.prose.text import live, series
from printkit.rules.syntax.words import stems
from printkit.rules.tree import statements as st
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, find, has

_ARITHMETIC = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
    "/up": "{} divided by {}, rounded up",
    "%": "the remainder when {} is divided by {}",
    "max": "{} or {}, whichever is more",
    "min": "{} or {}, whichever is less",
}
_BOUNDS = {"<": "less than", "<=": "at most", "==": "", "!=": "not", ">=": "at least", ">": "more than"}
_BEST = {"max": "highest", "min": "lowest", "sum": "total"}
_DICE = {
    "sum": "the total of the dice",
    "max": "the highest die",
    "min": "the lowest die",
    "count": "the number of dice",
    "alike": "the most dice that show one number",
    "run": "the longest run of numbers among the dice",
    "different": "the number of different numbers on the dice",
}
# Counters that one has some of, where others, like a bid, stand at a number.
_MASS_NOUNS = (
    *("life", "energy", "mana", "gold", "money", "food", "wood", "stone", "fuel", "oil", "water", "health"),
    *("damage", "sunshine", "influence", "fame", "glory", "luck", "time", "power", "air", "oxygen", "ore"),
)


def is_countable(noun: str) -> bool:
    return singular(noun) != noun


class Numbers(CardWords):
    def is_had(self, name: str) -> bool:
        """Return whether a counter is of things that one has, like coins or wood."""
        paid = (
            each.store
            for each in find(st.Change, self.tree)
            if each.verb == "pay" and getattr(each.store, "owner", None)
        )
        return is_countable(name) or name in _MASS_NOUNS or any(getattr(e, "name", "") == name for e in paid)

    def figure(self, node: Node) -> str:
        """Return a number in figures, if it never changes; and otherwise in words."""
        if (number := self.edition.number(node)) is None:
            return self.value(node)
        figures, formula = str(number).replace("-", "−"), _formula(node)
        return live(figures, formula) if formula and has(v.Setting, node) else figures

    def bound(self, sign: v.Sign, number: v.Value, noun: str = "") -> str:
        """With the `noun` of what is counted, it is worded to stand before that."""
        word = {"==": "exactly", "!=": "other than"}.get(sign, _BOUNDS[sign]) if noun else _BOUNDS[sign]
        word = word.replace("less", "fewer") if is_countable(noun) else word
        return f"{word} {self.figure(number)}".lstrip()

    def amount(self, number: v.Value, noun: str) -> str:
        """Return words like "3 coins", or "1 coin for each wolf". `noun` is the plural."""
        one = singular(noun)
        if (known := self.edition.number(number)) is not None:
            is_one = known == 1
            return (
                "a card" if is_one and one == "card" else f"{self.figure(number)} {one if is_one else noun}"
            )
        match number:
            case v.NumberVariable() if number not in self.unnamed and number not in self.names:
                return f"that {'many' if is_countable(noun) else 'much'} {noun}"
            case v.Count(things=v.CardsVariable() as cards) if cards == self.last_card:
                return f"that {'many' if is_countable(noun) else 'much'} {noun}"
            case v.Count() | v.GroupCount() | v.Total(how="different"):
                return f"1 {one} for {self.each(number)}"
            case (
                v.Arithmetic(sign="*", left=v.Count() | v.GroupCount() as many, right=times)
                | v.Arithmetic(
                    sign="*", left=times, right=v.Count() | v.GroupCount() | v.Total(how="different") as many
                )
            ) if self.edition.number(times) is not None:
                return f"{self.amount(times, noun)} for {self.each(many)}"
            case v.Arithmetic(sign="*", right=v.Count() | v.GroupCount() as many):
                return f"{noun} equal to {self.value(number.left)}, for {self.each(many)}"
            case v.Arithmetic(sign="/" | "/up", left=v.Stored(name=name), right=v.Whole(number=2)) if (
                name == noun
            ):
                return self.value(number)
            case v.Arithmetic(sign="/", left=v.Stored() as had, right=v.Whole()) if had.owner and self.is_had(
                had.name
            ):
                every = f"{self.figure(number.right)} {self.note('kept', had.name)}"
                return f"1 {one} for every full {every} that {self.person(had.owner).says('have')}"
            case v.Arithmetic(
                sign="min",
                right=v.Arithmetic(
                    sign="max", left=v.Arithmetic(sign="-", left=most, right=v.Stored() as had)
                ),
            ) if had.name == noun:
                return f"{self.amount(number.left, noun)}, but only up to {self.figure(most)} in all"
            case v.Arithmetic(sign="min", right=most) if self.edition.number(most) is not None:
                return f"{self.amount(number.left, noun)}, up to {self.figure(most)}"
            case v.Arithmetic(sign="max", right=v.Whole(number=0)):
                return self.amount(number.left, noun)
            case v.Cell(trait=trait) | v.Total(trait=trait) if stems(trait.name) == stems(noun):
                return self.value(number)
        return f"{noun} equal to {self.value(number)}"

    def each(self, number: Node) -> str:
        """Return "each wolf in the market" for the number of those."""
        return self._counted(number, "each", False)

    def _counted(self, number: Any, determiner: str, is_plural: bool) -> str:
        if isinstance(number, v.GroupCount):
            words = self.group(number.group, determiner, number.cards)
            return words + " (a card may count in several)" * number.may_overlap
        if isinstance(number, v.Total):
            trait = self.trait(number.trait)
            among = f" among {self.some_of(number.cards, 'the', True)}"
            return f"{determiner} different {plural(trait) if is_plural else trait}{among}".lstrip()
        things = number.things
        if isinstance(things, v.Players):
            return self.players(things, determiner, is_plural)
        if isinstance(things, v.WordList):
            name = self.note("kept", things.name)
            noun = f"{determiner} {name if is_plural else singular(name)}".lstrip()
            return f"{noun} that {self.person(things.owner).says('have')}" if things.owner else noun
        if isinstance(things, v.Parts):
            return self.parts(things, determiner)
        return self.some_of(things, determiner, is_plural)

    def most(self, best: str, tally: v.Tally) -> str:
        """Return words like "the most coins"."""
        number = tally.number
        with self.within():
            self.last_player = tally.variable
            if isinstance(number, v.Score | v.Stored) and number.owner == tally.variable:
                noun = "points" if isinstance(number, v.Score) else self.note("kept", number.name)
                word = "most" if best == "max" else "fewest" if is_countable(noun) else "least"
                words = f"the {word if self.is_had(noun) else _BEST[best]} {noun}"
            elif isinstance(number, v.Count | v.GroupCount | v.DifferentWords) or _is_variety(number):
                things = self.value(number).removeprefix("the number of ").removesuffix(" that they have")
                words = f"the {'most' if best == 'max' else 'fewest'} {things}"
            else:
                words = f"the {_BEST[best]} {self.value(number).removeprefix('the ').removeprefix('their ')}"
        return words + " among the others" * bool(tally.besides)

    def value(self, node: Node) -> str:
        if self.edition.number(node) is not None:
            return self.figure(node)
        match node:
            case v.Player():
                return self.person(node).them
            case v.Cards():
                return self.cards(node)
            case v.Text():
                return node.text or "blank"
            case v.Setting():
                return str(self.edition.manifest.settings[node.name])
            case v.SoFar():
                return f"the number of the {node.period}"
            case v.SeatCount():
                return "the number of players"
            case v.Stored() | v.WordList():
                return self.kept(node)
            case v.Score():
                return self.owned(node.owner, "score")
            case v.Formula():
                return self.owned(node.owner, self.note("formula", node.name))
            case v.Cell():
                return self._cell(node)
            case v.Arithmetic():
                return self._arithmetic(node)
            case v.Count() | v.GroupCount() | v.Total(how="different"):
                return f"the number of {self._counted(node, '', True)}"
            case v.DifferentWords():
                return f"the number of different {self._counted(v.Count(node.words), '', True)}"
            case v.Total():
                return f"the {_BEST[node.how]} {self.trait(node.trait)}{self._among(node.cards)}"
            case v.BestTotal():
                total = f"the total {self.trait(node.trait)}{self._among(node.cards)}"
                return (
                    f"{total}, counted to come as near to "
                    f"{self.figure(node.limit)} as it can without going over"
                )
            case v.AmongPlayers(tally=v.Tally(number=v.Arithmetic(right=v.AmongPlayers(), left=own))):
                return self.most(node.how, node.tally.but(number=own)).replace("the", "the second", 1)
            case v.AmongPlayers(how="sum"):
                self.unnamed[node.tally.variable] = lambda: "each player"
                return f"{self.value(node.tally.number)}, added up"
            case v.AmongPlayers():
                words = self.most(node.how, node.tally.but(besides=None))
                return f"{words} that any {'other ' * bool(node.tally.besides)}player has"
            case v.OnCard():
                return f"the {self.counters(node.name)} on {self.card(node.card)}"
            case v.Dice(how="sum", number=None) if {e.count for e in find(st.Roll, self.tree)} == {v.ONE}:
                return "the roll"
            case v.Dice():
                return _DICE[node.how] + self.showing(node)
            case v.LastRoll():
                return self.owned(node.player, "roll")
            case v.SlotOf():
                return (
                    self.of_card(node.what, "place")
                    if isinstance(node.what, v.Card)
                    else self.pile(node.what)
                )
            case v.OneOf():
                return series([self.value(each) for each in node.numbers], "or")
            case v.NumberIn():
                return f"the number in {self.value(node.text)}"
            case v.OrElse():
                return f"{self.value(node.value)}, or failing that {self.value(node.otherwise)}"
            case v.Cases():
                return "; ".join(map(self.case, node.cases))
        first = self.unnamed.pop(node, None)
        return first() if first else self.names.get(node, "that number")

    def case(self, case: v.Case) -> str:
        value = self.value(case.value)
        return f"{value}, if {self.test(case.test)}" if case.test else f"otherwise {value}"

    def kept(self, node: v.Stored | v.WordList) -> str:
        name = self.note("kept", node.name)
        is_bare = not node.owner and self.tree.store[name].sort == "note" and name.endswith(("s", "ed"))
        is_teams = self.tree.store[name].by_team and not isinstance(node.owner, v.Team)
        return name if is_bare else self.owned(node.owner, f"team’s {name}" if is_teams else name)

    def counters(self, name: str, is_one: bool = False) -> str:
        """Return what the counters of a name are called, where they lie on cards."""
        if name == "damage":
            return self.note("keyword", name)
        words = name if is_countable(name) else f"{name} counters".lstrip()
        return singular(words) if is_one else words

    def showing(self, dice: v.Dice) -> str:
        return f" showing {self.bound(dice.sign, dice.number)}" if dice.number else ""

    def _cell(self, node: v.Cell) -> str:
        if node.card == LED:
            return f"the {self.trait(node.trait)} led"
        if node.trait == v.KIND:
            return self.card(node.card)
        if isinstance(node.card, v.KindWith):
            return f"the {self.trait(node.trait)} of {self.value(node.card.value)}"
        return self.of_card(node.card, self.trait(node.trait))

    def _among(self, cards: v.Cards) -> str:
        if isinstance(cards, v.Selection) and not cards.where and isinstance(cards.source, v.Place):
            return self.whence(cards.source)
        return (
            f" of {self.some_of(cards, 'the', True) if isinstance(cards, v.Selection) else self.cards(cards)}"
        )

    def _arithmetic(self, node: v.Arithmetic) -> str:
        if node.sign == "-" and node.left == v.ZERO:
            return f"minus {self._operand(node.right)}"
        if node.sign.startswith("/") and self.edition.number(node.right) == 2:
            return f"half of {self._operand(node.left)}, rounded {'up' if node.sign == '/up' else 'down'}"
        if node.sign == "max" and node.right == v.ZERO:
            is_short = any(each.sign == "-" for each in find(v.Arithmetic, node.left))
            return self.value(node.left) + " (but not less than 0)" * is_short
        terms: list[Any] = _terms(node, node.sign)
        if node.sign in ("min", "max") and terms[2:]:
            return (
                f"the {'least' if node.sign == 'min' else 'greatest'}"
                f" of {series(list(map(self.value, terms)))}"
            )
        piles = [getattr(getattr(each, "cards", None), "source", None) for each in terms]
        if node.sign == "+" and all(
            isinstance(pile, v.NamedPile)
            and each == terms[0].but(cards=v.Selection(piles[0].but(name=pile.name)))  # type: ignore[union-attr]
            for each, pile in zip(terms, piles, strict=True)
        ):
            titles = [self.tree.pile[self.note("pile", each.name)].title for each in piles[1:]]  # type: ignore[union-attr]
            return series([self.value(terms[0]), *titles])
        if node.sign in "+-":
            return (
                f"{self.value(node.left)}{',' * self._is_long(node)} {_ARITHMETIC[node.sign].split()[1]} "
                + (self._operand(node.right) if node.sign == "-" else self.value(node.right))
            )
        return _ARITHMETIC[node.sign].format(self._operand(node.left), self._operand(node.right))

    @staticmethod
    def _is_long(node: v.Arithmetic) -> bool:
        return has((v.Selection, v.Arithmetic), node.left)

    def _operand(self, node: v.Value) -> str:
        is_sum = isinstance(node, v.Arithmetic) and node.sign != "*" and self.edition.number(node) is None
        return f"({self.value(node)})" if is_sum else self.value(node)


def _is_variety(number: Node) -> bool:
    return isinstance(number, v.Total) and number.how == "different"


def _terms(node: v.Value, sign: str) -> list[v.Value]:
    if isinstance(node, v.Arithmetic) and node.sign == sign:
        return [*_terms(node.left, sign), *_terms(node.right, sign)]
    return [node]


def _formula(node: Node) -> str:
    """Return what a template would write for a number that comes from the settings, if that is simple."""
    match node:
        case v.Setting() if node.name.isidentifier():
            return f"settings.{node.name}"
        case v.Whole():
            return str(node.number)
        case v.Arithmetic(sign="+" | "-" | "*", left=v.Setting() | v.Whole(), right=v.Setting() | v.Whole()):
            sides = _formula(node.left), _formula(node.right)
            return f" {node.sign} ".join(sides) if all(sides) else ""
    return ""
