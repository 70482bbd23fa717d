"""The report on predictability: a heat map for each part of speech, and what lies behind it."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from wuglab.data.grammar.names import pos_name
from wuglab.models.patterns.notation import KEY
from wuglab.report.page import Details, Facts, Page, Section, Table
from wuglab.studies.predictability import wording
from wuglab.studies.predictability.analysis import Findings
from wuglab.studies.predictability.charts import curve_chart, heat_map
from wuglab.studies.predictability.joint import AND

_MOST_CELLS = 80
_JOINT_ROWS = 5_000
_ROLES = ["predictor", "predicted"]
_SHARES = ["p_success", "held_out_accuracy"]
_PAIR = [*_ROLES, "n", "entropy", "entropy_low", "entropy_high", *_SHARES]
_LABELS = {
    "n": "lexemes",
    "entropy": "entropy (bits)",
    "entropy_low": "95% from",
    "entropy_high": "to",
    "entropy_as_predictor": "bits as predictor",
    "entropy_as_predicted": "bits when predicted",
    "p_success": "chance of success",
    "held_out_accuracy": "held-out accuracy",
}
_BITS = {name: 3 for name in [*_LABELS, "bits"] if name.startswith(("entropy", "bits"))}
_PAIR_NOTES = {
    "n": "Those that have all these cells.",
    "entropy": "The doubt about the predicted form. 0 is none, and 1 is a toss-up between two patterns.",
    "entropy_low": "The interval of the entropy, from resampling the lexemes.",
    "p_success": "How often a guess is right if patterns are chosen as often as they occur.",
    "held_out_accuracy": "How often the best guess is right for a lexeme that was left out of the counts.",
}
_PARTS = {
    "size": ("parts", ""),
    "lexemes": ("lexemes settled", "Those for which these cells leave no doubt about any form."),
    "share": ("share of lexemes", ""),
    "held_out": ("right when held out", "The share of left-out lexemes whose every form is guessed right."),
    "exhaustive": ("all sets tried", "If not, the best smaller sets were extended, and a better may exist."),
    "unsettled": ("not settled, for example", ""),
}
_MEASURES = (
    "Bits measure doubt: 0 means that the form is certain, and 1 is a toss-up between two. The chance of "
    "success is that of a speaker who chooses each pattern as often as it occurs. Held-out accuracy is how "
    "often the likeliest pattern is right for a lexeme that was left out of the counts."
)
_CLASSES = (
    "The first cell is known, and the second is predicted. Forms are in one class if the same patterns could "
    "apply to them. Where a class has several patterns, they compete, and the class adds its bits to the "
    f"entropy. The classes that add most come first. {KEY}"
)


def predictability_page(summary: Mapping[str, Any], findings: list[Findings]) -> Page:
    several, name = len(findings) > 1, summary["lexicon"]
    sections = [section for part in findings for section in _sections(part, several, summary["predictors"])]
    title = f"Predictability · {wording.name_of(summary)}"
    return Page(title, wording.finding(summary), [Section("", _MEASURES), *sections], subject=name)


def _sections(part: Findings, several: bool, predictors: int) -> list[Section]:
    tables = {name: table.drop("pos") for name, table in part.tables.items()}
    for name, separator in (("principal_parts", AND), ("zones", ", ")):
        tables[name] = tables[name].with_columns(wording.in_words(part, tables[name]["cells"], separator))
    cells, omitted = _shown(tables["cells"])
    # Two parts of speech may have cells of the same name, and a click must find the right one.
    pairs = part.tables.get("single", part.tables["pairs"]).filter(
        pl.col(role).is_in(cells) for role in _ROLES
    )
    title = (pos_name(part.pos) or "other").capitalize() if several else ""
    prefix, suffix = (f"{title} · ", f"-{part.pos}") if several else ("", "")
    details = Details(
        part.tables["uncertainty"],
        on=[*_ROLES, "pos"],
        shade="bits",
        labels={"share": "share of the class"},
        percent=["share"],
        decimals=_BITS,
        caption=_CLASSES,
        search=["examples"],
    )
    every_pair = Table(
        pairs.select(*_PAIR, "pos"),
        _LABELS,
        _SHARES,
        details,
        notes=_PAIR_NOTES,
        decimals=_BITS,
        cells=_ROLES,
        filters=_ROLES,
        hidden=["pos"],
        facts=["n", "entropy", *_SHARES],
    )
    return [
        Section(title, _facts(part), heat_map(pairs, cells, suffix, part.lexemes), omitted),
        *([_joint(tables["pairs"], f"{prefix}From {predictors} cells at once")] if predictors > 1 else []),
        Section(
            f"{prefix}Principal parts",
            f"{wording.principal_parts(part)} Another cell of the same zone serves about as well.",
            _principal_parts(tables["principal_parts"]),
        ),
        Section(
            f"{prefix}Zones",
            wording.zones(part),
            Table(
                tables["zones"],
                _LABELS | {"size": "how many cells"},
                ["held_out_accuracy"],
                notes={
                    "held_out_accuracy": "Between its cells. If it is low, more lexemes may split the zone."
                },
            ),
        ),
        Section(
            f"{prefix}Is the lexicon large enough?",
            wording.size(part),
            curve_chart(tables["curve"], suffix),
        ),
        Section(f"{prefix}Every pair of cells", "Click a pair to see its competing patterns.", every_pair),
        Section(
            f"{prefix}Every cell",
            "Few bits make a good predictor, or a cell that is easy to predict.",
            Table(
                tables["cells"],
                _LABELS,
                notes={"same_as": "An earlier cell that has the same form in every lexeme."},
                decimals=_BITS,
                cells=["cell", "same_as"],
            ),
        ),
    ]


def _facts(part: Findings) -> Facts:
    figures = part.single.figures()
    facts: dict[str, str | float | None] = {
        "lexemes": f"{part.lexemes:,}",
        "cells": str(len(part.tables["cells"])),
    }
    if figures["entropy"] is not None:
        interval = f"95%: {figures['entropy_low']:.3f} to {figures['entropy_high']:.3f}"
        facts[f"bits from one form ({interval})"] = f"{figures['entropy']:.3f}"
        facts |= {_LABELS[name]: f"{figures[name]:.1%}" for name in _SHARES}
    return Facts(facts)


def _principal_parts(table: pl.DataFrame) -> Table:
    return Table(
        table.with_columns(pl.col("exhaustive").replace_strict({True: "yes", False: "no"}, default=None)),
        {name: label for name, (label, _) in _PARTS.items()},
        ["share", "share_of_forms", "held_out"],
        notes={name: note for name, (_, note) in _PARTS.items() if note},
    )


def _joint(pairs: pl.DataFrame, heading: str) -> Section:
    note = f"These are the {_JOINT_ROWS:,} hardest of {len(pairs):,}." if len(pairs) > _JOINT_ROWS else ""
    hardest = pairs.sort("entropy", descending=True, nulls_last=True, maintain_order=True).head(_JOINT_ROWS)
    return Section(
        heading, note, Table(hardest.select(_PAIR), _LABELS, _SHARES, notes=_PAIR_NOTES, decimals=_BITS)
    )


def _shown(cells: pl.DataFrame) -> tuple[list[str], str]:
    """The cells of the heat map, and a sentence about any others. Each zone gives one cell, then a second."""
    if len(cells) <= _MOST_CELLS:
        return cells["cell"].to_list(), ""
    turn = (-pl.col("lexemes")).rank("ordinal").over("zone")
    chosen = cells.with_row_index().sort(turn, -pl.col("lexemes"), "index").head(_MOST_CELLS).sort("index")
    note = f"This page shows the pairs of {_MOST_CELLS} of the {len(cells)} cells. pairs.tsv has them all."
    return chosen["cell"].to_list(), note
