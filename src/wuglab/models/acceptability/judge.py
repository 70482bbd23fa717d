"""Each model's score for a form, and the one weighted mean of them that predicts ratings."""

from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.models import registry
from wuglab.models.acceptability.similarity import Similarity
from wuglab.models.acceptability.wordlikeness import Wordlikeness
from wuglab.models.analogy.arrays import Floats
from wuglab.models.generalisation.contexts import members_of
from wuglab.models.generalisation.grammar import Derivation, Grammar
from wuglab.models.generalisation.model import RulesLearner
from wuglab.models.protocol import ROW, ExactLearner

WEIGHTS = {"rules": 0.45, "neighbours": 0.45, "analogy": 0.05, "form_wordlikeness": 0.05}


def parts() -> dict[str, pl.Expr]:
    """The scores on one scale, from 0 to 1. Roots spread out the small values, which speakers tell apart."""
    return {
        "rules": pl.col("rules"),
        "neighbours": pl.col("neighbours").sqrt(),
        "analogy": pl.col("analogy") ** 0.25,
        "form_wordlikeness": 1 / (1 + (-pl.col("form_wordlikeness")).exp()),
    }


def combined() -> pl.Expr:
    return pl.sum_horizontal(WEIGHTS[name] * part for name, part in parts().items())


class Cell(NamedTuple):
    similarity: Similarity
    wordlikeness: Wordlikeness


class Judge:
    """Learns from the lexicon's cells with these tags."""

    def __init__(self, lexicon: Lexicon, tags: list[str]) -> None:
        self._train = lexicon.rows.filter(pl.col("tags").is_in(tags)).select(ROW)
        self.rules = RulesLearner().for_lexicon(lexicon).fit(self._train)
        self.cell = cache(self._cell)

    def scores(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The columns of `WEIGHTS` for each row, in order. A real lemma is judged without its own forms."""
        rows = rows.select(ROW).with_columns(held_out=pl.concat_list("lemma"))
        forms, found = rows["form"].to_list(), np.zeros((rows.height, 3))
        for answer in self.rules.answers(rows):
            cell, form = self.cell(answer.grammar), forms[answer.row]
            found[answer.row, 2] = cell.wordlikeness.score(self.rules.sounds.inward(form))
            if way := answer.way(form):
                likeness = cell.similarity.to(answer.lemma)
                likeness[members_of(answer.held)] = 0
                found[answer.row, :2] = way.confidence, neighbours(way, likeness)
        analogy = registry.learner("analogy")
        assert isinstance(analogy, ExactLearner)
        scores = pl.DataFrame(found, ["rules", "neighbours", "form_wordlikeness"], orient="row")
        log_prob = analogy.leave_one_out(self._train, rows)["log_prob"]
        return scores.with_columns(analogy=log_prob.exp()).select(list(WEIGHTS))

    def _cell(self, grammar: Grammar) -> Cell:
        forms = (form for some in grammar.forms.values() for form in some)
        return Cell(Similarity(grammar.lemmas, grammar.sounds), Wordlikeness(forms))


def neighbours(way: Derivation, likeness: Floats) -> float:
    """The share of a word's similarity to all the lemmas that falls on those with the same change."""
    total = likeness.sum()
    return float(likeness[members_of(way.main.hits)].sum() / total) if total else 0.0
