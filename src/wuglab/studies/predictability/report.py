"""The report on predictability: a heat map for each part of speech, and what lies behind it."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import polars as pl

from wuglab.models.patterns.notation import KEY
from wuglab.report.page import Chart, Details, Facts, Page, Section, Table
from wuglab.report.theme import BLUE, GREY, VERMILION
from wuglab.studies.predictability import wording
from wuglab.studies.predictability.analysis import Findings

_MAP_WIDTH = 620
_LARGEST_SQUARE, _LEAST_LABEL = 44, 7  # In pixels.
_MOST_CELLS = 80
_JOINT_ROWS = 5_000
_SHARES = ["p_success", "held_out_accuracy"]
_LABELS = {
    "n": "lexemes",
    "entropy": "entropy (bits)",
    "entropy_low": "95% from",
    "entropy_high": "to",
    "p_success": "chance of success",
    "held_out_accuracy": "held-out accuracy",
}
_PAIR = ["predictor", "predicted", "n", "entropy", "entropy_low", "entropy_high", *_SHARES]
_CLASSES = (
    "The forms of a class look alike: the same patterns could apply to them. These classes add the most "
    f"bits to the entropy; a class with 0 bits leaves no doubt. {KEY}"
)


def predictability_page(summary: Mapping[str, Any], findings: list[Findings]) -> Page:
    several = len(findings) > 1
    sections = [section for part in findings for section in _sections(part, several, summary["predictors"])]
    return Page(f"Predictability · {summary['lexicon']}", wording.finding(summary), sections)


def _sections(part: Findings, several: bool, predictors: int) -> list[Section]:
    tables = {name: table.drop("pos") for name, table in part.tables.items()}
    pairs, figures = tables.get("single", tables["pairs"]), part.single.figures()
    cells, omitted = _shown(tables["cells"])
    pairs = pairs.filter(pl.col(role).is_in(cells) for role in ("predictor", "predicted"))
    prefix, suffix = (f"{part.pos or 'Other'} · ", f"-{part.pos}") if several else ("", "")
    facts: dict[str, str | float | None] = {
        "lexemes": f"{part.lexemes:,}",
        "cells": str(len(tables["cells"])),
    }
    if figures["entropy"] is not None:
        facts |= {
            "bits from one form (95%: {entropy_low:.3f} to {entropy_high:.3f})".format(
                **figures
            ): "{entropy:.3f}".format(**figures),
            "chance of success": "{p_success:.1%}".format(**figures),
            "held-out accuracy": "{held_out_accuracy:.1%}".format(**figures),
        }
    # Two parts of speech may have cells of the same name.
    own = [pl.lit(part.pos).alias("pos")] if several else []
    details = Details(
        tables["uncertainty"].with_columns(own),
        on=["predictor", "predicted", *["pos"] * several],
        shade="bits",
        percent=["share"],
        caption=_CLASSES,
    )
    sections = [
        Section(
            prefix.removesuffix(" · "),
            Facts(facts),
            _heat_map(pairs.with_columns(own), cells, suffix),
            omitted,
        ),
        Section(
            f"{prefix}Principal parts",
            f"{wording.principal_parts(part)} A lexeme is settled if these cells leave no doubt about "
            "any of its forms. Another cell of the same zone serves about as well.",
            Table(
                tables["principal_parts"],
                {
                    "lexemes": "lexemes settled",
                    "held_out": "right when held out",
                    "exhaustive": "all sets tried",
                    "unsettled": "not settled, for example",
                },
                percent=["share", "share_of_forms", "held_out"],
            ),
        ),
        Section(f"{prefix}Zones", wording.zones(part), Table(tables["zones"])),
        Section(
            f"{prefix}Is the lexicon large enough?",
            wording.size(tables["curve"]),
            _curve(tables["curve"], suffix),
        ),
        Section(
            f"{prefix}Every pair of cells",
            "Click a pair to see its competing patterns. The chance of success is judged on the lexemes "
            "that gave the patterns. Held-out accuracy is that of the best guess for a lexeme left out.",
            Table(pairs.select(*_PAIR, *own), _LABELS, _SHARES, details),
        ),
        Section(
            f"{prefix}Every cell",
            "Low entropy makes a good predictor, or an easy cell.",
            Table(tables["cells"]),
        ),
    ]
    if predictors > 1:
        joint = tables["pairs"].select(_PAIR)
        note = f"These are the {_JOINT_ROWS:,} hardest of {len(joint):,}." if len(joint) > _JOINT_ROWS else ""
        joint = joint.sort("entropy", descending=True, nulls_last=True, maintain_order=True).head(_JOINT_ROWS)
        sections.insert(
            1, Section(f"{prefix}From {predictors} cells at once", note, Table(joint, _LABELS, _SHARES))
        )
    return sections


def _shown(cells: pl.DataFrame) -> tuple[list[str], str]:
    """The cells of the heat map, and a sentence about any others. Each zone gives one cell, then a second."""
    if len(cells) <= _MOST_CELLS:
        return cells["cell"].to_list(), ""
    turn = (-pl.col("lexemes")).rank("ordinal").over("zone")
    chosen = cells.with_row_index().sort(turn, -pl.col("lexemes"), "index").head(_MOST_CELLS).sort("index")
    note = f"This page shows the pairs of {_MOST_CELLS} of the {len(cells)} cells. pairs.tsv has them all."
    return chosen["cell"].to_list(), note


def _heat_map(pairs: pl.DataFrame, order: list[str], suffix: str) -> Chart:
    square = min(_LARGEST_SQUARE, _MAP_WIDTH / len(order))
    labels: dict[str, Any] = {
        "labelFontSize": min(12, max(square, _LEAST_LABEL + 2)),
        "labelLimit": 170,
        "ticks": False,
        "domain": False,
    }
    if square < _LEAST_LABEL + 2:
        labels["values"] = order[:: -int(-(_LEAST_LABEL + 3) // square)]
    shown = pairs.select("predictor", "predicted", "n", pl.col("entropy").round(3), pl.col("^pos$"))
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
                "predicted:N",
                scale=alt.Scale(domain=order),
                axis=alt.Axis(orient="top", labelAngle=-90, **labels),
            ),
            y=alt.Y("predictor:N", scale=alt.Scale(domain=order), axis=alt.Axis(**labels)),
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
    return Chart(f"entropy{suffix}", chart, caption)


def _curve(points: pl.DataFrame, suffix: str) -> Chart | str:
    if len(points) < 2:
        return ""
    ticks = alt.Axis(values=points["lexemes"].to_list(), format=",d")
    x = alt.X("lexemes:Q", scale=alt.Scale(type="log", nice=False, padding=10), axis=ticks)
    entropy = (
        alt.Chart(points).mark_line(point=True).encode(x, alt.Y("entropy:Q", title="mean entropy (bits)"))
    )
    shares = points.rename(_LABELS, strict=False).unpivot(
        [_LABELS[name] for name in _SHARES], index="lexemes"
    )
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
    return Chart(f"curve{suffix}", chart, caption)
