"""Tell a game of plain rules as a player would.

`witness` notes the events in chapters, `bookkeeping` drops what no player would mention, `clauses` puts
the rest into words, and `paragraphs` joins those and adds the scores.
"""
