"""Counting a fixed set of token sequences, such as German *ist gegangen*, in running text."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Phrases:
    """A trie in arrays, so that all positions of a text walk it at once.

    `words` is the phrases' sorted vocabulary. Depth d of the trie is `edges[d]`: a sorted array of
    `parent * len(words) + word`, in which a node's number is its place. Phrase i ends at `ends[i]`,
    which counts the nodes of all depths in turn.
    """

    words: pl.Series
    edges: list[Integers]
    ends: Integers

    @classmethod
    def of(cls, phrases: pl.Series) -> Self:
        """Index a series of lists of words."""
        tokens = phrases.explode()
        words = tokens.unique().sort()
        numbers = tokens.rank("dense").to_numpy().astype(np.int64) - 1
        lengths = phrases.list.len().to_numpy().astype(np.int64)
        starts = lengths.cumsum() - lengths
        nodes, ends = np.zeros_like(lengths), np.zeros_like(lengths)
        edges: list[Integers] = []
        for depth in range(lengths.max(initial=0)):
            going = lengths > depth
            steps = nodes[going] * len(words) + numbers[starts[going] + depth]
            level, nodes[going] = np.unique(steps, return_inverse=True)
            ends[going] = nodes[going] + sum(map(len, edges))
            edges.append(level)
        return cls(words, edges, ends)

    def find(self, tokens: pl.Series) -> Integers:
        """The node of every occurrence of a phrase's beginning. Occurrences may overlap."""
        if not self.edges:
            return np.zeros(0, np.int64)
        places = self.words.search_sorted(tokens).cast(pl.Int64).clip(upper_bound=len(self.words) - 1)
        known = (self.words.gather(places) == tokens).to_numpy()
        numbers = np.append(np.where(known, places.to_numpy(), -1), -1)  # No phrase runs past the end.
        positions = np.flatnonzero(numbers >= 0)
        nodes = np.zeros_like(positions)
        found, offset = [], 0
        for level in self.edges:
            steps = np.where(numbers[positions] >= 0, nodes * len(self.words) + numbers[positions], -1)
            nodes = np.searchsorted(level, steps).clip(max=len(level) - 1)
            matched = level[nodes] == steps
            positions, nodes = positions[matched] + 1, nodes[matched]
            found.append(nodes + offset)
            offset += len(level)
        return np.concatenate(found)

    @property
    def nodes(self) -> int:
        return sum(map(len, self.edges))
