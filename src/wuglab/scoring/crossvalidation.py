"""Plans the fits that score every row of a lexicon by a model that has not seen its lexeme."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from wuglab.errors import WuglabError
from wuglab.models.protocol import ROW, ExactLearner, Learner
from wuglab.scoring.derived import find_derived
from wuglab.scoring.families.find import find_relatives
from wuglab.scoring.folds import assign_folds, fit_seed, mark_derived, unseen_lemmas
from wuglab.scoring.wug_test import fit_fold, leave_each_out

_RULES = {"separate": find_relatives, "paper": find_derived}


@dataclass(frozen=True)
class Design:
    """The settings of a cross-validation."""

    learner: Learner
    folds: int = 10
    repeats: int = 1
    derived: str = "separate"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.folds < 2:
            raise WuglabError(f"--folds must be at least 2, not {self.folds}.")
        if self.repeats < 1:
            raise WuglabError(f"--repeats must be at least 1, not {self.repeats}.")
        if self.derived not in (*_RULES, "keep"):
            raise WuglabError(f"--derived is 'separate', 'keep' or 'paper', not {self.derived!r}.")

    @property
    def exact(self) -> bool:
        """Whether each lemma is held out on its own, so that folds, repeats and the seed play no part."""
        return isinstance(self.learner, ExactLearner)

    @property
    def fits(self) -> int:
        return 1 if self.exact else self.folds * self.repeats

    def mark(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`folds.mark_derived`, as the setting `derived` asks."""
        return mark_derived(rows, None if self.derived == "keep" else _RULES[self.derived](rows))


class Plan:
    """The independent `calls` for one lexicon, and the way to put their results together."""

    def __init__(self, rows: pl.DataFrame, design: Design) -> None:
        self.calls: list[partial[pl.DataFrame]] = []
        self._parts: list[tuple[pl.DataFrame, int, int | None]] = []  # Table, repeat and fold of each call.
        marked = design.mark(rows)
        # Counting takes time in step with the rows, while a network's training grows more slowly.
        self.cost: float = marked.height if design.exact else math.sqrt(marked.height)
        if marked["family"].n_unique() < 2:
            raise WuglabError(
                "Irregularity compares a lexeme with others: at least 2 unrelated lemmas are needed."
            )
        if isinstance(design.learner, ExactLearner):
            sent = marked.select(*ROW, "trains", "family", held_out=unseen_lemmas(marked))
            self.calls.append(partial(leave_each_out, design.learner, sent))
            self._parts.append((marked, 0, None))
            return
        for repeat in range(design.repeats):
            table = assign_folds(marked, design.folds, design.seed, repeat)
            sent = table.select(*ROW, "trains", "family", "fold")
            for fold in range(design.folds):
                seed = fit_seed(design.seed, repeat, fold)
                self.calls.append(partial(fit_fold, design.learner, sent, fold, design.folds, seed))
                self._parts.append((table, repeat, fold))

    def scored_rows(self, results: Sequence[pl.DataFrame]) -> pl.DataFrame:
        """Every row once a repeat, with its call's columns, and `repeat` and `fold` counted from 1."""
        return pl.concat(
            (table if fold is None else table.filter(pl.col("fold") == fold))
            .with_columns(fold=pl.lit(None if fold is None else fold + 1, pl.Int32), repeat=repeat + 1)
            .hstack(result)
            for (table, repeat, fold), result in zip(self._parts, results, strict=True)
        ).drop("trains")
