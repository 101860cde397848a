"""Ways to save work that give the same pixels as WeasyPrint's full path."""
