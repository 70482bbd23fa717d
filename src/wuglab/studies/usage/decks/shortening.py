"""Long sentences, cut at a comma after which nothing follows that the first part needs."""

from dataclasses import replace

import numpy as np
import polars as pl

from wuglab.data.treebank.treebank import Treebank
from wuglab.studies.usage.constructions import dependencies

_OPTIONAL = ["conj", "parataxis", "advcl", "acl", "appos"]
_POINTING = ["ADV", "PRON", "DET", "SCONJ", "CCONJ", "PUNCT"]  # *insofern*, *так*: they announce the rest.
_SHORTEST = 6


def shortened(treebank: Treebank, max_words: int) -> tuple[Treebank, pl.Series]:
    """The treebank with … for that comma and the rest as a sentence apart, and which words are in the rest.

    Every word keeps its row. A treebank without syntax stays as it is.
    """
    words = treebank.words
    word, parent = pl.col("word").cast(pl.Int64), pl.col("parent").cast(pl.Int64)
    syntax = dependencies(treebank).filter(pl.col("upos") != "PUNCT")
    needed = syntax.filter(parent.is_not_null(), (parent > word) | ~pl.col("relation").is_in(_OPTIONAL))
    ends = needed.select(start=pl.min_horizontal(word, parent), end=pl.max_horizontal(word, parent))
    opened, closed = (np.bincount(ends[name].to_numpy(), minlength=words.height) for name in ("start", "end"))
    spanned = pl.Series(np.cumsum(opened - closed) > 0)

    is_word = pl.col("upos") != "PUNCT"
    so_far, row = is_word.cum_sum().over("sentence"), pl.int_range(pl.len())
    is_cut = (
        pl.col("form").is_in([",", ";", ":"])
        & ~pl.lit(spanned)
        & ~pl.col("upos").shift().is_in(_POINTING)
        & so_far.is_between(_SHORTEST, max_words)
        & (is_word.sum().over("sentence") > max_words)
        & ((pl.col("head") == 0).cum_sum().over("sentence") > 0)
    )
    marks = words.with_columns(row=row, cut=pl.when(is_cut).then(row))
    last = pl.col("cut").max().over("sentence")
    marks = marks.select(cut=pl.col("row") == last, rest=pl.col("row") > last).fill_null(False)
    cut, rest = pl.lit(marks["cut"]), pl.lit(marks["rest"])
    # Contractions are found by their sentence's number, which the first part keeps.
    apart = pl.col("sentence") + pl.col("sentence").max() + 1
    words = words.with_columns(
        form=pl.when(cut).then(pl.lit("…").cast(words["form"].dtype)).otherwise("form"),
        sentence=pl.when(rest).then(apart).otherwise("sentence"),
    )
    return replace(treebank, words=words), marks["rest"]
