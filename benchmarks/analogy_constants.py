"""Fit the analogy model's weights by maximum likelihood: python benchmarks/analogy_constants.py $DATA

No language of `wu2019/` takes part, and so no English.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import expit

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.models.analogy.constants import Constants
from wuglab.models.analogy.grammar import Grammar
from wuglab.models.analogy.side import Evidence, Questions
from wuglab.models.cells import sort_tags
from wuglab.models.strings.alignment import split
from wuglab.models.strings.arrays import backwards, positions
from wuglab.scoring.folds import seeded_hash

EVALUATED = {"albanian", "danish", "english", "hebrew", "irish", "urdu"}
LEFT_OUT_ONE_BY_ONE = ["ara", "ces", "deu", "pol", "por", "rus", "spa", "tur"]


def tasks(data: Path) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """Training rows, and rows to judge with their `held_out` lemma."""
    for path in sorted(data.glob("sigmorphon2017/*-dev.*")):
        if path.name.split("-")[0] not in EVALUATED:
            rows = read_lexicon(path).rows.gather_every(2).with_columns(held_out=pl.lit(None, pl.String))
            for size in ("low", "medium", "high"):
                yield read_lexicon(path.with_name(path.name.replace("-dev", f"-train-{size}"))).rows, rows
    for code in LEFT_OUT_ONE_BY_ONE:
        rows = read_lexicon(data / f"unimorph/{code}.tsv.gz").rows
        if len(rows) > 100_000:
            rows = rows.filter(
                pl.col("lemma").is_in([w for w in set(rows["lemma"]) if seeded_hash(w) % 3 == 0])
            )
        yield (
            rows,
            rows[np.random.default_rng(0).permutation(len(rows))[:2000]].with_columns(held_out="lemma"),
        )


def examine(grammar: Grammar, name: str, rows: pl.DataFrame) -> tuple[Evidence, np.ndarray]:
    """One side's evidence, and which of its candidates make the change that the form shows."""
    side, lemmas = getattr(grammar, name), rows["lemma"].unique().sort()
    word, held = positions(rows["lemma"], lemmas), positions(rows["held_out"], grammar.lemmas)[:, None]
    cell = positions(sort_tags(rows["tags"]), grammar.cells.names)
    lemmas = backwards(lemmas) if name == "head" else lemmas
    words = side.read(lemmas)
    asked = Questions(word, cell, held, word[:, None], grammar.cells.size(cell, held))
    evidence = side.evidence(words, asked, grammar.constants)
    changes = split(rows["lemma"], rows["form"]).select(f"{name}_old", f"{name}_new").rows()
    truth = [w[: len(w) - len(old)] + new for w, (old, new) in zip(lemmas[word], changes, strict=True)]
    texts = side.outcomes(words, evidence.rule, evidence.match)
    made = zip(
        lemmas[word[evidence.question]], words.cut[evidence.match], texts, evidence.question, strict=True
    )
    return evidence, np.array([w[: len(w) - cut] + text == truth[at] for w, cut, text, at in made], bool)


def fit(found: list[tuple[Evidence, np.ndarray]]) -> list[np.ndarray]:
    starts = np.cumsum([0, *(evidence.novelty.shape[1] for evidence, _ in found)])
    question = np.concatenate([e.question + start for (e, _), start in zip(found, starts, strict=False)])
    right = np.concatenate([right for _, right in found])
    asked, hit = (np.bincount(question, weights, starts[-1]) > 0 for weights in (None, right))
    novelty, novel = np.hstack([e.novelty for e, _ in found])[:, asked], ~hit[asked]
    rules, right = np.hstack([e.rules for e, _ in found])[:, hit[question]], right[hit[question]]
    question = np.unique(question[hit[question]], return_inverse=True)[1]

    def choice(weights: np.ndarray) -> tuple[float, np.ndarray]:
        mass = np.exp(weights @ rules)
        every, good = np.bincount(question, mass), np.bincount(question, mass * right)
        slope = rules @ (mass / every[question] - mass * right / good[question])
        return np.log(every / good).mean(), slope / len(every)

    def escape(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = weights @ novelty
        return (np.logaddexp(0, odds) - novel * odds).mean(), novelty @ (expit(odds) - novel) / len(novel)

    losses = ((choice, len(rules)), (escape, len(novelty)))
    return [minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B", tol=1e-9).x for loss, size in losses]


def main(data: Path) -> None:
    grammars = [(Grammar(train, Constants()), rows) for train, rows in tasks(data)]
    for name in ("head", "tail"):
        weights = fit([examine(grammar, name, rows) for grammar, rows in grammars])
        print(f"{name}: Weights = Weights{tuple(tuple(part.round(2).tolist()) for part in weights)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
