"""One round of one arm of the learning experiment: train from scratch, and inflect the next lexemes.

This is what a worker runs. Stored fits are keyed by the code of this file, so it holds nothing else.
"""

import polars as pl

from wuglab.models.protocol import CELL, ROW, GradualLearner, Learner


def fit_round(learner: Learner, seen: pl.DataFrame, test: pl.DataFrame, seed: int) -> pl.DataFrame:
    """The `prediction` and `prediction_log_prob` of each test row, beside the fit's `steps` and `passes`.

    The rows of `seen` whose `tunes` is true decide when a gradual learner stops. Any other learner reads
    all the rows once.
    """
    if isinstance(learner, GradualLearner):
        train, tune = (seen.filter(tunes=tunes).select(ROW) for tunes in (False, True))
        trained = learner.converge(train, tune, seed)
        model, steps, passes = trained.model, trained.steps, trained.rows_read / len(train)
    else:
        model, steps, passes = learner.fit(seen.select(ROW), None, seed), 0, 1.0
    return model.predict(test.select(CELL)).select(
        prediction="form",
        prediction_log_prob="log_prob",
        steps=pl.lit(steps, pl.Int64),
        passes=pl.lit(passes, pl.Float64),
    )
