"""Paradigms with forms in the wrong cells: a row that slid sideways, or plurals tagged as singulars."""

import polars as pl

from wuglab.scoring.suspects.kinds import SHIFTED, findings

_FEWEST = 20  # Lexemes in a cell, to tell what is usual there.
_FOREIGN, _AT_HOME = 0.03, 0.25  # The shares of a cell's forms that end in a letter.


def shifted_paradigms(rows: pl.DataFrame) -> pl.DataFrame:
    """Words whose last letter is foreign to their cell and usual in another, if a lexeme has many of them.

    They must end in three different letters, because a bare stem or a particle may end in anything.
    """
    words = rows.filter(~pl.col("form").str.contains(" ", literal=True), pl.len().over("cell") >= _FEWEST)
    words = words.select("row", "lexeme", "pos", "cell", "form", last=pl.col("form").str.tail(1))
    letters = words.group_by("pos", "cell", "last").len()
    letters = letters.with_columns(share=(pl.col("len") - 1) / pl.sum("len").over("pos", "cell"))
    letters = letters.filter(pl.col("share") <= _FOREIGN, pl.max("share").over("pos", "last") >= _AT_HOME)
    strays = words.join(letters, on=["pos", "cell", "last"], how="semi")
    strays = strays.filter(pl.col("last").n_unique().over("lexeme") >= 3)
    sizes = rows.join(strays, on="lexeme", how="semi").group_by("lexeme").agg(size=pl.col("form").n_unique())
    many = pl.col("form").n_unique().over("lexeme") >= 0.4 * pl.col("size")
    return findings(strays.join(sizes, on="lexeme").filter(many), SHIFTED, 0.93)
