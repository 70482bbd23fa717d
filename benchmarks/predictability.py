"""`predictability` beside Qumin 4.0, on large lexicons, and across languages.

    python -m venv /tmp/qumin && /tmp/qumin/bin/pip install qumin==4.0
    python benchmarks/predictability.py $DATA qumin /tmp/qumin/bin/qumin [NAME...]
    python benchmarks/predictability.py $DATA speed [NAME...]
    python benchmarks/predictability.py $DATA trade-off

Qumin is under the GPL, so it has its own environment and is only run. Times are those of whole commands that
save their tables. wuglab also writes its report, while Qumin's heat map is turned off: it fails on a package
that has no version, as these do.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.studies.irregularity.complexity import trade_offs, unpredictability

SETS = {
    "500x8": ("flexique-500x8", None),
    "2000x4": ("flexique-2000x4", None),
    "5249x4": ("flexique", "prs.1sg,prs.1pl,inf,pst.ptcp.m.sg"),
}
PAIR = ["predictor", "predicted"]
MERGED_CELLS = ["dan", "ron"]  # Their tags put distinct cells together, which looks like free variation.


@dataclass
class Cost:
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu:.1f} s of CPU, {self.megabytes:,.0f} MB"


def run(folder: Path, *command: object) -> Cost:
    start, log = time.perf_counter(), folder / "log"
    with log.open("wb") as notes:
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=notes, cwd=folder
        )
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}\n{log.read_text()[-2000:]}")
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6)


def ours(folder: Path, lexicon: Path, *options: object) -> tuple[Cost, dict]:
    with TemporaryDirectory(dir=folder) as out:
        cost = run(folder, sys.executable, "-m", "wuglab", "predictability", lexicon, *options, "--out", out)
        summary = json.loads(Path(out, "summary.json").read_text("utf-8"))
        return cost, summary | {"table": pl.read_csv(Path(out, "pairs.tsv"), separator="\t")}


def agreement(own: pl.DataFrame, theirs: pl.DataFrame) -> tuple[str, pl.DataFrame]:
    both = own.join(theirs, on=PAIR).with_columns(apart=pl.col("entropy") - pl.col("cond_entropy"))
    assert len(both) == len(own) == len(theirs)
    mean, other = both["entropy"].mean(), both["cond_entropy"].mean()
    r = np.corrcoef(both["entropy"], both["cond_entropy"])[0, 1]
    return f"r = {r:.3f}, mean {mean:.4f} against {other:.4f} ({mean / other - 1:+.1%})", both


def beside_qumin(data: Path, folder: Path, program: str, *names: str) -> None:
    package = data / "paralex" / "flexique-500x8" / "flexique.package.json"
    ours(folder, package, "--segments")  # Neither program is timed while it fills its caches.
    run(folder, program, "--help")
    for name in names or SETS:
        source, cells = SETS[name]
        package, out = data / "paralex" / source / "flexique.package.json", folder / source
        chosen = ["pred.vis=false", *([f"cells=[{cells}]"] if cells else [])]
        slow = run(folder, program, "action=pred", f"data={package}", f"hydra.run.dir={out}", *chosen)
        theirs = pl.read_csv(out / "entropies.csv").pivot("measure", index=PAIR, values="value")
        quick, found = ours(folder, package, "--segments", *(["--cells", cells] if cells else []))
        text, both = agreement(found["table"], theirs)
        print(f"{name}\n  entropy: {text}")
        print(
            f"  chance of success: {both['p_success'].mean():.3f} against {both['cond_p_success'].mean():.3f}"
        )
        print(f"  wuglab: {quick}\n  Qumin: {slow}")
        print(f"  {slow.seconds / quick.seconds:.1f} times as fast, {slow.cpu / quick.cpu:.1f} times by CPU")
        for row in both.sort(-pl.col("apart").abs()).head(3).iter_rows(named=True):
            print("  {predictor} → {predicted}: {entropy:.3f} against {cond_entropy:.3f}".format(**row))
        two = wuglab.predictability(package, segments=True, cells=cells, predictors=2)
        print(f"  wuglab from two predictors: {two.summary['entropy']:.4f}")


def speed(data: Path, folder: Path, *names: str) -> None:
    lexicons = {"flexique": (data / "paralex" / "flexique" / "flexique.package.json", "--segments")}
    lexicons |= {path.name.split(".")[0]: (path,) for path in sorted((data / "wu2019").glob("*.tsv.gz"))}
    print("| lexicon | lexemes | pairs of cells | entropy | held-out accuracy | seconds | CPU seconds | MB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in names or lexicons:
        cost, found = ours(folder, *lexicons[name])
        figures = "{lexemes:,} | {pairs:,} | {entropy:.3f} | {held_out_accuracy:.1%}".format(**found)
        print(f"| {name} | {figures} | {cost.seconds:.1f} | {cost.cpu:.1f} | {cost.megabytes:,.0f} |")


def trade_off(data: Path, _: Path) -> None:
    """What `study` reports, without the wait for its irregularity scores."""
    lexicons = map(read_lexicon, sorted((data / "unimorph").glob("*.tsv.gz")))
    paradigms = pl.concat(
        unpredictability(one, 0).with_columns(language=pl.lit(one.name)) for one in lexicons
    )
    paradigms = paradigms.drop_nulls().sort("cells")
    with pl.Config(tbl_rows=-1):
        print(
            paradigms, f"{paradigms['language'].n_unique()} languages", pl.DataFrame(trade_offs(paradigms, 0))
        )
        fewer = paradigms.filter(~pl.col("language").is_in(MERGED_CELLS))
        print("Without", *MERGED_CELLS, pl.DataFrame(trade_offs(fewer, 0)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    part = {"qumin": beside_qumin, "speed": speed, "trade-off": trade_off}[sys.argv[2]]
    with TemporaryDirectory() as scratch:
        part(Path(sys.argv[1]).resolve(), Path(scratch), *sys.argv[3:])
