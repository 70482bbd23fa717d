"""The tokens of a treebank that say something about inflection, and a count of those that do not."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from wuglab.data.matching.language import lower_case
from wuglab.data.treebank.treebank import Treebank
from wuglab.errors import WuglabError

# Estonian `maa_ilm` and `valgusta=ja`, Finnish `maa#ilma`: marks inside a lemma that are never written.
COMPOUND_MARKS = r"[_=#+]"
_MARKED = rf"^\w.*{COMPOUND_MARKS}.*\w$"


@dataclass(frozen=True)
class Tokens:
    """`rows` has word (its row in `Treebank.words`), lemma, form, pos and feats (the whole FEATS).

    Lemmas and forms are in lower case. `left_out` maps each reason to its number of tokens.
    """

    rows: pl.DataFrame
    left_out: dict[str, int]


def usable_tokens(treebank: Treebank, pos: Sequence[str]) -> Tokens:
    """The tokens of these parts of speech that are whole, correctly spelled words with a lemma."""
    piece = pl.col("deprel") == "goeswith"
    key = ["form", "lemma", "upos", "feats", "fragment"]
    tokens = (
        treebank.words.lazy()
        .with_row_index("word")
        .with_columns(fragment=piece | piece.shift(-1, fill_value=False))  # The first piece is one too.
        .filter(pl.col("upos").is_in(pos))
        .select("word", *key)
        .collect()
    )
    if tokens.is_empty():
        present = ", ".join(sorted(treebank.words["upos"].unique().cast(pl.String))[:20])
        raise WuglabError(f"{treebank.name} has no word tagged {' or '.join(pos)}. Its UPOS tags: {present}.")

    if treebank.words.select((pl.col("lemma") == "_").all()).item():
        raise WuglabError(
            f"{treebank.name} has no lemmas: its LEMMA column holds only _. "
            "Use a treebank with lemmas, or add them with a lemmatiser such as UDPipe or Stanza."
        )

    lemma, form, feats = (pl.col(name).cast(pl.String) for name in ("lemma", "form", "feats"))
    marked = lemma.str.contains(_MARKED) & ~form.str.contains(COMPOUND_MARKS)
    unmarked = pl.when(marked).then(lemma.str.replace_all(COMPOUND_MARKS, "")).otherwise(lemma)
    unrelated = pl.concat_str(lemma, form, separator="\t").is_in(treebank.placeholders)
    reason = (
        pl.when((lemma == "_") | (form == "_"))
        .then(pl.lit("no_lemma"))
        .when(unrelated)
        .then(pl.lit("no_lemma"))
        .when(feats.str.contains("Typo=Yes", literal=True))
        .then(pl.lit("typo"))
        .when(pl.col("fragment") | feats.str.contains("Hyph=Yes", literal=True))
        .then(pl.lit("fragment"))
        .when(feats.str.contains("Abbr=Yes", literal=True))
        .then(pl.lit("abbreviation"))
    )
    # Text is worked on once for each distinct word, not once for each token.
    types = tokens.group_by(key).agg("word")
    types = types.select(
        "word",
        lemma=lower_case(unmarked, treebank.language),
        form=lower_case(form, treebank.language),
        pos=pl.col("upos").cast(pl.String),
        feats=feats.str.split("|")
        .list.eval(pl.element().sort_by(pl.element().str.to_lowercase()))
        .list.join("|"),
        reason=reason,
    )
    rows, left_out = sift(types.explode("word").sort("word"))
    return Tokens(rows, left_out)


def sift(tokens: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, int]]:
    """The tokens with no `reason` to be left out, and how many there are of each reason."""
    reasons = tokens["reason"].drop_nulls().value_counts().sort("reason")
    return tokens.filter(pl.col("reason").is_null()).drop("reason"), dict(reasons.iter_rows())


def describe_left_out(left_out: dict[str, int]) -> str:
    """
    >>> describe_left_out({"typo": 1200, "no_lemma": 3})
    '1,203 (typo 1,200, no lemma 3)'
    """
    reasons = ", ".join(f"{reason.replace('_', ' ')} {count:,}" for reason, count in left_out.items())
    return f"{sum(left_out.values()):,} ({reasons})" if left_out else "0"
