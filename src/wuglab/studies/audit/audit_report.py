"""The report of `audit`."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.report.page import Details, Facts, Page, Section, Table
from wuglab.scoring.suspects.kinds import MEANINGS

_SHOWN = 1000  # Rows in each list. suspects.tsv has them all.
_LABELS = {"pos": "part of speech"}
_NOTES = {
    "kind": "What seems to be wrong. The kinds are explained at the foot of the page.",
    "expected": "What probably belongs here: a form, or the lemma or tags if these are at fault.",
    "score": "Roughly the chance that this is an error, in a lexicon where one form in 200 is.",
    "line": "The line of your file, or the row of your sheet.",
}


def audit_page(finding: str, summary: Mapping[str, Any], suspects: pl.DataFrame, rows: pl.DataFrame) -> Page:
    figures = {
        "forms": summary["rows"],
        "probable errors": summary["flagged"],
        "all suspects": summary["suspects"],
    }
    evidence = (
        f"A form that is common in the word list ({summary['frequencies']}) counts as irregular."
        if summary["frequencies"]
        else "No word list was used. With --frequency, common irregular forms are easier to tell from errors."
    )
    sections = [Section("", Facts(figures), evidence)]
    lists = (
        ("Probable errors", True, "Check these against your sources. Open a row to see its whole paradigm."),
        ("Worth a look", False, "Many of these are real irregular forms, above all further down the list."),
    )
    for heading, flagged, advice in lists:
        own = suspects.filter(flagged=flagged).drop("flagged")
        if len(own):
            more = f" These are the first {_SHOWN:,}; suspects.tsv has all {len(own):,}." * (
                len(own) > _SHOWN
            )
            sections.append(Section(heading, advice + more, _table(own.head(_SHOWN), suspects, rows)))
    if len(suspects):
        kinds = suspects.group_by("kind").agg(flagged=pl.sum("flagged"), listed=pl.len())
        kinds = kinds.sort("flagged", "listed", "kind", descending=[True, True, False])
        explained = kinds.with_columns(meaning=pl.col("kind").replace_strict(MEANINGS))
        sections.append(Section("Kinds of error", Table(explained)))
    return Page(f"Audit · {summary['lexicon']}", finding, sections)


def _table(shown: pl.DataFrame, suspects: pl.DataFrame, rows: pl.DataFrame) -> Table:
    lexeme = [name for name in LEXEME if name in shown]
    paradigms = rows.select(*lexeme, "tags", "form").join(shown, on=lexeme, how="semi", maintain_order="left")
    marks = suspects.select(*lexeme, "tags", "form", "kind", "expected")
    paradigms = paradigms.join(marks, on=[*lexeme, "tags", "form"], how="left", maintain_order="left")
    details = Details(paradigms, lexeme, labels={"kind": "suspect"})
    return Table(
        shown, _LABELS, details=details, notes=_NOTES, decimals={"score": 2}, filters=["pos", "kind"]
    )
