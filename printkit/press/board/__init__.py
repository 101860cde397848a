"""Boards and mats: pieces larger than the paper, printed in tiles."""
