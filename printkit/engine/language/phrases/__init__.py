"""Every pattern of words that plain rules know, each beside its meaning."""

from printkit.engine.language.phrases import (  # noqa: F401 (importing them declares their patterns)
    blocks,
    card_moves,
    cards,
    choices,
    conditions,
    dealing,
    groups,
    headings,
    loops,
    numbers,
    picks,
    piles,
    players,
    showing,
    statements,
)
