"""A table in the browser, for any game."""
