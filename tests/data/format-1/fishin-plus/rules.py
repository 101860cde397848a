from printkit.games.fishin.rules import Fishin


class FishinPlus(Fishin):
    """Each turn begun is worth a point."""

    def set_up(self):
        self.turns_begun = [0] * self.table.players
        super().set_up()

    def pass_turn(self, to=None):
        super().pass_turn(to)
        self.turns_begun[self.seat - 1] += 1

    def scores(self):
        return [score + turns for score, turns in zip(super().scores(), self.turns_begun, strict=True)]
