"""The cells of a noun: which values make cells, and which combinations of them the language has."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, product
from math import prod

import polars as pl

from wuglab.data.treebank.features import Selection, join_cell, split_cell
from wuglab.data.treebank.variation import ABSENT, MARGINAL, MIN_TOKENS, RARE, VARIES, Variation

Combination = tuple[str, ...]  # A value, or ABSENT, for each cell feature.

_USUAL_GAP = 0.1  # Features that this share of the tokens lack may be left off on purpose.
_EXPECTED = 10  # A combination that should have this many tokens, and has none, is not in the language.


def combination(features: dict[str, str], names: Sequence[str]) -> Combination:
    return tuple(features.get(name, ABSENT) for name in names)


def cell_of(values: Combination, names: Sequence[str]) -> str:
    return join_cell({name: value for name, value in zip(names, values, strict=True) if value})


def count_combinations(words: Variation, names: Sequence[str]) -> Counter[Combination]:
    counts: Counter[Combination] = Counter()
    for feats, count in words.types.group_by("feats").agg(pl.col("count").sum()).rows():
        counts[combination(words.bundles[feats], names)] += count
    return counts


def whole_combinations(words: Variation, names: Sequence[str]) -> set[Combination]:
    """The attested combinations that lack no feature, or that lack one as a rule of the language.

    A Basque indefinite has no Number, and a Turkish noun need have no possessor. But a Spanish noun
    without Number is a gap in the annotation.
    """
    counts = count_combinations(words, names)
    tokens: Counter[tuple[int, str]] = Counter()
    lacking: Counter[tuple[int, str, int]] = Counter()
    gaps: Counter[tuple[int, ...]] = Counter()
    for values, count in counts.items():
        gaps[_gaps(values)] += count
        for place, value in enumerate(values):
            tokens[place, value] += count
            lacking.update({(place, value, gap): count for gap in _gaps(values)})

    def excused(values: Combination, gap: int) -> bool:
        """Whether most tokens lack this feature, of all or of those with one of the other values."""
        return not words.is_common(names[gap]) or any(
            value
            and tokens[place, value] >= max(MIN_TOKENS, RARE * words.size)
            and 2 * lacking[place, value, gap] > tokens[place, value]
            for place, value in enumerate(values)
        )

    usual = {
        gap
        for gap, count in gaps.items()
        if gap and count >= _USUAL_GAP * words.size and _has_one_form(words, names, gap)
    }
    return {
        values
        for values in counts
        if _gaps(values) in usual or all(excused(values, gap) for gap in _gaps(values))
    }


def grid_values(
    words: Variation, names: Sequence[str], whole: Collection[Combination], chosen: Selection
) -> tuple[Selection, bool]:
    """The values of each feature that make cells, and whether the paradigm is their product."""
    restricted = _restricted(whole, names)
    is_product = not any(map(_gaps, whole))
    kept: Selection = {}
    for place, name in enumerate(names):
        rows = words.values.filter(feature=name)
        counts = dict(rows["value", "count"].rows())
        optional = any(not values[place] for values in whole)
        regular, central = [], []
        for value, count, varies in rows["value", "count", "alternates" if optional else "contrasts"].rows():
            frequent = count >= MARGINAL * words.size
            # Romanian's `Acc,Nom` is a case. Beside Acc and Nom, it would be an annotator's doubt.
            if "," in value and not frequent and count <= sum(counts.get(one, 0) for one in value.split(",")):
                continue
            regular.append(value)
            rare = count < RARE * words.size or (varies is not None and varies <= VARIES)
            if frequent or not rare:
                central.append(value)
        # Where every value looks marginal, there is too little data to tell.
        kept[name] = chosen.get(name) or central or regular

    counts = {(name, value): n for name, value, n in words.values["feature", "value", "count"].rows()}
    restricted = {(name, value) for name, value in restricted if value in kept[name] and not chosen.get(name)}
    if not is_product or any(counts[pair] >= MARGINAL * words.size for pair in restricted):
        return kept, False
    return {
        name: [value for value in values if (name, value) not in restricted] or values
        for name, values in kept.items()
    }, True


def possible_combinations(attested: Counter[Combination]) -> set[Combination]:
    """The attested combinations, and those that seem to be missing only by chance.

    Each pair of such a combination's values is attested, and too few tokens are expected for their absence
    to mean anything. So Turkish gets its rarest possessed forms, but Basque gets no indefinite plural.
    """
    size = attested.total()
    shares = [Counter[str]() for _ in next(iter(attested))]
    for values, count in attested.items():
        for share, value in zip(shares, values, strict=True):
            share[value] += count
    pairs = {pair for values in attested for pair in combinations(enumerate(values), 2)}
    return set(attested) | {
        values
        for values in product(*shares)
        if pairs.issuperset(combinations(enumerate(values), 2))
        and size * prod(share[value] / size for share, value in zip(shares, values, strict=True)) < _EXPECTED
    }


def stand_ins(tokens: pl.DataFrame, cells: Collection[str]) -> dict[str, list[str]]:
    """Cells that some lexemes have in place of several finer ones, which the other lexemes have.

    A Romanian masculine has one indefinite singular with no Case, where a feminine has one for each case.
    """
    frequent = (
        tokens.filter(pl.len().over("lemma") >= MIN_TOKENS).group_by("cell").agg(pl.col("lemma").unique())
    )
    lexemes = {cell: set(lemmas) for cell, lemmas in frequent.rows()}
    features = {cell: split_cell(cell).items() for cell in cells}
    found = {}
    for cell, coarse in lexemes.items():
        finer = [other for other in cells if features[cell] < features[other]]
        fine = set().union(*(lexemes.get(other, ()) for other in finer))
        fewer = min(len(coarse), len(fine))
        if fewer >= MIN_TOKENS and len(coarse & fine) <= 0.1 * fewer:
            found[cell] = finer
    return found


def _gaps(values: Combination) -> tuple[int, ...]:
    return tuple(place for place, value in enumerate(values) if not value)


def _has_one_form(words: Variation, names: Sequence[str], gaps: tuple[int, ...]) -> bool:
    """Whether words with these gaps have one form to a cell. Words that were left unannotated have many."""
    cells = {
        feats: cell_of(values, names)
        for feats, own in words.bundles.items()
        if _gaps(values := combination(own, names)) == gaps
    }
    groups = (
        words.types.filter(pl.col("feats").is_in(list(cells)))
        .group_by("lemma", pl.col("feats").replace_strict(cells))
        .agg(pl.col("count").sum(), several=pl.col("form").n_unique() > 1)
        .filter(pl.col("count") > 1)
    )
    return groups["several"].sum() <= 0.1 * groups.height


def _restricted(attested: Collection[Combination], names: Sequence[str]) -> set[tuple[str, str]]:
    """Values found with only one value of another feature, as the Russian partitive is with the singular."""
    found = set()
    for place, other in product(range(len(names)), repeat=2):
        pairs = {(values[place], values[other]) for values in attested if values[place] and values[other]}
        if place != other and len({partner for _, partner in pairs}) > 1:
            partners = Counter(value for value, _ in pairs)
            found |= {(names[place], value) for value, count in partners.items() if count == 1}
    return found
