"""The correlation of irregularity with frequency in one language (§5.4)."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import polars as pl

FEWEST = 4  # The interval needs this many items.


@dataclass(frozen=True)
class Correlation:
    """Pearson's r between natural-log frequency and ι. With too little data, only `n` is known."""

    n: int
    r: float | None = None
    p: float | None = None
    interval: tuple[float, float] | None = None
    """95%, by Fisher's transformation."""
    slope: float | None = None
    """The least-squares line is ι = intercept + slope × ln(frequency)."""
    intercept: float | None = None


def correlate(items: pl.DataFrame) -> Correlation:
    """From items with `log_frequency` and `irregularity`."""
    x, y, n = items["log_frequency"].to_numpy(), items["irregularity"].to_numpy(), items.height
    if n < FEWEST or np.ptp(x) == 0 or np.ptp(y) < 1e-12:
        return Correlation(n)
    from scipy.special import betainc  # scipy.stats takes a second to import.

    dx, dy = x - x.mean(), y - y.mean()
    xx, xy, yy = float(np.sum(dx * dx)), float(np.sum(dx * dy)), float(np.sum(dy * dy))
    r = min(max(xy / math.sqrt(xx * yy), -1.0), 1.0)
    spread = math.tanh(NormalDist().inv_cdf(0.975) / math.sqrt(n - 3))
    return Correlation(
        n,
        r,
        p=float(betainc((n - 2) / 2, 0.5, 1 - r * r)),
        # tanh(atanh r ± z), in a form that also holds at r = ±1.
        interval=((r - spread) / (1 - r * spread), (r + spread) / (1 + r * spread)),
        slope=xy / xx,
        intercept=float(y.mean() - xy / xx * x.mean()),
    )
