"""Which beginnings of lemmas are real prefixes or first parts of compounds, and which only look so."""

import polars as pl

from wuglab.models.strings.letters import is_consonant

_FEWEST_BASES = 4
_BEYOND_CHANCE = 4  # Times as often as a beginning is followed by a lemma by accident.
_SHORTEST_WORD, _LONG = 3, 7
_CROWD, _SHORT_PREFIX = 8, 3


def cuts(lexemes: pl.DataFrame, words: pl.Series) -> pl.DataFrame:
    """Each lexeme's word as an `addition` and a `root`, in every way, and what the addition is worth.

    - `separate`: it is a word of its own, before a space or a hyphen, or a particle.
    - `strong`: it is that, or it is productive and the root is too long to be a lemma by accident. *re-* is
      productive, since it comes before lemmas far more often than chance has it, and *w-* is not. The
      lexicon's `words` are also judged together, as the first parts of compounds.
    - `plausible`: it is productive, or one of those words.
    - `syllable`: it could be a prefix at all, unlike the *sp* of *sp-ring*.
    - `crowded`: the root follows many strings that are unlike prefixes, so it may well be a suffix (*-eren*).
    - `onset`: the root begins with a consonant, as a word can, and not as a suffix mostly does.
    """
    word, addition = pl.col("word"), pl.col("addition")
    first = pl.when("apart").then(0).otherwise(1)
    table = (
        lexemes.select("id", "pos", "word", cut=pl.int_ranges(first, word.str.len_chars()))
        .explode("cut")
        .drop_nulls("cut")
        .select("id", "pos", addition=word.str.head("cut"), root=word.str.slice("cut"))
    )
    lemmas = lexemes.select("pos", root="word", lemma=True).unique()
    vowels = [letter for letter in set(lexemes["word"].str.join().item()) if not is_consonant(letter)]
    is_word = addition.is_in(words.implode()) & (addition.str.len_chars() >= _SHORTEST_WORD)
    table = table.join(lemmas, on=["pos", "root"], how="left").with_columns(
        pl.col("lemma").fill_null(False),
        separate=(addition == "") | addition.str.contains("[ -]$"),
        syllable=addition.str.contains_any(vowels),
        word_size=pl.when(is_word).then(addition.str.len_chars().clip(upper_bound=_LONG)),
        root_size=pl.col("root").str.len_chars().clip(upper_bound=_LONG),
    )
    table = table.with_columns(strong="separate")
    for _ in range(2):  # Real prefixes swell the first estimate of chance, so it is made again without them.
        prefix, compound = (_beyond_chance(table, kind) for kind in ("addition", "word_size"))
        table = table.with_columns(
            (table["separate"] | prefix[name] | compound[name]).alias(name) for name in prefix.columns
        )
    plausible = pl.col("productive") | pl.col("word_size").is_not_null()
    first, second = (pl.col("root").str.slice(at, 1).is_in(vowels) for at in (0, 1))
    onset = ~first & (second | pl.col("root").str.head(2).is_in(lexemes["word"].str.head(2).implode()))
    short = pl.col("syllable") & (addition.str.len_chars() <= _SHORT_PREFIX)
    crowded = (~plausible & ~short).sum().over("pos", "root") > _CROWD
    return table.select(
        "id",
        "pos",
        "root",
        "separate",
        "strong",
        "syllable",
        plausible=plausible,
        crowded=crowded,
        onset=onset,
    )


def _beyond_chance(cuts: pl.DataFrame, kind: str) -> pl.DataFrame:
    """`productive` for additions of this kind on the whole; `strong` also before so short a root."""
    weak, own = ~pl.col("strong"), ["pos", kind]
    counts = cuts.group_by(*own, "root_size").agg(
        pl.len(), found=pl.sum("lemma"), accidents=(pl.col("lemma") & weak).sum(), tries=weak.sum()
    )
    accidents, tries = (
        pl.sum(name).over("pos", "root_size") - pl.col(name) for name in ("accidents", "tries")
    )
    counts = counts.with_columns(chance=(accidents + 0.5) / (tries + 10))
    found, expected = pl.sum("found").over(own), (pl.col("chance") * pl.col("len")).sum().over(own).round(9)
    productive = (found >= _FEWEST_BASES + _BEYOND_CHANCE * expected) & pl.col(kind).is_not_null()
    strong = productive & (found / pl.sum("len").over(own) >= _BEYOND_CHANCE * pl.col("chance"))
    counts = counts.select(*own, "root_size", productive=productive, strong=strong)
    judged = cuts.select(*own, "root_size").join(
        counts, on=[*own, "root_size"], nulls_equal=True, maintain_order="left"
    )
    return judged.select("productive", "strong")
