"""A model of words, made to inflect phrases and to reduplicate.

    p(form) = Σ p(split | lemma) · p(order | cell) · p(word | head, cell)

over every split, order and word that spell the form. So the probabilities of all forms still sum to 1.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.cells import sort_tags
from wuglab.models.protocol import CELL, HELD_OUT, Model
from wuglab.models.syntax import reduplication
from wuglab.models.syntax.habits import Habits
from wuglab.models.syntax.phrases import FOLLOWS, SPLIT, WHOLE, place, remove, with_pos

_Words = TypeVar("_Words", bound=Model)

# Nearly every beginning of a word might be a particle. To spare the model of words all those questions, a
# split less likely than this counts only where its rest follows the form. Its other weight goes to the whole.
_UNLIKELY = 0.01
# The choices whose forms are worth guessing.
LIKELY = (pl.col("weight") >= 0.02) | (pl.col("weight") == pl.col("weight").max().over("cell"))


@dataclass(frozen=True)
class WithSyntax(Generic[_Words]):
    words: _Words
    habits: Habits
    marks: str
    """The marks of reduplication that `words` was taught."""

    def log_prob(self, rows: pl.DataFrame) -> NDArray[np.float64]:
        choices = self.choices(rows)
        return self.words.log_prob(rows) if choices is None else self.mix(rows, choices)

    def predict(self, cells: pl.DataFrame, top: int = 1) -> pl.DataFrame:
        choices = self.choices(cells)
        return self.words.predict(cells, top) if choices is None else self.guess(cells, choices, top)

    def choices(self, cells: pl.DataFrame) -> pl.DataFrame | None:
        """Each `cell` (its row number) with each split and `order` that it may take, and their `weight`.

        Those that are `sure` to be tried include the WHOLE. None says that syntax plays no part in any cell.
        """
        asked = with_pos(cells.select("lemma", "tags", *_held(cells))).with_row_index("cell")
        lemma, pos = pl.col("lemma"), pl.col("pos")
        open_to_splits = asked.filter(
            lemma.str.contains(" ", literal=True)
            | pos.is_in([*self.habits.particles])
            | (pos.is_in([*self.habits.hyphens]) & lemma.str.contains("-", literal=True))
        )
        if cells.is_empty() or not self.habits.known or (open_to_splits.is_empty() and not self.marks):
            return None
        split = self._split(open_to_splits)
        taken = np.bincount(split["cell"], split["weight"], cells.height)
        whole = asked.select("cell", head="lemma", order=pl.lit(WHOLE, pl.Int64), weight=1 - taken, sure=True)
        return pl.concat([whole, split], how="diagonal_relaxed")

    def ways(self, rows: pl.DataFrame, choices: pl.DataFrame) -> pl.DataFrame:
        """The choices that can give each row's form, with the `lemma` and `form` for the model of words."""
        ways = choices.with_columns(form=rows["form"].gather(choices["cell"]))
        ways = ways.filter(pl.col("sure") | pl.col("form").str.ends_with(" " + pl.col("rest")))
        whole = pl.col("order") == WHOLE
        split = ways.filter(~whole).with_columns(form=remove(pl.col("form"))).drop_nulls("form")
        ways = pl.concat([ways.filter(whole), split]).with_row_index("way").with_columns(lemma="head")
        marked = ways.with_columns(reduplication.contract(ways, self.marks)).drop_nulls("form")
        ways = pl.concat([ways, marked])
        return ways.hstack(rows.select("tags", *_held(rows))[ways["cell"]])

    def likeliest_ways(self, rows: pl.DataFrame) -> pl.DataFrame:
        """For each row in order, the one of its `ways` that gives it most probability."""
        if (choices := self.choices(rows)) is None:
            return rows.with_columns(order=pl.lit(WHOLE, pl.Int64), glue=pl.lit(""), front=False)
        ways = self.ways(rows, choices)
        ways = ways.with_columns(score=np.log(ways["weight"].to_numpy()) + self.words.log_prob(ways))
        return ways.sort("cell", -pl.col("score").round(9), maintain_order=True).unique(
            "cell", keep="first", maintain_order=True
        )

    def mix(
        self, rows: pl.DataFrame, choices: pl.DataFrame, known: pl.DataFrame | None = None
    ) -> NDArray[np.float64]:
        """Log p of each row. `known` has the `log_prob` of some `cell`, `lemma` and `form` already."""
        ways, word = self.ways(rows, choices), ["cell", "lemma", "form"]
        new = ways.unique(word, maintain_order=True)
        new = new if known is None else new.join(known, on=word, how="anti", maintain_order="left")
        scored = [new.select(*word, log_prob=self.words.log_prob(new))]
        scores = pl.concat(
            scored if known is None else [*scored, known.select(*word, "log_prob").unique(word)]
        )
        ways = ways.join(scores, on=word, maintain_order="left")
        cell, weight, log_prob = (ways[name].to_numpy() for name in ("cell", "weight", "log_prob"))
        total = np.full(rows.height, -np.inf)
        np.logaddexp.at(total, cell, np.log(weight) + log_prob)
        # Near p = 1 it is the sum of all that goes astray that keeps its precision.
        first = ways["way"].is_first_distinct().to_numpy()
        astray = np.bincount(
            cell, weight * np.where(first, -np.expm1(log_prob), -np.exp(log_prob)), rows.height
        )
        astray += (1 - np.bincount(cell, weight * first, rows.height)).clip(0)
        np.log1p(-astray, out=total, where=(astray > 0) & (astray < 0.5))
        return total.clip(max=-np.finfo(float).tiny)

    def guess(self, cells: pl.DataFrame, choices: pl.DataFrame, top: int) -> pl.DataFrame:
        """The guesses of the likely choices, ranked by their exact probabilities."""
        likely = choices.filter(LIKELY)
        heads = likely.select("cell", lemma="head").unique(maintain_order=True)
        found = self.words.predict(heads.hstack(cells.select("tags", *_held(cells))[heads["cell"]]), top)
        found = heads[found["cell"]].hstack(found.select("form", "log_prob"))
        spelt = found["form"]
        if self.marks:
            spelt = pl.Series(
                [reduplication.expand(*pair) for pair in found.select("lemma", "form").iter_rows()]
            )
        guesses = (
            found.select("cell", head="lemma", word=spelt)
            .join(likely, on=["cell", "head"])
            .select(asked="cell", form=place(pl.col("word")))
            .unique()
            .sort("asked", "form")
            .with_row_index("cell")
        )
        rows = cells.select(*CELL, *_held(cells))[guesses["asked"]].with_columns(guesses["form"])

        def renumbered(table: pl.DataFrame) -> pl.DataFrame:
            numbers = guesses.select("asked", "cell")
            return numbers.join(table.rename({"cell": "asked"}), on="asked", maintain_order="left_right")

        log_prob = self.mix(rows, renumbered(choices).drop("asked"), renumbered(found))
        return (
            guesses.select(cell=pl.col("asked").cast(pl.Int64), form="form", log_prob=log_prob)
            .sort("cell", -pl.col("log_prob").round(12), maintain_order=True)
            .filter(pl.int_range(pl.len()).over("cell") < top)
        )

    def _split(self, asked: pl.DataFrame) -> pl.DataFrame:
        held = pl.col(HELD_OUT) if HELD_OUT in asked.columns else pl.lit(None, pl.String)
        held = pl.concat_list(held).cast(pl.List(pl.String)).list.drop_nulls()
        asked = asked.with_columns(sort_tags(asked["tags"]), held=held).with_columns(
            # Few lexemes are split, so most rows share one table of orders.
            gone=pl.col("held").list.eval(pl.element().filter(pl.element().is_in(self.habits.split_owners)))
        )
        lexemes, lexeme = _numbered(asked, ["lemma", "pos", "held"])
        places, place_of = _numbered(asked, ["tags", "pos", "gone"])
        splits = pl.DataFrame(
            [
                (number, *split, share)
                for number, key in enumerate(lexemes.iter_rows())
                for split, share in self.habits.splits(*key)
            ],
            {"lexeme": pl.UInt32, **SPLIT, "share": pl.Float64},
            orient="row",
        )
        orders = pl.DataFrame(
            [
                # Without parts of speech, only its own rows tell that a cell is a verb's and has particles.
                (number, front, order, chance, seen or pos != "")
                for number, (tags, pos, gone) in enumerate(places.iter_rows())
                for front in splits["front"].unique().sort()
                for chances, seen in [self.habits.orders(tags, pos, front, gone)]
                for order, chance in chances.items()
            ],
            {
                "place": pl.UInt32,
                "front": pl.Boolean,
                "order": pl.Int64,
                "chance": pl.Float64,
                "any": pl.Boolean,
            },
            orient="row",
        )
        splits = splits.with_columns(sure=(pl.col("share") >= _UNLIKELY) | (pl.col("glue") != ""))
        # All the unlikely splits of a lexeme have one order, so they are joined to no others.
        cells = asked.select("cell", lexeme=lexeme, place=place_of).join(
            orders, on="place", maintain_order="left_right"
        )
        parts = [
            some.join(splits.filter(sure=sure), on=["lexeme", "front"], maintain_order="left_right")
            for sure, some in ((True, cells), (False, cells.filter(order=FOLLOWS)))
        ]
        return (
            pl.concat(parts)
            .filter(pl.col("any") | (pl.col("glue") == " "))
            .select("cell", *SPLIT, "order", "sure", weight=pl.col("share") * pl.col("chance"))
        )


def _held(rows: pl.DataFrame) -> list[str]:
    return [HELD_OUT] if HELD_OUT in rows.columns else []


def _numbered(rows: pl.DataFrame, columns: list[str]) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct values of these columns, and the place of each row among them."""
    distinct = rows.select(columns).unique(maintain_order=True)
    numbers = rows.select(columns).join(
        distinct.with_row_index(), on=columns, how="left", maintain_order="left"
    )
    return distinct, numbers["index"]
