"""The frequencies that a lexicon has in a column of its own."""

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.sources import Entries
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.numbers import parse_numbers
from wuglab.notes import Notes

log = Notes(__name__)


def own_frequencies(
    rows: pl.DataFrame, entries: Entries, findings: Findings, decimal: str | None
) -> Frequencies | None:
    """A form's frequency is the sum over the cells that it fills.

    But a column copied from a word list gives *walked* its whole count in the past and again in the
    participle. So where no form ever has two values, each counts once.
    """
    per_lexeme = "lexeme_frequency" in rows and not (rows["frequency"] != "").any()
    if per_lexeme:
        rows = rows.with_columns(frequency="lexeme_frequency")
    rows = rows.filter(pl.col("frequency") != "")
    if rows.is_empty():
        return None
    rows = parse_numbers(rows, entries.where, decimal)
    findings.record(
        "no_frequency", rows.filter(pl.col("frequency").is_null()), "whose frequency is no number"
    )
    counts = rows.drop_nulls("frequency")
    if counts.is_empty():
        return None
    if not entries.counts_tokens:
        counts = counts.unique([*LEXEME, "tags", "form", "frequency"])
        if per_lexeme or _is_per_lexeme(counts):
            log.info("%s: its frequencies are of lexemes, so forms have none.", entries.where)
            return Frequencies.of_lexemes(entries.name, counts)
        values = counts.unique(["form", "frequency"])
        counts = counts if values["form"].is_duplicated().any() else values
    return Frequencies.of(entries.name, counts, None, exact=True)


def _is_per_lexeme(counts: pl.DataFrame) -> bool:
    lexemes = counts.group_by(LEXEME).agg(pl.col("form", "frequency").n_unique())
    several = lexemes.filter(pl.col("form") > 1)
    return len(several) > 2 and bool((several["frequency"] == 1).all()) and counts["frequency"].n_unique() > 1
