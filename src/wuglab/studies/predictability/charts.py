"""The heat map of entropies, and the curve by the number of lexemes."""

from typing import Any

import altair as alt
import polars as pl

from wuglab.data.grammar.names import cell_names
from wuglab.report.page import Chart
from wuglab.report.theme import BLUE, GREY, VERMILION
from wuglab.report.wording import counted

_MAP_WIDTH = 620
_LARGEST_SQUARE, _LEAST_LABEL = 44, 7  # In pixels.
_LONGEST_NAME = 32  # Longer names would be cut short, and then tags say more.
_SHARES = {"p_success": "chance of success", "held_out_accuracy": "held-out accuracy"}


def heat_map(pairs: pl.DataFrame, cells: list[str], suffix: str, lexemes: int) -> Chart:
    names = cell_names(cells, short=True)
    if max(map(len, names.values())) > _LONGEST_NAME or len(set(names.values())) < len(cells):
        names = dict(zip(cells, cells, strict=True))
    order = [names[cell] for cell in cells]
    square = min(_LARGEST_SQUARE, _MAP_WIDTH / len(order))
    labels: dict[str, Any] = {
        "labelFontSize": min(12, max(square, _LEAST_LABEL + 2)),
        "labelLimit": 190,
        "ticks": False,
        "domain": False,
    }
    if square < _LEAST_LABEL + 2:
        labels["values"] = order[:: -int(-(_LEAST_LABEL + 3) // square)]
    shown = pairs.select("predictor", "predicted", "pos", "n", pl.col("entropy").round(3)).with_columns(
        row=pl.col("predictor").replace(names), column=pl.col("predicted").replace(names)
    )
    colours = alt.Scale(
        domain=[0, pairs["entropy"].fill_null(0).to_numpy().max(initial=0.1).item()],
        range=["#F4F6F8", BLUE, "#0B1F33"],
        interpolate="lab",
    )
    chart = (
        alt.Chart(shown)
        .mark_rect(cursor="pointer")
        .encode(
            x=alt.X(
                "column:N",
                title="predicted cell",
                scale=alt.Scale(domain=order),
                axis=alt.Axis(orient="top", labelAngle=-90, **labels),
            ),
            y=alt.Y("row:N", title="known cell", scale=alt.Scale(domain=order), axis=alt.Axis(**labels)),
            color=alt.Color(
                "entropy:Q", title="bits", scale=colours, legend=alt.Legend(gradientThickness=10)
            ),
            tooltip=[
                "predictor:N",
                "predicted:N",
                alt.Tooltip("entropy:Q", title="bits"),
                alt.Tooltip("n:Q", title="lexemes"),
            ],
        )
        .properties(width=square * len(order), height=square * len(order))
    )
    caption = (
        "How uncertain the cell of each column is, given the cell of each row. Click a square to see the "
        "competing patterns and their lexemes."
    )
    title, subtitle = "Conditional entropy between cells", counted(lexemes, "lexeme")
    return Chart(f"entropy{suffix}", chart, caption, title, subtitle)


def curve_chart(points: pl.DataFrame, suffix: str) -> Chart | str:
    if len(points) < 2:
        return ""
    ticks = alt.Axis(values=points["lexemes"].to_list(), format=",d")
    x = alt.X("lexemes:Q", scale=alt.Scale(type="log", nice=False, padding=10), axis=ticks)
    entropy = (
        alt.Chart(points).mark_line(point=True).encode(x, alt.Y("entropy:Q", title="mean entropy (bits)"))
    )
    shares = points.rename(_SHARES).unpivot(list(_SHARES.values()), index="lexemes")
    success = (
        alt.Chart(shares)
        .mark_line(point=True)
        .encode(
            x,
            alt.Y(
                "value:Q",
                title=None,
                scale=alt.Scale(zero=False),
                axis=alt.Axis(format=".0%", tickMinStep=0.01),
            ),
            alt.Color(
                "variable:N",
                title=None,
                scale=alt.Scale(range=[GREY, VERMILION]),
                legend=alt.Legend(orient="bottom"),
            ),
        )
    )
    chart = alt.hconcat(*(side.properties(width=300, height=200) for side in (entropy, success)))
    caption = (
        f"Random parts of the lexicon, over {points['pairs'][0]} pairs of cells. With few lexemes, "
        "patterns have narrow contexts and seldom compete, so the entropy is too low."
    )
    return Chart(f"curve{suffix}", chart, caption, "Predictability by the size of the lexicon")
