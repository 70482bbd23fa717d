"""Whether two lexemes inflect alike, and how hard what they share would be to guess."""

import polars as pl

from wuglab.scoring.families.changes import RARE

_ROWS_AT_ONCE = 1_000_000


def alike(pairs: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """The pairs of an `id` and a `base` that inflect alike.

    Each gets the lowest `chance` of a change that they share, and whether any is `unusual`.
    They must agree in most cells, and in half of those where either does something rare. A cell that just
    repeats both lemmas is no evidence. Where the pairs name a `longer` word, which is the base and a suffix
    (*tener-se*), a cell agrees if the base's form is found inside the other.
    """
    pairs = pairs.with_row_index("pair")
    size = changes.height / max(changes["id"].n_unique(), 1)
    batches = pairs.iter_slices(max(1, int(_ROWS_AT_ONCE // max(size, 1))))
    found = [_confirmed(batch, changes) for batch in ([*batches] or [pairs])]
    return pairs.join(pl.concat(found), on="pair").drop("pair")


def _confirmed(pairs: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    form, of_base, longer = pl.col("form"), pl.col("form_base"), pl.col("longer")
    chances, inflected = ("chance", "chance_base"), pl.col("inflected_base")
    prefixed = {
        "same": (pl.col("change") == pl.col("change_base")) | (form.str.ends_with(of_base) & inflected),
        "telling": pl.col("inflected") | inflected | (pl.col("chance_base") < RARE),
        "rare": pl.min_horizontal(chances) < RARE,
        "chance": pl.max_horizontal(chances),
    }
    new = ~longer.str.contains(of_base, literal=True)
    suffixed = {
        "same": form.str.contains(of_base, literal=True) & new,
        "telling": new,
        "rare": pl.col("chance_base") < RARE,
        "chance": pl.col("chance_base"),
    }
    same = pl.col("same")
    return (
        pairs.lazy()
        .select("pair", "id", "base", *{"longer"} & {*pairs.columns})
        .join(changes.lazy(), on="id")
        .join(changes.lazy(), left_on=["base", "cell"], right_on=["id", "cell"], suffix="_base")
        .with_columns(**(suffixed if "longer" in pairs else prefixed))
        .with_columns(
            chance=pl.when(same).then("chance"), shown=same & inflected, unusual=same & pl.col("unusual_base")
        )
        .group_by("pair", "cell")
        .agg(pl.any("same", "rare", "shown", "telling", "unusual"), pl.min("chance"))
        .filter("telling")
        .group_by("pair")
        .agg(
            pl.min("chance"),
            pl.any("unusual"),
            mostly=(2 * same.sum() > pl.len()) & pl.col("shown").any(),
            where_rare=2 * (same & pl.col("rare")).sum() >= pl.sum("rare"),
        )
        .filter("mostly", "where_rare")
        .select("pair", "chance", "unusual")
        .collect()
    )
