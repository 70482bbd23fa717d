"""The kinds of error, and the table that each check returns."""

import polars as pl

TYPO = "typo"
OTHER_CELL = "other cell"
OTHER_LEXEME = "other lexeme"
UNRELATED = "unrelated"
UNEXPECTED = "unexpected"
PARADIGM = "wrong paradigm"
SHIFTED = "wrong cells"
HEADING = "heading"
NOTE = "note"
GLUED = "glued"
INCOMPLETE = "incomplete"
SCRIPT = "other script"
LEMMA = "lemma"
TAG = "tag"

MEANINGS = {
    TYPO: "The form is a letter or two away from the expected one.",
    OTHER_CELL: "The form belongs in another cell of the same lexeme.",
    OTHER_LEXEME: "The form belongs to another lexeme.",
    UNRELATED: "The form is unlike the rest of its paradigm. It may be suppletive.",
    UNEXPECTED: "The form has the lexeme's stem, but no other lexeme inflects in this way.",
    PARADIGM: "The forms agree with each other, but they are those of another lemma.",
    SHIFTED: "Many forms of the lexeme have the endings of other cells, as in a row that slid sideways.",
    HEADING: "The same word stands in many unrelated lexemes, as a heading copied from a table would.",
    NOTE: "The form holds brackets, digits, punctuation or a remark.",
    GLUED: "Two alternative forms have run together.",
    INCOMPLETE: "The form has lost a word of its lemma, or a part of its stem.",
    SCRIPT: "The form has letters of another alphabet, as a romanisation does.",
    LEMMA: "The lemma is not the one that the forms point to, or is no word.",
    TAG: "A tag is spelt in two ways.",
}
FLAGGED = 0.9  # The score from which a suspect counts as an error,
LISTED = 0.003  # and from which it is listed at all.

FINDINGS = pl.Schema({"row": pl.Int64(), "kind": pl.String(), "expected": pl.String(), "score": pl.Float64()})


def findings(rows: pl.DataFrame, kind: str, score: float, expected: pl.Expr | None = None) -> pl.DataFrame:
    """These rows as suspects of one kind. Where nothing is `expected`, the model's guess is shown."""
    wanted = pl.lit(None) if expected is None else expected
    found = rows.with_columns(kind=pl.lit(kind), expected=wanted, score=pl.lit(score))
    return found.select(FINDINGS.names()).cast(FINDINGS)
