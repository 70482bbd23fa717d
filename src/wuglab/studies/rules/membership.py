"""Inflection classes: lexemes that follow the same rule in every cell that they share.

Wu et al. (2019) close by proposing this use of wug-testing.
"""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.models.protocol import ROW
from wuglab.models.rules import RuleLearner
from wuglab.studies.rules.grouping import group
from wuglab.studies.rules.tolerance import tolerance

EXEMPLARS = 6
DEFINING_RULES = 3
_TYPICAL = 0.8  # The share of a class that must have an ending for it to be the class's ending.


@dataclass(frozen=True)
class Classes:
    classes: pl.DataFrame
    """A row a class, the largest first."""
    lexemes: pl.DataFrame
    """The class of each lexeme. A derived one has the class of its own forms, and counts like any other."""
    rules: pl.DataFrame
    """The rule of each class in each cell."""
    productivity: pl.DataFrame
    """The tolerance principle's verdict on the main rule of each cell."""


def with_rules(learner: RuleLearner, rows: pl.DataFrame) -> pl.DataFrame:
    """A lexicon's rows with the columns of `RuleModel.rules`."""
    return rows.hstack(learner.fit(rows.select(ROW), None, 0).rules(rows))


def find_classes(rows: pl.DataFrame, lexemes: pl.DataFrame) -> Classes:
    """From the rows of `with_rules`, and the `irregularity`, `frequency` and `derived_from` of lexemes."""
    cells = rows.group_by(*LEXEME, "tags").agg(
        rules=pl.col("rule").unique().sort(), form=pl.col("form").sort()
    )
    cells = cells.with_columns(pl.col("form").list.join(" / "), rule=pl.col("rules").list.join(" / "))
    lexemes = lexemes.select(*LEXEME, "irregularity", "frequency", "derived_from")
    # The best exemplars are those that a reader knows: frequent, or failing that, fully attested and short.
    members = _members(cells, lexemes).sort(
        "class",
        -pl.col("frequency"),
        -pl.col("cells"),
        pl.col("lemma").str.len_chars(),
        *LEXEME,
        nulls_last=True,
    )
    rules = _rules(cells, members)
    classes = members.group_by("class", maintain_order=True).agg(
        pl.col("pos").min(),
        size=pl.len(),
        derived=pl.col("derived_from").count(),
        lemmas="lemma",
        mean_irregularity=pl.col("irregularity").mean().round(10),
    )
    classes = classes.join(_defining(rules), on="class", maintain_order="left").select(
        "class", "pos", "size", "derived",
        pl.Series("ending", [_ending(lemmas) for lemmas in classes["lemmas"].to_list()], pl.String),
        pl.col("lemmas").list.head(EXEMPLARS).alias("exemplars"),
        "rules", "mean_irregularity",
    )  # fmt: skip
    listed = members.select(*LEXEME, "class", "irregularity", "derived_from")
    return Classes(classes, listed, rules, tolerance(rows))


def _members(cells: pl.DataFrame, lexemes: pl.DataFrame) -> pl.DataFrame:
    """The lexemes with their `class` and their number of `cells`."""
    cells = cells.with_columns(usual=pl.len().over("tags", "rule")).sort("tags")
    spelt = cells.group_by(LEXEME).agg(
        "tags", "rules", pl.col("usual").min(), cells=pl.len().cast(pl.Int64),
        key=pl.concat_str("tags", "rule", separator="\t").str.join("\n"),
    )  # fmt: skip
    kinds = (
        spelt.join(lexemes, on=LEXEME)
        .group_by("key")
        .agg(
            *LEXEME,
            pl.col("tags", "rules", "usual", "cells").first(),
            roots=pl.col("derived_from").null_count(),
        )
    )
    kinds = kinds.sort("usual", "cells", "key", descending=[True, True, False])
    paradigms = [
        list(zip(tags, map(tuple, rules), strict=True))
        for tags, rules in kinds.select("tags", "rules").iter_rows()
    ]
    groups = pl.Series("group", group(paradigms, kinds["roots"].to_list()))
    members = kinds.select(*LEXEME, "cells", groups).explode(LEXEME)
    largest_first = pl.struct(-pl.len().over("group").cast(pl.Int64), "group").rank("dense")
    return members.select(*LEXEME, "cells", largest_first.cast(pl.Int64).alias("class")).join(
        lexemes, on=LEXEME
    )


def _rules(cells: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Each rule with an example, the class's `lexemes` that show it, and their `share` of all that do."""
    cells = members.join(cells, on=LEXEME, maintain_order="left")
    rules = cells.group_by("class", "tags", "rule").agg(
        pl.col("lemma", "form").first(), lexemes=pl.len(), rivals=pl.col("rules").first().list.len()
    )
    rules = rules.with_columns(share=pl.col("lexemes") / pl.col("lexemes").sum().over("tags", "rule"))
    # A member may have rivals that its class lacks.
    return (
        rules.sort("class", "tags", "rivals", "rule")
        .filter(pl.struct("class", "tags").is_first_distinct())
        .drop("rivals")
    )


def _defining(rules: pl.DataFrame) -> pl.DataFrame:
    """The rules that many members show, and few others."""
    score = pl.col("share") * pl.col("lexemes")
    telling = rules.filter(4 * score >= score.max().over("class"))
    telling = telling.sort(-score.round(6), pl.col("rule").str.len_chars(), "tags")
    telling = telling.filter(pl.struct("class", "rule").is_first_distinct())
    return telling.group_by("class").agg(rules=pl.struct("tags", "rule").head(DEFINING_RULES))


def _ending(lemmas: list[str]) -> str | None:
    """The longest ending that most lemmas of a class share, if there are enough of them to tell."""
    found = None
    for size in range(1, 5 if len(lemmas) > 2 else 1):
        ending, count = Counter(lemma[-size:] for lemma in lemmas).most_common(1)[0]
        if count >= _TYPICAL * len(lemmas):
            found = ending
    return found
