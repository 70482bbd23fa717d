"""Time `train`, `score`, `inflect` and `evaluate`, from the file to the table.

python benchmarks/models.py $DATA [MODEL...]
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import wuglab


def seconds(function, *arguments, **keywords):
    start = time.perf_counter()
    result = function(*arguments, **keywords)
    return time.perf_counter() - start, result


def main(data: Path, names: list[str]) -> None:
    training, test = data / "wu2019" / "eng.tsv.gz", data / "unimorph" / "eng.tsv.gz"
    print("| model | train | file | score | inflect | evaluate |")
    for name in names:
        with TemporaryDirectory() as folder:
            path = Path(folder, "model")
            train, _ = seconds(wuglab.train, training, path, model=name)
            score, scored = seconds(wuglab.score, path, test)
            inflect, inflected = seconds(wuglab.inflect, path, input=test)
            evaluate, _ = seconds(wuglab.evaluate, path, test)
            rows, cells = scored.cells.height, inflected.forms.height
            print(
                f"| {name} | {train:.1f} s | {path.stat().st_size / 1e6:.1f} MB "
                f"| {rows / score:,.0f} forms/s "
                f"| {cells / inflect:,.0f} forms/s | {rows / evaluate:,.0f} forms/s |"
            )
    print(f"{rows:,} rows")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["transducer", "analogy"])
