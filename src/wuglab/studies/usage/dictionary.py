"""The dictionary of Janda & Tyers (2018, §5): a lexeme's commonest forms first, each shown in use."""

import polars as pl

from wuglab.data.treebank.cells import Paradigm
from wuglab.data.treebank.sentences import in_context
from wuglab.data.treebank.treebank import Treebank
from wuglab.studies.usage.constructions import typical_constructions

IDEAL_LENGTH = 10  # Words in an example: enough to show the use, and few enough to take in at a glance.


def count_entries(paradigm: Paradigm) -> pl.DataFrame:
    """An entry for each form of each lexeme, the commonest first.

    In a grid a form has an entry for each of its cells, as in the paper. Bundles are far finer than forms
    (English *took* has one for each person and number), so there a form has one entry, which is named
    after the features that its usual bundles share.

    Columns: lemma, pos, form, cell (its commonest), label, count, share, total, words (its
    tokens), usual_words (those in that cell).
    """
    count = pl.col("count")
    cells = (
        paradigm.tokens.group_by("lemma", "pos", "form", "cell")
        .agg(count=pl.len().cast(pl.Int64), words="word")
        .with_columns(usual_words="words")
        .join(paradigm.cells, on="cell")
        .sort(-count, "cell")
    )
    if not paradigm.grid:
        cells = _merge_bundles(cells)
    return (
        cells.with_columns(total=count.sum().over("lemma"))
        .select(
            "lemma",
            "pos",
            "form",
            "cell",
            "label",
            "count",
            (count / pl.col("total")).alias("share"),
            "total",
            "words",
            "usual_words",
        )
        .sort(-pl.col("total"), "lemma", -count, "form", "cell")
    )


def _merge_bundles(cells: pl.DataFrame) -> pl.DataFrame:
    """One row for each form. Its label keeps the values that most of the form's tokens have."""
    key, count = ["lemma", "pos", "form"], pl.col("count")
    usual = (
        cells.select(*key, "cell", "count", tokens=count.sum().over(key), part=pl.col("label").str.split("."))
        .explode("part")
        .with_columns(shared=count.sum().over(*key, "part") > 0.75 * pl.col("tokens"))
        .filter("shared", pl.col("cell") == pl.col("cell").first().over(key))
        .group_by(key)
        .agg(usual=pl.col("part").str.join("."))
    )
    return (
        cells.group_by(key)
        .agg(pl.col("cell", "label", "usual_words").first(), count.sum(), pl.col("words").explode())
        .join(usual, on=key, how="left")
        .with_columns(label=pl.coalesce("usual", "label"))
    )


def illustrate(entries: pl.DataFrame, treebank: Treebank) -> pl.DataFrame:
    """Replace each entry's `words` by its typical construction, if it has one, and a sentence that shows it.

    New columns: spelling (the form with its usual capitals), construction, construction_share, and the
    sentence as before, word and after.
    """
    entries = entries.with_row_index("entry")
    tokens = entries.select("entry", "count", word="words").explode("word")
    typical = typical_constructions(tokens, treebank, roles=True)
    showing = typical.select(word="showing", shows=True).explode("word")

    contracted = treebank.contractions.select(
        "sentence", id=pl.int_ranges("id", pl.col("last") + 1, dtype=pl.UInt32)
    )
    untidy = pl.col("feats").cast(pl.String).str.contains("Typo=Yes", literal=True).any()
    places = treebank.words.select(
        *("sentence", "id", "form"),
        length=pl.len().over("sentence").cast(pl.Int64),
        untidy=untidy.over("sentence") | (pl.col("upos").last().over("sentence") != "PUNCT"),
    )
    tokens = (
        tokens.hstack(places[tokens["word"]])
        .join(showing, on="word", how="left")
        .join(
            contracted.explode("id").unique().with_columns(contracted=True), on=["sentence", "id"], how="left"
        )
    )
    awkward = [
        pl.col("contracted").is_not_null(),
        ~pl.col("word").is_in(entries["usual_words"].explode().implode()),
        pl.col("shows").is_null(),
        pl.col("untidy"),
        (pl.col("length") - IDEAL_LENGTH).abs(),
    ]
    examples = tokens.group_by("entry").agg(pl.col("word").sort_by(*awkward, "word").first())
    # German nouns keep their capital; a word that is capitalised only to start a sentence loses it.
    spellings = (
        tokens.filter(pl.col("id") > 1)
        .group_by("entry", "form")
        .len()
        .select("entry", "len", spelling=pl.col("form").cast(pl.String))
        .sort("len", "spelling", descending=True)
        .unique("entry", keep="first")
    )
    return (
        entries.join(spellings.drop("len"), on="entry", how="left")
        .join(typical, on="entry", how="left")
        .join(examples.select("entry").hstack(in_context(treebank, examples["word"])), on="entry")
        .sort("entry")
        .with_columns(pl.coalesce("spelling", "form"))
        .with_columns(
            construction=pl.concat_str("left", "spelling", "right", (" + " + pl.col("takes")).fill_null(""))
        )
        .drop("entry", "words", "usual_words", "left", "right", "takes", "showing")
    )


def by_cell(entries: pl.DataFrame) -> pl.DataFrame:
    """Add `cell_count` and `cell_share`, and list a lexeme's commonest cell first, with all its forms.

    The genitive plural of *человек* is its commonest cell, though neither *людей* nor *человек* is its
    commonest entry.
    """
    cell_count = pl.sum("count").over("lemma", "label")
    return entries.with_columns(cell_count=cell_count, cell_share=cell_count / pl.col("total")).sort(
        -pl.col("total"), "lemma", -pl.col("cell_count"), "label", -pl.col("count"), "form"
    )


def entry_table(entries: pl.DataFrame) -> pl.DataFrame:
    """Illustrated entries as they are saved."""
    return entries.select(
        *("lemma", "pos", "cell", "label"),
        pl.col("spelling").alias("form"),
        *("count", "share", "construction", "construction_share"),
        example=pl.concat_str("before", "word", "after"),
    )
