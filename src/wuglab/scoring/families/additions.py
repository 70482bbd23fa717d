"""Which beginnings of lemmas are real prefixes or first parts of compounds, and which only look so."""

import polars as pl

from wuglab.models.analogy.letters import is_consonant

_FEWEST_BASES = 4
_BEYOND_CHANCE = 4  # Times as often as a beginning is followed by a lemma by accident.
_SHORTEST_WORD, _LONG = 3, 7
_CROWD = 8


def cuts(lexemes: pl.DataFrame, words: pl.Series) -> pl.DataFrame:
    """Each lexeme's word as an `addition` and a `root`, in every way, and what the addition is worth.

    - `separate`: it is a word of its own, before a space or a hyphen, or a particle.
    - `strong`: it is that, or it comes before lemmas far more often than chance has it, as *re-* does and
      *w-* does not. The lexicon's `words` are also judged together, as the first parts of compounds.
    - `syllable`: it could be a prefix at all, unlike the *sp* of *sp-ring*.
    - `crowded`: the root ends many lemmas with no real prefix, so it may well be a suffix (*-eren*, *-arse*).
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
        compound = _beyond_chance(table, "word_size") & table["word_size"].is_not_null()
        table = table.with_columns(strong=table["separate"] | _beyond_chance(table, "addition") | compound)
    crowded = (~pl.col("strong")).sum().over("pos", "root") > _CROWD
    return table.select("id", "pos", "root", "separate", "strong", "syllable", crowded=crowded)


def _beyond_chance(cuts: pl.DataFrame, kind: str) -> pl.Series:
    """Both for additions of this kind on the whole, and before a root as short as this one (*re-ad*)."""
    weak, own = ~pl.col("strong"), ["pos", kind]
    counts = cuts.group_by(*own, "root_size").agg(
        pl.len(), found=pl.sum("lemma"), accidents=(pl.col("lemma") & weak).sum(), tries=weak.sum()
    )
    accidents, tries = (
        pl.sum(name).over("pos", "root_size") - pl.col(name) for name in ("accidents", "tries")
    )
    counts = counts.with_columns(chance=(accidents + 0.5) / (tries + 10))
    found, expected = pl.sum("found").over(own), (pl.col("chance") * pl.col("len")).sum().over(own).round(9)
    beyond = (found >= _FEWEST_BASES + _BEYOND_CHANCE * expected) & (
        found / pl.sum("len").over(own) >= _BEYOND_CHANCE * pl.col("chance")
    )
    counts = counts.select(*own, "root_size", beyond=beyond)
    return cuts.join(counts, on=[*own, "root_size"], nulls_equal=True, maintain_order="left")["beyond"]
