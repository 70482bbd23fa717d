"""Each model's score for a form, and the mean of them that predicts ratings.

The parts have equal weights, in every language. They were chosen with the three sets of ratings in
benchmarks/wug_tests.py in view, so that script also judges each set with parts chosen on the other two.
"""

from functools import cache
from typing import NamedTuple, cast

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.models import registry
from wuglab.models.acceptability.candidates import Proposer
from wuglab.models.acceptability.regularity import syllables
from wuglab.models.acceptability.wordlikeness import Wordlikeness
from wuglab.models.generalisation.contexts import members_of
from wuglab.models.generalisation.grammar import Derivation, Grammar
from wuglab.models.generalisation.model import Answer, RulesLearner
from wuglab.models.protocol import HELD_OUT, ROW, ExactLearner

MODELS = ("rules", "neighbours", "analogy", "form_wordlikeness")
DETAILS = ("similarity", "rival", "added_syllables")
"""The other columns of `Judge.scores`. They are no models by themselves."""

# Each part runs from 0 to 1. A root spreads out the small values, which speakers still tell apart.
PARTS = {
    "rule": pl.col("rules"),
    "island": pl.col("rules") ** 10,  # Tells a nearly perfect rule from a good one.
    "neighbours": pl.col("neighbours").sqrt(),
    "similarity": pl.col("similarity") / (1 + pl.col("similarity")),
    "analogy": pl.col("analogy") ** 0.25,
    "wordlikeness": 1 / (1 + (-pl.col("form_wordlikeness")).exp()),
    "no rival": 1 - pl.col("rival"),
    "brevity": (1 - pl.col("added_syllables").fill_null(0).clip(-1, 1)) / 2,
}
COMBINATION = pl.mean_horizontal(PARTS.values())


class _Cell(NamedTuple):
    wordlikeness: Wordlikeness
    proposer: Proposer


class Judge:
    """Learns from the lexicon's cells with these tags."""

    def __init__(self, lexicon: Lexicon, tags: list[str]) -> None:
        self._train = lexicon.rows.filter(pl.col("tags").is_in(tags)).select(ROW)
        self.rules = RulesLearner().for_lexicon(lexicon).fit(self._train)
        self._cell = cache(_cell)

    def scores(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`MODELS` and `DETAILS` for each row, in order. A real lemma is judged without its own forms."""
        rows = rows.select(ROW).with_columns(pl.concat_list("lemma").alias(HELD_OUT))
        forms, found = rows["form"].to_list(), np.zeros((rows.height, 6))
        for answer in self.rules.answers(rows):
            found[answer.row] = self._score(answer, forms[answer.row])
        names = ["rules", "neighbours", "form_wordlikeness", *DETAILS]
        analogy = cast(ExactLearner, registry.learner("analogy")).leave_one_out(self._train, rows)
        scores = pl.DataFrame(found, names, orient="row").with_columns(analogy=analogy["log_prob"].exp())
        # Letters do not tell syllables: *walked* has one.
        added = pl.when(self.rules.sounds.inventory.phonemes).then(pl.col("added_syllables").cast(pl.Int64))
        return scores.with_columns(added).select(*MODELS, *DETAILS)

    def _score(self, answer: Answer, form: str) -> tuple[float, ...]:
        cell, way = self._cell(answer.grammar), answer.way(form)
        wordlikeness = cell.wordlikeness.score(self.rules.sounds.inward(form))
        passed_over = cell.proposer.regular_changes | ({way.main.rule} if way else set())
        rivals = (w.confidence for w in answer.ways if w.pronounceable and w.main.rule not in passed_over)
        rival = max(rivals, default=0.0)
        if way is None:
            return 0, 0, wordlikeness, 0, rival, 0
        likeness = cell.proposer.likeness(answer.lemma, answer.held)
        alike = float(likeness[members_of(way.main.hits)].sum())
        share = alike and alike / float(likeness.sum())
        return way.confidence, share, wordlikeness, alike, rival, _added_syllables(answer.lemma, way)


def _cell(grammar: Grammar) -> _Cell:
    forms = (form for some in grammar.forms.values() for form in some)
    return _Cell(Wordlikeness(forms), Proposer(grammar))


def _added_syllables(lemma: str, way: Derivation) -> int:
    """By the main change alone, since German *ge-* comes with every participle."""
    word = lemma if way.main is way.tail else lemma[::-1]
    return syllables(word[: len(word) - way.main.covers] + way.main.ending) - syllables(word)
