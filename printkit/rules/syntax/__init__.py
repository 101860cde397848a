"""From the text of a rules file to the possible readings of each line."""
