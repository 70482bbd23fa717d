"""How well scores agree with people, and how well the people agree with each other."""

import math

import numpy as np
import polars as pl

from wuglab.models.protocol import CELL, ROW
from wuglab.models.strings.arrays import Floats

FEWEST = 4  # Forms for a correlation, and participants for a ceiling.
_RESAMPLES = 2000
_SPLITS = 200
FIGURES = {"n": pl.Int64} | dict.fromkeys(("pearson", "pearson_low", "pearson_high", "spearman"), pl.Float64)


def observed(rows: pl.DataFrame, measure: str) -> pl.DataFrame:
    """A row for each `item`: the mean of its ratings, or its share of the forms produced for its lemma."""
    rows = rows.drop_nulls("value").sort(*ROW, "value")
    value = pl.col("value").mean() if measure == "rating" else pl.col("value").sum()
    items = rows.group_by("item", maintain_order=True).agg(
        pl.exclude("value", "participant").first(), observed=value, responses=pl.len()
    )
    if measure == "rating" or not (rows["value"] % 1 == 0).all():  # Those are shares already.
        return items
    shares = pl.col("observed") / pl.col("observed").sum().over(CELL)
    return items.with_columns(shares).drop_nans("observed")


def correlation(items: pl.DataFrame, score: str, seed: int) -> dict[str, float | None]:
    """`FIGURES` of a column against `observed`.

    The forms of one lemma are not independent, so the 95% interval comes from resampling whole lemmas.
    """
    x, y = items[score].to_numpy(), items["observed"].to_numpy()
    figures: dict[str, float | None] = dict.fromkeys(FIGURES) | {"n": items.height}
    if items.height < FEWEST or (r := _pearson(x, y)) is None:
        return figures
    ranks = (items[name].round_sig_figs(12).rank().to_numpy() for name in (score, "observed"))
    figures |= {"pearson": r, "spearman": _pearson(*ranks)}
    lemma = items["lemma"].rank("dense").to_numpy() - 1
    if (lemmas := int(lemma.max()) + 1) < FEWEST:
        return figures
    x, y = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
    sums = np.stack([np.bincount(lemma, part) for part in (np.ones(len(x)), x, y, x * x, y * y, x * y)], 1)
    chance = np.random.default_rng(seed)
    draws = (np.bincount(chance.integers(lemmas, size=lemmas), minlength=lemmas) for _ in range(_RESAMPLES))
    totals = np.array([times @ sums for times in draws])
    _, mx, my, xx, yy, xy = (totals / totals[:, :1]).T
    spread = (xx - mx * mx) * (yy - my * my)
    resampled = (xy - mx * my)[spread > 1e-12] / np.sqrt(spread[spread > 1e-12])
    low, high = np.quantile(resampled.clip(-1, 1), [0.025, 0.975])
    return figures | {"pearson_low": float(low), "pearson_high": float(high)}


def noise_ceiling(rows: pl.DataFrame, measure: str, seed: int, items: pl.Series) -> float | None:
    """The r that a perfect model would reach on these `items` with these participants.

    Random halves of them are correlated. Spearman and Brown's formula steps the mean r up to the reliability
    of them all, and the ceiling is its square root.
    """
    rows = rows.drop_nulls("value").filter(pl.col("participant") != "").sort("participant", *ROW, "value")
    if (people := rows["participant"].n_unique()) < FEWEST:
        return None
    numbers = rows.select(
        pl.col("participant", "item").rank("dense") - 1, cell=pl.struct(CELL).rank("dense") - 1
    )
    person, item, cell = (column.to_numpy().astype(np.int64) for column in numbers)
    values, cell_of = rows["value"].to_numpy(), np.zeros(item.max() + 1, np.int64)
    cell_of[item] = cell
    wanted = rows["item"].unique().sort().is_in(items.implode()).to_numpy()

    def means(half: np.ndarray) -> Floats:
        asked = np.bincount(item, half) if measure == "rating" else np.bincount(cell, half * values)[cell_of]
        return np.bincount(item, half * values) / np.where(asked > 0, asked, np.nan)

    chance, found = np.random.default_rng(seed), []
    for _ in range(_SPLITS):
        half = (chance.permutation(people) < people // 2)[person]
        one, other = means(half), means(~half)
        both = wanted & ~np.isnan(one + other)
        if both.sum() >= FEWEST and (r := _pearson(one[both], other[both])) is not None:
            found.append(r)
    if not found:
        return None
    split = max(float(np.mean(found)), 0)
    return math.sqrt(2 * split / (1 + split))


def _pearson(x: Floats, y: Floats) -> float | None:
    if any(np.ptp(values) <= 1e-12 * np.abs(values).max() for values in (x, y)):
        return None
    return float(np.corrcoef(x / np.abs(x).max(), y)[0, 1])
