"""The test across languages (§5.4): `irregularity ~ log_frequency + (1 + log_frequency | language)`.

The likelihood is lme4's profiled deviance (Bates et al. 2015), by maximum likelihood. It depends on the
data only through each language's cross-products, so a million rows cost no more to fit than a hundred.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.optimize import brentq, minimize
from scipy.special import chdtrc, chdtri, stdtr

from wuglab.scoring.measure import Floats

MIN_ITEMS = 4
_LOWER = np.tril_indices(2)
_STARTS = ([1.0, 0.0, 1.0], [0.3, 0.05, 0.1], [0.1, -0.02, 0.02])


@dataclass(frozen=True)
class MixedModel:
    """The fixed slope of ι on natural-log frequency. With too little data, `note` says so."""

    languages: int
    n: int
    slope: float | None = None
    standard_error: float | None = None
    interval: tuple[float, float] | None = None
    """95%, by profile likelihood: the slopes that the test would not reject."""
    likelihood_ratio: float | None = None
    """χ², with one degree of freedom, against the same model without the fixed slope."""
    p: float | None = None
    p_corrected: float | None = None
    """The same test, allowing for the number of languages. With few, `p` is too small."""
    delta_aic: float | None = None
    """AIC(null) - AIC(full): above zero, the slope earns its place."""
    slope_sd: float | None = None
    """How much the slope differs between languages."""
    length_slope: float | None = None
    converged: bool = False
    note: str | None = None


@dataclass(frozen=True)
class _Fit:
    deviance: float
    gradient: Floats
    theta: Floats
    beta: Floats
    information: Floats  # Of the free fixed effects, in units of the residual variance.
    variance: float


def fit_mixed_model(languages: Sequence[pl.DataFrame], with_length: bool = False) -> MixedModel:
    """From a table a language, with `irregularity`, `log_frequency` and `length`.

    Predictors are centred within each language, so that the unit of a frequency list does not matter.
    """
    usable = [
        items for items in languages if items.height >= MIN_ITEMS and items["log_frequency"].n_unique() > 1
    ]
    count, n = len(usable), sum(items.height for items in usable)
    if count < 2:
        note = f"A mixed model needs at least 2 languages with frequencies, and there is {count or 'none'}."
        return MixedModel(count, n, note=note)
    predictors = ["log_frequency", "length"] if with_length else ["log_frequency"]
    products = np.stack([_cross_products(items, predictors) for items in usable])
    scale = np.sqrt(np.diag(products.sum(axis=0)) / n)
    if scale.min() < 1e-9 or _fits_exactly(products / np.outer(scale, scale)):
        return MixedModel(count, n, note="Irregularity or word length varies too little for a mixed model.")
    return _test(products / np.outer(scale, scale), scale[-1] / scale, count, n)


def _cross_products(items: pl.DataFrame, predictors: list[str]) -> Floats:
    """M'M for the columns M = (1, predictors, ι)."""
    x = items.select(predictors).to_numpy().astype(np.float64)
    columns = np.column_stack([np.ones(len(x)), x - x.mean(axis=0), items["irregularity"].to_numpy()])
    products: Floats = np.einsum("ni,nj->ij", columns, columns)
    return products


def _fits_exactly(products: Floats) -> bool:
    """Whether a line a language leaves a column with no variance, so that the likelihood has no maximum."""
    explained = products[:, 2:, :2] @ np.linalg.solve(products[:, :2, :2], products[:, :2, 2:])
    left = (products[:, 2:, 2:] - explained).sum(axis=0) / products[:, 0, 0].sum()
    return bool(np.linalg.eigvalsh(left).min() < 1e-10)


def _test(products: Floats, unit: Floats, count: int, n: int) -> MixedModel:
    """`products` are of columns scaled to about 1; `unit` turns their coefficients back."""
    full, full_converged = _maximise(products, None, _STARTS)
    null, null_converged = _maximise(products, 0.0, [*_STARTS, full.theta])
    ratio = max(null.deviance - full.deviance, 0.0)
    slope = full.beta[1]
    error = math.sqrt(full.variance * np.linalg.inv(full.information)[1, 1])

    def beyond_interval(distance: float, side: int) -> float:
        rise = (
            _maximise(products, slope + side * distance, [full.theta, _STARTS[1]])[0].deviance - full.deviance
        )
        return math.sqrt(max(rise, 0.0)) - math.sqrt(chdtri(1, 0.05))

    def bound(side: int) -> float:
        far = 4 * error
        while beyond_interval(far, side) < 0:
            far *= 2
        return float((slope + side * brentq(beyond_interval, 0, far, (side,), xtol=1e-4 * error)) * unit[1])

    # Given plenty of words a language, the ratio is count × ln(1 + t² / (count - 1)), where t is
    # Student's statistic of the languages' own slopes.
    t = math.sqrt((count - 1) * math.expm1(min(ratio / count, 700)))
    return MixedModel(
        languages=count,
        n=n,
        slope=float(slope * unit[1]),
        standard_error=float(error * unit[1]),
        interval=(bound(-1), bound(1)),
        likelihood_ratio=ratio,
        p=float(chdtrc(1, ratio)),
        p_corrected=float(2 * stdtr(count - 1, -t)),
        delta_aic=ratio - 2,
        slope_sd=float(math.sqrt(full.variance) * math.hypot(*full.theta[1:]) * unit[1]),
        length_slope=float(full.beta[2] * unit[2]) if len(full.beta) > 2 else None,
        converged=full_converged and null_converged and null.deviance > full.deviance - 1e-4,
    )


def _maximise(
    products: Floats, slope: float | None, starts: Sequence[Sequence[float] | Floats]
) -> tuple[_Fit, bool]:
    """The best fit from several starts, and whether a Newton step from it would gain next to nothing."""

    def objective(theta: Floats) -> tuple[float, Floats]:
        fit = _profile(products, theta, slope)
        return fit.deviance, fit.gradient

    runs = [minimize(objective, start, jac=True, method="BFGS", options={"gtol": 1e-4}) for start in starts]
    best = min(runs, key=lambda run: run.fun)
    return _profile(products, best.x, slope), bool(abs(best.jac @ best.hess_inv @ best.jac) < 1e-5)


def _profile(products: Floats, theta: Floats, slope: float | None) -> _Fit:
    """The best fixed effects and residual variance for one θ, with the slope free or held at a value.

    θ fills the lower triangle of Λ, and ΛΛ' is the covariance of a language's intercept and slope over the
    residual variance. Z is a language's first two columns, and V = I + ZΛΛ'Z'.
    """
    n, size = products[:, 0, 0].sum(), products.shape[1]
    factor = np.zeros((2, 2))
    factor[_LOWER] = theta
    zm = products[:, :2]  # Z'M: (languages, 2, size)
    inner = np.eye(2) + factor.T @ zm[:, :, :2] @ factor  # (languages, 2, 2)
    shrunk = factor @ np.linalg.solve(inner, factor.T @ zm)
    weighted = products - zm.transpose(0, 2, 1) @ shrunk  # M'V⁻¹M: (languages, size, size)
    total = weighted.sum(axis=0)

    free = [column for column in range(size - 1) if column != 1 or slope is None]
    information = total[np.ix_(free, free)]
    residual = np.zeros(size)  # M @ residual = ι - Xβ
    residual[1], residual[-1] = -(slope or 0.0), 1.0
    residual[free] = -np.linalg.solve(information, total[free] @ residual)
    variance = float(residual @ total @ residual / n)

    deviance = np.linalg.slogdet(inner)[1].sum() + n * (1 + math.log(2 * math.pi * variance))
    pull = weighted[:, :2] @ residual  # Z'V⁻¹(ι - Xβ): (languages, 2)
    gradient = 2 * (total[:2, :2] - pull.T @ pull / variance) @ factor
    return _Fit(float(deviance), gradient[_LOWER], theta, -residual[:-1], information, variance)
