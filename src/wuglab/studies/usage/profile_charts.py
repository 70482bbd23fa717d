"""Figure 1 and Tables 4–6 of Janda & Tyers (2018), as charts."""

from functools import partial

import altair as alt
import numpy as np
import polars as pl

from wuglab.report.labels import FONT_SIZE, place_labels
from wuglab.report.theme import BLUE, GREY, INK, SKY, VERMILION, WIDTH
from wuglab.studies.usage.correspondence import ProfileMap
from wuglab.studies.usage.shares import BANDS

_SIZE = np.array([WIDTH + 100.0, 580.0])
_MOST_CELL_LABELS = 30
_MOST_ROWS = 30
_MARGIN = np.array([55, 25])  # Pixels kept free around the points, for their labels.


def profile_map(found: ProfileMap, labels: dict[str, str]) -> alt.LayerChart | alt.FacetChart:
    """Lexemes and cells on the first two factors. Zooming in makes room for more labels."""
    is_cell = pl.col("kind") == "cell"
    x, y = pl.col("factor1"), pl.col("factor2")
    points = found.points.with_columns(
        y.fill_null(0),
        lemma=pl.when(~is_cell).then("label"),
        label=pl.when(is_cell).then(pl.col("label").replace(labels)).otherwise("label"),
    )
    if len(found.inertia) == 1:  # Two cells give one factor. Spread the lexemes out by their frequency.
        height = pl.when(~is_cell).then(pl.col("tokens").log10())
        points = points.with_columns(factor2=height.fill_null(height.median()))
    # The commonest cells get their labels first, then the lexemes from the edge of the map inwards.
    major = is_cell & (pl.col("tokens").rank("ordinal", descending=True).over("kind") <= _MOST_CELL_LABELS)
    reach = pl.when(is_cell).then(pl.col("tokens")).otherwise((x - x.mean()) ** 2 + (y - y.mean()) ** 2)
    points = points.sort(~major, is_cell, -reach, "label")

    xy = points.select(x, y).to_numpy()
    centre, extent = (xy.max(axis=0) + xy.min(axis=0)) / 2, np.maximum(np.ptp(xy, axis=0), 1e-6)
    scale = (_SIZE - 2 * _MARGIN) / extent
    low, high = centre - _SIZE / scale / 2, centre + _SIZE / scale / 2
    pixels = np.column_stack([xy[:, 0] - low[0], high[1] - xy[:, 1]]) * scale
    points = points.hstack(
        place_labels(points["label"].to_list(), pixels, _SIZE, points.filter(major).height)
    )

    titles = [
        f"Factor {factor} ({share:.1%} of the inertia)" if (share := found.share(factor)) else "log₁₀ tokens"
        for factor in (1, 2)
    ]
    scales = [alt.Scale(domain=[low[i], high[i]], nice=False, zero=False) for i in (0, 1)]
    zero = alt.expr(f"datum.value == 0 ? '{GREY}' : '#F3F5F7'")
    colours = alt.Scale(domain=["lexeme", "cell"], range=[BLUE, VERMILION])
    base = alt.Chart().encode(
        x=alt.X("factor1:Q", title=titles[0], scale=scales[0], axis=alt.Axis(gridColor=zero, tickCount=8)),
        y=alt.Y("factor2:Q", title=titles[1], scale=scales[1], axis=alt.Axis(gridColor=zero, tickCount=8)),
        tooltip=[
            alt.Tooltip("label:N", title="name"),
            alt.Tooltip("tokens:Q", format=","),
            alt.Tooltip("contribution1:Q", title="share of factor 1", format=".1%"),
            alt.Tooltip("contribution2:Q", title="share of factor 2", format=".1%"),
            alt.Tooltip("quality:Q", title="shown by the map", format=".0%"),
        ],
    )
    legend = alt.Legend(title=None, orient="top")
    marks = base.mark_point(
        filled=True, size=alt.expr("datum.kind == 'cell' ? 90 : 30"), opacity=0.7, clip=True
    ).encode(
        color=alt.Color("kind:N", scale=colours, legend=legend),
        shape=alt.Shape(
            "kind:N",
            scale=alt.Scale(domain=["lexeme", "cell"], range=["circle", "triangle-up"]),
            legend=legend,
        ),
    )
    zoom = f"{high[0] - low[0]} / span(domain('x'))"
    text = partial(
        base.transform_filter("isValid(datum.zoom)").mark_text,
        text=alt.expr(f"datum.zoom <= 1.001 * {zoom} ? datum.label : ''"),
        dx=alt.expr("datum.dx"),
        dy=alt.expr("datum.dy"),
        fontWeight=alt.expr("datum.kind == 'cell' ? 'bold' : 'normal'"),
        fontSize=FONT_SIZE,
        clip=True,
    )
    halos = text(stroke="white", strokeWidth=4, strokeJoin="round").transform_filter("datum.kind == 'cell'")
    letters = text(color=alt.expr(f"datum.kind == 'cell' ? '{VERMILION}' : '{INK}'"))
    moving = alt.selection_interval(name="view", bind="scales", zoom="wheel![event.ctrlKey || event.metaKey]")
    return alt.layer(
        marks.add_params(moving), halos, letters, data=points.reverse(), width=_SIZE[0], height=_SIZE[1]
    )


def profile_grid(comparison: pl.DataFrame) -> alt.LayerChart | alt.FacetChart:
    """Profiles side by side: bold over 20%, plain from 10%, grey below that, and blank where unattested."""
    busiest = (
        comparison.group_by("label", maintain_order=True)
        .agg(pl.col("share").sum())
        .top_k(_MOST_ROWS, by="share")
    )
    rows = comparison.filter(pl.col("label").is_in(busiest["label"].implode())).select(
        "lemma",
        "label",
        "count",
        "share",
        "band",
        text=pl.format("{}  {}%", "form", (100 * pl.col("share")).round().cast(pl.Int64)).fill_null(""),
    )
    width = min(7 * max(map(len, rows["text"])) + 20, 220)
    base = alt.Chart().encode(
        x=alt.X(
            "lemma:N",
            sort=None,
            title=None,
            axis=alt.Axis(
                orient="top", labelAngle=0, labelFontWeight="bold", ticks=False, domain=False, labelPadding=6
            ),
        ),
        y=alt.Y(
            "label:N",
            sort=None,
            title=None,
            axis=alt.Axis(ticks=False, domain=False, labelLimit=260, labelPadding=6),
        ),
        tooltip=[
            "lemma:N",
            alt.Tooltip("label:N", title="cell"),
            "count:Q",
            alt.Tooltip("share:Q", format=".1%"),
        ],
    )
    shades = base.mark_rect(stroke="#EDF0F3").encode(
        color=alt.Color(
            "share:Q",
            scale=alt.Scale(domain=[0, 1], range=["white", SKY], type="sqrt", interpolate="rgb"),
            legend=None,
        )
    )
    text = base.mark_text(
        fontSize=12,
        limit=width,
        fontWeight=alt.expr(f"datum.band == '{BANDS[0]}' ? 'bold' : 'normal'"),
        color=alt.expr(f"datum.band == '{BANDS[2]}' ? '#616E7C' : '{INK}'"),
    ).encode(text="text:N")
    return alt.layer(shades, text, data=rows, width=alt.Step(width), height=alt.Step(21))
