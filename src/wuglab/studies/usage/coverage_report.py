"""The report of `wuglab coverage`."""

import altair as alt
import polars as pl

from wuglab.report.page import Chart, Details, Page, Section, Table
from wuglab.report.theme import PALETTE, WIDTH
from wuglab.studies.usage.attestation import Comparison

_LABELS = {
    "paradigm_size": "cells",
    "percent_full": "% full",
    "mean_cells": "cells per lexeme",
    "tokens_left_out": "left out",
}


def coverage_page(data: Comparison) -> Page:
    table = data.table.drop("pos", "common_words", "never_attested")
    several = len(data.paradigms) > 1
    common = f"% full at {data.table['common_words'].drop_nulls()[0]:,} words"
    cells = Details(data.cells.drop("cell"), ["treebank"], "tokens", {"label": "cell"})
    return Page(
        f"Coverage of {data.pos} paradigms",
        _finding(data),
        [
            Section(
                "Full paradigms",
                "A lexeme's paradigm is full if it is attested in every cell. Open a row to see the cells.",
                Table(
                    table if several else table.drop("percent_full_at_common"),
                    _LABELS | {"percent_full_at_common": common},
                    details=cells,
                ),
            ),
            Section(
                "Coverage and corpus size",
                "Each point is the mean over all consecutive stretches of that many words.",
                Chart(
                    "coverage-curve", _curve(data.curve, "percent_full", "lexemes with a full paradigm (%)")
                ),
                Chart("cells-curve", _curve(data.curve, "mean_cells", "cells attested per lexeme")),
            ),
            Section("Cells attested per lexeme", Chart("cells-per-lexeme", _distribution(data.distribution))),
            Section("The cells", *(f"{name}: {found.describe()}" for name, found in data.paradigms.items())),
        ],
    )


def _finding(data: Comparison) -> str:
    rows = data.table.drop_nulls("lexemes").sort("percent_full", "treebank").to_dicts()
    low, high = rows[0], rows[-1]
    if len(rows) == 1:
        return (
            f"In {low['treebank']}, {low['full_paradigms']:,} of {low['lexemes']:,} lexemes "
            f"({low['percent_full']:.2f}%) are attested in every cell of the {low['paradigm_size']}-cell "
            f"paradigm. The average lexeme shows {low['mean_cells']:.1f}."
        )
    if not high["full_paradigms"]:
        return "No lexeme in these treebanks is attested in every cell of its paradigm."
    ends = [
        f"{row['percent_full']:.2f}% ({row['treebank']}, {row['paradigm_size']} cells)" for row in (low, high)
    ]
    return f"The share of lexemes that are attested in every cell runs from {ends[0]} to {ends[1]}."


def _curve(curve: pl.DataFrame, column: str, title: str) -> alt.TopLevelMixin:
    legend = alt.Legend(labelLimit=220, title=None)
    shapes = ["circle", "square", "triangle-up", "diamond", "cross"]  # With 8 colours, 40 distinct marks.
    base = alt.Chart(curve.select("treebank", "words", column), width=WIDTH - 120, height=280).encode(
        x=alt.X("words:Q", scale=alt.Scale(type="log", nice=False), axis=alt.Axis(format="~s", tickCount=3)),
        y=alt.Y(
            f"{column}:Q", title=title, scale=alt.Scale(domainMax=alt.Undefined if curve[column].max() else 1)
        ),
        color=alt.Color("treebank:N", legend=legend, scale=alt.Scale(range=PALETTE)),
    )
    points = base.mark_point(filled=True, size=45).encode(
        shape=alt.Shape("treebank:N", legend=legend, scale=alt.Scale(range=shapes)),
        tooltip=[
            "treebank:N",
            alt.Tooltip("words:Q", format=","),
            alt.Tooltip(f"{column}:Q", title=title, format=".2f"),
        ],
    )
    lines = base.mark_line().encode(
        color=alt.Color("treebank:N", legend=None, scale=alt.Scale(range=PALETTE))
    )
    chart: alt.TopLevelMixin = alt.layer(lines, points).resolve_scale(
        color="independent", shape="independent"
    )
    return chart


def _distribution(distribution: pl.DataFrame) -> alt.FacetChart:
    treebanks = distribution["treebank"].n_unique()
    chart: alt.FacetChart = (
        alt.Chart(distribution, width=WIDTH // min(treebanks, 3) - 30, height=240 if treebanks == 1 else 120)
        .mark_bar()
        .encode(
            x=alt.X(
                "cells:O", axis=alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=4, ticks=False)
            ),
            y=alt.Y("lexemes:Q", axis=alt.Axis(tickCount=4)),
            tooltip=["cells:O", alt.Tooltip("lexemes:Q", format=",")],
        )
        .facet(alt.Facet("treebank:N", title=None, sort=None), columns=3)
        .resolve_scale(x="independent", y="independent")
    )
    return chart
