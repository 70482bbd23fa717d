"""Sets of tags that differ only in case: one cell typed in two ways, or two cells of a user's own scheme."""

from collections import defaultdict

import polars as pl

from wuglab.data.tables.findings import Findings
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError


def settle_case(rows: pl.DataFrame, tag_case: str | None, findings: Findings) -> pl.DataFrame:
    """Give `v;pst` the commoner spelling `V;PST`, unless the lexemes or `tag_case` tell the two apart."""
    variants = _variants(rows)
    if tag_case == "keep" or variants.is_empty():
        return rows
    rows = rows.with_columns(pl.col("tags").cast(pl.String))
    concerned = rows.join(variants, on="tags", maintain_order="left")
    if tag_case is None and _case_matters(concerned.drop_nulls("form"), findings.name):
        return rows
    concerned = concerned.with_columns(odd=pl.col("variant") != pl.col("variant").mode().min().over("cell"))
    odd = concerned.with_columns(usual=pl.col("tags").filter(~pl.col("odd")).min().over("cell")).filter("odd")
    what = "with tags in another case, read as the usual ones unless you give `--tag-case keep`"
    findings.record("tag_case", odd, None if tag_case else what)
    return rows.with_columns(pl.col("tags").replace(dict(odd.select("tags", "usual").unique().rows())))


def _variants(rows: pl.DataFrame) -> pl.DataFrame:
    """The `tags` that have a twin in another case: their `variant` in one order, and their `cell`, folded."""
    cells = defaultdict(list)
    for tags in rows["tags"].unique():
        parts = split_tags(tags)
        cells[";".join(sorted(part.casefold() for part in parts))].append((tags, ";".join(parts)))
    found = [(tags, variant, cell) for cell, spellings in cells.items() for tags, variant in spellings]
    table = pl.DataFrame(found, dict.fromkeys(["tags", "variant", "cell"], pl.String), orient="row")
    return table.filter(pl.col("variant").n_unique().over("cell") > 1)


def _case_matters(rows: pl.DataFrame, name: str) -> bool:
    """True if most lexemes fill both twins of every pair, and false if none has different forms in them."""
    lexeme = ["lemma", "pos", "cell"]
    rows = rows.with_columns(
        variants=pl.col("variant").n_unique().over(lexeme),
        with_form=pl.col("variant").n_unique().over(*lexeme, "form"),
    )
    contrasts = rows.filter(pl.col("with_form") < pl.col("variants"))
    if contrasts.is_empty():
        return False
    shares = rows.unique(lexeme).group_by("cell").agg(both=(pl.col("variants") > 1).mean())
    cell, both = shares.sort("both", "cell").row(0)
    if both > 0.5:
        return True
    first, second = rows.filter(cell=cell).unique("variant", keep="first", maintain_order=True).to_dicts()[:2]
    raise WuglabError(
        f"{name}: {first['tags']} (line {first['line']}) and {second['tags']} (line {second['line']}) differ "
        f"only in case, and {contrasts['lemma'][0]!r} has different forms under such tags. Give "
        "`--tag-case ignore` if they mean one cell, or `--tag-case keep` if they mean two."
    )
