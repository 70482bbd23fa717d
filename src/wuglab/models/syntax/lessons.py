"""Training rows, taken apart into what they teach of syntax and what they teach of single words."""

import polars as pl

from wuglab.models.cells import sort_tags
from wuglab.models.protocol import RELATIVE_OF
from wuglab.models.syntax import reduplication
from wuglab.models.syntax.habits import Habits
from wuglab.models.syntax.phrases import WHOLE, take_apart


def relatives(train: pl.DataFrame) -> pl.Series:
    """The column `relative_of`, which is empty for a row that teaches inflection too."""
    return train.get_column(RELATIVE_OF, default=train["lemma"].clear(train.height)).alias(RELATIVE_OF)


def word_rows(apart: pl.DataFrame, marks: str) -> pl.DataFrame:
    """What the model of words learns from the rows of `phrases.take_apart`, each with its `owner`."""
    head = pl.when(pl.col("order") == WHOLE).then("lemma").otherwise("head")
    words = apart.select(owner="lemma", lemma=head, tags="tags", form="word")
    return words.with_columns(reduplication.contract(words, marks).fill_null(words["form"]))


class Lessons:
    def __init__(self, train: pl.DataFrame, syntax: bool = True) -> None:
        """Without `syntax`, every lemma is one word, spaces and all."""
        rows = train.select("lemma", sort_tags(train["tags"]), "form", relatives(train))
        self.rows = rows.unique(maintain_order=True)
        apart = (
            take_apart(self.rows)
            if syntax
            else self.rows.with_columns(head="lemma", word="form", order=WHOLE)
        )
        self.habits = Habits(apart.with_columns(owner=pl.coalesce(RELATIVE_OF, "lemma")) if syntax else None)
        self.apart = apart.filter(pl.col(RELATIVE_OF).is_null())
        self.repeats = reduplication.Repeats(self.words(""))

    def words(self, marks: str) -> pl.DataFrame:
        return word_rows(self.apart, marks)
