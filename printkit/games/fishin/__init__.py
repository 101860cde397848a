"""Fishin'."""
