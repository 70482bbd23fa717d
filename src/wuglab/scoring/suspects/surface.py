"""Errors that show in the spelling alone. What much of a lexicon or a cell does is its convention."""

import polars as pl
from rapidfuzz.distance import OSA, Indel, LCSseq
from rapidfuzz.process import cpdist

from wuglab.scoring.suspects.kinds import GLUED, HEADING, INCOMPLETE, LEMMA, NOTE, SCRIPT, findings

_USUAL = 0.25  # The share of the lexemes from which a feature is a convention.
# Hyphens, apostrophes, the Catalan dot and the Hebrew geresh are parts of words.
_SIGNS = r"[[\p{P}\p{S}\p{Nd}\p{No}\p{Cc}]--[\-‐‑'’ʼ‘`´·׳״־]]"
_INNER_COLON = r"(\p{L}):(\p{L})"  # It marks length, or the ending of a Swedish abbreviation.
_ALPHABETS = ("Latin", "Cyrillic")
_ANY_LETTER = r"[\p{L}--\p{Lm}]"


def likeness(first: pl.Series, second: pl.Series) -> pl.Series:
    """The share of the shorter word's letters that the other has in order, accents and case aside."""
    bare = [
        word.str.normalize("NFD").str.replace_all(r"[\x{300}-\x{36f}]", "").str.to_lowercase()
        for word in (first, second)
    ]
    common = cpdist(bare[0].to_list(), bare[1].to_list(), scorer=LCSseq.similarity)
    shorter = pl.select(
        pl.min_horizontal(*(word.str.len_chars().alias(str(n)) for n, word in enumerate(bare)))
    )
    return pl.Series(common, dtype=pl.Float64) / shorter.to_series().clip(1)


def distance(first: pl.Series, second: pl.Series) -> pl.Series:
    """The number of slips between the words of each pair."""
    return pl.Series(cpdist(first.to_list(), second.to_list(), scorer=OSA.distance), dtype=pl.Int64)


def notes(rows: pl.DataFrame) -> pl.DataFrame:
    """Signs that the lemma does not have: *liefen (selten)*, *went1*, *—*."""
    odd = rows.filter(pl.col("form").str.contains(_SIGNS))
    signs = pl.col("form").str.replace_all(_INNER_COLON, "$1$2").str.extract_all(_SIGNS)
    odd = odd.with_columns(sign=signs.list.unique()).explode("sign").drop_nulls("sign")
    odd = odd.filter(~pl.col("lemma").str.contains(pl.col("sign"), literal=True))
    odd = odd.with_columns(pl.col("sign").str.replace(r"\d", "0"))
    odd = _unusual(odd, rows, "sign")
    spelt = rows["lemma"].unique().str.replace_all(r"\d", "0")
    letters = [
        sign
        for sign in odd["sign"].unique()
        if spelt.str.contains(sign, literal=True).sum() >= max(3, 0.03 * len(spelt))
    ]
    return findings(odd.filter(~pl.col("sign").is_in(letters)).unique("row"), NOTE, 0.97)


def other_scripts(rows: pl.DataFrame) -> pl.DataFrame:
    """A romanisation among native forms, or a single letter from the wrong keyboard."""
    parts = []
    for name in _ALPHABETS:
        letter = rf"\p{{{name}}}"
        odd = rows.filter(pl.col("form").str.contains(letter))
        odd = odd.filter(~pl.col("lemma").str.contains(letter), pl.col("lemma").str.contains(_ANY_LETTER))
        if len(odd) < _USUAL * len(rows):  # Otherwise the lemmas are glosses, or each form is there twice.
            used = set(rows["lemma"].unique().str.join().item()) if name != "Latin" else set()
            foreign = pl.col("form").str.extract_all(letter).list.set_difference(list(used)).list.len() > 0
            parts.append(odd.filter(foreign) if used else odd)
    return findings(pl.concat([rows.clear(), *parts]).unique("row"), SCRIPT, 0.98)


def headings(rows: pl.DataFrame) -> pl.DataFrame:
    """One form in three or more lexemes that it does not resemble. Two may share one: *ir*, *ser*."""
    shared = rows.filter(pl.col("form").is_duplicated())
    shared = shared.filter(pl.col("lemma").n_unique().over("form") > 2)
    shared = shared.filter(likeness(shared["lemma"], shared["form"]) < 0.6)
    # Spellings of one lemma count once: *think*, *thinke* and *thinck* all have *thought*.
    shared = shared.filter(pl.col("lemma").str.head(1).n_unique().over("form") > 2)
    # A cell that holds the same few words throughout names an auxiliary or an article.
    return findings(_unusual(shared.with_columns(one=0), rows, "one", 0.8), HEADING, 0.97)


def glued(rows: pl.DataFrame) -> pl.DataFrame:
    """Two forms of the lemma with nothing between them: Danish *aftenenaftnen*."""
    size, lemma_size = (pl.col(name).str.len_chars().cast(pl.Int64) for name in ("form", "lemma"))
    start = pl.col("form").str.head(2)
    times = pl.col("form").str.count_matches(start, literal=True)
    long = rows.filter(size >= 2 * lemma_size - 4, size >= lemma_size + 3, size >= 6)
    long = long.filter(times > pl.col("lemma").str.count_matches(start, literal=True).clip(1))
    halves = [_first_half(lemma, form) for lemma, form in long.select("lemma", "form").rows()]
    long = long.with_columns(half=pl.Series(halves, dtype=pl.String), one=0).drop_nulls("half")
    return findings(_unusual(long, rows, "one"), GLUED, 0.96, pl.col("half"))


def _first_half(lemma: str, form: str) -> str | None:
    cuts = []
    for cut in range(4, len(form) - 3):  # A shorter half may be an affix: *gegan-gen*.
        halves = form[:cut], form[cut:]
        if (
            halves[0][:2] == halves[1][:2]
            and halves[0][-1] not in " -"
            and (" " in halves[0]) == (" " in halves[1])
        ):
            covered = min(LCSseq.similarity(lemma, half) for half in halves)
            alike = Indel.normalized_similarity(*halves)
            if covered >= max(3, 0.6 * len(lemma)) and alike >= 0.65:
                cuts.append((alike, halves[0]))
    return max(cuts)[1] if cuts else None


def lost_words(rows: pl.DataFrame) -> pl.DataFrame:
    """*Dogs* for *Hot Dog*. A word that several lemmas lose is an article or a particle, such as *to*."""
    lemma, form = (pl.col(name).str.count_matches(" ", literal=True) for name in ("lemma", "form"))
    short = rows.filter(lemma > form, ~pl.col("lemma").str.contains(_SIGNS))
    short = short.with_columns(word=pl.col("lemma").str.split(" ")).explode("word")
    short = short.filter(pl.col("word").str.len_chars() >= 3)
    rest = pl.Series([_without(*pair) for pair in short.select("lemma", "word").rows()], dtype=pl.String)
    nearer = distance(short["lemma"], short["form"]) - distance(rest, short["form"])
    short = short.filter(nearer >= short["word"].str.len_chars(), likeness(rest, short["form"]) >= 0.6)
    short = short.filter(pl.col("lexeme").n_unique().over("word") < 3)
    few = short["lexeme"].n_unique() <= 0.02 * rows["lexeme"].n_unique()
    return findings(short.unique("row").filter(few), INCOMPLETE, 0.96)


def stumps(rows: pl.DataFrame) -> pl.DataFrame:
    """Every form is far shorter than the lemma, even in the citation cell: *tage* for *tagetage*."""
    lost = pl.col("lemma").str.len_chars().cast(pl.Int64) - pl.col("form").str.len_chars()
    cites = ((pl.col("form") == pl.col("lemma")).mean() >= 0.9) & (pl.len() >= 10)
    short = rows.with_columns(cites=cites.over("cell"), lost=lost)
    short = short.filter(((pl.min("lost") >= 3) & pl.col("cites").any() & (pl.len() >= 3)).over("lexeme"))
    short = short.filter(~pl.col("lemma").str.contains(rf" |{_SIGNS}"))
    return findings(short, INCOMPLETE, 0.92)


def _without(phrase: str, word: str) -> str:
    return " ".join(other for other in phrase.split(" ") if other != word)


def junk_lemmas(rows: pl.DataFrame) -> pl.DataFrame:
    """Lemmas without a letter, with brackets or remarks, or in another alphabet than nearly all the rest."""
    lemmas = rows["lemma"].unique()
    tests = [
        ~lemmas.str.contains(r"[\p{L}\p{Co}]"),
        lemmas.str.contains(r"[\[\]{}<>|=_#;\\]|:(\s|$)"),
        lemmas.str.contains(r"[()]"),
        *(lemmas.str.contains(rf"^[\p{{{name}}}\P{{L}}]+$") for name in _ALPHABETS),
    ]
    junk = pl.concat(
        [lemmas.clear(), *(lemmas.filter(test) for test in tests if test.sum() <= max(1, 0.03 * len(lemmas)))]
    )
    return findings(rows.filter(pl.col("lemma").is_in(junk.implode()) & (len(lemmas) >= 10)), LEMMA, 0.92)


def _unusual(odd: pl.DataFrame, rows: pl.DataFrame, feature: str, usual: float = _USUAL) -> pl.DataFrame:
    """The rows whose feature is no habit of their cell, as a question mark or reduplication can be."""
    if odd.is_empty():
        return odd
    sizes = rows.group_by("tags").agg(size=pl.col("lexeme").n_unique())
    odd = odd.join(sizes, on="tags")
    count = pl.col("lexeme").n_unique().over("tags", feature)
    return odd.filter((count < usual * pl.col("size")) | ((count == 1) & (pl.col("size") > 1)))
