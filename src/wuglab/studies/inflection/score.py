"""`wuglab score`: how likely is each form under a trained model?"""

from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource
from wuglab.options.saving import Place
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.scoring import evaluation
from wuglab.studies.inflection.options import ScoreOptions
from wuglab.studies.inflection.trained import ModelSource
from wuglab.studies.inflection.trial import Trial


class ScoreResult(Result):
    """`cells` has lemma, tags, form, log_prob, irregularity, and whether the model had `seen` the lexeme."""

    def __init__(self, cells: pl.DataFrame, caveat: str, signature: str) -> None:
        seen = None if cells["seen"].has_nulls() else int(cells["seen"].sum())
        unseen = None if seen is None else cells.height - seen
        summary = {"rows": cells.height, "seen_rows": seen, "unseen_rows": unseen}
        super().__init__("score", {"cells": cells}, summary, signature)
        self.cells, self._caveat = cells, caveat

    def headline(self) -> str:
        expected = (self.cells["irregularity"] < 0).sum()
        finding = (
            f"The model expected {expected:,} of the {self.cells.height:,} forms: their ι is below zero."
        )
        return f"{finding} {self._caveat}".strip()


@command
def score(
    model: ModelSource, lexicon: LexiconSource, out: Place | None = None, **options: Unpack[ScoreOptions]
) -> ScoreResult:
    """The log probability and the irregularity ι of each row of a lexicon.

    This is a wug test only for lexemes that the model was not trained on, so `seen` marks the others.
    """
    trial = Trial.of(model, lexicon, options)
    cells = trial.written(evaluation.score(trial.model.fitted, trial.rows))
    return ScoreResult(cells, trial.caveat, trial.signature)
