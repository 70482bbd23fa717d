"""What a language does with phrases and particles: how its lemmas split, and where the rest then goes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Any

import polars as pl

from wuglab.models.syntax.phrases import SPLIT, STAYS, WHOLE, Split
from wuglab.models.syntax.splitting import keys, kind_key, weigh

_Place = tuple[bool, str]  # Whether the rest is at the `front` of its lemma, and a cell or a part of speech.

_BACK_OFF = 0.3  # How many rows the orders of all cells are worth in one cell.


class Habits:
    """Counts over the training lexemes, from which those of some owners can be subtracted."""

    def __init__(self, rows: pl.DataFrame | None = None) -> None:
        """From the rows of `phrases.take_apart`, each with its `owner`. Without them, nothing is `known`."""
        self.known, self._rows = rows is not None, rows
        self._counts: dict[str, Counter[str]] = {}  # By part of speech, made when they are first needed.
        self._orders: dict[_Place, Counter[int]] = defaultdict(Counter)
        self._own_orders: dict[str, dict[_Place, Counter[int]]] = {}
        self.particles: set[str] = set()
        """The parts of speech in which a particle separates,"""
        self.hyphens: set[str] = set()
        """and those in which a word before a hyphen inflects."""
        if rows is None:
            return
        split = rows.drop_nulls("head")
        self.particles = set(split.filter("front", pl.col("glue") != " ")["pos"].unique())
        self.hyphens = set(split.filter(~pl.col("front"), glue="-")["pos"].unique())
        counted = split.group_by("owner", "pos", "tags", "front", "order").len()
        for owner, pos, tags, front, order, count in counted.iter_rows():
            own = self._own_orders.setdefault(owner, defaultdict(Counter))
            for at in {tags, f"in {pos}"}:
                own[front, at][order] += count
                self._orders[front, at][order] += count

    def saved(self) -> dict[str, Any]:
        """As JSON values, without the owners."""
        orders = [[*at, order, count] for at, found in self._orders.items() for order, count in found.items()]
        counts = {
            pos: dict(sorted(self._total(pos).items())) for pos in sorted({*self._counts, *self._owned})
        }
        return {"orders": sorted(orders), "counts": counts}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "Habits":
        habits = cls()
        habits.known, habits._counts = True, {pos: Counter(found) for pos, found in saved["counts"].items()}
        for front, at, order, count in saved["orders"]:
            habits._orders[front, at][order] = count
        for pos, counts in habits._counts.items():
            habits.particles |= {pos} if counts[kind_key(True, "")] or counts[kind_key(True, "-")] else set()
            habits.hyphens |= {pos} if counts[kind_key(False, "-")] else set()
        return habits

    @property
    def split_owners(self) -> list[str]:
        """Those whose absence changes the `orders`."""
        return list(self._own_orders)

    def splits(self, lemma: str, pos: str, held: Iterable[str]) -> list[tuple[Split, float]]:
        """Each split with its probability. What remains is that of the lemma in one piece."""
        owned = self._owned.get(pos, {})
        return weigh(lemma, self._total(pos), _counted(owned.get(owner, ()) for owner in held))

    def orders(self, tags: str, pos: str, front: bool, held: Iterable[str]) -> tuple[dict[int, float], bool]:
        """The probability of each order in a cell, and whether any lexeme was split in that cell."""
        chances, size = {STAYS[front]: 1.0}, 0
        for at in ((front, f"in {pos}"), (front, tags)):
            counts = dict(self._orders.get(at, {}))
            for owner in held:
                for order, count in self._own_orders[owner].get(at, {}).items():
                    counts[order] -= count
            size = sum(counts.values())
            chances = {
                order: chance
                for order in sorted({*chances, *counts})
                if (chance := (counts.get(order, 0) + _BACK_OFF * chances.get(order, 0)) / (size + _BACK_OFF))
            }
        chances.pop(WHOLE, None)
        return chances, size > 0

    @cached_property
    def _owned(self) -> dict[str, dict[str, list[tuple[str, Split | None]]]]:
        """The lexemes of each part of speech, by owner."""
        owned: dict[str, dict[str, list[tuple[str, Split | None]]]] = {}
        lexemes = (
            [] if self._rows is None else self._rows.select("owner", "pos", "lemma", *SPLIT).unique().rows()
        )
        for owner, pos, lemma, *split in lexemes:
            owned.setdefault(pos, {}).setdefault(owner, []).append(
                (lemma, Split(*split) if split[0] else None)
            )
        return owned

    def _total(self, pos: str) -> Counter[str]:
        if pos not in self._counts:
            self._counts[pos] = _counted(self._owned.get(pos, {}).values())
        return self._counts[pos]


def _counted(owners: Iterable[Iterable[tuple[str, Split | None]]]) -> Counter[str]:
    return Counter(chain.from_iterable(keys(*lexeme) for lexemes in owners for lexeme in lexemes))
