"""Joins one part of speech of a lexicon to a treebank: which homonym, which cell, which rival."""

import numpy as np
import polars as pl

from wuglab.data.treebank.features import split_cell
from wuglab.studies.learning.paradigms.conventions import finer_cells, learn_conventions, with_lexeme_features
from wuglab.studies.learning.paradigms.overlap import (
    compare,
    fitting_cells,
    lexical_alternatives,
    overlap,
    value_counts,
)


def fit_paradigms(triples: pl.DataFrame, offered: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The triples with their `cell` and whether each `agrees`, and the paradigms: lemma, pos, cell, form.

    `triples` has lemma, pos, feats, form and count. `offered` is as `sources.Source` has it.
    """
    triples = triples.with_row_index("triple")
    offered = offered.join(triples, on="lemma", how="semi")
    bundles, sources = _distinct(triples["feats"]), _distinct(offered["source"])
    matches = triples.join(offered, on=["lemma", "form"])
    places = _places(matches["feats"], bundles), _places(matches["source"], sources)
    matches = matches.with_columns(overlap=compare(bundles, sources, overlap)[places])
    # A syncretic form is evidence only for the cells that its features suit best.
    matches = matches.filter(pl.col("overlap") == pl.col("overlap").max().over("triple", "entry"))

    entries = _best_entries(offered, matches)
    evidence = (
        _without_stand_ins(matches, offered, bundles, sources)
        .join(entries, on="entry")
        .unique(["triple", "source"])
        .with_columns(weight=1 / pl.len().over("triple"))
        .group_by("source", "feats")
        .agg(pl.col("weight").sum().round(6))
        .sort("source", "feats")
    )
    counts = value_counts(triples)
    alternatives = lexical_alternatives(counts)
    used = {item for bundle in bundles for item in split_cell(bundle).items()}
    cells = learn_conventions(sources, evidence, used)
    cells = pl.concat([cells, finer_cells(_distinct(cells["cell"]), evidence, alternatives)])
    rows = offered.join(entries, on="entry").join(cells, on="source")
    rows = with_lexeme_features(rows, counts, alternatives, offered)
    return _choose_forms(triples, rows, fitting_cells(bundles, _distinct(rows["cell"]), alternatives))


def _distinct(values: pl.Series) -> list[str]:
    return values.unique().sort().to_list()


def _places(values: pl.Series, distinct: list[str]) -> list[int]:
    return values.cast(pl.Enum(distinct)).to_physical().to_list()


def _without_stand_ins(
    matches: pl.DataFrame, offered: pl.DataFrame, bundles: list[str], sources: list[str]
) -> pl.DataFrame:
    """Leave out a match whose features clash, if the lexeme lacks the cell that would suit the token best.

    Where a lexicon has Turkish *evini* "your house" and a hole for "his house", the treebank's tokens of
    the second would otherwise teach that it writes the 2nd person as the 3rd.
    """
    overlaps = compare(bundles, sources, overlap)
    rows, columns = np.nonzero(overlaps == overlaps.max(axis=1, keepdims=True))
    best = pl.DataFrame({"feats": pl.Series(bundles)[rows], "best": pl.Series(sources)[columns]})
    clashes = compare(bundles, sources, lambda name, a, b: overlap(name, a, b) < 0)
    clashing = pl.Series(clashes[_places(matches["feats"], bundles), _places(matches["source"], sources)] > 0)
    cells = offered.select("entry", "source").unique()
    suiting = cells.rename({"source": "best"})
    doubtful = matches.filter(clashing).select("feats", "entry", "source").join(best, on="feats")
    # A cell of the other aspect or gender is no hole: no lexeme has both.
    together = (
        doubtful.select("source", "best")
        .unique()
        .join(cells, on="source")
        .join(suiting, on=["entry", "best"])
    )
    holes = doubtful.join(together, on=["source", "best"], how="semi").join(
        doubtful.join(suiting, on=["entry", "best"]), on=["feats", "entry"], how="anti"
    )
    return matches.join(holes, on=["feats", "entry", "source"], how="anti")


def _best_entries(offered: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Of homonyms, the one with the forms of most tokens; then with their features; then the fullest."""
    fit = (
        matches.unique(["triple", "entry"])
        .group_by("entry")
        .agg(pl.col("count").sum(), overlap=(pl.col("count") * pl.col("overlap")).sum())
    )
    return (
        offered.group_by("lemma", "entry")
        .agg(cells=pl.col("source").n_unique())
        .join(fit, on="entry", how="left")
        .sort("count", "overlap", "cells", "entry", descending=[True, True, True, False], nulls_last=True)
        .unique("lemma", keep="first")
        .select("entry")
    )


def _choose_forms(
    triples: pl.DataFrame, rows: pl.DataFrame, fitting: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Of rivals, the one that the treebank has most often in that cell; then the lexicon's first."""
    mapped = (
        triples.join(fitting, on="feats")
        .join(rows.select("lemma", "cell", offered="form"), on=["lemma", "cell"])
        .sort("distance", pl.col("form") != pl.col("offered"), "cell")
        .unique("triple", keep="first")
    )
    triples = triples.join(mapped.select("triple", "cell"), on="triple", how="left")
    key = ["lemma", "cell", "form"]
    rows = (
        rows.join(triples.group_by(key).agg(pl.col("count").sum()), on=key, how="left")
        .sort(-pl.col("count").fill_null(0), -pl.col("support"), "rank", "form")
        .unique(["lemma", "cell"], keep="first")
        .select("pos", *key)
    )
    triples = triples.join(rows.select(*key, agrees=True), on=key, how="left")
    return triples.with_columns(pl.col("agrees").fill_null(False)), rows
