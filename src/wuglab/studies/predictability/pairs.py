"""Predicting each cell from each other cell."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.models.patterns.cases import analyse
from wuglab.models.patterns.entropy import Tally
from wuglab.models.patterns.keys import distinct
from wuglab.models.patterns.notation import written
from wuglab.models.strings.arrays import Ints
from wuglab.studies.predictability.answers import Answer, answers
from wuglab.studies.predictability.estimates import Mean, estimate
from wuglab.studies.predictability.selection import Subject
from wuglab.studies.predictability.uncertainty import competing


@dataclass(frozen=True)
class Measured:
    """Tables in which `source` and `target` are the numbers of cells, each standing for those like it."""

    pairs: pl.DataFrame
    patterns: pl.DataFrame
    uncertainty: pl.DataFrame
    mean: Mean
    answers: dict[tuple[int, int], Answer]

    @classmethod
    def of(cls, parts: list["Measured"]) -> "Measured":
        return cls(
            pl.concat(part.pairs for part in parts),
            pl.concat(part.patterns for part in parts),
            pl.concat(part.uncertainty for part in parts),
            Mean.of([part.mean for part in parts]),
            {pair: answer for part in parts for pair, answer in part.answers.items()},
        )


def measure(
    subject: Subject, draws: np.ndarray, example: Callable[[Ints, Ints], pl.Series], pairs: Ints
) -> Measured:
    """One batch of pairs, in both directions. `example` writes two rows of the paradigms for the reader."""
    paradigms = subject.system.paradigms
    analysis = analyse(paradigms, pairs)
    couples, texts = analysis.couples, written(analysis.patterns)
    pattern = analysis.directions[0].outcome
    _, first = distinct(pattern)
    lexemes = np.bincount(pattern[distinct(pattern, couples.lexeme)[1]])
    parts = []
    for side, cases in enumerate(analysis.directions):
        cells = pl.DataFrame({"source": pairs[:, side], "target": pairs[:, 1 - side]})
        forms = couples.forms[[side, 1 - side]]
        tally = Tally(cases, subject.weights).knowing(subject.known)
        figures, mean = estimate(tally, draws, paradigms.pair_weights(pairs))
        figures = cells.with_columns(
            n=paradigms.shared[*pairs.T], patterns=np.bincount(couples.pair[first])
        ).hstack(figures)
        patterns = cells[couples.pair[first]].with_columns(
            pattern=texts.directions[side],
            lexemes=lexemes,
            example=example(*forms[:, first]),
            context=texts.context,
        )
        shown = competing(tally, paradigms.cells, texts.directions[side], forms, example)
        shown = cells[shown["question"]].hstack(shown.drop("question"))
        kept = dict(zip(cells.iter_rows(), answers(tally), strict=True))
        # The pair of a cell with its copy is the same both ways.
        once = (pl.col("source") != pl.col("target")) | (side == 0)
        parts.append(Measured(figures.filter(once), patterns.filter(once), shown.filter(once), mean, kept))
    return Measured.of(parts)
