"""Lexemes that inflect like a shorter one, as *overcome* does like *come* (Wu et al. 2019, §4.3).

A is derived from B when A's lemma is B's with one string added at the front or at the end, they share
a cell, and in every shared cell one of A's forms is one of B's with that same addition.
"""

from collections import defaultdict

import polars as pl

from wuglab.data.lexicon.lexemes import HOMONYM_TYPE, LEXEME, with_homonym

_SCHEMA = dict.fromkeys((*LEXEME, "derived_from", "root"), pl.String) | {"homonym": HOMONYM_TYPE}
_ROWS_AT_ONCE = 1_000_000


def find_derived(rows: pl.DataFrame) -> pl.DataFrame:
    """The derived lexemes: `lemma`, `pos`, the base they are `derived_from`, and their `root`.

    The root is the underived lemma at the end of the chain, the one to hold out so that the derived
    lexeme's forms do not leak. Among several, it is the one that gives away most: whose chain repeats
    the most inflected forms at its weakest link. A chance match that shares one cell repeats few.
    """
    bases = defaultdict(list)
    for lemma, pos, homonym, base, base_homonym, repeated in _links(with_homonym(rows)).iter_rows():
        bases[lemma, pos, homonym].append((base, base_homonym, repeated))
    chains: dict[tuple[str, str, int], tuple[float, int, str, int, str]] = {}
    for lemma, pos, homonym in sorted(bases, key=lambda lexeme: len(lexeme[0])):  # Shorter bases first.
        candidates = []
        for base, base_homonym, repeated in bases[lemma, pos, homonym]:
            strength, _, root, *_ = chains.get((base, pos, base_homonym), (repeated, 0, base, 0, ""))
            candidates.append((min(strength, repeated), len(root), root, len(base), base))
        chains[lemma, pos, homonym] = max(candidates)
    found = [(*lexeme, base, root) for lexeme, (_, _, root, _, base) in chains.items()]
    return pl.DataFrame(found, _SCHEMA, orient="row").sort(LEXEME)


def _links(rows: pl.DataFrame) -> pl.DataFrame:
    """Each `lemma` and `pos` with each of its bases, and how many inflected forms it repeats."""
    lexemes = rows.group_by(LEXEME).len("size").with_row_index("id")
    forms = rows.join(lexemes, on=LEXEME).select(
        "id", "form", cell=pl.col("tags").rank("dense"), inflected=pl.col("form") != pl.col("lemma")
    )
    pairs = _candidates(lexemes)
    batches = pairs.with_columns(batch=pl.col("size").cast(pl.Int64).cum_sum() // _ROWS_AT_ONCE)
    links = [_confirmed(batch, forms) for batch in batches.partition_by("batch") or [pairs]]
    return pairs.join(pl.concat(links), on="pair").select(*LEXEME, "base", "base_homonym", "repeated")


def _candidates(lexemes: pl.DataFrame) -> pl.DataFrame:
    """Pairs whose lemmas fit, found by looking up each lemma's beginnings and endings."""
    lemma = pl.col("lemma")
    cuts = lexemes.select("id", *LEXEME, cut=pl.int_ranges(1, lemma.str.len_chars())).explode("cut")
    start, end, nothing = lemma.str.head("cut"), lemma.str.slice("cut"), pl.lit("")
    cuts = cuts.drop_nulls("cut")
    pieces = pl.concat(
        [
            cuts.with_columns(base=end, prefix=start, suffix=nothing),
            cuts.with_columns(base=start, prefix=nothing, suffix=end),
        ]
    )
    bases = lexemes.rename({"id": "base_id", "lemma": "base", "homonym": "base_homonym"})
    return pieces.join(bases, on=["base", "pos"]).sort("id").with_row_index("pair")


def _confirmed(pairs: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    own = forms.lazy().join(pairs.lazy(), on="id", how="semi").select("id", "cell", actual="form")
    expected = pl.col("prefix") + pl.col("form") + pl.col("suffix")
    return (
        pairs.lazy()
        .select("pair", "id", "base_id", "prefix", "suffix")
        .join(forms.lazy(), left_on="base_id", right_on="id")
        .join(own, on=["id", "cell"])
        .with_columns(same=expected == pl.col("actual"))
        .group_by("pair", "cell")
        .agg(pl.col("same").any(), repeated=(pl.col("same") & pl.col("inflected")).sum())
        .group_by("pair")
        .agg(pl.col("same").all(), pl.col("repeated").sum())
        .filter("same")
        .select("pair", "repeated")
        .collect()
    )
