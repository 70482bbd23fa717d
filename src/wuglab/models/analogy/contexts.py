"""The ways in which two lemmas can resemble each other.

Each view is a chain of ever longer contexts. Those of *spling*, for a rule at its end:

    letters   g, ng, ing, ling, ...       letters, from the other edge    s, sp, spl, spli
    shape     CC, VCC, CCVCC, ...         skeleton, from the other edge   CC, CCC, CCCi
    vowels    i, #i
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.strings.letters import is_consonant, is_vowel

# (spelling, lengths). A positive length is taken at the rule's edge of the word, a negative one at the other.
VIEWS = (
    ("letters", (1, 2, 3, 4, 5, 6)),
    ("shape", (2, 3, 5, 8)),
    ("vowels", (1, 2)),
    ("letters", (-1, -2, -3, -4)),
    ("skeleton", (-2, -3, -4)),
)
NONE = np.uint64(0)  # The word is too short to have this context.
_EDGE, _CONSONANT, _VOWEL = "\0", "\1", "\2"


def contexts(words: pl.Series) -> list[NDArray[np.uint64]]:
    """For each view, a (length, word) matrix of 64-bit hashes."""
    alphabet = set(words.str.join().item())
    consonants = [ord(letter) for letter in alphabet if is_consonant(letter)]
    skeleton = dict.fromkeys(consonants, _CONSONANT)
    tables: dict[str, dict[int, str]] = {
        "letters": {},
        "skeleton": skeleton,
        "shape": skeleton | {ord(letter): _VOWEL for letter in alphabet if is_vowel(letter)},
        "vowels": dict.fromkeys(consonants, ""),
    }
    plain = words.to_list()
    spellings = pl.DataFrame(
        {
            name: [f"{_EDGE}{word.translate(table)}{_EDGE}" for word in plain]
            for name, table in tables.items()
        },
        schema=dict.fromkeys(tables, pl.String),
    )
    return [
        spellings.select(
            pl.when(pl.col(name).str.len_chars() > abs(shorter) + 1)
            .then((pl.col(name).str.tail(size + 1) if size > 0 else pl.col(name).str.head(1 - size)).hash())
            .otherwise(pl.lit(NONE, pl.UInt64))
            .alias(str(size))
            for shorter, size in zip((0, *sizes), sizes, strict=False)
        )
        .to_numpy()
        .T
        for name, sizes in VIEWS
    ]
