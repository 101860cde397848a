"""Jinja and WeasyPrint: faces, preflight, the rulebook and the guide."""
