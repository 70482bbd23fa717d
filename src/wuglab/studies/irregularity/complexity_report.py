"""The part of a study's report that sets the size of paradigms against their unpredictability."""

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wuglab.data.grammar.names import pos_name
from wuglab.report.wording import SIGNIFICANT, listed, p_value
from wuglab.studies.irregularity.complexity import LEAST_LANGUAGES, LEXEMES, TradeOff

if TYPE_CHECKING:
    import altair as alt

    from wuglab.report.page import Chart, Section

_METHOD = (
    f"Each point is one part of speech of one language, measured on {LEXEMES} lexemes. The line is the "
    "Pareto curve, above which there is no point. The test of Cotterell, Kirov, Hulden & Eisner (2019) "
    "asks whether the area under it is smaller than when unpredictability is dealt out to the paradigms at "
    "random."
)
_MEASURES = {"held_out_error": "wrong guesses", "entropy": "entropy"}
_NOTES = {
    "measure": "The share of wrong guesses for held-out lexemes, or the mean entropy between two cells.",
    "expected_area": "The mean area when the measure is dealt out at random.",
    "p": "How often chance gives so small an area. It is not corrected for the number of tests.",
}
_SIZE = np.array([600.0, 360.0])
_MARGIN = 1.1  # The axes reach so far beyond the last point.


def trade_off_finding(tests: list[TradeOff]) -> str:
    if not tests:
        return ""
    errors, entropy = tests[:2]
    verdict = [
        "there is no clear trade-off between size and unpredictability",
        "the two measures disagree on whether larger paradigms are more predictable",
        "larger paradigms tend to be more predictable",
    ][(errors.p < SIGNIFICANT) + (entropy.p < SIGNIFICANT)]
    return (
        f"Among {errors.paradigms} paradigms, {verdict} "
        f"({p_value(errors.p)} by wrong guesses, {p_value(entropy.p)} by entropy)."
    )


def complexity_sections(
    paradigms: pl.DataFrame, tests: list[TradeOff], names: pl.DataFrame
) -> "list[Section]":
    """`names` has the `label` of each `language`."""
    from wuglab.report.page import Section, Table

    paradigms = paradigms.with_columns(pl.col("language").replace(names["language"], names["label"]))
    if (measured := paradigms.drop_nulls("cells")).is_empty():
        return []
    finding = trade_off_finding(tests) or f"The test needs {LEAST_LANGUAGES} languages."
    absent = sorted(set(paradigms["language"]) - set(measured["language"]))
    left_out = f" Left out, for want of {LEXEMES} such lexemes: {listed(absent)}." if absent else ""
    results = tests and Table(
        pl.DataFrame(tests).with_columns(pl.col("measure").replace(_MEASURES)), notes=_NOTES, filters=[]
    )
    text = f"{finding} {_METHOD}{left_out}"
    return [Section("Paradigm size and unpredictability", text, _chart(measured, tests), results or "")]


def _chart(paradigms: pl.DataFrame, tests: list[TradeOff]) -> "Chart":
    from wuglab.report.page import Chart
    from wuglab.report.theme import NARROW

    return Chart(
        "size-and-unpredictability",
        _plot(paradigms, _SIZE),
        "A trade-off would leave the upper right corner empty. Point at a paradigm to see its figures.",
        subtitle=f"n = {len(paradigms)}" + (f", {p_value(tests[0].p)}" if tests else ""),
        narrow=_plot(paradigms, np.array([NARROW, _SIZE[1]])),
    )


def _plot(paradigms: pl.DataFrame, size: np.ndarray) -> "alt.LayerChart":
    import altair as alt

    from wuglab.report import theme
    from wuglab.report.labels import FONT_SIZE, place_labels

    paradigms = paradigms.sort("cells", "held_out_error", descending=True)
    frontier = paradigms.select("cells", pl.col("held_out_error").cum_max())
    frontier = pl.concat([frontier, frontier.tail(1).with_columns(cells=pl.lit(0, pl.Int64))])
    places = paradigms.select("cells", "held_out_error").to_numpy()
    ends = (places.max(axis=0) * _MARGIN).clip(0.01)
    pixels = np.abs([0, 1] - places / ends) * size
    placed = place_labels(paradigms["language"].to_list(), pixels, size, 0)
    labelled = paradigms.hstack(placed).with_columns(pl.col("pos").map_elements(pos_name, pl.String))

    across, up = (alt.Scale(domain=[0, end], nice=False) for end in ends.tolist())
    x = alt.X("cells:Q", title="cells in the paradigm", scale=across)
    y = alt.Y("held_out_error:Q", title="wrong guesses of one form from another", scale=up).axis(format=".0%")
    curve = alt.Chart(frontier).mark_line(interpolate="step-before", color=theme.GREY, strokeWidth=1)
    points = alt.Chart(labelled).encode(
        x, y, tooltip=["language:N", "pos:N", "cells:Q", alt.Tooltip("entropy:Q", format=".3f")]
    )
    dots = points.mark_point(filled=True, size=40, opacity=1).encode(
        color=alt.Color("pos:N", title=None), shape=alt.Shape("pos:N", title=None)
    )
    labels = points.transform_filter("datum.zoom == 1").mark_text(
        dx=alt.ExprRef("datum.dx"), dy=alt.ExprRef("datum.dy"), fontSize=FONT_SIZE
    )
    chart: alt.LayerChart = curve.encode(x, y) + dots + labels.encode(text="language:N")
    return chart.properties(width=int(size[0]), height=int(size[1]))
