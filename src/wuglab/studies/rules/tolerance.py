"""Yang's (2016) tolerance principle: a rule for N words is productive with at most N / ln N exceptions."""

import polars as pl

# A sub-rule needs this many lexemes with its ending, since among a handful almost anything is tolerated.
SUBRULE_LEXEMES = 10
# If this share of a rule's lexemes end in one letter, the rule is for that ending alone (bake-d).
_BOUND = 0.95
# The last one, two or three letters; or the last, after the shape of two more (CVp, as in stop-ped).
_ENDINGS = (
    *(pl.col("lemma").str.tail(size) for size in (1, 2, 3)),
    pl.col("shape").str.tail(3).str.head(2) + pl.col("lemma").str.tail(1),
)


def threshold(lexemes: pl.Expr) -> pl.Expr:
    """N / ln N, which one lexeme does not have."""
    return pl.when(lexemes > 1).then(lexemes / lexemes.log())


def tolerance(rows: pl.DataFrame) -> pl.DataFrame:
    """The verdict on each cell's main rule, from the table of `RuleModel.rules` with `pos`.

    N counts the lexemes that the rule could apply to. As in Yang's recursive use of the principle, the
    domain of a narrower productive rule (verbs in -e take -d) is set aside, with its exceptions (*take*).
    """
    cell, lexemes, exceptions = ["tags", "lemma"], pl.col("lexemes"), pl.col("exceptions")
    last = pl.col("lemma").str.tail(1)
    endings = rows.filter("main").group_by("tags", ending=last).len()
    endings = endings.filter(
        pl.col("len") >= pl.max_horizontal(_BOUND * pl.col("len").sum().over("tags"), SUBRULE_LEXEMES)
    )
    rows = rows.join(endings, on="tags", how="left", maintain_order="left")
    rows = rows.with_columns(
        pl.col("in_scope") & (last == pl.col("ending")).fill_null(True), elsewhere=_under_subrule(rows)
    )
    judged = rows.group_by(cell).agg(pl.col("main", "in_scope", "elsewhere").any()).filter("in_scope")
    counts = judged.group_by("tags").agg(
        lexemes=(~pl.col("elsewhere")).sum(),
        exceptions=(~pl.col("elsewhere") & ~pl.col("main")).sum(),
        under_subrules=pl.col("elsewhere").sum(),
    )
    main = rows.filter("main").group_by("tags").agg(pl.col("pos", "rule", "ending").min())
    return (
        main.join(counts, on="tags")
        .select(
            "pos", "tags", "rule", "ending", lexemes, exceptions,
            threshold(lexemes).alias("threshold"),
            (exceptions <= threshold(lexemes)).alias("productive"),
            "under_subrules",
        )
        .sort("pos", "tags")
    )  # fmt: skip


def _under_subrule(rows: pl.DataFrame) -> pl.Series:
    """Whether most lemmas with some ending of this one follow a productive rule that is not the main one."""
    # A lexeme counts once in its cell, and once for each of its rules, whatever its rivals.
    rows = rows.with_columns(
        in_cell=pl.struct("tags", "lemma").is_first_distinct(),
        with_rule=pl.struct("tags", "lemma", "rule").is_first_distinct(),
    )
    tests = []
    for ending in _ENDINGS:
        group = ["tags", "context"]
        rows = rows.with_columns(context=ending)
        lexemes = pl.col("in_cell").sum().over(group)
        exceptions = lexemes - pl.col("with_rule").sum().over([*group, "rule"])
        productive = (
            (lexemes >= SUBRULE_LEXEMES) & (2 * exceptions < lexemes) & (exceptions <= threshold(lexemes))
        )
        found = rows.with_columns(subrule=productive & ~pl.col("main"))
        tests.append(found.select(pl.col("subrule").any().over(group)).to_series())
    return rows.select(pl.any_horizontal(tests)).to_series()
