"""The mean of several models, which is a probability distribution like each of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.protocol import CELL, Model


@dataclass(frozen=True)
class Ensemble:
    members: Sequence[Model]

    def log_prob(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        each = np.array([member.log_prob(rows) for member in self.members])
        highest = each.max(0)
        log_probs: NDArray[np.float64] = highest + np.log(np.exp(each - highest).mean(0))
        # Near p = 1 it is the mean of 1 - p that keeps its precision.
        missing = -np.expm1(each).mean(0)
        np.log1p(-missing, out=log_probs, where=missing < 0.5)
        return log_probs

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        """The members' own guesses, ranked by the ensemble."""
        if len(self.members) == 1:
            return self.members[0].predict(cells, top)
        guesses = pl.concat(
            member.predict(cells, top).select(pl.col("cell").cast(pl.Int64), "form")
            for member in self.members
        )
        guesses = guesses.unique().sort("cell", "form")
        rows = cells.select(CELL)[guesses["cell"]].with_columns(guesses["form"])
        return (
            guesses.with_columns(log_prob=self.log_prob(rows))
            .sort("cell", -pl.col("log_prob"), maintain_order=True)
            .filter(pl.int_range(pl.len()).over("cell") < top)
        )
