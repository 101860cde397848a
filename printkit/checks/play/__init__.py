"""Checks made by letting bots play."""
