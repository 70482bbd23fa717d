"""A treebank's sentences as they were written, put together again from their words."""

import polars as pl

from wuglab.data.treebank.treebank import Treebank

CONTEXT = 150  # Characters kept on each side of the word.


def as_written(treebank: Treebank, words: pl.DataFrame | None = None) -> pl.DataFrame:
    """For each row of `treebank.words`, or of some of its sentences: the `text`, and whether `space` follows.

    The words of Spanish *del* are `contracted`. The first has all its text, and the `inner` one has none.
    """
    place, form = ["sentence", "id"], pl.col("form").cast(pl.String)
    contractions = treebank.contractions.unique(place).select(*place, "last", whole=form, gap="space")
    space = pl.coalesce("gap", "space")
    if treebank.words["space"].all():  # The treebank does not record spaces, so mend the plainest cases.
        closing = form.shift(-1).str.contains(r"^[.,;:!?)\]»…]+$").fill_null(False)
        quote = form == '"'
        opens = quote.cum_sum().over("sentence") % 2 == 1
        closing |= (quote & ~opens).shift(-1, fill_value=False)
        space = ~closing & ~form.str.contains(r"^[(\[«¿¡]$") & ~(quote & opens)
    opened = pl.when(pl.col("last").is_not_null()).then("sentence").forward_fill()
    contracted = (opened == pl.col("sentence")) & (pl.col("id") <= pl.col("last").forward_fill())
    return (
        (treebank.words if words is None else words)
        .select(*place, "form", "space")
        .join(contractions, on=place, how="left", maintain_order="left")
        .with_columns(contracted=contracted.fill_null(False))
        .with_columns(inner=pl.col("contracted") & pl.col("whole").is_null())
        .select(
            "contracted",
            "inner",
            text=pl.when("inner").then(pl.lit("")).otherwise(pl.coalesce("whole", form)),
            space=space & ~pl.col("inner"),
        )
    )


def in_context(treebank: Treebank, words: pl.Series) -> pl.DataFrame:
    """For each of these rows of `treebank.words`, its sentence in three parts: before, word and after.

    A word inside a contraction is given as the whole contraction.
    """
    place, form, shown = ["sentence", "id"], pl.col("text"), ~pl.col("inner")
    wanted = treebank.words.select(place)[words]
    rows = treebank.words.filter(pl.col("sentence").is_in(wanted["sentence"].implode()))
    rows = rows.select(place).hstack(as_written(treebank, rows))
    piece = form + pl.when("space").then(pl.lit(" ")).otherwise(pl.lit(""))
    length = pl.col("piece").str.len_chars().cast(pl.Int64)
    rows = rows.with_columns(piece=piece).with_columns(
        start=pl.when(shown).then(length.cum_sum().over("sentence") - length).forward_fill(),
        word=pl.when(shown).then(form).forward_fill(),
    )
    texts = rows.group_by("sentence").agg(text=pl.col("piece").str.join(""))

    text, start = pl.col("text"), pl.col("start")
    end = start + pl.col("word").str.len_chars()
    first = (start - CONTEXT).clip(0)
    before, after = text.str.slice(first, start - first), text.str.slice(end, CONTEXT + 1)
    return (
        wanted.join(rows.select(*place, "start", "word"), on=place, maintain_order="left")
        .join(texts.with_columns(text.str.strip_suffix(" ")), on="sentence", maintain_order="left")
        .select(
            before=pl.when(first > 0).then("…" + before.str.replace(r"^\S* ", " ")).otherwise(before),
            word="word",
            after=pl.when(after.str.len_chars() > CONTEXT)
            .then(after.str.replace(r" \S*$", " ") + "…")
            .otherwise(after),
        )
    )
