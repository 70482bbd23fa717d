"""What `explain` and `classes` know of a model that has rules. Tables are as in `protocol`."""

from typing import Protocol

import polars as pl

from wuglab.models.protocol import ExactLearner, Model


class RuleModel(Model, Protocol):
    """A model whose forms come from rules, each of which it learned from certain lexemes."""

    def reasons(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rule` and `supporters` of each row, in order.

        The rule turns the lemma into the form. The supporters are the training lemmas whose own rules would
        do so, the most similar first; a form may have none.
        """

    def rules(self) -> pl.DataFrame:
        """The training rows, each with the `rule` that it follows.

        `main` says whether that is the commonest rule of its tags, and `in_scope` whether the commonest rule
        could apply to its lemma.
        """


class RuleLearner(ExactLearner, Protocol):
    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> RuleModel: ...
