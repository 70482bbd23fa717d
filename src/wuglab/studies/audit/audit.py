"""`wuglab audit`: the forms of a lexicon that are probably errors."""

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.frequency_choice import frequencies_for
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.matching.language import language_code
from wuglab.data.options import ReadOptions
from wuglab.report.wording import counted
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring.suspects.find import ROW, find_suspects
from wuglab.scoring.suspects.kinds import TAG
from wuglab.studies.audit.options import AuditOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page


class AuditResult(Result):
    """`suspects` has the rows that may be errors, likeliest first. The sure ones are `flagged`."""

    def __init__(
        self, lexicon: Lexicon, suspects: pl.DataFrame, word_list: str | None, signature: str
    ) -> None:
        flagged = suspects.filter("flagged")
        summary = {
            "lexicon": lexicon.name,
            "rows": len(lexicon.rows),
            "suspects": len(suspects),
            "flagged": len(flagged),
            "kinds": dict(flagged.group_by("kind").len().sort(-pl.col("len").cast(pl.Int64), "kind").rows()),
            "frequencies": word_list,
        }
        super().__init__("audit", {"suspects": suspects}, summary, signature)
        self.suspects = self.tables["suspects"]
        self._lexicon = lexicon

    def headline(self) -> str:
        rows, flagged = self.summary["rows"], self.summary["flagged"]
        others = self.summary["suspects"] - flagged
        found = f"Found {counted(flagged, 'probable error')} among {counted(rows, 'form')}"
        return (
            f"{found}, and {others:,} more that may be errors or just irregular." if others else f"{found}."
        )

    def page(self) -> "Page":
        from wuglab.studies.audit.audit_report import audit_page

        rows = self._lexicon.spelling.decode(self._lexicon.rows, ["lemma", "form"])
        return audit_page(self.headline(), self.summary, self.suspects, rows)


@command
def audit(lexicon: LexiconSource, **options: Unpack[AuditOptions]) -> AuditResult:
    """Rank the forms that are probably errors, each with its kind, the expected form and its line.

    A word list helps to tell irregular forms from errors. Without `frequency`, the lexicon's own
    frequencies serve, or else wordfreq's if the language is known.
    """
    reading = ReadOptions.of(options)
    words = read_lexicon(lexicon, reading, need_lemmas=False, expect_holes=True)
    if options["language"]:
        words = replace(words, language=language_code(options["language"]))
    counts = frequencies_for(
        words, options["frequency"], reading, options["frequency_columns"], options["frequency_encoding"]
    )
    places = words.entries.select(*ROW, "line", "column", pl.col("file").cast(pl.String))
    found = find_suspects(words, counts).join(places, on=ROW, how="left", maintain_order="left")
    written = words.spelling.decode(found, ["lemma", "form", "expected"])
    wide = words.origin is not None and words.origin.shape != "long"
    suspects = written.select(
        *LEXEME,
        "tags",
        "form",
        "kind",
        pl.when(pl.col("kind") == TAG).then(found["expected"]).otherwise("expected").alias("expected"),
        "score",
        "line",
        *(["column"] if wide else []),
        *(["file"] if places["file"].n_unique() > 1 else []),
        "flagged",
    )
    inputs = {"lexicon": words.digest} | ({"frequency": counts.digest} if counts else {})
    return AuditResult(words, suspects, counts.name if counts else None, signature({}, inputs))
