"""A lexicon as a test of a model, for `score` and `evaluate`."""

from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.models.protocol import ROW
from wuglab.notes import Notes
from wuglab.studies.inflection.options import ScoreOptions
from wuglab.studies.inflection.tag_checks import check_tags
from wuglab.studies.inflection.trained import ModelSource, TrainedModel, load_model

log = Notes(__name__)

CANNOT_TELL = (
    "This model file does not record which lexemes it was trained on, so some of these may be among them. "
    "Train the model again to have seen and unseen lexemes reported apart."
)


@dataclass(frozen=True)
class Trial:
    """`seen` says of each of the `rows` whether its lexeme was in training. It is null if that is unknown."""

    model: TrainedModel
    lexicon: Lexicon
    rows: pl.DataFrame
    seen: pl.Series

    @classmethod
    def of(cls, model: ModelSource, lexicon: LexiconSource, options: ScoreOptions) -> "Trial":
        trained = load_model(model, options["device"])
        words = read_lexicon(lexicon, ReadOptions.of(options), trained.spelling())
        check_tags(trained, words.rows)
        trial = cls(trained, words, words.rows.select(ROW), trained.has_seen(words))
        if trial.caveat:
            log.warning(trial.caveat)
        return trial

    @property
    def signature(self) -> str:
        return self.model.result_signature({}, lexicon=self.lexicon.digest)

    @property
    def caveat(self) -> str:
        """Why the figures are no plain wug test, or "" if they are one."""
        if self.seen.has_nulls():
            return CANNOT_TELL
        lexemes = self.lexicon.rows.select("lemma", "pos", seen=self.seen)
        seen, total = lexemes.filter("seen").n_unique(), lexemes.drop("seen").n_unique()
        if seen == total:
            return (
                "Every lexeme here was in the model's training data, so the figures show its memory and are "
                "no wug test. Give it other lexemes, or use `wuglab irregularity`, which holds each one out."
            )
        return (
            f"The model was trained on {seen:,} of these {total:,} lexemes. "
            "Only the figures for the unseen ones are a wug test."
        ) * bool(seen)

    def written(self, table: pl.DataFrame) -> pl.DataFrame:
        """A table with a row for each of `rows`, as the user spells words, and with the column `seen`."""
        return self.lexicon.spelling.decode(table, ["lemma", "form", "prediction"]).with_columns(self.seen)
