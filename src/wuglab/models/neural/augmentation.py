"""Made-up rows, which change a stem and leave its inflection alone.

A character that no text holds teaches a network to copy one that it does not know, wherever that stands.
The beginning of another stem keeps it from learning a few lemmas by heart.
"""

import numpy as np
import polars as pl

from wuglab.models.neural.recipe import Recipe
from wuglab.models.protocol import ROW
from wuglab.models.strings.alignment import split

_STRANGERS = pl.Series([chr(code) for code in range(0xFDE0, 0xFDF0)])  # Unicode's noncharacters.
_MARGIN = 2  # Letters at an edge of a stem that stay together, since inflection may depend on them.
_MOST_KEPT = 4  # Letters at the end of a stem that a swap keeps.

_STEM = pl.col("stem").str.len_chars().cast(pl.Int64)


def augmented(train: pl.DataFrame, recipe: Recipe, random: np.random.Generator) -> pl.DataFrame:
    rows = train.select(ROW)
    kinds = (_interrupted, round(recipe.strangers * len(rows))), (_swapped, round(recipe.swaps * len(rows)))
    return pl.concat([rows, *(make(_sample(rows, size, random), random) for make, size in kinds if size)])


def _sample(rows: pl.DataFrame, size: int, random: np.random.Generator) -> pl.DataFrame:
    """Random rows, with the `stem` that lemma and form share, and where it starts in each."""
    some = rows[random.integers(len(rows), size=size)]
    sizes = split(some["lemma"], some["form"]).select(pl.all().str.len_chars().cast(pl.Int64))
    stem = (
        pl.col("lemma")
        .str.head(pl.col("lemma").str.len_chars() - sizes["tail_old"])
        .str.slice(sizes["head_old"])
    )
    return some.with_columns(stem=stem, lemma_at=sizes["head_old"], form_at=sizes["head_new"])


def _interrupted(rows: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    room = _STEM - _MARGIN
    place = 1 + (room * random.random(len(rows))).cast(pl.Int64)
    stranger = _STRANGERS.gather(random.integers(len(_STRANGERS), size=len(rows)))
    return _replaced(rows.with_columns(start=place, end=place, new=stranger).filter(room > 0))


def _swapped(rows: pl.DataFrame, random: np.random.Generator) -> pl.DataFrame:
    kept = pl.Series(random.integers(1, _MOST_KEPT + 1, len(rows)))
    start = pl.when(pl.col("lemma_at") + pl.col("form_at") > 0).then(_MARGIN).otherwise(0)
    other = pl.col("stem").gather(random.permutation(len(rows)))
    new = other.str.slice(start, (other.str.len_chars() - kept - start).clip(1))
    rows = rows.with_columns(start=start, end=_STEM - kept, new=new)
    one_word = ~pl.concat_str("stem", "new").str.contains(" ", literal=True)
    return _replaced(rows.filter(pl.col("end") > pl.col("start"), pl.col("new") != "", one_word))


def _replaced(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with `new` for the stem's letters from `start` to `end`."""

    def word(name: str) -> pl.Expr:
        text, at = pl.col(name), pl.col(f"{name}_at")
        return text.str.head(at + pl.col("start")) + pl.col("new") + text.str.slice(at + pl.col("end"))

    return rows.select(word("lemma"), "tags", word("form"))
