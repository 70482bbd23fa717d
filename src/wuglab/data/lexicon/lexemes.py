"""What tells one lexeme from another.

Two verbs may share a lemma, as *lie, lay* and *lie, lied* do. They are numbered as in a dictionary, in the
column `homonym`. Most lexicons have no homonyms, and their users never see that column.
"""

import polars as pl

HEADWORD = ["lemma", "pos"]  # All that a treebank says of a lexeme.
LEXEME = [*HEADWORD, "homonym"]
HOMONYM_TYPE = pl.UInt16
FIRST_HOMONYM = pl.lit(1, HOMONYM_TYPE).alias("homonym")


def with_homonym(rows: pl.DataFrame) -> pl.DataFrame:
    """A table that has `pos`, with `homonym` beside it. Where that was missing, every lexeme is the first."""
    if "homonym" in rows or "pos" not in rows:
        return rows
    return rows.clone().insert_column(rows.get_column_index("pos") + 1, FIRST_HOMONYM)


def shown(table: pl.DataFrame) -> pl.DataFrame:
    """The table as a user sees it: without `homonym`, unless that tells some lexemes apart."""
    idle = table.schema.get("homonym") == HOMONYM_TYPE and (table["homonym"] == 1).all()
    return table.drop("homonym") if idle else table
