"""Paradigms with forms in the wrong cells: a row that slid sideways, or plurals tagged as singulars."""

import polars as pl

from wuglab.data.tags import split_tags
from wuglab.scoring.suspects.kinds import SHIFTED, findings

_FEWEST = 20  # Lexemes in a cell, to tell what is usual there.
_FOREIGN, _AT_HOME = 0.03, 0.25  # The shares of a cell's forms that end in a letter.


def shifted_paradigms(rows: pl.DataFrame) -> pl.DataFrame:
    """Words whose last letter is foreign to their cell and usual in another, if a lexeme has many of them.

    They must end in three different letters, because a bare stem or a particle may end in anything.
    """
    words = rows.filter(~pl.col("form").str.contains(" ", literal=True), pl.len().over("cell") >= _FEWEST)
    words = words.select("row", "lexeme", "pos", "cell", "tags", "form", last=pl.col("form").str.tail(1))
    letters = words.group_by("pos", "cell", "last").agg(pl.len(), pl.first("tags"))
    letters = letters.with_columns(share=(pl.col("len") - 1) / pl.sum("len").over("pos", "cell"))
    usual = letters.filter(pl.col("share") >= _AT_HOME)
    letters = letters.filter(pl.col("share") <= _FOREIGN, pl.max("share").over("pos", "last") >= _AT_HOME)
    strays = words.join(letters, on=["pos", "cell", "last"], how="semi")
    several = pl.col("last").n_unique().over("lexeme") >= 3
    strays = _not_of_other_class(strays.filter(several), usual).filter(several)
    sizes = rows.join(strays, on="lexeme", how="semi").group_by("lexeme").agg(size=pl.col("form").n_unique())
    many = pl.col("form").n_unique().over("lexeme") >= 0.4 * pl.col("size")
    return findings(strays.join(sizes, on="lexeme").filter(many), SHIFTED, 0.93)


def _not_of_other_class(strays: pl.DataFrame, usual: pl.DataFrame) -> pl.DataFrame:
    """A noun may decline as an adjective does in the same case and number: Czech *vedoucího*."""
    pairs = strays.select("pos", "tags", "last").unique().join(usual, on="last", suffix="_other")
    pairs = pairs.filter(pl.col("pos") != pl.col("pos_other"))
    same = [
        set(split_tags(tags)) - {pos} <= set(split_tags(other))
        for pos, tags, other in pairs.select("pos", "tags", "tags_other").rows()
    ]
    return strays.join(
        pairs.filter(pl.Series(same, dtype=pl.Boolean)), on=["pos", "tags", "last"], how="anti"
    )
