"""A print-and-play card generator with a rules validator."""

__version__ = "1.0.0"
