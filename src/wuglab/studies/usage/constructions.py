"""The constructions of a word, read from the syntax: *по словам* + genitive, *depends on* + noun."""

import polars as pl

from wuglab.data.matching.language import lower_case
from wuglab.data.treebank.treebank import Treebank

_PLACE = ["sentence", "id"]
_CASE_NAMES = """
nominative genitive dative accusative vocative instrumental locative partitive illative inessive elative
allative adessive ablative translative terminative essive abessive comitative ergative absolutive
"""
_CASES = {name[:3].title(): name for name in _CASE_NAMES.split()}
_ROLES = {"nsubj": " as subject", "obj": " as object", "iobj": " as indirect object"}
_COMPLEMENTS = ["nmod", "obj", "iobj", "obl", "ccomp", "xcomp"]


def find_constructions(treebank: Treebank, words: pl.Series) -> pl.DataFrame:
    """Every construction that each of these words is in: word, left, right (of the form), and detail.

    A word's function words (adpositions, auxiliaries) and each of its complements make one, alone and
    together. `detail` ranks them, from a bare role such as "subject" (0) to both together (3).
    """
    deprel = pl.col("deprel").cast(pl.String)
    syntax = (
        treebank.words.with_row_index("word")
        .filter(pl.col("head").is_not_null())
        .with_columns(relation=deprel.str.splitn(":", 2).struct[0])
    )
    own = syntax.filter(pl.col("word").is_in(words.implode()))
    markers = _function_words(treebank, syntax, ["case", "mark", "aux"])
    # In a fixed expression (*в течение*) the adposition is the head.
    fixed = (
        own.filter(relation="fixed")
        .select("word", "sentence", id="head")
        .join(syntax.drop("word"), on=_PLACE)
    )
    marked = pl.concat(
        [
            own.join(markers, on=_PLACE).select("word", "left", "right"),
            fixed.select("word", left=_text(treebank) + " ", right=pl.lit("")),
        ]
    )
    complements = own.select("word", *_PLACE).join(_complements(treebank, syntax), on=_PLACE)
    relation, nothing = pl.col("relation"), pl.lit("")
    modifies = relation.is_in(["nmod", "amod", "compound"])
    roles = own.join(marked, on="word", how="anti").filter(modifies | relation.is_in(list(_ROLES)))
    kinds = [
        roles.select(
            "word",
            left=pl.when(modifies, pl.col("head") < pl.col("id")).then(pl.lit("noun + ")).otherwise(nothing),
            right=pl.when(modifies, pl.col("head") > pl.col("id"))
            .then(pl.lit(" + noun"))
            .otherwise(relation.replace_strict(_ROLES, default="")),
        ),
        complements.select("word", left=nothing, right="complement"),
        marked,
        marked.join(complements, on="word").select(
            "word", "left", right=pl.concat_str("right", "complement")
        ),
    ]
    return pl.concat(kind.with_columns(detail=detail) for detail, kind in enumerate(kinds)).unique()


def _text(treebank: Treebank) -> pl.Expr:
    return lower_case(pl.col("form").cast(pl.String), treebank.language)


def _function_words(treebank: Treebank, syntax: pl.DataFrame, relations: list[str]) -> pl.DataFrame:
    """For each word that has such dependents, those to its left and those to its right, as text."""
    markers = syntax.filter(pl.col("relation").is_in(relations)).select(*_PLACE, "head", "form")
    continuations = (
        syntax.filter(relation="fixed")
        .join(markers.select("sentence", head="id", marked="head"), on=["sentence", "head"])
        .select(*_PLACE, pl.col("marked").alias("head"), "form")
    )
    before = pl.col("id") < pl.col("head")
    return (
        pl.concat([markers, continuations])
        .sort(_PLACE)
        .with_columns(
            left=pl.when(before).then(_text(treebank) + " "),
            right=pl.when(~before).then(" " + _text(treebank)),
        )
        .group_by("sentence", pl.col("head").alias("id"))
        .agg(pl.col("left", "right").str.join(""))
    )


def _complements(treebank: Treebank, syntax: pl.DataFrame) -> pl.DataFrame:
    """Each complement at its head's place, as it would follow the head in a dictionary: ` от + genitive`."""
    feats, relation = pl.col("feats").cast(pl.String), pl.col("relation")
    case = feats.str.extract(r"(?:^|\|)Case=([^|]+)")
    # Where only pronouns have case, as in English, it says nothing about the construction.
    declines = (syntax.filter(upos="NOUN").select(case.is_not_null().mean()).item() or 0) > 0.5
    kind = (
        pl.when(relation == "ccomp")
        .then(pl.lit("clause"))
        .when(feats.str.contains("VerbForm=Inf", literal=True))
        .then(pl.lit("infinitive"))
        .when(pl.lit(declines), case.is_not_null())
        .then(case.replace(_CASES))
        .when(relation == "obj")
        .then(pl.lit("object"))
        .when(relation == "xcomp")
        .then(pl.lit("predicate"))
        .otherwise(pl.lit("noun"))
    )
    left, right = pl.col("left").fill_null(""), pl.col("right").fill_null("")
    return (
        syntax.filter(relation.is_in(_COMPLEMENTS), pl.col("deprel") != "nmod:poss")
        .join(_function_words(treebank, syntax, ["case", "mark"]), on=_PLACE, how="left")
        .select("sentence", id="head", complement=pl.concat_str(pl.lit(" "), left, pl.lit("+ "), kind, right))
    )
