"""The three states of a cell: filled, a hole (nobody has recorded its form), or defective (it has none)."""

import polars as pl

from wuglab.data.tables.findings import Findings

STATE = pl.Enum(["filled", "hole", "defective"])
FILLED = pl.col("state") == "filled"

NOT_AVAILABLE = r"(?i)^#?n/a$"
_HOLE = r"^([_?]*|#MISSING#)$"
_DEFECTIVE = r"^([-–—−*]+|#DEF#)$"  # Grammars and Wiktionary print a dash for a form that does not exist.
_MIXED = r"^[-–—−_?*]+$"


def mark_states(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Add `state`, and take the form from the rows that are not filled."""
    form, lemma = pl.col("form"), pl.col("lemma")
    # A reconstructed language stars every word, its lemmas too.
    starred = form.str.contains(r"^\*+ ?[^-*_?\s]") & ~lemma.str.starts_with("*")
    state = (
        pl.when(form == lemma)
        .then(pl.lit("filled", STATE))
        .when(form.str.contains(_DEFECTIVE) | starred)
        .then(pl.lit("defective", STATE))
        .when(form.str.contains(f"{_HOLE}|{_MIXED}"))
        .then(pl.lit("hole", STATE))
        .otherwise(pl.lit("filled", STATE))
    )
    rows = rows.with_columns(state=state)
    gaps = rows.filter(~FILLED)
    if gaps.is_empty():
        return rows
    findings.record("placeholders", gaps.filter(~starred, form != ""), "with a placeholder instead of a form")
    findings.record(
        "starred", gaps.filter(starred), "with a form that * marks as impossible, which is not used"
    )
    return rows.with_columns(form=pl.when(FILLED).then(form))
