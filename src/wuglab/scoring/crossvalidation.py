"""Plans the fits that score every row of a lexicon by a model that has not seen its lexeme."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

from wuglab.errors import WuglabError
from wuglab.execution import Pool
from wuglab.models.protocol import ROW, ExactLearner, Learner, WarmLearner
from wuglab.scoring.derived import find_derived
from wuglab.scoring.families.find import find_relatives
from wuglab.scoring.folds import assign_folds, fit_seed, mark_derived, unseen_lemmas
from wuglab.scoring.wug_test import fit_fold, fit_fold_from, head_start, leave_each_out

STARTING, SCORING = "Learning the language", "Scoring unseen lexemes"
_FEWEST_TO_SHARE = 4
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
    """The independent `calls` for one lexicon, and the way to put their results together.

    Ten fits would repeat most of each other's work. So where the learner allows it, each half of the folds
    shares a head start that is trained on the other half. Those `starts` must be made first.
    """

    def __init__(self, rows: pl.DataFrame, design: Design) -> None:
        self.starts: list[partial[pl.DataFrame]] = []
        self._calls: list[tuple[partial[pl.DataFrame], int | None]] = []  # Each with its start.
        self._parts: list[tuple[pl.DataFrame, int, int | None]] = []  # Table, repeat and fold of each call.
        marked, learner, folds = design.mark(rows), design.learner, design.folds
        # Counting takes time in step with the rows, while a network's training grows more slowly.
        self.cost: float = marked.height if design.exact else math.sqrt(marked.height)
        if marked["family"].n_unique() < 2:
            raise WuglabError(
                "Irregularity compares a lexeme with others: at least 2 unrelated lemmas are needed."
            )
        if isinstance(learner, ExactLearner):
            sent = marked.select(*ROW, "trains", "family", held_out=unseen_lemmas(marked))
            self._calls.append((partial(leave_each_out, learner, sent), None))
            self._parts.append((marked, 0, None))
            return
        for repeat in range(design.repeats):
            table = assign_folds(marked, folds, design.seed, repeat)
            sent = table.select(*ROW, "trains", "family", "fold")
            seeds = [fit_seed(design.seed, repeat, fit) for fit in range(folds + 2)]
            self._parts += [(table, repeat, fold) for fold in range(folds)]
            if not (isinstance(learner, WarmLearner) and learner.starts_warm and folds >= _FEWEST_TO_SHARE):
                self._calls += [
                    (partial(fit_fold, learner, sent, n, folds, seeds[n]), None) for n in range(folds)
                ]
                continue
            for half, seed in zip((range(folds // 2), range(folds // 2, folds)), seeds[folds:], strict=True):
                self._calls += [
                    (partial(fit_fold_from, learner, sent, n, seeds[n]), len(self.starts)) for n in half
                ]
                self.starts.append(partial(head_start, learner, sent, half, folds, seed))

    def calls(self, starts: Sequence[pl.DataFrame] = ()) -> list[partial[pl.DataFrame]]:
        """Given the results of `starts`."""
        return [call if start is None else partial(call, starts[start]) for call, start in self._calls]

    def run(self, pool: Pool, store: Path | None = None) -> list[pl.DataFrame]:
        starts = pool.run(self.starts, STARTING, store) if self.starts else []
        return pool.run(self.calls(starts), SCORING, store)

    def scored_rows(self, results: Sequence[pl.DataFrame]) -> pl.DataFrame:
        """Every row once a repeat, with its call's columns, and `repeat` and `fold` counted from 1."""
        return pl.concat(
            (table if fold is None else table.filter(pl.col("fold") == fold))
            .with_columns(fold=pl.lit(None if fold is None else fold + 1, pl.Int32), repeat=repeat + 1)
            .hstack(result)
            for (table, repeat, fold), result in zip(self._parts, results, strict=True)
        ).drop("trains")
