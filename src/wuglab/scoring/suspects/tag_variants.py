"""One tag spelt in two ways, as `INS` and `INST` are in some of UniMorph."""

import polars as pl
from rapidfuzz.distance import OSA

from wuglab.data.tags import split_tags
from wuglab.data.treebank.ud_tags import is_mapped
from wuglab.scoring.suspects.kinds import FINDINGS, TAG


def tag_variants(rows: pl.DataFrame) -> pl.DataFrame:
    """Rows with a tag that is nearly a commoner one, and that stands where only that one could.

    Real neighbours such as `DEF` and `INDF` meet within lexemes, or are both standard tags.
    """
    cells = rows.group_by("tags").agg("lexeme").sort("tags")
    sets = {frozenset(split_tags(tags)): (tags, set(lexemes)) for tags, lexemes in cells.rows()}
    with_tag: dict[str, list[frozenset[str]]] = {}
    for cell in sets:
        for tag in cell:
            with_tag.setdefault(tag, []).append(cell)
    uses = {tag: sum(len(sets[cell][1]) for cell in own) for tag, own in with_tag.items()}
    standard = {tag for tag in uses if is_mapped(tag) and "=" not in tag}
    mended: dict[str, str] = {}
    for odd in sorted(uses.keys() - standard):
        for usual in sorted(uses, key=lambda tag: (uses[tag], tag)):
            if uses[usual] * (4 if usual in standard else 0.25) < uses[odd] or not _alike(odd, usual):
                continue
            twins = {cell: sets.get(cell - {odd} | {usual}) for cell in with_tag[odd]}
            found = {cell: twin for cell, twin in twins.items() if twin}
            alone = sum(len(sets[cell][1] - twin[1]) for cell, twin in found.items())
            if alone >= 0.9 * uses[odd]:
                mended |= {sets[cell][0]: twin[0] for cell, twin in found.items()}
    odd_rows = rows.filter(pl.col("tags").is_in(list(mended)))
    expected = pl.col("tags").replace(mended)
    return odd_rows.select("row", kind=pl.lit(TAG), expected=expected, score=pl.lit(0.91)).cast(FINDINGS)


def _alike(first: str, second: str) -> bool:
    """One slip apart. A digit is never a slip: `PSS1S` is not `PSS2S`."""
    digits = [[letter for letter in tag if letter.isdigit()] for tag in (first, second)]
    near = OSA.distance(first.upper(), second.upper(), score_cutoff=1) <= 1
    return first != second and near and digits[0] == digits[1] and max(len(first), len(second)) > 2
