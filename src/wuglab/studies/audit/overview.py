"""What a linguist should know about a lexicon before trusting a result on it."""

from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.tables.findings import EXAMPLES
from wuglab.scoring.families.find import find_relatives

# Each kind of finding, with what its count counts.
KINDS = {
    "derived": "lexemes that inflect like a shorter one, as overcome does like come",
    "duplicates": "rows that repeat another row, and are counted once",
    "rivals": "cells with alternative forms",
    "parted_rivals": "rows with several forms in one field, read as alternative forms",
    "unparted_rivals": "rows with a comma or slash in the form, read as one form because lemmas have it too",
    "tag_case": "rows whose tags differ from the usual ones only in upper or lower case, read as the same",
    "tag_order": "rows with the same tags as other rows in another order, but with another form",
    "merging_tags": "cells with several forms in most lexemes, so their tags probably lack a feature",
    "placeholders": "rows with a placeholder instead of a form",
    "starred": "rows with a form that * marks as impossible, which is not used",
    "guesses": "rows with a guess that ° marks, which is not used",
    "footer": "rows of notes under the table, left out",
    "no_lemma": "rows with no lemma, left out",
    "no_tags": "rows with no tags, left out",
    "misaligned": "rows whose fields do not fit the columns, left out",
    "unclosed_tags": "rows with an unclosed bracket in the tags, left out",
    "line_breaks": "rows with a tab or a line break inside a word, left out",
    "no_lemma_cell": "rows of lexemes that lack the cell chosen as the lemma, left out",
    "other_analyses": "rows of another Paralex analysis, left out",
    "marked_variants": "archaic, rare or nonstandard forms beside a usual one, left out",
    "extra_columns": "rows with extra columns, read without them",
    "no_frequency": "rows whose frequency is not a number",
    "odd_frequency": "rows whose frequency differs from the other rows of the same form or lexeme",
    "homonyms": "lexemes with the same lemma as another, numbered in the column `homonym`",
    "several_pos": "lemmas with more than one part of speech, read as a lexeme for each",
    "multiword": "forms with a space, which most word lists lack",
    "annotated": "forms with a bracket or a question mark, read as part of the word",
    "invisible": "forms with a zero-width or control character, read as they are",
    "mixed_scripts": "forms that mix Latin with Cyrillic or Greek letters in one word",
}
_ODD_FORMS = {
    "annotated": r"[(\[?]",
    "multiword": r" ",
    "invisible": r"[\p{Cf}\p{Cc}]",
    "mixed_scripts": r"\p{Latin}[\p{Cyrillic}\p{Greek}]|[\p{Cyrillic}\p{Greek}]\p{Latin}",
}
_FEWEST_LEXEMES = 3  # Fewer say nothing about a tag set.


@dataclass(frozen=True)
class Check:
    """`findings` has a row for every one of `KINDS`: kind, count, meaning, examples and lines."""

    counts: dict[str, int]
    parts_of_speech: dict[str, int]
    findings: pl.DataFrame
    derived: pl.DataFrame
    rivals: pl.DataFrame


def check_lexicon(lexicon: Lexicon) -> Check:
    rows, spelling = lexicon.rows, lexicon.spelling
    lexemes = rows.select(LEXEME).unique().sort(LEXEME)
    forms = rows["form"].unique()
    derived = spelling.decode(find_relatives(rows), ["lemma", "derived_from", "root"])
    contested = spelling.decode(rows.filter(pl.len().over(*LEXEME, "tags") > 1), ["lemma", "form"])
    rivals = contested.group_by(*LEXEME, "tags", maintain_order=True).agg(
        forms=pl.col("form").str.join(" / ")
    )
    several = spelling.decode(lexemes.filter(pl.col("lemma").is_duplicated()), ["lemma"])
    several = several.filter(homonym=1).group_by("lemma", maintain_order=True).agg("pos")

    cases = {
        "derived": _texts(derived, "{} like {}", "lemma", "derived_from"),
        "rivals": _texts(rivals, "{} {}: {}", "lemma", "tags", "forms"),
        "merging_tags": _merging_tags(rows, rivals),
        "several_pos": _texts(
            several.filter(pl.col("pos").list.len() > 1), "{} ({})", "lemma", pl.col("pos").list.join(", ")
        ),
    }
    for kind, pattern in _ODD_FORMS.items():
        cases[kind] = forms.clear() if spelling.segments else forms.filter(forms.str.contains(pattern)).sort()
    found = {kind: (case.count, case.examples, case.lines) for kind, case in lexicon.findings.items()}
    found |= {kind: (len(texts), _spread(texts), []) for kind, texts in cases.items()}
    findings = pl.DataFrame(
        [(kind, meaning, *found.get(kind, (0, [], []))) for kind, meaning in KINDS.items()],
        {
            "kind": pl.String,
            "meaning": pl.String,
            "count": pl.Int64,
            "examples": pl.List(pl.String),
            "lines": pl.List(pl.Int64),
        },
        orient="row",
    )
    counts = {
        "rows": len(rows),
        "lexemes": len(lexemes),
        "lemmas": lexemes["lemma"].n_unique(),
        "forms": len(forms),
        "tag_sets": rows["tags"].n_unique(),
    }
    return Check(counts, dict(lexemes["pos"].value_counts().sort("pos").rows()), findings, derived, rivals)


def _texts(frame: pl.DataFrame, template: str, *columns: str | pl.Expr) -> pl.Series:
    return frame.select(pl.format(template, *columns)).to_series()


def _spread(texts: pl.Series) -> list[str]:
    """Examples from all over the alphabet, since its start is full of oddities."""
    step = max(len(texts) // EXAMPLES, 1)
    return list(texts.gather_every(step, step // 2).head(EXAMPLES))


def _merging_tags(rows: pl.DataFrame, rivals: pl.DataFrame) -> pl.Series:
    """True rivals are rare. Tags that lack a feature, such as definiteness, have them nearly everywhere."""
    contested = rivals.group_by("tags").agg(pl.col("lemma", "forms").first(), contested=pl.len())
    filled = (
        rows.join(contested, on="tags", how="semi").unique([*LEXEME, "tags"]).group_by("tags").len("lexemes")
    )
    merging = contested.join(filled, on="tags").filter(
        2 * pl.col("contested") > pl.col("lexemes"), pl.col("lexemes") >= _FEWEST_LEXEMES
    )
    return _texts(
        merging.sort("tags"), "{} in {} of {} lexemes ({})", "tags", "contested", "lexemes", "forms"
    )
