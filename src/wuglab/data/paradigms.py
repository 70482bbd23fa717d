"""Full paradigms for the lexemes of a treebank, in the treebank's own tags (Janda & Tyers 2018, §4)."""

import hashlib
from dataclasses import dataclass

import polars as pl

from wuglab.data import opencorpora
from wuglab.data.features import UNMARKED, join_cell, split_cell
from wuglab.data.language import lower_case, matching_keys
from wuglab.data.lexicon import LexiconSource, read_lexicon
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.paradigm_conventions import learn_conventions, with_lexeme_features
from wuglab.data.paradigm_overlap import compare, fitting_cells, lexical_alternatives, overlap, value_counts
from wuglab.data.treebank import Treebank
from wuglab.data.treebank_tokens import usable_tokens
from wuglab.data.ud_tags import UPOS, ud_features

PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ")
_LEXEME = ["lemma", "pos"]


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
    if isinstance(source, str) and source == opencorpora.NAME:
        name, language = source, "rus"
        offered = opencorpora.look_up(_fold(tokens.rows["lemma"].unique(), language))
    else:
        lexicon = read_lexicon(source, options)
        name, language = lexicon.name, treebank.language or lexicon.language
        offered = lexicon.rows.with_columns(entry=pl.struct("lemma", "pos").rank("dense"), rank=0)
    triples = (
        _folded(tokens.rows, language).group_by(*_LEXEME, "feats", "form").agg(count=pl.len().cast(pl.Int64))
    )
    offered = offered.with_columns(pl.col("pos").str.replace(r"#\d+$", "").replace_strict(UPOS, default=None))
    offered = _folded(offered, language).join(triples, on=_LEXEME, how="semi")
    sources = {tags: join_cell(ud_features(tags)) for tags in offered["tags"].unique()}
    offered = offered.with_columns(source=pl.col("tags").replace_strict(sources)).drop("tags")

    known = _with_reasons(triples.join(offered, on=_LEXEME, how="semi"), offered, language)
    kept = known.filter(pl.col("reason").is_null()).drop("reason")
    parts = [_fit(own, offered.filter(pos=pos)) for (pos,), own in kept.group_by("pos")]
    attested, rows = (pl.concat(tables) for tables in zip(*parts, strict=True))
    attested = attested.select(
        *_LEXEME, _tags("feats").alias("tags"), "form", "count", _tags("cell"), "agrees"
    )
    attested = attested.sort(*_LEXEME, "tags", "form")
    rows = rows.select(*_LEXEME, _tags("cell").alias("tags"), "form").sort(*_LEXEME, "tags")
    impossible = known.drop_nulls("reason")
    dropped = (
        triples.join(offered, on=_LEXEME, how="anti")
        .group_by(_LEXEME)
        .agg(pl.col("count").sum(), reason=pl.lit("not_in_source"))
        .sort("count", *_LEXEME, descending=[True, False, False])
    )
    return Paradigms(
        name,
        hashlib.sha256(rows.write_csv().encode()).hexdigest(),
        attested.drop("agrees"),
        rows,
        dropped,
        tokens.left_out
        | dict(impossible.group_by("reason").agg(pl.col("count").sum()).sort("reason").rows()),
        _agreement(attested, impossible, dropped),
    )


def _fold(words: pl.Series, language: str | None) -> pl.Series:
    """Russian text writes ё or е as it pleases, and only dictionaries mark stress."""
    if language == "rus":
        return matching_keys(words, language).str.replace_all("ё", "е", literal=True)
    return pl.select(lower_case(pl.lit(words), language)).to_series()


def _folded(rows: pl.DataFrame, language: str | None) -> pl.DataFrame:
    return rows.with_columns(_fold(rows[column], language).alias(column) for column in ("lemma", "form"))


def _tags(column: str) -> pl.Expr:
    return (pl.col("pos") + "|" + pl.col(column)).str.strip_suffix(f"|{UNMARKED}").alias(column)


def _with_reasons(triples: pl.DataFrame, offered: pl.DataFrame, language: str | None) -> pl.DataFrame:
    """Mark the tokens that Russian treebanks file under what a dictionary takes for another verb."""
    if language != "rus":
        return triples.with_columns(reason=pl.lit(None, pl.String))
    aspect = r"Aspect=(\w+)"
    aspects = (
        offered.select(*_LEXEME, "source")
        .filter(pos="VERB")
        .group_by(_LEXEME)
        .agg(aspects=pl.col("source").str.extract(aspect).drop_nulls().unique())
    )
    other = (pl.col("aspects").list.len() > 0) & ~pl.col("aspects").list.contains(pl.col("own"))
    passive = (
        pl.col("feats").str.contains("Voice=(Pass|Mid)")
        & pl.col("form").str.contains("с[яь]$")
        & ~pl.col("lemma").str.contains("с[яь]$")
    )
    return (
        triples.join(aspects, on=_LEXEME, how="left")
        .with_columns(own=pl.col("feats").str.extract(aspect))
        .with_columns(
            reason=pl.when(other & pl.col("own").is_not_null())
            .then(pl.lit("other_aspect"))
            .when(passive)
            .then(pl.lit("reflexive_passive"))
        )
        .drop("aspects", "own")
    )


def _fit(triples: pl.DataFrame, offered: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """For one part of speech: the triples with their `cell` and whether each `agrees`, and the paradigms."""
    triples = triples.with_row_index("triple")
    offered = offered.join(triples, on="lemma", how="semi")
    bundles, sources = triples["feats"].unique().sort().to_list(), offered["source"].unique().sort().to_list()
    matches = triples.join(offered, on=["lemma", "form"])
    places = (
        matches[column].cast(pl.Enum(own)).to_physical()
        for column, own in (("feats", bundles), ("source", sources))
    )
    matches = matches.with_columns(
        overlap=compare(bundles, sources, overlap)[tuple(p.to_numpy() for p in places)]
    )
    matches = matches.filter(pl.col("overlap") == pl.col("overlap").max().over("triple", "entry"))

    entries = _best_entries(offered, matches)
    evidence = (
        matches.join(entries, on="entry")
        .unique(["triple", "source"])
        .with_columns(weight=1 / pl.len().over("triple"))
        .group_by("source", "feats")
        .agg(pl.col("weight").sum().round(6))
        .sort("source", "feats")
    )
    used = {item for bundle in bundles for item in split_cell(bundle).items()}
    rows = offered.join(entries, on="entry").join(learn_conventions(sources, evidence, used), on="source")
    counts = value_counts(triples)
    alternatives = lexical_alternatives(counts)
    rows = with_lexeme_features(rows, counts, alternatives, offered)

    cells = fitting_cells(bundles, rows["cell"].unique().sort().to_list(), alternatives)
    forms = rows.select("lemma", "cell", "form").unique()
    mapped = (
        triples.join(cells, on="feats")
        .join(forms, on=["lemma", "cell"], suffix="_offered")
        .sort("distance", pl.col("form") != pl.col("form_offered"), "cell")
        .unique("triple", keep="first")
    )
    triples = triples.join(mapped.select("triple", "cell"), on="triple", how="left")
    uses = triples.group_by("lemma", "cell", "form").agg(pl.col("count").sum())
    rows = (
        rows.join(uses, on=["lemma", "cell", "form"], how="left")
        .sort(-pl.col("count").fill_null(0), -pl.col("support"), "rank", "form")
        .unique(["lemma", "cell"], keep="first")
        .select(*_LEXEME, "cell", "form")
    )
    triples = triples.join(rows.with_columns(agrees=True), on=[*_LEXEME, "cell", "form"], how="left")
    return triples.with_columns(pl.col("agrees").fill_null(False)), rows


def _best_entries(offered: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Of homonyms, the one with the forms of most tokens; then with their features; then the fullest."""
    fit = (
        matches.unique(["triple", "entry"])
        .group_by("entry")
        .agg(pl.col("count").sum(), overlap=(pl.col("count") * pl.col("overlap")).sum())
    )
    return (
        offered.group_by("lemma", "entry")
        .agg(cells=pl.col("source").n_unique())
        .join(fit, on="entry", how="left")
        .sort("count", "overlap", "cells", "entry", descending=[True, True, True, False], nulls_last=True)
        .unique("lemma", keep="first")
        .select("entry")
    )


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
