"""Aligning words, telling vowels from consonants, and counting in arrays: what several models share."""
