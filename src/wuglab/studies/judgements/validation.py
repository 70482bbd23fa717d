"""Does ι agree with people's labels of forms as regular or irregular? (Wu et al. 2019, §5.2.1, Table 2.)"""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME, with_homonym
from wuglab.data.tags import split_tags
from wuglab.errors import WuglabError
from wuglab.models.protocol import ROW, ExactLearner, Learner, Model
from wuglab.scoring.families.find import find_relatives
from wuglab.scoring.folds import seeded_hash

_TUNING_SHARE = 10  # One lemma in this many tunes, as one fold does in a cross-validation.


@dataclass(frozen=True)
class Agreement:
    """Between ι and the label. The figures are None if every form has the same ι."""

    forms: int
    irregular: int
    auc: float
    """The chance that an irregular form has a higher ι than a regular one."""
    pearson: float | None
    spearman: float | None
    spearman_ceiling: float
    """√(3pq): with two labels in shares p and q, no score without ties can have a higher ρ."""


def training_rows(rows: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """The lexicon without all that could give a gold form away.

    That is the gold lemmas, their bases (*stand* for *understand*), and every derived lexeme.
    """
    rows = with_homonym(rows)
    # A gold lemma that the lexicon lacks may still have relatives in it.
    pos = rows.group_by("tags").agg(pl.col("pos").min())
    strangers = gold.join(rows, on="lemma", how="anti").join(pos, on="tags")
    derived = find_relatives(pl.concat([rows, with_homonym(strangers).select(rows.columns)]))
    bases = derived.join(gold, on="lemma", how="semi")
    hidden = pl.concat([gold["lemma"], bases["derived_from"], bases["root"]])
    train = rows.join(derived, on=LEXEME, how="anti").filter(~pl.col("lemma").is_in(hidden.implode()))
    if train["lemma"].n_unique() < 2:
        raise WuglabError(
            "Without the gold lemmas and their relatives, the lexicon has too little left to learn from. "
            "Use a larger lexicon, or fewer gold lemmas."
        )
    return train


def fit(learner: Learner, train: pl.DataFrame, seed: int) -> Model:
    """Fit on the rows, less a few lemmas to tune on if the learner has any use for them."""
    lemmas = sorted(train["lemma"].unique(), key=lambda lemma: seeded_hash(seed, lemma))
    if isinstance(learner, ExactLearner) or len(lemmas) < _TUNING_SHARE:
        return learner.fit(train.select(ROW), None, seed)
    tunes = pl.col("lemma").is_in(lemmas[::_TUNING_SHARE])
    return learner.fit(train.filter(~tunes).select(ROW), train.filter(tunes).select(ROW), seed)


def in_cells_of(rows: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """The gold forms with their tags spelt as the lexicon spells them. It must have each of the cells."""
    known = {split_tags(tags): tags for tags in rows["tags"].unique()}
    spelling = {}
    for tags in gold["tags"].unique().sort():
        wanted = split_tags(tags)
        if wanted not in known:
            near = sorted(
                known, key=lambda cell: (len({*map(str.upper, cell)} ^ {*map(str.upper, wanted)}), cell)
            )
            raise WuglabError(
                f"The lexicon has no cell with the tags {tags!r}. Use its own tags, such as "
                f"{' or '.join(repr(known[cell]) for cell in near[:2])}."
            )
        spelling[tags] = known[wanted]
    return gold.with_columns(pl.col("tags").replace_strict(spelling))


def check_labels(gold: pl.DataFrame) -> None:
    if gold["irregular"].n_unique() < 2:
        kind = "irregular" if gold["irregular"].any() else "regular"
        raise WuglabError(f"Every gold form is labelled {kind}. Validation needs forms of both kinds.")


def agreement(scored: pl.DataFrame) -> Agreement:
    """From forms with `irregularity` and both values of `irregular`."""
    label, rank = scored["irregular"].to_numpy(), scored["irregularity"].rank("average").to_numpy()
    irregular, regular = int(label.sum()), int((~label).sum())
    varies = np.ptp(rank) > 0
    return Agreement(
        forms=len(label),
        irregular=irregular,
        auc=float((rank[label].mean() - (irregular + 1) / 2) / regular),
        pearson=float(np.corrcoef(scored["irregularity"], label)[0, 1]) if varies else None,
        spearman=float(np.corrcoef(rank, label)[0, 1]) if varies else None,
        spearman_ceiling=math.sqrt(3 * irregular * regular) / len(label),
    )
