"""Lexicons as plain frames, for the benchmarks of `fill` and `audit`."""

import gzip
from pathlib import Path

import polars as pl

from wuglab.data.tags import part_of_speech


def read(path: Path, columns: tuple[str, ...] = ("lemma", "form", "tags")) -> pl.DataFrame:
    """Every line of a UniMorph file as `lemma`, `form` (null in a hole), `tags` and `pos`."""
    lines = pl.Series(gzip.decompress(path.read_bytes()).decode().split("\n")).str.normalize("NFC")
    rows = lines.str.split_exact("\t", 2).struct.rename_fields(columns).struct.unnest()
    rows = rows.filter(pl.col("tags") != "").with_columns(pl.col("form").replace("", None))
    return rows.with_columns(
        pos=pl.col("tags").replace({t: part_of_speech(t) for t in rows["tags"].unique()})
    )
