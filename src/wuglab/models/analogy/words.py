"""The model of single words: the derivations of the grammar, and slips for every other string."""

import numpy as np
import polars as pl

from wuglab.models.analogy.constants import Constants
from wuglab.models.analogy.grammar import Batch, Grammar
from wuglab.models.analogy.slips import Slips
from wuglab.models.strings.arrays import Floats

_JUDGED = {
    "row": pl.Int64,
    "log_prob": pl.Float64,
    "prediction": pl.String,
    "prediction_log_prob": pl.Float64,
}


class WordModel:
    """Every row is answered without the lemmas in its `held_out` column, if there is one."""

    def __init__(self, train: pl.DataFrame, constants: Constants) -> None:
        self.grammar = Grammar(train, constants)
        self._slips = Slips(self.grammar.rows["form"], self.grammar.lemma_of_row)

    def log_prob(self, rows: pl.DataFrame) -> Floats:
        log_prob = np.empty(rows.height)
        for batch in self.grammar.derive(rows):
            asked = pl.DataFrame({"form": rows["form"].gather(batch.rows)}).with_row_index("question")
            log_prob[batch.rows] = self._score(batch, batch.forms(), asked.cast({"question": pl.Int64}))
        return log_prob

    def judge(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Score and predict each row in one pass."""
        parts = [pl.DataFrame(schema=_JUDGED)]
        for batch in self.grammar.derive(rows):
            forms = batch.forms()
            best = forms.filter(pl.col("question").is_first_distinct())
            asked = best.with_columns(form=rows["form"].gather(batch.rows))
            missed = best.filter(best["form"] != asked["form"])
            scores = self._score(batch, forms, pl.concat([asked, missed]))
            predicted = scores[: len(asked)].copy()
            predicted[missed["question"]] = scores[len(asked) :]
            parts.append(pl.DataFrame([batch.rows, scores[: len(asked)], best["form"], predicted], _JUDGED))
        return pl.concat(parts).sort("row").drop("row")

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        parts = [pl.DataFrame(schema={"cell": pl.Int64, "form": pl.String, "log_prob": pl.Float64})]
        for batch in self.grammar.derive(cells):
            forms = batch.forms()
            guesses = forms.filter(pl.int_range(pl.len()).over("question") < top)
            cell, scores = batch.rows[guesses["question"].to_numpy()], self._score(batch, forms, guesses)
            parts.append(pl.DataFrame({"cell": cell, "form": guesses["form"], "log_prob": scores}))
        return pl.concat(parts).sort("cell", -pl.col("log_prob").round(12), maintain_order=True)

    def _score(self, batch: Batch, forms: pl.DataFrame, asked: pl.DataFrame) -> Floats:
        """Log p of each (question, form). Near p = 1 it comes from the sum of all that is not the form."""
        question, leads = asked["question"].to_numpy(), forms["question"].is_first_distinct()
        others = np.bincount(forms["question"], forms["mass"] * ~leads)[question]
        found = asked.select("question", "form").join(
            forms, on=["question", "form"], how="left", maintain_order="left"
        )
        mass, spare = found["mass"].fill_null(0).to_numpy(), batch.spare[question]
        expected = forms["form"].filter(leads).gather(question)
        base = self._slips.log_prob(expected, asked["form"], batch.held[question])
        with np.errstate(divide="ignore"):
            log_prob: Floats = np.logaddexp(np.log(mass), np.log(spare) + base)
        sure = mass > 0.75
        log_prob[sure] = np.log1p(spare[sure] * np.expm1(base[sure]) - others[sure])
        return log_prob
