"""From Markdown to the pages of a rulebook."""
