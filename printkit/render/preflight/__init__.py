"""Checks on laid-out pages, and the words for what they find."""
