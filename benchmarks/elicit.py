"""What the questions of `fill` are worth: python benchmarks/elicit.py $DATA [LANGUAGE ...]

A sparse lexicon is 60 paradigms of SIGMORPHON 2017 task 2, with each form known by a chance of one in four. A
speaker answers the first 50 questions of `elicit.tsv`, or 50 holes drawn at random (the mean of three draws).
The gain is how many more of the holes are then right, the answered ones included.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from paradigm_data import read

import wuglab
from wuglab.models.cells import sort_tags

LANGUAGES = ("faroese", "hungarian", "irish", "russian", "spanish")
LEXEMES, KNOWN, ANSWERS, DRAWS = 60, 0.25, 50, 3
CELL = ["lemma", "tags"]


def gains(folder: Path, language: str) -> dict:
    random = np.random.default_rng(0)
    rows = read(folder / f"{language}-train-high.tsv.gz").drop_nulls()
    rows = rows.select("lemma", "form", sort_tags(rows["tags"])).sort(pl.all())
    lemmas = random.choice(rows["lemma"].unique().sort(), LEXEMES, replace=False)
    rows = rows.filter(pl.col("lemma").is_in(lemmas.tolist())).unique(CELL, keep="first", maintain_order=True)
    known = pl.Series(random.random(len(rows)) < KNOWN)
    table, holes = rows.with_columns(form=pl.when(known).then("form")), rows.filter(~known)

    def right(result) -> int:
        return len(holes.join(result.filled.filter(rank=1), on=[*CELL, "form"], how="semi"))

    first = wuglab.fill(table, holes="empty")
    asked = [holes.join(first.elicit.head(ANSWERS), on=CELL, how="semi")]
    asked += [holes[random.choice(len(holes), ANSWERS, replace=False)] for _ in range(DRAWS)]
    chosen, *drawn = (right(wuglab.fill(table, holes="empty", answers=some)) - right(first) for some in asked)
    return {
        "language": language,
        "holes": len(holes),
        "right": right(first),
        "promised": first.elicit["gain"].head(ANSWERS).sum(),
        "elicit": chosen,
        "random": float(np.mean(drawn)),
    }


def main(data: str, *languages: str) -> None:
    table = pl.DataFrame(
        [gains(Path(data) / "sigmorphon2017-paradigms", name) for name in languages or LANGUAGES]
    )
    print(
        table.with_columns(ratio=pl.col("elicit") / pl.col("random")).write_csv(
            separator="\t", float_precision=1
        )
    )
    print(f"Together, the questions gain {table['elicit'].sum() / table['random'].sum():.1f} times as much.")


if __name__ == "__main__":
    main(*sys.argv[1:])
