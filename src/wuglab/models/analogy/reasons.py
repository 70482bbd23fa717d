"""The grammar's rules in words, and the lexemes behind them."""

import polars as pl
from rapidfuzz.distance import Postfix

from wuglab.models.analogy.beam import USUAL, WIDE, Beam
from wuglab.models.analogy.grammar import Grammar
from wuglab.models.analogy.patterns import describe, generalise
from wuglab.models.strings.alignment import split
from wuglab.models.strings.arrays import backwards
from wuglab.models.strings.letters import shape

_ENTRY = ["source", "head", "tail"]


def supporters(grammar: Grammar, rows: pl.DataFrame, held: list[str]) -> pl.DataFrame:
    """See `RuleModel.reasons`."""
    found = _derivations(grammar, rows, WIDE)
    users = _exemplars(grammar).filter(~pl.col("owner").is_in(held)).select(*_ENTRY, supporter="owner")
    whole = found.join(users, on=_ENTRY)
    # Two rules that no lexeme has together are each borrowed from some; the tail says more.
    halves = found.join(whole, on="row", how="anti").join(users, on=["source", "tail"])
    backing = pl.concat([whole, halves.select(whole.columns)])
    best = backing.unique(["row", "mass", *_ENTRY]).sort(-pl.col("mass").log().round(9), *_ENTRY)
    names = {
        row: describe(grammar.head.rules[head], grammar.tail.rules[tail])
        for row, head, tail in best.unique("row", keep="first").select("row", "head", "tail").rows()
    }
    if alone := [row for row in range(len(rows)) if row not in names]:
        for row, change in zip(alone, split(rows["lemma"][alone], rows["form"][alone]).rows(), strict=True):
            names[row] = describe(generalise(*change[:2]), generalise(*change[2:]))
    answers = rows.select("lemma", row=pl.int_range(pl.len()))
    lists = _nearest_first(backing.select("row", "supporter").join(answers, on="row"))
    return answers.join(lists, on="row", how="left", maintain_order="left").select(
        pl.Series("rule", [names[row] for row in range(len(rows))], pl.String),
        pl.col("supporters").fill_null([]),
    )


def _nearest_first(backing: pl.DataFrame) -> pl.DataFrame:
    """The `supporters` of each `row`, by how much of the lemma's end they share. A pair is compared once."""
    pairs = backing.select("lemma", "supporter").unique()
    shared = pl.Series([Postfix.similarity(*pair) for pair in pairs.rows()], dtype=pl.Int64)
    pairs = pairs.sort(-shared, pl.col("supporter").str.len_chars(), "supporter").with_row_index("place")
    places = (
        backing.join(pairs, on=["lemma", "supporter"]).group_by("row").agg(pl.col("place").unique().sort())
    )
    named = pl.lit(pairs["supporter"]).gather(pl.col("place"))
    return places.explode("place").select("row", supporters=named).group_by("row").agg("supporters")


def rules(grammar: Grammar) -> pl.DataFrame:
    """The training rows, with the columns of `RuleModel.rules`."""
    rows = _exemplars(grammar).with_row_index("row").cast({"row": pl.Int64})
    # One form can have two analyses (Turkish kol-lar doubles no l): take the one that more lexemes share.
    found = _derivations(grammar, grammar.rows, USUAL).join(rows, on=["row", "source"], how="semi")
    found = found.filter(pl.col("together") > 0).sort(-pl.col("together"), "head", "tail")
    rows = rows.update(found.unique("row", keep="first").select("row", "head", "tail"), on="row")

    used = rows.group_by(_ENTRY).agg(users=pl.col("lemma").n_unique())
    main = used.sort("users", "head", "tail", descending=[True, False, False]).unique("source", keep="first")
    rows = rows.join(
        main.select("source", main_head="head", main_tail="tail"), on="source", maintain_order="left"
    )
    word = grammar.lemma_of_row
    fits = grammar.head.applies(backwards(grammar.lemmas), word, rows["main_head"].to_numpy())
    fits &= grammar.tail.applies(grammar.lemmas, word, rows["main_tail"].to_numpy())

    shapes = pl.Series([shape(lemma) for lemma in grammar.lemmas], dtype=pl.String)
    pairs = used.select("head", "tail").unique()
    names = [describe(grammar.head.rules[head], grammar.tail.rules[tail]) for head, tail in pairs.iter_rows()]
    named = pairs.with_columns(rule=pl.Series(names, dtype=pl.String))
    is_main = (pl.col("head") == pl.col("main_head")) & (pl.col("tail") == pl.col("main_tail"))
    rows = rows.join(named, on=["head", "tail"], maintain_order="left")
    return rows.select(
        "owner",
        "lemma",
        "tags",
        "form",
        "rule",
        main=is_main,
        in_scope=is_main | pl.Series(fits),
        shape=shapes.gather(word),
    )


def _exemplars(grammar: Grammar) -> pl.DataFrame:
    return grammar.rows.with_columns(
        source=grammar.cells.of_row, head=grammar.head.rule_of_row, tail=grammar.tail.rule_of_row
    )


def _derivations(grammar: Grammar, rows: pl.DataFrame, beam: Beam) -> pl.DataFrame:
    """The derivations that yield the form of each `row`."""
    found = [
        pl.DataFrame(
            schema={"row": pl.Int64, "mass": pl.Float64} | dict.fromkeys([*_ENTRY, "together"], pl.Int64)
        )
    ]
    for batch in grammar.derive(rows, beam):
        row = pl.Series("row", batch.rows[batch.derivations["question"].to_numpy()])
        right = batch.derivations.with_columns(row).filter(pl.col("form") == rows["form"].gather(row))
        found.append(right.select(found[0].columns))
    return pl.concat(found)
