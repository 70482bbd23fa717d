"""Agreement with speakers' ratings, the candidates for Albright and Hayes's stems, and the speed of it all.

    python benchmarks/wug_tests.py $DATA [--only ratings|candidates|speed] [--model transducer]

The parts of `rate`'s default were chosen with these three sets of ratings in view, so its own row flatters
it. In the rows marked "held out", each set is judged with settings that were chosen on the other two.
"""

import argparse
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import nnls

import wuglab
from wuglab.models.acceptability.judge import MODELS, PARTS

SETS = ("albright-hayes", "eng", "deu")
FOUR = ("rule", "neighbours", "analogy", "wordlikeness")
RIDGES = (1, 5, 20, 80)
# The default's parts, and other scalings of the same scores that it might have had.
CHOICES = PARTS | {
    "rules⁴": pl.col("rules") ** 4,
    "plain neighbours": pl.col("neighbours"),
    "plain analogy": pl.col("analogy"),
    "root of analogy": pl.col("analogy").sqrt(),
}


def show(name: str, *figures: object) -> None:
    print("|", " | ".join([name, *(f"{x:.3f}" if isinstance(x, float) else str(x) for x in figures)]), "|")


def correlations(name: str, tables: list[pl.DataFrame], scores: list[pl.Expr]) -> None:
    first, *others = (table.with_columns(score=score) for table, score in zip(tables, scores, strict=True))
    parts = [first, first.filter(group="irregular"), *others]
    show(name, *(part.select(pl.corr("score", "rating")).item() for part in parts))


def agreement(tables: list[pl.DataFrame], weights: np.ndarray) -> np.ndarray:
    """The mean r over the sets, for each row of weights."""
    found = []
    for table in tables:
        scores, rating = table.select(**CHOICES).to_numpy() @ weights.T, table["rating"].to_numpy()
        covariance = (rating - rating.mean()) @ scores / len(rating)
        found.append(covariance / rating.std() / (scores.std(0) + 1e-12))
    return np.mean(found, 0)


def best_parts(tables: list[pl.DataFrame], always: tuple[str, ...] = ()) -> np.ndarray:
    """Of all the sets of `CHOICES`, the one whose plain mean agrees best with these ratings."""
    subsets = np.array(list(product(*([1] if name in always else [0, 1] for name in CHOICES))))
    return subsets[agreement(tables, subsets).argmax()]


def best_weights(tables: list[pl.DataFrame]) -> np.ndarray:
    """Weights of 0 or more by ridge regression, with the penalty that best carries one set to the other."""

    def fitted(some: list[pl.DataFrame], ridge: float) -> np.ndarray:
        parts = [table.select(**CHOICES).to_numpy() for table in some]
        ratings = [table["rating"].to_numpy() for table in some]
        x = np.vstack([*(part - part.mean(0) for part in parts), ridge**0.5 * np.eye(len(CHOICES))])
        y = np.concatenate([*((own - own.mean()) / own.std() for own in ratings), np.zeros(len(CHOICES))])
        return nnls(x, y)[0]

    def carried(ridge: float) -> float:
        return sum(agreement([b], fitted([a], ridge)[None])[0] for a, b in (tables, tables[::-1]))

    return fitted(tables, max(RIDGES, key=carried))


def held_out(name: str, tables: list[pl.DataFrame], choose: Callable[..., np.ndarray]) -> list[np.ndarray]:
    chosen = [choose([other for other in tables if other is not table]) for table in tables]
    sums = [pl.sum_horizontal(map(pl.Expr.mul, CHOICES.values(), weights.tolist())) for weights in chosen]
    correlations(name, tables, sums)
    return chosen


def ratings(folder: Path, models: list[str]) -> None:
    def rate(model: str) -> list:
        files = [(folder / f"{name}-lexicon.tsv.gz", folder / f"{name}-ratings.tsv") for name in SETS]
        return [wuglab.rate(*pair, segments=True, model=model) for pair in files]

    results = rate("combined")
    tables = [result.items for result in results]
    show("Pearson's r", "A&H", "its irregulars", "English", "German")
    chosen = held_out("held out: parts chosen on the other sets", tables, best_parts)
    held_out("held out: the same, keeping all four models", tables, partial(best_parts, always=FOUR))
    held_out("held out: weights fitted on the other sets", tables, best_weights)
    correlations("the default, not held out", tables, [pl.col("predicted")] * 3)
    correlations(
        "the mean of the four models", tables, [pl.mean_horizontal(PARTS[name] for name in FOUR)] * 3
    )
    for column in (*MODELS, "minimal_generalisation"):
        correlations(column, tables, [pl.col(column).cast(float)] * 3)
    for model in models:
        others = [result.items for result in rate(model)]
        correlations(model, others, [pl.col("predicted")] * 3)
        correlations(
            f"the default and {model}",
            others,
            [pl.mean_horizontal(*PARTS.values(), pl.col(model) ** 0.25)] * 3,
        )
    for name, result, parts in zip(SETS, results, chosen, strict=True):
        print(f"{name}: {result.describe()}\n  judged with: {', '.join(np.array(list(CHOICES))[parts > 0])}")


def candidates(folder: Path) -> None:
    lexicon = folder / "albright-hayes-lexicon.tsv.gz"
    rated = pl.read_csv(folder / "albright-hayes-ratings.tsv", separator="\t")
    irregular, stems = (
        rated.filter(group="irregular"),
        rated.select("lemma", "tags").unique(maintain_order=True),
    )
    model = wuglab.train(lexicon, model="rules", segments=True, jobs=1)
    proposals = {f"inflect --top {top}": wuglab.inflect(model, input=stems, top=top).forms for top in (3, 5)}
    for top in (3, 5):
        proposals[f"nonce --lemmas --top {top}"] = wuglab.nonce(
            lexicon, lemmas=stems, top=top, segments=True
        ).items
    show("candidates", f"of the {irregular.height} irregulars", "forms a stem")
    for name, forms in proposals.items():
        found = irregular.join(forms, on=["lemma", "form"], how="semi").height
        show(name, found, f"{forms.height / stems.height:.1f}")


def speed(data: Path) -> None:
    verbs = [data / "wug" / "albright-hayes-lexicon.tsv.gz", "--segments"]
    commands = {
        "rules on 4,253 verbs, 131 forms": [
            "rate",
            *verbs,
            data / "wug" / "albright-hayes-ratings.tsv",
            "--model=rules",
        ],
        "rules on 4,253 verbs, each held out": ["irregularity", *verbs, "--model=rules", "--jobs=1"],
        "nonce, those verbs": ["nonce", *verbs],
        **{
            f"nonce, {code}": ["nonce", data / "unimorph" / f"{code}.tsv.gz"]
            for code in ("eng", "deu", "spa")
        },
    }
    show("command", "seconds")
    for name, arguments in commands.items():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "wuglab", *arguments], check=True, capture_output=True)
        show(name, f"{time.perf_counter() - start:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["ratings", "candidates", "speed"])
    parser.add_argument("--model", action="append", default=[])
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    if given.only in (None, "ratings"):
        ratings(given.data / "wug", given.model)
    if given.only in (None, "candidates"):
        candidates(given.data / "wug")
    if given.only in (None, "speed"):
        speed(given.data)
