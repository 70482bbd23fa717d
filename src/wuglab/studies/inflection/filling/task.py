"""A lexicon that is being filled: what was read once, and its state after the user's answers."""

from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.states import CONFIRMED, FILLED, GUESSED
from wuglab.models.cells import sort_tags
from wuglab.studies.inflection.filling.answers import ROW, answered
from wuglab.studies.inflection.filling.completed import Completed, Original, band
from wuglab.studies.inflection.filling.guesses import Guesses, guess
from wuglab.studies.inflection.filling.holes import CELL

_FOLLOWING = 100  # After an edit, the holes of other lexemes that are guessed again.
_NO_FORM = "—"


@dataclass(frozen=True)
class Task:
    """`holes` and `unfilled` are those of the table itself."""

    lexicon: Lexicon
    original: Original
    train: Lexicon | None
    holes: pl.DataFrame
    unfilled: pl.DataFrame
    top: int
    plain: bool
    seed: int


class Filling:
    """The guesses after all `answers`.

    With an `earlier` state, only what the new answers bear on most is guessed again: their own lexemes,
    and the least certain holes of their cells.
    """

    def __init__(self, task: Task, answers: pl.DataFrame, earlier: "Filling | None" = None) -> None:
        self.task, self.answers = task, answers
        self.lexicon = answered(task.lexicon, answers)
        said = answers.filter(~pl.col("rejected"))
        reopened = self.lexicon.holes.join(answers, on=CELL, how="semi").select(CELL)
        self.holes = pl.concat([task.holes.join(said, on=CELL, how="anti"), reopened]).unique().sort(CELL)
        self.unfilled = task.unfilled.join(answers, on=CELL, how="anti")
        self.found: Guesses = guess(
            self.lexicon.rows,
            self.holes,
            task.train.rows if task.train else None,
            task.seed,
            earlier.found.trial if earlier else None,
            earlier._untouched(answers) if earlier else None,
        )
        self.guesses = _without(self.found.forms, answers.filter("rejected")).filter(
            pl.col("rank") <= task.top
        )
        self.best = self.guesses.filter(rank=1)

    def _untouched(self, answers: pl.DataFrame) -> pl.DataFrame:
        changed = pl.concat([answers, self.answers])
        changed = changed.filter(~changed.is_duplicated())
        kept = self.found.forms.join(changed, on=LEXEME, how="anti")
        following = kept.filter(rank=1).join(changed, on=["pos", "tags"], how="semi")
        return kept.join(following.sort("probability", *CELL).head(_FOLLOWING), on=CELL, how="anti")

    def filled(self) -> pl.DataFrame:
        """The known forms and the guesses, as users write them."""
        said = self.answers.filter(FILLED, ~pl.col("rejected")).select(ROW)
        confirmed = said.with_columns(status=pl.lit("confirmed"))
        given = self.lexicon.rows.join(confirmed, on=ROW, how="left")
        given = given.select(
            *ROW,
            given=True,
            probability=1.0,
            rank=pl.lit(1, pl.Int64),
            status=pl.col("status").fill_null("given"),
        )
        guesses = self._explained().with_columns(given=False, status=pl.lit("guessed"))
        every = pl.concat([given, guesses], how="diagonal").sort(*CELL, "rank", "form")
        every = every.select(
            *ROW, "given", "probability", "rank", "source", "source_form", "models", "status"
        )
        return self.lexicon.spelling.decode(every, ["lemma", "form", "source_form"])

    def _explained(self) -> pl.DataFrame:
        train, forms = self.task.train, self.guesses.with_row_index()
        spelt = pl.concat([self.lexicon.cells, *([train.cells] if train else [])])["tags"]
        names = dict(zip(sort_tags(spelt).reverse(), spelt.reverse(), strict=True))
        pairs = forms.select("index", "models").explode("models").drop_nulls().unnest("models")
        pairs = self.lexicon.spelling.decode(pairs, ["old", "new"])
        models = (
            pairs.select("index", models=pl.format("{} → {}", "old", "new")).group_by("index").agg("models")
        )
        forms = forms.drop("models").join(models, on="index", how="left").drop("index")
        return forms.with_columns(
            pl.col("models").list.join(", "), pl.col("source").replace(names).fill_null("lemma")
        )

    def completed(self) -> Completed:
        """The user's table with the best guesses and the answers written in."""
        spelling = self.lexicon.spelling
        guessed, confirmed = ("", "") if self.task.plain else (GUESSED, CONFIRMED)
        guesses = spelling.decode(self.best, ["form"]).select(
            *CELL, text=pl.lit(guessed) + pl.col("form"), shade=band(pl.col("probability"))
        )
        # A cell is written anew if an answer changed or confirmed what the table had there.
        touched = self.lexicon.entries.join(self.answers, on=CELL, how="semi").join(
            guesses, on=CELL, how="anti"
        )
        touched = spelling.decode(touched, ["form"]).sort(ROW)
        gap = pl.when(pl.col("state") == "defective").then(pl.lit(_NO_FORM)).otherwise(pl.lit(""))
        text = pl.when(FILLED).then(pl.lit(confirmed) + pl.col("form")).otherwise(gap)
        said = touched.group_by(CELL).agg(text=text.str.join("/"))
        said = said.with_columns(shade=pl.when(pl.col("text") != "").then(pl.lit("confirmed")))
        return self.task.original.completed(pl.concat([guesses, said]))


def _without(forms: pl.DataFrame, rejected: pl.DataFrame) -> pl.DataFrame:
    """The other guesses share the probability of those that were rejected."""
    if rejected.is_empty():
        return forms
    forms = forms.join(rejected.select(*ROW, "rejected"), on=ROW, how="left")
    left = (1 - pl.col("probability").filter("rejected").sum().over(CELL)).clip(1e-9)
    forms = forms.with_columns(probability=(pl.col("probability") / left).clip(0, 1))
    forms = forms.filter(pl.col("rejected").is_null()).drop("rejected")
    return forms.with_columns(pl.col("rank").rank("ordinal").over(CELL).cast(pl.Int64))
