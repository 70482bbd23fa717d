"""Toy languages in which the stems are the same in every class, so that only the endings tell them apart."""

import polars as pl

STEMS = ["bal", "dim", "gon", "kur", "les", "mit", "nap", "pok"]


def language(*classes, cells="ABCD", stems=STEMS, pos="N"):
    """Each class is a string of endings, one for each cell, with `-` for a gap and `/` between rivals.

    Every class has every stem. Give a class twice to make it twice as large.
    """
    rows = [
        (f"{stem}{number}", stem + ending, f"{pos};{cell}")
        for number, endings in enumerate(classes)
        for stem in stems
        for cell, rivals in zip(cells, endings.split(), strict=False)
        for ending in rivals.split("/")
        if ending != "-"
    ]
    return pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row")


def pair(result, predictor, predicted):
    """The row of `pairs`, for cells given by their letters."""
    known = " & ".join(f"N;{cell}" for cell in predictor)
    return result.pairs.filter(predictor=known, predicted=f"N;{predicted}").row(0, named=True)
