"""Lexicons, in every format that wuglab reads."""
