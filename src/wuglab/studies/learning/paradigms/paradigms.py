"""Full paradigms for the lexemes of a treebank, in the treebank's own tags (Janda & Tyers 2018, §4)."""

import hashlib
from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexicon import LexiconSource
from wuglab.data.matching.language import language_name
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.treebank.features import UNMARKED
from wuglab.data.treebank.tokens import usable_tokens
from wuglab.data.treebank.treebank import Treebank
from wuglab.errors import WuglabError
from wuglab.studies.learning.paradigms.fit import fit_paradigms
from wuglab.studies.learning.paradigms.sources import LEXEME, Source, read_source, spell_alike

PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ")


@dataclass(frozen=True, eq=False)
class Paradigms:
    """What a treebank attests of each lexeme, beside all that the lexeme has.

    attested: lemma, pos, tags, form, count, and the `cell` of `rows` that it maps to, or null.
    rows: lemma, pos, tags, form, with one form a cell.
    dropped: lemma, pos, count and reason, for the lemmas without a paradigm.
    left_out: The number of tokens for each reason to leave one out.
    agreement: pos, lexemes, dropped, tokens, agreement, tokens_all, agreement_all. Agreement is the share
        of tokens whose form is that of their cell; `_all` also counts those that the source cannot have.
    """

    name: str
    digest: str
    attested: pl.DataFrame
    rows: pl.DataFrame
    dropped: pl.DataFrame
    left_out: dict[str, int]
    agreement: pl.DataFrame


def read_paradigms(treebank: Treebank, source: LexiconSource, options: ReadOptions = DEFAULTS) -> Paradigms:
    """The paradigms that `opencorpora` or a lexicon has for the treebank's nouns, verbs and adjectives."""
    tokens = usable_tokens(treebank, PARTS_OF_SPEECH)
    key = [*LEXEME, "feats", "form"]
    triples = tokens.rows.group_by(key).agg(count=pl.len().cast(pl.Int64))
    if (triples["feats"] == UNMARKED).all():
        raise WuglabError(
            f"{treebank.name} has no nouns, verbs or adjectives with a lemma and features, so it has no "
            "cells to learn. Use a treebank whose LEMMA and FEATS columns are filled."
        )
    offer = read_source(source, options, treebank, triples.select(LEXEME).unique())
    triples = spell_alike(triples, offer.language).group_by(key).agg(pl.col("count").sum())
    known = _with_reasons(triples.join(offer.rows, on=LEXEME, how="semi"), offer.rows, offer.language)
    kept, impossible = known.filter(pl.col("reason").is_null()), known.drop_nulls("reason")
    parts = [fit_paradigms(own, offer.rows.filter(pos=pos)) for (pos,), own in kept.group_by("pos")]
    if not any(agreeing["agrees"].any() for agreeing, _ in parts):
        raise WuglabError(
            f"No token of {treebank.name} has the form that {offer.name} gives for its cell. Check that the "
            "two spell words alike, and that the lexicon's tags are UniMorph tags or UD features."
        )
    attested, rows = (pl.concat(tables) for tables in zip(*parts, strict=True))
    rows = rows.select(*LEXEME, _tags("cell").alias("tags"), "form").sort(*LEXEME, "tags")
    unusable = attested.join(rows, on=LEXEME, how="anti")
    attested = (
        attested.join(rows, on=LEXEME, how="semi")
        .select(*LEXEME, _tags("feats").alias("tags"), "form", "count", _tags("cell"), "agrees")
        .sort(*LEXEME, "tags", "form")
    )
    _refuse_a_neighbour(treebank, offer, attested)
    missing = triples.join(offer.rows, on=LEXEME, how="anti")
    dropped = _dropped(
        not_in_source=missing.join(offer.partial, on=LEXEME, how="anti"),
        partial_paradigm=missing.join(offer.partial, on=LEXEME, how="semi"),
        no_shared_cell=unusable,
    )
    left_out = impossible.group_by("reason").agg(pl.col("count").sum()).sort("reason")
    return Paradigms(
        offer.name,
        hashlib.sha256(rows.write_csv().encode()).hexdigest(),
        attested.drop("agrees"),
        rows,
        dropped,
        tokens.left_out | dict(left_out.rows()),
        _agreement(attested, impossible, dropped),
    )


def _refuse_a_neighbour(treebank: Treebank, offer: Source, attested: pl.DataFrame) -> None:
    """Portuguese has many of the lemmas of Spanish. Names alone may mislead, so the forms must differ too."""
    share = int(attested.filter("agrees")["count"].sum()) / int(attested["count"].sum())
    if treebank.language and offer.own_language and treebank.language != offer.own_language and share < 0.8:
        raise WuglabError(
            f"{offer.name} seems to be {language_name(offer.own_language)}: it has the form of only "
            f"{share:.0%} of the tokens whose lemma it knows. Give a lexicon of "
            f"{language_name(treebank.language)}, as {treebank.name} is."
        )


def _tags(column: str) -> pl.Expr:
    return (pl.col("pos") + "|" + pl.col(column)).str.strip_suffix(f"|{UNMARKED}").alias(column)


def _with_reasons(triples: pl.DataFrame, offered: pl.DataFrame, language: str | None) -> pl.DataFrame:
    """Mark the tokens that Russian treebanks file under what a dictionary takes for another verb."""
    if language != "rus":
        return triples.with_columns(reason=pl.lit(None, pl.String))
    aspect = r"Aspect=(\w+)"
    aspects = (
        offered.select(*LEXEME, "source")
        .filter(pos="VERB")
        .group_by(LEXEME)
        .agg(aspects=pl.col("source").str.extract(aspect).drop_nulls().unique())
    )
    other = (pl.col("aspects").list.len() > 0) & ~pl.col("aspects").list.contains(pl.col("own"))
    passive = (
        pl.col("feats").str.contains("Voice=(Pass|Mid)")
        & pl.col("form").str.contains("с[яь]$")
        & ~pl.col("lemma").str.contains("с[яь]$")
    )
    return (
        triples.join(aspects, on=LEXEME, how="left")
        .with_columns(own=pl.col("feats").str.extract(aspect))
        .with_columns(
            reason=pl.when(other & pl.col("own").is_not_null())
            .then(pl.lit("other_aspect"))
            .when(passive)
            .then(pl.lit("reflexive_passive"))
        )
        .drop("aspects", "own")
    )


def _dropped(**triples: pl.DataFrame) -> pl.DataFrame:
    """The lexemes of each reason's triples, the most frequent first."""
    lexemes = [
        own.group_by(LEXEME).agg(pl.col("count").sum()).with_columns(reason=pl.lit(reason))
        for reason, own in triples.items()
    ]
    return pl.concat(lexemes).sort(-pl.col("count"), *LEXEME)


def _agreement(attested: pl.DataFrame, impossible: pl.DataFrame, dropped: pl.DataFrame) -> pl.DataFrame:
    rows = []
    for pos in PARTS_OF_SPEECH:
        own = attested.filter(pos=pos)
        tokens, agreeing = int(own["count"].sum()), int(own.filter("agrees")["count"].sum())
        every = tokens + int(impossible.filter(pos=pos)["count"].sum())
        shares = [agreeing / size if size else None for size in (tokens, every)]
        rows.append(
            (pos, own["lemma"].n_unique(), len(dropped.filter(pos=pos)), tokens, shares[0], every, shares[1])
        )
    schema = {
        "pos": pl.String,
        "lexemes": pl.Int64,
        "dropped": pl.Int64,
        "tokens": pl.Int64,
        "agreement": pl.Float64,
        "tokens_all": pl.Int64,
        "agreement_all": pl.Float64,
    }
    return pl.DataFrame(rows, schema, orient="row")
