"""Python for piles, and for their names."""

from printkit.rules.python.expressions.players import Players
from printkit.rules.tree import values as v
from printkit.rules.tree.nodes import Node, Variable


class Piles(Players):
    def has_slots(self, place: Node) -> bool:
        return isinstance(place, v.NamedPile | v.EveryPile) and bool(self.game.pile[place.name].slots)

    def is_single(self, place: Node) -> bool:
        return isinstance(place, v.Pile) and not self.has_slots(place)

    def pile_name(self, node: v.Pile) -> str:
        if isinstance(node, v.NamedPile):
            return self.key(node.name, node.owner)
        if isinstance(node, v.PileOf):
            return f"g.where[{self.card(node.card)}.number]"
        if isinstance(node, v.Slot) and self.game.pile[node.row.name].by:
            return f"slot_for(g, {self.pile_name(node.row)}, {self.value(node.number)})"
        if isinstance(node, v.Slot):
            return f"slot_numbered(SLOTS[{self.pile_name(node.row)}], {self.number(node.number)})"
        assert isinstance(node, Variable)
        return self.local(node)

    def names(self, place: v.Place) -> str:
        """Return the names of the piles, with a row of slots as one."""
        if not isinstance(place, v.EveryPile):
            assert isinstance(place, v.Pile)
            return f"({self.pile_name(place)},)"
        every = self.constant(f"each({place.name!r})")
        if place.besides:
            spec = self.game.pile[place.name]
            others = v.Players(place.besides, by_team=spec.by_team, with_out=spec.is_spread)
            return f"piles_of({every}, {self.players(others)})"
        return self.constant(f"tuple(kinds({every}[1:]))")

    def parts(self, place: v.Place) -> str:
        """Return the name of every pile that holds its cards."""
        return f"slots_of(SLOTS, {self.names(place)})" if self.has_slots(place) else self.names(place)

    def piles(self, place: v.Place) -> str:
        if not self.has_slots(place):
            return f"map(g.piles.__getitem__, {self.names(place)})"
        if isinstance(place, v.EveryPile):
            return (
                f"slots_of(g.slot_piles, {self.names(place)})"
                if place.besides
                else f"g.slot_piles[{place.name!r}]"
            )
        assert isinstance(place, v.Pile)
        return f"g.slot_piles[{self.pile_name(place)}]"

    def _is_steady(self, pile: v.Pile) -> bool:
        return isinstance(pile, v.NamedPile) and (not pile.owner or pile.owner in self.somebodies)

    def _kept(self, code: str) -> str:
        assert self.listing
        if code not in self.listing.kept:
            self.listing.kept[code] = self.module.fresh("kept")
        return self.listing.kept[code]

    def pile(self, node: v.Pile) -> str:
        code = f"g.piles[{self.pile_name(node)}]"
        return (
            self._kept(code)
            if self.listing and self._is_steady(node) and getattr(node, "owner", None)
            else code
        )

    def searchable(self, node: v.Pile, by: v.Card | None = None, need: str = "set") -> tuple[str, str]:
        """Return what is quickest to look for a kind in, and what that is: a "list", a "set" or "counts"."""
        if not (self.listing and self._is_steady(node)):
            return self.pile(node), "list"
        if by and by not in self.somebodies and self.listing.searched.get(node) != "counts":
            self.listing.searched[node] = need
        sort = self.listing.searched.get(node)
        code = {"counts": "counts({})", "set": "{{*{}}}"}[sort].format(self.pile(node)) if sort else ""
        return (self._kept(code), sort) if sort else (self.pile(node), "list")
