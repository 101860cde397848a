"""Search for the smallest change to a game that meets a designer's aims."""
