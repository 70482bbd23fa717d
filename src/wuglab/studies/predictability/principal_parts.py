"""Principal parts: the fewest cells from which the rest of the paradigm follows (Finkel & Stump 2007).

Some cells settle a form if all the lexemes that look alike in them, by their classes and by the patterns
between them, get that form by the same pattern. They settle a lexeme if they settle all its forms.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest

import numpy as np
import polars as pl

from wuglab.models.patterns.keys import distinct, mix
from wuglab.models.strings.arrays import Ints
from wuglab.studies.predictability.answers import KIND, OUTCOME, from_cell
from wuglab.studies.predictability.joint import AND, from_cells
from wuglab.studies.predictability.pairs import Measured
from wuglab.studies.predictability.selection import Subject

MOST_PARTS = 8
_SHOWN = 3  # Sets of each size.
_TIED = 10  # Of so many sets that settle as much, those that do best on held-out lexemes are shown.
_EXAMPLES = 6
_TABLE = 12_000_000  # Candidates times cells times lexemes.
_WORK = 2_500_000  # Unsettled forms to look at, for each size of set.
_OVERHEAD = 1_500  # What trying a set costs besides, in the same unit.
_SCHEMA = {
    "size": pl.Int64, "cells": pl.String, "lexemes": pl.Int64, "share": pl.Float64,
    "share_of_forms": pl.Float64, "held_out": pl.Float64, "exhaustive": pl.Boolean, "unsettled": pl.String,
}  # fmt: skip


@dataclass(frozen=True)
class _Set:
    """Candidates, by their numbers, and the forms that they leave open, each with its joint class."""

    parts: tuple[int, ...]
    open: np.ndarray
    kind: np.ndarray
    lost: tuple[float, float]
    """The weight of the lexemes, and of the forms, that are not settled."""


def principal_parts(subject: Subject, measured: Measured, zones: Ints) -> pl.DataFrame:
    """The best sets of each size, until all lexemes are settled or one more cell settles nothing.

    One cell stands for each zone. While the sets are few, all are tried. Then only the best are extended.
    """
    search = _Search(subject, measured, zones)
    names, labels = subject.system.cells["name"], subject.system.lexemes["label"]
    rows, sets, exhaustive = [], [search.nothing], search.has_every_zone
    for size in range(1, min(MOST_PARTS, len(search.cells)) + 1):
        lost = sets[0].lost
        cost = np.cumsum([(len(some.open) + _OVERHEAD) * (len(search.cells) - size + 1) for some in sets])
        if not (exhaustive := exhaustive and cost[-1] <= _WORK * size):  # `size` sets lead to each new one.
            sets = sets[: max(1, int(cost.searchsorted(_WORK)))]
        sets = nsmallest(_WORK // _OVERHEAD, search.extended(sets), key=lambda some: (some.lost, some.parts))
        started = lost[0] < search.nothing.lost[0]  # Until some lexeme is settled, forms show the progress.
        if size > 1 and sets[0].lost[not started] >= lost[not started]:
            break
        tied = [some for some in sets[:_TIED] if some.lost <= sets[:_SHOWN][-1].lost]
        held_out = {some.parts: _held_out(subject, measured, search.cells[list(some.parts)]) for some in tied}
        for some in sorted(tied, key=lambda some: (some.lost, -(held_out[some.parts] or 0)))[:_SHOWN]:
            unsettled = search.unsettled(some)
            rows.append(
                (
                    size,
                    AND.join(names.gather(np.sort(search.cells[list(some.parts)]))),
                    search.lexemes - len(unsettled),
                    *(
                        round(1 - part / whole, 12)
                        for part, whole in zip(some.lost, search.nothing.lost, strict=True)
                    ),
                    held_out[some.parts],
                    exhaustive,
                    ", ".join(labels.gather(unsettled[:_EXAMPLES])),
                )
            )
        if not sets[0].lost[1]:
            break
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _held_out(subject: Subject, measured: Measured, cells: Ints) -> float | None:
    """Of the lexemes that have these cells, the share whose paradigm is all right when held out."""
    others = subject.system.paradigms.copies.copy()
    others[cells] -= 1
    if not others.any():
        return None
    tally = from_cells(subject, measured, cells.tolist(), np.flatnonzero(others).tolist())
    tried, wrong = (
        subject.weights[np.unique(tally.cases.lexeme[rows])].sum() for rows in (..., ~tally.held_out)
    )
    return round(1 - wrong / tried, 12) if tried else None


class _Search:
    """Lexemes with the same classes and patterns throughout are one profile, which is looked at once."""

    def __init__(self, subject: Subject, measured: Measured, zones: Ints) -> None:
        paradigms = subject.system.paradigms
        targets = np.flatnonzero(paradigms.copies)
        attested = targets[np.argsort(-paradigms.shared.diagonal()[targets], kind="stable")]
        candidates = attested[distinct(zones[attested])[1]]
        self.cells = candidates[: max(MOST_PARTS, _TABLE // (len(targets) * paradigms.lexemes))]
        self.has_every_zone = len(self.cells) == len(candidates)

        def table(cell: int) -> np.ndarray:
            return from_cell(measured.answers, cell, targets.tolist(), paradigms.lexemes)[: OUTCOME + 1]

        has = paradigms.forms[targets] > 0
        key = mix(*has)
        for cell in self.cells.tolist():
            key = mix(key, *table(cell).reshape(-1, paradigms.lexemes))
        self._profile, example = distinct(key)
        self._tables = [table(cell)[..., example] for cell in self.cells.tolist()]
        self._rows = targets.searchsorted(self.cells)
        # A lexeme that has a single form has nothing to settle.
        counted = (paradigms.copies[targets] @ has > 1) & (subject.weights > 0)
        self.lexemes, self._counted = int(counted.sum()), counted
        self._weight = np.bincount(self._profile, subject.weights * counted)
        self._zeros = np.zeros(len(example), np.int64)
        self._target, self._owner = np.nonzero(has[:, example] & (self._weight > 0))
        self._form_weight = self._weight[self._owner] * paradigms.copies[targets][self._target]
        self.nothing = self._set((), np.arange(len(self._target)), self._target)

    def extended(self, sets: list[_Set]) -> Iterator[_Set]:
        tried = set()
        for some in sets:
            target, owner = self._target[some.open], self._owner[some.open]
            place = target * len(self._weight) + owner
            outcomes = [self._tables[part][OUTCOME].ravel()[place] for part in some.parts]
            for new, table in enumerate(self._tables):
                parts = tuple(sorted({*some.parts, new}))
                if new in some.parts or parts in tried:
                    continue
                tried.add(parts)
                between = table[OUTCOME, self._rows[list(parts)]][np.array(parts) != new]
                kind, first = distinct(
                    some.kind, table[KIND].ravel()[place], mix(self._zeros, *between)[owner]
                )
                settled = np.zeros(len(first), bool)
                for outcome in (*outcomes, table[OUTCOME].ravel()[place]):
                    agreed = outcome[first] > 0
                    agreed[kind[outcome != outcome[first][kind]]] = False
                    settled |= agreed
                left = np.flatnonzero(~settled[kind] & (target != self._rows[new]))
                yield self._set(parts, some.open[left], kind[left])

    def unsettled(self, some: _Set) -> Ints:
        """The lexemes, with those first that are least like the others, since they cause the doubt."""
        lexemes = np.flatnonzero(np.isin(self._profile, self._owner[some.open]) & self._counted)
        return lexemes[np.argsort(np.bincount(self._profile)[self._profile[lexemes]], kind="stable")]

    def _set(self, parts: tuple[int, ...], forms: Ints, kind: Ints) -> _Set:
        unsettled = np.zeros(len(self._weight), bool)
        unsettled[self._owner[forms]] = True
        lost = float(self._weight[unsettled].sum()), float(self._form_weight[forms].sum())
        return _Set(parts, forms.astype(np.int32), kind.astype(np.int32), lost)
