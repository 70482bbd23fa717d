"""Time and memory of reading and checking large lexicons, and `check`'s counts on the public data.

    python benchmarks/readers.py $DATA
    python benchmarks/readers.py $DATA 60_000_000    # only read and check a lexicon of that many rows

The large lexicon has the size of Finnish UniMorph, 2.5 million rows. It is made of the Estonian one,
copied under many prefixes, so that nearly every lexeme is derived: the worst case for that search.
"""

import itertools
import logging
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import polars as pl
import psutil

import wuglab
from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.matching.frequency import read_frequencies
from wuglab.scoring.families.find import find_relatives
from wuglab.studies.audit.overview import check_lexicon

ROWS = 2_500_000


def write_large(data, folder):
    rows = read_lexicon(data / "unimorph" / "est.tsv.gz").rows.select("lemma", "form", "tags")
    prefixes = ["", *("".join(letters) for letters in itertools.product("klmnprstv", "aeiou", "ks"))]
    large = pl.concat(
        rows.with_columns((p + pl.col(c)).alias(c) for c in ("lemma", "form")) for p in prefixes
    )
    phrase = " ".join(["sõnad"] * 25) + "!"
    long = pl.DataFrame({"lemma": [phrase], "form": [phrase], "tags": ["N;NOM;SG"]})
    lexicons = {
        "2.5 million rows": large.head(ROWS),
        "and a 150-character phrase": pl.concat([large.head(ROWS), long]),
    }
    for name, lexicon in lexicons.items():
        lexicon.write_csv(folder / f"{name}.tsv", separator="\t", include_header=False)
    return [folder / f"{name}.tsv" for name in lexicons]


def write_largest(data, folder, size):
    """Copies of the Czech lexicon, written one at a time."""
    rows = read_lexicon(data / "unimorph" / "ces.tsv.gz").rows.select("lemma", "form", "tags")
    path = folder / f"{size:,} rows.tsv"
    prefixes = map("".join, itertools.product("klmnprstvz", "aeiou", "bdhjsž", "aeo"))
    with path.open("wb") as file:
        for start, prefix in zip(range(0, size, len(rows)), prefixes, strict=False):
            copy = rows.head(size - start).with_columns(
                (prefix + pl.col(c)).alias(c) for c in ("lemma", "form")
            )
            copy.write_csv(file, separator="\t", include_header=False)
    return path


def timed(function, *arguments):
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def peak_memory():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def measure(path):
    lexicon, reading = timed(read_lexicon, path)
    _, deriving = timed(find_relatives, lexicon.rows)
    _, checking = timed(check_lexicon, lexicon)
    return (
        f"{path.stem}: read {reading:.1f} s, derived lexemes {deriving:.1f} s, "
        f"check (with them) {checking:.1f} s, peak {peak_memory() / 1e9:.2f} GB"
    )


def measure_largest(path):
    def report(step, seconds):
        used = f"{time.process_time():.0f} s of processor time and {peak_memory() / 1e9:.1f} GB so far"
        print(f"{path.stem}: {step} {seconds:.0f} s; {used}", flush=True)

    lexicon, seconds = timed(read_lexicon, path)
    report("read", seconds)
    report("check", timed(check_lexicon, lexicon)[1])


def alone(function, *arguments):
    """In a process of its own, so that the peak of memory is this task's."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main(data):
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        for path in alone(write_large, data, Path(folder)):
            print(alone(measure, path))
    words, seconds = timed(read_frequencies, data / "frequency" / "wikipedia" / "spa.txt.xz")
    print(f"word list of {len(words.table):,} words: {seconds:.1f} s")
    print("\nwu2019\tlexemes\tforms")
    for path in sorted((data / "wu2019").glob("*.tsv.gz")):
        found = wuglab.check(path).summary
        print(found["lexicon"], found["lexemes"], found["forms"], sep="\t")
    print("\nunimorph\tlexemes\tderived\tremain\trivals\tmerging_tags")
    for code in ("eng", "cym", "heb", "dan", "nld", "swe", "ukr", "ron"):
        found = wuglab.check(data / "unimorph" / f"{code}.tsv.gz").summary
        lexemes, derived = found["lexemes"], found["derived"]
        print(code, lexemes, derived, lexemes - derived, found["rivals"], found["merging_tags"], sep="\t")


def largest(data, size):
    with tempfile.TemporaryDirectory() as folder:
        alone(measure_largest, alone(write_largest, data, Path(folder), size))


if __name__ == "__main__":
    if sys.argv[2:]:
        largest(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        main(Path(sys.argv[1]))
