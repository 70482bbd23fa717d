"""A made-up noun system with known answers. The lemma does not tell a noun's class, but any plural does."""

import random

import polars as pl

CELLS = [f"N;{case};{number}" for number in ("SG", "PL") for case in ("NOM", "GEN", "DAT", "LOC")]
ENDINGS = [
    ["", "is", "ul", "ak", "et", "etis", "etul", "etak"],
    ["", "is", "ul", "ak", "omu", "omus", "omul", "omuk"],
]


def nouns(count=60, seed=0):
    """`lemma`, `form` and `tags` of whole paradigms."""
    chance, stems = random.Random(seed), {}
    while len(stems) < count:
        stem = "".join(chance.choice(letters) for letters in ("ptkbdgmnsl", "aeiou") * 2) + chance.choice(
            "rnd"
        )
        stems.setdefault(stem, ENDINGS[len(stems) % 2])
    rows = [
        (stem, stem + ending, tags)
        for stem, endings in stems.items()
        for ending, tags in zip(endings, CELLS, strict=True)
    ]
    return pl.DataFrame(rows, ["lemma", "form", "tags"], orient="row")


def with_holes(rows, every=5):
    return rows.with_columns(form=pl.when(pl.int_range(pl.len()) % every != 1).then("form"))


def wide(rows):
    return rows.pivot("tags", index="lemma", values="form")


def changed(rows, lemma, tags, form):
    here = (pl.col("lemma") == lemma) & (pl.col("tags") == tags)
    return rows.with_columns(form=pl.when(here).then(pl.lit(form, pl.String)).otherwise("form"))


def cell(tags):
    return frozenset(tags.split(";"))


def forms_of(rows):
    return {(lemma, cell(tags)): form for lemma, tags, form in rows.select("lemma", "tags", "form").rows()}


def best_guesses(result):
    return forms_of(result.filled.filter(status="guessed", rank=1))
