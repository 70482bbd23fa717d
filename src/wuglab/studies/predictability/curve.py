"""Is the lexicon large enough? The same measures on a half of it, a quarter, and so on."""

import numpy as np
import polars as pl

from wuglab.models.patterns.entropy import MEASURES
from wuglab.models.patterns.sampling import sample_measures, spread
from wuglab.models.patterns.systems import LEAST_LEXEMES
from wuglab.studies.predictability.selection import Subject

MOST_PAIRS = 40
_HALVINGS = 5
_FEWEST = 8
_SMALL = 1000  # A smaller part is drawn several times, since one draw is noisy.
_DRAWS = 4
# The entropy has levelled off if the last doubling changed it by less than this share, or so many bits.
_LEVEL = (0.05, 0.005)
_ACCURACY = 0.02  # Nor may held-out accuracy have gained more, or lie further below the chance of success.


def curve(subject: Subject, measured: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    """The mean `MEASURES` by the number of `lexemes`. Patterns and contexts are found anew each time.

    Of many pairs of cells, a few are taken at even steps from the easiest to the hardest.
    """
    paradigms = subject.system.paradigms
    values = np.zeros((len(MEASURES), paradigms.cells, paradigms.cells))
    values[:, measured["source"], measured["target"]] = measured.select(MEASURES).to_numpy().T
    pairs = paradigms.pairs(LEAST_LEXEMES)
    values = (values + values.transpose(0, 2, 1))[:, *pairs.T] / 2
    order = np.argsort(values[0], kind="stable")[: np.count_nonzero(~np.isnan(values[0]))]
    chosen, counts = spread(paradigms.pair_weights(pairs[order]), MOST_PAIRS)
    pairs, values = pairs[order[chosen]], values[:, order[chosen]]

    lexemes = np.flatnonzero(paradigms.forms.any(axis=0))
    rows = [(len(lexemes), *(values @ counts / counts.sum()))] if len(pairs) else []
    sizes = [size for times in range(1, _HALVINGS + 1) if (size := len(lexemes) >> times) >= _FEWEST]
    sizes = [size for size in sizes for _ in range(_DRAWS if size < _SMALL else 1)]
    if sizes and len(pairs):
        samples = [random.choice(lexemes, size, replace=False) for size in sizes]
        found = sample_measures(paradigms, pairs, samples, subject.weights, subject.known)
        for size, figures in zip(sizes, found.transpose(1, 0, 2), strict=True):
            if (usable := ~np.isnan(figures[0])).any():
                rows.append((size, *np.average(figures[:, usable], axis=1, weights=counts[usable])))
    table = pl.DataFrame(rows, {"lexemes": pl.Int64} | dict.fromkeys(MEASURES, pl.Float64), orient="row")
    means = table.group_by("lexemes").agg(pl.col(MEASURES).mean().round(12)).sort("lexemes")
    return means.with_columns(pairs=pl.lit(len(pairs), pl.Int64))


def has_levelled(points: pl.DataFrame) -> bool | None:
    """None if the lexicon is too small to halve."""
    if len(points) < 2:
        return None
    half, whole = points["entropy"][-2:]
    gained = points["held_out_accuracy"][-1] - points["held_out_accuracy"][-2]
    flattered = points["p_success"][-1] - points["held_out_accuracy"][-1]
    return bool(
        abs(whole - half) <= max(_LEVEL[0] * whole, _LEVEL[1]) and max(gained, flattered) <= _ACCURACY
    )
