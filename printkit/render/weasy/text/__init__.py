"""Shaping and fonts: mixed directions, joined letters, missing faces, and which font is used."""
