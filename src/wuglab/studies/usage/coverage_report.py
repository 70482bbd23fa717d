"""The report of `wuglab coverage`."""

import altair as alt
import polars as pl

from wuglab.data.grammar.names import pos_name
from wuglab.report.page import Chart, Details, Grid, Page, Section, Table
from wuglab.report.theme import PALETTE, WIDTH
from wuglab.report.wording import counted, listed
from wuglab.studies.usage.attestation import Comparison

_LABELS = {
    "paradigm_size": "cells",
    "percent_full": "% full",
    "mean_cells": "cells per lexeme",
    "tokens_left_out": "left out",
}
_NOTES = {
    "words": "The size of the treebank, in running words.",
    "paradigm_size": "The cells of the paradigm, as this treebank shows it.",
    "full_paradigms": "The number of lexemes that are attested in every cell.",
    "percent_full": "The share of the lexemes that are attested in every cell.",
    "mean_cells": "The number of cells in which the average lexeme is attested.",
    "percent_full_at_common": "The share in a stretch as long as the smallest treebank. Longer texts fill "
    "more cells, so this is the fair comparison.",
    "tokens": "The running words of this part of speech that were counted.",
    "tokens_left_out": "Those that were not. The end of this page says why.",
}
_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down"]
_MOST_NAMES = 7


def coverage_page(data: Comparison) -> Page:
    names, pos = list(data.paradigms), pos_name(data.pos)
    title = f"Coverage of {pos} paradigms in {listed(names) if len(names) < 3 else f'{len(names)} treebanks'}"
    curves = [
        Chart(
            name,
            _curve(data.curve, column, axis),
            _NOTES[column],
            f"{axis.capitalize()}, by the length of the text",
        )
        for name, column, axis in [
            ("coverage-curve", "percent_full", "full paradigms (%)"),
            ("cells-curve", "mean_cells", "cells per lexeme"),
        ]
    ]
    return Page(
        title,
        _finding(data),
        [
            Section(
                "Full paradigms",
                "A lexeme's paradigm is full if the treebank attests it in every cell. Click a treebank to "
                "see how often each cell is used.",
                _table(data),
            ),
            Section(
                "Coverage and corpus size",
                "What a shorter text would show. Each point is the mean over all consecutive stretches of "
                "that many words.",
                *curves,
            ),
            Section("Cells attested per lexeme", Chart("cells-per-lexeme", _distribution(data.distribution))),
            Section(
                "What was counted", *(f"{name}: {own.describe()}" for name, own in data.paradigms.items())
            ),
        ],
        subject=f"{names[0]}-{pos}" if len(names) == 1 else pos,
    )


def _finding(data: Comparison) -> str:
    rows = data.table.drop_nulls("lexemes").sort("percent_full", "treebank").to_dicts()
    low, high, lexeme = rows[0], rows[-1], pos_name(data.pos)
    if len(rows) == 1:
        full = low["full_paradigms"]
        return (
            f"In {low['treebank']}, {full:,} of {counted(low['lexemes'], lexeme)} ({_share(low)}) "
            f"{'is' if full == 1 else 'are'} attested in every cell of the {low['paradigm_size']}-cell "
            f"paradigm. The average {lexeme} is attested in {low['mean_cells']:.2f} cells."
        )
    if not high["full_paradigms"]:
        return f"No {lexeme} in these treebanks is attested in every cell of its paradigm."
    start = f"The share of {lexeme}s that are attested in every cell"
    if _share(low) == _share(high):
        return f"{start} is {_share(low)} in all {len(rows)} treebanks."

    def end(row: dict[str, float]) -> str:
        tied = [other for other in rows if _share(other) == _share(row)]
        sizes = sorted({other["paradigm_size"] for other in tied})
        cells = f"{sizes[0]} to {sizes[-1]} cells" if len(sizes) > 1 else counted(sizes[0], "cell")
        return f"{_share(row)} in {listed([other['treebank'] for other in tied], _MOST_NAMES)} ({cells})"

    return f"{start} runs from {end(low)} to {end(high)}."


def _share(row: dict[str, float]) -> str:
    return f"{row['percent_full']:.2f}%"


def _table(data: Comparison) -> Table:
    first = ["treebank", "paradigm_size", "percent_full", "full_paradigms", "lexemes"]
    table = data.table.select(*first, pl.exclude(*first, "pos", "common_words", "never_attested"))
    common = f"% full at {data.table['common_words'].drop_nulls()[0]:,} words"
    use = data.cells.select(
        "treebank", "cell", "tokens", "lexemes", share=pl.col("tokens") / pl.sum("tokens").over("treebank")
    )
    return Table(
        table if len(data.paradigms) > 1 else table.drop("percent_full_at_common"),
        _LABELS | {"percent_full_at_common": common},
        details=Details(
            use,
            ["treebank"],
            "share",
            percent=["share"],
            cells=["cell"],
            grid=Grid("cell", "tokens"),
            caption="The tokens in each cell, and their share of all.",
        ),
        notes=_NOTES,
        decimals=dict.fromkeys(["percent_full", "percent_full_at_common", "mean_cells"], 2),
    )


def _curve(curve: pl.DataFrame, column: str, title: str) -> alt.TopLevelMixin:
    """A line for each treebank or, if there are more than colours, a panel."""
    names = curve["treebank"].unique(maintain_order=True).to_list()
    lines = alt.Chart(curve.select("treebank", "words", column)).encode(
        x=alt.X(
            "words:Q",
            title="words (log scale)",
            scale=alt.Scale(type="log", nice=False, padding=6),
            axis=alt.Axis(format="~s", values=[10**power for power in range(10)]),
        ),
        y=alt.Y(
            f"{column}:Q", title=title, scale=alt.Scale(domainMax=alt.Undefined if curve[column].max() else 1)
        ),
        tooltip=[
            "treebank:N",
            alt.Tooltip("words:Q", format=","),
            alt.Tooltip(f"{column}:Q", title=title, format=".2f"),
        ],
    )
    if len(names) > len(PALETTE):
        panels = _panels(lines.mark_line(point=True).properties(width=WIDTH // 4, height=110), 4)
        apart: alt.TopLevelMixin = panels.resolve_axis(x="independent")  # Or empty places get an axis too.
        return apart
    legend, colours = alt.Legend(labelLimit=220, title=None), alt.Scale(domain=names, range=PALETTE)
    points = lines.mark_point(filled=True, size=45, opacity=1).encode(
        color=alt.Color("treebank:N", legend=legend, scale=colours),
        shape=alt.Shape("treebank:N", legend=legend, scale=alt.Scale(domain=names, range=_SHAPES)),
    )
    lines = lines.mark_line().encode(color=alt.Color("treebank:N", legend=None, scale=colours))
    chart: alt.TopLevelMixin = alt.layer(lines, points, width=WIDTH - 120, height=280).resolve_scale(
        color="independent", shape="independent"
    )
    return chart


def _distribution(distribution: pl.DataFrame) -> alt.TopLevelMixin:
    axis = alt.Axis(labelAngle=0, labelOverlap=True, labelSeparation=4, ticks=False)
    bars: alt.Chart = (
        alt.Chart(distribution, width=WIDTH, height=240)
        .mark_bar()
        .encode(
            x=alt.X("cells:O", title="cells attested", axis=axis),
            y=alt.Y("lexemes:Q", axis=alt.Axis(tickCount=4)),
            tooltip=["cells:O", alt.Tooltip("lexemes:Q", format=",")],
        )
    )
    if distribution["treebank"].n_unique() == 1:
        return bars
    panels = _panels(bars.properties(width=WIDTH // 3, height=110), 3)
    chart: alt.TopLevelMixin = panels.resolve_scale(x="independent", y="independent")
    return chart


def _panels(chart: alt.Chart, columns: int) -> alt.FacetChart:
    return chart.facet(alt.Facet("treebank:N", title=None, sort=None), columns=columns)
