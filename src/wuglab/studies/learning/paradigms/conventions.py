"""Learns how a treebank would tag each cell of a lexicon, from the forms that the two share.

Treebanks differ in what they write: one omits `Degree=Pos`, one adds `Variant=Short`, one calls the
past imperfective `Tense=Imp`. For each feature a small decision tree learns whether the treebank keeps
the lexicon's value, omits it or writes another, and so also answers for cells that are never attested.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.data.treebank.features import UNMARKED, join_cell, split_cell
from wuglab.studies.learning.paradigms.overlap import ABSENT, Alternatives, compare

_KEEP = "="
_MIN_EVIDENCE = 3  # Triples on each side of a split, so that a slip of annotation makes no rule.
# A further bundle is a regular use of a cell if it has this share of the cell's triples, or this many.
_REGULAR_SHARE = 0.05
_REGULAR_TRIPLES = 30


def learn_conventions(
    sources: Sequence[str], evidence: pl.DataFrame, used: set[tuple[str, str]]
) -> pl.DataFrame:
    """The treebank's bundle for each of the lexicon's: source, cell, and the `support` for it.

    `evidence` has source, feats and weight. A cell that needs a value outside `used` is left out.
    """
    given = [split_cell(source) for source in sources]
    place = {source: index for index, source in enumerate(sources)}
    seen = [(place[source], split_cell(feats), weight) for source, feats, weight in evidence.rows()]
    questions = sorted(
        {item for own in given for name, value in own.items() for item in ((name, ""), (name, value))}
    )
    answers = np.array(
        [[own.get(name) == value if value else name in own for name, value in questions] for own in given],
        bool,
    )
    cells: list[dict[str, str]] = [{} for _ in sources]
    for name in {name for name, _ in used}:
        values = [own.get(name, ABSENT) for own in given]
        written = [
            _KEEP if values[index] == features.get(name) else features.get(name, ABSENT)
            for index, features, _ in seen
        ]
        labels = [_KEEP, *sorted(set(written) - {_KEEP})]
        votes = np.zeros((len(sources), len(labels)))
        for (index, _, weight), label in zip(seen, written, strict=True):
            votes[index, labels.index(label)] += weight
        has = np.array(values) != ABSENT
        for group in (has, ~has):
            for index, choice in zip(
                np.flatnonzero(group).tolist(), _decide(answers[group], votes[group]), strict=True
            ):
                if value := values[index] if labels[choice] == _KEEP else labels[choice]:
                    cells[index][name] = value
    support = dict(evidence.group_by("source").agg(pl.col("weight").sum().round(6)).rows())
    return pl.DataFrame(
        [
            (source, join_cell(cell), support.get(source, 0))
            for source, cell in zip(sources, cells, strict=True)
            if cell.items() <= used
        ],
        {"source": pl.String, "cell": pl.String, "support": pl.Float64},
        orient="row",
    )


def _decide(answers: NDArray[np.bool_], votes: NDArray[np.float64]) -> NDArray[np.intp]:
    """Each cell's label, by a tree that splits on Gini impurity. Cells are the rows of both arrays."""
    total = votes.sum(axis=0)
    choice = np.full(len(votes), total.round(6).argmax())
    yes = answers.T @ votes  # (questions, labels)
    sides = np.stack([yes, total - yes])
    sizes = sides.sum(axis=2).round(6)
    purity = ((sides**2).sum(axis=2) / sizes.clip(1)).sum(axis=0) * (sizes >= _MIN_EVIDENCE).all(axis=0)
    if purity.max(initial=0) > (total**2).sum() / max(total.sum(), 1) + 1:
        split = answers[:, purity.round(6).argmax()]
        for side in (split, ~split):
            choice[side] = _decide(answers[side], votes[side])
    return choice


def finer_cells(cells: Sequence[str], evidence: pl.DataFrame, alternatives: Alternatives) -> pl.DataFrame:
    """Further cells, where the treebank divides what the lexicon has as one: source, cell and support.

    English `V;PST` is a cell for each person and number, and Czech `ADJ;GEN;PL` one for each gender.
    """
    weight = pl.col("weight")
    regular = evidence.filter(
        weight >= _MIN_EVIDENCE,
        (weight >= _REGULAR_SHARE * weight.sum().over("source")) | (weight >= _REGULAR_TRIPLES),
        pl.col("feats") != UNMARKED,
        weight == weight.max().over("feats"),
    )
    lexical = {name for name, _, _ in alternatives}
    unlike = compare(regular["feats"].to_list(), cells, lambda name, a, b: a != b and name not in lexical)
    new = unlike.all(axis=1)
    return regular.filter(pl.Series(np.asarray(new))).select("source", cell="feats", support=weight)


def with_lexeme_features(
    rows: pl.DataFrame, counts: pl.DataFrame, alternatives: Alternatives, offered: pl.DataFrame
) -> pl.DataFrame:
    """Give each lexeme's cells the gender, animacy and the like that most of its tokens have.

    A value that the lexicon has elsewhere under that lemma is a homonym's or another cell's, and stays there.
    """
    for name in sorted({name for name, _, _ in alternatives}):
        value_of = {source: split_cell(source).get(name, ABSENT) for source in offered["source"].unique()}
        known = offered.select("lemma", value=pl.col("source").replace_strict(value_of)).unique()
        own = (
            counts.filter(pl.col("name") == name)
            .sort("count", "value", descending=True)
            .unique("lemma", keep="first")
            .join(known.filter(pl.col("value") != ABSENT), on=["lemma", "value"], how="anti")
        )
        rows = rows.join(own.select("lemma", "value"), on="lemma", how="left")
        changes = [
            (cell, value, join_cell({key: text for key, text in (features | {name: value}).items() if text}))
            for cell, value in rows.select("cell", "value").unique().rows()
            if (name, (features := split_cell(cell)).get(name, ABSENT), value) in alternatives
        ]
        changed = pl.DataFrame(changes, dict.fromkeys(["cell", "value", "new"], pl.String), orient="row")
        rows = rows.join(changed, on=["cell", "value"], how="left")
        rows = rows.with_columns(cell=pl.coalesce("new", "cell")).drop("value", "new")
    return rows
