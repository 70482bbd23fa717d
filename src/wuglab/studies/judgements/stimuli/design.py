"""Albright and Hayes's four groups, and words for them that are matched in length and word-likeness.

An island of reliability is a kind of word for which a change works unusually well. What is unusual depends
on the language, so the limits come from the pool of made-up words, with a gap between island and no island.
"""

import numpy as np
import polars as pl

GROUPS = ("both", "regular", "irregular", "neither")
_FEWEST_ROOTS = 3  # An irregular island has at least so many unrelated words,
_LEAST_SUPPORT = 0.15  # and a rule this confident.
_GAP = 0.16  # The share of words that lie between regular islands and the rest.
_ANCHORS = 60
# What it costs a set of words to differ by a symbol or a standard deviation, and a group to repeat itself.
_LENGTH, _WORDLIKENESS, _CONJUGATION = 3.0, 2.0, 3.0
_FAR_FETCHED = 1.5  # The cost of a word whose first rival copies one or two real words.
_REPEAT = {"rime": 1.0, "pattern": 0.2, "onset": 0.15}


def with_groups(pool: pl.DataFrame, count: int) -> pl.DataFrame:
    """Add `group`, from the `regular` and the `irregular` support. It is null for a word in a gap.

    The limits are those that fill the groups for `count` words, and then give the poorest the most rimes.
    """
    # Within a conjugation, or all Spanish verbs in -ar would lie on regular islands, and none in -ir.
    standing = (pl.col("regular").round(3).rank() - 0.5) / pl.len()
    pool = pool.with_columns(standing=standing.over("conjugation"))
    regular, irregular = pool["standing"].to_numpy(), pool["irregular"].to_numpy()
    backed = (pool["roots"].to_numpy() >= _FEWEST_ROOTS) & (irregular >= _LEAST_SUPPORT)
    limits = np.quantile(irregular[backed], [1 / 3, 0]) if backed.any() else [np.inf]

    def split(limit: float, share: float) -> list[np.ndarray]:
        island, sea = backed & (irregular >= limit), irregular <= limit / 2
        low, high = np.quantile(regular, [share - _GAP / 2, share + _GAP / 2])
        above, below = regular >= high, (regular <= low) & (regular < high)
        return [above & island, above & sea, below & island, below & sea]

    def merit(groups: list[np.ndarray]) -> tuple[list[int], list[int]]:
        sizes = sorted(min(int(members.sum()), count // 2 + 1) for members in groups)
        return sizes, sorted(pool["rime"].filter(members).n_unique() for members in groups)

    groups = max((split(limit, share) for limit in limits for share in np.linspace(0.2, 0.8, 13)), key=merit)
    names = pl.Series("group", np.select(groups, GROUPS, ""))
    return pool.with_columns(names.replace("", None))


def matched(pool: pl.DataFrame, count: int) -> pl.DataFrame:
    """Up to `count` words, in numbered sets (`matched_set`) of one word from each group that has any."""
    groups = {name: pool.filter(group=name) for name in GROUPS}
    groups = {name: words for name, words in groups.items() if words.height}
    costs = {name: _weakness(words, name, pool) for name, words in groups.items()}
    if not groups:
        return pool.clear()
    scarcest = min(groups, key=lambda name: groups[name].height)
    chosen: list[pl.DataFrame] = []
    while len(chosen) < count and all(np.isfinite(cost).any() for cost in costs.values()):
        anchors = np.argsort(costs[scarcest], kind="stable")[:_ANCHORS]
        totals, picks = costs[scarcest][anchors], {scarcest: anchors}
        for name in (name for name in groups if name != scarcest):
            apart = costs[name] + sum(
                weight
                * np.abs(groups[scarcest][key].to_numpy()[anchors, None] - groups[name][key].to_numpy())
                for key, weight in (("length", _LENGTH), ("wordlikeness", _WORDLIKENESS))
            )
            classes = groups[scarcest]["conjugation"].to_numpy()[anchors, None]
            apart += _CONJUGATION * (classes != groups[name]["conjugation"].to_numpy())
            totals, picks[name] = totals + apart.min(1), apart.argmin(1)
        number = len(chosen) // len(groups) + 1
        for name, words in groups.items():
            pick = int(picks[name][totals.argmin()])
            chosen.append(words[pick].with_columns(matched_set=number))
            costs[name][pick] = np.inf
            for other, rest in groups.items():
                for key, weight in _REPEAT.items():
                    same = (rest[key] == words[key][pick]).to_numpy()
                    costs[other] += weight * same * (1 if other == name else 0.5)
    return pl.concat(chosen[:count])


def _weakness(words: pl.DataFrame, group: str, pool: pl.DataFrame) -> np.ndarray:
    """Low for a word that is a clear case of its group, is word-like, and has a rival of a known pattern."""
    cost = _FAR_FETCHED * words["far_fetched"].to_numpy() - 0.3 * words["wordlikeness"].to_numpy().clip(
        max=0.5
    )
    for kind, column in (("regular", "standing"), ("irregular", "irregular")):
        rank = np.sort(pool[column].to_numpy()).searchsorted(words[column].to_numpy()) / pool.height
        cost += 1 - rank if group in (kind, "both") else rank
    return np.asarray(cost)
