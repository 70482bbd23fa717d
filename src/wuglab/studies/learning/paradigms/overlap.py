"""How well two bundles of UD features fit, and which values belong to a lexeme rather than to a cell."""

from collections.abc import Callable, Sequence
from itertools import permutations

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.data.treebank.features import split_cell

ABSENT = ""  # The value of a feature that a bundle lacks.
Alternatives = set[tuple[str, str, str]]  # A feature and two of its values.

_MIN_TOKENS = 5
_MIN_LEXEMES = 3
_MAX_SHARED = 0.2


def compare(
    left: Sequence[str], right: Sequence[str], score: Callable[[str, str, str], int]
) -> NDArray[np.int64]:
    """For each pair of bundles, the sum over features of `score(feature, left value, right value)`."""
    sides = [[split_cell(bundle) for bundle in side] for side in (left, right)]
    total = np.zeros((len(left), len(right)), np.int64)
    for name in {name for side in sides if total.size for features in side for name in features}:
        (ours, rows), (theirs, columns) = (
            np.unique([features.get(name, ABSENT) for features in side], return_inverse=True)
            for side in sides
        )
        total += np.array([[score(name, a, b) for b in theirs] for a in ours])[np.ix_(rows, columns)]
    return total


def overlap(_: str, ours: str, theirs: str) -> int:
    """1 for a shared value (Czech `Fem,Neut` shares one with `Fem`), -1 for a clash, 0 if one is silent."""
    if ABSENT in (ours, theirs):
        return 0
    return 1 if set(ours.split(",")) & set(theirs.split(",")) else -1


def value_counts(triples: pl.DataFrame) -> pl.DataFrame:
    """Each lemma's tokens by feature and value, absence included: lemma, name, value, count."""
    bundles = {feats: split_cell(feats) for feats in triples["feats"].unique()}
    names = {name for features in bundles.values() for name in features}
    values = pl.DataFrame(
        [(feats, name, features.get(name, ABSENT)) for feats, features in bundles.items() for name in names],
        dict.fromkeys(["feats", "name", "value"], pl.String),
        orient="row",
    )
    return triples.join(values, on="feats").group_by("lemma", "name", "value").agg(pl.col("count").sum())


def lexical_alternatives(counts: pl.DataFrame) -> Alternatives:
    """Pairs of values of which a lexeme has one or the other, such as a noun's genders.

    It is judged value by value, since a Russian verb is either active or middle, but may be passive too.
    Each must cover most tokens of the lexemes that have it, and few lexemes may have both.
    """
    total = pl.col("count").sum().over("lemma", "name")
    values = (
        counts.filter(total >= _MIN_TOKENS)
        .with_columns(share=pl.col("count") / total)
        .group_by("name", "value")
        .agg("lemma", pl.col("share").median())
        .filter(pl.col("share") > 0.5, pl.col("lemma").list.len() >= _MIN_LEXEMES)
    )
    having = {(name, value): set(lemmas) for name, value, lemmas, _ in values.rows()}
    return {
        (name, a, b)
        for ((name, a), ours), ((other, b), theirs) in permutations(having.items(), 2)
        if name == other and len(ours & theirs) <= _MAX_SHARED * min(len(ours), len(theirs))
    }


def fitting_cells(bundles: Sequence[str], cells: Sequence[str], alternatives: Alternatives) -> pl.DataFrame:
    """The cells that each bundle overlaps best: feats, cell, and the `distance` in lexeme features.

    A cell fits if no value clashes and the two share more features than they differ in. The best is
    sought among the cells of all lexemes, so a short adjective whose lexeme lacks one gets no cell.
    """

    def lexical(name: str, a: str, b: str) -> bool:
        return (name, a, b) in alternatives

    shared = compare(bundles, cells, lambda name, a, b: overlap(name, a, b) > 0)
    clashes = compare(bundles, cells, lambda name, a, b: overlap(name, a, b) < 0 and not lexical(name, a, b))
    unlike = compare(bundles, cells, lambda name, a, b: a != b and not lexical(name, a, b))
    fits = (clashes == 0) & ((shared > unlike) | (unlike == 0))
    least = unlike.min(axis=1, keepdims=True, where=fits, initial=unlike.max(initial=0))
    rows, columns = np.nonzero(fits & (unlike == least))
    return pl.DataFrame(
        {
            "feats": pl.Series(bundles, dtype=pl.String).gather(rows),
            "cell": pl.Series(cells, dtype=pl.String).gather(columns),
            "distance": compare(bundles, cells, lexical)[rows, columns],
        }
    )
