"""Checks of composition and rules, made before anything is drawn."""
