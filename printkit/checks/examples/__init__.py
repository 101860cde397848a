"""The rulebook's worked examples, played on the real rules."""
