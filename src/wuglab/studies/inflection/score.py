"""`wuglab score`: how likely is each form under a trained model?"""

from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource
from wuglab.data.tables.own_columns import beside, named_columns, typed
from wuglab.data.tables.table import field
from wuglab.options.saving import Place
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.scoring import evaluation
from wuglab.studies.inflection.options import ScoreOptions
from wuglab.studies.inflection.trained import ModelSource
from wuglab.studies.inflection.trial import Trial

_READ = {"lemma", "form", "tags", "cell"}


class ScoreResult(Result):
    """`cells` has lemma, tags, form, log_prob, irregularity, and whether the model had `seen` the lexeme.

    Its rows are in the order of the user's table, whose other columns follow.
    """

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
    cells = _as_given(cells, trial.lexicon)
    return ScoreResult(cells, trial.caveat, trial.signature)


def _as_given(scores: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The scores of the lexicon's rows, for each form of the user's table and with its other columns."""
    key = [*LEXEME, "tags", "form"]
    places = lexicon.rows.with_row_index("row").join(lexicon.entries, on=key, how="left")
    places = places.sort("file", "line", "column", "row").select("row", "line")
    origin, repeats = lexicon.origin, "duplicates" in lexicon.findings
    if origin is None or origin.shape == "across" or not (repeats or set(origin.roles) - _READ):
        return scores[places["row"]]
    grid, read = origin.grid(), [place for place, role in enumerate(origin.roles) if role in _READ]
    # The lexicon has a repeated row once, but in a table of trials each has its own participant.
    grid = grid.with_columns(first=pl.col("line").min().over([field(at).alias(f"_{at}") for at in read]))
    places = places.join(grid, on="line", maintain_order="left").select("row", "first")
    places = grid.join(places, on="first", maintain_order="left_right")
    header: list[str] = (
        next(iter(grid.filter(line=origin.header)["fields"].to_list()), [])
        if origin.header is not None
        else []
    )
    own = named_columns(places, [(name or "").strip() for name in header], skip=read)
    cells = scores[places["row"]]
    return (
        beside(typed(own, ()), cells).select(*cells.columns, pl.exclude(cells.columns))
        if own.width
        else cells
    )
