"""Charts of one language: irregularity against frequency, and how irregularity is spread."""

import math

import altair as alt
import numpy as np
import polars as pl

from wuglab.report import theme
from wuglab.report.labels import FONT_SIZE, place_labels
from wuglab.report.page import Chart
from wuglab.report.wording import counted, p_value, signed
from wuglab.scoring.correlation import Correlation
from wuglab.scoring.scores import SOUND

IRREGULARITY = "irregularity (ι)"
_WIDTH, _HEIGHT, _PADDING = 750, 360, 16
_MOST_POINTS = {"lexeme": 20_000, "form": 8_000}
_EXTREMES = 250
_LABELS = 20
_CROSS = "M-1,-1L1,1M-1,1L1,-1"


def frequency_chart(
    items: pl.DataFrame, level: str, correlation: Correlation, keys: list[str], name: str, unit: str
) -> Chart:
    """A point for each item of `Irregularity.items(level)`. `keys` name the lexeme that a click opens."""
    word = "form" if level == "form" else "lemma"
    words = list(dict.fromkeys([word, *keys]))
    shown = _thinned(items, _MOST_POINTS[level]).select(
        *words, pl.col("frequency", "irregularity").cast(pl.Float64).round_sig_figs(4), "suspect"
    )
    suspects = shown.filter(~SOUND)
    ends = np.array(items.select(low=pl.min("frequency"), high=pl.max("frequency")).row(0), dtype=float)
    decades = [
        10.0**power for power in range(math.ceil(np.log10(ends[0])), math.floor(np.log10(ends[1])) + 1)
    ]
    position = {
        "x": alt.X(
            "frequency:Q",
            title=f"frequency, {unit} (log scale)",
            scale=alt.Scale(type="log", nice=False, padding=_PADDING),
            axis=alt.Axis(format=",~r", values=decades if len(decades) > 1 else alt.Undefined),
        ),
        "y": alt.Y("irregularity:Q", title=IRREGULARITY, scale=alt.Scale(nice=False, padding=_PADDING)),
    }
    tooltip = [
        *(alt.Tooltip(f"{name}:N") for name in words),
        alt.Tooltip("irregularity:Q", title="ι", format=".2f"),
        alt.Tooltip("frequency:Q", format=",.4~r"),
    ]
    size, opacity = (36, 0.5) if shown.height < 3000 else (18, 0.3)
    layers = [
        alt.Chart(pl.DataFrame({"irregularity": [0]}))
        .mark_rule(color=theme.GREY, strokeDash=[4, 4])
        .encode(y=position["y"]),
        alt.Chart(shown.filter(SOUND).drop("suspect"))
        .mark_circle(size=size, opacity=opacity, aria=False, cursor="pointer")
        .encode(**position, tooltip=tooltip),
    ]
    caption = f"Each dot is a {level}: hover for the word, click for its paradigm."
    if suspects.height:
        layers.append(
            alt.Chart(suspects)
            .mark_point(shape=_CROSS, color=theme.GREY, strokeWidth=1.2, aria=False, cursor="pointer")
            .encode(**position, tooltip=[*tooltip, alt.Tooltip("suspect:N", title="probable error")])
        )
        caption += " A grey cross is a probable error in the lexicon."
    if correlation.slope is not None and correlation.intercept is not None:
        fitted = pl.DataFrame(
            {"frequency": ends, "irregularity": correlation.intercept + correlation.slope * np.log(ends)}
        )
        layers.append(alt.Chart(fitted).mark_line(color=theme.VERMILION).encode(**position))
        caption += " The line is the least-squares fit."
    if shown.height < items.height:
        caption += (
            f" Of the {items.height:,} {level}s behind the figures, the chart shows an even sample, "
            f"the {_EXTREMES} most irregular and the {_EXTREMES} most frequent."
        )

    def labelled(width: int) -> alt.LayerChart:
        labels = (
            alt.Chart(_labelled(shown, word, width))
            .mark_text(dx=alt.ExprRef("datum.dx"), dy=alt.ExprRef("datum.dy"), fontSize=FONT_SIZE)
            .encode(**position, text=f"{word}:N", tooltip=tooltip)
        )
        return alt.LayerChart(layer=[*layers, labels], width=width, height=_HEIGHT)

    figures = f"n = {counted(items.height, level)}"
    if correlation.r is not None and correlation.p is not None:
        figures = f"r = {signed(correlation.r)}, {p_value(correlation.p)}, {figures}"
    if suspects.height:
        figures += "; × probable error, included"
    title = f"Irregularity and frequency of {level}s in {name}"
    return Chart(f"{level}-frequency", labelled(_WIDTH), caption, title, figures, labelled(theme.NARROW))


def spread_chart(scores: pl.Series, name: str) -> Chart:
    """A histogram of the ι of forms. Zero is an edge, so no bar mixes regular forms with irregular ones."""
    values = scores.to_numpy()
    step = 2.0 ** math.ceil(math.log2(max(np.ptp(values), 1) / 60))
    bins, counts = np.unique(np.floor(values / step), return_counts=True)
    bars = pl.DataFrame({"from": bins * step, "to": (bins + 1) * step, "forms": counts})
    kinds = ["expected", "unexpected"]
    chart = (
        alt.Chart(bars.with_columns(kind=np.where(bins < 0, *kinds)), width=_WIDTH, height=180)
        .mark_bar()
        .encode(
            x=alt.X("from:Q", bin="binned", title=IRREGULARITY, axis=alt.Axis(tickCount=10)),
            x2="to:Q",
            y=alt.Y(
                "forms:Q",
                title="forms (square-root scale)",
                stack=None,
                scale=alt.Scale(type="sqrt"),
                axis=alt.Axis(tickCount=4),
            ),
            color=alt.Color(
                "kind:N", scale=alt.Scale(domain=kinds), legend=alt.Legend(title=None, orient="top-right")
            ),
            tooltip=["from:Q", "to:Q", alt.Tooltip("forms:Q", format=",")],
        )
    )
    caption = "How many forms have each ι. Lemmas and the forms of derived lexemes are left out."
    return Chart(
        "spread", chart, caption, f"Irregularity of forms in {name}", f"n = {counted(len(scores), 'form')}"
    )


def _thinned(items: pl.DataFrame, most: int) -> pl.DataFrame:
    if items.height <= most:
        return items
    even = pl.int_range(pl.len()) % math.ceil(items.height / (most - 2 * _EXTREMES)) == 0
    extreme = pl.col("irregularity", "frequency").rank("ordinal", descending=True) <= _EXTREMES
    return items.filter(even | pl.any_horizontal(extreme))


def _labelled(points: pl.DataFrame, word: str, width: int) -> pl.DataFrame:
    """The most irregular points that have room for a label, with its offset `dx`, `dy`.

    A probable error gets none.
    """
    ranked = points.sort(SOUND, "irregularity", descending=True, maintain_order=True)
    place = ranked.select(pl.col("frequency").log(), -pl.col("irregularity")).to_numpy()
    size = np.array([width, _HEIGHT], dtype=float)
    drawn = np.vstack([place, [place[0, 0], 0]])  # The axis reaches the rule at ι = 0.
    shares = (place - drawn.min(0)) / np.maximum(np.ptp(drawn, axis=0), 1e-9)
    pixels = _PADDING + (size - 2 * _PADDING) * shares
    top = ranked.head(_LABELS)
    return top.hstack(place_labels(top[word].to_list(), pixels[:_LABELS], size, _LABELS)).filter(
        SOUND, zoom=1
    )
