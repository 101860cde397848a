"""Let bots play many games, and say how the game is balanced. Knows no particular game."""

from printkit.balance.comparison import Comparison, Difference
from printkit.balance.simulation import Simulation
from printkit.balance.stats.intervals import Estimate
from printkit.balance.studies import Study, simulate, study
from printkit.balance.sweep import Sweep

__all__ = ["Comparison", "Difference", "Estimate", "Simulation", "Study", "Sweep", "simulate", "study"]
