"""Fill a game's Jinja templates, in a sandbox."""
