"""Cells as sets of tags, for the cells that few lexemes have."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wuglab.data.tags import split_tags
from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.models.paradigm.words import Codes, scramble
from wuglab.models.strings.arrays import Ints

NEAR = 64  # Cells on each cell's shortlist.
_GLOSS_PARTS = re.compile(r"[. _]|(?<=\d)(?=[a-zA-Z]{2})")


def tag_matrix(cells: Sequence[str]) -> tuple[list[str], NDArray[np.float32]]:
    """The tags, and which of them each cell has. A heading in the style of a gloss is taken apart.

    >>> tag_matrix(["1sg.prs", "1pl.prs"])[0]
    ['1', 'pl', 'prs', 'sg']
    """
    sets = [{part for tag in split_tags(cell) for part in _GLOSS_PARTS.split(tag) if part} for cell in cells]
    number = {tag: place for place, tag in enumerate(sorted(set().union(*sets)))}
    has = np.zeros((len(sets), len(number)), np.float32)
    for cell, tags in enumerate(sets):
        has[cell, [number[tag] for tag in tags]] = 1
    return list(number), has


class Tags:
    def __init__(self, table: Table) -> None:
        self._has = tag_matrix(table.tags.fill_null("").to_list())[1]
        self.hash: Codes = (self._has.astype(np.uint64) * scramble(np.arange(self._has.shape[1]))).sum(axis=1)
        self._usable = (table.rival == 0) & (np.arange(len(self._has)) != LEMMA)
        self._by_hash = np.flatnonzero(self._usable)[self.hash[self._usable].argsort(kind="stable")]

    def distance(self, first: Ints, second: Ints) -> Ints:
        return np.asarray(np.count_nonzero(self._has[first] != self._has[second], axis=1))

    def nearest(self, cell: Ints) -> Ints:
        """The other cells that share most tags with each cell. LEMMA stands for none."""
        cells, back = np.unique(cell, return_inverse=True)
        together = self._has[cells] @ self._has.T
        distance = np.where(self._usable & (together > 0), self._has.sum(axis=1) - 2 * together, np.inf)
        distance[np.arange(len(cells)), cells] = np.inf
        near = distance.argsort(axis=1, kind="stable")[:, :NEAR]
        return np.where(np.isfinite(np.take_along_axis(distance, near, 1)), near, LEMMA)[back]

    def cell_with(self, hashes: Codes) -> Ints:
        cell = self._by_hash[self.hash[self._by_hash][:-1].searchsorted(hashes)]
        return np.where(self.hash[cell] == hashes, cell, LEMMA)
