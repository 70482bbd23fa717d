"""The speed of `fill` and `audit`: python benchmarks/fill_speed.py $DATA [commands] [cells] [suspects]

`commands` times whole commands, with their reports. `cells` shows how the cost grows with the size of a
paradigm. `suspects` is the part of `irregularity` that goes into finding suspects.
"""

import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl
from paradigm_data import read

import wuglab


def with_holes(rows: pl.DataFrame, share: float) -> pl.DataFrame:
    known = pl.Series(np.random.default_rng(0).random(len(rows)) >= share)
    return rows.select("lemma", pl.when(known).then("form"), "tags")


def commands(data: Path) -> None:
    french = read(data / "sigmorphon2017-paradigms" / "french-train-high.tsv.gz")
    spanish = read(data / "unimorph" / "spa.tsv.gz").sort("lemma", "tags").head(100_000)
    for name, rows in (("fill", with_holes(french, 0.5)), ("audit", with_holes(spanish, 0))):
        with tempfile.TemporaryDirectory() as folder:
            rows.write_csv(Path(folder) / "lexicon.tsv", separator="\t", quote_style="never")
            start = time.perf_counter()
            command = [sys.executable, "-m", "wuglab", name, "lexicon.tsv", "--out", "out"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            spent = time.perf_counter() - start
            print(f"{name}: {rows['lemma'].n_unique():,} lexemes, {len(rows):,} rows, {spent:.1f} s")


def cells(data: Path) -> None:
    basque = read(data / "unimorph" / "eus.tsv.gz")
    khaling = read(data / "sigmorphon2017-paradigms" / "khaling-train-medium.tsv.gz")
    wuglab.fill(with_holes(khaling.head(500), 0.2))  # To import everything.
    for name, whole in (("Basque", basque), ("Khaling", khaling)):
        tags = whole["tags"].unique().sort().shuffle(0)
        for count in (len(tags) // 4, len(tags)):
            rows = whole.filter(pl.col("tags").is_in(tags.head(count).implode()))
            times = [time.perf_counter()]
            wuglab.fill(with_holes(rows, 0.2), holes="empty")
            times.append(time.perf_counter())
            wuglab.audit(with_holes(rows, 0))
            fill, audit = np.diff([*times, time.perf_counter()])
            print(f"{name}: {count:,} cells, {len(rows):,} rows, fill {fill:.1f} s, audit {audit:.1f} s")


def suspects(data: Path) -> None:
    study = import_module("wuglab.studies.irregularity.irregularity")
    mark, spent = study.mark_suspects, []

    def timed(*arguments):
        start = time.perf_counter()
        marked = mark(*arguments)
        spent.append(time.perf_counter() - start)
        return marked

    wuglab.irregularity(data / "unimorph" / "lav.tsv.gz", model="analogy")  # To import everything.
    runs = {
        "unimorph/ita.tsv.gz": "analogy",
        "unimorph/por.tsv.gz": "analogy",
        "sigmorphon2017/english-train-medium.tsv.gz": "transducer",
    }
    for name, model in runs.items():
        with tempfile.TemporaryDirectory() as folder, patch.object(study, "mark_suspects", timed):
            start = time.perf_counter()
            wuglab.irregularity(data / name, model=model, out=Path(folder) / "out")
            print(f"{name}, {model}: suspects {spent[-1]:.2f} s of {time.perf_counter() - start:.2f} s")


def main(data: str, *parts: str) -> None:
    for part in (commands, cells, suspects):
        if part.__name__ in parts or not parts:
            part(Path(data))


if __name__ == "__main__":
    main(*sys.argv[1:])
