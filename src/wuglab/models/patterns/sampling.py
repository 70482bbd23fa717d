"""The mean measures of a lexicon, from a sample of its pairs of cells."""

import numpy as np

from wuglab.models.analogy.arrays import Floats, Ints
from wuglab.models.patterns.cases import analyse
from wuglab.models.patterns.entropy import MEASURES, Tally
from wuglab.models.patterns.paradigms import Paradigms
from wuglab.models.patterns.systems import LEAST_LEXEMES


def spread(weights: Floats, most: int) -> tuple[Ints, Floats]:
    """At `most` so many items at even steps through their weights, with what each then counts for."""
    if len(weights) <= most:
        return np.arange(len(weights)), weights
    chosen, times = np.unique(
        weights.cumsum().searchsorted((np.arange(most) + 0.5) / most * weights.sum()), return_counts=True
    )
    return chosen, times.astype(float)


def mean_measures(
    paradigms: Paradigms,
    pairs: Ints,
    counts: Floats,
    weights: Floats | None = None,
    known: Ints | None = None,
) -> Floats:
    """The mean of the `MEASURES` in both directions of these pairs, each of which `counts` for so much.

    `weights` and `known` are as in `Tally`. The means are NaN if no pair has enough lexemes.
    """
    weights = np.ones(paradigms.lexemes) if weights is None else weights
    usable = paradigms.shared[*pairs.T] >= LEAST_LEXEMES
    found = [np.zeros((len(MEASURES), 0))]
    for batch in paradigms.batches(pairs[usable]):
        one, other = (Tally(cases, weights).knowing(known) for cases in analyse(paradigms, batch).directions)
        found.append((one.measures() + other.measures()) / 2)
    values = np.hstack(found)
    counts = counts[usable] * ~np.isnan(values[0])
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nan_to_num(values) @ counts / counts.sum())
