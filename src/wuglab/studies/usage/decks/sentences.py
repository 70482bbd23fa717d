"""Which sentences of a treebank a teacher could show to a class, and how hard each is to read."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from itertools import chain

import polars as pl

from wuglab.data.matching.frequency import wordfreq_has
from wuglab.data.matching.language import matching_keys, wordfreq_code
from wuglab.data.treebank.treebank import Treebank

COMMON = 10_000  # The commonest words of the language.
MOST_RARE = 2  # Rare words in a sentence.
_KNOWN = 5  # Without a list of common words, a lemma is common if the treebank has it this often.
_SHORTEST = 5  # Fewer words seldom show which form is needed.
_RARE_COST = 4  # A rare word makes a sentence as much harder as this many more words do.
_CONTENT = ["NOUN", "PROPN", "VERB", "ADJ", "ADV", "X", "INTJ"]
# Handles, hashtags, mail and web addresses, and names such as anna_k, anna92 or AnnaK.
_PERSONAL = (
    r"[@#_]|(?i:https?:|www\.|\w\.(com|org|net|edu|gov|info)\b)|\w\w\.[a-z]{2}(/|$)|\w/\w+/"
    r"|\p{L}{3}\d|\p{Ll}{3}\p{Lu}"
)
_MOST_DIGITS = 6  # More may be a telephone number.
_DEBRIS = r"[\\=*<>{}\[\]|`&~^+\p{So}\p{Co}]|[!?)(-]{2}|\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}"
_FORM, _UPOS = pl.col("form"), pl.col("upos")


@cache
def offensive_words(language: str | None) -> list[str]:
    """The published list for this language, if there is one. `offensive.LICENSE` names its sources."""
    packed = (files(__package__) / "offensive.tsv.gz").read_bytes()
    rows = pl.read_csv(packed, separator="\t", quote_char=None, infer_schema=False)
    code = "nor" if language in ("nob", "nno") else language
    return rows.filter(pl.col("language") == pl.lit(code, pl.String))["word"].to_list()


def judge_sentences(
    treebank: Treebank, barred: pl.Series, course: pl.Series | None, max_words: int, unfiltered: bool
) -> pl.DataFrame:
    """A row for each word of the treebank: whether it is `rare`, and three facts of its sentence.

    A sentence is `safe` if it has no `barred` word or phrase, and nothing personal. It is `fit` if it is also
    short and well formed. `effort` is lowest for the easiest. Words outside a `course` count as half rare.
    """
    words = treebank.words
    key, lemma = (
        _by_type(words[name], lambda types: matching_keys(types, treebank.language))
        for name in ("form", "lemma")
    )

    def has(pattern: str, column: str = "form") -> pl.Series:
        return _by_type(words[column], lambda types: types.str.contains(pattern))

    rows = words.select("sentence", "upos").with_columns(
        key=key, lemma=lemma, digits=_by_type(words["form"], lambda types: types.str.count_matches(r"\d"))
    )
    letters, common = has(r"\p{L}"), _is_common(key, lemma, treebank.language)
    content = words["upos"].is_in(_CONTENT) & letters
    rare = content & ~common
    strange = rare.cast(pl.Float64) + 0.5 * (words["upos"].is_in(["PROPN", "X", "SYM"]) | has(r"\d"))
    if course is not None:
        rare = rare & ~lemma.is_in(course.implode())
        strange = (strange + 0.5 * content) * ~lemma.is_in(course.implode())
    # One word that hardly anybody writes is too many. It is a misspelling, a coinage or a term of art.
    unheard = rare & ~words["upos"].is_in(["PROPN"]) & _is_unheard(words["form"], treebank.language)
    rare_words = rare.cast(pl.Int64) + MOST_RARE * unheard.cast(pl.Int64)
    name, number = _UPOS == "PROPN", pl.lit(has(r"^\d{1,3}\p{L}?$"))
    street = number & (name.shift(-1) | name.shift(1) | (name.shift(2) & pl.lit(has("^,$")).shift(1)))
    personal = pl.lit(has(_PERSONAL) | (has("^vocative", "deprel") & rare)) | street.fill_null(False)
    listed = pl.col("key").is_in(barred.implode()) | pl.col("lemma").is_in(barred.implode())
    parts = _by_type(
        key, lambda types: types.str.split("-").list.eval(pl.element().is_in(barred.implode())).list.any()
    )
    flawed = (
        has(_DEBRIS)
        | has("Typo=Yes|Style=(Vulg|Slng|Expr)", "feats")
        | has("^(goeswith|reparandum)", "deprel")
    )
    sentences = (
        rows.with_columns(
            letters=letters,
            rare=rare_words,
            strange=strange,
            personal=personal,
            listed=listed | parts,
            flawed=flawed,
            lower=has(r"^\p{Ll}"),
            loose=has("^[,.]$") & words["space"].shift(fill_value=False) & (not words["space"].all()),
            shouted=has(r"^\p{Lu}{5,}$"),
            stop=has(r"^([\p{STerm};…]|\.\.\.)$"),
            closing=has("^[\"'»«”“’)]$"),
            paired=has('^["«»„“”()]$'),
        )
        .group_by("sentence", maintain_order=True)
        .agg(
            pl.col("rare", "strange", "digits", "paired").sum(),
            pl.col("personal", "listed", "flawed", "shouted", "loose").any(),
            length=(pl.col("letters") | (pl.col("digits") > 0)).sum(),
            opens=~pl.col("lower").filter("letters").first(),
            ends=pl.col("stop").filter(~pl.col("closing")).last(),
            marks=(_UPOS == "PUNCT").sum(),
            verb=_UPOS.is_in(["VERB", "AUX"]).any(),
            keys=pl.col("key"),
            lemmas=pl.col("lemma"),
        )
    )
    phrases = [f" {phrase} " for phrase in barred if " " in phrase]
    safe = ~pl.col("listed")
    for column in ("keys", "lemmas") if phrases else ():
        safe &= ~(" " + pl.col(column).list.join(" ") + " ").str.contains_any(phrases)
    if not unfiltered:
        safe &= ~pl.col("personal") & (pl.col("digits") <= _MOST_DIGITS)
    length = pl.col("length").cast(pl.Int64)
    tidy = [pl.col("opens"), pl.col("ends"), pl.col("paired") % 2 == 0, ~pl.col("shouted"), length >= 3]
    # Transcribed speech has no capitals or full stops, so a rule holds only if most sentences keep it.
    tidy = [rule.fill_null(False) for rule in [*tidy, ~pl.col("flawed"), ~pl.col("loose")]]
    tidy = [rule | (rule.mean() < 0.5) for rule in tidy]
    sentences = sentences.select(
        "sentence",
        safe=safe,
        fit=safe & pl.all_horizontal(tidy) & (length <= max_words),
        rare_words="rare",
        effort=length.clip(_SHORTEST)
        + 3 * (_SHORTEST - length).clip(0)
        + _RARE_COST * (pl.col("strange") + 2 * ~pl.col("verb"))
        + 2 * pl.col("marks"),
    )
    judged = rows.select("sentence").join(sentences, on="sentence", maintain_order="left")
    others = pl.col("rare_words") - pl.lit(rare_words)  # The card's own word may be rare.
    return judged.select("sentence", "safe", "effort", fit=pl.col("fit") & (others <= MOST_RARE))


def _by_type(words: pl.Series, work: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Work on text once for each distinct word, not once for each token."""
    types = words.unique().to_frame("type")
    types = types.with_columns(value=work(types["type"].cast(pl.String)))
    return words.to_frame("type").join(types, on="type", maintain_order="left")["value"]


def _is_common(key: pl.Series, lemma: pl.Series, language: str | None) -> pl.Series:
    if language is None or not wordfreq_has(language):
        return lemma.to_frame("lemma").select(pl.len().over("lemma") >= _KNOWN).to_series()
    import wordfreq

    common = matching_keys(pl.Series(wordfreq.top_n_list(wordfreq_code(language), COMMON, "small")), language)
    return key.is_in(common.implode()) | lemma.is_in(common.implode())


def _is_unheard(forms: pl.Series, language: str | None) -> pl.Series:
    """Whether wordfreq's large list, which goes down to one in 100 million, lacks each word."""
    import wordfreq

    code = wordfreq_code(language) if language and wordfreq_has(language) else None
    if code not in wordfreq.available_languages("large"):
        return pl.zeros(len(forms), pl.Boolean, eager=True)
    heard = pl.Series(list(chain.from_iterable(wordfreq.get_frequency_list(code, "large")))).implode()

    def unheard(types: pl.Series) -> pl.Series:
        listed = types.str.to_lowercase().is_in(heard) | matching_keys(types, language).is_in(heard)
        return types.str.contains(r"^\p{L}+$") & ~listed

    return _by_type(forms, unheard)
