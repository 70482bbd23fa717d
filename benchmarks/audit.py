"""How well `audit` finds errors: python benchmarks/audit.py $DATA [CODE ...]

One form in 200 is spoilt, by a typo, another cell's form or another lexeme's form. The figure is the share
of these k errors among the first 2k suspects. The lexicons' own errors count against it. No word list is
used. Without codes, it also checks the Danish corrections and the example lexicon.
"""

import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
from paradigm_data import KINDS, spoil

import wuglab
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import read_lexicon

CODES = ("ukr", "nld", "heb", "swe", "est", "sqi", "tur", "pol")


def planted_errors(data: Path, code: str) -> dict:
    lexicon = read_lexicon(data / "unimorph" / f"{code}.tsv.gz")
    rows = spoil(lexicon.rows, 200, 0).sort(*LEXEME, "tags", "form")
    errors = rows.drop_nulls("planted")
    suspects = wuglab.audit(
        replace(lexicon, rows=rows.drop("planted", "right"), language=None, contents=None)
    ).suspects
    key = ["lemma", "pos", "tags", "form"]
    first = suspects.head(2 * len(errors)).unique(key)
    errors = errors.join(first.select(*key, "flagged"), on=key, how="left")
    found = pl.col("flagged").is_not_null()
    kinds = {kind: found.filter(pl.col("planted") == kind).mean() for kind in KINDS}
    figures = errors.select(
        k=pl.len(), found=found.mean(), **kinds, flagged=pl.col("flagged").fill_null(False).mean()
    )
    return {"lexicon": code, **figures.row(0, named=True)}


def main(data: str, *codes: str) -> None:
    folder = Path(data)
    table = pl.DataFrame([planted_errors(folder, code) for code in codes or CODES])
    print(table.write_csv(separator="\t", float_precision=3), f"mean\t{table['found'].mean():.3f}", sep="")
    if codes:
        return
    gold = pl.read_csv(folder / "gold" / "dan_corrections.tsv", separator="\t", quote_char=None)
    flagged = wuglab.audit(folder / "unimorph" / "dan.tsv.gz").suspects.filter("flagged")
    caught = gold.join(flagged, left_on=["lemma", "wrong"], right_on=["lemma", "form"], how="semi")
    print(f"Danish corrections flagged: {len(caught)} of {len(gold)}, among {len(flagged)} flagged rows")
    example = wuglab.audit("example")
    flagged = example.suspects.filter("flagged")
    print(f"example: {len(flagged)} of {example.summary['rows']} rows flagged", *flagged["form"])


if __name__ == "__main__":
    main(*sys.argv[1:])
