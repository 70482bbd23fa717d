"""Treebanks, their tokens and their paradigm cells."""
