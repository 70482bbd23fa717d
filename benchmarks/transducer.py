"""Whether the compact transducer measures what the published one does.

python benchmarks/transducer.py calibration FOLDER   # of a finished `wuglab study`
python benchmarks/transducer.py seeds FOLDER FOLDER  # two runs of `wuglab irregularity`
python benchmarks/transducer.py paper LEXICON        # both presets on the first fold
"""

import sys
import time
from pathlib import Path

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.models.registry import learner
from wuglab.models.transducer.presets import PRESETS
from wuglab.scoring import folds, wug_test
from wuglab.scoring.measure import irregularity


def read(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, separator="\t", infer_schema=False)


def calibration(study: str) -> None:
    """How often the best guess is the row's form, by the probability that the model gave the guess."""
    guesses = pl.concat(
        read(path).select(
            language=pl.lit(path.parent.name),
            p=pl.col("prediction_log_prob").cast(pl.Float64).exp(),
            right=(pl.col("form") == pl.col("prediction")).fill_null(False),
        )
        for path in sorted(Path(study).glob("*/cells.tsv"))
    )
    guesses = guesses.with_columns(band=np.digitize(guesses["p"], [0.5, 0.8, 0.9, 0.99, 0.999]))
    summary = [pl.len(), pl.mean("p", "right")]
    print(guesses.group_by("band").agg(summary).sort("band").write_csv(separator="\t", float_precision=4))
    bands = guesses.group_by("language", (10 * pl.col("p")).floor().alias("tenth")).agg(summary)
    error = ((pl.col("p") - pl.col("right")).abs() * pl.col("len")).sum() / pl.sum("len")
    errors = bands.group_by("language").agg(calibration_error=error).sort("language")
    print(errors.write_csv(separator="\t", float_precision=3))


def seeds(*folders: str) -> None:
    one, other = (read(Path(folder) / "lexemes.tsv") for folder in folders)
    both = one.join(other, on=["lemma", "pos"]).select(pl.col("^irregularity.?(right)?$").cast(pl.Float64))
    print(f"r = {both.drop_nulls().corr()[0, 1]:.3f} over {both.drop_nulls().height} lexemes")


def paper(lexicon: str) -> None:
    table = folds.assign_folds(folds.mark_derived(read_lexicon(lexicon).rows), 10, seed=0)
    rows = table.filter(fold=0)
    for name in PRESETS:
        start = time.process_time()
        judged = wug_test.fit_fold(learner(name), table, 0, 10, folds.fit_seed(0, 0, 0))
        right = judged["prediction"] == rows["form"]
        seconds = time.process_time() - start
        print(f"{name}: accuracy {right.mean():.3f} on {len(rows)} rows, {seconds:.0f} CPU s")
        columns = {name: irregularity(judged["log_prob"].to_numpy()), f"{name} guess": judged["prediction"]}
        rows = rows.with_columns(**columns)
    lexemes = rows.filter(pl.col("form") != pl.col("lemma")).group_by("lemma").agg(pl.mean(*PRESETS))
    print(f"same guess: {(rows['transducer guess'] == rows['paper guess']).mean():.3f}")
    for level, items in (("rows", rows), ("lemmas", lexemes)):
        print(f"ι over {len(items)} {level}: r = {items.select(pl.corr('transducer', 'paper')).item():.3f}")


if __name__ == "__main__":
    {"calibration": calibration, "seeds": seeds, "paper": paper}[sys.argv[1]](*sys.argv[2:])
