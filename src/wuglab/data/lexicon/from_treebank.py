"""A treebank as a lexicon: the attested forms of its nouns, verbs and adjectives, with their counts."""

import polars as pl

from wuglab.data.treebank.cells import infer_paradigms
from wuglab.data.treebank.features import UNMARKED
from wuglab.data.treebank.files import TreebankSource
from wuglab.data.treebank.treebank import read_treebank


def treebank_rows(source: TreebankSource, encoding: str = "utf-8") -> pl.DataFrame:
    """Rows of lemma, tags, form and count. Tags are the UPOS and the cell: `NOUN;Case=Nom;Number=Sing`."""
    tokens = pl.concat(paradigm.tokens for paradigm in infer_paradigms(read_treebank(source, encoding)))
    cell = pl.when(pl.col("cell") != UNMARKED).then(pl.col("cell").str.replace_all("|", ";", literal=True))
    tags = pl.concat_str("pos", cell, separator=";", ignore_nulls=True).alias("tags")
    return tokens.group_by("lemma", tags, "form").agg(count=pl.len().cast(pl.Int64)).sort(pl.all())
