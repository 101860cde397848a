"""A study as text or as an HTML file."""
