"""`wuglab check`: what a lexicon holds, and what is odd in it."""

from typing import Unpack

import polars as pl

from wuglab.data.lexicon.lexemes import shown
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadKeywords, ReadOptions
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.audit.overview import Check, check_lexicon


class CheckResult(Result):
    """`overview` has a row for each count and for each kind of finding that occurs.

    `derived` and `rivals` list every case. `summary` has each count under its own name, and
    `examples` and `lines` for the findings.
    """

    def __init__(self, lexicon: Lexicon, found: Check) -> None:
        occurring = found.findings.filter(pl.col("count") > 0)
        self.derived, self.rivals = shown(found.derived), shown(found.rivals)
        self.overview = pl.concat([_counts(found), _findings(occurring)]).with_columns(
            pl.col("examples").replace("", None)
        )
        summary = {
            "lexicon": lexicon.name,
            **found.counts,
            "parts_of_speech": found.parts_of_speech,
            "segments": lexicon.spelling.segments,
            "frequencies": lexicon.frequencies is not None,
            **dict(found.findings.select("kind", "count").rows()),
            "examples": dict(occurring.select("kind", "examples").rows()),
            "lines": {kind: lines for kind, lines in occurring.select("kind", "lines").rows() if lines},
        }
        tables = {"overview": self.overview, "derived": self.derived, "rivals": self.rivals}
        super().__init__("check", tables, summary, signature({}, {"lexicon": lexicon.digest}))


@command
def check(lexicon: LexiconSource, **options: Unpack[ReadKeywords]) -> CheckResult:
    """Count a lexicon's lexemes and forms, and find derived lexemes, rivals and damaged rows."""
    read = read_lexicon(lexicon, ReadOptions.of(options))
    return CheckResult(read, check_lexicon(read))


def _counts(found: Check) -> pl.DataFrame:
    split = ", ".join(f"{count:,} {pos}" for pos, count in found.parts_of_speech.items() if pos)
    rows = [
        ("lexemes", "lemmas with a part of speech", split),
        ("forms", "distinct strings", ""),
        ("rows", "distinct rows of lemma, tags and form", ""),
        ("tag_sets", "distinct sets of tags", ""),
    ]
    return pl.DataFrame(
        [(kind, found.counts[kind], meaning, examples) for kind, meaning, examples in rows],
        ["kind", "count", "meaning", "examples"],
        orient="row",
    )


def _findings(findings: pl.DataFrame) -> pl.DataFrame:
    lines = pl.col("lines").cast(pl.List(pl.String)).list.join(", ")
    where = pl.when(lines != "").then(pl.format(" (line {})", lines)).otherwise(pl.lit(""))
    return findings.select("kind", "count", "meaning", pl.col("examples").list.join(", ") + where)
