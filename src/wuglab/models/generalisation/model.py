"""The rules as a model of inflection.

A form's *confidence* is that of its best rule, and two rivals may both have a high one. Where a probability
is needed, the rivals share it by the odds of their confidences, and a little is left for all other strings.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.tags import split_tags
from wuglab.models.analogy.slips import Slips
from wuglab.models.cells import sort_tags
from wuglab.models.generalisation import notation
from wuglab.models.generalisation.grammar import Derivation, Grammar
from wuglab.models.generalisation.sounds import Script, Sounds
from wuglab.models.protocol import HELD_OUT, ROW, State
from wuglab.models.strings.arrays import Floats, positions

_SPARE = 0.05  # The odds of a form that no rule gives, to set against those of the rules.
_KEPT_ROWS = 200_000  # The rules of so many training rows stay in memory.
_LISTED = 0.99  # What a training lemma's own forms get of its probability.
_REASONS: dict[str, Any] = {
    "rule": pl.String,
    "supporters": pl.List(pl.String),
    "context": pl.String,
    "hits": pl.Int64,
    "scope": pl.Int64,
    "confidence": pl.Float64,
}


@dataclass(frozen=True)
class Answer:
    """What the rules say of one row. `listed` are the training forms of its lemma."""

    row: int
    lemma: str
    grammar: Grammar
    ways: list[Derivation]
    listed: list[str]
    held: int

    def way(self, form: str) -> Derivation | None:
        form = self.grammar.sounds.inward(form)
        return next((way for way in self.ways if way.form == form), None)

    def shares(self) -> tuple[dict[str, float], float]:
        """The probability of each form, the likeliest first, and what is left for slips."""
        if not self.ways:
            shares, spare = {self.lemma: 0.5}, 0.5
        else:
            best = self.ways[0]
            spare = _SPARE * (1 / best.head.odds + 1 / best.tail.odds) * best.odds
            total = sum(way.odds for way in self.ways)
            spare = min(spare, total)
            shares, spare = (
                {way.form: way.odds / (total + spare) for way in self.ways},
                spare / (total + spare),
            )
        if self.listed:
            shares, spare = {form: p * (1 - _LISTED) for form, p in shares.items()}, spare * (1 - _LISTED)
            for form in self.listed:
                shares[form] = shares.get(form, 0) + _LISTED / len(self.listed)
            shares = dict(sorted(shares.items(), key=lambda item: (-item[1], item[0])))
        return shares, spare


class RulesModel:
    def __init__(self, train: pl.DataFrame, script: Script) -> None:
        self._script = script
        self.rows = train.select("lemma", "form", tags=sort_tags(train["tags"])).unique().sort(ROW)
        self.sounds = Sounds(pl.concat([self.rows["lemma"], self.rows["form"]]), script)
        self._cells = {str(tags): rows for (tags,), rows in self.rows.group_by("tags")}
        self.grammar = lru_cache(_KEPT_ROWS * len(self._cells) // len(self.rows) + 1)(self._learn)
        self._hidden: list[str] = []

    def without(self, lemmas: list[str]) -> "RulesModel":
        other = copy(self)
        other._hidden = self._hidden + lemmas
        return other

    def confidence(self, rows: pl.DataFrame) -> Floats:
        """That of the best rule for each row's form, or 0 if no rule gives it."""
        found, forms = np.zeros(len(rows)), rows["form"].to_list()
        for answer in self.answers(rows):
            way = answer.way(forms[answer.row])
            found[answer.row] = way.confidence if way else 0
        return found

    def log_prob(self, rows: pl.DataFrame) -> Floats:
        return self.judge(rows.select(ROW))["log_prob"].to_numpy(writable=True)

    def judge(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Score and predict each row, without the lemmas in its `held_out` column, if there is one."""
        forms, sounds, found = rows["form"].to_list(), self.sounds, []
        for answer in self.answers(rows):
            shares, spare = answer.shares()
            best, own = next(iter(shares)), shares.get(sounds.inward(forms[answer.row]), 0.0)
            found.append((answer.row, sounds.outward(best), shares[best], own, spare))
        schema = {"row": pl.Int64, "best": pl.String} | dict.fromkeys(("most", "own", "spare"), pl.Float64)
        table = pl.DataFrame(found, schema, orient="row").sort("row")
        guess, left, held = table["best"], table["spare"], self._held(rows)
        return pl.DataFrame(
            {
                "log_prob": self._with_slips(table["own"], left, guess, rows["form"], held),
                "prediction": guess,
                "prediction_log_prob": self._with_slips(table["most"], left, guess, guess, held),
            }
        )

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        found = []
        for answer in self.answers(cells.select("lemma", "tags")):
            shares, spare = answer.shares()
            forms = [self.sounds.outward(form) for form in list(shares)[:top]]
            found += [
                (answer.row, f, forms[0], p, spare) for f, p in zip(forms, shares.values(), strict=False)
            ]
        schema = {
            "cell": pl.Int64,
            "form": pl.String,
            "best": pl.String,
            "own": pl.Float64,
            "spare": pl.Float64,
        }
        table = pl.DataFrame(found, schema, orient="row")
        scores = self._with_slips(
            table["own"], table["spare"], table["best"], table["form"], self._held(table)
        )
        table = table.select("cell", "form", log_prob=pl.Series(scores))
        return table.sort("cell", -pl.col("log_prob").round(12), maintain_order=True)

    def reasons(self, rows: pl.DataFrame) -> pl.DataFrame:
        """As in `RuleModel`, and also each rule's `context`, `hits`, `scope` and `confidence`."""
        found: list[tuple[object, ...]] = [("", [], "", None, None, 0.0)] * len(rows)
        forms, sounds = rows["form"].to_list(), self.sounds
        for answer in self.answers(rows.select(ROW)):
            if way := answer.way(forms[answer.row]):
                side, lemmas = way.main, answer.grammar.supporters(answer.lemma, way)
                found[answer.row] = (
                    notation.change_of(way, sounds),
                    [sounds.outward(lemma) for lemma in lemmas],
                    notation.context_of(way, sounds),
                    *((len(lemmas), side.best.scope) if side.best else (None, None)),
                    way.confidence,
                )
        return pl.DataFrame(found, _REASONS, orient="row")

    def state(self) -> State:
        """The training rows are the model."""
        text = "\n".join(self.rows.select(pl.concat_str(ROW, separator="\t")).to_series())
        return State(asdict(self._script), {"rows": np.frombuffer(bytearray(text.encode()), np.uint8)})

    def _learn(self, tags: str) -> Grammar:
        words = self._cells[tags].select("lemma", "form")
        inward = {name: [self.sounds.inward(word) for word in words[name]] for name in words.columns}
        return Grammar(pl.DataFrame(inward), self.sounds)

    def answers(self, rows: pl.DataFrame) -> Iterator[Answer]:
        """Cell by cell. Tags that no training row has borrow the rules of the nearest that one does."""
        held = self._unknown(rows)
        asked = rows.select("lemma", tags=sort_tags(rows["tags"]), held=held).with_row_index()
        for (tags,), some in asked.group_by("tags"):
            wanted = set(split_tags(str(tags)))
            nearest = sorted(self._cells, key=lambda cell: (len(wanted ^ set(split_tags(cell))), cell))
            for row, written, _, others in some.iter_rows():
                lemma, hidden = (
                    self.sounds.inward(written),
                    [self.sounds.inward(word) for word in others or ()],
                )
                for cell in nearest:
                    grammar = self.grammar(cell)
                    if (unknown := grammar.set_of(hidden)).bit_count() < len(grammar.lemmas):
                        break
                listed = grammar.forms.get(lemma, []) if cell == tags and lemma not in hidden else []
                yield Answer(row, lemma, grammar, grammar.derive(lemma, unknown), listed, unknown)

    @cached_property
    def _lemmas(self) -> pl.Series:
        return self.rows["lemma"].unique().sort()

    @cached_property
    def _slips(self) -> Slips:
        return Slips(self.rows["form"], positions(self.rows["lemma"], self._lemmas))

    def _unknown(self, rows: pl.DataFrame) -> pl.Series:
        """The lemmas that each row is judged without."""
        own = rows[HELD_OUT].to_list() if HELD_OUT in rows.columns else [None] * len(rows)
        return pl.Series([[*(lemmas or ()), *self._hidden] for lemmas in own], dtype=pl.List(pl.String))

    def _held(self, rows: pl.DataFrame) -> np.ndarray:
        """(row, the number of a lemma that is held out, or -1)"""
        lists = self._unknown(rows).list.unique()
        places = range(max([1, *lists.list.len().drop_nulls()]))
        return np.stack([positions(lists.list.get(at, null_on_oob=True), self._lemmas) for at in places], 1)

    def _with_slips(
        self, share: pl.Series, spare: pl.Series, best: pl.Series, forms: pl.Series, held: np.ndarray
    ) -> Floats:
        if forms.is_empty():
            return np.empty(0)
        slips = np.log(spare.to_numpy()) + self._slips.log_prob(best, forms, held)
        with np.errstate(divide="ignore"):
            return np.asarray(np.logaddexp(np.log(share.to_numpy()), slips))


@dataclass(frozen=True)
class RulesLearner:
    script: Script = field(default_factory=Script)

    def for_lexicon(self, lexicon: Lexicon) -> "RulesLearner":
        return replace(self, script=Script.of(lexicon))

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None = None, seed: int = 0) -> RulesModel:
        """Nothing is tuned and nothing is random."""
        return RulesModel(train, self.script)

    def leave_one_out(self, train: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
        return self.fit(train).judge(rows)

    def restore(self, state: State) -> RulesModel:
        lines = [line.split("\t") for line in state.arrays["rows"].tobytes().decode().split("\n")]
        script = Script(state.config["segments"], tuple(state.config["symbols"]), state.config["table"])
        return RulesModel(pl.DataFrame(lines, dict.fromkeys(ROW, pl.String), orient="row"), script)
