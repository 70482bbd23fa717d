"""The measures of each question with their bootstrap intervals, and their means."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from wuglab.models.patterns.entropy import MEASURES, Tally
from wuglab.models.strings.arrays import Floats

SAMPLES = 200
COLUMNS = [*MEASURES, *(f"{measure}_{end}" for measure in MEASURES for end in ("low", "high"))]


def draw(lexemes: int, random: np.random.Generator) -> np.ndarray:
    """(lexeme, sample): how often each bootstrap sample holds each lexeme."""
    counts = [np.bincount(random.integers(lexemes, size=lexemes), minlength=lexemes) for _ in range(SAMPLES)]
    return np.array(counts, np.float32).T.copy()


@dataclass(frozen=True)
class Mean:
    """A weighted mean over questions. `sums` is (measure, the estimate and then each sample)."""

    sums: Floats
    weight: float

    @classmethod
    def of(cls, means: Sequence["Mean"]) -> "Mean":
        return cls(np.sum([mean.sums for mean in means], axis=0), sum(mean.weight for mean in means))

    def figures(self) -> dict[str, Any]:
        if not self.weight:
            return dict.fromkeys(COLUMNS)
        return _with_intervals(self.sums[:, None] / self.weight).row(0, named=True)


def estimate(tally: Tally, draws: np.ndarray, counts: Floats) -> tuple[pl.DataFrame, Mean]:
    """A row of `COLUMNS` for each question, and their mean, in which each `counts` for so much."""
    point, samples = tally.measures()[..., None], tally.resampled(draws)
    values = np.concatenate([point, np.where(np.isnan(samples), point, samples)], axis=2)
    counts = counts * ~np.isnan(point[0, :, 0])
    return _with_intervals(values), Mean(counts @ np.nan_to_num(values), float(counts.sum()))


def _with_intervals(values: Floats) -> pl.DataFrame:
    """A sample misses rare patterns, which lowers its entropy. So the interval is centred on the estimate."""
    point, samples = values[..., 0], np.sort(values[..., 1:], axis=2)
    tail = round(0.025 * SAMPLES)
    shift = point - samples.mean(axis=2)
    low, high = (
        np.minimum(samples[..., tail - 1] + shift, point),
        np.maximum(samples[..., -tail] + shift, point),
    )
    high[1:] = high[1:].clip(None, 1)
    ends = np.stack([low.clip(0), high], axis=1).reshape(-1, point.shape[1]).round(6)
    table = pl.DataFrame(dict(zip(COLUMNS, [*(point.round(12) + 0.0), *ends], strict=True))).fill_nan(None)
    return table.with_columns(  # Rounding must not push the estimate out of its interval.
        extreme(f"{measure}_{end}", measure).alias(f"{measure}_{end}")
        for measure in MEASURES
        for end, extreme in (("low", pl.min_horizontal), ("high", pl.max_horizontal))
    )
