"""NumPy building blocks: count tables, ranges, and words as matrices of code points."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

PADDING = -1
_BLOCK = 8192  # Words in one matrix: few enough to stay in the processor's cache.


class Tally:
    """How often each integer key occurs."""

    def __init__(self, keys: NDArray[Any]) -> None:
        self.keys, counts = np.unique(keys, return_counts=True)
        self.counts = counts.astype(np.int32)

    def find(self, keys: NDArray[Any]) -> tuple[Ints, NDArray[np.int32]]:
        """Where each key is, if it is here at all, and its count."""
        at = self.keys[:-1].searchsorted(keys)
        if not len(self.keys):
            return at, np.zeros(keys.shape, np.int32)
        return at, self.counts[at] * (self.keys[at] == keys)

    def __getitem__(self, keys: NDArray[Any]) -> NDArray[np.int32]:
        return self.find(keys)[1]


class Counts(Tally):
    """A tally of training rows, from which those of some lemmas can be subtracted. Lemma -1 has none.

    Throughout the model, `held` has the distinct lemmas to subtract on its last axis.
    """

    def __init__(self, keys: Ints, lemma: Ints) -> None:
        super().__init__(keys)
        self._own = Tally(lemma * len(self.keys) + self.keys.searchsorted(keys))

    def own(self, at: Ints, held: Ints) -> NDArray[np.int32]:
        """Each held lemma's part of the count that is `at` some place."""
        return self._own[held * len(self.keys) + at[..., None]]

    def without(self, keys: Ints, held: Ints) -> Ints:
        at, counts = self.find(keys)
        return np.where(counts > 0, counts - self.own(at, held).sum(-1), 0).astype(np.int64)


def ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, as (which range, the number)."""
    sizes = stops - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (stops - sizes.cumsum())[owner]


def positions(words: pl.Series, among: pl.Series) -> Ints:
    """Where each word stands in a list of distinct words; -1 if it is not there."""
    places = among.to_frame("word").with_row_index()
    found = words.to_frame("word").join(places, on="word", how="left", maintain_order="left")
    return found["index"].cast(pl.Int64).fill_null(-1).to_numpy()


def backwards(words: pl.Series) -> pl.Series:
    """Each word reversed letter by letter. (Polars would keep a combining mark after its base.)"""
    distinct = words.unique()
    turned = pl.Series(words.name, [word[::-1] for word in distinct], dtype=pl.String)
    return turned.gather(positions(words, distinct))


def code_points(words: pl.Series) -> tuple[NDArray[np.int32], Ints]:
    """The letters of all the words in a row, and the length of each word."""
    letters = np.frombuffer(words.str.join().item().encode("utf-32-le"), np.int32)
    return letters, words.str.len_chars().cast(pl.Int64).to_numpy()


def blocks(
    first: pl.Series, second: pl.Series
) -> Iterator[tuple[Ints, NDArray[np.int32], NDArray[np.int32]]]:
    """Pairs of words of similar lengths, as (which pairs, first words, second words).

    The matrices are (letter, word), padded at the end.
    """
    spelt = [code_points(first), code_points(second)]
    columns = [
        (np.append(letters, np.int32(PADDING)), sizes.cumsum() - sizes, sizes) for letters, sizes in spelt
    ]
    group = (spelt[0][1] // 4 << 32) + spelt[1][1] // 4
    order = group.argsort()
    for alike in np.split(order, np.flatnonzero(np.diff(group[order])) + 1):
        for start in range(0, len(alike), _BLOCK):
            chosen = alike[start : start + _BLOCK]
            matrices = []
            for letters, starts, sizes in columns:
                place = np.arange(max(sizes[chosen].max(), 1))[:, None]
                matrices.append(letters[np.where(place < sizes[chosen], starts[chosen] + place, -1)])
            yield chosen, matrices[0], matrices[1]
