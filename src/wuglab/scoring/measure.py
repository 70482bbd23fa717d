"""The degree of irregularity ι of Wu, Cotterell & O'Donnell (2019), in natural logarithms."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def _log_complement(log_prob: Floats) -> Floats:
    """log(1 - p), which `expm1` keeps accurate for a regular form, whose p is nearly 1."""
    return np.log(-np.expm1(log_prob))


def irregularity(log_prob: Floats) -> Floats:
    """Equation 4: ι = log(1 - p) - log p. Above zero, the form is less likely than not."""
    return _log_complement(log_prob) - log_prob


def syncretic_irregularity(log_prob: Floats, starts: NDArray[np.intp]) -> Floats:
    """§4.2: the ι of forms that fill several cells, where a form's p is the mean over its cells.

    The cells of a form are adjacent in `log_prob`, and `starts` holds the first of each. The two means,
    of p and of 1 - p, have the same divisor, so sums serve.
    """
    against: Floats = np.logaddexp.reduceat(_log_complement(log_prob), starts)
    towards: Floats = np.logaddexp.reduceat(log_prob, starts)
    return against - towards
