"""Measure the analogy model: python benchmarks/analogy.py $DATA [accuracy|speed|scale|small]..."""

import random
import sys
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import polars as pl
from commands import run

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.models.analogy import AnalogyLearner
from wuglab.scoring.evaluation import evaluate, guess

SCORE = ["--model", "analogy", "--derived", "keep", "--json"]


def accuracy(data: Path) -> None:
    """Leave-one-out on the lexicons of Wu et al.'s Table 3."""
    with TemporaryDirectory() as folder:
        lexicons = sorted((data / "wu2019").iterdir())
        seconds, _ = run(
            "study", *lexicons, *SCORE, "--frequency", data / "frequency/opensubtitles", "--out", folder
        )
        found = pl.read_csv(Path(folder, "languages.tsv"), separator="\t").sort("language")
    for language, share in found.select("language", "accuracy").iter_rows():
        print(f"{language} {share:.3f}")
    print(f"mean {found['accuracy'].mean():.3f}; all {found.height} in {seconds:.0f} s, with their reports")


def speed(data: Path) -> None:
    times = []
    for _ in range(3):
        with TemporaryDirectory() as folder:  # A new one each time, or the run would be resumed.
            times.append(run("irregularity", data / "wu2019/eng.tsv.gz", *SCORE, "--out", folder)[0])
    print(f"irregularity, English: {median(times):.2f} s")


def scale(data: Path) -> None:
    """Swedish, grown by putting a random syllable before each copy of a lexeme."""
    rows, chance = read_lexicon(data / "wu2019/swe.tsv.gz").rows, random.Random(0)
    lemmas, copies = rows["lemma"].unique().sort(), []
    while sum(map(len, copies)) < 1_000_000:
        syllables = ["".join(map(chance.choice, ["bdfgklmnprstv", "aeiouyåäö", "klmnprst"])) for _ in lemmas]
        syllable = pl.col("lemma").replace_strict(lemmas, syllables)
        copies.append(
            rows.select(lemma=syllable + pl.col("lemma"), form=syllable + pl.col("form"), tags="tags")
        )
    for size in (62_500, 250_000, 1_000_000):
        with TemporaryDirectory() as folder:
            pl.concat(copies).head(size).write_csv(path := Path(folder, "grown.tsv"), separator="\t")
            seconds, megabytes = run("irregularity", path, *SCORE, "--out", Path(folder, "out"))
        print(f"{size:,} rows: {seconds:.1f} s, {megabytes:.0f} MB")


def small(data: Path) -> None:
    """The development sets of SIGMORPHON 2017, task 1."""
    tests = {path: read_lexicon(path).rows for path in sorted(data.glob("sigmorphon2017/*-dev.*"))}
    for size in ("low", "medium", "high"):
        shares = []
        for path, rows in tests.items():
            train = read_lexicon(path.with_name(path.name.replace("-dev", f"-train-{size}"))).rows
            shares.append(evaluate(guess(AnalogyLearner().fit(train), rows)).accuracy)
        print(f"{size}: mean accuracy {mean(shares):.3f} over {len(shares)} languages")


if __name__ == "__main__":
    print("wuglab", wuglab.__version__)
    parts = {part.__name__: part for part in (accuracy, speed, scale, small)}
    for name in sys.argv[2:] or parts:
        parts[name](Path(sys.argv[1]))
