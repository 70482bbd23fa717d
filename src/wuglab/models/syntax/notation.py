"""How phrases and reduplication are written in a rule."""

import polars as pl

from wuglab.models.syntax.phrases import STAYS, WHOLE, place
from wuglab.models.syntax.reduplication import EDGES, STEM

_NAMES = {STEM: "R"} | {mark: f"R{'₋' * (size < 0)}{chr(0x2080 + abs(size))}" for mark, size in EDGES.items()}


def repeats(rules: pl.Series) -> pl.Series:
    """With R for the repeated stem, R₂ for the lemma's first two letters, and R₋₂ for its last two."""
    return rules.str.replace_many(_NAMES)


def rules(of_heads: pl.Series, ways: pl.DataFrame) -> pl.Series:
    """With W for the part of the lemma that does not inflect, as in `W…en → …te W`."""
    sides = of_heads.str.splitn(" → ", 2).struct.rename_fields(["old", "new"]).struct.unnest()
    table = ways.select("order", "glue", "front", rest=pl.lit("W")).hstack(sides).with_columns(rule=of_heads)
    table = table.with_columns(new=place(pl.col("new")), whole=pl.col("order") == WHOLE)
    table = table.with_columns(order=pl.when("front").then(STAYS[True]).otherwise(STAYS[False]))
    both = place(pl.col("old")) + " → " + pl.col("new")
    return repeats(table.select(pl.when("whole").then("rule").otherwise(both)).to_series())
