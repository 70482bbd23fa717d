"""Made-up rows that teach a network to copy a character that it does not know, wherever that stands."""

import numpy as np
import polars as pl

from wuglab.models.analogy.alignment import split

_STRANGERS = pl.Series([chr(code) for code in range(0xFDE0, 0xFDF0)])  # Noncharacters, which no text holds.
_MARGIN = 2  # Letters at the end of a stem that stay together, since inflection may depend on them.


def with_strangers(train: pl.DataFrame, share: float, random: np.random.Generator) -> pl.DataFrame:
    """The rows, and copies of that share of them with an unknown character put into the stem."""
    rows = train.select("lemma", "tags", "form")
    some = rows[random.permutation(len(rows))[: round(share * len(rows))]]
    sizes = split(some["lemma"], some["form"]).select(pl.all().str.len_chars().cast(pl.Int64))
    room = (some["lemma"].str.len_chars() - sizes["head_old"] - sizes["tail_old"] - _MARGIN).to_numpy()
    place = 1 + (random.random(len(some)) * room).astype(np.int64)
    stranger = pl.lit(_STRANGERS.gather(random.integers(len(_STRANGERS), size=len(some))))

    def interrupted(word: str, head: str) -> pl.Expr:
        at = pl.lit(sizes[head] + place)
        return pl.col(word).str.head(at) + stranger + pl.col(word).str.slice(at)

    made = some.with_columns(interrupted("lemma", "head_old"), interrupted("form", "head_new"))
    return pl.concat([rows, made.filter(room > 0)])
