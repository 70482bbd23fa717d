"""Guess the holes, and find out how far to trust the guesses by hiding forms that are known."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.models.cells import sort_tags
from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.table import Table
from wuglab.models.strings.arrays import Floats, Ints
from wuglab.studies.inflection.filling.holes import CELL

_TRIALS = 1200
_FIRMNESS = np.array([60.0, 15.0])  # How much evidence it takes to move the slope and the offset.


@dataclass(frozen=True)
class Guesses:
    """`forms` has each guess: its cell, `form`, `rank`, `probability`, `source`, `source_form` and `models`.

    `lexeme` and `cell` place each hole in the model's table. `trial` has the model's own `probability` of
    its best guess at each hidden form, and whether that was `right`.
    """

    model: ParadigmModel
    lexeme: Ints
    cell: Ints
    forms: pl.DataFrame
    trial: pl.DataFrame


def guess(
    rows: pl.DataFrame,
    holes: pl.DataFrame,
    train: pl.DataFrame | None,
    seed: int,
    trial: pl.DataFrame | None = None,
    kept: pl.DataFrame | None = None,
) -> Guesses:
    """Learn from `train`, or else from the `rows` themselves. These always give the known cells.

    After a small edit, pass the earlier `trial`, and the earlier guesses that are to be `kept`.
    """
    asked = holes.select(CELL).with_row_index("hole")
    rows = rows.with_columns(teaches=train is None, own=True)
    if train is not None:
        rows = pl.concat([rows, train.with_columns(teaches=True, own=False)])
    holes = holes.with_columns(teaches=train is None, own=True)
    key = ["own", "teaches", *LEXEME]
    lexemes = pl.concat([rows.select(key), holes.select(key)]).unique().sort(key)
    lexemes = lexemes.with_columns(lexeme=pl.int_range(pl.len()), origin=pl.int_range(pl.len()))
    rows, holes = (
        part.join(lexemes, on=key, maintain_order="left").with_columns(tags=sort_tags(part["tags"]))
        for part in (rows, holes)
    )
    rows = rows.select("lexeme", "tags", "form")
    tried = holes if trial is None else holes.clear()
    hidden, shown = _hide(rows, tried, len(lexemes), np.random.default_rng(seed))
    # A stand-in has no model in its own lexeme, not even in the other lexicon.
    first = lexemes.select(pl.col("lexeme").min().over(LEXEME)).to_series()
    copies = lexemes[hidden["donor"]].with_columns(teaches=False, origin=first.gather(hidden["donor"]))
    model = ParadigmModel(Table(pl.concat([lexemes, copies]), pl.concat([rows, shown]), holes["tags"]))
    trial = _try(model, hidden) if trial is None else trial

    lexeme, cell = holes["lexeme"].to_numpy(), model.table.cells(holes["tags"])
    if kept is not None:
        asked = asked.join(kept, on=CELL, how="anti").sort("hole")
    fresh = asked["hole"].to_numpy()
    forms = _calibrated(model.predict(lexeme[fresh], cell[fresh]), fit_calibration(trial))
    forms = asked[forms["question"]].select(CELL).hstack(forms.drop("question"))
    return Guesses(model, lexeme, cell, forms if kept is None else pl.concat([kept, forms]), trial)


def _try(model: ParadigmModel, hidden: pl.DataFrame) -> pl.DataFrame:
    found = model.predict(hidden["lexeme"].to_numpy(), model.table.cells(hidden["tags"]), explain=False)
    best = found.filter(rank=1).select("question", "probability", guess="form")
    hidden = hidden.with_columns(question=pl.int_range(pl.len()))
    return hidden.join(best, on="question", how="left", maintain_order="left").select(
        "donor",
        "tags",
        pl.col("probability").fill_null(0),
        right=pl.col("answers").list.contains(pl.col("guess")).fill_null(False),
    )


def _hide(
    rows: pl.DataFrame, holes: pl.DataFrame, first: int, random: np.random.Generator
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Stand-ins for a sample of the holes, numbered from `first`, and the forms that they show.

    Each is a `donor` that has the hole's cell, cut down to as many cells as the hole's lexeme has, and
    where possible to the same ones. Otherwise full paradigms would promise too much for sparse ones.
    """
    cells = rows.group_by("lexeme", "tags").agg(answers="form").sort("lexeme", "tags")
    size = np.bincount(cells["lexeme"].to_numpy(), minlength=first)
    donors = cells.with_columns(size=size[cells["lexeme"].to_numpy()] - 1).sort("tags", "size", "lexeme")
    donors = donors.with_columns(cell=pl.col("tags").rank("dense").cast(pl.Int64))
    asked = holes.select("lexeme", "tags").join(donors.select("tags", "cell").unique(), on="tags")
    asked = asked.sort("lexeme", "tags")
    asked = asked[np.resize(random.permutation(len(asked)), min(_TRIALS, 10 * len(asked)))]
    like, cell = asked["lexeme"].to_numpy(), asked["cell"].to_numpy()
    keys = donors["cell"].to_numpy() << 32 | donors["size"].to_numpy()
    stop = keys.searchsorted((cell + 1) << 32)
    start = keys.searchsorted(np.minimum(cell << 32 | size[like], keys[stop - 1]))
    hidden = donors[random.integers(start, stop)].select(
        "tags", "answers", donor="lexeme", like=pl.Series(like), keep=pl.Series(size[like])
    )
    hidden = hidden.with_columns(lexeme=pl.int_range(pl.len()) + first)
    own = cells.select("answers", donor="lexeme", other="tags")
    shown = hidden.drop("answers").join(own, on="donor", maintain_order="left_right")
    shown = shown.filter(pl.col("other") != pl.col("tags"))
    same = cells.select(like="lexeme", other="tags", same=1)
    shown = shown.join(same, on=["like", "other"], how="left", maintain_order="left")
    shown = shown.sort(pl.col("same").fill_null(0) + pl.Series(random.random(len(shown))), descending=True)
    shown = shown.filter(pl.int_range(pl.len()).over("lexeme") < pl.col("keep"))
    return hidden, shown.select("lexeme", tags="other", form="answers").explode("form")


def fit_calibration(trial: pl.DataFrame) -> Floats:
    """The slope and offset that correct the log odds of a best guess (Platt scaling).

    They stay near 1 and 0 unless many lexemes speak against that, since one lexeme's errors come in runs.
    """
    trial = trial.filter(pl.col("probability") > 0)
    weight = trial.select(pl.len().over("donor") ** -0.5 * pl.len().over("donor", "tags") ** -0.5)
    odds = np.column_stack([_logit(trial["probability"].to_numpy()), np.ones(len(trial))])
    counts, right = weight.to_series().to_numpy(), trial["right"].to_numpy()
    neutral = np.array([1.0, 0.0])
    fitted = neutral.copy()
    for _ in range(20):
        chance = 1 / (1 + np.exp(-odds @ fitted))
        slope = odds.T @ (counts * (right - chance)) - _FIRMNESS * (fitted - neutral)
        curvature = odds.T * (counts * chance * (1 - chance)) @ odds + np.diag(_FIRMNESS)
        fitted += np.linalg.solve(curvature, slope).clip(-0.2, 0.2)
    return fitted


def _logit(probability: Floats) -> Floats:
    bounded = probability.clip(1e-6, 1 - 1e-6)
    return np.asarray(np.log(bounded / (1 - bounded)))


def _calibrated(forms: pl.DataFrame, fitted: Floats) -> pl.DataFrame:
    """The best guess gets the corrected probability, and the others keep their shares of what is left."""
    best = forms.select(pl.col("probability").max().over("question")).to_series().to_numpy()
    corrected = 1 / (1 + np.exp(-fitted[0] * _logit(best) - fitted[1]))
    others = forms["probability"].to_numpy() * (1 - corrected) / (1 - best).clip(min=1e-6)
    return forms.with_columns(
        probability=np.where(forms["rank"] == 1, corrected, np.minimum(others, corrected))
    )
