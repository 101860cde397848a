"""What one seat may know of the table."""

from printkit.engine.table import ALL_BUT, EVERYONE, NOBODY, TOP_ONLY, Table


class View:
    """All that a bot is given. It follows the game, and shows None for each card that the seat cannot see."""

    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        self.players = table.players
        self.box = table.box
        self.__piles = table.piles
        self.__tallies = table.tallies
        self.__notes = table.notes
        self.__knower = table.knower

    def names(self) -> list[str]:
        """Every pile, tally and note."""
        return [*self.__piles, *self.__tallies, *self.__notes]

    def pile_names(self) -> list[str]:
        return list(self.__piles)

    def __getitem__(self, name: str) -> tuple[str | None, ...]:
        """A pile, top card first, or a tally, or a note."""
        pile = None if name in self.__notes else self.__piles.get(name)
        if pile is None:
            if self.__knower(name) not in (self.seat, EVERYONE):
                return (None,)
            return (str(self.__notes[name]),) if name in self.__notes else tuple(self.__tallies[name])
        if pile.seen_by in (self.seat, EVERYONE) or (
            self.seat and ALL_BUT > pile.seen_by != ALL_BUT - self.seat
        ):
            return tuple(pile)
        shown = pile[:1] if pile.seen_by == TOP_ONLY else []
        return (*shown, *[None] * (len(pile) - len(shown)))

    def note(self, name: str) -> object:
        """A note as the rules keep it, or None if it is a secret from the seat."""
        return self.__notes.get(name) if self.__knower(name) in (self.seat, EVERYONE) else None

    def cards(self, name: str) -> list[str]:
        """Only the cards of a pile that the seat can see."""
        if (pile := self.__piles.get(name)) is not None and name not in self.__notes:
            if pile.seen_by in (self.seat, EVERYONE):
                return list(pile)
            if pile.seen_by == NOBODY:
                return []
        return [card for card in self[name] if card is not None]
