"""Groups of lexemes, chosen by their own features (Gender, Animacy) and by the lemma's ending."""

from collections.abc import Sequence

import polars as pl

from wuglab.data.treebank.cells import Paradigm
from wuglab.data.treebank.features import parse_selection
from wuglab.errors import WuglabError

ALL = "all"
ENDING = "ending"
MIN_LEXEMES = 3  # Fewer have no second factor.
PAPER_GROUPS = (
    "Gender=Masc,Animacy=Anim",
    "Gender=Masc,Animacy=Inan",
    "Gender=Neut,Animacy=Inan",
    "Gender=Fem,Animacy=Inan,ending=а/я",
    "Gender=Fem,Animacy=Inan,ending=ь",
)


def select_groups(paradigm: Paradigm, where: Sequence[str]) -> dict[str, pl.Series]:
    """The lemmas that meet each condition, such as `Gender=Fem,ending=а/я`. `paper` stands for its five."""
    conditions = [one for text in where for one in (PAPER_GROUPS if text == "paper" else [text])]
    return {condition: _members(paradigm, condition) for condition in conditions}


def _members(paradigm: Paradigm, condition: str) -> pl.Series:
    lemmas = paradigm.tokens["lemma"].unique()
    if condition == ALL:
        return lemmas
    for name, values in parse_selection(condition, "--where").items():
        if name == ENDING and values:
            endings = [value.removeprefix("-").lower() for value in values]
            lemmas = lemmas.filter(lemmas.to_frame().select(ends_in(endings)).to_series())
            continue
        own = paradigm.lexemes.filter(feature=name)
        if not set(values) & set(own["value"]):
            offered = (
                paradigm.lexemes.group_by("feature").agg(pl.col("value").unique().sort()).sort("feature")
            )
            choices = [f"{feature}={'/'.join(found)}" for feature, found in offered.rows()]
            raise WuglabError(
                f"`--where {condition}`: no {paradigm.pos} lexeme has {name}={'/'.join(values)}. "
                f"Lexemes can be chosen by {', '.join([*choices, 'ending=LETTERS'])}."
            )
        lemmas = lemmas.filter(lemmas.is_in(own.filter(pl.col("value").is_in(values))["lemma"].implode()))
    return lemmas


def ends_in(endings: Sequence[str]) -> pl.Expr:
    return pl.any_horizontal(pl.col("lemma").str.ends_with(ending) for ending in endings)


def split_groups(paradigm: Paradigm, lemmas: pl.Series, by: Sequence[str]) -> dict[str, pl.Series]:
    """Split lemmas by the values of these features, the largest group first. `ending` is the last letter."""
    table = lemmas.to_frame("lemma")
    for name in by:
        if name == ENDING:
            own = table.select("lemma", value=pl.col("lemma").str.tail(1))
        elif name in paradigm.lexemes["feature"]:
            own = paradigm.lexemes.filter(feature=name)
        else:
            choices = ", ".join([*paradigm.lexemes["feature"].unique().sort(), ENDING])
            raise WuglabError(f"`--by {name}`: {paradigm.pos} lexemes can be grouped by {choices}.")
        table = table.join(
            own.select("lemma", (f"{name}=" + pl.col("value")).alias(f"by {name}")), on="lemma"
        )
    groups = (
        table.group_by(group=pl.concat_str(pl.exclude("lemma"), separator=","))
        .agg("lemma")
        .filter(pl.col("lemma").list.len() >= MIN_LEXEMES)
        .sort(pl.col("lemma").list.len(), "group", descending=[True, False])
    )
    return dict(zip(groups["group"], groups["lemma"], strict=True))
