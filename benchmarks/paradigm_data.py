"""Lexicons as plain frames, for the benchmarks of `fill` and `audit`."""

import gzip
import random
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from wuglab.data.tags import part_of_speech
from wuglab.models.strings.letters import is_vowel

# The languages that the package's weights are fitted on. No reported accuracy is measured on any of them.
UNIMORPH = ("ara", "bul", "ces", "cym", "eus", "fas", "hin", "ita", "lav", "por", "ron")
SIGMORPHON_2023 = ("afb", "amh", "fin", "jap", "kat", "swa")
KINDS = ("typo", "other cell", "other lexeme")


def read(path: Path, columns: tuple[str, ...] = ("lemma", "form", "tags")) -> pl.DataFrame:
    """Every line of a UniMorph file as `lemma`, `form` (null in a hole), `tags` and `pos`."""
    lines = pl.Series(gzip.decompress(path.read_bytes()).decode().split("\n")).str.normalize("NFC")
    rows = lines.str.split_exact("\t", 2).struct.rename_fields(columns).struct.unnest()
    rows = rows.filter(pl.col("tags") != "").with_columns(pl.col("form").replace("", None))
    return rows.with_columns(
        pos=pl.col("tags").replace({t: part_of_speech(t) for t in rows["tags"].unique()})
    )


def training_lexicons(data: Path) -> Iterator[pl.DataFrame]:
    for code in UNIMORPH:
        yield read(data / "unimorph" / f"{code}.tsv.gz").drop_nulls()
    for code in SIGMORPHON_2023:
        paths = sorted((data / "sigmorphon2023").glob(f"{code}-*.tsv.gz"))
        yield pl.concat(read(path, ("lemma", "tags", "form")) for path in paths).drop_nulls()


def typo(word: str, letters: str, chance: random.Random) -> str:
    """A letter is lost, replaced, added, or swapped with the next."""
    at, letter = chance.randrange(len(word)), chance.choice(letters)
    before, here, after = word[:at], word[at], word[at + 1 :]
    slips = [after, letter + after, letter + here + after, after[:1] + here + after[1:]]
    return before + chance.choice(slips)


def human_typo(word: str, letters: str, chance: random.Random) -> str:
    """A slip that leaves the word pronounceable: a letter doubled, an accent lost, a vowel for a vowel."""
    at = chance.randrange(len(word))
    alike = [letter for letter in chance.choices(letters, k=20) if is_vowel(letter) == is_vowel(word[at])]
    slips = [word[at] * 2, unicodedata.normalize("NFD", word[at])[0], *alike[:2]]
    return word[:at] + chance.choice(slips) + word[at + 1 :]


def spoil(rows: pl.DataFrame, one_in: int, seed: int, kinds: tuple[str, ...] = KINDS) -> pl.DataFrame:
    """The rows with errors in them. `planted` names the kind, and `right` has the true form."""
    chance = random.Random(seed)
    forms, tags = rows["form"].to_list(), rows["tags"].to_list()
    lexemes = rows.select("lemma", "pos").rows()
    paradigms: dict[tuple, list[int]] = {}
    for at, lexeme in enumerate(lexemes):
        paradigms.setdefault(lexeme, []).append(at)
    letters = "".join(forms[:: len(forms) // 2000 + 1]).replace(" ", "")
    spoilt, planted, count = list(forms), [None] * len(rows), 0
    for _ in range(50 * (len(rows) // one_in)):
        at, kind = chance.randrange(len(rows)), kinds[count % len(kinds)]
        own = paradigms[lexemes[at]]
        match kind:
            case "other cell":
                form = forms[chance.choice(own)]
            case "other lexeme":
                form = chance.choice(forms)
            case _:
                form = (typo if kind == "typo" else human_typo)(forms[at], letters, chance).strip()
        if form and not planted[at] and all(form != forms[row] for row in own if tags[row] == tags[at]):
            spoilt[at], planted[at], count = form, kind, count + 1
            if count == len(rows) // one_in:
                break
    return rows.with_columns(
        right="form", form=pl.Series(spoilt), planted=pl.Series(planted, dtype=pl.String)
    )


def varied(rows: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    """Another lexicon from the same words: a part of the cells, and often another cell as the lemma."""
    cells = rows.group_by("pos", "tags").len().sort("pos", "tags")
    cells = cells.with_columns(luck=random.random(len(cells)) * cells["len"] ** 0.5).sort(
        "luck", descending=True
    )
    cells = cells.group_by("pos", maintain_order=True).head(random.choice([4, 6, 10, 20, 40]))
    rows = rows.join(cells.select("pos", "tags"), on=["pos", "tags"])
    if random.random() < 0.5:
        return rows
    cited = rows.join(cells.unique("pos", keep="first"), on=["pos", "tags"], how="semi")
    cited = cited.group_by("lemma", "pos").agg(cited=pl.min("form"))
    return rows.join(cited, on=["lemma", "pos"]).with_columns(lemma="cited").drop("cited")
