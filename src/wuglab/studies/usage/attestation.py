"""How much of the paradigm a treebank attests (Janda & Tyers 2018, §2 and Table 3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from wuglab.data.treebank.cells import Paradigm


@dataclass(frozen=True)
class Coverage:
    lexemes: int
    full_paradigms: int
    cells: pl.DataFrame  # cell, label, tokens, lexemes; cells that are never attested have 0.
    distribution: pl.DataFrame  # cells, lexemes: how many lexemes show 1, 2, ... cells.


def measure_coverage(paradigm: Paradigm) -> Coverage:
    size = len(paradigm.labels)
    shown = paradigm.tokens.group_by("lemma").agg(cells=pl.col("cell").n_unique().cast(pl.Int64))
    distribution = (
        pl.DataFrame({"cells": range(1, size + 1)})
        .join(shown.group_by("cells").agg(lexemes=pl.len()), on="cells", how="left", maintain_order="left")
        .fill_null(0)
    )
    used = paradigm.tokens.group_by("cell").agg(tokens=pl.len(), lexemes=pl.col("lemma").n_unique())
    cells = paradigm.cells.join(used, on="cell", how="left", maintain_order="left").fill_null(0)
    filled, needed = _filled(paradigm)
    full = filled.group_by("lemma").agg(pl.col("cell").n_unique()).filter(cell=needed)
    return Coverage(shown.height, full.height, cells, distribution)


def _filled(paradigm: Paradigm) -> tuple[pl.DataFrame, int]:
    """The word, lemma and cell of each token, and how many of these cells make a full paradigm.

    A token in a cell that stands in for finer ones fills all of those.
    """
    tokens = paradigm.tokens.select("word", "lemma", "cell")
    if paradigm.stand_ins:
        finer = {cell: paradigm.stand_ins.get(cell, [cell]) for cell in paradigm.labels}
        tokens = tokens.with_columns(pl.col("cell").replace_strict(finer)).explode("cell")
    return tokens, len(paradigm.labels) - len(paradigm.stand_ins)


def curve_sizes(words: int) -> list[int]:
    """
    >>> curve_sizes(12_345)
    [1000, 2000, 5000, 10000, 12345]
    """
    steps = (step * 10**power for power in range(3, 9) for step in (1, 2, 5))
    return [*(size for size in steps if size < words), words]


def coverage_curve(paradigm: Paradigm, words: int, sizes: Sequence[int]) -> pl.DataFrame:
    """What a smaller treebank would show: the mean over all consecutive stretches of each size.

    Stretches of running text are used, not random tokens, because a real small treebank has few texts, and
    a text repeats its own words. Columns: words, samples, lexemes, full_paradigms, percent_full, mean_cells.
    """
    filled, needed = _filled(paradigm)
    tokens, filled = (
        rows.select("word", pl.col("lemma", "cell").cast(pl.Categorical).to_physical())
        for rows in (paradigm.tokens, filled)
    )
    points = []
    for size in sizes:
        samples = words // size
        shown = _cells_shown(tokens, size, samples)
        full = int(((_cells_shown(filled, size, samples) if paradigm.stand_ins else shown) == needed).sum())
        percent = 100 * full / len(shown) if len(shown) else None
        points.append((size, samples, len(shown) / samples, full / samples, percent, shown.mean()))
    figures = dict.fromkeys(["lexemes", "full_paradigms", "percent_full", "mean_cells"], pl.Float64)
    return pl.DataFrame(points, schema={"words": pl.Int64, "samples": pl.Int64, **figures}, orient="row")


def _cells_shown(tokens: pl.DataFrame, size: int, samples: int) -> pl.Series:
    """The number of cells of each lexeme in each stretch of `size` words."""
    stretches = tokens.filter(pl.col("word") < samples * size).with_columns(pl.col("word") // size)
    return stretches.unique().group_by("word", "lemma").len()["len"]


@dataclass(frozen=True)
class Comparison:
    """Each table has a `treebank` column. A treebank with no paradigm has a row in `table` alone."""

    pos: str
    paradigms: dict[str, Paradigm]
    table: pl.DataFrame
    cells: pl.DataFrame
    distribution: pl.DataFrame
    curve: pl.DataFrame


def compare_coverage(pos: str, words: dict[str, int], paradigms: dict[str, Paradigm]) -> Comparison:
    """Table 3, with each treebank's coverage also at the size of the smallest, where they compare fairly."""
    smallest = min(words[name] for name in paradigms)
    rows, cells, distributions, curves = [], [], [], []
    for name, size in words.items():
        row: dict[str, object] = {"treebank": name, "pos": pos, "words": size}
        rows.append(row)
        if not (paradigm := paradigms.get(name)):
            continue
        found = measure_coverage(paradigm)
        curve = coverage_curve(paradigm, size, sorted({*curve_sizes(size), smallest}))
        row |= {
            "paradigm_size": len(paradigm.labels),
            "lexemes": found.lexemes,
            "full_paradigms": found.full_paradigms,
            "percent_full": 100 * found.full_paradigms / found.lexemes,
            "mean_cells": curve["mean_cells"][-1],
            "common_words": smallest,
            "percent_full_at_common": curve.filter(words=smallest)["percent_full"].item(),
            "never_attested": (found.cells["tokens"] == 0).sum(),
            "tokens": paradigm.tokens.height,
            "tokens_left_out": sum(paradigm.left_out.values()),
        }
        named = (pl.lit(name).alias("treebank"), pl.all())
        cells.append(found.cells.select(named))
        distributions.append(found.distribution.select(named))
        curves.append(curve.select(named))
    table = pl.DataFrame(rows, infer_schema_length=None)
    return Comparison(pos, paradigms, table, pl.concat(cells), pl.concat(distributions), pl.concat(curves))
