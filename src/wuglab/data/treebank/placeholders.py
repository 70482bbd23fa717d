"""Lemmas that are no lemmas: a tagger's `unknown`, which it gives to any word that it does not know."""

from collections.abc import Iterable

import polars as pl
from rapidfuzz import fuzz

from wuglab.notes import Notes

log = Notes(__name__)

_NOUNS = ["NOUN", "PROPN"]
_ALIKE = 65  # Out of 100: how well the shorter of two forms of one stem matches a part of the longer.
_STEMS = 3  # Suppletion gives a noun two stems (*person*, *people*), and so it may any one cell of a verb.
_MANY_STEMS = 10  # Among hundreds of words many look alike by chance, but no lexeme has so many stems.
_OWN = 80  # How well a form must match the placeholder to stay its own: *unknowns*.
_SAMPLE = 40


def placeholder_words(words: pl.DataFrame, name: str) -> list[str]:
    """`lemma<TAB>form` for each word under a lemma that gathers unrelated words.

    No list of such lemmas is needed, and the English adjective *unknown* keeps its own forms.
    """
    form = pl.col("form")
    types = (
        words.lazy()
        .filter(pl.col("upos").is_in([*_NOUNS, "VERB", "ADJ", "ADV"]), pl.col("lemma") != "_")
        .select("lemma", "form", "upos", "feats")
        .unique()
        .cast(pl.String)
        .filter(form.str.to_lowercase().str.slice(0, 2).n_unique().over("lemma") >= _STEMS)
        .sort(pl.all())
        .collect()
    )
    found = []
    for (lemma,), own in types.group_by("lemma", maintain_order=True):
        forms = own["form"].unique(maintain_order=True).to_list()
        unrelated = [word for word in forms if not _alike(word, lemma)]
        if 2 * len(unrelated) > len(forms) and _is_mixed(own.filter(form.is_in(unrelated))):
            unrelated = [word for word in forms if fuzz.ratio(word.lower(), lemma.lower()) < _OWN]
            found += [f"{lemma}\t{word}" for word in unrelated]
            log.warning(
                f"{name}: {lemma!r} is the lemma of {len(unrelated):,} unrelated words "
                f"({', '.join(unrelated[:3])}), so they count as words with no lemma."
            )
    return found


def _is_mixed(words: pl.DataFrame) -> bool:
    """Whether these have too many stems for one lexeme. *Be* has many too, but not in any one cell."""
    place = pl.when(pl.col("upos").is_in(_NOUNS)).then(pl.lit("")).otherwise(pl.col("upos") + pl.col("feats"))
    groups = (
        words.filter(pl.col("form").str.len_bytes() > 2, ~pl.col("feats").str.contains("Typo=Yes|Abbr=Yes"))
        .group_by(place)
        .agg(pl.col("form").str.to_lowercase().unique(maintain_order=True))["form"]
    )
    samples = [forms.gather_every(len(forms) // _SAMPLE + 1) for forms in groups]
    stems = [_count_stems(forms) for forms in samples]
    most = max(stems, default=0)
    return most >= _MANY_STEMS or (most >= _STEMS and 2 * sum(stems) > sum(map(len, samples)))


def _count_stems(forms: Iterable[str]) -> int:
    stems: list[str] = []
    for form in forms:
        if not any(_alike(form, stem) for stem in stems):
            stems.append(form)
    return len(stems)


def _alike(one: str, other: str) -> bool:
    """Very short strings are found inside anything, so they have to begin the other."""
    short, long = sorted((one.lower(), other.lower()), key=len)
    return long.startswith(short) if len(short) < 3 else fuzz.partial_ratio(short, long) >= _ALIKE
