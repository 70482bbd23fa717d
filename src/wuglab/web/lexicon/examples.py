"""The example lexicon as a project's file: whole, or as a field table with gaps."""

from typing import Any
from zlib import crc32

import polars as pl

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.lexicon.sources import EXAMPLE

Example = tuple[str, bytes, dict[str, Any]]  # The file's name, its content, and how to read it.


def _whole() -> Example:
    return "english-verbs.tsv", EXAMPLE.read_bytes(), {"frequency_of": "forms"}


def _with_gaps() -> Example:
    """A sixth of the verbs, a row each, with a sixth of their forms left out."""

    def chosen(words: pl.Series) -> pl.Series:
        return pl.Series([crc32(word.encode()) % 6 == 0 for word in words])

    rows = read_lexicon("example").rows
    rows = rows.filter(chosen(rows["lemma"]))
    rows = rows.filter(~chosen(rows["tags"] + rows["lemma"]))
    cells = rows.group_by("lemma", "tags", maintain_order=True).agg(pl.col("form").str.join("/"))
    table = cells.pivot("tags", index="lemma", values="form")
    credit = [line for line in EXAMPLE.read_text("utf-8").splitlines(keepends=True) if line.startswith("#")]
    return "english-verbs-with-gaps.tsv", "".join([*credit, table.write_csv(separator="\t")]).encode(), {}


EXAMPLES = {"whole": _whole, "gaps": _with_gaps}
