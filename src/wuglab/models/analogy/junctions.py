"""Which letters the language lets meet. A rule is less likely if it would make a pair that nobody has.

Hebrew final *nun* takes no suffix, and this is learned from all the cells at once.
"""

import numpy as np
import polars as pl

from wuglab.models.protocol import CHARACTERS
from wuglab.models.strings.arrays import Counts, Floats, Ints, code_points

EDGE = 0  # Stands before and after every word.
_PRIOR = 0.5  # Added to the observed and the expected count.


class Junctions:
    def __init__(self, forms: pl.Series, lemma: Ints) -> None:
        """Count the pairs of adjacent letters in the training forms, once for each lemma."""
        letters, sizes = code_points(forms + chr(EDGE))
        pairs = pl.DataFrame({"pair": np.roll(letters, 1).astype(np.int64) * CHARACTERS + letters})
        pairs = pairs.with_columns(lemma=np.repeat(lemma, sizes)).unique()
        pair, owner = pairs["pair"].to_numpy(), pairs["lemma"].to_numpy()
        self._pairs = Counts(pair, owner)
        self._firsts, self._seconds = Counts(pair // CHARACTERS, owner), Counts(pair % CHARACTERS, owner)
        self._total = len(pair)
        self._own_total = np.append(np.bincount(owner), 0)  # The last is for lemma -1.

    def affinity(self, first: Ints, second: Ints, held: Ints) -> Floats:
        """The log of how much more often than by chance two letters meet, outside the lemmas `held`."""
        key = pair = first * CHARACTERS + second
        for lemma in held.T:  # Most questions are alike, and each distinct one is answered once.
            distinct, key = np.unique(lemma * CHARACTERS**2 + key, return_inverse=True)
        example = np.empty(len(distinct), np.int64)
        example[key] = np.arange(len(key))
        first, second, pair, held = first[example], second[example], pair[example], held[example]
        expected = self._firsts.without(first, held) * self._seconds.without(second, held)
        expected = expected / np.maximum(self._total - self._own_total[held].sum(-1), 1)
        lift: Floats = np.log((self._pairs.without(pair, held) + _PRIOR) / (expected + _PRIOR))[key]
        return lift

    def backwards(self, second: Ints, first: Ints, held: Ints) -> Floats:
        """The same for letters of a word that is spelt backwards."""
        return self.affinity(first, second, held)
