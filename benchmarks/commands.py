"""Time every command and its Python call, on a small and a large input.

    python benchmarks/commands.py $DATA [NAME...]

A NAME chooses the rows of one command (`classes`) or one row (`classes:large`). The table goes to standard
output, and each command's CPU time, which a busy machine changes less, to standard error.
"""

import logging
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.treebank.treebank import read_treebank
from wuglab.report.chart import vega_bundle

SMALL, LARGE = "unimorph/ita.tsv.gz", "unimorph/por.tsv.gz"
TINY = "sigmorphon2017/english-train-medium.tsv.gz"
SMALL_TREEBANK, LARGE_TREEBANK = "ud/Russian-PUD", "ud/English-EWT"
# The lexicon that the model of `inflect`, `score` and `evaluate` is trained on.
TRAINING = {"transducer": TINY, "analogy": LARGE}
LAZY_IMPORTS = ["altair", "torch", "scipy.optimize", "wuglab.report.page"]


@dataclass
class Row:
    """`inputs` are paths in the data folder. `words` follow them, and a `trained` model comes first."""

    command: str
    size: str
    inputs: list[str]
    options: dict[str, object] = field(default_factory=dict)
    out: str | None = "folder"
    words: tuple[str, ...] = ()
    trained: str | None = None


def rows(data: Path) -> list[Row]:
    analogy, gold = {"model": "analogy"}, "gold/english_merged.txt"
    lists = analogy | {"frequency": data / "frequency/opensubtitles"}
    treebanks = [f"ud/{folder.name}" for folder in sorted((data / "ud").iterdir())]
    quick, phonemes = {"step": 600, "rounds": 9}, {"segments": True}
    english, verbs = "sigmorphon2017/english-train-high.tsv.gz", "unimorph/eng.tsv.gz"
    return [
        Row("check", "small", [SMALL], out=None),
        Row("check", "large", [LARGE], out=None),
        Row("irregularity", "transducer", [TINY]),
        Row("irregularity", "small", [SMALL], analogy),
        Row("irregularity", "large", [LARGE], analogy),
        Row("irregularity", "files", [SMALL], analogy | {"xlsx": True, "figures": "pdf"}),
        Row("study", "small", [f"unimorph/{code}.tsv.gz" for code in ("fra", "ita", "lav")], lists),
        Row("study", "large", [LARGE, "unimorph/deu.tsv.gz"], lists),
        Row("validate", "small", [english, gold], analogy | {"tags": "V;PST"}, None),
        Row("validate", "large", [verbs, gold], analogy | {"tags": "V;PST"}, None),
        Row("explain", "small", [SMALL], out=None, words=("spingare",)),
        Row("explain", "large", [LARGE], out=None, words=("fazer",)),
        Row("classes", "small", [SMALL]),
        Row("classes", "large", [LARGE]),
        Row("train", "small", [TINY], out="transducer.model"),
        Row("train", "large", [LARGE], analogy, "analogy.model"),
        Row("inflect", "small", [], out=None, words=("wug",), trained="transducer"),
        Row("inflect", "large", [], {"input": data / LARGE}, None, trained="analogy"),
        Row("score", "small", [english], out=None, trained="transducer"),
        Row("score", "large", [LARGE], out=None, trained="analogy"),
        Row("evaluate", "small", [english], out=None, trained="transducer"),
        Row("evaluate", "large", [LARGE], out=None, trained="analogy"),
        Row("audit", "small", [SMALL]),
        Row("audit", "large", [LARGE]),
        Row("fill", "small", ["sigmorphon2017-paradigms/spanish-dev-holes.tsv.gz"]),
        Row("fill", "large", ["unimorph-partial/tur.tsv.gz"]),
        Row("predictability", "small", [SMALL]),
        Row("predictability", "large", [LARGE]),
        Row("nonce", "small", [english], {"tags": "V;PST"}),
        Row("nonce", "large", [verbs], {"tags": "V;PST"}),
        Row(
            "rate", "small", ["wug/albright-hayes-lexicon.tsv.gz", "wug/albright-hayes-ratings.tsv"], phonemes
        ),
        Row("rate", "large", ["wug/eng-lexicon.tsv.gz", "wug/eng-ratings.tsv"], phonemes),
        Row("count", "small", [SMALL_TREEBANK], out="list.tsv"),
        Row("count", "large", treebanks, out="list.tsv"),
        Row("coverage", "small", [SMALL_TREEBANK]),
        Row("coverage", "large", treebanks),
        Row("profile", "small", [SMALL_TREEBANK], {"min_count": 10}),
        Row("profile", "large", [LARGE_TREEBANK]),
        Row("deck", "small", [SMALL_TREEBANK], out="deck.apkg"),
        Row("deck", "large", [LARGE_TREEBANK], out="deck.apkg"),
        Row("learn", "small", [LARGE_TREEBANK], analogy | {"paradigms": data / verbs}),
        Row("learn", "large", ["ud/Russian-SynTagRus"], analogy | {"paradigms": "opencorpora"} | quick),
    ]


def run(*arguments: object) -> tuple[float, float]:
    """The seconds that a command takes, and the peak megabytes of all its processes together."""
    start, sizes, ended = time.perf_counter(), [0], Event()
    command = [sys.executable, "-m", "wuglab", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def watch() -> None:
        while not ended.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                sizes.append(sum(p.memory_info().rss for p in [parent, *parent.children(recursive=True)]))

    Thread(target=watch, daemon=True).start()
    _, notes = process.communicate()
    ended.set()
    if process.returncode:
        sys.exit(f"failed: {' '.join(command)}\n{notes.decode()}")
    return time.perf_counter() - start, max(sizes) / 1e6


def flags(options: dict[str, object]) -> list[object]:
    pairs = ((f"--{name.replace('_', '-')}", value) for name, value in options.items())
    return [part for pair in pairs for part in pair if part is not True]


def describe_input(row: Row, data: Path) -> str:
    paths = [data / name for name in row.inputs if not name.startswith("gold/") and "ratings" not in name]
    paths += [row.options["input"]] if "input" in row.options else []
    if not paths:
        return "one paradigm"
    if paths[0].is_dir():
        size = f"{sum(read_treebank(path).words.height for path in paths):,} words"
    else:
        size = f"{sum(read_lexicon(path).rows.height for path in paths):,} rows"
    names = ", ".join(path.name.removesuffix(".tsv.gz") for path in paths)
    return f"{names if len(paths) < 4 else f'{len(paths)} treebanks'}: {size}"


def measure(row: Row, data: Path, scratch: Path) -> str:
    arguments = [*(data / name for name in row.inputs), *row.words]
    if row.trained:
        arguments.insert(0, model := scratch / f"{row.trained}.model")
        if not model.exists():
            wuglab.train(data / TRAINING[row.trained], model, model=row.trained)

    def options(caller: str) -> dict[str, object]:
        """An `out` of its own for each run, or the second would resume the first."""
        folder = scratch if row.command == "train" else scratch / f"{row.command}-{row.size}-{caller}"
        return row.options | ({"out": folder / row.out} if row.out else {})

    before = psutil.Process().cpu_times()
    seconds, megabytes = run(row.command, *arguments, *flags(options("command")))
    after = psutil.Process().cpu_times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{row.command}:{row.size}: {cpu:.1f} s of CPU", file=sys.stderr)

    function, start = getattr(wuglab, row.command), time.perf_counter()
    function(
        *([arguments] if row.command in ("study", "count", "coverage") else arguments), **options("call")
    )
    call = time.perf_counter() - start

    shown = {name: value for name, value in row.options.items() if not isinstance(value, Path)}
    name = " ".join(map(str, [row.command, *flags(shown)]))
    model_used = f", {row.trained}" if row.trained else ""
    figures = f"{seconds:.2f} | {call:.2f} | {megabytes:,.0f}"
    return f"| `{name}`{model_used} | {describe_input(row, data)} | {figures} |"


def main(data: Path, names: list[str]) -> None:
    logging.disable(logging.WARNING)
    chosen = [row for row in rows(data) if not names or {row.command, f"{row.command}:{row.size}"} & {*names}]
    print("| command | input | command, s | call, s | peak memory, MB |\n|---|---|--:|--:|--:|")
    if not names or "help" in names:
        seconds, megabytes = map(median, zip(*(run("--help") for _ in range(5)), strict=True))
        print(f"| `--help` | | {seconds:.2f} | | {megabytes:,.0f} |", flush=True)
    for module in LAZY_IMPORTS:
        import_module(module)
    vega_bundle()  # Built once after an install, and then kept.
    with TemporaryDirectory() as scratch:
        for row in chosen:
            print(measure(row, data, Path(scratch)), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
