"""One wug test: a model judges lexemes that it has never seen.

This is what a worker runs. Stored fits are keyed by the code of this file, so it holds nothing else.
"""

import json

import numpy as np
import polars as pl
from safetensors.numpy import load, save

from wuglab.errors import WuglabError
from wuglab.models.protocol import (
    CELL,
    RELATIVE_OF,
    ROW,
    ExactLearner,
    Learner,
    Model,
    State,
    SyntaxLearner,
    WarmLearner,
)


def judge(model: Model, rows: pl.DataFrame) -> pl.DataFrame:
    """`log_prob`, `prediction` (the cell's best guess) and `prediction_log_prob` of each row, in order."""
    scored = _checked(rows.select(ROW).with_columns(log_prob=model.log_prob(rows)))
    # A form with p > 0.5 is the best guess, so only the other cells need decoding.
    guesses = scored.filter(pl.col("log_prob") > np.log(0.5)).unique(CELL, keep="first")
    open_cells = scored.select(CELL).join(guesses, on=CELL, how="anti").unique().sort(CELL)
    if open_cells.height:
        best = model.predict(open_cells)
        guesses = pl.concat([guesses, open_cells[best["cell"]].hstack(best.select("form", "log_prob"))])
    guesses = guesses.rename({"form": "prediction", "log_prob": "prediction_log_prob"})
    return scored.join(guesses, on=CELL, how="left", maintain_order="left").drop(ROW)


def lessons(learner: Learner, marked: pl.DataFrame) -> pl.DataFrame:
    """What a learner is given of the rows of `folds.mark_derived`."""
    if isinstance(learner, SyntaxLearner) and learner.takes_relatives:
        return marked.select(*ROW, pl.when(~pl.col("trains")).then("family").alias(RELATIVE_OF))
    return marked.filter("trains").select(ROW)


def split(
    learner: Learner, table: pl.DataFrame, fold: int, folds: int
) -> tuple[pl.DataFrame, pl.DataFrame | None, pl.DataFrame]:
    """The rows that train, tune and are scored (§5.1), from a table made by `folds.assign_folds`.

    The fold after the scored one tunes, unless it is the only one left to train on.
    """
    scored = pl.col("fold") == fold
    tunes = (pl.col("fold") == (fold + 1) % folds) & pl.lit(folds > 2)
    tune = table.filter(tunes, "trains").select(ROW) if folds > 2 else None
    return lessons(learner, table.filter(~scored, ~tunes)), tune, table.filter(scored).select(ROW)


def fit_fold(learner: Learner, table: pl.DataFrame, fold: int, folds: int, seed: int) -> pl.DataFrame:
    """Fit without one fold, and `judge` its rows."""
    train, tune, scored = split(learner, table, fold, folds)
    return judge(learner.fit(train, tune, seed), scored)


def head_start(
    learner: WarmLearner, table: pl.DataFrame, scored: range, folds: int, seed: int
) -> pl.DataFrame:
    """The first steps of the fits that will score these folds, as a table that can be stored."""
    train = lessons(learner, table.filter(~pl.col("fold").is_in(scored)))
    state = learner.head_start(train, (folds - len(scored)) / (folds - 1), seed)
    weights = pl.Series([save(state.arrays)]).bin.encode("base64")
    return pl.DataFrame({"config": json.dumps(state.config), "weights": weights})


def fit_fold_from(
    learner: WarmLearner, table: pl.DataFrame, fold: int, seed: int, start: pl.DataFrame
) -> pl.DataFrame:
    """Like `fit_fold`, from a `head_start` that never saw this fold."""
    state = State(json.loads(start["config"].item()), load(start["weights"].str.decode("base64").item()))
    model = learner.fit_from(state, lessons(learner, table.filter(pl.col("fold") != fold)), seed)
    return judge(model, table.filter(fold=fold).select(ROW))


def leave_each_out(learner: ExactLearner, table: pl.DataFrame) -> pl.DataFrame:
    """What `judge` gives, with each row judged by the language minus its `held_out` lemmas (equation 1)."""
    judged = learner.leave_one_out(lessons(learner, table), table.select(*ROW, "held_out"))
    return _checked(judged.select("log_prob", "prediction", "prediction_log_prob"))


def _checked(scored: pl.DataFrame) -> pl.DataFrame:
    log_prob = scored["log_prob"].to_numpy()
    if faults := int(np.sum(~(np.isfinite(log_prob) & (log_prob < 0)))):
        raise WuglabError(
            f"The model gave {faults} forms no probability between 0 and 1. Try another --seed or --model."
        )
    return scored
