"""Guesses for cells, with their probabilities and the words that they were modelled on."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from wuglab.models.paradigm.evidence import Evidence, gather
from wuglab.models.paradigm.network import Outputs, weigh, weights
from wuglab.models.paradigm.phonotactics import Phonotactics
from wuglab.models.paradigm.sources import Sources
from wuglab.models.paradigm.table import Table
from wuglab.models.strings.arrays import Ints

_BATCH = 1500
_MODELS = 3
_GUESSES: dict[str, Any] = {
    "question": pl.Int64,
    "form": pl.String,
    "probability": pl.Float64,
    "source": pl.String,
    "source_form": pl.String,
    "models": pl.List(pl.Struct({"old": pl.String, "new": pl.String})),
}


class ParadigmModel:
    """A question is a lexeme and a column of the table. Its own form there, if it has one, is never used."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.sources = Sources(table)

    @cached_property
    def _phonotactics(self) -> Phonotactics:
        return Phonotactics(self.table)

    def evidence(self, lexeme: Ints, cell: Ints) -> Evidence:
        return gather(self.table, self.sources, self._phonotactics, lexeme, cell)

    def predict(self, lexeme: Ints, cell: Ints, explain: bool = True) -> pl.DataFrame:
        """`question`, `rank`, `form`, and `probability` of each guess.

        To `explain` adds the `source` cell (null for the lemma), its `source_form`, and the pairs of words
        that were `models`. A question's probabilities leave room for a form that was not thought of. Where
        the table has no model at all, the guess is a known form with probability 0. Where nothing is known
        of the lexeme, there is no guess.
        """
        parts = [pl.DataFrame(schema=_GUESSES)]
        for batch in batches(cell):
            evidence = self.evidence(lexeme[batch], cell[batch])
            if len(evidence.forms):
                weighed = weigh(evidence.inputs, weights())
                guesses = _guesses(evidence, weighed, batch)
                if explain:
                    source, models = _reasons(self.table, evidence, weighed)
                    guesses = guesses.hstack(self._named(lexeme[guesses["question"].to_numpy()], source))
                    guesses = guesses.with_columns(models)
                parts.append(guesses)
        idle = np.setdiff1d(np.arange(len(cell)), pl.concat(parts, how="diagonal")["question"].to_numpy())
        parts.append(self._copies(idle, lexeme[idle], cell[idle]))
        guesses = pl.concat(parts, how="diagonal").sort("question", -pl.col("probability").round(6), "form")
        return guesses.with_columns(rank=pl.int_range(1, pl.len() + 1).over("question"))

    def _copies(self, question: Ints, lexeme: Ints, cell: Ints) -> pl.DataFrame:
        sources = self.sources.nearest(lexeme, cell, 2)[0].max(axis=1)
        some = sources >= 0
        copies = self._named(lexeme[some], sources[some])
        return copies.with_columns(question=question[some], form="source_form", probability=0.0)

    def _named(self, lexeme: Ints, source: Ints) -> pl.DataFrame:
        table = self.table
        return pl.DataFrame(
            {
                "source": table.tags.gather(source),
                "source_form": table.spelt.gather(table.word[lexeme, source]),
            }
        )


def batches(cell: Ints, size: int = _BATCH) -> Iterator[Ints]:
    """Questions about the same cell go together, because they share their examples."""
    order = cell.argsort(kind="stable")
    for start in range(0, len(order), size):
        yield order[start : start + size]


def _guesses(evidence: Evidence, weighed: Outputs, batch: Ints) -> pl.DataFrame:
    question = evidence.inputs.question_of_guess
    odds = np.exp(weighed.guesses, dtype=np.float64)
    total = np.bincount(question, odds, len(batch)) + np.exp(weighed.none, dtype=np.float64)
    return pl.DataFrame(
        {"question": batch[question], "form": evidence.forms, "probability": odds / total[question]}
    )


def _reasons(table: Table, evidence: Evidence, weighed: Outputs) -> tuple[Ints, pl.Series]:
    """The source of each guess's strongest vote, and the examples that counted most for it."""
    inputs, shown = evidence.inputs, evidence.examples
    votes = pl.DataFrame(
        {"guess": inputs.guess_of_vote, "change": inputs.change_of_vote, "mass": weighed.votes}
    )
    strongest = votes.group_by("guess").agg(pl.col("change").get(pl.col("mass").arg_max())).sort("guess")
    examples = pl.DataFrame(
        {"change": inputs.change_of_example, "old": shown.old, "new": shown.new, "mass": weighed.examples}
    )
    examples = examples.filter(pl.col("change").is_in(strongest["change"].implode()))
    examples = examples.sort("mass", descending=True, maintain_order=True)
    examples = examples.filter(pl.int_range(pl.len()).over("change") < _MODELS)
    examples = examples.with_columns(
        table.spelt.gather(examples[side]).alias(side) for side in ("old", "new")
    )
    models = examples.group_by("change").agg(models=pl.struct("old", "new"))
    source = evidence.routes.source[inputs.route_of_change[strongest["change"].to_numpy()]]
    return source, strongest.join(models, on="change", maintain_order="left")["models"]
