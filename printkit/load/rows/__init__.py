"""From a card list's rows to cards: their ids, their editions, and what a variant inherits."""
