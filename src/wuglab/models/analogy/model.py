"""The fitted model: the derivations of the grammar, and slips for every other string."""

from dataclasses import asdict, dataclass, field

import numpy as np
import polars as pl

from wuglab.errors import WuglabError
from wuglab.models.analogy import reasons
from wuglab.models.analogy.arrays import Floats
from wuglab.models.analogy.cells import sort_tags
from wuglab.models.analogy.constants import Constants, Weights
from wuglab.models.analogy.grammar import Batch, Grammar
from wuglab.models.analogy.slips import Slips
from wuglab.models.protocol import CELL, ROW, State

_FORMAT = 1
_JUDGED = {
    "row": pl.Int64,
    "log_prob": pl.Float64,
    "prediction": pl.String,
    "prediction_log_prob": pl.Float64,
}


class AnalogyModel:
    def __init__(self, train: pl.DataFrame, constants: Constants) -> None:
        self.grammar = Grammar(train, constants)
        self._slips = Slips(self.grammar.rows["form"], self.grammar.lemma_of_row)

    def log_prob(self, rows: pl.DataFrame) -> Floats:
        return self.judge(rows.select(ROW))["log_prob"].to_numpy(writable=True)

    def judge(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Score and predict each row, without the lemmas in its `held_out` column, if there is one."""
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
        for batch in self.grammar.derive(cells.select(CELL)):
            forms = batch.forms()
            guesses = forms.filter(pl.int_range(pl.len()).over("question") < top)
            cell, scores = batch.rows[guesses["question"].to_numpy()], self._score(batch, forms, guesses)
            parts.append(pl.DataFrame({"cell": cell, "form": guesses["form"], "log_prob": scores}))
        return pl.concat(parts).sort("cell", -pl.col("log_prob").round(12), maintain_order=True)

    def reasons(self, rows: pl.DataFrame) -> pl.DataFrame:
        return reasons.supporters(self.grammar, rows.select(ROW))

    def rules(self, rows: pl.DataFrame) -> pl.DataFrame:
        asked = rows.select("lemma", "form", tags=sort_tags(rows["tags"]))
        return asked.join(reasons.rules(self.grammar), on=ROW, how="left", maintain_order="left").drop(ROW)

    def state(self) -> State:
        """The training rows are the model: they are far smaller than their counts, and quick to count."""
        rows, arrays = self.grammar.rows, {}
        for name in ROW:
            arrays[name] = np.frombuffer(bytearray(rows[name].str.join().item().encode()), np.uint8)
            arrays[f"{name}_length"] = rows[name].str.len_chars().to_numpy(writable=True)
        return State({"format": _FORMAT, "constants": asdict(self.grammar.constants)}, arrays)

    def _score(self, batch: Batch, forms: pl.DataFrame, asked: pl.DataFrame) -> Floats:
        """Log p of each (question, form). Near p = 1 it comes from the sum of all that is not the form."""
        question, leads = asked["question"].to_numpy(), forms["question"].is_first_distinct()
        others = np.bincount(forms["question"], forms["mass"] * ~leads)[question]
        found = asked.drop("mass").join(forms, on=["question", "form"], how="left", maintain_order="left")
        mass, spare = found["mass"].fill_null(0).to_numpy(), batch.spare[question]
        expected = forms["form"].filter(leads).gather(question)
        base = self._slips.log_prob(expected, asked["form"], batch.held[question])
        with np.errstate(divide="ignore"):
            log_prob: Floats = np.logaddexp(np.log(mass), np.log(spare) + base)
        sure = mass > 0.75
        log_prob[sure] = np.log1p(spare[sure] * np.expm1(base[sure]) - others[sure])
        return log_prob


@dataclass(frozen=True)
class AnalogyLearner:
    constants: Constants = field(default_factory=Constants)

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None = None, seed: int = 0) -> AnalogyModel:
        """Count the rules of `train`. Nothing is tuned and nothing is random."""
        return AnalogyModel(train, self.constants)

    def leave_one_out(self, train: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
        return self.fit(train).judge(rows)

    def restore(self, state: State) -> AnalogyModel:
        if state.config.get("format") != _FORMAT:
            raise WuglabError("This analogy model was saved by another version of wuglab. Train it again.")
        columns = {}
        for name in ROW:
            text, ends = (
                state.arrays[name].tobytes().decode(),
                state.arrays[f"{name}_length"].cumsum().tolist(),
            )
            columns[name] = [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        saved = state.config["constants"]
        constants = Constants(**saved | {side: Weights(**saved[side]) for side in ("head", "tail")})
        return AnalogyModel(pl.DataFrame(columns, schema=dict.fromkeys(ROW, pl.String)), constants)
