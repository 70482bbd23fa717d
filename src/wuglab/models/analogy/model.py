"""The analogy model as the analyses see it: its model of words, inside the layer for syntax."""

from copy import copy
from dataclasses import asdict, dataclass, field

import numpy as np
import polars as pl

from wuglab.errors import WuglabError
from wuglab.models.analogy import reasons
from wuglab.models.analogy.constants import Constants, Weights
from wuglab.models.analogy.words import WordModel
from wuglab.models.cells import sort_tags
from wuglab.models.protocol import CELL, HELD_OUT, RELATIVE_OF, ROW, State
from wuglab.models.strings.arrays import Floats
from wuglab.models.syntax import notation
from wuglab.models.syntax.lessons import Lessons
from wuglab.models.syntax.model import LIKELY, WithSyntax
from wuglab.models.syntax.phrases import WHOLE

_COLUMNS = {1: ROW, 2: [*ROW, RELATIVE_OF]}  # Of the stored rows, by format. Format 1 knows no syntax.


class AnalogyModel:
    def __init__(self, lessons: Lessons, constants: Constants, marks: str) -> None:
        self._lessons, self._words = lessons, WordModel(lessons.words(marks), constants)
        self._syntax = WithSyntax(self._words, lessons.habits, marks)
        self.grammar = self._words.grammar
        self._held: list[str] = []

    def training_rows(self) -> pl.DataFrame:
        return self._lessons.rows.select(ROW)

    def without(self, lemmas: list[str]) -> "AnalogyModel":
        marks = self._lessons.repeats.marks(lemmas) if self._syntax.marks else ""
        same = marks == self._syntax.marks
        model = copy(self) if same else AnalogyModel(self._lessons, self.grammar.constants, marks)
        model._held = lemmas
        return model

    def _asked(self, rows: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
        held = [pl.lit(self._held).alias(HELD_OUT)] if self._held else []
        return rows.select(*columns, *held)

    def log_prob(self, rows: pl.DataFrame) -> Floats:
        return self._syntax.log_prob(self._asked(rows, ROW))

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        return self._syntax.predict(self._asked(cells, CELL), top)

    def judge(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Score and predict each row, without the lemmas in its `held_out` column, if there is one."""
        syntax, whole = self._syntax, self._words.judge(rows)
        if (choices := syntax.choices(rows)) is None:
            return whole
        answers = rows.select("lemma", "form").hstack(whole).with_row_index("cell")
        guessed = answers.select("cell", "lemma", form="prediction", log_prob="prediction_log_prob")
        known = pl.concat([answers.select(guessed.columns), guessed])
        # Nearly every cell has no likely choice but the whole, whose guess is known already.
        doubtful = choices.filter(LIKELY, (pl.col("order") != WHOLE) | bool(syntax.marks))
        guesses = syntax.guess(rows, choices.join(doubtful, on="cell", how="semi", maintain_order="left"), 1)
        prediction = whole["prediction"].clone().scatter(guesses["cell"], guesses["form"])
        others = choices.join(doubtful, on="cell", how="anti", maintain_order="left")
        predicted = syntax.mix(rows.with_columns(form=prediction), others, known)
        predicted[guesses["cell"]] = guesses["log_prob"]
        return pl.DataFrame([syntax.mix(rows, choices, known), prediction, predicted], whole.schema)

    def reasons(self, rows: pl.DataFrame) -> pl.DataFrame:
        ways = self._syntax.likeliest_ways(self._asked(rows, ROW))
        found = reasons.supporters(self.grammar, self._asked(ways, ROW), self._held)
        return found.with_columns(rule=notation.rules(found["rule"], ways))

    def rules(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A phrase has the rule of its head, so *give up* is in the class of *give*."""
        taught = self._lessons.words(self._syntax.marks)
        found = taught.join(reasons.rules(self.grammar), on=taught.columns, maintain_order="left")
        found = self._lessons.apart.select(ROW).hstack(found.drop(taught.columns))
        asked = rows.select("lemma", "form", sort_tags(rows["tags"]))
        found = asked.join(found, on=ROW, how="left", maintain_order="left").drop(ROW)
        return found.with_columns(notation.repeats(found["rule"]))

    def state(self) -> State:
        """The training rows are the model: they are far smaller than their counts, and quick to count."""
        rows, arrays = self._lessons.rows.fill_null("").sort(pl.all()), {}
        for name in _COLUMNS[2]:
            arrays[name] = np.frombuffer(bytearray(rows[name].str.join().item().encode()), np.uint8)
            arrays[f"{name}_length"] = rows[name].str.len_chars().to_numpy(writable=True)
        return State({"format": 2, "constants": asdict(self.grammar.constants)}, arrays)


@dataclass(frozen=True)
class AnalogyLearner:
    constants: Constants = field(default_factory=Constants)
    takes_relatives = True

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None = None, seed: int = 0) -> AnalogyModel:
        """Count the rules of `train`. Nothing is tuned and nothing is random."""
        lessons = Lessons(train)
        return AnalogyModel(lessons, self.constants, lessons.repeats.marks())

    def leave_one_out(self, train: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
        """A few lexemes may be all the evidence for reduplication. They get a model without it."""
        lessons = Lessons(train)
        if not lessons.repeats.marks() or HELD_OUT not in rows.columns:
            return AnalogyModel(lessons, self.constants, lessons.repeats.marks()).judge(rows)
        held = rows.select(pl.concat_list(HELD_OUT).cast(pl.List(pl.String)).alias("held")).with_row_index()
        kinds = held.select("held").unique()
        marks = pl.Series([lessons.repeats.marks(owners or ()) for owners in kinds["held"].to_list()])
        held = held.join(kinds.with_columns(marks=marks), on="held", nulls_equal=True, maintain_order="left")
        parts = [
            AnalogyModel(lessons, self.constants, part["marks"][0])
            .judge(rows[part["index"]])
            .with_columns(part["index"])
            for part in held.partition_by("marks")
        ]
        return pl.concat(parts).sort("index").drop("index")

    def restore(self, state: State) -> AnalogyModel:
        if state.config.get("format") not in _COLUMNS:
            raise WuglabError("This analogy model was saved by another version of wuglab. Train it again.")
        columns = {}
        for name in _COLUMNS[state.config["format"]]:
            text, ends = (
                state.arrays[name].tobytes().decode(),
                state.arrays[f"{name}_length"].cumsum().tolist(),
            )
            columns[name] = [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        saved = state.config["constants"]
        constants = Constants(**saved | {side: Weights(**saved[side]) for side in ("head", "tail")})
        rows = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
        if RELATIVE_OF not in columns:
            return AnalogyModel(Lessons(rows, syntax=False), constants, "")
        return AnalogyLearner(constants).fit(rows.with_columns(pl.col(RELATIVE_OF).replace("", None)))
