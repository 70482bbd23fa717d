"""The paradigms of one part of speech, as a table of cells by lexemes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from wuglab.models.patterns.inventory import Inventory
from wuglab.models.patterns.keys import distinct, greatest, mix, starts
from wuglab.models.patterns.matching import Endings
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Floats, Ints, ranges

_BATCH = 4_000_000  # Lexemes times symbols in the inventory: the tables of one batch grow with both.
_USUAL_INVENTORY = 60


@dataclass(frozen=True)
class Couples:
    """The two forms of each lexeme in some pairs of cells, pair by pair and lexeme by lexeme."""

    pair: Ints
    lexeme: Ints
    forms: Ints
    """(cell of the pair, couple): rows of the paradigms."""
    share: Floats
    """1, unless the lexeme has rival forms and so several couples."""


class Paradigms:
    """From rows with a `cell` and a `lexeme`, both numbered from 0, and a `form`. `shape` counts the two.

    Cells that are alike in every lexeme are worked on once: `same_as` is the first such cell for each.
    """

    def __init__(self, rows: pl.DataFrame, inventory: Inventory, shape: tuple[int, int]) -> None:
        self.rows = rows.sort("cell", "lexeme", "form")
        self.cell, self.lexeme = (self.rows[name].cast(pl.Int64).to_numpy() for name in ("cell", "lexeme"))
        self.cells, self.lexemes = shape
        self.words = Words(self.rows["form"], inventory)
        self.filled = np.bincount(self.cell, minlength=self.cells)
        self._slots = self.cell * self.lexemes + self.lexeme
        self.forms = np.zeros((self.cells, self.lexemes), np.uint16)
        """(cell, lexeme): how many forms there are."""
        np.add.at(self.forms.ravel(), self._slots, 1)
        content = np.zeros(self.cells, np.uint64)
        np.add.at(content, self.cell, mix(self.lexeme, self.words.hashes(self.words.start, self.words.stop)))
        number, first = distinct(content)
        self.same_as = first[number]
        self._content = content

    @cached_property
    def endings(self) -> Endings:
        return Endings(self.words, self.cell, self.cells)

    @cached_property
    def alphabetical(self) -> Ints:
        """Each form's place among the distinct forms."""
        return self.rows["form"].rank("dense").to_numpy().astype(np.int64) - 1

    @cached_property
    def shared(self) -> Ints:
        """(cell, cell): how many lexemes have both."""
        has = (self.forms > 0).astype(np.float32)
        return (has @ has.T).astype(np.int64)

    @cached_property
    def copies(self) -> Ints:
        """For how many cells each cell stands."""
        return np.bincount(self.same_as, minlength=self.cells)

    def pairs(self, least: int = 1) -> Ints:
        """(pair, 2): the distinct pairs of cells that at `least` so many lexemes have.

        A cell is paired with itself if it stands for others too. Which cell comes first depends on their
        forms alone, so that the order of a table's columns breaks no tie between alignments.
        """
        needed = np.outer(self.copies, self.copies) - np.diag(self.copies)
        return np.argwhere((needed > 0) & (self.shared >= least) & (self._content[:, None] <= self._content))

    def pair_weights(self, pairs: Ints) -> Floats:
        """What each pair counts for in a mean: its lexemes, times the pairs that it stands for."""
        one, other = pairs.T
        times = self.copies[one] * np.where(one == other, (self.copies[one] - 1) / 2, self.copies[other])
        return np.asarray(times * self.shared[one, other], float)

    def part(self, cells: Ints, lexemes: Ints) -> "Paradigms":
        """The paradigms of these lexemes in these cells, which keep their numbers."""
        rows = self.rows.filter(np.isin(self.cell, cells) & np.isin(self.lexeme, lexemes))
        return Paradigms(rows, self.words.inventory, (self.cells, self.lexemes))

    def batches(self, pairs: Ints) -> Iterator[Ints]:
        """The pairs, a few at a time."""
        work = self.filled[pairs].max(axis=1) * max(len(self.words.inventory), _USUAL_INVENTORY)
        yield from filter(len, np.split(pairs, np.flatnonzero(np.diff(work.cumsum() // _BATCH)) + 1))

    def couples(self, pairs: Ints) -> Couples:
        one, other = self.forms[pairs[:, 0]], self.forms[pairs[:, 1]]
        pair, lexeme = np.nonzero((one > 0) & (other > 0))
        forms = self._first_rows[pairs[pair].T, lexeme].astype(np.int64)
        ones, others = one[pair, lexeme].astype(np.int64), other[pair, lexeme].astype(np.int64)
        if (ones * others == 1).all():
            return Couples(pair, lexeme, forms, np.ones(len(pair)))
        owner, nth = ranges(np.zeros_like(ones), ones * others)
        forms = forms[:, owner] + np.divmod(nth, others[owner])
        crossed = np.flatnonzero(((ones > 1) & (others > 1))[owner])
        kept = np.delete(np.arange(len(owner)), crossed[~self._closest(owner[crossed], forms[:, crossed])])
        owner = owner[kept]
        return Couples(pair[owner], lexeme[owner], forms[:, kept], 1 / np.bincount(owner)[owner])

    def _closest(self, owner: Ints, forms: Ints) -> np.ndarray:
        """Where both cells have rivals, each form goes with the one most like it: *dreamt* with *dreamt*."""
        texts = (self.words.strings(self.words.start[side], self.words.stop[side]) for side in forms)
        likeness = -cpdist(*texts, scorer=Indel.distance, dtype=np.int64)
        groups = (distinct(owner, side)[0] for side in forms)
        one, other = (likeness == greatest(likeness, group, len(owner))[group] for group in groups)
        return np.asarray(one | other)

    @cached_property
    def _first_rows(self) -> np.ndarray:
        return starts(self.forms.ravel().astype(np.int64)).astype(np.int32).reshape(self.forms.shape)
