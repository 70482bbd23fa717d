"""Lemmas for lexicons that have none of the right kind: pronunciations, or bare identifiers.

A model goes from the lemma to the form, so both must be written in the same symbols. The rows here
have a `lexeme` column, which keeps the identity of a lexeme while its lemma changes.
"""

import polars as pl

from wuglab.data.lexicon.lexemes import FIRST_HOMONYM, HOMONYM_TYPE
from wuglab.data.lexicon.states import FILLED
from wuglab.data.tables.findings import Findings
from wuglab.data.tags import part_of_speech, split_tags
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

_LEXEME = ["lexeme", "pos"]
_SAMPLE_ROWS = 200_000


def cite_cell(rows: pl.DataFrame, cell: str, findings: Findings) -> pl.DataFrame:
    """Take the form of this cell for the lemma. Commas separate the cells of several parts of speech."""
    rows = rows.with_columns(pl.col("pos", "tags").cast(pl.String))
    spellings = rows["tags"].unique().sort().to_list()
    chosen = []
    for wanted in [cell] if "(" in cell else cell.split(","):
        matches = [tags for tags in spellings if _is_cell(tags, wanted)]
        if not matches:
            raise WuglabError(
                f"{findings.name} has no cell {wanted}. Give --lemma-cell one of its cells, such as "
                f"{' or '.join(spellings[:3])}."
            )
        chosen += matches
    rows = _cite(rows, rows.filter(FILLED, pl.col("tags").is_in(chosen)).with_columns(likeness=0))
    return findings.drop(
        rows, pl.col("lemma").is_null(), "no_lemma_cell", f"of lexemes with no form in {cell}"
    )


def cite_likeliest(rows: pl.DataFrame, name: str, always: bool) -> pl.DataFrame:
    """Take for the lemma the cell whose `spelt` forms are most like the lexemes' labels.

    A lexeme that lacks this cell is cited by the next best, as *scissors* is by its plural. Unless
    `always`, labels that resemble the forms of some cell are lemmas already, and stay.
    """
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cpdist

    rows = rows.with_columns(pl.col("pos", "tags").cast(pl.String))
    filled = rows.filter(FILLED)
    if filled.is_empty():
        return rows
    lexemes = filled["lexeme"].unique().sort().gather_every(len(filled) // _SAMPLE_ROWS + 1)
    sample = filled.filter(pl.col("lexeme").is_in(lexemes.implode()))
    labels, forms = (sample[column].str.to_lowercase().to_list() for column in ("lemma", "spelt"))
    scores = pl.Series(cpdist(labels, forms, scorer=Levenshtein.normalized_similarity)).cast(pl.Float64)
    best = sample.with_columns(likeness=scores).group_by(*_LEXEME, "tags").agg(pl.col("likeness").max())
    if not always and best.group_by(_LEXEME).agg(pl.col("likeness").max())["likeness"].mean() >= 0.5:  # type: ignore[operator]
        return rows
    # The 0.01 lets the best attested cell win where no label is like any form.
    cells = best.group_by("pos", "tags").agg((pl.col("likeness") + 0.01).sum().round(6))
    first = cells.sort("likeness", "tags", descending=[True, False]).unique("pos", keep="first").sort("pos")
    log.info("%s: the lemma is the form of %s. --lemma-cell changes this.", name, " or ".join(first["tags"]))
    candidates = filled.join(cells, on=["pos", "tags"], how="left")
    return _cite(rows, candidates.with_columns(pl.col("likeness").fill_null(0))).drop_nulls("lemma")


def number_homonyms(rows: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Add `homonym`, which counts the lexemes of one lemma and part of speech by their identifiers."""
    if "lexeme" not in rows:
        return rows.with_columns(FIRST_HOMONYM)
    key = ["lemma", *_LEXEME]
    lexemes = rows.group_by(key).agg(pl.col("line").min())
    lexemes = lexemes.with_columns(homonym=pl.col("lexeme").rank("dense").over("lemma", "pos"))
    findings.record("homonyms", lexemes.filter(pl.col("homonym") > 1).select("line", "lemma"))
    numbers = lexemes.select(*key, pl.col("homonym").cast(HOMONYM_TYPE))
    return rows.join(numbers, on=key, how="left", maintain_order="left")


def _cite(rows: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    best = pl.col("form").sort_by("likeness", "tags", "form", descending=[True, False, False]).first()
    lemmas = candidates.group_by(_LEXEME).agg(lemma=best)
    return rows.rename({"lemma": "label"}).join(lemmas, on=_LEXEME, how="left", maintain_order="left")


def _is_cell(tags: str, wanted: str) -> bool:
    """Case does not matter, the part of speech may be left out, and Paralex's dots do for semicolons."""
    own = set(split_tags(tags.casefold()))
    asked = (set(split_tags(text.casefold())) for text in (wanted, wanted.replace(".", ";")))
    return any(cell in (own, own - {part_of_speech(tags).casefold()}) for cell in asked)
