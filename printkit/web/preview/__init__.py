"""The live preview: a local page that shows a game as it will print, and follows its files."""
