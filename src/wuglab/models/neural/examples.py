"""Rows encoded once, and the batches that are cut from them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from torch import Tensor

from wuglab.models.neural.vocabulary import Integers, Vocabulary

_BATCHES_PER_SORT = 16  # Batches are drawn this many at a time and sorted by length, to spare padding.
_LATTICE_CELLS = 150_000  # Pairs of a lemma position and a form position in one training pass.


class Batch(NamedTuple):
    lemmas: Tensor  # [batch, source] codes, with both boundaries
    tags: Tensor  # [batch, most tags]
    endings: Tensor  # [batch, LONGEST_ENDING]
    forms: Tensor  # [batch, 1 + target] codes, with both boundaries


class Examples:
    """Rows or cells in a vocabulary's numbers. Cells get empty forms."""

    def __init__(self, rows: pl.DataFrame, vocabulary: Vocabulary, device: torch.device) -> None:
        lemmas, self._lemma_of = _distinct(rows["lemma"])
        tag_sets, self._tags_of = _distinct(rows["tags"])
        self._lemmas = vocabulary.words(lemmas)
        self._endings = vocabulary.ending_numbers(lemmas)
        self._tags = vocabulary.tag_numbers(tag_sets)
        empty = pl.repeat("", len(rows), eager=True)
        self._forms = vocabulary.words(rows.get_column("form", default=empty))
        self._device = device
        self._source = self._lemmas.lengths[self._lemma_of] + 2
        self._target = self._forms.lengths + 1

    def __len__(self) -> int:
        return len(self._source)

    def batch(self, rows: Integers) -> Batch:
        lemmas = self._lemma_of[rows]
        arrays = (
            self._lemmas.framed(lemmas),
            self._tags[self._tags_of[rows]],
            self._endings[lemmas],
            self._forms.framed(rows),
        )
        return Batch(*(torch.from_numpy(array).to(self._device) for array in arrays))

    def by_length(self, cells: int) -> list[Integers]:
        """All the rows, in groups of similar length whose lattices have about that many cells."""
        return list(self._cut(np.lexsort((self._target, self._source)), cells))

    def shuffled(self, size: int, random: np.random.Generator) -> Iterator[list[Integers]]:
        """Endless training batches, epoch after epoch.

        A batch comes in parts: nearly always one, but a long phrase is kept from padding short words.
        """
        drawn = size * max(1, min(_BATCHES_PER_SORT, len(self) // (4 * size)))
        waiting = np.empty(0, np.int64)
        while True:
            while len(waiting) < drawn:
                waiting = np.concatenate([waiting, random.permutation(len(self))])
            rows, waiting = waiting[:drawn], waiting[drawn:]
            length = self._source[rows] + self._target[rows] + 2 * random.random(drawn)
            for batch in random.permutation(rows[length.argsort()].reshape(-1, size)):
                yield list(self._cut(batch, _LATTICE_CELLS))

    def _cut(self, rows: Integers, cells: int) -> Iterator[Integers]:
        while len(rows):
            ahead = rows[: max(1, cells // self._source[rows[0]])]
            source, target = (np.maximum.accumulate(side[ahead]) for side in (self._source, self._target))
            padded = np.arange(1, len(ahead) + 1) * source * np.maximum(source, target)
            taken = max(1, int(padded.searchsorted(cells, side="right")))
            yield rows[:taken]
            rows = rows[taken:]


def _distinct(column: pl.Series) -> tuple[pl.Series, Integers]:
    """The distinct values, and the place of each row's value among them."""
    return column.unique().sort(), column.rank("dense").to_numpy().astype(np.int64) - 1
