"""The tables of `explain` and `classes` as the user writes words, and as a TSV file can hold them."""

import polars as pl

from wuglab.data.lexicon.segments import Spelling


def with_rules_written(table: pl.DataFrame, spelling: Spelling) -> pl.DataFrame:
    """The table's words and its `rule`, where it has them, as the user writes them."""
    table = spelling.decode(table, ["lemma", "form", "rule", "ending", "derived_from"])
    if spelling.segments and "rule" in table.columns:  # The notation has been spaced out like phonemes.
        return table.with_columns(pl.col("rule").str.replace_all(" +", " ").str.replace_all(" ⁺", "⁺"))
    return table


def in_one_field(lists: pl.Series, spelling: Spelling) -> pl.Series:
    """Lists of lemmas as text, which a TSV can hold."""
    words = lists.explode().drop_nulls().unique().to_frame("word")
    written = dict(zip(words["word"], spelling.decode(words, ["word"])["word"], strict=True))
    return pl.Series(
        lists.name, [", ".join(map(written.__getitem__, some)) for some in lists.to_list()], pl.String
    )
