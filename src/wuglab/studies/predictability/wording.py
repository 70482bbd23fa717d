"""The findings on predictability, in sentences."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from wuglab.data.grammar.names import cell_names, pos_name
from wuglab.report.wording import counted, listed, named
from wuglab.studies.predictability.analysis import Findings
from wuglab.studies.predictability.curve import has_levelled
from wuglab.studies.predictability.joint import AND

_MOST = 0.95


def name_of(summary: Mapping[str, Any]) -> str:
    return named(summary["lexicon"], summary["language"])


def in_words(part: Findings, fields: Iterable[str], separator: str) -> pl.Series:
    """Fields that list several cells, as `V;NFIN & V;PST` does, with the cells' names.

    A name may hold a comma, as *present, 3rd singular* does, so semicolons keep them apart.
    """
    names = cell_names(part.tables["cells"]["cell"], short=True)
    lists = ([field] if field in names else field.split(separator) for field in fields)
    worded = ["; ".join(names.get(cell, cell) for cell in cells) for cells in lists]
    return pl.Series("cells", worded, pl.String)


def finding(summary: Mapping[str, Any]) -> str:
    name, predictors = name_of(summary), summary["predictors"]
    if summary["entropy"] is None:
        return (
            f"In {name}, too few lexemes have {predictors + 1} cells in common to predict one from the rest."
        )
    given = listed(["one form" if predictors == 1 else f"{predictors} forms", *summary["known"]])
    unit = "tokens of new lexemes" if summary["weight"] == "token" else "new lexemes"
    return (
        f"In {name}, knowing {given} of a lexeme leaves {summary['entropy']:.3f} bits of uncertainty about "
        f"another form, on average. The best guess is right for {summary['held_out_accuracy']:.1%} of {unit}."
    )


def describe(summary: Mapping[str, Any], findings: list[Findings]) -> str:
    lines = [finding(summary)]
    for part in findings:
        label = f"{(pos_name(part.pos) or 'other').capitalize()}: " if len(findings) > 1 else ""
        sentences = zones(part), principal_parts(part), size(part)
        lines.append(label + " ".join(filter(None, sentences)))
    return "\n".join(lines)


def zones(part: Findings) -> str:
    cells, count = len(part.tables["cells"]), len(part.tables["zones"])
    if cells == count == 2:
        return "The two cells do not predict each other fully."
    if cells == count:
        return f"No two of the {cells} cells predict each other fully."
    return f"The {cells} cells form {counted(count, 'zone')}, within which they predict each other fully."


def principal_parts(part: Findings) -> str:
    best = part.tables["principal_parts"].unique("size", keep="first", maintain_order=True)
    best = best.filter(pl.col("size") < len(part.tables["cells"]))  # The whole paradigm predicts nothing.
    if best.is_empty():
        return ""
    enough = best.filter(pl.col("share") >= _MOST)
    row = (enough if len(enough) else best.tail(1)).row(0, named=True)
    share = "every lexeme" if row["share"] == 1 else f"{min(row['share'], 0.999):.1%} of the lexicon"
    verb = "settles" if row["size"] == 1 else "settle"
    cells = in_words(part, [row["cells"]], AND).item()
    settled = f"{counted(row['size'], 'principal part')} ({cells}) {verb} {share}."
    if row["held_out"] is None:
        return settled
    return f"{settled} Of lexemes that are held out, {row['held_out']:.1%} get their whole paradigm right."


def size(part: Findings) -> str:
    curve = part.tables["curve"]
    levelled = has_levelled(curve)
    if levelled is None:
        return "There are too few lexemes for these figures to hold for the language."
    half, whole = curve.tail(2).iter_rows(named=True)
    sample = f" of a sample of {whole['pairs']} pairs" if whole["entropy"] and part.sampled else ""
    change = (
        f"From {half['lexemes']:,} to {whole['lexemes']:,} lexemes, the entropy{sample} goes from "
        f"{half['entropy']:.3f} to {whole['entropy']:.3f} bits and held-out accuracy from "
        f"{half['held_out_accuracy']:.1%} to {whole['held_out_accuracy']:.1%}"
    )
    return change + (
        ", so the lexicon is large enough." if levelled else ", so more lexemes would change the figures."
    )
