"""Python for players, piles, cards, numbers and conditions. Each module's class extends the one before."""
