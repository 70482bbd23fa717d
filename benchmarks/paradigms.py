"""How well treebanks agree with their paradigms, as docs/paradigms.md quotes it.

python benchmarks/paradigms.py DATA
"""

import sys
import time
from pathlib import Path

import polars as pl

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.treebank.treebank import read_treebank
from wuglab.studies.learning.paradigms.paradigms import read_paradigms

PAIRS = {
    "Russian-SynTagRus": "opencorpora",
    "Russian-GSD": "opencorpora",
    "Russian-Taiga-r2.7": "opencorpora",
    "English-EWT": "eng",
    "Spanish-GSD": "spa",
    "Czech-CAC": "ces",
    "Estonian-EDT": "est",
    "Turkish-IMST": "tur",
}


def main(data: Path) -> None:
    start = time.perf_counter()
    rows = read_lexicon("opencorpora").rows
    lexemes = dict(rows.unique(["lemma", "pos", "homonym"])["pos"].value_counts().rows())
    print(f"opencorpora: {lexemes}, {len(rows):,} rows, {time.perf_counter() - start:.1f} s\n")

    print("| treebank | source | pos | lexemes | dropped | tokens | agreement | of all | same tags |")
    print("|---|---|---|--:|--:|--:|--:|--:|--:|")
    notes = []
    for name, code in PAIRS.items():
        treebank = read_treebank(data / "ud" / name)
        source = code if code == "opencorpora" else data / "unimorph" / f"{code}.tsv.gz"
        start = time.perf_counter()
        paradigms = read_paradigms(treebank, source)
        seconds = time.perf_counter() - start
        notes.append(f"{name}: {len(paradigms.rows):,} rows, {seconds:.1f} s, left out {paradigms.left_out}")
        own = paradigms.attested.filter(pl.col("tags") == pl.col("cell"))
        for pos, size, dropped, tokens, share, _, of_all in paradigms.agreement.filter(
            pl.col("tokens") > 0
        ).rows():
            same = own.filter(pos=pos)["count"].sum() / tokens
            print(
                f"| {name} | {code} | {pos} | {size:,} | {dropped:,} | {tokens:,} "
                f"| {share:.1%} | {of_all:.1%} | {same:.1%} |"
            )
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
