"""Tells what kind of source a lexicon is, and brings its entries into one shape."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from wuglab.data import files, lexicon_layout
from wuglab.data.language import guess_language
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables import TableSource, read_table

EXAMPLE = Path(__file__).with_name("example.tsv")


@dataclass(frozen=True)
class Entries:
    """`rows` as `lexicon_layout.entries` gives them. `where` names the source in messages."""

    name: str
    where: str
    rows: pl.DataFrame
    language: str | None = None
    segments: bool = False
    lemma_cell: str | None = None
    counts_tokens: bool = False


def read_entries(source: TableSource, options: ReadOptions) -> Entries:
    if isinstance(source, str) and source == "example":
        return Entries(
            "example", "example", lexicon_layout.entries(read_table(EXAMPLE, DEFAULTS), None), "eng"
        )
    table = read_table(source, options)
    name = files.stem(source) if isinstance(source, str | Path) else "lexicon"
    rows = lexicon_layout.entries(table, options.columns)
    return Entries(name, table.name, rows, guess_language(name), options.segments)
