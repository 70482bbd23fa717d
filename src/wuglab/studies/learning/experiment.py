"""The learning experiment of Janda & Tyers (2018, §4): the fits that it needs, and what they predicted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import polars as pl

from wuglab.errors import WuglabError
from wuglab.models.protocol import CELL, GradualLearner, Learner
from wuglab.notes import Notes
from wuglab.scoring.evaluation import evaluate
from wuglab.scoring.folds import fit_seed
from wuglab.studies.learning.arms import ARMS, PAPER_ARMS, Arms, rank_lexemes
from wuglab.studies.learning.fit import fit_round
from wuglab.studies.learning.paradigms.paradigms import Paradigms
from wuglab.studies.learning.statistics import by_part_of_speech, compare, curves

log = Notes(__name__)

_ROUNDS = {
    "round": pl.Int64,
    "arm": pl.String,
    "seed": pl.Int64,
    "train_lexemes": pl.Int64,
    "train_forms": pl.Int64,
    "steps": pl.Int64,
    "passes": pl.Float64,
    "accuracy": pl.Float64,
    "error_distance": pl.Float64,
}


@dataclass(frozen=True)
class Design:
    """The paper's arms run in every round of the first seed. All else runs in `every` nth, and the last."""

    arms: tuple[str, ...]
    rounds: int
    step: int
    seed: int
    seeds: int
    every: int

    def __post_init__(self) -> None:
        for name in ("rounds", "step", "seeds", "every"):
            if getattr(self, name) < 1:
                raise WuglabError(f"--{name} must be at least 1, not {getattr(self, name)}.")
        if not self.arms or not set(self.arms) <= set(ARMS):
            raise WuglabError(f"`--arms {','.join(self.arms)}`: choose among {', '.join(ARMS)}.")

    def runs(self, number: int, arm: str, seed: int, last: int) -> bool:
        return number % self.every == 0 or number == last or (arm in PAPER_ARMS and seed == self.seed)


@dataclass(frozen=True, eq=False)
class Learning:
    """`rounds` has a row a fit, and `predictions` a row for each form that a fit was tested on."""

    treebank: str
    model: str
    design: Design
    paradigms: Paradigms
    rounds: pl.DataFrame
    predictions: pl.DataFrame
    curves: pl.DataFrame
    comparisons: pl.DataFrame
    parts_of_speech: pl.DataFrame


@dataclass(frozen=True, eq=False)
class _Fit:
    number: int
    arm: str
    seed: int
    seen: pl.DataFrame
    test: pl.DataFrame


class Experiment:
    """`calls` are independent fits, in the order of seed, round and arm, and `costs` their relative times."""

    def __init__(self, paradigms: Paradigms, learner: Learner, design: Design) -> None:
        self._paradigms, self._design = paradigms, design
        last = _last_round(paradigms.attested["lemma"].n_unique(), design)
        self._fits = []
        for seed in range(design.seed, design.seed + design.seeds):
            ranked = rank_lexemes(paradigms.attested, seed).head((last + 1) * design.step)
            if not isinstance(learner, GradualLearner):
                ranked = ranked.with_columns(tunes=False)
            arms = Arms(ranked, paradigms.rows, design.step, seed)
            self._fits += [
                _Fit(number, arm, seed, arms.seen(arm, number), arms.test(number))
                for number in range(1, last + 1)
                for arm in ARMS
                if arm in design.arms and design.runs(number, arm, seed, last)
            ]
        self.calls = [
            partial(
                fit_round,
                learner,
                fit.seen,
                fit.test.select(CELL),
                fit_seed(fit.seed, 0, fit.number),
            )
            for fit in self._fits
        ]
        self.costs = [len(fit.seen) ** 0.2 for fit in self._fits]

    def analyse(self, treebank: str, model: str, results: Sequence[pl.DataFrame]) -> Learning:
        """From the result of each call."""
        rows, predictions = [], []
        for fit, result in zip(self._fits, results, strict=True):
            tested = fit.test.select(
                pl.lit(fit.number, pl.Int64).alias("round"),
                pl.lit(fit.arm).alias("arm"),
                pl.lit(fit.seed, pl.Int64).alias("seed"),
                pl.col("rank") + 1,
                *("lemma", "pos", "tags", "form", "count"),
                *result.select("prediction", "prediction_log_prob"),
            )
            scores = evaluate(tested)
            sizes = (fit.seen["lemma"].n_unique(), len(fit.seen), *result.select("steps", "passes").row(0))
            rows.append((fit.number, fit.arm, fit.seed, *sizes, scores.accuracy, scores.error_distance))
            predictions.append(tested.with_columns(correct=pl.col("form") == pl.col("prediction")))
        rounds, every = pl.DataFrame(rows, _ROUNDS, orient="row"), pl.concat(predictions)
        tables = (rounds, every, curves(rounds, every), compare(every), by_part_of_speech(every))
        return Learning(treebank, model, self._design, self._paradigms, *tables)


def _last_round(lexemes: int, design: Design) -> int:
    possible = lexemes // design.step - 1
    if possible < 1:
        cure = f"Use `--step {lexemes // 2}` or less" if lexemes > 1 else "Give more data"
        raise WuglabError(
            f"One round needs {2 * design.step:,} lexemes with a paradigm, and there are {lexemes:,}. {cure}."
        )
    if possible < design.rounds:
        log.info("The %s lexemes with a paradigm run out after round %d.", f"{lexemes:,}", possible)
    return min(possible, design.rounds)
