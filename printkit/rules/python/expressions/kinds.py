"""Python for what is known of each kind of card, mostly worked out before play."""

from printkit.rules.python.expressions.piles import Piles
from printkit.rules.python.invariants import deciding_note
from printkit.rules.tree import values as v
from printkit.rules.tree.facts import is_fixed, only_kinds
from printkit.rules.tree.nodes import Node, walk


class Kinds(Piles):
    def kinds(self, where: v.Where | None) -> str:
        """Return the set of the kinds that fit a description which depends on nothing else."""
        if not where:
            return "KINDS"
        if isinstance(where.test, v.IsA):
            if not where.test.is_defined:
                return self.constant(f"frozenset({self.game.kinds[where.test.word]!r})")
            function = self.defined(self.game.defined["word", where.test.word])
            return self.constant(f"kinds_where(lambda card: {function}(None, 0, card))")
        inner = self.apart(self.place)
        inner.locals[where.variable] = "card"
        return self.constant(f"kinds_where(lambda card: {inner.test(where.test, may_fold=False)})")

    def is_of_kinds(self, test: v.Condition, card: Node) -> bool:
        """Return whether it asks only which fixed words fit the card."""
        words = (v.IsA, v.Not, v.AllOf, v.AnyOf)
        return all(isinstance(each, words) or each == card for each in walk(test)) and is_fixed(
            test, self.game.defined
        )

    def one_kind(self, where: v.Where | None) -> str | None:
        """Return the one kind that can be meant, if the words of the card list leave just one."""
        kinds = only_kinds(where, self.game.kinds)
        return kinds[0] if kinds and len(kinds) == 1 else None

    def table(self, trait: v.Trait) -> str:
        """Return a dictionary by kind."""
        if not trait.is_defined:
            return self.constant(f"column({trait.name!r})")
        function = self.defined(self.game.defined["measure", trait.name])
        return self.constant(f"by_kind(lambda card: {function}(None, 0, card))")

    def table_now(self, trait: v.Trait) -> str:
        """Return a dictionary by kind, as things stand; or blank, if there can be none."""
        if is_fixed(trait, self.game.defined):
            return self.table(trait)
        if not (note := deciding_note(trait, self.game)):
            return ""
        function = self.defined(self.game.defined["measure", trait.name])
        return f"{self.constant(f'by_note({function}, {note!r})')}[g.notes[{note!r}]]"

    def lists(self, *traits: v.Trait) -> str:
        names = [
            each.name for each in traits if not each.is_defined and each.name in self.game.listing_columns
        ]
        return (
            self.constant(" | ".join(f"listed_values({name!r})" for name in dict.fromkeys(names)))
            if names
            else ""
        )

    def numbers(self, trait: v.Trait) -> str:
        return (
            self.table(trait)
            if trait.is_defined
            else self.constant(f"Numbers({self.table(trait)}, {trait.name!r})")
        )

    def number_of(self, card: str, trait: v.Trait) -> str:
        if trait.is_changed:
            return (
                f"with_bonus(g, {trait.name!r}, {card}, {self.number_of(card, trait.but(is_changed=False))})"
            )
        if is_fixed(trait, self.game.defined):
            return f"{self.numbers(trait)}[{card}]"
        if table := self.table_now(trait):
            return f"{table}[{card}]"
        function = self.defined(self.game.defined["measure", trait.name])
        return f"{function}(g, {self.player(trait.player) if trait.player else 0}, {card})"
