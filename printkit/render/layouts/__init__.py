"""Layout files: a card's design as plain data, which becomes a template like any other."""
