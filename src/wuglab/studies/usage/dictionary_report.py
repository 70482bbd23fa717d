"""The dictionary in a report: a table of lexemes that is searched by any form, and opens into entries."""

import polars as pl

from wuglab.data.treebank.cells import Paradigm
from wuglab.data.treebank.features import join_cell, split_cell
from wuglab.report.page import Details, Grid, Table

_MOST_EMPTY_CELLS = 60  # A larger paradigm shows only the cells that a lexeme fills.
_NOTES = {
    "tokens": "How often the lexeme occurs in the treebank.",
    "cell": "The cell that has most of its tokens, whatever their forms.",
    "share": "That cell's share of the lexeme's tokens.",
    "forms": "The forms in that cell, the commonest first.",
    "construction": "The words that typically stand around the first of them.",
    "cells": "The number of cells in which the lexeme is attested.",
}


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


def dictionary_table(entries: pl.DataFrame, profiles: pl.DataFrame, paradigm: Paradigm) -> Table:
    """`entries` are in the order of `by_cell`."""
    entries = entries.join(_named_cells(entries, paradigm), on=["cell", "label"], maintain_order="left")
    entries = entries.with_columns(label="named")
    lexemes = (
        entries.filter(pl.col("label") == pl.first("label").over("lemma"))
        .group_by("lemma", maintain_order=True)
        .agg(
            tokens=pl.first("total"),
            cell=pl.first("label"),
            share=pl.first("cell_share"),
            forms=pl.col("spelling").str.join(" / "),
            construction=pl.first("construction"),
        )
        .join(profiles.group_by("lemma").len("cells"), on="lemma", maintain_order="left")
    )
    forms = entries.select("lemma", *entry_columns(entries))
    # Forms from marginal cells have no entry, but they lead to their lexeme.
    others = paradigm.spellings.join(entries, on=["lemma", "form"], how="anti").sort("form")
    return Table(
        lexemes if lexemes["construction"].count() else lexemes.drop("construction"),
        {"cell": "commonest cell", "forms": "its forms", "cells": "cells attested"},
        ["share"],
        [
            _paradigms(profiles, paradigm),
            Details(forms, ["lemma"], percent=["share"], cells=["cell"], heading="Each form in use"),
            Details(others, ["lemma"], heading="Other forms, whose tokens were not counted"),
        ],
        notes=_NOTES,
        cells=["cell"],
        search=["lemma"],
        filters=["cell", "tokens"],
        facts=["tokens", "cell", "cells"],
        holds="this dictionary",
    )


def _paradigms(profiles: pl.DataFrame, paradigm: Paradigm) -> Details:
    form = pl.concat_str("form", pl.col("rivals").replace("", None), separator=" / ", ignore_nulls=True)
    cells = profiles.select("lemma", "cell", form, "share", tokens="count")
    if paradigm.grid and len(paradigm.labels) <= _MOST_EMPTY_CELLS:
        whole = (
            cells.select("lemma").unique(maintain_order=True).join(paradigm.cells.drop("label"), how="cross")
        )
        cells = whole.join(cells, on=["lemma", "cell"], how="left", maintain_order="left")
    return Details(
        cells,
        ["lemma"],
        "share",
        percent=["share"],
        caption="Each cell, with its share of the lexeme's tokens.",
        grid=Grid("cell"),
        cells=["cell"],
        search=(),
    )


def _named_cells(entries: pl.DataFrame, paradigm: Paradigm) -> pl.DataFrame:
    """For each `cell` and `label`, the features that the label keeps, as the cell `named`."""

    def named(cell: str, label: str) -> str:
        parts = zip(split_cell(cell).items(), paradigm.labels[cell].split("."), strict=False)
        return join_cell(dict(feature for feature, part in parts if part in label.split(".")))

    pairs = entries.select("cell", "label").unique()
    return pairs.with_columns(named=pl.Series([named(*pair) for pair in pairs.rows()], dtype=pl.String))
