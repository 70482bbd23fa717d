"""Paradigms as a table of word numbers: a row for each lexeme and a column for each cell."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import polars as pl
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from wuglab.models.cells import sort_tags
from wuglab.models.paradigm.words import Words
from wuglab.models.strings.arrays import Ints, positions

LEMMA = 0  # The lemma is a cell like any other, with this number.
_NO_LETTERS = r"^[^\p{L}\p{Co}]*$"
_UNLIKE = 0.4  # Lemmas that are less like their forms than this are glosses or numbers.


class Table:
    """`lexemes` has a row for each lexeme, and `rows` has `lexeme` (its row number), `tags` and `form`.

    A lexeme has a `lemma`, which may be null. It is a model for others if it `teaches`, but never for a
    lexeme with the same `origin`. Each further rival of a cell gets a column of its own, the most usual
    first. Word 0 means that the form is not known.
    """

    def __init__(self, lexemes: pl.DataFrame, rows: pl.DataFrame, asked: pl.Series) -> None:
        self.teaches = lexemes["teaches"].to_numpy()
        self.origin: Ints = lexemes["origin"].cast(pl.Int64).to_numpy()
        lexeme = rows["lexeme"].cast(pl.Int64).to_numpy()
        lemmas = lexemes["lemma"].fill_null("").str.replace(_NO_LETTERS, "")
        if not lemmas_are_words(lemmas.gather(lexeme), rows["form"]):
            lemmas = pl.repeat("", len(lemmas), eager=True)
        self.spelt = pl.concat([pl.Series([""]), lemmas, rows["form"]]).unique().sort()
        self.words = Words(self.spelt)
        lemma, form = positions(lemmas, self.spelt), positions(rows["form"], self.spelt)

        tags = sort_tags(rows["tags"])
        rival = _rank_rivals(lexeme, tags, self.words, lemma[lexeme], form)
        used = pl.DataFrame({"tags": tags, "rival": rival})
        wanted = sort_tags(asked.unique()).to_frame("tags").with_columns(rival=pl.lit(0, pl.Int64))
        cells = pl.concat([used, wanted]).unique().sort("rival", "tags").with_row_index("cell", 1)
        cell = used.join(cells, on=["tags", "rival"], maintain_order="left")["cell"].cast(pl.Int64).to_numpy()
        self.tags = pl.concat([pl.Series([None], dtype=pl.String), cells["tags"]])
        self.rival: Ints = np.append(0, cells["rival"].to_numpy())
        self.cell_of_row: Ints = cell

        self.word = np.zeros((len(lexemes), len(self.tags)), np.int32)
        self.word[:, LEMMA] = lemma
        self.word[lexeme, cell] = form
        cited = np.flatnonzero(lemma)
        lexeme, cell = np.append(lexeme, cited), np.append(cell, np.full(len(cited), LEMMA))
        self.known = Lists(lexeme, cell, len(lexemes))
        self.teachers = Lists(cell[self.teaches[lexeme]], lexeme[self.teaches[lexeme]], len(self.tags))

    def cells(self, tags: pl.Series) -> Ints:
        """The first column of each of these cells."""
        return positions(sort_tags(tags), self.tags.filter(self.rival == 0))

    @contextmanager
    def hiding(self, lexeme: Ints, cell: Ints) -> Iterator[None]:
        """Treat these forms as unknown for a while."""
        words = self.word[lexeme, cell]
        self.word[lexeme, cell] = 0
        try:
            yield
        finally:
            self.word[lexeme, cell] = words


class Lists:
    """A sorted list of numbers for each of `size` owners."""

    def __init__(self, owner: Ints, item: Ints, size: int) -> None:
        self.owner, self.item = np.divmod(np.sort(owner << 32 | item), 1 << 32)
        self.size: Ints = np.bincount(owner, minlength=size)
        self.stop: Ints = self.size.cumsum()
        self.start: Ints = self.stop - self.size


def lemmas_are_words(lemmas: pl.Series, forms: pl.Series) -> bool:
    """Whether the lemmas resemble their forms. A field table may have a gloss or a number instead."""
    pairs = pl.DataFrame({"lemma": lemmas, "form": forms}).filter(pl.col("lemma") != "")
    sample = pairs["lemma"].unique().sort()
    pairs = pairs.filter(pl.col("lemma").is_in(sample.gather_every(len(sample) // 50 + 1).implode()))
    if pairs.is_empty():
        return False
    alike = cpdist(pairs["lemma"].to_list(), pairs["form"].to_list(), scorer=Indel.normalized_similarity)
    best = pairs.with_columns(alike=alike).group_by("lemma").agg(pl.col("alike").max())
    return bool(np.median(best["alike"].to_numpy()) >= _UNLIKE)


def _rank_rivals(lexeme: Ints, tags: pl.Series, words: Words, lemma: Ints, form: Ints) -> pl.Series:
    rows = pl.DataFrame({"lexeme": lexeme, "tags": tags})
    if not rows.is_duplicated().any():
        return pl.repeat(0, len(rows), dtype=pl.Int64, eager=True)
    rows = rows.with_columns(change=words.bag[form] - words.bag[lemma], length=words.length[form], form=form)
    rows = rows.with_row_index().with_columns(usual=pl.len().over("tags", "change").cast(pl.Int64))
    rows = rows.sort(-pl.col("usual"), "length", "form")
    ranked = rows.select("index", rival=pl.int_range(pl.len()).over("lexeme", "tags"))
    return ranked.sort("index")["rival"]
