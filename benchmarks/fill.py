"""How well `fill` completes paradigms: python benchmarks/fill.py $DATA [dev|test] [SIZES] [LANGUAGE ...]

SIGMORPHON 2017 task 2. The model learns from 10 (low), 50 (medium) or 200 (high) whole paradigms, and only
the holes are scored. The calibration error is the mean gap between the probability of the best guess and
its accuracy, over ten bands of probability.
"""

import sys
import time
from pathlib import Path

import polars as pl
from paradigm_data import read

import wuglab
from wuglab.models.cells import sort_tags


def outcomes(folder: Path, language: str, part: str, size: str) -> pl.DataFrame:
    """The `probability` of the best guess at each hole, and whether it was `right`."""
    asked, answers = (folder / f"{language}-{part}-{name}.tsv.gz" for name in ("holes", "answers"))
    train = folder / f"{language}-train-{size}.tsv.gz"
    result = wuglab.fill(asked, train=train, holes="empty", top=1)
    best = result.filled.unique(["lemma", "pos", "tags"], keep="first")
    # A cell that the file lists twice is one hole, or is given.
    lines = best.join(result.lexicon.holes, on=["lemma", "pos", "tags"]).select("line", "form", "probability")
    holes = read(answers).with_row_index("line", 1).filter(read(asked)["form"].is_null())
    holes = holes.select("line", "lemma", tags=sort_tags(holes["tags"]), answer="form")
    best = best.with_columns(tags=sort_tags(best["tags"])).select("lemma", "tags", "form", "probability")
    repeated = holes.join(lines, on="line", how="anti").join(best, on=["lemma", "tags"], how="left")
    holes = pl.concat([holes.join(lines, on="line"), repeated.unique("line", keep="first")])
    return holes.select(pl.col("probability").fill_null(0), right=pl.col("form").eq_missing(pl.col("answer")))


def calibration_error(found: pl.DataFrame) -> float:
    bands = found.group_by((pl.col("probability") * 10).floor().clip(0, 9).alias("band"))
    gaps = bands.agg(gap=(pl.col("probability") - pl.col("right")).sum().abs())
    return gaps["gap"].sum() / len(found)


def main(data: str, part: str = "test", sizes: str = "low,medium,high", *languages: str) -> None:
    folder = Path(data) / "sigmorphon2017-paradigms"
    every = sorted(path.name.removesuffix("-train-low.tsv.gz") for path in folder.glob("*-train-low.tsv.gz"))
    for size in sizes.split(","):
        rows, pooled = [], []
        for language in languages or every:
            start = time.process_time()
            pooled.append(found := outcomes(folder, language, part, size))
            figures = 100 * found["right"].mean(), 100 * found["probability"].mean(), calibration_error(found)
            rows.append((size, language, len(found), *figures, time.process_time() - start))
        names = ["size", "language", "holes", "accuracy", "expected", "calibration", "cpu"]
        table = pl.DataFrame(rows, names, orient="row")
        print(table.write_csv(separator="\t", float_precision=3), end="")
        print(
            f"{size}: mean accuracy {table['accuracy'].mean():.1f}; calibration error "
            f"{calibration_error(pl.concat(pooled)):.3f} over all holes, "
            f"{table['calibration'].mean():.3f} in the mean language\n",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
