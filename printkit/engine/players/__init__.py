"""Those who choose moves: bots, and people."""
