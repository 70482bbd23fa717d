"""The dictionary in a report: a table of lexemes that is searched by any form, and opens into entries."""

import polars as pl

from wuglab.data.treebank.cells import Paradigm
from wuglab.report.page import Details, Table


def entry_columns(entries: pl.DataFrame) -> list[pl.Expr]:
    """What a reader sees of an entry. A treebank with no syntax has no column of constructions."""
    return [
        pl.col("spelling").alias("form"),
        pl.col("label").alias("cell"),
        pl.col("share"),
        pl.col("count").alias("tokens"),
        *([pl.col("construction")] if entries["construction"].count() else []),
        pl.concat_str("before", pl.lit("‹"), "word", pl.lit("›"), "after").alias("example"),
    ]


def dictionary_table(entries: pl.DataFrame, paradigm: Paradigm) -> Table:
    shown = entries.select("lemma", *entry_columns(entries))
    # Forms from marginal cells have no entry, but they lead to their lexeme. The search takes each line
    # for a word, and so puts a lexeme that has the very form before those that merely contain it.
    forms = (
        pl.concat([entries.select("lemma", "form"), paradigm.spellings.sort("form")])
        .group_by("lemma")
        .agg(forms=pl.col("form").unique(maintain_order=True).str.join("\n"))
    )
    lexemes = (
        entries.group_by("lemma", maintain_order=True)
        .first()
        .join(forms, on="lemma", maintain_order="left")
        .select(
            "lemma",
            pl.col("total").alias("tokens"),
            pl.coalesce("construction", "spelling").alias("usual"),
            pl.col("label").alias("cell"),
            "share",
            "forms",
        )
    )
    details = Details(shown, ["lemma"], "share", percent=["share"], caption="Its forms, the commonest first.")
    return Table(lexemes, {"usual": "commonest use", "forms": "all attested forms"}, ["share"], details)
