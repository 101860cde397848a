"""Looks: layouts with named places, which are fitted to any card list."""
