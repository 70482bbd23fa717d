"""Predicting a cell from several others at once (Bonami & Beniamine 2016).

The class of several forms is the class of each, together with the patterns between them. The outcome is the
pattern from each of them to the predicted form.
"""

from itertools import combinations
from math import comb

import numpy as np
import polars as pl

from wuglab.errors import WuglabError
from wuglab.models.patterns.cases import Cases
from wuglab.models.patterns.entropy import Tally
from wuglab.models.patterns.keys import distinct
from wuglab.models.patterns.systems import LEAST_LEXEMES, System
from wuglab.studies.predictability.answers import COVERED, HELD_OUT, KIND, OUTCOME, RIGHT, from_cell
from wuglab.studies.predictability.estimates import Mean, estimate
from wuglab.studies.predictability.pairs import Measured
from wuglab.studies.predictability.selection import Subject

AND = " & "
_MOST_QUESTIONS = 250_000
_MOST_CASES = 300_000_000


def check_size(system: System, predictors: int) -> None:
    cells, paradigms = len(system.cells), system.paradigms
    different = int(np.count_nonzero(paradigms.copies))
    questions = comb(cells, predictors) * (cells - predictors)
    cases = comb(different, predictors) * different * paradigms.lexemes
    if questions > _MOST_QUESTIONS or cases > _MOST_CASES:
        raise WuglabError(
            f"`--predictors {predictors}` with {cells} cells and {paradigms.lexemes:,} lexemes makes "
            f"{questions:,} combinations, which would take too long. Choose fewer cells with --cells, "
            "such as one of each zone."
        )


class Joint:
    """The sets of `size` predictors. Sets that differ only in cells that are alike are measured once."""

    def __init__(self, subject: Subject, single: Measured, draws: np.ndarray, size: int) -> None:
        self._subject, self._single, self._draws = subject, single, draws
        self._same_as = subject.system.paradigms.same_as
        self.sets: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
        for cells in combinations(range(len(self._same_as)), size):
            self.sets.setdefault(tuple(sorted(self._same_as[list(cells)].tolist())), []).append(cells)

    def measure(self, sources: tuple[int, ...]) -> tuple[pl.DataFrame, Mean] | None:
        """The rows of `pairs` for one key of `sets`, with the cells' numbers as `order`."""
        paradigms, names = self._subject.system.paradigms, self._subject.system.cells["name"]
        copies = paradigms.copies - np.bincount(sources, minlength=paradigms.cells)
        has = paradigms.forms > 0
        n = np.count_nonzero(has & has[list(sources)].all(axis=0), axis=1)
        targets = np.flatnonzero((copies > 0) & (n >= LEAST_LEXEMES))
        if not len(targets):
            return None
        tally = from_cells(self._subject, self._single, sorted(set(sources)), targets.tolist())
        figures, mean = estimate(
            tally, self._draws, (n * copies * len(self.sets[sources]))[targets].astype(float)
        )
        row = dict(zip(targets.tolist(), range(len(targets)), strict=True))
        asked = [
            (AND.join(names[cell] for cell in cells), names[target], [*cells, target], row[like])
            for cells in self.sets[sources]
            for target, like in enumerate(self._same_as.tolist())
            if like in row and target not in cells
        ]
        table = pl.DataFrame(asked, ["predictor", "predicted", "order", "row"], orient="row")
        return table.drop("row").hstack(
            figures.insert_column(0, pl.Series("n", n[targets]))[table["row"]]
        ), mean


def from_cells(subject: Subject, single: Measured, sources: list[int], targets: list[int]) -> Tally:
    """A question for each target, over the lexemes that have it and all the sources."""
    answers, lexemes = single.answers, len(subject.weights)
    tables = np.array([from_cell(answers, source, targets, lexemes) for source in sources])
    question, lexeme = np.nonzero((tables[:, KIND] > 0).all(axis=0))
    values = tables[:, :, question, lexeme]  # (source, field, case)
    between = [
        from_cell(answers, one, [other], lexemes)[OUTCOME, 0, lexeme]
        for one, other in combinations(sources, 2)
    ]
    # Where the other lexemes of the class do not decide, the best single predictor does.
    right = values[:, HELD_OUT] & RIGHT > 0
    best = np.array([np.bincount(question, some, len(targets)) for some in right]).argmax(axis=0)
    cases = np.arange(len(question))
    joint = Cases(
        question=question,
        lexeme=lexeme,
        share=np.ones(len(cases)),
        given=cases,
        kind=distinct(question, *values[:, KIND], *between)[0],
        outcome=distinct(question, *values[:, OUTCOME])[0],
        covered=(values[:, HELD_OUT] & COVERED > 0).any(axis=0),
        fallback=right[best[question], cases],
    )
    return Tally(joint, subject.weights)
