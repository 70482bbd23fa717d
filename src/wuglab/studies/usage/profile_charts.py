"""Figure 1 and Tables 4–6 of Janda & Tyers (2018), as charts."""

from functools import partial

import altair as alt
import numpy as np
import polars as pl

from wuglab.report.labels import FONT_SIZE, place_labels
from wuglab.report.theme import BLUE, GREY, INK, NARROW, SKY, VERMILION, WIDTH
from wuglab.report.wording import percent
from wuglab.studies.usage.correspondence import ProfileMap
from wuglab.studies.usage.shares import BANDS

_MOST_CELL_LABELS = 14
_KEY_LEXEMES = 8  # Of the most frequent, and as many of the most distinctive.
_GAP = "\u2003" * 3  # Plain spaces would be run together.
_LETTER = 7  # Pixels.
_MOST_ROWS = 30


def profile_map(
    found: ProfileMap, labels: dict[str, str], narrow: bool = False
) -> alt.LayerChart | alt.FacetChart:
    """Lexemes and cells on the first two factors. Zooming in makes room for more labels."""
    size = np.array([NARROW, 420.0] if narrow else [WIDTH + 100, 580.0])
    margin = np.array([20 if narrow else 55, 25])  # Pixels kept free around the points, for their labels.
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
    # Frequent and distinctive cells and lexemes take turns at placing their labels. Minor cells come last.
    pull = pl.sum_horizontal(pl.col(f"contribution{n}") * (found.share(n) or 0) for n in (1, 2))
    rank = pl.min_horizontal(
        by.rank("ordinal", descending=True).over("kind") for by in (pl.col("tokens"), pull)
    )
    most = pl.when(is_cell).then(_MOST_CELL_LABELS).otherwise(_KEY_LEXEMES) // (3 if narrow else 1)
    points = points.with_columns(major=rank <= most)
    points = points.sort(~pl.col("major"), is_cell & ~pl.col("major"), rank, ~is_cell, "label")

    xy = points.select(x, y).to_numpy()
    centre, extent = (xy.max(axis=0) + xy.min(axis=0)) / 2, np.maximum(np.ptp(xy, axis=0), 1e-6)
    scale = (size - 2 * margin) / extent
    low, high = centre - size / scale / 2, centre + size / scale / 2
    pixels = np.column_stack([xy[:, 0] - low[0], high[1] - xy[:, 1]]) * scale
    points = points.hstack(
        place_labels(points["label"].to_list(), pixels, size, points.filter("major").height)
    )

    titles = [_axis_title(found, factor, labels, size[factor - 1]) for factor in (1, 2)]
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
        marks.add_params(moving), halos, letters, data=points.reverse(), width=size[0], height=size[1]
    )


def _axis_title(found: ProfileMap, factor: int, labels: dict[str, str], room: float) -> list[str]:
    """The cells at each end, as many as fit, and how much of the variation lies along the axis."""
    if not (share := found.share(factor)):
        return ["log₁₀ tokens"]
    low, high = (found.poles()[end] for end in (("left", "right"), ("bottom", "top"))[factor - 1])
    for most in (3, 2, 1):
        first, second = ("; ".join(labels[cell] for cell in cells[:most]) for cells in (low, high))
        lines = [f"← {first}{_GAP}{second} →"]
        if (len(lines[0]) + len(_GAP)) * _LETTER < room:
            break
    else:
        lines = [f"← {first}", f"{second} →"]
    return [*lines, f"Factor {factor} ({share:.1%} of the variation, or inertia)"]


def profile_grid(comparison: pl.DataFrame, narrow: bool = False) -> alt.LayerChart | alt.FacetChart:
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
        "form",
    )
    texts = [
        "" if form is None else percent(share) if narrow else f"{form}  {percent(share)}"
        for form, share in rows.select("form", "share").rows()
    ]
    rows = rows.with_columns(text=pl.Series(texts))
    width = min(_LETTER * max(map(len, texts)) + 20, 220)
    base = alt.Chart().encode(
        x=alt.X(
            "lemma:N",
            sort=None,
            title=None,
            axis=alt.Axis(
                orient="top",
                labelAngle=-60 if narrow else 0,
                labelFontWeight="bold",
                ticks=False,
                domain=False,
                labelPadding=6,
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
            "form:N",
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
