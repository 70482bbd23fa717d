"""Accuracy on task 1 of SIGMORPHON 2017: python benchmarks/sigmorphon.py $DATA low|medium|high [N] [dev]

Prints, for the test sets (or the dev sets), the default model and `--ensemble N`, beside the record.
The high setting runs on every fifth language.
"""

import sys
from functools import partial
from pathlib import Path

import polars as pl

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.execution import Pool
from wuglab.models.ensemble import Ensemble
from wuglab.models.registry import learner
from wuglab.scoring.folds import fit_seed


def measure(stem: str, setting: str, size: int, part: str) -> tuple[float, float]:
    train, dev = (read_lexicon(f"{stem}-{name}.tsv.gz").rows for name in (f"train-{setting}", "dev"))
    # The fits of `wuglab train --dev --ensemble`, without its own pool of workers.
    members = [learner("transducer").fit(train, dev, fit_seed(0, 0, member)) for member in range(size)]
    # Every line counts, duplicates too, as in the shared task.
    rows = pl.read_csv(
        f"{stem}-{part}.tsv.gz",
        separator="\t",
        has_header=False,
        new_columns=["lemma", "form", "tags"],
        quote_char=None,
        infer_schema=False,
    ).select(pl.all().str.normalize("NFC"))
    single, mean = (model.predict(rows)["form"] == rows["form"] for model in (members[0], Ensemble(members)))
    return 100 * single.mean(), 100 * mean.mean()


def main(data: str, setting: str, size: str = "1", part: str = "test") -> None:
    folder = Path(data) / "sigmorphon2017"
    records = pl.read_csv(folder / "records.tsv", separator="\t")
    table = (
        records[::5].select("language") if setting == "high" else records.select("language", record=setting)
    )
    tasks = [partial(measure, str(folder / name), setting, int(size), part) for name in table["language"]]
    with Pool(None) as pool:
        figures = pool.run(tasks, "Training")
    table = table.hstack(pl.DataFrame(figures, ["single", "ensemble"], orient="row"))
    print(pl.concat([table, table.mean().fill_null("mean")]).write_csv(separator="\t", float_precision=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
