"""`wuglab evaluate`: how often is a trained model right?"""

from dataclasses import asdict
from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource
from wuglab.options.saving import Place
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.scoring import evaluation
from wuglab.studies.inflection.options import ScoreOptions
from wuglab.studies.inflection.trained import ModelSource
from wuglab.studies.inflection.trial import Trial

_GROUPS = {"unseen": False, "seen": True}


class EvaluateResult(Result):
    """Accuracies and edit distances over all rows, also as the one-row table `figures`.

    `groups` has the same figures for all, unseen and seen lexemes, and `errors` has the wrong guesses.
    """

    def __init__(self, trial: Trial, guessed: pl.DataFrame) -> None:
        overall = evaluation.evaluate(guessed)
        self.accuracy, self.cell_accuracy = overall.accuracy, overall.cell_accuracy
        self.edit_distance, self.error_distance = overall.edit_distance, overall.error_distance
        self.errors = trial.written(guessed).filter(guessed["form"] != guessed["prediction"])
        self._caveat = trial.caveat

        groups, figures = [{"lexemes": "all", **asdict(overall)}], asdict(overall)
        for name, seen in _GROUPS.items():
            rows = guessed.filter(trial.seen == seen)
            own = evaluation.evaluate(rows) if rows.height else None
            groups += [{"lexemes": name, **asdict(own)}] if own else []
            figures[f"{name}_rows"] = None if trial.seen.has_nulls() else rows.height
            figures[f"{name}_accuracy"] = own.accuracy if own else None
        self.figures, self.groups = pl.DataFrame([figures]), pl.DataFrame(groups)
        super().__init__("evaluate", {"groups": self.groups, "errors": self.errors}, figures, trial.signature)

    def headline(self) -> str:
        seen, unseen = self.summary["seen_accuracy"], self.summary["unseen_accuracy"]
        share = f"{self.accuracy:.1%} of the rows"
        if None not in (seen, unseen):
            share = f"{unseen:.1%} of the rows of unseen lexemes, and {seen:.1%} of those of seen lexemes"
        return f"The model's best guess is right for {share}. {self._caveat}".strip()


@command
def evaluate(
    model: ModelSource, lexicon: LexiconSource, out: Place | None = None, **options: Unpack[ScoreOptions]
) -> EvaluateResult:
    """How often the model's best guess is the form in the lexicon, and how far off it is.

    Lexemes that the model was trained on are also reported apart from those that it never saw.
    """
    trial = Trial.of(model, lexicon, options)
    return EvaluateResult(trial, evaluation.guess(trial.model.fitted, trial.rows))
