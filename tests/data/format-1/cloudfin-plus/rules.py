from printkit.games.cloudfin.rules import Cloudfin


class CloudfinPlus(Cloudfin):
    """Nobody may trade."""

    def legal_moves(self):
        moves = super().legal_moves()
        return [move for move in moves if move[0] != "trade"] or moves
