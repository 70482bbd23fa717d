import numpy as np
import polars as pl
import pytest
from scipy import stats

from wuglab.scoring.correlation import Correlation, correlate


def items(x, y):
    return pl.DataFrame({"log_frequency": np.array(x, float), "irregularity": np.array(y, float)})


@pytest.mark.parametrize("n", [4, 30, 5000])
def test_agrees_with_scipy(n):
    x, noise = np.random.default_rng(n).normal(size=(2, n))
    y = 0.2 * x + noise
    ours, theirs, line = correlate(items(x, y)), stats.pearsonr(x, y), stats.linregress(x, y)
    assert [ours.r, ours.p, *ours.interval, ours.slope, ours.intercept] == pytest.approx(
        [theirs.statistic, theirs.pvalue, *theirs.confidence_interval(), line.slope, line.intercept],
        abs=0,
        rel=1e-9,
    )


@pytest.mark.parametrize(("x", "y"), [([], []), ([1, 2], [3, 5]), ([1] * 5, range(5)), (range(5), [0.1] * 5)])
def test_too_little_data_gives_no_figure(x, y):
    assert correlate(items(x, y)) == Correlation(len(x))


def test_a_perfect_line_has_a_finite_interval():
    assert correlate(items(range(5), range(5))).interval == (1, 1)
