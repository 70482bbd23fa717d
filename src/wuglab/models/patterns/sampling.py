"""The measures of a sample of pairs of cells, or of lexemes."""

from itertools import groupby

import numpy as np
import polars as pl

from wuglab.models.patterns.cases import analyse
from wuglab.models.patterns.entropy import MEASURES, Tally
from wuglab.models.patterns.paradigms import Paradigms
from wuglab.models.patterns.systems import LEAST_LEXEMES
from wuglab.models.strings.arrays import Floats, Ints

_FORMS = 50_000  # Analysed at once.


def spread(weights: Floats, most: int) -> tuple[Ints, Floats]:
    """At `most` so many items at even steps through their weights, with what each then counts for."""
    if len(weights) <= most:
        return np.arange(len(weights)), weights
    chosen, times = np.unique(
        weights.cumsum().searchsorted((np.arange(most) + 0.5) / most * weights.sum()), return_counts=True
    )
    return chosen, times.astype(float)


def pair_measures(
    paradigms: Paradigms, pairs: Ints, weights: Floats | None = None, known: Ints | None = None
) -> Floats:
    """(measure, pair): the `MEASURES`, as the mean of both directions. NaN if a pair has too few lexemes.

    `weights` and `known` are as in `Tally`.
    """
    weights = np.ones(paradigms.lexemes) if weights is None else weights
    usable = np.count_nonzero((paradigms.forms[pairs] > 0).all(axis=1), axis=1) >= LEAST_LEXEMES
    found = [np.zeros((len(MEASURES), 0))]
    for batch in paradigms.batches(pairs[usable]):
        one, other = (Tally(cases, weights).knowing(known) for cases in analyse(paradigms, batch).directions)
        found.append((one.measures() + other.measures()) / 2)
    values = np.full((len(MEASURES), len(pairs)), np.nan)
    values[:, usable] = np.hstack(found)
    return values


def sample_measures(
    paradigms: Paradigms, pairs: Ints, samples: list[Ints], weights: Floats, known: Ints | None
) -> Floats:
    """(measure, sample, pair): `pair_measures` of each sample of lexemes, as if it were all the lexicon.

    Small samples are analysed together, each in cells of its own.
    """
    cells, places = np.unique(pairs, return_inverse=True)
    rows = paradigms.rows.filter(np.isin(paradigms.cell, cells))
    rows = rows.with_columns(cell=cells.searchsorted(rows["cell"].to_numpy()))
    turn = np.cumsum([len(sample) * len(cells) for sample in samples]) // _FORMS
    found = []
    for _, numbers in groupby(range(len(samples)), turn.__getitem__):
        together = [samples[number] for number in numbers]
        shifts, lexemes = len(cells) * np.arange(len(together)), np.unique(np.concatenate(together))
        stacked = pl.concat(
            rows.filter(np.isin(rows["lexeme"], sample)).with_columns(pl.col("cell") + shift)
            for sample, shift in zip(together, shifts.tolist(), strict=True)
        )
        stacked = stacked.with_columns(lexeme=lexemes.searchsorted(stacked["lexeme"].to_numpy()))
        part = Paradigms(stacked, paradigms.words.inventory, (len(cells) * len(together), len(lexemes)))
        shifted = (places + shifts[:, None, None]).reshape(-1, 2)
        found.append(
            pair_measures(part, shifted, weights[lexemes], None if known is None else known[lexemes])
        )
    return np.hstack(found).reshape(len(MEASURES), len(samples), len(pairs))
