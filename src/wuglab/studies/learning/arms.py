"""What each arm of the learning experiment sees in each round, and what it is tested on (§4.1)."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from wuglab.data.lexicon.lexemes import HEADWORD
from wuglab.scoring.folds import seeded_hash

ARMS = {
    "single": "each lexeme's most frequent form",
    "full": "each lexeme's whole paradigm",
    "random": "one random cell of each lexeme",
    "cut": "whole paradigms of the most frequent lexemes, up to as many forms as the single arm has",
}
PAPER_ARMS = ("single", "full")
_BLOCK = 10  # One lexeme in this many tunes.
_PRIME = 2**31 - 1
_SEEN = ["rank", "lemma", "tags", "form", "tunes"]


def rank_lexemes(attested: pl.DataFrame, seed: int) -> pl.DataFrame:
    """Each lexeme's most frequent triple, most frequent first, with its `rank` from 0 and if it `tunes`.

    Most triples occur once or twice, and alphabetical order would put related words in one round, so a
    seeded hash breaks ties. Of the lexemes that share a lemma only the first stays: the noun *рабочий* is
    no unseen word to a model that has had the adjective's paradigm.
    """
    ties = [seeded_hash(seed, *triple) for triple in attested.select("lemma", "tags", "form").iter_rows()]
    ranked = (
        attested.sort(-pl.col("count").cast(pl.Int64), pl.Series(ties, dtype=pl.UInt64))
        .filter(pl.col("lemma").is_first_distinct())
        .with_columns(rank=pl.int_range(pl.len()))
    )
    # Never a block's first, so that even the smallest round has something to train on.
    tuning = [start + 1 + seeded_hash(seed, start) % (_BLOCK - 1) for start in range(0, len(ranked), _BLOCK)]
    return ranked.with_columns(tunes=pl.col("rank").is_in(tuning))


@dataclass(frozen=True, eq=False)
class Arms:
    """The rounds of one seed. `ranked` comes from `rank_lexemes`, and `paradigms` has one form a cell."""

    ranked: pl.DataFrame
    paradigms: pl.DataFrame
    step: int
    seed: int

    def test(self, number: int) -> pl.DataFrame:
        return self.ranked.slice(number * self.step, self.step)

    def seen(self, arm: str, number: int) -> pl.DataFrame:
        """The lemma, tags and form that an arm has in a round (from 1), and whether each row `tunes`."""
        rows = {"single": self.ranked, "random": self._random}.get(arm, self._full).select(_SEEN)
        rows = rows.head(rows["rank"].search_sorted(number * self.step))
        if arm == "cut":
            # A few whole paradigms would say little of when to stop, so it tunes as the random arm does.
            tuning = self._random.head(number * self.step).filter("tunes")
            rows = pl.concat([rows.filter(tunes=False).head(number * self.step - len(tuning)), tuning])
        return rows.drop("rank")

    @cached_property
    def _full(self) -> pl.DataFrame:
        """The paradigms by rank, each with its attested triple unchanged in place of that triple's cell.

        A paradigm's rows are in a random order, so that cutting one short favours no cell.
        """
        own = self.ranked.select(*HEADWORD, "rank", "tunes", "cell", own="tags")
        others = self.paradigms.join(own, on=HEADWORD).filter(
            pl.col("tags").ne_missing(pl.col("cell")), pl.col("tags") != pl.col("own")
        )
        rows = pl.concat([self.ranked.select(_SEEN), others.select(_SEEN)])
        return rows.sort(
            "rank", self._draw(rows["lemma"], "lemma") * self._draw(rows["tags"], "tags") % _PRIME, "tags"
        )

    @cached_property
    def _random(self) -> pl.DataFrame:
        return self._full.filter(pl.col("rank").is_first_distinct())

    def _draw(self, values: pl.Series, kind: str) -> pl.Series:
        """A number below the prime for each value. Products of two stand in for a hash of every pair."""
        drawn = {value: 1 + seeded_hash(self.seed, kind, value) % (_PRIME - 1) for value in values.unique()}
        return values.replace_strict(drawn, return_dtype=pl.Int64)
