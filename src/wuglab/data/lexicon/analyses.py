"""Paralex's rival analyses: one form in several transcriptions, such as a phonetic and a phonemic one."""

import polars as pl

from wuglab.data.tables.findings import Findings
from wuglab.errors import WuglabError


def one_analysis(rows: pl.DataFrame, wanted: str | None, findings: Findings) -> pl.DataFrame:
    """The rows of one `analysis`, and those that belong to none. Rival analyses are not alternative forms.

    Unless one is `wanted`, a lexeme keeps the commonest analysis that it has. Analyses that never meet in a
    cell, such as two sources for different words, are not rivals.
    """
    tags = pl.col("analysis").str.split("|")
    every = rows.select(tags.explode()).filter(pl.col("analysis") != "")
    sizes = every.group_by("analysis", maintain_order=True).len()
    names = sizes.sort("len", descending=True, maintain_order=True)["analysis"].to_list()
    if wanted and wanted not in names:
        has = f"Its analyses are {', '.join(names)}." if names else "Its forms have no analysis_tag."
        raise WuglabError(f"{findings.name} has no analysis {wanted}. {has}")
    if wanted:
        return rows.filter((pl.col("analysis") == "") | tags.list.contains(wanted)).drop("analysis")
    if len(names) > 1:
        ranks = {name: rank for rank, name in enumerate(names)}
        best = {
            text: min(ranks.get(tag, len(names)) for tag in text.split("|"))
            for text in rows["analysis"].unique()
            if text
        }
        rows = rows.with_columns(rank=pl.col("analysis").replace_strict(best, default=None))
        rank = pl.col("rank")
        beaten = rows.filter(rank > rank.min().over("lemma", "name"))["rank"].unique().implode()
        what = f"as they belong to another analysis than {names[0]}. --analysis chooses the analysis"
        rival = rank.is_in(beaten) & (rank > rank.min().over("lemma"))
        rows = findings.drop(rows, rival, "other_analyses", what, fault=False).drop("rank")
    return rows.drop("analysis")
