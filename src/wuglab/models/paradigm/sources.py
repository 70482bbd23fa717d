"""Which known cells to predict a cell from. Each question gets a few, however large its paradigm is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.models.paradigm.tags import NEAR, Tags
from wuglab.models.paradigm.words import scramble
from wuglab.models.strings.arrays import Floats, Ints, ranges

SOURCES = 7  # Known cells for a question, the lemma among them.
DIRECT, PARALLEL, BORROWED = range(3)
_COMPARISONS = 4096  # Pairs of forms that are compared for each cell.
_THIN = 8  # A cell with fewer lexemes than this also learns from other cells.


@dataclass(frozen=True)
class Routes:
    """Ways to an answer: change the form in `source` as other lexemes change from `old` to `new`.

    A DIRECT route has the source and the asked cell themselves there. A PARALLEL one has two cells whose
    tags differ in the same way, and a BORROWED one has a cell with nearly the asked tags as `new`.
    """

    question: Ints
    source: Ints
    old: Ints
    new: Ints
    kind: Ints
    distance: Ints  # How many tags `new` and the asked cell do not share.
    likeness: Floats  # Of the forms in the source and the asked cell, across lexemes.


class Sources:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.near, self.likeness = _similar_cells(table)

    def nearest(self, lexeme: Ints, cell: Ints, count: int = SOURCES) -> tuple[Ints, Floats]:
        """(question, count) matrices of cells and their likeness. The lemma is first, and -1 is no cell."""
        table, known = self._table, self._table.known
        spread = np.arange(8) * known.size[lexeme, None] // 8  # For lexemes with nothing on the shortlist.
        others = np.append(known.item, LEMMA)[known.start[lexeme, None] + spread]
        options = np.hstack([self.near[cell], others])
        likeness = np.hstack([self.likeness[cell], np.zeros(others.shape)])
        word = table.word[lexeme[:, None], options] * (options != LEMMA) * (options != cell[:, None])
        first = np.argsort(word == 0, axis=1, kind="stable")[:, : 3 * count]
        options, likeness, word = (np.take_along_axis(part, first, 1) for part in (options, likeness, word))
        # One of several cells with the same form is enough.
        repeated = np.tril(word[:, :, None] == word[:, None, :], -1).any(axis=2)
        options[(word == 0) | repeated] = -1
        first = np.argsort(options < 0, axis=1, kind="stable")[:, : count - 1]
        cited = np.where((table.word[lexeme, LEMMA] > 0) & (cell != LEMMA), LEMMA, -1)
        to_lemma = (self.likeness[cell] * (self.near[cell] == LEMMA)).sum(axis=1)
        return (
            np.column_stack([cited, np.take_along_axis(options, first, 1)]),
            np.column_stack([to_lemma, np.take_along_axis(likeness, first, 1)]),
        )

    def routes(self, lexeme: Ints, cell: Ints, sources: Ints, likeness: Floats) -> Routes:
        question, place = np.nonzero(sources >= 0)
        source = sources[question, place]
        direct = (question, source, source, cell[question], DIRECT, 0, likeness[question, place])
        parts: list[tuple[Any, ...]] = [direct]
        thin = np.flatnonzero(self._table.teachers.size[cell] < _THIN)
        if len(thin):
            for question, source, old, new, kind in self._detours(lexeme[thin], cell[thin], sources[thin]):
                distance = self._tags.distance(new, cell[thin[question]])
                parts.append((thin[question], source, old, new, kind, distance, np.zeros(len(question))))
        columns = [
            np.concatenate(part) for part in zip(*(np.broadcast_arrays(*p) for p in parts), strict=True)
        ]
        order = columns[0].argsort(kind="stable")
        return Routes(*(column[order] for column in columns))

    @cached_property
    def _tags(self) -> Tags:
        return Tags(self._table)

    def _detours(self, lexeme: Ints, cell: Ints, sources: Ints) -> list[tuple[Ints, Ints, Ints, Ints, int]]:
        table, tags = self._table, self._tags
        near = tags.nearest(cell)  # (question, cell)
        taught = table.teachers.size > 0
        has = (table.word[lexeme[:, None], near] > 0) & (near != LEMMA)
        question, place = _first(has, 3)
        source = near[question, place]
        # The lexeme's own forms can be the model, where no other lexeme has the two cells.
        new = near[question]
        old = tags.cell_with(tags.hash[new] - (tags.hash[cell[question]] - tags.hash[source])[:, None])
        own = has[question] & (table.word[lexeme[question, None], old] > 0)
        route, step = _first(
            (old != LEMMA) & (old != cell[question, None]) & (own | taught[old] & taught[new]), 3
        )
        found = [(question[route], source[route], old[route, step], new[route, step], PARALLEL)]
        question, place = _first(has, 1)
        same = near[question, place]
        found.append((question, same, same, same, BORROWED))
        question, place = _first(taught[near] & (near != LEMMA), 2)
        for column in (0, 1):
            some = np.flatnonzero(sources[question, column] >= 0)
            source = sources[question[some], column]
            found.append((question[some], source, source, near[question, place][some], BORROWED))
        return found


def _first(fits: NDArray[np.bool_], count: int) -> tuple[Ints, Ints]:
    row, column = np.nonzero(fits & (fits.cumsum(axis=1) <= count))
    return row, column


def _similar_cells(table: Table) -> tuple[Ints, Floats]:
    """For each cell, those whose forms are most like its own, since they tend to share its stem.

    The larger the paradigms, the fewer lexemes are compared, so the cost for each cell stays the same.
    """
    known, teachers, cells = table.known, table.teachers, len(table.tags)
    largest = np.ones(cells, np.int64)
    np.maximum.at(largest, teachers.owner, known.size[teachers.item])
    wanted = np.minimum(teachers.size, np.maximum(_COMPARISONS // np.maximum(largest, 32), 3))
    rank = np.empty(len(table.teaches), np.int64)
    rank[scramble(np.arange(len(rank))).argsort()] = np.arange(len(rank))
    shuffled = teachers.item[(teachers.owner << 32 | rank[teachers.item]).argsort()]
    keys, values = [np.empty(0, np.int64)], [np.empty(0)]
    for lexeme in np.unique(shuffled[ranges(teachers.start, teachers.start + wanted)[1]]):
        own = known.item[known.start[lexeme] : known.stop[lexeme]]
        own = own[table.word[lexeme, own].argsort(kind="stable")]
        for start in range(0, len(own), _COMPARISONS // 4):
            block = own[start : start + _COMPARISONS // 4]
            forms = [table.words.text[word] for word in table.word[lexeme, block].tolist()]
            keys.append((block[:, None] * cells + block).ravel())
            values.append(cdist(forms, forms, scorer=Indel.normalized_similarity).ravel())
    pairs, pair, count = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    mean = np.bincount(pair, np.concatenate(values), len(pairs)) / count
    cell, other = np.divmod(pairs, cells)
    order = np.lexsort([-(mean * count / (count + 0.3)).round(6), cell])
    order = order[cell[order] != other[order]]
    place = np.arange(len(order)) - cell[order].searchsorted(cell[order])
    order, place = order[place < NEAR], place[place < NEAR]
    near, likeness = np.full((cells, min(cells, NEAR)), LEMMA), np.zeros((cells, min(cells, NEAR)))
    near[cell[order], place], likeness[cell[order], place] = other[order], mean[order]
    return near, likeness
