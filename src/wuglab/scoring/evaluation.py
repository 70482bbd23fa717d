"""How well a fitted model knows the rows of a lexicon."""

from dataclasses import dataclass

import polars as pl

from wuglab.models.protocol import CELL, Model
from wuglab.scoring.measure import irregularity
from wuglab.scoring.wug_test import judge


@dataclass(frozen=True)
class Evaluation:
    rows: int
    accuracy: float
    """The share of rows whose form is the best guess, as in Table 3 of Wu et al. Rivals cap it."""
    cell_accuracy: float
    """The share of cells in which the best guess is any of the forms."""
    edit_distance: float
    """The mean Levenshtein distance from the guess to the form, over all rows."""
    error_distance: float | None
    """The same over the wrong guesses only, as in Janda & Tyers; None when there is none."""


def score(model: Model, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with their `log_prob` and `irregularity`."""
    log_prob = model.log_prob(rows)
    return rows.with_columns(log_prob=log_prob, irregularity=irregularity(log_prob))


def guess(model: Model, rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with the `prediction` for their cell."""
    return rows.with_columns(judge(model, rows)["prediction"])


def evaluate(rows: pl.DataFrame) -> Evaluation:
    """The figures of rows that have their `prediction`."""
    from rapidfuzz.distance import Levenshtein

    wrong = rows.filter(pl.col("form") != pl.col("prediction"))
    distance = sum(map(Levenshtein.distance, wrong["form"].to_list(), wrong["prediction"].to_list()))
    return Evaluation(
        rows.height,
        *accuracies(rows, [*CELL, "pos"] if "pos" in rows.columns else CELL),
        edit_distance=distance / rows.height,
        error_distance=distance / wrong.height if wrong.height else None,
    )


def accuracies(rows: pl.DataFrame, cell: list[str]) -> tuple[float, float]:
    """`accuracy` and `cell_accuracy` of rows with a `prediction`; the columns `cell` tell cells apart."""
    right = rows.filter(pl.col("form") == pl.col("prediction"))
    return right.height / rows.height, right.n_unique(cell) / rows.n_unique(cell)
