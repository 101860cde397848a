"""Write a game for a print shop, an online table or a download page."""
