"""The writing system that words are in."""

import unicodedata
from collections import Counter

import polars as pl


def main_script(words: pl.Series) -> str | None:
    """The script of most of the letters, by the first word of their Unicode names.

    >>> main_script(pl.Series(["рука", "нога", "OK"]))
    'Cyrillic'
    """
    letters = Counter("".join(words.gather_every(len(words) // 1000 + 1).drop_nulls()))
    scripts: Counter[str] = Counter()
    for letter, count in sorted(letters.items()):
        if letter.isalpha():
            scripts[unicodedata.name(letter, "?").split()[0].title()] += count
    return max(scripts, key=scripts.__getitem__, default=None)
