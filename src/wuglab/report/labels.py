"""Placing the labels of a scatter plot so that none covers another."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rich.cells import cell_len

FONT_SIZE = 11
ZOOMS = (1, 2, 4, 8)
_MOST_LABELS = 400
_LETTER = 0.62 * FONT_SIZE  # A little wider than the average letter, since fonts differ.
_DOT = 2.5
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -1), (-0.8, -1), (0.8, 1), (-0.8, 1)])


def place_labels(
    texts: list[str], points: NDArray[np.float64], size: NDArray[np.float64], essential: int
) -> pl.DataFrame:
    """For each label, the least `zoom` at which it fits (or null) and its centre's offset `dx`, `dy`.

    `points` (n, 2) and `size` are in pixels. Earlier labels get the first choice. The first `essential`
    labels may cover points; the others wait for a zoom at which they cover none.
    """
    half = np.array([(cell_len(text) * _LETTER / 2 + 2, FONT_SIZE / 2 + 1) for text in texts])
    offsets = np.zeros_like(half)
    zooms = np.zeros(len(texts), int)
    for zoom in ZOOMS:
        # Zooming in moves the points apart, yet could slide two labels that are offset over each other.
        # So a place must be free at this zoom and at a ladder of greater ones.
        ladder = zoom * np.array([1, 1.2, 1.5, 2, 3])[:, None, None, None]  # (zooms, 1, 1, 1)
        for i in np.flatnonzero(zooms[:_MOST_LABELS] == 0):
            choices = _SIDES * (half[i] + _DOT + 1)  # (sides, 2)
            centres = zoom * points[i] + choices
            near = (zoom * np.abs(points - points[i]) < 2 * (half[i] + half + _DOT + 1)).all(axis=1)
            covered = (
                (np.abs(centres[:, None] - zoom * points[near]) < half[i] + _DOT - 1).all(axis=-1).sum(1)
            )
            taken = near & (zooms > 0)
            apart = ladder * (points[i] - points[taken]) + choices[:, None] - offsets[taken]
            free = (np.abs(apart) >= half[i] + half[taken]).any(axis=-1).all(axis=(0, 2))
            free &= ((centres >= half[i]) & (centres <= zoom * size - half[i])).all(axis=1)
            free &= (covered == 0) | (i < essential)
            if free.any():
                offsets[i], zooms[i] = choices[free][covered[free].argmin()], zoom
    placed = pl.DataFrame({"zoom": zooms, "dx": offsets[:, 0], "dy": offsets[:, 1]})
    return placed.with_columns(pl.col("zoom").replace(0, None))
