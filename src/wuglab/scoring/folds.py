"""Deals the lexemes into folds (§5.1), whatever the order of the rows."""

import hashlib

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME, with_homonym
from wuglab.errors import WuglabError
from wuglab.scoring.groups import first_of_group


def mark_derived(rows: pl.DataFrame, derived: pl.DataFrame | None = None) -> pl.DataFrame:
    """Add `derived_from`, `trains` (false for a derived lexeme) and `family` (its root, or the lemma).

    `derived` is the table of `families.find_relatives`. Without it, every lexeme is an ordinary one.
    """
    rows = with_homonym(rows)
    if derived is None:
        nothing = pl.lit(None, pl.String)
        derived = rows.select(*LEXEME, derived_from=nothing, root=nothing).clear()
    return (
        rows.join(derived, on=LEXEME, how="left", maintain_order="left")
        .with_columns(trains=pl.col("root").is_null(), family=pl.coalesce("root", "lemma"))
        .drop("root")
    )


def unseen_lemmas(marked: pl.DataFrame) -> pl.Series:
    """For each row of `mark_derived`, the training lemmas that a model must not have seen when it is scored.

    They are its root, and its own lemma if an underived lexeme has that too (a noun beside a derived verb).
    """
    shared = pl.col("trains").any().over("lemma") & ~pl.col("trains")
    both = pl.concat_list("family", pl.when(shared).then("lemma"))
    return marked.select(both.list.drop_nulls()).to_series()


def assign_folds(marked: pl.DataFrame, folds: int, seed: int, repeat: int = 0) -> pl.DataFrame:
    """Add `fold`, from 0, to the rows of `mark_derived`.

    Lexemes that share a lemma share a fold, and a derived lexeme is in the fold of its root.
    """
    # One link is not always enough: a lemma can be a derived verb and an underived noun.
    family = first_of_group(marked.select("lemma", "family").unique().iter_rows())
    heads = sorted(set(family.values()), key=lambda lemma: seeded_hash(seed, repeat, lemma))
    if len(heads) < folds:
        cure = f"Use `--folds {len(heads)}`, or `--model analogy`" if len(heads) > 1 else "Add lexemes"
        raise WuglabError(
            f"{folds} folds need at least {folds} unrelated lemmas, and there are only {len(heads)}. {cure}."
        )
    fold = {head: position % folds for position, head in enumerate(heads)}
    by_lemma = {lemma: fold[head] for lemma, head in family.items()}
    return marked.with_columns(fold=pl.col("lemma").replace_strict(by_lemma, return_dtype=pl.Int32))


def seeded_hash(*parts: int | str) -> int:
    """A number that is the same on every machine and in every version of every library."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())


def fit_seed(seed: int, repeat: int, fold: int) -> int:
    return seeded_hash(seed, repeat, fold) % 2**31
