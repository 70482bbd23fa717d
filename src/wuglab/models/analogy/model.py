"""The fitted model: a form is a head rule and a tail rule applied to the lemma, or else a slip."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

import numpy as np
import polars as pl

from wuglab.errors import WuglabError
from wuglab.models.analogy.alignment import split
from wuglab.models.analogy.arrays import Floats, Ints, backwards, positions
from wuglab.models.analogy.cells import Cells, sort_tags
from wuglab.models.analogy.constants import Constants
from wuglab.models.analogy.side import Side, Words
from wuglab.models.analogy.slips import Slips
from wuglab.models.protocol import State

_FORMAT = 1
_COLUMNS = ("lemma", "tags", "form")
_BATCH = 8192  # Questions answered at once. It bounds the memory, and no answer depends on it.
_FLOOR = 1e-6  # A derivation this much less likely than the best leaves its mass to the slips.
_NO_RULE = 0.5  # The chance that an edge stays as it is, when no known rule applies to it.


@dataclass(frozen=True)
class _Batch:
    rows: Ints  # Which of the rows asked about these questions are.
    held: Ints
    derivations: pl.DataFrame  # question, form, mass, head, tail, source
    slip: Floats  # The mass that is left for the base distribution.

    def forms(self) -> pl.DataFrame:
        """Question, form and mass, best first. Rules that yield one string add up."""
        forms = self.derivations.group_by("question", "form").agg(pl.col("mass").sum())
        # Rounded, so that a tie is broken by spelling and not by the order in which floats were added.
        return forms.sort("question", -pl.col("mass").log().round(9), "form")


class AnalogyModel:
    def __init__(self, train: pl.DataFrame, constants: Constants) -> None:
        self.constants = constants
        self.rows = (
            train.select("lemma", sort_tags(train["tags"]).alias("tags"), "form").unique().sort(_COLUMNS)
        )
        self.lemmas = self.rows["lemma"].unique(maintain_order=True)
        lemma = positions(self.rows["lemma"], self.lemmas)
        self.cells = Cells(self.rows["tags"], lemma)
        changes = split(self.rows["lemma"], self.rows["form"])
        self.head = Side(
            changes.select("head_old", "head_new"), backwards(self.lemmas), lemma, self.cells.of_row
        )
        self.tail = Side(changes.select("tail_old", "tail_new"), self.lemmas, lemma, self.cells.of_row)
        self.slips = Slips(self.rows["form"], lemma)

    def log_prob(self, rows: pl.DataFrame) -> Floats:
        return self.judge(rows.select(_COLUMNS))["log_prob"].to_numpy(writable=True)

    def judge(self, rows: pl.DataFrame) -> pl.DataFrame:
        """`log_prob` and `prediction` of each row, without the lemma in its `held_out` column, if it has one."""
        parts = [pl.DataFrame(schema={"row": pl.Int64, "log_prob": pl.Float64, "prediction": pl.String})]
        for batch in self._batches(rows):
            forms = batch.forms()
            asked = pl.DataFrame(
                {"question": np.arange(len(batch.rows)), "form": rows["form"].gather(batch.rows)}
            )
            scores = self._score(batch, forms, asked)
            parts.append(pl.DataFrame({"row": batch.rows, "log_prob": scores, "prediction": _best(forms)}))
        return pl.concat(parts).sort("row").drop("row")

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        parts = [pl.DataFrame(schema={"cell": pl.Int64, "form": pl.String, "log_prob": pl.Float64})]
        for batch in self._batches(cells.select("lemma", "tags")):
            forms = batch.forms()
            guesses = forms.filter(pl.int_range(pl.len()).over("question") < top)
            cell, scores = batch.rows[guesses["question"].to_numpy()], self._score(batch, forms, guesses)
            parts.append(pl.DataFrame({"cell": cell, "form": guesses["form"], "log_prob": scores}))
        return pl.concat(parts).sort("cell", -pl.col("log_prob"), maintain_order=True)

    def state(self) -> State:
        """The training rows are the model: counting them again is quicker than reading the counts."""
        arrays = {}
        for name in _COLUMNS:
            arrays[name] = np.frombuffer(self.rows[name].str.join().item().encode(), np.uint8)
            arrays[f"{name}_length"] = self.rows[name].str.len_chars().to_numpy()
        return State({"format": _FORMAT, "constants": asdict(self.constants)}, arrays)

    def _score(self, batch: _Batch, forms: pl.DataFrame, asked: pl.DataFrame) -> Floats:
        """Log p of each (question, form). Near p = 1 it comes from the sum of all that is not the form."""
        question = asked["question"].to_numpy()
        leads = forms["question"].is_first_distinct()
        others = np.bincount(forms["question"], forms["mass"] * ~leads, len(batch.rows))[question]
        found = asked.select("question", "form").join(
            forms, on=["question", "form"], how="left", maintain_order="left"
        )
        mass, slip, expected = (
            found["mass"].fill_null(0).to_numpy(),
            batch.slip[question],
            _best(forms).gather(question),
        )
        base = self.slips.log_prob(expected, asked["form"], batch.held[question])
        with np.errstate(divide="ignore"):
            log_prob = np.logaddexp(np.log(mass), np.log(slip) + base)
        sure = mass > 0.75
        log_prob[sure] = np.log1p(slip[sure] * np.expm1(base[sure]) - others[sure])
        return np.asarray(log_prob)

    def _batches(self, rows: pl.DataFrame, floor: float = _FLOOR) -> Iterator[_Batch]:
        held_out = (
            rows["held_out"].cast(pl.String) if "held_out" in rows.columns else rows["lemma"].clear(len(rows))
        )
        asked = pl.DataFrame({"lemma": rows["lemma"], "tags": sort_tags(rows["tags"]), "held_out": held_out})
        asked = asked.with_row_index("row").with_columns(
            cell=positions(asked["tags"], self.cells.names), held=positions(held_out, self.lemmas)
        )
        # Words that end alike look up the same counts, so they are kept together.
        for part in asked.sort(pl.col("lemma").str.reverse(), "cell").iter_slices(_BATCH):
            yield self._derive(part, floor)

    def _derive(self, asked: pl.DataFrame, floor: float) -> _Batch:
        lemmas = pl.concat([asked["lemma"], asked["held_out"].drop_nulls()]).unique()
        word, held_word = positions(asked["lemma"], lemmas), positions(asked["held_out"], lemmas)
        cell, held = asked["cell"].to_numpy(), asked["held"].to_numpy()
        borrower, source, weight = self.cells.neighbours(asked["tags"], cell, held, self.constants)
        # Each question is put to its own cell, and then to the neighbours of a thin one.
        asker, source = np.append(np.arange(len(asked)), borrower), np.append(cell, source)

        def choices(side: Side, words: Words) -> tuple[pl.DataFrame, Floats]:
            evidence = side.evidence(
                words, word[asker], source, held_word[asker], held[asker], self.constants
            )
            mass, novel = evidence.probabilities(self.constants)
            own, near = novel[: len(asked)], novel[len(asked) :]
            lent = np.bincount(borrower, weight * (1 - near), len(asked))
            passed = np.where(lent > 0, self.constants.borrowed, 0)
            share = weight * (own * passed / np.where(lent > 0, lent, 1))[borrower]
            mass *= np.append(np.ones(len(asked)), share)[evidence.question]
            question, best = asker[evidence.question], np.zeros(len(asked))
            np.maximum.at(best, question, mass)
            kept = mass >= floor * best[question]
            slip = own * (1 - passed) + np.bincount(question, mass * ~kept, len(asked))
            rule, match = evidence.rule[kept], evidence.match[kept]
            found = pl.DataFrame(
                {
                    "question": question[kept],
                    "mass": mass[kept],
                    "rule": rule,
                    "source": source[evidence.question[kept]],
                    "cut": words.cut[match],
                    "text": side.outcomes(words, rule, match),
                }
            )
            bare = np.flatnonzero(best == 0)
            slip[bare] = 1 - _NO_RULE
            unchanged = pl.DataFrame({"question": bare}).with_columns(
                mass=_NO_RULE, rule=0, source=-1, cut=0, text=pl.lit("")
            )
            return pl.concat([found, unchanged], how="vertical_relaxed"), slip

        heads, head_slip = choices(self.head, self.head.read(backwards(lemmas)))
        tails, tail_slip = choices(self.tail, self.tail.read(lemmas))
        heads = heads.group_by("question", "rule", "cut", "text").agg(pl.col("mass").sum())
        pairs = tails.join(heads.with_columns(backwards(heads["text"])), on="question", suffix="_head")
        pairs = pairs.with_columns(pl.col("mass") * pl.col("mass_head"))
        kept = pairs.select(pl.col("mass") >= floor * pl.col("mass").max().over("question")).to_series()
        dropped = np.bincount(pairs["question"], pairs["mass"] * ~kept, len(asked))
        lemma = pl.lit(asked["lemma"]).gather(pl.col("question"))
        core = (lemma.str.len_chars() - pl.col("cut") - pl.col("cut_head")).clip(0)
        derivations = pairs.filter(kept).select(
            "question",
            "mass",
            "source",
            form=pl.concat_str("text_head", lemma.str.slice(pl.col("cut_head"), core), "text"),
            head="rule_head",
            tail="rule",
        )
        slip = head_slip + (1 - head_slip) * tail_slip + dropped
        return _Batch(asked["row"].cast(pl.Int64).to_numpy(), held, derivations, slip)


def _best(forms: pl.DataFrame) -> pl.Series:
    return forms["form"].filter(forms["question"].is_first_distinct())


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
        for name in _COLUMNS:
            text, ends = (
                state.arrays[name].tobytes().decode(),
                state.arrays[f"{name}_length"].cumsum().tolist(),
            )
            columns[name] = [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        saved = {k: tuple(v) if isinstance(v, list) else v for k, v in state.config["constants"].items()}
        return AnalogyModel(
            pl.DataFrame(columns, schema=dict.fromkeys(_COLUMNS, pl.String)), Constants(**saved)
        )
