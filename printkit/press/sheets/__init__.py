"""Sheets of cards and tokens, with their marks and labels."""
