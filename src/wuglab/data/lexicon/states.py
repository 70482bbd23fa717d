"""The three states of a cell: filled, a hole (nobody has recorded its form), or defective (it has none)."""

import polars as pl

from wuglab.data.tables.findings import Findings

STATE = pl.Enum(["filled", "hole", "defective"])
FILLED = pl.col("state") == "filled"
GUESSED, CONFIRMED = "°", "✓"  # What `fill` writes before such forms.

# What spreadsheets, R, pandas and databases write for a missing value.
_NEVER_A_WORD = r"^((?i:#?n/a|n\.a\.)|<NA>|\\N|#(VALUE|REF|NULL|DIV/0)!|#NAME\?)$"
_MAYBE_A_WORD = ["NaN", "NULL", "None", "nan", "null"]
_HOLE = r"^([_?]*|#MISSING#)$"
_DEFECTIVE = r"^([-–—−*]+|#DEF#)$"  # Grammars and Wiktionary print a dash for a form that does not exist.
_MIXED = r"^[-–—−_?*]+$"


def without_missing_values(rows: pl.DataFrame, bare_na: bool) -> pl.DataFrame:
    """Turn `N/A`, `NaN` and the like into the placeholder `?`. With `bare_na`, R's `NA` is one of them.

    A form that begins like its lemma is a word, as *null* is for the verb *null*. In lower case, such a form
    is a missing value only if several lexemes have it.
    """
    form, lemma = pl.col("form"), pl.col("lemma")
    doubtful = form.is_in([*_MAYBE_A_WORD, *["NA"] * bare_na]) & (form.str.head(1) != lemma.str.head(1))
    found = rows.filter(doubtful | form.str.contains(_NEVER_A_WORD))
    if found.is_empty():
        return rows
    rare = found.filter(form.is_in(["nan", "null"]), lemma.n_unique().over("form") < 3)["form"].implode()
    missing = (doubtful & ~form.is_in(rare)) | (form.str.contains(_NEVER_A_WORD) & (form != lemma))
    return rows.with_columns(form=pl.when(missing).then(pl.lit("?")).otherwise(form))


def mark_states(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Add `state`, and take the form from the rows that are not filled."""
    form, lemma = pl.col("form"), pl.col("lemma")
    if rows["form"].str.starts_with(CONFIRMED).any():
        rows = rows.with_columns(form.str.replace(f"^{CONFIRMED} *", ""))
    # A reconstructed language stars every word, its lemmas too.
    starred = form.str.contains(r"^\*+ ?[^-*_?\s]") & ~lemma.str.starts_with("*")
    guessed = form.str.starts_with(GUESSED) & ~lemma.str.starts_with(GUESSED)
    state = (
        pl.when(form == lemma)
        .then(pl.lit("filled", STATE))
        .when(form.str.contains(_DEFECTIVE) | starred)
        .then(pl.lit("defective", STATE))
        .when(form.str.contains(f"{_HOLE}|{_MIXED}") | guessed)
        .then(pl.lit("hole", STATE))
        .otherwise(pl.lit("filled", STATE))
    )
    rows = rows.with_columns(state=state)
    gaps = rows.filter(~FILLED)
    if gaps.is_empty():
        return rows
    plain = (form != "") | pl.lit("stand_in" not in rows)  # Empty cells are the rule in a wide table.
    findings.record(
        "placeholders", gaps.filter(~starred, ~guessed, plain), "with a placeholder or nothing for a form"
    )
    findings.record(
        "starred", gaps.filter(starred), "with a form that * marks as impossible, which is not used"
    )
    findings.record("guesses", gaps.filter(guessed), "with a guess that ° marks, which is not used")
    return rows.with_columns(form=pl.when(FILLED).then(form))
