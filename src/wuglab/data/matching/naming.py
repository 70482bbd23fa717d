"""Whether a lexicon is in the language that its file's name suggests. `may_2024.csv` need not be Malay."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

import langcodes
import polars as pl

from wuglab.data.matching.language import (
    MORPHEME_LISTS,
    guess_language,
    is_well_known,
    matching_keys,
    wordfreq_code,
)

_SAMPLE = 500
_NOISE = 0.03  # About this share of any language's words are found in another's list by chance.
_NEAR = 0.8  # Close relatives, such as Danish and Norwegian, may each have most of a small lexicon.
_MOST = 0.7
_BANDS = 500  # wordfreq's bands down to ten in a million words: about 7,000 words.
_RUNNING = 0.45  # They make up more than this share of any running text in their language.
# Nothing but the language, and perhaps a part of a data set or a version: `deu`, `deu.dev`, `deu-train-2`.
_PLAIN = re.compile(r"[a-z]+(@.*|[-_.](train|trn|dev|test|tst)\b.*)?")


def language_of(name: str, rows: pl.DataFrame) -> str | None:
    """The language that `name` suggests, if the `lemma` and `form` columns bear it out.

    They do if wordfreq's list of that language has about as many of the words as any of its other lists.
    Where it has no list, the name must be a clear one, and the words not plainly in another language.
    """
    language = guess_language(name)
    if language is None or is_ud_name(name):
        return language
    import wordfreq

    lemmas, forms = (rows[column].drop_nulls().unique().sort() for column in ("lemma", "form"))
    words = pl.concat(own.gather_every(len(own) // _SAMPLE + 1) for own in (lemmas, forms))
    keys = matching_keys(words.str.split(" ").explode().drop_nulls(), language)
    # Short words are in every list.
    sample = set(keys.filter(keys.str.len_bytes() > 3)) or set(keys)
    plain = is_plain_name(name)
    lists = wordfreq.available_languages("small")
    code = wordfreq_code(language)
    # Reading every list takes a third of a second. A large lexicon that is plainly named needs less proof.
    rivals = {"en"} if plain and len(lemmas) >= _SAMPLE else lists.keys() - {"ja", "ko", "zh"}
    rivals = {rival for rival in rivals - {code} if _in_script(keys, rival)}

    @cache
    def share(code: str) -> float:
        return len(sample.intersection(_common_words(lists[code]))) / max(len(sample), 1)

    if code in lists and language not in MORPHEME_LISTS:
        own = share(code)
        if own < _NOISE and (_script(code) == "Latn" or not _in_script(keys, code)):
            return None
        if "en" in rivals and share("en") >= own:  # Every list has the common English words.
            return None
        return language if own >= _NEAR or all(own >= _NEAR * share(rival) for rival in rivals) else None
    named = plain or (is_well_known(language) and _in_script(keys, code))
    return language if named and all(share(rival) < _MOST for rival in rivals) else None


def is_plain_name(name: str) -> bool:
    return _PLAIN.fullmatch(name.lower()) is not None


def is_ud_name(name: str) -> bool:
    """`UD_German-GSD` and `de_gsd-ud-dev` name their language on purpose."""
    return name.startswith("UD_") or "-ud-" in name


def language_of_text(words: pl.Series) -> str | None:
    """The language whose commonest words make up most of this running text, if wordfreq has it."""
    import wordfreq

    sample = words.gather_every(len(words) // (10 * _SAMPLE) + 1).cast(pl.String).str.to_lowercase()
    sample = sample.filter(sample.str.contains(r"\p{L}"))
    shares = {
        code: sample.is_in(_commonest(path).implode()).sum() / max(len(sample), 1)
        for code, path in sorted(wordfreq.available_languages("small").items())
        if _in_script(sample, code)
    }
    best = max(shares, key=shares.__getitem__, default=None)
    return guess_language(best) if best and shares[best] >= _RUNNING else None


@cache
def _commonest(path: str) -> pl.Series:
    return pl.Series(list(_common_words(path, _BANDS)))


def _common_words(path: str, bands: int | None = None) -> Iterator[str]:
    import wordfreq

    return chain.from_iterable(wordfreq.read_cBpack(path)[:bands])


@cache
def _script(code: str) -> str:
    return "Latn" if code == "sh" else langcodes.Language.get(code).maximize().script or "Latn"


def _in_script(words: pl.Series, code: str) -> bool:
    script = _script(code)
    parts = {"Jpan": "Han Hira Kana", "Kore": "Hang Han", "Hans": "Han", "Hant": "Han"}.get(script, script)
    try:
        written = words.str.contains("|".join(rf"\p{{{part}}}" for part in parts.split()))
    except pl.exceptions.ComputeError:  # A script that Unicode lacks.
        return False
    return 2 * written.sum() > len(words)
