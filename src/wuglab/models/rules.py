"""What `explain` and `classes` know of a model that has rules. Tables are as in `protocol`."""

from typing import Protocol

import polars as pl

from wuglab.models.protocol import ExactLearner, Fitted

CONTEXT = ("context", "scope", "confidence")


class Reasoning(Fitted, Protocol):
    """A model whose forms come from rules, each of which it learned from certain lexemes."""

    def without(self, lemmas: list[str]) -> "Reasoning":
        """The model that would have been fitted without these lemmas and their relatives, at little cost."""

    def reasons(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rule` and `supporters` of each row, in order.

        The rule turns the lemma into the form. The supporters are the training lemmas whose own rules would
        do so, the most similar first; a form may have none. A model whose rules have contexts adds
        the columns `CONTEXT`: each rule's context, the lemmas that it fits, and its confidence.
        """


class RuleModel(Reasoning, Protocol):
    """It also has one rule for each training row, by which lexemes can be classed."""

    def rules(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`rule`, `main`, `in_scope` and `shape` of each of these training rows, in order.

        `main` says whether its rule is the commonest for its tags, and `in_scope` whether the commonest could
        apply to its lemma. `shape` is the lemma with C for each consonant and V for each vowel.
        """


class ReasoningLearner(ExactLearner, Protocol):
    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> Reasoning: ...


class RuleLearner(ExactLearner, Protocol):
    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> RuleModel: ...
