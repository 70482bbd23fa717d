"""What the analyses know of a model.

Tables are Polars frames of strings. *Rows* have the columns `lemma`, `tags` and `form`; *cells* have
`lemma` and `tags`. Other columns are ignored, and a model accepts characters and tags that it never saw.
"""

import sys
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import numpy as np
import polars as pl
from numpy.typing import NDArray

CELL = ["lemma", "tags"]
ROW = [*CELL, "form"]
HELD_OUT = "held_out"  # See `ExactLearner`.
RELATIVE_OF = "relative_of"  # See `SyntaxLearner`.
CHARACTERS = sys.maxunicode + 1


@dataclass(frozen=True)
class State:
    """All that a fitted model needs to be restored: JSON values and numeric arrays, never code."""

    config: dict[str, Any]
    arrays: dict[str, NDArray[Any]]


class Model(Protocol):
    """A probability distribution over forms, given a lemma and tags."""

    def log_prob(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        """Natural log p(form | lemma, tags) of each row.

        Every value is finite and below zero, and keeps its relative precision near zero, so that
        `-expm1(log_prob)` is an accurate 1 - p.
        """

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        """Between 1 and `top` guesses a cell, as `cell` (its row number), `form` and `log_prob`.

        They are sorted by cell, best first. A form with p > 0.5 is always the first guess.
        """


class Fitted(Model, Protocol):
    """A model that can be stored."""

    def state(self) -> State: ...


class Learner(Protocol):
    """A kind of model with its settings: a frozen dataclass, whose `repr` identifies them."""

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> Fitted:
        """Learn from the rows of `train`. The rows of `tune` only decide when and where to stop."""

    def restore(self, state: State) -> Fitted: ...


@dataclass(frozen=True)
class Trained:
    """A model, with the updates that made it and the rows that they read."""

    model: Fitted
    steps: int
    rows_read: int


@runtime_checkable
class GradualLearner(Learner, Protocol):
    """A learner that improves step by step, and so has to be told when to stop."""

    def converge(self, train: pl.DataFrame, tune: pl.DataFrame, seed: int) -> Trained:
        """Like `fit`, but for as many steps as bring a gain on `tune`, with no plan made in advance."""


@runtime_checkable
class SyntaxLearner(Learner, Protocol):
    """A learner that has a use for the relatives of its training lexemes, which no other is given.

    *ankommen* has nothing to add to what *kommen* says of inflection, but it shows where a particle goes. Its
    rows name the lemma that stands for their family in the column `relative_of`, and are held out with it.
    """

    @property
    def takes_relatives(self) -> bool: ...


@runtime_checkable
class WarmLearner(Learner, Protocol):
    """A learner whose fits can share their first steps, taken on the rows that all of them may see."""

    @property
    def starts_warm(self) -> bool: ...

    def head_start(self, train: pl.DataFrame, share: float, seed: int) -> State:
        """The first steps. `train` is about that `share` of the rows that each fit will have."""

    def fit_from(self, start: State, train: pl.DataFrame, seed: int) -> Fitted:
        """The other steps, on all the rows. None are needed for tuning."""


@runtime_checkable
class ExactLearner(Learner, Protocol):
    """A learner that can forget one lemma at a time, and so needs no folds (equation 1)."""

    def leave_one_out(self, train: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
        """`log_prob`, `prediction` and `prediction_log_prob` of each row, in order.

        Each row is judged as if the model had been fitted on `train` without the lemmas that the row's
        `held_out` column lists.
        """
