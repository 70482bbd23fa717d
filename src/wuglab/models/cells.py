"""Cells as the models tell them apart."""

import polars as pl

from wuglab.data.tags import split_tags


def sort_tags(tags: pl.Series) -> pl.Series:
    """One spelling for each tag set."""
    spelt = {text: ";".join(split_tags(text)) for text in tags.unique()}
    return tags.replace_strict(spelt, return_dtype=pl.String).cast(pl.String)
