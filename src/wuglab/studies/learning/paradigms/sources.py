"""What OpenCorpora or a lexicon offers for a treebank's lexemes, spelt alike and with UD features."""

import re
from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon import opencorpora
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.lexicon.sources import is_opencorpora
from wuglab.data.matching.language import guess_language, language_name, lower_case, matching_keys
from wuglab.data.matching.naming import is_plain_name
from wuglab.data.options import ReadOptions
from wuglab.data.tags import split_tags
from wuglab.data.treebank.features import join_cell
from wuglab.data.treebank.treebank import Treebank
from wuglab.data.treebank.ud_tags import UPOS, is_mapped, ud_features
from wuglab.errors import WuglabError

LEXEME = ["lemma", "pos"]
_MIN_SHARED = 0.02  # Of the smaller side's lexemes. Unrelated languages share fewer, by chance.
_MIN_CELLS = 1 / 3  # Of the median paradigm. A noun without a plural still has half.


@dataclass(frozen=True)
class Source:
    """`rows` has lemma, pos (UPOS), entry (one a homonym), source (the cell's features), form and rank.

    `partial` has the lemma and pos of lexemes that were left out for having too few cells.
    `language` is the one whose spelling is used; `own_language` is the one that the source is named after.
    """

    name: str
    language: str | None
    rows: pl.DataFrame
    partial: pl.DataFrame
    own_language: str | None


def read_source(
    source: LexiconSource, options: ReadOptions, treebank: Treebank, wanted: pl.DataFrame
) -> Source:
    """The paradigms of the `wanted` lexemes, which are the lemma and pos of the treebank's own."""
    own_language: str | None
    language: str | None
    if is_opencorpora(source):
        name, own_language, language, size = opencorpora.NAME, "rus", "rus", len(wanted)
        wanted = spell_alike(wanted, language)
        rows = _with_upos(opencorpora.look_up(wanted["lemma"].unique()))
        partial = rows.clear()
    else:
        lexicon = read_lexicon(source, options)
        name, language = lexicon.name, treebank.language or lexicon.language
        own_language = lexicon.language or (guess_language(name) if is_plain_name(name) else None)
        wanted = spell_alike(wanted, language)
        rows, partial = _full_paradigms(lexicon)
        size = rows["entry"].n_unique()
    rows = spell_alike(rows, language).join(wanted, on=LEXEME, how="semi")
    shared = len(rows.select(LEXEME).unique())
    if not shared or shared < _MIN_SHARED * min(size, len(wanted)):
        raise WuglabError(
            f"{name} has paradigms for only {shared:,} of the {len(wanted):,} nouns, verbs and adjectives of "
            f"{treebank.name}. Give a lexicon of {language_name(treebank.language or 'the same language')} "
            "that spells its lemmas as the treebank does."
        )
    layers = set(re.findall(r"\[(\w+)\]", "|".join(treebank.words["feats"].unique())))
    cells = {tags: join_cell(ud_features(tags, layers)) for tags in rows["tags"].unique()}
    rows = rows.with_columns(source=pl.col("tags").replace_strict(cells)).drop("tags")
    return Source(name, language, rows, spell_alike(partial.select(LEXEME), language), own_language)


def spell_alike(rows: pl.DataFrame, language: str | None) -> pl.DataFrame:
    """Lemmas and forms in lower case. Russian also loses ё and stress marks, which most text lacks."""
    words = [rows[column] for column in ("lemma", "form") if column in rows]
    if language == "rus":
        return rows.with_columns(
            opencorpora.without_yo(matching_keys(own, language)).alias(own.name) for own in words
        )
    return rows.with_columns(lower_case(pl.col(own.name), language) for own in words)


def _with_upos(rows: pl.DataFrame) -> pl.DataFrame:
    upos = {pos: UPOS.get(pos) for pos in rows["pos"].unique()}
    return rows.with_columns(pl.col("pos").replace_strict(upos, return_dtype=pl.String)).drop_nulls("pos")


def _full_paradigms(lexicon: Lexicon) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows of the lexemes with a full paradigm, and those of the others."""
    rows = lexicon.spelling.decode(lexicon.rows, ["lemma", "form"])
    rows = _with_upos(rows.with_columns(entry=pl.struct(*LEXEME, "homonym").rle_id(), rank=0).drop("homonym"))
    if rows.is_empty():
        raise WuglabError(
            f"{lexicon.name} has no nouns, verbs or adjectives. Its tags must name the part of speech: "
            "N, V or ADJ as in UniMorph, or NOUN, VERB or ADJ as in UD."
        )
    tags = {tag for cell in rows["tags"].unique() for tag in split_tags(cell)}
    mapped = [cell for cell in rows["tags"].unique() if any(map(is_mapped, split_tags(cell)))]
    if rows["tags"].is_in(mapped).sum() < len(rows) / 2:
        unknown = ", ".join(sorted(tag for tag in tags - UPOS.keys() if not is_mapped(tag))[:5])
        raise WuglabError(
            f"The tags of {lexicon.name} cannot be mapped to UD features ({unknown or 'no cell has any'}). "
            "Write them as UniMorph does (N;GEN;PL) or as UD does (NOUN;Case=Gen;Number=Plur)."
        )
    # A token is one word, so no treebank has a cell for *will have gone*.
    rows = rows.filter(pl.col("form").str.count_matches(" ") <= pl.col("lemma").str.count_matches(" "))
    sizes = rows.group_by("entry", "pos").agg(cells=pl.col("tags").n_unique())
    full = sizes.filter(pl.col("cells") >= _MIN_CELLS * pl.col("cells").median().over("pos"))
    return rows.join(full, on="entry", how="semi"), rows.join(full, on="entry", how="anti")
