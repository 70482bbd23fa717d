"""The heat map of entropies, and the curve by the number of lexemes."""

from functools import partial
from typing import Any

import altair as alt
import polars as pl

from wuglab.data.grammar.names import cell_names
from wuglab.report.page import Chart
from wuglab.report.theme import BLUE, GREY, NARROW, VERMILION
from wuglab.report.wording import counted

_MAP_WIDTH = 620
_LARGEST_SQUARE, _LEAST_LABEL = 44, 7  # In pixels.
_LONGEST_NAME = 56  # Longer names would be cut short, and then tags say more.
_NAME_ROOM, _PHONE_NAME_ROOM, _PHONE_ROW, _PHONE_NUMBERS = 330, 150, 15, 8
_SHARES = {"p_success": "chance of success", "held_out_accuracy": "held-out accuracy"}


def heat_map(pairs: pl.DataFrame, cells: list[str], suffix: str, lexemes: int) -> Chart:
    names = cell_names(cells, short=True)
    if max(map(len, names.values())) > _LONGEST_NAME or len(set(names.values())) < len(cells):
        names = dict(zip(cells, cells, strict=True))
    order = [names[cell] for cell in cells]
    shown = pairs.select("predictor", "predicted", "pos", "n", pl.col("entropy").round(3)).with_columns(
        row=pl.col("predictor").replace(names), column=pl.col("predicted").replace(names)
    )
    square = min(_LARGEST_SQUARE, _MAP_WIDTH / len(order))
    labels: dict[str, Any] = {
        "labelFontSize": min(12, max(square, _LEAST_LABEL + 2)),
        "labelLimit": _NAME_ROOM,
    }
    if square < _LEAST_LABEL + 2:
        labels["values"] = order[:: -int(-(_LEAST_LABEL + 3) // square)]
    wide = _squares(shown, order, labels, labels | {"labelAngle": -90})

    # A phone has no room for names above the columns, so rows and columns share numbers.
    number = "indexof(domain('x'), datum.value) + 1"
    rows = {"labelExpr": f"({number}) + ' ' + datum.value", "labelLimit": _PHONE_NAME_ROOM}
    columns = {"labelExpr": number, "labelAngle": 0, "values": order[:: -(-len(order) // _PHONE_NUMBERS)]}
    narrow = _squares(shown, order, rows, columns)
    caption = (
        "How uncertain the cell of each column is, given the cell of each row. Click a square to see the "
        "competing patterns and their lexemes."
    )
    return Chart(
        f"entropy{suffix}",
        wide.properties(width=square * len(order), height=square * len(order)),
        caption,
        "Conditional entropy between cells",
        counted(lexemes, "lexeme"),
        narrow.properties(width=NARROW, height=max(_PHONE_ROW * len(order), 2 * _LARGEST_SQUARE)),
    )


def _squares(
    pairs: pl.DataFrame, order: list[str], rows: dict[str, Any], columns: dict[str, Any]
) -> alt.Chart:
    colours = alt.Scale(
        domain=[0, pairs["entropy"].fill_null(0).to_numpy().max(initial=0.1).item()],
        range=["#F4F6F8", BLUE, "#0B1F33"],
        interpolate="lab",
    )
    scale, axis = alt.Scale(domain=order), partial(alt.Axis, ticks=False, domain=False)
    chart: alt.Chart = (
        alt.Chart(pairs)
        .mark_rect(cursor="pointer")
        .encode(
            x=alt.X("column:N", title="predicted cell", scale=scale, axis=axis(orient="top", **columns)),
            y=alt.Y("row:N", title="known cell", scale=scale, axis=axis(**rows)),
            color=alt.Color(
                "entropy:Q", title="bits", scale=colours, legend=alt.Legend(gradientThickness=10)
            ),
            tooltip=[
                alt.Tooltip("row:N", title="known"),
                alt.Tooltip("column:N", title="predicted"),
                alt.Tooltip("entropy:Q", title="bits"),
                alt.Tooltip("n:Q", title="lexemes"),
            ],
        )
    )
    return chart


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
