"""Grammatical profiles: how each lexeme's tokens spread over its cells (Janda & Tyers 2018, §3.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl
from rapidfuzz import fuzz, process

from wuglab.data.matching.language import matching_keys
from wuglab.data.treebank.cells import Paradigm
from wuglab.data.treebank.tokens import COMPOUND_MARKS
from wuglab.data.treebank.treebank import Treebank
from wuglab.errors import WuglabError
from wuglab.studies.usage.correspondence import ProfileMap, map_profiles
from wuglab.studies.usage.groups import ALL, MIN_LEXEMES, select_groups, split_groups

BANDS = ("over 20%", "10–20%", "under 10%")
_WORTH_MAPPING = 30  # Lexemes.


def grammatical_profiles(paradigm: Paradigm) -> pl.DataFrame:
    """A row for each attested cell of each lexeme, the commonest first.

    Columns: lemma, pos, cell, form (the cell's commonest), count, share, band, total, rivals.
    """
    count, total = pl.col("count"), pl.col("total")
    band = pl.when(5 * count > total).then(pl.lit(BANDS[0])).when(10 * count >= total).then(pl.lit(BANDS[1]))
    return (
        paradigm.tokens.group_by("lemma", "pos", "cell", "form")
        .agg(count=pl.len().cast(pl.Int64))
        .sort(-count, "form")
        .group_by("lemma", "pos", "cell")
        .agg(pl.col("form").first(), count.sum(), rivals=pl.col("form").slice(1))
        .with_columns(total=count.sum().over("lemma"))
        .select(
            *("lemma", "pos", "cell", "form", "count"),
            share=count / total,
            band=band.otherwise(pl.lit(BANDS[2])),
            total=total,
            rivals=pl.col("rivals").list.join(" / "),
        )
        .sort(-total, "lemma", -count, "cell")
    )


def find_lexemes(paradigm: Paradigm, words: Sequence[str], language: str | None) -> list[str]:
    """The lemmas of these words. One that is no lemma gives every lexeme that has it as a form.

    Capitals, stress marks, vowel points and compound marks matter only where they tell lexemes apart.
    """
    if not words:
        return []
    lemmas = paradigm.tokens["lemma"].unique().sort()
    spellings = paradigm.spellings.filter(pl.col("lemma").is_in(lemmas.implode()))
    typed = pl.Series(words, dtype=pl.String).str.strip_chars().str.normalize("NFC")
    keys = matching_keys(typed.str.replace_all(COMPOUND_MARKS, ""), language)
    by_lemma, by_form = matching_keys(lemmas, language), matching_keys(spellings["form"], language)
    found = []
    for word, key in zip(typed, keys, strict=True):
        attempts = (
            lemmas.filter(lemmas == word),
            spellings.filter(form=word)["lemma"],
            lemmas.filter(by_lemma == key),
            spellings["lemma"].filter(by_form == key),
        )
        owners = next((sorted(attempt) for attempt in attempts if len(attempt)), [])
        if not owners:
            near = [match[0] for match in process.extract(word, lemmas.to_list(), scorer=fuzz.ratio, limit=3)]
            raise WuglabError(
                f"No {paradigm.pos} in the treebank has the lemma or form {word!r}. The nearest: "
                f"{', '.join(near)}. For another part of speech, use --pos."
            )
        found += owners
    return list(dict.fromkeys(found))


def side_by_side(profiles: pl.DataFrame, paradigm: Paradigm, lemmas: Sequence[str]) -> pl.DataFrame:
    """Tables 4–6 in long form: every cell of every lexeme, in order, with null where it is unattested.

    Verbs and adjectives have too many cells for that, so they keep those that one of the lexemes fills.
    """
    own = profiles.filter(pl.col("lemma").is_in(pl.Series(lemmas, dtype=pl.String).implode()))
    cells = (
        paradigm.cells
        if paradigm.grid
        else paradigm.cells.filter(pl.col("cell").is_in(own["cell"].implode()))
    )
    return (
        pl.DataFrame({"lemma": lemmas}, schema={"lemma": pl.String})
        .with_columns(pos=pl.lit(paradigm.pos))
        .join(cells, how="cross", maintain_order="left_right")
        .join(own, on=["lemma", "pos", "cell"], how="left", maintain_order="left")
        .select(
            *("lemma", "pos", "cell", "label", "form"),
            pl.col("count", "share").fill_null(0),
            pl.col("band").fill_null("unattested"),
        )
    )


@dataclass(frozen=True)
class Group:
    """`lexemes` counts those that are frequent enough to map. With too few, `note` says so."""

    lexemes: int
    map: ProfileMap | None
    note: str | None


def map_group(profiles: pl.DataFrame, paradigm: Paradigm, lemmas: pl.Series, min_count: int) -> Group:
    members = profiles.filter(pl.col("lemma").is_in(lemmas.implode()))
    own = members.filter(pl.col("total") >= min_count)
    size = own["lemma"].n_unique()
    if size < MIN_LEXEMES:
        note = f"A map takes {MIN_LEXEMES} lexemes with {min_count} tokens, and this group has {size}."
        totals = members.unique("lemma")["total"].sort(descending=True)
        if len(totals) >= MIN_LEXEMES:
            lower = totals.head(_WORTH_MAPPING)[-1]
            note += f" With --min-count {lower} it has {(totals >= lower).sum():,}."
        return Group(size, None, note)
    found = map_profiles(own, list(paradigm.labels))
    if not found.inertia:
        return Group(size, None, "The lexemes all have the same profile, so there is nothing to map.")
    return Group(size, found, None)


@dataclass(frozen=True)
class Profiles:
    name: str
    words: int
    paradigm: Paradigm
    min_count: int
    profiles: pl.DataFrame
    groups: dict[str, Group]
    chosen: list[str]  # The lemmas that were asked for.


def study_profiles(
    treebank: Treebank,
    paradigm: Paradigm,
    min_count: int,
    where: Sequence[str],
    by: Sequence[str],
    words: Sequence[str],
) -> Profiles:
    """Profile every lexeme and map each group. Unless told how, group by the lexemes' own features."""
    profiles = grammatical_profiles(paradigm)
    frequent = profiles.filter(pl.col("total") >= min_count)["lemma"].unique()
    groups = select_groups(paradigm, where or [ALL])
    by_default = [] if where else sorted(set(paradigm.lexemes.filter("common")["feature"]))
    parts = {
        part if name == ALL else f"{name},{part}": members
        for name, lemmas in groups.items()
        if by or by_default
        for part, members in split_groups(
            paradigm, lemmas.filter(lemmas.is_in(frequent.implode())), by or by_default
        ).items()
    }
    if by or len(parts) > 1:
        groups |= parts
    maps = {name: map_group(profiles, paradigm, lemmas, min_count) for name, lemmas in groups.items()}
    return Profiles(
        treebank.name,
        treebank.words.height,
        paradigm,
        min_count,
        profiles,
        maps,
        find_lexemes(paradigm, words, treebank.language),
    )
