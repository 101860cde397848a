"""A rulebook's words for cards."""

from collections.abc import Callable
from typing import Any, NamedTuple

from printkit.core.findings import plural
from printkit.rules.prose.idioms import LED, TRICK
from printkit.rules.prose.kinds import CARD, Noun, cover, named, noun_for, of_a_sort, ranking
from printkit.rules.prose.mentions import Held
from printkit.rules.prose.people import ORDINALS, People
from printkit.rules.prose.text import series
from printkit.rules.tree import values as v
from printkit.rules.tree.events import TAPPED
from printkit.rules.tree.game import THIS
from printkit.rules.tree.nodes import Node, free_in

_NEAR = {"in the row of": "in the same row as", "in the column of": "in the same column as"}
_EVERY = ("each", "every", "all", "all the", "the")
_SHORTEST_NAMES = 2


class Description(NamedTuple):
    """`rest` is what else is asked of the card, which is said after where it lies."""

    adjectives: list[str]
    nouns: list[Noun]
    rest: list[v.Condition]

    def words(self, determiner: str, is_plural: bool) -> str:
        parts = []
        for at, noun in enumerate(self.nouns):
            words = " ".join([*self.adjectives * (at == 0), noun.many if is_plural else noun.one])
            if noun.is_unique and (at or determiner != "no"):
                parts.append(noun._replace(one=" ".join([*self.adjectives, noun.one])).indefinite)
            elif determiner == "a":
                parts.append(Noun(words, words).indefinite.replace("an other", "another"))
            else:
                parts.append(f"{determiner * (at == 0)} {words}".strip())
        return series(parts, "and" if determiner in _EVERY else "or")


class CardWords(People):
    def sorts(self, test: v.Condition, card: Node) -> list[Noun]:
        """Return the nouns for a test that only asks what sort of card it is; or else none."""
        if isinstance(test, v.AnyOf):
            nouns = [self.sorts(each, card) for each in test.tests]
            return [noun for each in nouns for noun in each] if all(nouns) else []
        if not (isinstance(test, v.IsA) and test.card == card):
            return []
        if not test.is_defined:
            return [noun_for(self.edition, test.word)]
        if test.word in self.nouns:
            return [Noun(self.note("word", test.word), plural(test.word))]
        is_fixed = self.tree.defined["word", test.word].is_fixed
        kinds = self.edition.kinds(v.Where(THIS, test.but(card=THIS))) if is_fixed else []
        return cover(self.edition, kinds, _SHORTEST_NAMES) or [of_a_sort(self.note("word", test.word))]

    def description(self, where: v.Where | None) -> Description:
        found = Description([], [], [])
        for test in v.conjuncts(where.test) if where else ():
            assert where
            nouns = [] if found.nouns else self.sorts(test, where.variable)
            adjective = "" if nouns else self._adjective(test, where.variable)
            found.nouns.extend(nouns)
            found.adjectives.extend([adjective] * bool(adjective))
            is_idle = isinstance(where.variable, v.Card) and test == v.is_found(where.variable)
            found.rest.extend([] if nouns or adjective or is_idle else [test])
        return found if found.nouns else found._replace(nouns=[CARD])

    def _adjective(self, test: v.Condition, card: Node) -> str:
        is_not, fact = isinstance(test, v.Not), getattr(test, "test", test)
        if getattr(fact, "card", None) != card:
            return ""
        if isinstance(fact, v.IsMarked) and (not is_not or fact.mark.endswith("ed")):
            return "un" * is_not + self.mark(fact.mark)
        if isinstance(fact, v.IsFaceUp):
            return "face-down" if is_not else "face-up"
        return "other" if isinstance(fact, v.IsSameCard) and is_not else ""

    def mark(self, name: str) -> str:
        return self.note("keyword", name) if name == TAPPED else name

    def described(
        self, where: v.Where | None, determiner: str, is_plural: bool = False, source: Callable[[], str] = str
    ) -> str:
        """Return words like "an untapped Creature in your field whose power is 2"."""
        description = self.description(where)
        words = description.words(determiner, is_plural)
        alike = [each for each in description.rest if where and self._is_likeness(each, where.variable)]
        self.last_card = None
        assert where or not description.rest
        short = [e for e in alike if not isinstance(e.right, v.Cell) or e.right.card == LED]  # type: ignore[attr-defined]
        words += "".join(f" {self._likeness(each)}" for each in short) + source()
        words += "".join(f" {self._likeness(each)}" for each in alike if each not in short)
        rest = [each for each in description.rest if each not in alike]
        words += f" {self._clause(rest, where.variable, is_plural)}" if where and rest else ""
        self.last_card = None
        return words

    @staticmethod
    def _is_likeness(test: v.Condition, card: Node) -> bool:
        return (
            isinstance(test, v.Same)
            and isinstance(test.left, v.Cell)
            and test.left.card == card
            and isinstance(test.right, v.Cell | v.ValueVariable)
            and card not in free_in(test.right)
            and getattr(test.right, "trait", test.left.trait) == test.left.trait
        )

    def _likeness(self, test: Any) -> str:
        trait = self.trait(test.left.trait)
        if not isinstance(test.right, v.Cell) or test.right.card == LED:
            return f"of {self.value(test.right)}"
        self.last_card = None
        other = self.card(test.right.card)
        return f"like {other}" if test.left.trait == v.KIND else f"with the same {trait} as {other}"

    def _clause(self, tests: list[v.Condition], card: Node, is_plural: bool) -> str:
        parts = []
        with self.within():
            self.held[card] = Held()
            for test in tests:
                self.last_card = card
                match test:
                    case v.Compare(
                        left=v.Cell(trait=trait), sign="==", right=v.Total(how="max" | "min") as best
                    ) if best.trait == trait:
                        parts.append(
                            f"with the {'highest' if best.how == 'max' else 'lowest'} {self.trait(trait)}"
                        )
                        continue
                words = self.test(test)
                if words.startswith("its "):
                    parts.append(f"whose {words.removeprefix('its ')}")
                elif words.startswith("it is "):
                    parts.append(f"that {'are' if is_plural else 'is'} {words.removeprefix('it is ')}")
                else:
                    parts.append(f"that {words[3:]}" if words.startswith("it ") else f"for which {words}")
        return series(parts)

    def trait(self, trait: v.Trait) -> str:
        self.note("measure" if trait.is_defined else "column", trait.name)
        return "printed " * trait.is_printed + trait.name

    def whence(self, source: Node, word: str = "") -> str:
        """Return words like " in your hand". With no `word`, the cards stay where they are."""
        if isinstance(source, v.Place):
            return f" {word or self.preposition(source)} {self.pile(source)}"
        if isinstance(source, v.Near):
            return f" {self._near(source)}"
        if isinstance(source, v.Selection) and not source.where:
            return self.whence(source.source, word)
        if isinstance(source, v.Tops):
            return f" {word or 'at'} the top of {self.any_of(source.piles)}"
        if source in self.names or isinstance(source, v.Largest):
            return f" {word or 'in'} {self.cards(source)}"
        return f" {'from ' * bool(word)}among {self.cards(source)}"

    def any_of(self, place: v.Place, determiner: str = "any") -> str:
        is_several = isinstance(place, v.NamedPile) and self.tree.pile[place.name].slots
        return self.slots(place, determiner) if is_several else self.pile(place, determiner)  # type: ignore[arg-type]

    def _near(self, near: v.Near) -> str:
        origin = self.card(near.origin) if isinstance(near.origin, v.Card) else self.pile(near.origin)
        self.note("keyword", near.how)
        through = f" through {self.described(near.through, '', True)}" if near.through else ""
        return f"{_NEAR.get(near.how, near.how)} {origin}{through}"

    def some_of(self, cards: Node, determiner: str, is_plural: bool, word: str = "") -> str:
        """Return words like "each wolf in the market", for any cards."""
        if isinstance(cards, v.Selection):
            return self.described(cards.where, determiner, is_plural, lambda: self.whence(cards.source, word))
        return self.described(None, determiner, is_plural, lambda: self.whence(cards, word))

    def card(self, node: Node) -> str:
        if node == self.last_card and isinstance(node, v.CardVariable):
            return "it"
        first = self.unnamed.pop(node, None)
        words = first() if first else self.names.get(node) or self._card(node)
        self.last_card = node
        return words

    def _card(self, node: Node) -> str:
        match node:
            case v.EndCard():
                return (
                    "the card led" if node == LED else f"the {self._end(node)} card of {self.pile(node.pile)}"
                )
            case v.OnlyCard():
                return named(self.edition, node.kind)._replace(is_unique=True).indefinite
            case v.KindWith():
                return self.value(node.value)
            case v.Extreme():
                return self._extreme(node)
            case v.GroupLead():
                return self.cards(node.cards)
        return self._label(node)

    def _end(self, node: v.EndCard | v.EndCards) -> str:
        spec = self.tree.pile.get(getattr(getattr(node.pile, "row", node.pile), "name", ""))
        is_row = spec and not spec.is_stack and not spec.slots
        return {"top": "last", "bottom": "first"}[node.end] if is_row else node.end

    def _extreme(self, node: v.Extreme) -> str:
        best, cards = "highest" if node.best == "max" else "lowest", node.cards
        if (
            isinstance(cards, v.Selection)
            and not node.trait.is_defined
            and ranking(self.edition, node.trait.name)
        ):
            self.note("ranking", node.trait.name)
            is_trick = cards.source == TRICK
            return self.described(
                cards.where, f"the {best}", False, lambda: "" if is_trick else self.whence(cards.source)
            )
        return f"{self.some_of(cards, 'the', False)} with the {best} {self.trait(node.trait)}"

    def _label(self, node: Node) -> str:
        """Two cards that would have the same name are told apart by owner, pile or order."""
        own, is_one = self.held.get(node, Held()), isinstance(node, v.Card)
        noun = own.noun.one if is_one else own.noun.many
        rivals = [e for e in self.held if type(e) is type(node) and own.noun in (self.held[e].noun, CARD)]
        source = own.source
        if node not in rivals or not rivals[1:]:
            is_yours = (
                isinstance(source, v.NamedPile)
                and source.owner in self.you
                and source.name in self.tree.in_play
            )
            return f"{'your' if is_yours and self.last_player else 'the' if is_one else 'those'} {noun}"
        if isinstance(source, v.NamedPile) and sum(self.held[e].source == source for e in rivals) == 1:
            owners = [getattr(self.held[each].source, "owner", None) for each in rivals]
            if source.owner and owners.count(source.owner) == 1:
                return self.owned(source.owner, noun)
            return f"the {noun} from {self.pile(source)}"
        return f"the {ORDINALS[min(rivals.index(node), len(ORDINALS) - 1)]} {noun}"

    def hold(self, variable: Node | None, cards: Node | None) -> None:
        """Note that a variable now stands for some of these cards."""
        if variable is None:
            return
        nouns = self.description(getattr(cards, "where", None)).nouns
        source = getattr(cards, "source", None) or getattr(cards, "pile", None)
        self.held[variable] = Held(CARD if nouns[1:] else nouns[0], source)

    def cards(self, node: Node) -> str:
        match node:
            case v.Card():
                return self.card(node)
            case v.Selection(where=None, source=v.NamedPile() as pile) if pile.name in (
                "hand",
                "trick",
                "aside",
            ) or pile.name.endswith("card"):
                return self.pile(pile)
            case v.Selection(source=v.EveryPile() as piles):
                return self.described(node.where, "all the", True, lambda: f" in {self.pile(piles, 'every')}")
            case v.Selection():
                return self.some_of(node, "all the", True)
            case v.EndCards(
                end="bottom", count=v.Arithmetic(sign="-", left=v.Count(), right=v.Whole(number=1))
            ):
                return f"all but the top card of {self.pile(node.pile)}"
            case v.EndCards():
                return f"the {self._end(node)} {self.figure(node.count)} cards of {self.pile(node.pile)}"
            case v.DownTo():
                top = f"the top of {self.pile(node.pile)}"
                return f"the cards from {top} down to {self.described(node.where, 'the first')}"
            case v.Copies():
                return f"{self.figure(node.count)} of {self.kind_of(node.card)}"
            case v.OneOfEach():
                return f"one of {self.described(node.where, 'each kind of')}{self.whence(node.pile, 'from')}"
            case v.Both():
                return f"{self.cards(node.first)} and {self.cards(node.second)}"
            case v.Except(without=v.CardVariable() | v.CardsVariable()) if node.without in self.held:
                is_named = isinstance(node.cards, v.CardsVariable | v.Except)
                return "the rest" if is_named else self.some_of(node.cards, "the other", True)
            case v.Except(without=v.Melded() as melded):
                return f"{self.some_of(node.cards, 'the', True)} that are in none of {self._melds(melded)}"
            case v.Except():
                return f"{self.cards(node.cards)} except {self.cards(node.without)}"
            case v.Tops():
                return f"the top card of {self.any_of(node.piles, 'each')}"
            case v.Near():
                return f"the cards {self._near(node)}"
            case v.Largest():
                return self.parts(node.among, "the largest")
            case v.Melded():
                return f"{self._melds(node)}{self.whence(node.cards)}"
            case v.EveryGroup():
                return self.group(node.group, "every", node.cards)
        if node == self.last_card and node not in self.names:
            return "them"
        first = self.unnamed.pop(node, None)
        words = first() if first else self.names.get(node) or self._label(node)
        self.last_card = node
        return words

    def kind_of(self, card: Node) -> str:
        self.last_card = None
        return f"that {self.held[card].noun.one}" if card in self.held else self.card(card)

    def _melds(self, melded: v.Melded) -> str:
        return f"the best melds (a meld is {self.group(melded.group, 'a')})"

    def group(self, group: v.Group, determiner: str, cards: Node | None = None, word: str = "") -> str:
        """A blank `determiner` gives the plural."""
        size = self.edition.number(group.size)
        count = self.figure(group.size) if group.sign == "==" else self.bound(group.sign, group.size)
        count = "one or more" if (group.sign, size) == (">=", 1) else count
        words = f"{determiner} {group.sort}{'s' * (not determiner)} of ".lstrip()
        is_one_kind = group.where and len(self.edition.kinds(group.where)) == 1
        alike = [self.trait(each) for each in group.alike if not is_one_kind]
        shape = f" in order of {self.trait(group.order)}" if group.order else ""
        shape += f" with the same {series(alike)}" if alike else ""
        words += self.described(
            group.where, count, True, lambda: shape + (self.whence(cards, word) if cards else "")
        )
        if total := group.total:
            words += f" whose total {self.trait(total.trait)} is {self.bound(total.sign, total.number)}"
        words += f" ({self.described(group.wilds, '', True)} are wild)" if group.wilds else ""
        return f"{words}, or {self.group(group.other, determiner)}" if group.other else words

    def parts(self, parts: v.Parts, determiner: str) -> str:
        words = f"{determiner} {parts.how}{'s' * (not determiner)}".lstrip()
        self.note("keyword", parts.how)
        where = parts.where
        tests = v.conjuncts(where.test if where else None)
        whole = where and where.variable
        sizes = [e for e in tests if isinstance(e, v.Compare) and getattr(e.left, "things", None) == whole]
        size = self.bound(sizes[0].sign, sizes[0].right, "cards") if sizes else ""
        words += f" of {self.described(parts.fits, size, True)}" if parts.fits or size else ""
        words += f" with the same {self.trait(parts.alike)}" if parts.alike else ""
        words += f" in {self.pile(parts.grid)}"
        if not (parts.where and (test := v.all_of(each for each in tests if each not in sizes[:1]))):
            return words
        self.names[parts.where.variable] = f"the {parts.how}"
        return f"{words} where {self.test(test)}"
