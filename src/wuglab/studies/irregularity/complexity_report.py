"""The part of a study's report that sets the size of paradigms against their unpredictability."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.report.wording import SIGNIFICANT, p_value
from wuglab.studies.irregularity.complexity import LEAST_LANGUAGES, LEXEMES, TradeOff

if TYPE_CHECKING:
    from wuglab.report.page import Chart, Section

_METHOD = (
    f"Each point is one part of speech of one language, measured on {LEXEMES} lexemes. The line is the "
    "Pareto curve, above which there is no point. The test of Cotterell, Kirov, Hulden & Eisner (2019) "
    "asks whether the area under it is smaller than when unpredictability is dealt out to the paradigms at "
    "random."
)


def trade_off_finding(tests: list[TradeOff]) -> str:
    if not tests:
        return ""
    test = tests[0]
    verdict = (
        "large paradigms are less often unpredictable than chance would have it"
        if test.p < SIGNIFICANT
        else "there is no clear trade-off between size and unpredictability"
    )
    return f"Among {test.paradigms} paradigms, {verdict} ({p_value(test.p)})."


def complexity_sections(paradigms: pl.DataFrame, tests: list[TradeOff]) -> "list[Section]":
    from wuglab.report.page import Section, Table

    if paradigms.is_empty():
        return []
    finding = trade_off_finding(tests) or f"The test needs {LEAST_LANGUAGES} languages."
    results = (
        Table(pl.DataFrame(tests).with_columns(pl.col("measure").str.replace_all("_", " "))) if tests else ""
    )
    return [Section("Paradigm size and unpredictability", f"{finding} {_METHOD}", _chart(paradigms), results)]


def _chart(paradigms: pl.DataFrame) -> "Chart":
    import altair as alt

    from wuglab.report import theme
    from wuglab.report.page import Chart

    frontier = paradigms.sort("cells", "held_out_error", descending=True).select(
        "cells", pl.col("held_out_error").cum_max()
    )
    frontier = pl.concat([frontier, frontier.tail(1).with_columns(cells=pl.lit(0, pl.Int64))])
    x = alt.X("cells:Q", title="cells in the paradigm")
    y = alt.Y("held_out_error:Q", title="wrong guesses of one form from another", axis=alt.Axis(format=".0%"))
    curve = (
        alt.Chart(frontier).mark_line(interpolate="step-before", color=theme.GREY, strokeWidth=1).encode(x, y)
    )
    points = alt.Chart(paradigms).encode(
        x, y, tooltip=["language:N", "pos:N", "cells:Q", alt.Tooltip("entropy:Q", format=".3f")]
    )
    dots = points.mark_point(filled=True, size=60, opacity=1).encode(
        color=alt.Color("pos:N", title=None), shape=alt.Shape("pos:N", title=None)
    )
    labels = points.mark_text(align="left", dx=6, dy=-5, fontSize=11).encode(text="language:N")
    caption = "A trade-off would leave the upper right corner empty."
    return Chart(
        "size-and-unpredictability", (curve + dots + labels).properties(width=theme.WIDTH - 40), caption
    )
