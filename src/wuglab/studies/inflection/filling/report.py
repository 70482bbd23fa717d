"""The report of `fill`."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.report.page import Chart, Details, Facts, Page, Section, Table
from wuglab.report.theme import WIDTH

_LABELS = {"pos": "part of speech", "source": "from the cell", "source_form": "from", "models": "like"}
_SHOWN_QUESTIONS = 100


def fill_page(
    finding: str, summary: Mapping[str, Any], tables: Mapping[str, pl.DataFrame], trial: pl.DataFrame
) -> Page:
    filled, unfilled = tables["filled"], tables["unfilled"]
    figures = {"given forms": summary["given"], "holes filled": summary["holes"]}
    sections = [Section("", Facts(figures), f"Your table, with the guesses marked, is {summary['table']}.")]
    if summary["holes"]:
        sections += [
            Section(
                "What to ask next",
                "The gain is how many more holes should be right once you have this answer and those above "
                "it. Type the answers into your table, and fill it again.",
                Table(
                    tables["elicit"].head(_SHOWN_QUESTIONS),
                    _LABELS,
                    ["probability"],
                    decimals={"gain": 2},
                    hidden=["form"],
                ),
            ),
            _paradigms(filled),
            _trust(summary, filled.filter(~pl.col("given"), rank=1), trial),
        ]
    if len(unfilled):
        lexeme = [name for name in LEXEME if name in unfilled]
        cells = unfilled.group_by(*lexeme, "reason", maintain_order=True).agg(cells=pl.len())
        listed = Table(cells, _LABELS, details=Details(unfilled, [*lexeme, "reason"]))
        advice = "To have one of these cells filled, list it with an empty form, or use --holes all."
        sections.append(Section("Cells that were not filled", advice, listed))
    return Page(f"Filling · {summary['lexicon']}", finding, sections)


def _paradigms(filled: pl.DataFrame) -> Section:
    lexeme = [name for name in LEXEME if name in filled]
    others = pl.format("{} ({}%)", "form", (100 * pl.col("probability")).round().cast(pl.Int64))
    rest = filled.filter(pl.col("rank") > 1, pl.col("probability") >= 0.01)
    rest = rest.group_by(*lexeme, "tags").agg(alternatives=others.str.join(", "))
    best = filled.filter(rank=1).join(rest, on=[*lexeme, "tags"], how="left", maintain_order="left")
    guessed = pl.when(~pl.col("given")).then("probability")
    lexemes = best.group_by(lexeme, maintain_order=True).agg(
        given=pl.col("given").sum(), guessed=guessed.count(), errors=(1 - guessed).sum().round(2)
    )
    lexemes = lexemes.filter(pl.col("guessed") > 0).sort("errors", descending=True, maintain_order=True)
    cells = best.select(
        *lexeme,
        "tags",
        "form",
        guessed.alias("probability"),
        "alternatives",
        pl.col("source").fill_null("(given)"),
        "source_form",
        "models",
    )
    details = Details(cells, lexeme, labels=_LABELS, percent=["probability"])
    return Section(
        "Paradigms",
        "The least certain lexemes come first. Open one to see its forms, and where each guess came from.",
        Table(lexemes, _LABELS | {"errors": "errors to expect"}, details=details, decimals={"errors": 2}),
    )


def _trust(summary: Mapping[str, Any], best: pl.DataFrame, trial: pl.DataFrame) -> Section:
    band = (pl.col("probability") * 10).floor().clip(0, 9) / 10
    counts = best.group_by(band.alias("from")).agg(guesses=pl.len()).sort("from")
    chart = (
        alt.Chart(counts.with_columns(to=pl.col("from") + 0.1), width=WIDTH - 60, height=220)
        .mark_bar()
        .encode(
            x=alt.X(
                "from:Q",
                bin="binned",
                title="probability",
                axis=alt.Axis(format=".0%"),
                scale=alt.Scale(domain=[0, 1]),
            ),
            x2="to:Q",
            y=alt.Y("guesses:Q"),
            tooltip=["guesses:Q"],
        )
    )
    check = "No known form could be hidden to check the probabilities, so treat them with caution."
    if len(trial):
        check = (
            f"In {len(trial):,} trials a known form was hidden, and its lexeme was cut down to as few cells "
            f"as a lexeme with a hole has. The guess was right in {summary['hidden_accuracy']:.0%} of them. "
            "The probabilities are adjusted to that outcome, and the accuracy to expect is their mean."
        )
    return Section(
        "How far to trust the guesses",
        check,
        Chart("confidence", chart, "Holes by the probability of the best guess."),
    )
